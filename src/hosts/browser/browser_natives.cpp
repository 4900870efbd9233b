// The browser host's way to its loop.
#include <array>

#include "glassloop/browser_loop.hpp"
#include "hosts/natives.hpp"

namespace glassloop {

namespace {

BrowserLoop& loop(Call call) { return static_cast<BrowserLoop&>(call.realm().loop()); }

// In the order of `TaskType` in browser/tasks.ts.
constexpr std::array<std::pair<JobKind, Source>, 9> task_types{{
    {JobKind::timeout, Source::timer},
    {JobKind::message, Source::posted_message},
    {JobKind::message, Source::port_message},
    {JobKind::event, Source::dom_manipulation},
    {JobKind::module, Source::networking},
    {JobKind::scheduler_task, Source::scheduler},
    {JobKind::scheduler_task, Source::continuation},
    {JobKind::io, Source::networking},
    {JobKind::worker_start, Source::networking},
}};

constexpr std::array priorities{Priority::user_blocking, Priority::user_visible,
                                Priority::background};

const auto& task_type(Call call) {
  return task_types.at(static_cast<std::size_t>(call.integer(0)));
}

Route route(Call call) {
  return {task_type(call).second, priorities.at(static_cast<std::size_t>(call.integer(1))),
          static_cast<std::uint32_t>(call.integer(2))};
}

void queue_task(Call call) {
  call.give(
      loop(call).queue_task(task_type(call).first, route(call), from_milliseconds(call.number(3))));
}

void set_priority(Call call) { loop(call).set_priority(route(call)); }

void set_timeout(Call call) { call.give(loop(call).set_timeout(Milliseconds(call.integer(0)))); }

void set_interval(Call call) { call.give(loop(call).set_interval(Milliseconds(call.integer(0)))); }

void queue_input(Call call) {
  call.give(loop(call).queue_input(from_milliseconds(call.number(0))));
}

// There is no real drawing to wait for, so only the virtual clock is charged.
void invalidate_page(Call call) {
  constexpr Duration stage_cost = std::chrono::microseconds(100);
  Realm& realm = call.realm();
  loop(call).invalidate(realm.world().simulated() ? stage_cost : Duration::zero(),
                        [&realm, paint = v8::Global<v8::Value>(call.isolate(), call[0])] {
                          const v8::HandleScope handles(realm.isolate());
                          realm.enter(Realm::Callee::host, paint.Get(realm.isolate()),
                                      v8::Undefined(realm.isolate()), {});
                        });
}

void set_source(Call call) {
  call.realm().sources().add(call.isolate(), call.string(0), call.string(1));
}

void request_frame(Call call) { call.give(loop(call).request_animation_frame()); }

void frame_time(Call call) { call.give(to_milliseconds(loop(call).frame_time())); }

void request_idle(Call call) {
  const auto timeout = std::chrono::floor<Milliseconds>(from_milliseconds(call.number(0)));
  call.give(loop(call).request_idle_callback(timeout));
}

// Undefined for a callback that its time-out started.
void idle_deadline(Call call) {
  if (!loop(call).idle_timed_out()) call.give(to_milliseconds(loop(call).idle_deadline()));
}

void hurries_broadcast(Call call) {
  call.give(loop(call).departs(ChoiceKind::broadcast, {"the broadcast takes a moment"},
                               {"the broadcast arrives at once"}));
}

void hurries_parser(Call call) {
  call.give(loop(call).departs(ChoiceKind::parser_end,
                               {"parsing ends behind the tasks that the script queues"},
                               {"parsing ends ahead of the tasks that the script queues"}));
}

void page_end_delay(Call call) {
  Chooser* chooser = loop(call).chooser();
  const Duration lateness = chooser ? chooser->lateness() : Duration();
  const std::array options{Option{"the end of the page arrives with the rest"},
                           Option{"the end of the page arrives late", lateness, true},
                           Option{"the end of the page arrives a moment late", Milliseconds(2)}};
  const std::size_t chosen = chooser ? chooser->choose({ChoiceKind::page_end, options}) : 0;
  call.give(to_milliseconds(TimePoint(options.at(chosen).delay)));
}

constexpr std::array natives{
    native<page_end_delay>("pageEndDelay"),    native<hurries_broadcast>("hurriesBroadcast"),
    native<hurries_parser>("hurriesParser"),   native<queue_task>("queueTask"),
    native<set_priority>("setPriority"),       native<set_timeout>("setWindowTimeout"),
    native<set_interval>("setWindowInterval"), native<request_frame>("requestFrame"),
    native<frame_time>("frameTime"),           native<request_idle>("requestIdle"),
    native<idle_deadline>("idleDeadline"),     native<queue_input>("queueInput"),
    native<invalidate_page>("invalidatePage"), native<set_source>("setSource"),
};

}  // namespace

Natives browser_natives() { return natives; }

}  // namespace glassloop
