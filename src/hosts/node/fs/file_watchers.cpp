#include "hosts/node/fs/file_watchers.hpp"

#include <sys/inotify.h>

#include <array>

#include "world/disk.hpp"

namespace glassloop {

FileWatchers::FileWatchers(Realm& realm)
    : realm_(&realm), feed_(realm.world().disk().open_feed([this] { look_soon(); })) {}

int FileWatchers::start(const std::string& path, Value listener) {
  const int watch = feed_->add(path);
  if (watch < 0) return watch;
  watchers_.try_emplace(++last_watcher_, watch, path.substr(path.rfind('/') + 1),
                        v8::Global<v8::Value>(realm_->isolate(), listener), realm_->loop().where());
  by_watch_.emplace(watch, last_watcher_);
  return last_watcher_;
}

void FileWatchers::set_referenced(int watcher, bool referenced) {
  const auto found = watchers_.find(watcher);
  if (found == watchers_.end()) return;
  found->second.reference =
      referenced ? realm_->loop().keep_alive("file watcher", found->second.whence) : KeepAlive();
}

void FileWatchers::stop(int watcher) {
  const auto stopped = watchers_.extract(watcher);
  if (!stopped) return;
  const int watch = stopped.mapped().watch;
  auto entry = by_watch_.lower_bound(watch);
  while (entry->second != watcher) ++entry;
  by_watch_.erase(entry);
  if (!by_watch_.contains(watch)) feed_->remove(watch);
}

void FileWatchers::look_soon() {
  if (!looking_.exchange(true)) realm_->loop().call_from_any_thread([this] { look(); });
}

void FileWatchers::look() {
  looking_ = false;
  Loop& loop = realm_->loop();
  for (const ChangeFeed::Change& change : feed_->take()) {
    const bool renamed = (change.mask & ~std::uint32_t{IN_ATTRIB | IN_MODIFY}) != 0;
    const auto [first, last] = by_watch_.equal_range(change.watch);
    for (auto entry = first; entry != last; ++entry) {
      const int id = entry->second;
      const Watcher& watcher = watchers_.at(id);
      if (loop.observed()) loop.label_next({"file watcher's callback", watcher.whence});
      loop.post(JobKind::io,
                [this, id, renamed, name = change.name.empty() ? watcher.name : change.name] {
                  tell(id, renamed, name);
                });
    }
  }
}

void FileWatchers::tell(int watcher, bool renamed, const std::string& name) {
  const auto found = watchers_.find(watcher);
  if (found == watchers_.end()) return;
  v8::Isolate* isolate = realm_->isolate();
  const v8::HandleScope handles(isolate);
  std::array<Value, 2> arguments{
      to_js(isolate, renamed),
      v8::String::NewFromOneByte(isolate, reinterpret_cast<const std::uint8_t*>(name.c_str()))
          .ToLocalChecked()};
  const Value listener = found->second.listener.Get(isolate);
  if (realm_->enter(Realm::Callee::host, listener, v8::Undefined(isolate), arguments).IsEmpty())
    realm_->loop().job_threw();
}

}  // namespace glassloop
