#include "world/simulated/loopback.hpp"

#include <arpa/inet.h>
#include <sys/un.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

namespace glassloop {

namespace {

using Address = Network::Address;
using Family = Network::Family;
using State = SimulatedSocket::State;

// About what Linux takes from a writer whose peer does not read.
constexpr std::size_t tcp_capacity = std::size_t{2560} << 10;
constexpr std::size_t local_capacity = std::size_t{214} << 10;

constexpr std::uint16_t lowest_free_port = 32'768;
constexpr std::uint16_t highest_free_port = 60'999;
constexpr std::string_view mapped = "::ffff:";

std::size_t capacity(const SimulatedSocket& socket) {
  return socket.local.family == Family::local ? local_capacity : tcp_capacity;
}

Address unmapped(Address address) {
  if (!address.host.starts_with(mapped)) return address;
  return {Family::ipv4, address.host.substr(mapped.size()), address.port};
}

// Whether the socket is bound to that address, or to one that stands for it.
bool covers(const SimulatedSocket& socket, const Address& address) {
  const Address own = unmapped(socket.local);
  const Address other = unmapped(address);
  if (own.host == "::") return other.family == Family::ipv6 || !socket.ipv6_only;
  return own.host == other.host || (own.host == "0.0.0.0" && other.family == Family::ipv4);
}

}  // namespace

std::size_t SimulatedSocket::room() const { return capacity(*this) - unread; }

Network::Events SimulatedSocket::readiness() const {
  if (state == State::listening) return {.read = !backlog.empty()};
  if (state == State::connecting) return {};
  const Shared other = peer.lock();
  return {.read = taken < received.size() || ended || state == State::broken,
          .write = !other || other->room() >= capacity(*other) / 3 || state == State::broken};
}

void SimulatedSocket::receive(const Packet& packet) {
  if (state == State::broken) return;
  switch (packet.kind) {
    case Packet::Kind::request: {
      listener->backlog.splice(listener->backlog.end(), listener->requests,
                               std::ranges::find(listener->requests, this, &Shared::get));
      break;
    }
    case Packet::Kind::acceptance: state = State::connected; break;
    case Packet::Kind::data:
      if (taken > received.size() / 2) received.erase(0, std::exchange(taken, 0));
      received += packet.bytes;
      break;
    case Packet::Kind::end: ended = true; break;
    case Packet::Kind::refusal:
      state = State::broken;
      error = std::errc::connection_refused;
      break;
    case Packet::Kind::reset:
      state = State::broken;
      if (!ended || local.family == Family::local) {
        error = std::errc::connection_reset;
      } else if (!shut) {
        error = std::errc::broken_pipe;
      }
      break;
  }
}

Network::Result<std::size_t> SimulatedSocket::read(std::span<char> into) {
  const auto fail = [](std::errc why) { return std::unexpected(std::make_error_code(why)); };
  const std::size_t count = received.copy(into.data(), into.size(), taken);
  taken += count;
  unread -= count;
  if (taken == received.size()) {
    received = std::string();
    taken = 0;
  }
  if (count > 0 || (ended && error != std::errc::connection_reset)) return count;
  if (error != std::errc()) return fail(std::exchange(error, {}));
  if (state == State::broken) return 0;
  const bool open = state != State::fresh && state != State::listening;
  return fail(open ? std::errc::operation_would_block : std::errc::not_connected);
}

std::optional<Address> Loopback::own(const Address& address) {
  if (address.family == Family::local) {
    const bool fits = !address.host.empty() && address.host.size() <= sizeof(sockaddr_un::sun_path);
    return fits ? std::optional(address) : std::nullopt;
  }
  const int domain = address.family == Family::ipv4 ? AF_INET : AF_INET6;
  in6_addr bytes{};
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (::inet_pton(domain, address.host.substr(0, address.host.find('%')).c_str(), &bytes) != 1)
    return std::nullopt;
  Address spelt{address.family, ::inet_ntop(domain, &bytes, text.data(), text.size()),
                address.port};
  const std::string host = unmapped(spelt).host;
  if (host.starts_with("127.") || host == "0.0.0.0" || host == "::1" || host == "::") return spelt;
  return std::nullopt;
}

Address Loopback::destination(const Address& address) {
  Address target = unmapped(address);
  if (target.host == "0.0.0.0") target.host = "127.0.0.1";
  if (target.host == "::") target.host = "::1";
  return target;
}

Address Loopback::seen_by(Family family, Address address) {
  address = unmapped(std::move(address));
  if (family == address.family) return address;
  return {family, std::string(mapped) + address.host, address.port};
}

std::error_code Loopback::bind(SimulatedSocket& socket, Address address) {
  const auto in_use = std::make_error_code(std::errc::address_in_use);
  const bool local = address.family == Family::local;
  if (socket.bound) return std::make_error_code(std::errc::invalid_argument);
  // A name on the disk is free again once its file has gone.
  if (local && address.host.starts_with('\0') && paths_.contains(address.host)) return in_use;
  if (local) paths_[address.host] = &socket;
  for (int left = highest_free_port - lowest_free_port; !local && address.port == 0; --left) {
    if (left < 0) return in_use;
    last_port_ = last_port_ == highest_free_port ? lowest_free_port : last_port_ + 1;
    if (!ports_.contains(last_port_)) address.port = last_port_;
  }
  std::swap(socket.local, address);
  if (!local && is_taken(socket)) {
    socket.local = address;
    return in_use;
  }
  if (!local) ports_.emplace(socket.local.port, &socket);
  socket.bound = true;
  return {};
}

void Loopback::unbind(const SimulatedSocket& socket) {
  if (!socket.bound) return;
  if (socket.local.family == Family::local) {
    const auto entry = paths_.find(socket.local.host);
    if (entry != paths_.end() && entry->second == &socket) paths_.erase(entry);
    return;
  }
  auto entry = ports_.lower_bound(socket.local.port);
  while (entry->second != &socket) ++entry;
  ports_.erase(entry);
}

bool Loopback::is_taken(const SimulatedSocket& socket) const {
  const auto [first, last] = ports_.equal_range(socket.local.port);
  return std::any_of(first, last, [&](const auto& entry) {
    const SimulatedSocket& other = *entry.second;
    return &other != &socket && other.state == State::listening &&
           !(other.reuse_port && socket.reuse_port) &&
           (covers(other, socket.local) || covers(socket, other.local));
  });
}

SimulatedSocket* Loopback::listener_at(const Address& address,
                                       const SimulatedSocket& client) const {
  std::vector<SimulatedSocket*> found;
  if (address.family == Family::local) {
    const auto entry = paths_.find(address.host);
    if (entry != paths_.end()) found.push_back(entry->second);
  } else {
    for (auto [entry, last] = ports_.equal_range(address.port); entry != last; ++entry) {
      if (covers(*entry->second, address)) found.push_back(entry->second);
    }
  }
  std::erase_if(found, [](const auto* socket) { return socket->state != State::listening; });
  return found.empty() ? nullptr : found[client.local.port % found.size()];
}

}  // namespace glassloop
