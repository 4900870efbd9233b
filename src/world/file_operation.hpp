#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "world/disk.hpp"
#include "world/work.hpp"

namespace glassloop {

/// What Node does in one trip to its pool, or in one synchronous call, on either disk.
/// hosts/node/fs/natives.ts says which operands each takes.
enum class FileAction : std::uint8_t {
  // These only look.
  access,
  status,
  link_status,
  volume_status,
  read_link,
  real_path,
  list,
  scan,
  scan_tree,
  read_text,
  read_file,
  flush,
  // These change a file, or else a descriptor.
  open,
  close,
  read,
  write,
  truncate,
  set_mode,
  set_owner,
  set_link_owner,
  set_times,
  set_link_times,
  make_directory,
  make_temporary_directory,
  remove_directory,
  unlink,
  rename,
  link,
  symlink,
  write_file,
  copy_file,
  copy_tree,
  remove_tree,
  change_directory,
  umask,
};

/// The options of FileAction::copy_tree, as bits.
namespace copy_option {
inline constexpr int force = 1;
inline constexpr int dereference = 2;
inline constexpr int error_on_exist = 4;
inline constexpr int verbatim_links = 8;
inline constexpr int keep_times = 16;
}  // namespace copy_option

class FileOperation final : public Work {
 public:
  FileOperation();
  ~FileOperation() override;

  std::string_view step(Disk& disk) override;
  [[nodiscard]] bool changes() const override { return action >= FileAction::open; }
  [[nodiscard]] bool writes() const override;

  [[nodiscard]] int integer(std::size_t index) const { return static_cast<int>(numbers.at(index)); }
  [[nodiscard]] std::uint32_t bits(std::size_t index) const {
    return static_cast<std::uint32_t>(numbers.at(index));
  }
  /// Notes the call that failed, if `outcome` is an error, and says whether it is.
  bool fails(std::int64_t outcome, std::string_view call, std::string_view at = {});

  FileAction action{};
  std::string path;
  int descriptor = -1;  ///< In place of the path, unless it is negative.
  std::string other_path;
  std::array<std::int64_t, 4> numbers{};
  std::vector<iovec> buffers;
  /// Keeps the buffers' memory.
  std::vector<std::shared_ptr<void>> owners;

  std::int64_t result = 0;  ///< A count or a descriptor, or a negated errno.
  int opened = -1;          ///< A descriptor that the caller must close.
  /// For an action of several calls: the one that failed, and its path if it names one.
  std::string_view failed_call;
  std::string failed_path;
  /// A path or a file's bytes.
  std::string text;
  FileStatus status;
  VolumeStatus volume{};
  std::vector<DirectoryEntry> entries;

 private:
  struct Procedure;

  std::int64_t perform(Disk& disk);

  std::unique_ptr<Procedure> procedure_;
};

}  // namespace glassloop
