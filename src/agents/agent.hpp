// An agent is the standard's word for one thread of JavaScript: the main script, or a worker.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

#include "engine/parcel.hpp"
#include "engine/realm.hpp"

namespace glassloop {

class Agent;
struct Endpoint;

struct Letter {
  Parcel parcel;
  /// In the host's own terms: how to make its objects again, or with no parcel the whole message.
  std::string text;
  std::vector<std::shared_ptr<Endpoint>> ports;
};

/// One end of a channel that may cross threads, or a subscription to a broadcast.
struct Endpoint {
  std::deque<Letter> letters;
  Endpoint* peer = nullptr;
  std::optional<std::string> broadcast;
  Agent* owner = nullptr;  ///< Null while it travels in a letter.
  int id = 0;              ///< Its owner's name for it.
  bool announced = false;
};

/// A call of Atomics.wait or waitAsync that has not been notified.
struct Waiter {
  Agent* agent;
  int promise;  ///< Zero for a wait that blocks.
  std::string place;
  std::shared_ptr<v8::BackingStore> memory;  ///< Held, so that no other cell gets its address.
};

/// What is needed to start a worker. The rest comes in the first message on its control channel.
struct Launch {
  std::string name;
  std::optional<std::size_t> memory;
};

/// What the agents of one run share. One mutex guards it, and all that agents know of each other.
struct Cluster {
  static constexpr std::size_t most_agents = 1025;

  /// Runs a worker to its end on the calling thread. Gives its exit code, or nothing if it ran out
  /// of memory.
  std::function<std::optional<int>(Agent&, const Launch&)> run_worker;
  Chooser* chooser = nullptr;

  std::mutex mutex;
  std::map<int, Agent*> agents;
  int last_agent = 0;
  int busy = 0;  ///< The agents that can go on without another's help.
  std::multimap<std::string, Endpoint*> broadcasts;
  std::multimap<const void*, Waiter> waiters;
  std::jthread ticker;
};

/// One agent's link to the others. Only its own thread may call it.
class Agent {
 public:
  /// The main agent.
  Agent(Cluster& cluster, ScriptWorld& world);
  Agent(const Agent&) = delete;
  Agent& operator=(const Agent&) = delete;
  ~Agent();

  static Agent& of(Realm& realm);

  [[nodiscard]] int id() const { return id_; }
  [[nodiscard]] ScriptWorld& world() const { return *world_; }
  [[nodiscard]] std::stop_token stop_request() const { return stop_.get_token(); }
  /// A worker's end of its control channel.
  static constexpr int control = 1;

  void attach(Realm& realm);
  /// Stops the agent's workers and waits for them. Call it before the realm goes.
  void detach();
  /// Whether its isolate has yet to answer an interrupt that refers to it.
  [[nodiscard]] bool has_interrupt() const { return interrupt_pending_; }

  // Workers: agent.cpp

  /// Gives the worker's id, or zero if there can be no more.
  int start_worker(Launch launch, int control_end);
  void stop_worker(int id);
  /// Call when the worker's control channel has closed. Gives what Cluster::run_worker did.
  std::optional<int> join_worker(int id);
  /// For a browser's agent, whose loop has run dry: sleeps until another gives it work, and says
  /// whether one did. For the main agent none will once they all rest.
  bool rest();
  /// Whether another agent has something to do.
  [[nodiscard]] bool others_busy() const;

  // Channels: channels.cpp

  std::pair<int, int> open_channel();
  int subscribe(std::string name);
  /// Whether anyone would get a letter sent from this end.
  bool heard(int end);
  enum class Way : bool { onward, back };
  /// `Way::back` returns a letter to the front of the end's own queue.
  void send(int end, Letter letter, const std::vector<int>& ports, Way way);
  /// How many letters wait. The owner is told again when the next one comes.
  std::size_t count_letters(int end);
  struct Receipt {
    Letter letter;
    std::vector<int> ports;
  };
  /// Takes a letter that has been counted.
  Receipt receive(int end);
  /// Whether the other end has closed, and all that it sent has been taken.
  bool drained(int end);
  void close(int end);

  // Atomics: futex.cpp

  enum class Wait : std::uint8_t { ok, not_equal, timed_out, pending };
  struct Cell {
    void* address;
    std::int64_t expected;
    bool wide;
    std::shared_ptr<v8::BackingStore> memory;
  };
  /// With a `promise` it does not block, and the outcome goes to Hook::woken.
  Wait wait(const Cell& cell, std::optional<Duration> time, int promise);
  int notify(const void* address, double count);
  struct Blocked {
    std::string words;      ///< Each agent that is blocked with no time-out.
    std::size_t cells = 0;  ///< How many cells anyone waits on.
  };
  Blocked blocked_agents();

 private:
  struct Worker {
    std::unique_ptr<ScriptWorld> world;
    std::unique_ptr<Agent> agent;
    std::optional<int> status;
    std::thread thread;
  };
  using Lock = std::unique_lock<std::mutex>;

  void work(Worker& worker, const Launch& launch);
  void keep_turns_short();
  void call_hook(Hook hook, int id, bool flag = false);

  // These need the cluster's mutex.
  void set_idle(bool idle);
  int adopt(std::shared_ptr<Endpoint> end);
  std::shared_ptr<Endpoint> release(int end);
  static void announce(Endpoint& end);
  void destroy(std::shared_ptr<Endpoint> end);
  void close_all();
  bool stop_waiting(const void* address, int promise);

  Cluster* cluster_;
  ScriptWorld* world_;
  int id_ = 0;
  std::stop_source stop_;
  std::map<int, Worker> workers_;
  std::unordered_map<int, JobHandle> wait_timers_;
  std::atomic<bool> interrupt_pending_ = false;

  // Guarded by the cluster's mutex.
  Realm* realm_ = nullptr;
  std::map<int, std::shared_ptr<Endpoint>> ends_;
  int last_end_ = 0;
  bool idle_ = false;
  bool blocked_ = false;
  bool finished_ = false;
};

}  // namespace glassloop
