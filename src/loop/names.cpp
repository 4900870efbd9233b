#include <utility>

#include "glassloop/chooser.hpp"
#include "glassloop/job.hpp"
#include "glassloop/observer.hpp"

namespace glassloop {

std::string_view name(JobKind kind) {
  switch (kind) {
    case JobKind::script: return "script";
    case JobKind::timeout: return "timeout";
    case JobKind::interval: return "interval";
    case JobKind::immediate: return "immediate";
    case JobKind::tick: return "tick";
    case JobKind::microtask: return "microtask";
    case JobKind::message: return "message";
    case JobKind::io: return "I/O callback";
    case JobKind::close: return "close callback";
    case JobKind::before_exit: return "beforeExit event";
    case JobKind::exit: return "exit event";
    case JobKind::rendering: return "frame";
    case JobKind::animation_frame: return "animation frame callback";
    case JobKind::idle_callback: return "idle callback";
    case JobKind::scheduler_task: return "scheduler task";
    case JobKind::event: return "event";
    case JobKind::input: return "click";
    case JobKind::module: return "module import";
    case JobKind::worker_start: return "worker start";
    case JobKind::engine: return "engine task";
  }
  std::unreachable();
}

std::string_view name(Source source) {
  switch (source) {
    case Source::timer: return "timers";
    case Source::posted_message: return "posted messages";
    case Source::port_message: return "port messages";
    case Source::dom_manipulation: return "DOM manipulation";
    case Source::networking: return "networking";
    case Source::user_interaction: return "user interaction";
    case Source::rendering: return "rendering";
    case Source::frame_callbacks: return "frame callbacks";
    case Source::idle: return "idle";
    case Source::scheduler: return "scheduler";
    case Source::continuation: return "continuations";
    case Source::engine: return "engine";
    case Source::pending: return "pending";
    case Source::poll: return "poll";
    case Source::check: return "check";
    case Source::close: return "close";
    case Source::ticks: return "ticks";
    case Source::microtasks: return "microtasks";
  }
  std::unreachable();
}

std::string_view name(Phase phase) {
  switch (phase) {
    case Phase::timers: return "timers";
    case Phase::pending: return "pending";
    case Phase::idle_prepare: return "idle/prepare";
    case Phase::poll: return "poll";
    case Phase::check: return "check";
    case Phase::close: return "close";
    case Phase::frame_callbacks: return "frame callbacks";
    case Phase::style: return "style";
    case Phase::layout: return "layout";
    case Phase::paint: return "paint";
  }
  std::unreachable();
}

std::string_view name(ChoiceKind kind) {
  switch (kind) {
    case ChoiceKind::clock_tick: return "clock-tick";
    case ChoiceKind::wake_up: return "wake-up";
    case ChoiceKind::stall: return "stall";
    case ChoiceKind::frame_phase: return "frame-phase";
    case ChoiceKind::idle_period: return "idle-period";
    case ChoiceKind::agent: return "agent";
    case ChoiceKind::delivery: return "delivery";
    case ChoiceKind::split: return "split";
    case ChoiceKind::ready_order: return "ready-order";
    case ChoiceKind::pool_effect: return "pool-effect";
    case ChoiceKind::pool_report: return "pool-report";
    case ChoiceKind::pool_order: return "pool-order";
    case ChoiceKind::pool_early: return "pool-early";
    case ChoiceKind::oversleep: return "oversleep";
    case ChoiceKind::arrival: return "arrival";
    case ChoiceKind::frame_skip: return "frame-skip";
    case ChoiceKind::idle_end: return "idle-end";
    case ChoiceKind::broadcast: return "broadcast";
    case ChoiceKind::parser_end: return "parser-end";
    case ChoiceKind::agent_hold: return "agent-hold";
    case ChoiceKind::first_frame: return "first-frame";
    case ChoiceKind::page_end: return "page-end";
    case ChoiceKind::preemption: return "preemption";
  }
  std::unreachable();
}

}  // namespace glassloop
