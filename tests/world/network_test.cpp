#include "world/network.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <array>
#include <format>
#include <random>
#include <thread>

#include "glassloop/node_loop.hpp"
#include "hosts/node/net/streams.hpp"
#include "world/real/real_world.hpp"
#include "world/simulated/loopback.hpp"
#include "world/simulated/simulated_world.hpp"

namespace glassloop {
namespace {

using namespace std::chrono_literals;
using Socket = Network::Socket;

Network::Address loopback(std::uint16_t port) { return {Network::Family::ipv4, "127.0.0.1", port}; }

std::string in_words(const Network::Result<std::size_t>& count) {
  return count ? std::to_string(*count) : count.error().message();
}

// Plays the steps on the two ends of one connection, and gives what each call said.
std::vector<std::string> play(ScriptWorld& world, const std::vector<std::uint8_t>& steps,
                              Duration pause) {
  NodeLoop loop({&world});
  const auto network = world.open_network(loop);
  const Socket server = network->open(Network::Family::ipv4).value();
  const Socket client = network->open(Network::Family::ipv4).value();
  EXPECT_FALSE(network->bind(server, loopback(0)) || network->listen(server, 1));
  EXPECT_FALSE(network->connect(client, network->local_address(server).value()));
  auto accepted = network->accept(server);
  while (!accepted) accepted = network->accept(server);
  std::array ends{client, *accepted};
  for (const Socket end : ends) EXPECT_FALSE(network->set(end, Network::Setting::no_delay, 1));

  std::vector<std::string> said;
  std::array<char, 4> buffer{};
  for (const std::uint8_t step : steps) {
    std::this_thread::sleep_for(pause);
    Socket& end = ends.at(step % 2);
    const int action = step / 2 % 12;
    if (end == Socket::none) continue;
    if (action < 4) {
      said.push_back("write " + in_words(network->write(end, std::array{std::string_view("abc")})));
    } else if (action < 9) {
      said.push_back("read " + in_words(network->read(end, buffer)));
    } else if (action == 9) {
      std::ignore = network->shut_down(end);
      said.emplace_back("shut down");
    } else {
      EXPECT_FALSE(network->set(end, Network::Setting::reset_on_close, action - 10));
      network->close(std::exchange(end, Socket::none));
      said.emplace_back(action == 10 ? "close" : "reset");
    }
    said.back() += std::format(" by {}", step % 2);
  }
  return said;
}

TEST(SimulatedNetwork, AnswersAsLinuxDoes) {
  EXPECT_TRUE(rc::check([] {
    const auto steps = *rc::gen::container<std::vector<std::uint8_t>>(
        14, rc::gen::resize(100, rc::gen::inRange<std::uint8_t>(0, 24)));
    SimulatedWorld simulated;
    RealWorld real;
    const std::vector<std::string> ours = play(simulated, steps, 0ms);
    // A busy kernel may deliver late.
    if (play(real, steps, 0ms) != ours) RC_ASSERT(play(real, steps, 10ms) == ours);
  }));
}

TEST(SimulatedNetwork, OwnsOnlyLoopbackAddresses) {
  using Family = Network::Family;
  EXPECT_TRUE(rc::check([](std::uint8_t first, std::uint8_t last) {
    const std::string host = std::format("{}.0.0.{}", first, last);
    const bool own = first == 127 || host == "0.0.0.0";
    RC_ASSERT(Loopback::own({Family::ipv4, host}).has_value() == own);
    RC_ASSERT(Loopback::own({Family::ipv6, "::ffff:" + host}).has_value() == own);
    RC_ASSERT(Loopback::own({Family::ipv6, std::format("0::{}", last)}).has_value() == (last < 2));
  }));
}

class Dice final : public Chooser {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}
  std::size_t choose(const Choice& choice) override {
    if (choice.kind == ChoiceKind::wake_up) return 0;
    for (const Option& option : choice.options) EXPECT_LE(option.delay, lateness());
    return random_() % choice.options.size();
  }

 private:
  std::mt19937 random_;
};

TEST(SimulatedNetwork, KeepsEachConnectionInOrderWhateverIsChosen) {
  EXPECT_TRUE(rc::check([](unsigned seed, const std::vector<std::uint16_t>& sizes) {
    using Event = Streams::Event;
    SimulatedWorld world;
    Dice dice(seed);
    NodeLoop loop({&world, &dice});
    std::string sent;
    for (const std::uint16_t size : sizes) sent.append(size / 8, static_cast<char>(sent.size()));
    std::array<char, 4096> buffer{};
    std::map<Streams::Id, std::string> received;
    std::optional<Streams> streams;

    const auto hear = [&](Streams::Id id, Event event, std::int64_t value) {
      if (event == Event::connection) streams->read(Streams::Id(value), buffer.size());
      if (event == Event::read && value > 0) received[id].append(buffer.data(), std::size_t(value));
      if (event == Event::read && value == Streams::end_of_file) received[id] += "end";
      if (event == Event::shut_down || (event == Event::read && value < 0)) streams->close(id);
      if (event != Event::connected) return Streams::Outcome::done;
      std::size_t at = 0;
      for (const std::uint16_t size : sizes) {
        Streams::Write bytes{{std::string_view(sent).substr(at, size / 8)}, {}};
        at += size / 8;
        EXPECT_GE(streams->write(id, bytes), 0);
      }
      streams->shut_down(id);
      return Streams::Outcome::done;
    };
    streams.emplace(loop, world.open_network(loop), buffer, hear, nullptr);
    const Streams::Id server = streams->create();
    RC_ASSERT(streams->bind(server, loopback(80), false, false) == 0);
    RC_ASSERT(streams->listen(server, 1) == 0);
    for (int i = 0; i < 3; ++i) RC_ASSERT(streams->connect(streams->create(), loopback(80)) == 0);
    loop.set_timeout(7ms, [] {});
    loop.set_timeout(100ms, [&] { streams->close(server); });
    loop.run();

    RC_ASSERT(!loop.stranded() && received.size() == 3U);
    for (const auto& [id, bytes] : received) RC_ASSERT(bytes == sent + "end");
  }));
}

}  // namespace
}  // namespace glassloop
