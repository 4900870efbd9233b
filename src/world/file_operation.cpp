#include "world/file_operation.hpp"

#include <fcntl.h>

#include "world/file_procedures.hpp"

namespace glassloop {

namespace {

int make_temporary_directory(Disk& disk, const std::string& prefix, std::string& made) {
  constexpr std::string_view letters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  constexpr std::size_t length = 6;
  for (;;) {
    made = prefix;
    for (std::uint64_t bits = disk.random(); made.size() < prefix.size() + length;
         bits /= letters.size()) {
      made += letters[bits % letters.size()];
    }
    if (const int error = disk.make_directory(made, S_IRWXU); error != -EEXIST) return error;
  }
}

// As libuv does, this goes on after a short write, and gives an error only if nothing was written.
std::int64_t write_all_of(Disk& disk, int descriptor, std::span<iovec> rest,
                          std::int64_t position) {
  std::int64_t total = 0;
  while (!rest.empty()) {
    const std::int64_t count =
        disk.write(descriptor, rest, position < 0 ? Disk::here : position + total);
    if (count < 0) return total > 0 ? total : count;
    total += count;
    auto written = static_cast<std::size_t>(count);
    const std::size_t before = rest.size();
    for (; !rest.empty() && rest[0].iov_len <= written; rest = rest.subspan(1))
      written -= rest[0].iov_len;
    if (rest.empty() || (count == 0 && rest.size() == before)) break;
    rest[0] = {static_cast<char*>(rest[0].iov_base) + written, rest[0].iov_len - written};
  }
  return total;
}

}  // namespace

struct FileOperation::Procedure {
  explicit Procedure(Steps&& given) : steps(std::move(given)), next(steps.begin()) {}

  Steps steps;
  std::ranges::iterator_t<Steps> next;
};

FileOperation::FileOperation() = default;
FileOperation::~FileOperation() = default;

bool FileOperation::writes() const {
  return action == FileAction::open ? (integer(0) & (O_CREAT | O_TRUNC)) != 0
                                    : action >= FileAction::write;
}

bool FileOperation::fails(std::int64_t outcome, std::string_view call, std::string_view at) {
  if (outcome >= 0) return false;
  result = outcome;
  failed_call = call;
  failed_path = at;
  return true;
}

std::string_view FileOperation::step(Disk& disk) {
  if (procedure_) {
    ++procedure_->next;
  } else if (const FileProcedure procedure = procedure_for(action)) {
    procedure_ = std::make_unique<Procedure>(procedure(disk, *this));
  } else {
    result = perform(disk);
    return {};
  }
  return procedure_->next == std::default_sentinel ? std::string_view() : *procedure_->next;
}

std::int64_t FileOperation::perform(Disk& disk) {
  const FileRef file = descriptor < 0 ? FileRef::at(path) : FileRef::open(descriptor);
  const FileRef link = FileRef::link_at(path);
  const std::array times{timespec{numbers[0], numbers[1]}, timespec{numbers[2], numbers[3]}};
  switch (action) {
    case FileAction::access: return disk.access(path, integer(0));
    case FileAction::status: return disk.status(file, status);
    case FileAction::link_status: return disk.status(link, status);
    case FileAction::volume_status: return disk.volume_status(path, volume);
    case FileAction::read_link: return disk.read_link(path, text);
    case FileAction::real_path: return disk.real_path(path, text);
    case FileAction::list: return disk.list(descriptor, entries);
    case FileAction::scan: return scan(disk, path, entries);
    case FileAction::flush: return disk.flush(descriptor, integer(0) != 0);
    case FileAction::open: return opened = disk.open(path, integer(0), bits(1));
    case FileAction::close: return disk.close(descriptor);
    case FileAction::read: return disk.read(descriptor, buffers, numbers[0]);
    case FileAction::write: return write_all_of(disk, descriptor, buffers, numbers[0]);
    case FileAction::truncate: return disk.truncate(descriptor, numbers[0]);
    case FileAction::set_mode: return disk.set_mode(file, bits(0));
    case FileAction::set_owner: return disk.set_owner(file, bits(0), bits(1));
    case FileAction::set_link_owner: return disk.set_owner(link, bits(0), bits(1));
    case FileAction::set_times: return disk.set_times(file, times);
    case FileAction::set_link_times: return disk.set_times(link, times);
    case FileAction::make_directory: return disk.make_directory(path, bits(0));
    case FileAction::make_temporary_directory: return make_temporary_directory(disk, path, text);
    case FileAction::remove_directory: return disk.remove_directory(path);
    case FileAction::unlink: return disk.unlink(path);
    case FileAction::rename: return disk.rename(path, other_path);
    case FileAction::link: return disk.link(path, other_path);
    case FileAction::symlink: return disk.symlink(path, other_path);
    case FileAction::change_directory: return disk.change_directory(path);
    case FileAction::umask: return disk.umask(integer(0));
    default: return -ENOSYS;
  }
}

}  // namespace glassloop
