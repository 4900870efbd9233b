#include <utility>

#include "glassloop/chooser.hpp"
#include "glassloop/job.hpp"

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
    case JobKind::rendering: return "frame";
    case JobKind::animation_frame: return "animation frame callback";
    case JobKind::idle_callback: return "idle callback";
    case JobKind::scheduler_task: return "scheduler task";
    case JobKind::event: return "event";
    case JobKind::module: return "module import";
    case JobKind::engine: return "engine task";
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
  }
  std::unreachable();
}

}  // namespace glassloop
