#pragma once

#include <termios.h>

#include <optional>
#include <unordered_map>

#include "world/network.hpp"
#include "world/real/reactor.hpp"

namespace glassloop {

class RealWorld;

/// The system's sockets. A Socket is its descriptor.
class RealNetwork final : public Network {
 public:
  explicit RealNetwork(RealWorld& world);
  ~RealNetwork() override;

  Result<Socket> open(Family family) override;
  Result<Socket> open_input() override;
  void close(Socket socket) override;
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
  bool prepare() override { return reactor_.prepare(); }
  void collect(std::vector<Ready>& ready, std::vector<int>& signals) override {
    reactor_.collect(ready, signals);
  }

  std::error_code watch_signal(int number, bool wanted) override;
  std::error_code send_signal(int process, int number) override;

  void sleep(Duration time) { reactor_.sleep(time); }
  void wake() { reactor_.wake(); }

 private:
  struct Record {
    Family family = Family::local;
    bool is_input = false;
    std::string file;  ///< What binding it made.
  };

  Result<Socket> keep(int made, Record record);
  void turn_away(Socket listener);
  std::error_code set_terminal_mode(int mode);

  RealWorld* world_;
  Reactor reactor_;
  std::unordered_map<Socket, Record> sockets_;
  int spare_ = -1;  // given up when there are no descriptors left, to turn connections away with
  std::optional<termios> terminal_;  // as it was found
};

}  // namespace glassloop
