#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>

namespace glassloop {

/// What lies under a simulated disk's files: the memory that they may take, and the real disk,
/// which this only ever reads.
class Medium {
 public:
  static constexpr std::size_t capacity = std::size_t{1} << 30;

  Medium() = default;
  Medium(const Medium&) = delete;
  Medium& operator=(const Medium&) = delete;
  ~Medium();

  [[nodiscard]] std::size_t used() const { return used_; }
  [[nodiscard]] bool take(std::size_t bytes);
  void give_back(std::size_t bytes) { used_ -= bytes; }

  /// A descriptor for reading a real file or directory, which lasts until the next call.
  int open(const std::string& path);
  /// Fills `bytes` unless the file ends first, and gives the count or a negated errno.
  std::int64_t read(const std::string& path, std::span<char> bytes, std::int64_t position);

 private:
  std::size_t used_ = 0;
  std::string open_path_;
  int descriptor_ = -1;
};

/// A file's bytes: the pages that have been written, over a real file or over zeros.
class Contents {
 public:
  explicit Contents(Medium& medium) : medium_(&medium) {}
  Contents(const Contents&) = delete;
  Contents& operator=(const Contents&) = delete;
  ~Contents() { medium_->give_back(held_ + reserved_); }

  /// Counts other memory that lasts as long as the file does.
  [[nodiscard]] bool reserve(std::size_t bytes);
  void lay_over(std::string real_path, std::int64_t size);
  /// Asks a real file how long it is by reading it, as those in /proc and /sys need.
  int measure();

  [[nodiscard]] std::int64_t size() const { return size_; }
  /// How much of it is not holes.
  [[nodiscard]] std::int64_t stored() const;
  void resize(std::int64_t size);
  // These give a count, or a negated errno. A write is short if memory runs out.
  [[nodiscard]] std::int64_t read(std::span<char> bytes, std::int64_t position) const;
  std::int64_t write(std::span<const char> bytes, std::int64_t position);

 private:
  static constexpr std::int64_t page_size = std::int64_t{64} << 10;
  static constexpr std::size_t page_overhead = 128;

  [[nodiscard]] std::int64_t read_under(std::span<char> bytes, std::int64_t position) const;
  int write_page(std::int64_t start, std::size_t offset, std::span<const char> bytes);

  Medium* medium_;
  std::string real_path_;
  std::int64_t real_size_ = 0;  // how much of the real file still shows
  std::int64_t size_ = 0;
  std::size_t held_ = 0;
  std::size_t reserved_ = 0;
  std::map<std::int64_t, std::string> pages_;  // by position; zeros follow one that is short
};

}  // namespace glassloop
