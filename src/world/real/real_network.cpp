#include "world/real/real_network.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <net/if.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

#include "world/files.hpp"
#include "world/real/real_world.hpp"

namespace glassloop {

namespace {

using Address = Network::Address;
using Family = Network::Family;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code check(int result) { return result < 0 ? last_error() : std::error_code(); }

int descriptor(Network::Socket socket) { return std::to_underlying(socket); }

Network::Result<std::size_t> transferred(ssize_t count) {
  if (count >= 0) return static_cast<std::size_t>(count);
  return std::unexpected(errno == EINTR || errno == ENOBUFS
                             ? std::make_error_code(std::errc::operation_would_block)
                             : last_error());
}

// An address as the kernel takes and gives it.
struct Raw {
  union {
    sockaddr any;
    sockaddr_in ipv4;
    sockaddr_in6 ipv6;
    sockaddr_un local{};
  };
  socklen_t size = sizeof(local);
};

std::optional<Raw> to_raw(const Address& address) {
  Raw raw;
  if (address.family == Family::local) {
    if (address.host.empty() || address.host.size() > sizeof(raw.local.sun_path)) return {};
    raw.local.sun_family = AF_UNIX;
    std::ranges::copy(address.host, raw.local.sun_path);
    raw.size = static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + address.host.size());
    return raw;
  }
  if (address.family == Family::ipv4) {
    raw.ipv4 = {.sin_family = AF_INET, .sin_port = htons(address.port)};
    raw.size = sizeof(raw.ipv4);
    if (::inet_pton(AF_INET, address.host.c_str(), &raw.ipv4.sin_addr) != 1) return {};
    return raw;
  }
  const std::size_t zone = address.host.find('%');
  raw.ipv6 = {.sin6_family = AF_INET6, .sin6_port = htons(address.port)};
  raw.size = sizeof(raw.ipv6);
  if (zone != std::string::npos) raw.ipv6.sin6_scope_id = ::if_nametoindex(&address.host[zone + 1]);
  if (::inet_pton(AF_INET6, address.host.substr(0, zone).c_str(), &raw.ipv6.sin6_addr) != 1)
    return {};
  return raw;
}

Network::Result<Address> ask_address(decltype(::getsockname) ask, Network::Socket socket) {
  Raw raw;
  if (ask(descriptor(socket), &raw.any, &raw.size) < 0) return std::unexpected(last_error());
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (raw.any.sa_family == AF_INET) {
    return Address{Family::ipv4, ::inet_ntop(AF_INET, &raw.ipv4.sin_addr, text.data(), text.size()),
                   ntohs(raw.ipv4.sin_port)};
  }
  if (raw.any.sa_family != AF_INET6) return Address{Family::local};
  std::string host = ::inet_ntop(AF_INET6, &raw.ipv6.sin6_addr, text.data(), text.size());
  if (raw.ipv6.sin6_scope_id != 0 && ::if_indextoname(raw.ipv6.sin6_scope_id, text.data()))
    host += std::string("%") + text.data();
  return Address{Family::ipv6, host, ntohs(raw.ipv6.sin6_port)};
}

template <typename Value>
std::error_code set_option(Network::Socket socket, int level, int name, const Value& value) {
  return check(::setsockopt(descriptor(socket), level, name, &value, sizeof(value)));
}

int open_spare() { return ::open("/", O_RDONLY | O_CLOEXEC); }

}  // namespace

RealNetwork::RealNetwork(RealWorld& world) : world_(&world) {
  raise_descriptor_limit();
  world.wait_in(this);
}

RealNetwork::~RealNetwork() {
  world_->wait_in(nullptr);
  while (!sockets_.empty()) close(sockets_.begin()->first);
  if (spare_ >= 0) ::close(spare_);
  std::ignore = set_terminal_mode(0);
}

Network::Result<Network::Socket> RealNetwork::keep(int made, Record record) {
  if (made < 0) return std::unexpected(last_error());
  sockets_.emplace(Socket{made}, std::move(record));
  return Socket{made};
}

Network::Result<Network::Socket> RealNetwork::open(Family family) {
  if (const auto error = reactor_.start()) return std::unexpected(error);
  const int internet = family == Family::ipv4 ? AF_INET : AF_INET6;
  return keep(::socket(family == Family::local ? AF_UNIX : internet,
                       SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0),
              {.family = family});
}

Network::Result<Network::Socket> RealNetwork::open_input() {
  if (const auto error = reactor_.start()) return std::unexpected(error);
  return keep(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), {.is_input = true});
}

void RealNetwork::close(Socket socket) {
  const auto entry = sockets_.extract(socket);
  if (!entry.mapped().file.empty()) ::unlink(entry.mapped().file.c_str());
  reactor_.forget(descriptor(socket));
  ::close(descriptor(socket));
}

