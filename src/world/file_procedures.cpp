#include "world/file_procedures.hpp"

#include <fcntl.h>

#include <algorithm>
#include <filesystem>
#include <optional>

namespace glassloop {

namespace {

using std::ranges::elements_of;

constexpr int copy_exclusively = 1;
constexpr int copy_by_cloning = 4;
constexpr std::uint32_t permissions = 07777;

std::string join(const std::string& directory, std::string_view name) {
  return (directory + (directory.ends_with('/') || directory.empty() ? "" : "/")).append(name);
}

bool is_directory(Disk& disk, const std::string& path) {
  FileStatus status;
  return disk.status(FileRef::at(path), status) == 0 && status.is_directory();
}

// The operation's own descriptor, or else its path, opened. Negative if that fails.
int open_operand(Disk& disk, FileOperation& operation, std::optional<OpenFile>& file) {
  if (operation.descriptor >= 0) return operation.descriptor;
  file.emplace(disk, operation.path, operation.integer(0), operation.bits(1));
  operation.fails(file->get(), "open", operation.path);
  return file->get();
}

Steps read_text(Disk& disk, FileOperation& operation) {
  std::optional<OpenFile> file;
  const int descriptor = open_operand(disk, operation, file);
  if (descriptor < 0) co_return;
  if (file) co_yield "read";
  const auto limit = static_cast<std::size_t>(operation.numbers[2]);
  operation.fails(disk.read_to_end(descriptor, operation.text, limit), "read");
}

// A file that is large, or whose size is not known, is left open for the caller to read in pieces.
Steps read_file(Disk& disk, FileOperation& operation) {
  OpenFile file(disk, operation.path, operation.integer(0), operation.bits(1));
  const int descriptor = file.get();
  FileStatus& status = operation.status;
  if (operation.fails(descriptor, "open", operation.path) ||
      operation.fails(disk.status(FileRef::open(descriptor), status), "fstat"))
    co_return;
  if (status.is_file() ? status.size > operation.numbers[2] : !status.is_directory()) {
    if (!status.is_file()) status.size = 0;
    operation.opened = file.release();
    co_return;
  }
  co_yield "read";
  std::string& text = operation.text;
  std::int64_t count = 0;
  if (status.size == 0) {
    count = disk.read_to_end(descriptor, text, INT32_MAX);
  } else {
    text.resize_and_overwrite(static_cast<std::size_t>(status.size), [&](char* data, auto size) {
      std::size_t done = 0;
      while (done < size &&
             (count = disk.read(descriptor, {{{data + done, size - done}}}, Disk::here)) > 0) {
        done += static_cast<std::size_t>(count);
      }
      return done;
    });
  }
  if (!operation.fails(count, "read", operation.path)) operation.fails(file.close(), "close");
}

Steps write_file(Disk& disk, FileOperation& operation) {
  std::optional<OpenFile> file;
  const int descriptor = open_operand(disk, operation, file);
  if (descriptor < 0) co_return;
  std::span<char> bytes;
  for (const iovec& buffer : operation.buffers)
    bytes = {static_cast<char*>(buffer.iov_base), buffer.iov_len};
  if (file && !bytes.empty()) co_yield "write";
  if (!operation.fails(disk.write_fully(descriptor, bytes), "write") && file)
    operation.fails(file->close(), "close");
}

// https://docs.libuv.org/en/v1.x/fs.html#c.uv_fs_copyfile
Steps copy_one(Disk& disk, std::string from, std::string to, int flags, std::int64_t& result) {
  const auto fails = [&](std::int64_t outcome) {
    result = std::min<std::int64_t>(outcome, 0);
    return outcome < 0;
  };
  const OpenFile source(disk, from, O_RDONLY);
  FileStatus original;
  if (fails(source.get()) || fails(disk.status(FileRef::open(source.get()), original))) co_return;
  OpenFile target(disk, to, O_WRONLY | O_CREAT | ((flags & copy_exclusively) != 0 ? O_EXCL : 0),
                  original.mode);
  FileStatus old;
  const FileRef copy = FileRef::open(target.get());
  if (fails(target.get()) || fails(disk.status(copy, old)) || old.is_same(original)) co_return;

  // On ext4 a file that has been truncated is flushed when it is closed, which a new one need not
  // be.
  if ((old.is_file() && old.size == 0) || !fails(disk.truncate(target.get(), 0))) {
    disk.set_owner(copy, original.user, original.group);
    if (!fails(disk.set_mode(copy, original.mode)) && (flags & copy_by_cloning) != 0)
      result = -ENOTSUP;
  }
  if (result == 0 && original.size > 0) co_yield "write";
  for (std::int64_t left = original.size; result == 0 && left > 0;) {
    const std::int64_t count = disk.copy(source.get(), target.get());
    if (fails(count) || count == 0) break;
    left -= count;
  }
  if (result == 0) fails(target.close());
  if (result < 0 && old.is_file()) disk.unlink(to);
}

Steps copy_file(Disk& disk, FileOperation& operation) {
  return copy_one(disk, operation.path, operation.other_path, operation.integer(0),
                  operation.result);
}

// Level by level, and through links. Each name is relative to the top.
Steps scan_tree(Disk& disk, FileOperation& operation) {
  std::vector<std::string> directories{""};
  for (std::size_t next = 0; next < directories.size(); ++next) {
    if (next > 0) co_yield "next directory";
    const std::string path = next == 0 ? operation.path : join(operation.path, directories[next]);
    std::vector<DirectoryEntry> entries;
    if (operation.fails(scan(disk, path, entries), "scandir", path)) break;
    for (const auto& [name, type] : entries) {
      operation.entries.push_back({join(directories[next], name), type});
      if (S_ISDIR(type) || (S_ISLNK(type) && is_directory(disk, join(path, name))))
        directories.push_back(operation.entries.back().name);
    }
  }
}

// What has vanished meanwhile is no failure.
Steps remove_tree(Disk& disk, FileOperation& operation) {
  struct Item {
    std::string path;
    bool emptied;
  };
  std::vector<Item> stack{{operation.path, false}};
  while (!stack.empty()) {
    const auto [path, emptied] = std::move(stack.back());
    stack.pop_back();
    int error = emptied ? disk.remove_directory(path) : disk.unlink(path);
    // Without permission to unlink a directory, that is the error, but it can still be emptied.
    if (FileStatus status; !emptied && error < 0 &&
                           disk.status(FileRef::link_at(path), status) == 0 &&
                           status.is_directory()) {
      std::vector<DirectoryEntry> entries;
      error = scan(disk, path, entries);
      stack.push_back({path, true});
      for (const DirectoryEntry& entry : entries) stack.push_back({join(path, entry.name), false});
    }
    if (error != -ENOENT && operation.fails(error, "rm", operation.path)) break;
    if (!stack.empty()) co_yield "next removal";
  }
}

// fs.cpSync without a filter, and fs.cp into a new directory.
class TreeCopy {
 public:
  TreeCopy(Disk& disk, FileOperation& operation) : disk_(&disk), operation_(&operation) {}

