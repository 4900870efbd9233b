#pragma once

#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "glassloop/time.hpp"
#include "world/network.hpp"

namespace glassloop {

class SimulatedNetwork;

/// Something on its way to a socket. Those of one socket arrive in the order that they were sent.
struct Packet {
  enum class Kind : std::uint8_t { request, acceptance, refusal, data, end, reset };

  Kind kind;
  std::string bytes;
  TimePoint arrival;
  bool misses_poll = false;

  // For telling what came of holding it back.
  std::string words;
  std::uint64_t departure = 0;  ///< Which delivery choice held it, if one did.
  std::uint64_t arrivals_before = 0;
  bool passes_timer = false;
};

/// One socket of the simulated network.
struct SimulatedSocket : std::enable_shared_from_this<SimulatedSocket> {
  using Shared = std::shared_ptr<SimulatedSocket>;
  enum class State : std::uint8_t { fresh, listening, connecting, connected, broken, input };

  SimulatedNetwork* owner = nullptr;
  State state = State::fresh;
  Network::Address local;
  Network::Address remote;
  bool bound = false;
  bool ipv6_only = false;
  bool reuse_port = false;
  bool reset_on_close = false;

  std::weak_ptr<SimulatedSocket> peer;
  /// If words are wanted: "the client from line 5", which is this socket or its peer.
  std::string client;
  std::string acting_on;  ///< The line that is sending on it, if that is known.
  /// Set on the server's end of a connection. It may be followed only until the request arrives.
  SimulatedSocket* listener = nullptr;
  std::list<Shared> requests;  ///< Of a listener: connections that are on their way,
  std::list<Shared> backlog;   ///< and those that have come.

  std::list<Packet> in_flight;
  std::string received;
  std::size_t taken = 0;   ///< How much of `received` has been read.
  std::size_t unread = 0;  ///< In flight or received.
  bool ended = false;      ///< The peer's end has arrived.
  bool shut = false;       ///< Its own end has been sent.
  std::errc error{};

  Network::Events wanted;
  std::uint32_t token = 0;
  bool listed = false;  ///< Whether it is on its owner's list of those that may be ready.

  /// How much more may be sent to it.
  [[nodiscard]] std::size_t room() const;
  [[nodiscard]] Network::Events readiness() const;
  /// Changes its state as Linux does when such a packet comes.
  void receive(const Packet& packet);
  Network::Result<std::size_t> read(std::span<char> into);
};

/// What the agents of a simulated run share of the network: who has which address, and signals.
class Loopback {
 public:
  using Address = Network::Address;

  /// The address in its usual spelling, if it is one of this machine's or stands for all of them.
  static std::optional<Address> own(const Address& address);
  /// Where a connection to such an address really goes: "::" is "::1".
  static Address destination(const Address& address);
  /// How a socket of `family` spells it: one that is IPv6 maps an IPv4 address.
  static Address seen_by(Network::Family family, Address address);

  /// Gives the socket its local address, with a free port in place of zero.
  std::error_code bind(SimulatedSocket& socket, Address address);
  void unbind(const SimulatedSocket& socket);
  /// Whether another socket listens where this one is bound.
  [[nodiscard]] bool is_taken(const SimulatedSocket& socket) const;
  /// Whoever would answer `client` there.
  [[nodiscard]] SimulatedSocket* listener_at(const Address& address,
                                             const SimulatedSocket& client) const;
  Network::Socket next_number() { return Network::Socket{++last_number_}; }

  /// The agent that watches each signal.
  std::map<int, SimulatedNetwork*> signal_watchers;
  std::uint64_t delivery_choices = 0;
  std::uint64_t split_choices = 0;
  std::uint64_t arrivals = 0;  ///< Of packets that have words.
  std::string last_arrival;

 private:
  std::multimap<std::uint16_t, SimulatedSocket*> ports_;
  std::map<std::string, SimulatedSocket*> paths_;
  std::uint16_t last_port_ = 39'999;
  int last_number_ = 9'999;  // clear of the simulated disk's descriptors
};

}  // namespace glassloop
