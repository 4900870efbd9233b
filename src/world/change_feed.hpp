#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace glassloop {

/// An inotify instance: what happens to some files, and to the entries of some directories.
/// https://man7.org/linux/man-pages/man7/inotify.7.html
class ChangeFeed {
 public:
  struct Change {
    int watch;
    std::uint32_t mask;
    std::string name;  ///< Empty for the watched file itself.

    bool operator==(const Change&) const = default;
  };

  ChangeFeed() = default;
  ChangeFeed(const ChangeFeed&) = delete;
  ChangeFeed& operator=(const ChangeFeed&) = delete;
  virtual ~ChangeFeed() = default;

  /// Gives the watch's number, the same for each path to one file, or a negated errno.
  virtual int add(const std::string& path) = 0;
  virtual void remove(int watch) = 0;
  /// What has happened since the last call. A change just like the one before it is left out.
  virtual std::vector<Change> take() = 0;
};

}  // namespace glassloop
