#pragma once

#include <chrono>
#include <cstdint>
#include <expected>
#include <memory>
#include <string>
#include <system_error>

#include "glassloop/chooser.hpp"
#include "glassloop/world.hpp"
#include "world/work.hpp"

namespace glassloop {

class Network;
class RecordedInput;
class Disk;
class NodeLoop;

enum class FileKind : std::uint8_t { missing, file, directory };

/// What a script can reach beyond the loop: the calendar and the disk.
class ScriptWorld : public World {
 public:
  template <typename T>
  using Result = std::expected<T, std::error_code>;

  [[nodiscard]] virtual bool simulated() const = 0;

  /// The calendar time at TimePoint zero.
  [[nodiscard]] virtual std::chrono::sys_time<Duration> origin() const = 0;

  /// Work between these two, such as compiling, costs no virtual time. They nest.
  virtual void pause_meter() {}
  virtual void resume_meter() {}

  /// A world with the same clock, for an agent that this one starts. This one must outlive it.
  [[nodiscard]] virtual std::unique_ptr<ScriptWorld> spawn(Chooser* chooser) = 0;
  /// The first and last thing that the new agent's thread does.
  virtual void enter() {}
  virtual void leave() {}
  /// Called by the agent that is stopping this world's: what it was busy with is cut off now.
  virtual void cut_short() {}
  /// Comes before an act that other agents can see, so that they can first catch up with it.
  virtual void sync() {}
  /// The script is about to use shared memory, perhaps in a loop that waits for another agent.
  virtual void share_memory() {}
  /// The script has been interrupted, so that it cannot keep other agents waiting for ever.
  virtual void interrupted() {}

  /// The agent's sockets, standard input and signals. There is one at a time, and while it exists
  /// what it watches can end a wait(). It must outlive neither world nor loop.
  [[nodiscard]] virtual std::unique_ptr<Network> open_network(NodeLoop& loop) = 0;
  /// Gives a world that may not read the real standard input what to read instead.
  virtual void set_input(const std::shared_ptr<RecordedInput>& /*input*/) {}
  [[nodiscard]] virtual bool input_is_terminal() const = 0;

  /// The agents of a run share it, and its descriptors.
  [[nodiscard]] virtual Disk& disk() = 0;
  /// This agent's way to the run's thread pool. The loop must outlive it.
  [[nodiscard]] virtual std::unique_ptr<WorkQueue> open_work_queue(NodeLoop& loop,
                                                                   Printer printer) = 0;
  /// The process is exiting. As in Node, the work that the pool has been given is still done.
  virtual void finish_work() {}

  // For loading scripts.
  [[nodiscard]] Result<std::string> read_file(const std::string& path);
  [[nodiscard]] Result<std::string> real_path(const std::string& path);
  /// Follows links. Whatever can be opened and is not a directory counts as a file.
  [[nodiscard]] FileKind file_kind(const std::string& path);
};

/// Pauses the meter for its lifetime.
class Unmetered {
 public:
  explicit Unmetered(ScriptWorld& world) : world_(&world) { world.pause_meter(); }
  Unmetered(const Unmetered&) = delete;
  Unmetered& operator=(const Unmetered&) = delete;
  ~Unmetered() { world_->resume_meter(); }

 private:
  ScriptWorld* world_;
};

}  // namespace glassloop