  Steps entry(std::string from, std::string to) {
    FileStatus status;
    const FileRef source =
        has(copy_option::dereference) ? FileRef::at(from) : FileRef::link_at(from);
    if (fails(disk_->status(source, status), from)) co_return;
    if (status.is_directory()) {
      co_yield elements_of(directory(from, to, status));
    } else if (status.is_link()) {
      link(from, to);
    } else if (status.is_file() || S_ISCHR(status.mode) || S_ISBLK(status.mode)) {
      co_yield elements_of(file(from, to, status));
    } else {
      operation_->fails(-EINVAL, S_ISSOCK(status.mode) ? "socket" : "fifo", to);
    }
  }

  Steps directory(std::string from, std::string to, FileStatus status) {
    std::vector<DirectoryEntry> entries;
    const int made = disk_->make_directory(to, ACCESSPERMS);
    if (made < 0 && (made != -EEXIST || !is_directory(*disk_, to)) && fails(made, to)) co_return;
    if (fails(scan(*disk_, from, entries), from)) co_return;
    for (const DirectoryEntry& found : entries) {
      co_yield "next file";
      co_yield elements_of(entry(join(from, found.name), join(to, found.name)));
      if (operation_->result < 0) co_return;
    }
    keep_times(to, status);
    if (made == 0) fails(disk_->set_mode(FileRef::at(to), status.mode & permissions), to);
  }

