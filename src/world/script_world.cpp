#include "world/script_world.hpp"

#include <fcntl.h>

#include "world/disk.hpp"
#include "world/files.hpp"

namespace glassloop {

namespace {

ScriptWorld::Result<std::string> result_of(int error, std::string&& text) {
  if (error < 0) return std::unexpected(std::error_code(-error, std::generic_category()));
  return std::move(text);
}

}  // namespace

ScriptWorld::Result<std::string> ScriptWorld::read_file(const std::string& path) {
  std::string text;
  const OpenFile file(disk(), path, O_RDONLY);
  const int error =
      file.get() < 0 ? file.get() : disk().read_to_end(file.get(), text, largest_file);
  return result_of(error, std::move(text));
}

ScriptWorld::Result<std::string> ScriptWorld::real_path(const std::string& path) {
  std::string real;
  const int error = disk().real_path(path, real);
  return result_of(error, std::move(real));
}

FileKind ScriptWorld::file_kind(const std::string& path) {
  FileStatus status;
  if (path.contains('\0') || disk().status(FileRef::at(path), status) < 0) return FileKind::missing;
  return status.is_directory() ? FileKind::directory : FileKind::file;
}

}  // namespace glassloop
