#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <string>

#include "engine/realm.hpp"
#include "world/change_feed.hpp"

namespace glassloop {

/// A realm's calls of fs.watch. Each change is a job of the poll phase.
class FileWatchers {
 public:
  explicit FileWatchers(Realm& realm);

  /// Gives the watcher's number, or a negated errno. The listener hears whether a change is of a
  /// name, and that name's bytes as Latin-1.
  int start(const std::string& path, Value listener);
  void set_referenced(int watcher, bool referenced);
  void stop(int watcher);
  /// Has the next poll look for changes. Any thread may call it.
  void look_soon();

 private:
  struct Watcher {
    int watch;
    std::string name;
    v8::Global<v8::Value> listener;
    Whence whence;
    KeepAlive reference;
  };

  void look();
  void tell(int watcher, bool renamed, const std::string& name);

  Realm* realm_;
  std::map<int, Watcher> watchers_;
  std::multimap<int, int> by_watch_;
  int last_watcher_ = 0;
  std::atomic<bool> looking_ = false;
  std::unique_ptr<ChangeFeed> feed_;  // last: its thread stops first
};

}  // namespace glassloop
