#include "trace/recording.hpp"

#include <mutex>

#include "trace/script_watcher.hpp"

namespace glassloop::trace {

namespace {

class RecordedOutput final : public Output {
 public:
  RecordedOutput(Output& inner, Recorder& recorder) : inner_(&inner), recorder_(&recorder) {}

  void write(Stream stream, std::string_view text) override {
    inner_->write(stream, text);
    recorder_->output(stream, text);
  }
  [[nodiscard]] Terminal terminal(Stream stream) const override { return inner_->terminal(stream); }

 private:
  Output* inner_;
  Recorder* recorder_;
};

// One agent's way into the sink that they share.
class Lane final : public EventSink {
 public:
  Lane(EventSink& sink, std::mutex& mutex, int agent)
      : sink_(&sink), mutex_(&mutex), agent_(static_cast<std::uint32_t>(agent)) {}

  void add(Event&& event) override {
    event.agent = agent_;
    const std::scoped_lock lock(*mutex_);
    sink_->add(std::move(event));
  }
  void flush() override {
    const std::scoped_lock lock(*mutex_);
    sink_->flush();
  }

 private:
  EventSink* sink_;
  std::mutex* mutex_;
  std::uint32_t agent_;
};

std::string name(Ending::Cause cause) {
  switch (cause) {
    case Ending::Cause::finished: return "finished";
    case Ending::Cause::out_of_time: return "out of time";
    case Ending::Cause::out_of_memory: return "out of memory";
    case Ending::Cause::interrupted: return "interrupted";
    case Ending::Cause::stranded: return "endless";
  }
  std::unreachable();
}

}  // namespace

Header header_for(const Script& script, const ScriptWorld& world, const RecordingOptions& options) {
  return {.host = script.host == Host::browser ? "browser" : "node",
          .script = script.name.substr(script.name.rfind('/') + 1),
          .simulated = world.simulated(),
          .statements = options.statements};
}

Ending record(const Script& script, Surroundings surroundings, const RecordingOptions& options,
              EventSink& sink) {
  std::mutex mutex;
  const bool browser = script.host == Host::browser;
  surroundings.around_agent = [&](int agent, Surroundings own, const RunAgent& run) {
    Lane lane(sink, mutex, agent);
    Recorder recorder(
        *own.world, lane,
        {browser, own.world->simulated(), options.repeats, options.wanted_output, options.frames});
    ScriptWatcher watcher(recorder, options.statements ? ScriptWatcher::Detail::statements
                                                       : ScriptWatcher::Detail::jobs);
    RecordedOutput output(*own.output, recorder);
    if (agent != 0) {
      recorder.findings().judge_as_worker();
    } else {
      for (const std::string& note : options.notes) recorder.note(note);
    }
    own.output = &output;
    own.observer = &recorder;
    own.watcher = &watcher;

    if (options.on_lane) options.on_lane(&recorder.log());
    const Ending ending = run(own);
    if (options.on_lane) options.on_lane(nullptr);
    if (ending.cause == Ending::Cause::finished && !ending.blocked.empty())
      recorder.note("The page has nothing left to do, and " + ending.blocked + ".");
    const bool explained = agent == 0 && ending.cause != Ending::Cause::finished;
    recorder.end(name(ending.cause), ending.status & 0xFF,
                 explained ? options.explain_stop(ending) : "");
    return ending;
  };
  return run_script(script, surroundings);
}

}  // namespace glassloop::trace
