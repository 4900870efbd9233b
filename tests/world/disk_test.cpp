// The simulated disk must answer as the real one does, and leave it alone.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <unistd.h>

#include <filesystem>
#include <format>
#include <fstream>

#include "world/file_operation.hpp"
#include "world/file_procedures.hpp"
#include "world/real/real_disk.hpp"
#include "world/simulated/disk/simulated_disk.hpp"

namespace glassloop::test {
namespace {

namespace fs = std::filesystem;
using Action = FileAction;

// A few files, some levels down in a temporary folder.
class Sandbox {
 public:
  Sandbox() {
    std::string name = fs::temp_directory_path() / "glassloop-XXXXXX";
    top_ = fs::canonical(::mkdtemp(name.data()));
    const fs::path here = inside();
    fs::create_directories(here / "a/a");
    std::ofstream(here / "b") << std::string(70'000, 'b') << "end";
    std::ofstream(here / "a/b") << "short";
    fs::create_hard_link(here / "a/b", here / "a/a/c");
    fs::create_symlink("a/a", here / "c");
  }
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox() { remove(top_); }

  [[nodiscard]] const std::string& top() const { return top_; }
  [[nodiscard]] std::string inside() const { return top_ + "/outer/inner"; }

 private:
  static void remove(const fs::path& path) {
    if (fs::is_directory(fs::symlink_status(path))) {
      fs::permissions(path, fs::perms::owner_all);
      for (const auto& entry : fs::directory_iterator(path)) remove(entry);
    }
    fs::remove(path);
  }

  std::string top_;
};

template <typename Value>
Value one_of(std::initializer_list<Value> values) {
  return *rc::gen::resize(100, rc::gen::elementOf(std::vector(values)));
}

// No link's target has "..", and a path has at most one, so nothing leads out of the sandbox.
std::string any_path(bool may_climb) {
  std::string path = one_of({"a", "a", "b", "c", "d"});
  for (int more = one_of({0, 0, 0, 1, 1, 2}); more > 0; --more) {
    const std::string name = one_of({"a", "a", "b", "b", "c", "d", ".", "", ".."});
    if (name != ".." || std::exchange(may_climb, false)) path += "/" + name;
  }
  return path;
}

struct Move {
  Action action{};
  std::string path;
  std::string other;
  int file = -1;  // which of those that have been opened
  std::array<std::int64_t, 4> numbers{};
  std::size_t size = 0;
};

std::int64_t any_flags() {
  return one_of({O_RDONLY, O_WRONLY, O_RDWR, O_RDWR}) |
         one_of({0, O_CREAT, O_CREAT, O_CREAT | O_EXCL}) |
         one_of({0, 0, 0, 0, O_TRUNC, O_APPEND, O_NOFOLLOW});
}

Move any_move() {
  using enum FileAction;
  Move move{.action = one_of({access,         status,
                              link_status,    read_link,
                              real_path,      scan,
                              read_text,      flush,
                              open,           open,
                              open,           close,
                              read,           read,
                              write,          write,
                              truncate,       set_mode,
                              set_times,      make_directory,
                              make_directory, remove_directory,
                              unlink,         rename,
                              rename,         link,
                              symlink,        write_file,
                              copy_file,      remove_tree}),
            .path = any_path(true),
            .other = any_path(true),
            .size = one_of<std::size_t>({1, 5, 4096, 66'000})};
  const auto position = one_of<std::int64_t>({-1, -1, 0, 3, 65'534, 69'999, 200'000});
  const auto mode = one_of<std::int64_t>({0777, 0755, 0755, 0644, 0555, 0300, 0});
  const int file = one_of({0, 1, 2, 3});
  switch (move.action) {
    case access: move.numbers = {one_of({F_OK, R_OK, W_OK, X_OK})}; break;
    case open:
    case write_file: move.numbers = {any_flags(), mode}; break;
    case read_text: move.numbers = {O_RDONLY, 0, 1 << 20}; break;
    case copy_file: move.numbers = {one_of({0, 1})}; break;
    case make_directory: move.numbers = {mode}; break;
    case symlink: move.path = one_of({0, 0, 0, 1}) == 0 ? any_path(false) : "."; break;
    case set_times: move.numbers = {1000, 5, 2000, 7}; break;
    case set_mode: move.numbers = {mode}; [[fallthrough]];
    case status: move.file = one_of({-1, -1, file}); break;
    case read:
    case write:
    case truncate: move.numbers = {position}; [[fallthrough]];
    case flush:
    case close: move.file = file; break;
    default: break;
  }
  return move;
}

std::string describe(const FileStatus& status) {
  const bool set = status.modified.tv_sec == 2000;
  // What a directory's size and links are is up to the file system.
  return status.is_directory()
             ? std::format("{:o} {}", status.mode, set)
             : std::format("{:o} {} {} {}", status.mode, set, status.size, status.links);
}

class Player {
 public:
  Player(Disk& disk, const Sandbox& sandbox) : disk_(&disk), top_(sandbox.top()) {
    disk.begin(sandbox.inside(), 0);
  }

  /// All that came of it, in words.
  std::string play(const Move& move, char letter) {
    constexpr int never_open = 1'000'000;
    FileOperation operation;
    operation.action = move.action;
    operation.path = move.path;
    operation.other_path = move.other;
    operation.numbers = move.numbers;
    const std::size_t index = static_cast<std::size_t>(move.file) % std::max(open_.size(), 1UZ);
    if (move.file >= 0) operation.descriptor = open_.empty() ? never_open : open_[index];
    std::string bytes(move.size, letter);
    operation.buffers = {{bytes.data(), bytes.size()}};
    while (!operation.step(*disk_).empty()) {
    }

    if (move.action == Action::close && !open_.empty())
      open_.erase(open_.begin() + static_cast<std::ptrdiff_t>(index));
    if (operation.opened >= 0) open_.push_back(std::exchange(operation.opened, 0));
    if (operation.text.starts_with(top_)) operation.text.erase(0, top_.size());
    std::string words = std::format("{} {} {} {}", operation.opened == 0 ? 0 : operation.result,
                                    operation.failed_call, describe(operation.status),
                                    digest(operation.text + bytes));
    for (const auto& [name, type] : operation.entries) words += std::format(" {}:{:o}", name, type);
    return words;
  }

  static std::size_t digest(const std::string& text) { return std::hash<std::string>()(text); }

 private:
  Disk* disk_;
  std::string top_;
  std::vector<int> open_;
};

std::string survey(Disk& disk, const std::string& path, bool with_times) {
  FileStatus status;
  if (const int error = disk.status(FileRef::link_at(path), status)) return std::to_string(error);
  std::string words = describe(status);
  if (with_times) {
    words += std::format(" {} {}.{}", status.inode, status.changed.tv_sec, status.changed.tv_nsec);
  }
  std::string text;
  std::vector<DirectoryEntry> entries;
  if (status.is_link()) disk.read_link(path, text);
  if (status.is_directory()) scan(disk, path, entries);
  if (const OpenFile file(disk, path, O_RDONLY); status.is_file() && file.get() >= 0)
    disk.read_to_end(file.get(), text, 1 << 20);
  words += std::format(" {}", Player::digest(text));
  for (const DirectoryEntry& entry : entries)
    words += std::format(" {}({})", entry.name, survey(disk, path + "/" + entry.name, with_times));
  return words;
}

void play_on_both() {
  const Sandbox changed;
  const Sandbox covered;
  RealDisk real;
  SimulatedDisk layer;
  const std::string before = survey(real, covered.top(), true);
  Player on_real(real, changed);
  Player on_layer(layer, covered);

  for (int left = *rc::gen::inRange(20, 80); left > 0; --left) {
    const Move move = any_move();
    RC_LOG() << std::format("action {} '{}' '{}' file {} numbers {}\n",
                            std::to_underlying(move.action), move.path, move.other, move.file,
                            move.numbers);
    const auto letter = static_cast<char>('A' + (left % 26));
    const std::string expected = on_real.play(move, letter);
    RC_ASSERT(on_layer.play(move, letter) == expected);
  }
  RC_ASSERT(survey(layer, covered.top(), false) == survey(real, changed.top(), false));
  RC_ASSERT(survey(real, covered.top(), true) == before);
}

TEST(SimulatedDisk, AnswersAsTheRealOneAndLeavesItAlone) { EXPECT_TRUE(rc::check(play_on_both)); }

TEST(SimulatedDisk, GivesBackTheMemoryOfWhatIsRemoved) {
  const Sandbox sandbox;
  SimulatedDisk disk;
  disk.begin(sandbox.inside(), 0);
  const auto free_blocks = [&] {
    VolumeStatus volume{};
    disk.volume_status(".", volume);
    return volume[4];
  };
  const std::uint64_t at_first = free_blocks();
  {
    const OpenFile file(disk, "new", O_WRONLY | O_CREAT);
    std::string bytes(1 << 20, 'x');
    ASSERT_EQ(disk.write_fully(file.get(), bytes), 0);
    ASSERT_EQ(disk.truncate(file.get(), std::int64_t{1} << 40), 0);
    ASSERT_EQ(disk.unlink("new"), 0);
    EXPECT_NEAR(static_cast<double>(at_first - free_blocks()), 256, 2);
  }
  EXPECT_EQ(free_blocks(), at_first);
}

}  // namespace
}  // namespace glassloop::test
