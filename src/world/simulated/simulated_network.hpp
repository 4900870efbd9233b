#pragma once

#include <array>
#include <map>
#include <memory>
#include <vector>

#include "glassloop/node_loop.hpp"
#include "world/simulated/loopback.hpp"

namespace glassloop {

class SimulatedWorld;

/// One agent's sockets on a loopback network that is all in memory. What is sent arrives at once
/// and whole, as it nearly always does on Linux, unless the Chooser says otherwise.
class SimulatedNetwork final : public Network {
 public:
  SimulatedNetwork(SimulatedWorld& world, Loopback& loopback, NodeLoop& loop);
  ~SimulatedNetwork() override;

  Result<Socket> open(Family family) override;
  Result<Socket> open_input() override;
  void close(Socket socket) override;
  void describe(Socket socket, const std::string& made_on, const std::string& acting_on) override;
  std::error_code set(Socket socket, Setting setting, int value) override;

  std::error_code bind(Socket socket, const Address& address) override;
  std::error_code listen(Socket socket, int backlog) override;
  Result<Socket> accept(Socket listener) override;
  std::error_code connect(Socket socket, const Address& address) override;
  std::error_code take_error(Socket socket) override;
  Result<Address> local_address(Socket socket) override;
  Result<Address> peer_address(Socket socket) override;

  Result<std::size_t> read(Socket socket, std::span<char> into) override;
  Result<std::size_t> write(Socket socket, std::span<const std::string_view> pieces) override;
  std::error_code shut_down(Socket socket) override;

  void watch(Socket socket, Events events, std::uint32_t token) override;
  bool prepare() override;
  void collect(std::vector<Ready>& ready, std::vector<int>& signals) override;

  std::error_code watch_signal(int number, bool wanted) override;
  std::error_code send_signal(int process, int number) override;

  /// When the next thing that is being held back arrives.
  [[nodiscard]] TimePoint next_arrival() const;

 private:
  using Shared = SimulatedSocket::Shared;
  enum class Work : std::uint8_t { connect, accept, read, write };

  Socket keep(Shared socket);
  void discard(SimulatedSocket& socket);
  void spend(Work work);
  void enqueue(SimulatedSocket& to, Packet packet);
  void arrive(SimulatedSocket& to, const Packet& packet);
  void notice(SimulatedSocket& socket);
  void deliver_due();
  void feed_input(SimulatedSocket& input);

  // network_choices.cpp
  void send(SimulatedSocket& to, Packet packet);
  void send_data(SimulatedSocket& to, std::string bytes);
  void choose_delay(const SimulatedSocket& to, Packet& packet);
  void choose_order();
  void tell_of(const Packet& packet);

  SimulatedWorld* world_;
  Loopback* loopback_;
  NodeLoop* loop_;
  Chooser* chooser_;
  std::map<Socket, Shared> sockets_;
  std::vector<Shared> candidates_;  // epoll's ready list
  std::vector<Shared> expecting_;   // those with something in flight
  std::vector<int> signals_;
  Shared input_;
  std::size_t input_chunks_ = 0;
  std::array<bool, 4> warm_{};
};

}  // namespace glassloop
