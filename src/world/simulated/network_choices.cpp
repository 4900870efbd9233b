// What the Chooser may do with the simulated network: hold back what is sent, cut a long write in
// two, and serve ready sockets in another order. Nothing overtakes within a connection.
#include <algorithm>
#include <format>

#include "world/simulated/simulated_network.hpp"
#include "world/simulated/simulated_world.hpp"

namespace glassloop {

using namespace std::chrono_literals;

namespace {

using Kind = Packet::Kind;
using State = SimulatedSocket::State;

// No network splits less than this, which is what Ethernet carries in one segment.
constexpr std::size_t segment = 1448;
constexpr Duration gap_between_parts = 1ms;
constexpr Duration moment = 50us;

std::string side(const SimulatedSocket& socket) {
  if (socket.state == State::input) return "standard input";
  if (socket.state != State::listening)
    return (socket.listener ? "the server's end of " : "") + socket.client;
  if (socket.local.family == Network::Family::local) return "the server of a local socket";
  return std::format("the server on port {}", socket.local.port);
}

std::string in_words(const SimulatedSocket& to, Kind kind) {
  if (to.state == State::input)
    return kind == Kind::data ? "a chunk of standard input" : "the end of standard input";
  const auto from = to.peer.lock();
  const std::string way = std::format("{} {}", to.listener ? "from" : "for", to.client);
  switch (kind) {
    case Kind::request: return "the connection " + way;
    case Kind::acceptance: return std::format("the news that {} is connected", to.client);
    case Kind::refusal: return "the refusal " + way;
    case Kind::end: return "the end of the stream " + way;
    case Kind::reset: return "the reset " + way;
    case Kind::data: break;
  }
  if (!from || from->acting_on.empty()) return "the data " + way;
  return std::format("the data written on {} {}", from->acting_on,
                     to.listener ? "by " + to.client : way);
}

}  // namespace

void SimulatedNetwork::describe(Socket socket, const std::string& made_on,
                                const std::string& acting_on) {
  SimulatedSocket& own = *sockets_.at(socket);
  own.acting_on = acting_on;
  if (own.listener) return;
  own.client = made_on.empty() ? "a client" : "the client of " + made_on;
  if (const Shared peer = own.peer.lock()) peer->client = own.client;
}

void SimulatedNetwork::send(SimulatedSocket& to, Packet packet) {
  packet.arrival = world_->now();
  if (chooser_) choose_delay(to, packet);
  if (packet.departure == 0 && to.in_flight.empty()) {
    arrive(to, packet);
  } else {
    enqueue(to, std::move(packet));
  }
}

void SimulatedNetwork::choose_delay(const SimulatedSocket& to, Packet& packet) {
  const Duration lateness = chooser_->lateness();
  const TimePoint alarm = to.owner->loop_->alarm();
  const Duration to_timer =
      alarm == never ? Duration::max() : std::max(alarm - packet.arrival, 0ns);
  if (chooser_->wants_words()) packet.words = in_words(to, packet.kind);
  if (lateness <= 0ns) return;

  std::array options{Option{"at once"}, Option{"after everything else", lateness, true},
                     Option{"after the next poll"}, Option{}, Option{}};
  std::size_t count = 3;
  if (to_timer < lateness - moment)
    options.at(count++) = {"after the next timer", to_timer + moment};
  if (count > 3 && to_timer > 2 * moment)
    options.at(count++) = {"before the next timer", to_timer / 2};
  const std::uint64_t nth = ++loopback_->delivery_choices;
  const std::size_t chosen =
      chooser_->choose({ChoiceKind::delivery, std::span(options).first(count), packet.words});
  if (chosen == 0) return;
  const Duration delay = options.at(chosen).delay;
  packet.arrival += delay;
  packet.misses_poll = delay == 0ns || delay > to_timer;
  packet.passes_timer = delay > to_timer;
  packet.departure = nth;
  packet.arrivals_before = loopback_->arrivals;
}

void SimulatedNetwork::send_data(SimulatedSocket& to, std::string bytes) {
  static constexpr std::array options{
      Option{"whole"}, Option{"in two parts, the first of 1,448 bytes", gap_between_parts},
      Option{"in two parts, the second of at most 1,448 bytes", gap_between_parts}};
  to.unread += bytes.size();
  const std::size_t segments = (bytes.size() + segment - 1) / segment;
  std::size_t chosen = 0;
  if (chooser_ && segments > 1 && to.local.family != Family::local) {
    const std::string words = chooser_->wants_words() ? in_words(to, Kind::data) : "";
    const std::uint64_t nth = ++loopback_->split_choices;
    chosen = chooser_->choose(
        {ChoiceKind::split, std::span(options).first(std::min(segments, options.size())), words});
    if (chosen != 0 && !words.empty()) {
      chooser_->told(ChoiceKind::split, nth,
                     std::format("{} arrives {}", words, options.at(chosen).label));
    }
  }
  if (chosen == 0) {
    send(to, {Kind::data, std::move(bytes)});
    return;
  }
  const std::size_t first = chosen == 1 ? segment : (segments - 1) * segment;
  send(to, {Kind::data, bytes.substr(0, first)});
  const TimePoint before = to.in_flight.empty() ? world_->now() : to.in_flight.back().arrival;
  enqueue(to, {Kind::data, bytes.substr(first), before + gap_between_parts, true});
}

void SimulatedNetwork::tell_of(const Packet& packet) {
  if (chooser_ && packet.departure != 0) {
    std::string how = packet.passes_timer ? "after the next timer" : "later than usual";
    if (!packet.passes_timer && loopback_->arrivals > packet.arrivals_before)
      how = "after " + loopback_->last_arrival;
    chooser_->told(ChoiceKind::delivery, packet.departure,
                   std::format("{} arrives {}", packet.words, how));
  }
  ++loopback_->arrivals;
  loopback_->last_arrival = packet.words;
}

// One of the next few goes first. Longer moves take several departures.
void SimulatedNetwork::choose_order() {
  constexpr std::size_t reach = 4;
  for (auto next = candidates_.begin(); candidates_.end() - next > 1; ++next) {
    const auto few =
        std::span(next, candidates_.end())
            .first(std::min(static_cast<std::size_t>(candidates_.end() - next), reach));
    std::array<std::string, reach> words;
    std::array<Option, reach> options;
    for (std::size_t i = 0; i < few.size(); ++i) {
      if (chooser_->wants_words()) {
        words.at(i) = i == 0 ? side(*few[0]) + " is served next"
                             : std::format("{} is served before {}", side(*few[i]), side(*few[0]));
      }
      options.at(i) = {words.at(i).empty() ? std::string_view("a ready socket is served next")
                                           : words.at(i)};
    }
    const auto chosen =
        next + static_cast<std::ptrdiff_t>(chooser_->choose(
                   {ChoiceKind::ready_order, std::span(options).first(few.size())}));
    std::rotate(next, chosen, chosen + 1);
  }
}

}  // namespace glassloop
