#include "hosts/node/net/streams.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <ranges>

namespace glassloop {

namespace {

using Event = Streams::Event;
using Setting = Network::Setting;

// So that one busy peer cannot starve the others.
constexpr int most_reads_at_once = 32;

Streams::Status status(std::error_code error) { return -error.value(); }

const char* noun(Streams::Use use, Event event, std::int64_t value) {
  // In the order of Streams::Use.
  constexpr std::array data{"socket data callback", "HTTP request callback",
                            "HTTP response callback", "stdin data callback"};
  switch (event) {
    case Event::connected: return value < 0 ? "failed connection callback" : "connect callback";
    case Event::connection: return "incoming connection callback";
    case Event::read:
    case Event::read_on:
      if (value >= 0) return data.at(std::to_underlying(use));
      if (use == Streams::Use::input) return "stdin end callback";
      return value == Streams::end_of_file ? "socket end callback" : "socket error callback";
    case Event::written: return "socket write callback";
    case Event::shut_down: return "socket shutdown callback";
    case Event::closed: return value != 0 ? "server close callback" : "socket close callback";
    case Event::signal: return "signal callback";
  }
  std::unreachable();
}

}  // namespace

Streams::Streams(NodeLoop& loop, std::unique_ptr<Network> network, std::span<char> read_buffer,
                 Listener listener, Locator locator)
    : loop_(&loop),
      network_(std::move(network)),
      read_buffer_(read_buffer),
      listener_(std::move(listener)) {
  if (loop.chooser() && loop.chooser()->wants_words()) locator_ = std::move(locator);
  loop.set_poller(this);
}

Streams::~Streams() { loop_->set_poller(nullptr); }

Streams::Id Streams::create() {
  do {
    ++last_id_;
  } while (last_id_ == 0 || exists(Id{last_id_}));
  const Id id{last_id_};
  streams_.try_emplace(id, id);
  reuse(id);
  return id;
}

void Streams::reuse(Id id) {
  Stream& stream = streams_.at(id);
  stream.whence = loop_->where();
  if (locator_) stream.line = locator_();
}

void Streams::describe(const Stream& stream) {
  if (locator_) network_->describe(stream.socket, stream.line, locator_());
}

Streams::Status Streams::open(Stream& stream, Network::Family family) {
  if (stream.closing) return -EINVAL;
  if (stream.socket != Network::Socket::none) return 0;
  const auto socket = network_->open(family);
  if (socket) stream.socket = *socket;
  return socket ? 0 : status(socket.error());
}

void Streams::update(Stream& stream) {
  update_hold(stream);
  if (!std::exchange(stream.changed, true)) changed_.push_back(stream.id);
}

// A request keeps the loop alive even if its stream is unreferenced.
void Streams::update_hold(Stream& stream) {
  const Network::Events wanted = stream.wanted();
  const bool holds = wanted.write || (wanted.read && stream.referenced);
  const char* reason = stream.use == Use::input ? "stdin reader" : "open socket";
  if (stream.listening) reason = "listening server";
  if (!holds) stream.hold.reset();
  if (holds && !stream.hold) stream.hold = loop_->keep_alive(reason, stream.whence);
}

void Streams::set_referenced(Id id, bool referenced) {
  Stream& stream = streams_.at(id);
  stream.referenced = referenced;
  update_hold(stream);
}

Streams::Status Streams::set(Id id, Setting setting, int value) {
  const Network::Socket own = socket(id);
  return own == Network::Socket::none ? -EBADF : status(network_->set(own, setting, value));
}

Network::Result<Network::Address> Streams::address(Id id, bool of_peer) {
  const Stream& stream = streams_.at(id);
  if (stream.late_error != 0 || stream.socket == Network::Socket::none) {
    const int error = stream.late_error != 0 ? -stream.late_error : EBADF;
    return std::unexpected(std::error_code(error, std::generic_category()));
  }
  return of_peer ? network_->peer_address(stream.socket) : network_->local_address(stream.socket);
}

std::size_t Streams::unwritten(Id id) const {
  std::size_t size = 0;
  for (const Write& bytes : streams_.at(id).writes) {
    for (const std::string_view piece : bytes.pieces) size += piece.size();
  }
  return size;
}

Streams::Status Streams::open_input(Id id) {
  Stream& stream = streams_.at(id);
  const auto input = network_->open_input();
  if (!input) return status(input.error());
  stream.socket = *input;
  stream.readable = true;
  stream.use = Use::input;
  return 0;
}

Streams::Status Streams::bind(Id id, const Network::Address& address, bool ipv6_only,
                              bool reuse_port) {
  Stream& stream = streams_.at(id);
  if (ipv6_only && address.family != Network::Family::ipv6) return -EINVAL;
  if (const Status error = open(stream, address.family)) return error;
  if (address.family == Network::Family::ipv6) set(id, Setting::ipv6_only, ipv6_only ? 1 : 0);
  if (reuse_port) set(id, Setting::reuse_port, 1);
  const Status error = status(network_->bind(stream.socket, address));
  if (address.family == Network::Family::local) return error == -ENOENT ? -EACCES : error;
  if (error != -EADDRINUSE) return error == -EAFNOSUPPORT ? -EINVAL : error;
  stream.late_error = error;
  return 0;
}

Streams::Status Streams::listen(Id id, int backlog) {
  Stream& stream = streams_.at(id);
  Status error = stream.late_error;
  if (error == 0) error = open(stream, Network::Family::ipv4);
  if (error == 0) error = status(network_->listen(stream.socket, backlog));
  stream.listening = stream.listening || error == 0;
  update(stream);
  return error;
}

Streams::Status Streams::connect(Id id, const Network::Address& address) {
  Stream& stream = streams_.at(id);
  if (stream.connecting) return -EALREADY;
  if (stream.late_error == 0) {
    Status error = open(stream, address.family);
    if (error == 0) describe(stream);
    if (error == 0) error = status(network_->connect(stream.socket, address));
    const bool waits = error == -ECONNREFUSED || address.family == Network::Family::local;
    if (error != 0 && !waits) return error;
    stream.late_error = error;
  }
  stream.connecting = stream.readable = stream.writable = true;
  update(stream);
  if (stream.late_error == 0) return 0;
  label(stream, Event::connected, stream.late_error);
  stream.pending_job = loop_->post_pending([this, &stream] {
    stream.connecting = false;
    tell(stream.id, Event::connected, std::exchange(stream.late_error, 0));
  });
  return 0;
}

Streams::Status Streams::read(Id id, std::size_t limit) {
  Stream& stream = streams_.at(id);
  if (limit > 0 && !stream.readable) return stream.closing ? -EINVAL : -ENOTCONN;
  stream.read_limit = std::min(limit, read_buffer_.size());
  update(stream);
  return 0;
}

// Takes what it has written off the front of `bytes`.
Streams::Status Streams::flush(Stream& stream, Write& bytes) {
  auto& pieces = bytes.pieces;
  const auto count = network_->write(stream.socket, pieces);
  if (!count) return status(count.error());
  auto piece = pieces.begin();
  std::size_t left = *count;
  for (; piece != pieces.end() && piece->size() <= left; ++piece) left -= piece->size();
  if (piece != pieces.end()) piece->remove_prefix(left);
  pieces.erase(pieces.begin(), piece);
  return pieces.empty() ? 0 : -EAGAIN;
}

Streams::Status Streams::write(Id id, Write& bytes) {
  Stream& stream = streams_.at(id);
  if (stream.socket == Network::Socket::none) return -EBADF;
  if (!stream.writable) return -EPIPE;
  describe(stream);
  if (stream.writes.empty() && !stream.connecting) {
    // Node tries once, and libuv again when it is asked to queue the rest.
    if (const Status first = flush(stream, bytes); first != -EAGAIN) return first;
    if (const Status second = flush(stream, bytes); second != -EAGAIN) {
      loop_->post_pending(telling(stream, Event::written, second));
      return 1;
    }
  }
  stream.writes.push_back(std::exchange(bytes, {}));
  update(stream);
  return 1;
}

Streams::Status Streams::shut_down(Id id) {
  Stream& stream = streams_.at(id);
  if (!std::exchange(stream.writable, false)) return -ENOTCONN;
  stream.shutting = true;
  if (!stream.writes.empty()) return 0;
  label(stream, Event::shut_down, 0);
  stream.pending_job = loop_->post_pending(
      [this, &stream] { tell(stream.id, Event::shut_down, finish_shutdown(stream)); });
  return 0;
}

Streams::Status Streams::finish_shutdown(Stream& stream) {
  stream.shutting = false;
  return status(network_->shut_down(stream.socket));
}

Streams::Status Streams::reset(Id id) {
  if (streams_.at(id).shutting) return -EINVAL;
  const Status error = set(id, Setting::reset_on_close, 1);
  if (error == 0) close(id);
  return error;
}

void Streams::close(Id id) {
  Stream& stream = streams_.at(id);
  if (std::exchange(stream.closing, true)) return;
  if (stream.socket != Network::Socket::none)
    network_->close(std::exchange(stream.socket, Network::Socket::none));
  loop_->cancel(stream.pending_job);

  // The close phase takes the newest first, and the requests must be failed before the stream goes.
  label(stream, Event::closed, stream.listening ? 1 : 0);
  loop_->post_close([this, id] {
    streams_.erase(id);
    tell(id, Event::closed, 0);
  });
  if (stream.shutting) loop_->post_close(telling(stream, Event::shut_down, -ECANCELED));
  for (; !stream.writes.empty(); stream.writes.pop_back())
    loop_->post_close(telling(stream, Event::written, -ECANCELED));
  if (stream.connecting) loop_->post_close(telling(stream, Event::connected, -ECANCELED));

  stream.listening = stream.connecting = stream.shutting = false;
  stream.readable = stream.writable = false;
  stream.read_limit = 0;
  stream.hold.reset();
}

bool Streams::prepare() {
  for (const Id id : changed_) {
    const auto found = streams_.find(id);
    if (found == streams_.end()) continue;
    Stream& stream = found->second;
    stream.changed = false;
    if (stream.socket != Network::Socket::none)
      network_->watch(stream.socket, stream.wanted(), std::to_underlying(id));
  }
  changed_.clear();
  return network_->prepare();
}

bool Streams::collect() {
  network_->collect(ready_, signals_);
  return !ready_.empty();
}

// A stream goes only in the close phase, so each of these is still there.
void Streams::serve_descriptors() {
  for (const auto& [token, events] : ready_) serve(streams_.at(Id{token}), events);
}

void Streams::serve(Stream& stream, Network::Events events) {
  if (loop_->stopped() || !(events & stream.wanted())) return;
  if (stream.listening) {
    accept(stream);
  } else if (stream.connecting) {
    const Status error = status(network_->take_error(stream.socket));
    stream.connecting = false;
    update(stream);
    run(stream, Event::connected, error);
  } else {
    if (events.read) read_all(stream);
    if (events.write) write_all(stream);
  }
}

void Streams::serve_signals() {
  for (const int number : std::exchange(signals_, {})) run({.id = Id::none}, Event::signal, number);
}

// One for each poll. A failure concerns only the connection that was lost.
void Streams::accept(Stream& server) {
  const auto socket = network_->accept(server.socket);
  if (!socket) return;
  Stream& stream = streams_.at(create());
  stream.socket = *socket;
  stream.whence = server.whence;
  stream.readable = stream.writable = true;
  run(server, Event::connection, std::to_underlying(stream.id));
}

void Streams::read_all(Stream& stream) {
  for (int left = most_reads_at_once; left > 0 && stream.read_limit > 0; --left) {
    const std::span<char> into = read_buffer_.first(stream.read_limit);
    const auto count = network_->read(stream.socket, into);
    if (!count && count.error() == std::errc::operation_would_block) return;
    if (!count || *count == 0) {
      if (!count) stream.readable = stream.writable = false;
      read(stream.id, 0);
      run(stream, Event::read, count ? end_of_file : status(count.error()));
      return;
    }
    run(stream, Event::read, static_cast<std::int64_t>(*count));
    while (std::exchange(wants_drain_, false)) run(stream, Event::read_on, 0);
    if (*count < into.size() || loop_->stopped()) return;
  }
}

void Streams::write_all(Stream& stream) {
  while (!stream.writes.empty() && !loop_->stopped()) {
    const Status result = flush(stream, stream.writes.front());
    if (result == -EAGAIN) return;
    stream.writes.pop_front();
    update(stream);
    run(stream, Event::written, result);
  }
  if (!stream.shutting) return;
  loop_->cancel(stream.pending_job);
  run(stream, Event::shut_down, finish_shutdown(stream));
}

void Streams::label(const Stream& stream, Event event, std::int64_t value) {
  if (loop_->observed()) loop_->label_next({noun(stream.use, event, value), stream.whence});
}

void Streams::tell(Id id, Event event, std::int64_t value) {
  const Outcome outcome = listener_(id, event, value);
  if (outcome == Outcome::threw) loop_->job_threw();
  wants_drain_ = outcome == Outcome::wants_drain;
}

// The body of the next job that is made.
Callback Streams::telling(const Stream& stream, Event event, std::int64_t value) {
  label(stream, event, value);
  return [this, id = stream.id, event, value] { tell(id, event, value); };
}

void Streams::run(const Stream& stream, Event event, std::int64_t value) {
  loop_->run_io(telling(stream, event, value));
}

}  // namespace glassloop