std::error_code RealNetwork::set(Socket socket, Setting setting, int value) {
  const Record& record = sockets_.at(socket);
  switch (setting) {
    case Setting::no_delay: return set_option(socket, IPPROTO_TCP, TCP_NODELAY, value);
    case Setting::keep_alive: return set_option(socket, SOL_SOCKET, SO_KEEPALIVE, value);
    case Setting::keep_idle: return set_option(socket, IPPROTO_TCP, TCP_KEEPIDLE, value);
    case Setting::keep_interval: return set_option(socket, IPPROTO_TCP, TCP_KEEPINTVL, value);
    case Setting::keep_count: return set_option(socket, IPPROTO_TCP, TCP_KEEPCNT, value);
    case Setting::type_of_service:
      return record.family == Family::ipv6 ? set_option(socket, IPPROTO_IPV6, IPV6_TCLASS, value)
                                           : set_option(socket, IPPROTO_IP, IP_TOS, value);
    case Setting::ipv6_only: return set_option(socket, IPPROTO_IPV6, IPV6_V6ONLY, value);
    case Setting::reuse_port: return set_option(socket, SOL_SOCKET, SO_REUSEPORT, value);
    case Setting::reset_on_close:
      return set_option(socket, SOL_SOCKET, SO_LINGER, linger{.l_onoff = value, .l_linger = 0});
    case Setting::file_mode: {
      struct stat file{};
      if (::stat(record.file.c_str(), &file) < 0) return last_error();
      return check(::chmod(record.file.c_str(), file.st_mode | static_cast<mode_t>(value)));
    }
    case Setting::terminal_mode: return set_terminal_mode(value);
  }
  std::unreachable();
}

std::error_code RealNetwork::set_terminal_mode(int mode) {
  if (!terminal_) {
    if (mode == 0) return {};
    termios found{};
    if (::tcgetattr(STDIN_FILENO, &found) < 0) return last_error();
    terminal_ = found;
  }
  termios wanted = *terminal_;
  if (mode != 0) ::cfmakeraw(&wanted);
  if (mode == 1) wanted.c_oflag = terminal_->c_oflag | ONLCR;
  if (mode == 0) terminal_.reset();
  return check(::tcsetattr(STDIN_FILENO, TCSADRAIN, &wanted));
}

std::error_code RealNetwork::bind(Socket socket, const Address& address) {
  const std::optional<Raw> raw = to_raw(address);
  if (!raw) return std::make_error_code(std::errc::invalid_argument);
  const bool local = address.family == Family::local;
  if (!local) std::ignore = set_option(socket, SOL_SOCKET, SO_REUSEADDR, 1);
  if (::bind(descriptor(socket), &raw->any, raw->size) < 0) return last_error();
  if (local && address.host.front() != '\0') sockets_.at(socket).file = address.host;
  return {};
}

std::error_code RealNetwork::listen(Socket socket, int backlog) {
  if (spare_ < 0) spare_ = open_spare();
  return check(::listen(descriptor(socket), backlog));
}

Network::Result<Network::Socket> RealNetwork::accept(Socket listener) {
  const int made = ::accept4(descriptor(listener), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
  auto accepted = keep(made, {.family = sockets_.at(listener).family});
  if (!accepted && (errno == EMFILE || errno == ENFILE)) turn_away(listener);
  return accepted;
}

// A connection that stayed in the backlog would keep the listener ready, and the loop spinning.
void RealNetwork::turn_away(Socket listener) {
  if (spare_ >= 0) ::close(spare_);
  for (int made = 0; (made = ::accept4(descriptor(listener), nullptr, nullptr, SOCK_CLOEXEC)) >= 0;)
    ::close(made);
  spare_ = open_spare();
}

std::error_code RealNetwork::connect(Socket socket, const Address& address) {
  const std::optional<Raw> raw = to_raw(address);
  if (!raw) return std::make_error_code(std::errc::invalid_argument);
  const std::error_code error = check(::connect(descriptor(socket), &raw->any, raw->size));
  return error == std::errc::operation_in_progress ? std::error_code() : error;
}

std::error_code RealNetwork::take_error(Socket socket) {
  int error = 0;
  socklen_t size = sizeof(error);
  if (::getsockopt(descriptor(socket), SOL_SOCKET, SO_ERROR, &error, &size) < 0) error = errno;
  return {error, std::generic_category()};
}

Network::Result<Address> RealNetwork::local_address(Socket socket) {
  return ask_address(::getsockname, socket);
}

Network::Result<Address> RealNetwork::peer_address(Socket socket) {
  return ask_address(::getpeername, socket);
}

Network::Result<std::size_t> RealNetwork::read(Socket socket, std::span<char> into) {
  if (!sockets_.at(socket).is_input)
    return transferred(::recv(descriptor(socket), into.data(), into.size(), 0));
  // Other processes share standard input, and would be broken if it were made not to block.
  pollfd input{.fd = descriptor(socket), .events = POLLIN};
  if (::poll(&input, 1, 0) < 1)
    return std::unexpected(std::make_error_code(std::errc::operation_would_block));
  return transferred(::read(input.fd, into.data(), into.size()));
}

Network::Result<std::size_t> RealNetwork::write(Socket socket,
                                                std::span<const std::string_view> pieces) {
  if (pieces.size() == 1)
    return transferred(
        ::send(descriptor(socket), pieces[0].data(), pieces[0].size(), MSG_NOSIGNAL));
  std::vector<iovec> parts;
  for (const std::string_view piece : pieces.first(std::min<std::size_t>(pieces.size(), IOV_MAX))) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): iovec is also used for reading
    parts.push_back({const_cast<char*>(piece.data()), piece.size()});
  }
  const msghdr message{.msg_iov = parts.data(), .msg_iovlen = parts.size()};
  return transferred(::sendmsg(descriptor(socket), &message, MSG_NOSIGNAL));
}

std::error_code RealNetwork::shut_down(Socket socket) {
  return check(::shutdown(descriptor(socket), SHUT_WR));
}

void RealNetwork::watch(Socket socket, Events events, std::uint32_t token) {
  reactor_.watch(descriptor(socket), events, token);
}

std::error_code RealNetwork::watch_signal(int number, bool wanted) {
  return reactor_.watch_signal(number, wanted);
}

std::error_code RealNetwork::send_signal(int process, int number) {
  return check(::kill(process, number));
}

}  // namespace glassloop
