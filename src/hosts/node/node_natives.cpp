// The Node host's way to its loop.
#include "glassloop/node_loop.hpp"

#include <array>

#include "hosts/natives.hpp"

namespace glassloop {

namespace {

using namespace std::chrono_literals;

NodeLoop& loop(Call call) { return static_cast<NodeLoop&>(call.realm().loop()); }

Milliseconds duration(Call call, int index) {
  return std::max(Milliseconds(call.integer(index)), 1ms);
}

PortId port(Call call) { return static_cast<PortId>(call.integer(0)); }

JobId job_id(Call call) { return static_cast<JobId>(call.number(0)); }

void set_timeout(Call call) { call.give(loop(call).set_timeout(duration(call, 0))); }

void set_interval(Call call) { call.give(loop(call).set_interval(duration(call, 0))); }

void refresh(Call call) { loop(call).refresh(call.job(0), duration(call, 1)); }

void set_repeat(Call call) { loop(call).set_repeat(call.job(0), Milliseconds(call.integer(1))); }

void set_immediate(Call call) { call.give(loop(call).set_immediate()); }

void set_referenced(Call call) { loop(call).set_referenced(call.job(0), call.flag(1)); }

void post_close(Call call) { call.give(loop(call).post_close()); }

void printed(Call call) { loop(call).printed(); }

void open_port(Call call) { call.give(std::to_underlying(loop(call).open_port())); }

void set_port_started(Call call) { loop(call).set_port_started(port(call), call.flag(1)); }

void set_port_referenced(Call call) { loop(call).set_port_referenced(port(call), call.flag(1)); }

void post_to_port(Call call) {
  call.give(loop(call).post_to_port(port(call), call.flag(1) ? JobKind::close : JobKind::message));
}

void skip_message(Call call) { loop(call).skip_message(port(call)); }

void close_port(Call call) { loop(call).close_port(port(call)); }

void tick_queued(Call call) {
  call.give(std::to_underlying(loop(call).engine_job_queued(JobKind::tick, Source::ticks)));
}

void tick_started(Call call) { loop(call).engine_job_started(job_id(call)); }

void tick_finished(Call call) {
  loop(call).engine_job_finished(call.flag(0) ? Completion::threw : Completion::returned);
}

void idle_time(Call call) { call.give(to_milliseconds(TimePoint(loop(call).idle_time()))); }

void holders(Call call) {
  const auto jobs = loop(call).holding_jobs();
  const auto requests = std::ranges::count(jobs | std::views::values, JobKind::io);
  v8::LocalVector<v8::Value> all(call.isolate(), {to_js(call.isolate(), requests)});
  for (const Hold& hold : loop(call).reasons()) all.push_back(to_js(call.isolate(), hold.reason));
  call.give(all);
}

constexpr std::array natives{
    native<idle_time>("idleTime"),
    native<holders>("holders"),
    native<set_timeout>("setNodeTimeout"),
    native<set_interval>("setNodeInterval"),
    native<refresh>("refresh"),
    native<set_repeat>("setRepeat"),
    native<set_immediate>("setImmediate"),
    native<set_referenced>("setReferenced"),
    native<post_close>("postClose"),
    native<printed>("printed"),
    native<open_port>("openPort"),
    native<set_port_started>("setPortStarted"),
    native<set_port_referenced>("setPortReferenced"),
    native<post_to_port>("postToPort"),
    native<skip_message>("skipMessage"),
    native<close_port>("closePort"),
    native<tick_queued>("tickQueued"),
    native<tick_started>("tickStarted"),
    native<tick_finished>("tickFinished"),
};

}  // namespace

Natives node_natives() { return natives; }

}  // namespace glassloop
