// A script's view of its World: the clock, the disk and the output.
#include <array>
#include <cstdlib>
#include <ctime>

#include "hosts/natives.hpp"

namespace glassloop {

namespace {

// A double holds whole nanoseconds for 104 days, and a simulated run can be longer.
void read_clock(Call call) {
  const TimePoint now = call.realm().read_clock();
  if (call.flag(0)) {
    call.give(v8::BigInt::New(call.isolate(), now.time_since_epoch().count()));
  } else {
    call.give(to_milliseconds(now));
  }
}

void peek_clock(Call call) { call.give(to_milliseconds(call.realm().world().now())); }

void pause_meter(Call call) {
  if (const Realm* realm = Realm::find(call.isolate())) realm->world().pause_meter();
}

void resume_meter(Call call) {
  if (const Realm* realm = Realm::find(call.isolate())) realm->world().resume_meter();
}

Output::Stream stream_of(Call call) {
  return call.integer(0) == 1 ? Output::Stream::out : Output::Stream::error;
}

void write(Call call) {
  if (call.realm().loop().stopped()) return;
  call.realm().world().settle();
  call.realm().world().sync();
  Output& output = call.realm().output();
  if (call[1]->IsString()) {
    output.write(stream_of(call), call.text(1));
  } else {
    output.write(stream_of(call), std::string_view(call.bytes(1)));
  }
}

void note_unhandled(Call call) {
  if (!call.realm().loop().stopped()) call.realm().output().unhandled(call.text(0));
}

void terminal_size(Call call) {
  const Output::Terminal terminal = call.realm().output().terminal(stream_of(call));
  if (terminal.columns > 0) call.give(std::array{terminal.columns, terminal.rows});
}

// The text, or an object that says why there is none.
void give_result(Call call, const ScriptWorld::Result<std::string>& result) {
  if (result) {
    call.give(*result);
  } else {
    call.give(
        make_record(call.isolate(), {{"reason", to_js(call.isolate(), result.error().message())}}));
  }
}

void read_file(Call call) { give_result(call, call.realm().world().read_file(call.text(0))); }

void real_path(Call call) { give_result(call, call.realm().world().real_path(call.text(0))); }

void file_kind(Call call) {
  call.give(std::to_underlying(call.realm().world().file_kind(call.text(0))));
}

// ICU has one time zone for the whole process, so a run that changes it puts it back.
// NOLINTBEGIN(concurrency-mt-unsafe)
class TimeZone {
 public:
  explicit TimeZone(Realm& realm) : isolate_(realm.isolate()) {
    if (const char* name = std::getenv("TZ")) original_ = name;
  }
  TimeZone(const TimeZone&) = delete;
  TimeZone& operator=(const TimeZone&) = delete;
  ~TimeZone() { set(original_); }

  void set(const std::optional<std::string>& name) {
    if (name) {
      ::setenv("TZ", name->c_str(), 1);
    } else {
      ::unsetenv("TZ");
    }
    ::tzset();
    const v8::Isolate::Scope scope(isolate_);
    isolate_->DateTimeConfigurationChangeNotification(v8::Isolate::TimeZoneDetection::kRedetect);
  }

 private:
  v8::Isolate* isolate_;
  std::optional<std::string> original_;
};
// NOLINTEND(concurrency-mt-unsafe)

void set_time_zone(Call call) {
  call.realm().state<TimeZone>().set(call[0]->IsString() ? std::optional(call.text(0))
                                                         : std::nullopt);
}

constexpr std::array natives{
    native<note_unhandled>("noteUnhandled"),
    native<read_clock>("readClock"),
    native<pause_meter>("pauseMeter"),
    native<resume_meter>("resumeMeter"),
    native<write>("write"),
    native<terminal_size>("terminalSize"),
    native<read_file>("readFile"),
    native<real_path>("realPath"),
    native<file_kind>("fileKind"),
    native<set_time_zone>("setTimeZone"),
    native<peek_clock>("peekClock"),
};

}  // namespace

Natives world_natives() { return natives; }

}  // namespace glassloop
