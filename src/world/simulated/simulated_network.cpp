#include "world/simulated/simulated_network.hpp"

#include <algorithm>
#include <csignal>
#include <utility>

#include "world/simulated/disk/simulated_disk.hpp"
#include "world/simulated/recorded_input.hpp"
#include "world/simulated/simulated_world.hpp"

namespace glassloop {

using namespace std::chrono_literals;

namespace {

using Kind = Packet::Kind;
using State = SimulatedSocket::State;

constexpr Duration typing_time = 1s;

std::error_code code(std::errc error) {
  return error == std::errc() ? std::error_code() : std::make_error_code(error);
}

bool has_file(const Network::Address& address) {
  return address.family == Network::Family::local && !address.host.starts_with('\0');
}

bool is_ready(const SimulatedSocket& socket) {
  return static_cast<bool>(socket.readiness() & socket.wanted);
}

}  // namespace

SimulatedNetwork::SimulatedNetwork(SimulatedWorld& world, Loopback& loopback, NodeLoop& loop)
    : world_(&world), loopback_(&loopback), loop_(&loop), chooser_(loop.chooser()) {
  world.network_ = this;
}

// NOLINTNEXTLINE(bugprone-exception-escape): only a Chooser's words can throw, and it has none
SimulatedNetwork::~SimulatedNetwork() {
  chooser_ = nullptr;
  while (!sockets_.empty()) discard(*sockets_.extract(sockets_.begin()).mapped());
  std::erase_if(loopback_->signal_watchers,
                [&](const auto& entry) { return entry.second == this; });
  world_->network_ = nullptr;
}

// Node's first use of each path runs cold code, which is what decides its races with short timers.
void SimulatedNetwork::spend(Work work) {
  static constexpr std::array<Duration, 4> cold{1000us, 1000us, 500us, 500us};
  static constexpr std::array<Duration, 4> warm{50us, 20us, 5us, 10us};
  const auto index = std::to_underlying(work);
  world_->now_ += std::exchange(warm_.at(index), true) ? warm.at(index) : cold.at(index);
  world_->sync();
}

Network::Socket SimulatedNetwork::keep(Shared socket) {
  socket->owner = this;
  return sockets_.emplace(loopback_->next_number(), std::move(socket)).first->first;
}

Network::Result<Network::Socket> SimulatedNetwork::open(Family family) {
  auto socket = std::make_shared<SimulatedSocket>();
  socket->local.family = family;
  if (family != Family::local) socket->local.host = family == Family::ipv4 ? "0.0.0.0" : "::";
  return keep(std::move(socket));
}

Network::Result<Network::Socket> SimulatedNetwork::open_input() {
  auto socket = std::make_shared<SimulatedSocket>();
  socket->state = State::input;
  socket->local.family = Family::local;
  return keep(std::move(socket));
}

void SimulatedNetwork::close(Socket socket) {
  world_->sync();
  discard(*sockets_.extract(socket).mapped());
}

void SimulatedNetwork::discard(SimulatedSocket& socket) {
  if (socket.bound && has_file(socket.local)) world_->disk().unlink(socket.local.host);
  loopback_->unbind(socket);
  socket.backlog.splice(socket.backlog.end(), socket.requests);
  for (const Shared& waiting : std::exchange(socket.backlog, {})) {
    waiting->reset_on_close = true;
    discard(*waiting);
  }
  socket.wanted = {};
  socket.in_flight.clear();
  const Shared peer = std::exchange(socket.peer, {}).lock();
  if (!peer) return;
  peer->peer.reset();
  if (socket.state == State::broken || (socket.shut && socket.ended && socket.unread == 0)) return;
  const bool abrupt = socket.reset_on_close || !socket.received.empty();
  if (!abrupt && !socket.shut) send(*peer, {Kind::end});
  if (abrupt || socket.unread > 0) send(*peer, {Kind::reset});
  notice(*peer);
}

std::error_code SimulatedNetwork::set(Socket socket, Setting setting, int value) {
  SimulatedSocket& own = *sockets_.at(socket);
  if (setting == Setting::file_mode) {
    FileStatus file{};
    const FileRef at = FileRef::at(own.local.host);
    if (const int error = world_->disk().status(at, file)) return code(std::errc{-error});
    world_->disk().set_mode(at, file.mode | static_cast<std::uint32_t>(value));
  }
  if (setting == Setting::ipv6_only) own.ipv6_only = value != 0;
  if (setting == Setting::reuse_port) own.reuse_port = value != 0;
  if (setting == Setting::reset_on_close) own.reset_on_close = value != 0;
  return {};
}

std::error_code SimulatedNetwork::bind(Socket socket, const Address& address) {
  world_->sync();
  const std::optional<Address> own = Loopback::own(address);
  if (!own)
    return code(address.family == Family::local ? std::errc::invalid_argument
                                                : std::errc::address_not_available);
  if (const int error = has_file(*own) ? world_->layer().make_socket(own->host) : 0)
    return code(error == -EEXIST ? std::errc::address_in_use : std::errc{-error});
  return loopback_->bind(*sockets_.at(socket), *own);
}

std::error_code SimulatedNetwork::listen(Socket socket, int /*backlog*/) {
  world_->sync();
  SimulatedSocket& own = *sockets_.at(socket);
  if (own.state != State::fresh && own.state != State::listening)
    return code(std::errc::invalid_argument);
  if (const auto error = own.bound ? std::error_code() : loopback_->bind(own, own.local))
    return error;
  if (loopback_->is_taken(own)) return code(std::errc::address_in_use);
  own.state = State::listening;
  return {};
}

Network::Result<Network::Socket> SimulatedNetwork::accept(Socket listener) {
  auto& backlog = sockets_.at(listener)->backlog;
  if (backlog.empty()) return std::unexpected(code(std::errc::operation_would_block));
  spend(Work::accept);
  const Socket accepted = keep(std::move(backlog.front()));
  backlog.pop_front();
  return accepted;
}

std::error_code SimulatedNetwork::connect(Socket socket, const Address& address) {
  spend(Work::connect);
  const Shared client = sockets_.at(socket);
  const Family family = client->local.family;
  if (client->state != State::fresh) return code(std::errc::already_connected);
  const std::optional<Address> own = Loopback::own(address);
  if (!own)
    return code(family == Family::local ? std::errc::invalid_argument
                                        : std::errc::network_unreachable);
  if (const int error = has_file(*own) ? world_->disk().access(own->host, 0) : 0)
    return code(std::errc{-error});
  const Address target = family == Family::local ? *own : Loopback::destination(*own);
  if (family != Family::local) {
    if (!client->bound && loopback_->bind(*client, client->local))
      return code(std::errc::address_not_available);
    const bool any = client->local.host == "0.0.0.0" || client->local.host == "::";
    const char* source = target.family == Family::ipv4 ? "127.0.0.1" : "::1";
    if (any) client->local = Loopback::seen_by(family, {target.family, source, client->local.port});
  }

  SimulatedSocket* listener = loopback_->listener_at(target, *client);
  if (!listener && family == Family::local) return code(std::errc::connection_refused);
  client->state = State::connecting;
  if (!listener) {
    send(*client, {Kind::refusal});
    return {};
  }
  const Shared served = listener->requests.emplace_back(std::make_shared<SimulatedSocket>());
  served->owner = listener->owner;
  served->listener = listener;
  served->state = State::connected;
  served->local = Loopback::seen_by(listener->local.family, target);
  served->remote = Loopback::seen_by(listener->local.family, client->local);
  served->peer = client;
  served->client = client->client;
  client->remote = Loopback::seen_by(family, target);
  client->peer = served;
  send(*client, {Kind::acceptance});
  send(*served, {Kind::request});
  return {};
}

std::error_code SimulatedNetwork::take_error(Socket socket) {
  return code(std::exchange(sockets_.at(socket)->error, {}));
}

Network::Result<Network::Address> SimulatedNetwork::local_address(Socket socket) {
  return sockets_.at(socket)->local;
}

Network::Result<Network::Address> SimulatedNetwork::peer_address(Socket socket) {
  const SimulatedSocket& own = *sockets_.at(socket);
  if (own.state == State::connected && !(own.shut && own.ended)) return own.remote;
  return std::unexpected(code(std::errc::not_connected));
}

Network::Result<std::size_t> SimulatedNetwork::read(Socket socket, std::span<char> into) {
  SimulatedSocket& own = *sockets_.at(socket);
  if (own.state != State::input) spend(Work::read);
  const Result<std::size_t> count = own.read(into);
  if (const Shared peer = own.peer.lock()) notice(*peer);
  return count;
}

Network::Result<std::size_t> SimulatedNetwork::write(Socket socket,
                                                     std::span<const std::string_view> pieces) {
  spend(Work::write);
  SimulatedSocket& own = *sockets_.at(socket);
  const Shared peer = own.peer.lock();
  const bool local = own.local.family == Family::local;
  if (own.error != std::errc() && !local) return std::unexpected(take_error(socket));
  if (own.state != State::connected || own.shut || (local && !peer))
    return std::unexpected(code(std::errc::broken_pipe));
  const std::size_t room = (peer ? *peer : own).room();
  if (room == 0) return std::unexpected(code(std::errc::operation_would_block));

  std::string bytes;
  for (const std::string_view piece : pieces) bytes += piece.substr(0, room - bytes.size());
  const std::size_t count = bytes.size();
  if (count > 0 && peer) send_data(*peer, std::move(bytes));
  if (count > 0 && !peer) send(own, {Kind::reset});
  return count;
}

std::error_code SimulatedNetwork::shut_down(Socket socket) {
  world_->sync();
  SimulatedSocket& own = *sockets_.at(socket);
  const bool connected = own.state == State::connected || own.local.family == Family::local;
  if (!connected) return code(std::errc::not_connected);
  const Shared peer = own.peer.lock();
  if (!std::exchange(own.shut, true) && peer) send(*peer, {Kind::end});
  return {};
}

void SimulatedNetwork::enqueue(SimulatedSocket& to, Packet packet) {
  if (to.in_flight.empty()) to.owner->expecting_.push_back(to.shared_from_this());
  to.in_flight.push_back(std::move(packet));
  if (to.owner != this) to.owner->world_->wake();
}

void SimulatedNetwork::arrive(SimulatedSocket& to, const Packet& packet) {
  SimulatedSocket& affected = packet.kind == Kind::request ? *to.listener : to;
  if (!packet.words.empty()) tell_of(packet);
  to.receive(packet);
  notice(affected);
}

void SimulatedNetwork::notice(SimulatedSocket& socket) {
  if (!is_ready(socket)) return;
  if (!std::exchange(socket.listed, true))
    socket.owner->candidates_.push_back(socket.shared_from_this());
  if (socket.owner != this) socket.owner->world_->wake();
}

void SimulatedNetwork::deliver_due() {
  std::erase_if(expecting_, [](const Shared& socket) { return socket->in_flight.empty(); });
  std::ranges::stable_sort(expecting_, {},
                           [](const Shared& socket) { return socket->in_flight.front().arrival; });
  for (const Shared& socket : expecting_) {
    auto& packets = socket->in_flight;
    for (; !packets.empty(); packets.pop_front()) {
      if (packets.front().misses_poll || packets.front().arrival > world_->now()) break;
      arrive(*socket, packets.front());
    }
  }
  std::erase_if(expecting_, [](const Shared& socket) { return socket->in_flight.empty(); });
}

TimePoint SimulatedNetwork::next_arrival() const {
  TimePoint next = never;
  for (const Shared& socket : expecting_) {
    if (socket->in_flight.empty()) continue;
    const TimePoint arrival = socket->in_flight.front().arrival;
    if (arrival > world_->now()) next = std::min(next, arrival);
  }
  return next;
}

void SimulatedNetwork::feed_input(SimulatedSocket& input) {
  if (!input.wanted.read || input.unread > 0 || input.ended || !input.in_flight.empty()) return;
  const std::string_view chunk = world_->input_ ? world_->input_->chunk(input_chunks_++) : "";
  input.unread = chunk.size();
  Packet packet{chunk.empty() ? Kind::end : Kind::data, std::string(chunk)};
  if (world_->input_is_terminal()) {
    packet.arrival = world_->now() + typing_time;
    enqueue(input, std::move(packet));
  } else {
    send(input, std::move(packet));
  }
}

void SimulatedNetwork::watch(Socket socket, Events events, std::uint32_t token) {
  const Shared& own = sockets_.at(socket);
  own->wanted = events;
  own->token = token;
  if (own->state == State::input) input_ = own;
  notice(*own);
}

bool SimulatedNetwork::prepare() {
  world_->sync();
  if (input_) feed_input(*input_);
  deliver_due();
  const auto is_due = [&](const Shared& socket) {
    return socket->in_flight.front().arrival <= world_->now();
  };
  return !signals_.empty() || std::ranges::any_of(expecting_, is_due) ||
         std::ranges::any_of(candidates_, [](const Shared& socket) { return is_ready(*socket); });
}

void SimulatedNetwork::collect(std::vector<Ready>& ready, std::vector<int>& signals) {
  deliver_due();
  for (const Shared& socket : expecting_) {
    for (Packet& packet : socket->in_flight) {
      if (packet.arrival <= world_->now()) packet.misses_poll = false;
    }
  }
  // As in epoll, a socket keeps its place for as long as each poll finds it ready.
  std::erase_if(candidates_, [](const Shared& socket) {
    socket->listed = is_ready(*socket);
    return !socket->listed;
  });
  if (chooser_) choose_order();
  ready.clear();
  for (const Shared& socket : candidates_)
    ready.push_back({socket->token, socket->readiness() & socket->wanted});
  signals.append_range(std::exchange(signals_, {}));
}

std::error_code SimulatedNetwork::watch_signal(int number, bool wanted) {
  if (number == SIGKILL || number == SIGSTOP) return code(std::errc::invalid_argument);
  if (wanted) {
    loopback_->signal_watchers[number] = this;
  } else {
    loopback_->signal_watchers.erase(number);
  }
  return {};
}

std::error_code SimulatedNetwork::send_signal(int process, int number) {
  // Those that do nothing by default, that Node ignores or takes for itself, or that only pause.
  constexpr std::array harmless{0,       SIGCHLD, SIGCONT, SIGURG,  SIGWINCH, SIGPIPE,
                                SIGXFSZ, SIGUSR1, SIGSTOP, SIGTSTP, SIGTTIN,  SIGTTOU};
  if (number < 0 || number >= NSIG) return code(std::errc::invalid_argument);
  if (process != 0 && process != SimulatedWorld::process_id)
    return code(std::errc::no_such_process);
  world_->sync();
  const auto watcher = loopback_->signal_watchers.find(number);
  if (watcher == loopback_->signal_watchers.end())
    return std::ranges::contains(harmless, number) ? std::error_code()
                                                   : code(std::errc::interrupted);
  watcher->second->signals_.push_back(number);
  if (watcher->second != this) watcher->second->world_->wake();
  return {};
}

}  // namespace glassloop