 private:
  [[nodiscard]] bool has(int option) const { return (operation_->integer(1) & option) != 0; }
  bool fails(std::int64_t outcome, std::string_view path) {
    return operation_->fails(outcome, "cp", path);
  }

  void keep_times(const std::string& to, const FileStatus& status) {
    if (has(copy_option::keep_times))
      fails(disk_->set_times(FileRef::at(to), {status.accessed, status.modified}), to);
  }

  Steps file(std::string from, std::string to, FileStatus status) {
    if (FileStatus old; !has(copy_option::force) && disk_->status(FileRef::at(to), old) == 0) {
      if (has(copy_option::error_on_exist)) operation_->fails(-EEXIST, "exists", to);
      co_return;
    }
    std::int64_t result = 0;
    co_yield elements_of(copy_one(*disk_, from, to, operation_->integer(0), result));
    if (!operation_->fails(result, "copyfile", to)) keep_times(to, status);
  }

  // Where a link leads, as an absolute path, whether or not anything is there.
  int destination(const std::string& path, std::string& target) {
    std::string folder;
    if (const int error = disk_->read_link(path, target); error < 0) return error;
    if (const int error = disk_->real_path(path.substr(0, path.rfind('/') + 1), folder); error < 0)
      return error;
    const std::string whole = std::filesystem::path(folder) / target;
    if (disk_->real_path(whole, target) < 0)
      target = std::filesystem::path(whole).lexically_normal();
    return 0;
  }

  void link(const std::string& from, const std::string& to) {
    std::string target;
    const bool verbatim = has(copy_option::verbatim_links);
    if (fails(verbatim ? disk_->read_link(from, target) : destination(from, target), from)) return;
    if (std::string old; !verbatim && destination(to, old) == 0) {
      operation_->text = target;
      operation_->other_path = old;
      if (is_directory(*disk_, target) && join(old, "").starts_with(join(target, ""))) {
        operation_->fails(-EINVAL, "into itself", to);
        return;
      }
      if (is_directory(*disk_, to) && join(target, "").starts_with(join(old, ""))) {
        operation_->fails(-EINVAL, "over its parent", to);
        return;
      }
      if (fails(disk_->unlink(to), to)) return;
    }
    fails(disk_->symlink(target, to), to);
  }

  Disk* disk_;
  FileOperation* operation_;
};

Steps copy_tree(Disk& disk, FileOperation& operation) {
  FileStatus status;
  if (operation.fails(disk.status(FileRef::at(operation.path), status), "cp", operation.path))
    co_return;
  TreeCopy copy(disk, operation);
  co_yield elements_of(copy.directory(operation.path, operation.other_path, status));
}

}  // namespace

int scan(Disk& disk, Disk::Path path, std::vector<DirectoryEntry>& entries) {
  const OpenFile directory(disk, path, O_RDONLY | O_DIRECTORY);
  const int error = directory.get() < 0 ? directory.get() : disk.list(directory.get(), entries);
  std::ranges::sort(entries, {}, &DirectoryEntry::name);
  for (DirectoryEntry& entry : entries) {
    if (FileStatus status;
        entry.type == 0 && disk.status(FileRef::link_at(join(path, entry.name)), status) == 0) {
      entry.type = status.mode & S_IFMT;
    }
  }
  return error;
}

FileProcedure procedure_for(FileAction action) {
  switch (action) {
    case FileAction::scan_tree: return scan_tree;
    case FileAction::read_text: return read_text;
    case FileAction::read_file: return read_file;
    case FileAction::write_file: return write_file;
    case FileAction::copy_file: return copy_file;
    case FileAction::copy_tree: return copy_tree;
    case FileAction::remove_tree: return remove_tree;
    default: return nullptr;
  }
}

}  // namespace glassloop
