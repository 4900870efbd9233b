#include "trace/recording.hpp"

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
  Recorder recorder(*surroundings.world, sink,
                    {script.host == Host::browser, surroundings.world->simulated(), options.repeats,
                     options.wanted_output});
  ScriptWatcher watcher(recorder, options.statements ? ScriptWatcher::Detail::statements
                                                     : ScriptWatcher::Detail::jobs);
  RecordedOutput output(*surroundings.output, recorder);
  for (const std::string& note : options.notes) recorder.note(note);
  surroundings.output = &output;
  surroundings.observer = &recorder;
  surroundings.watcher = &watcher;

  const Ending ending = run_script(script, surroundings);
  const bool finished = ending.cause == Ending::Cause::finished;
  recorder.end(name(ending.cause), ending.status & 0xFF,
               finished ? "" : options.explain_stop(ending));
  return ending;
}

}  // namespace glassloop::trace
