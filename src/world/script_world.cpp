#include "world/script_world.hpp"

#include <filesystem>

#include "world/files.hpp"

namespace glassloop {

ScriptWorld::Result<std::string> ScriptWorld::read_file(const std::string& path) const {
  return read_whole_file(path);
}

ScriptWorld::Result<std::string> ScriptWorld::real_path(const std::string& path) const {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::canonical(path, error);
  if (error) return std::unexpected(error);
  return real.string();
}

FileKind ScriptWorld::file_kind(const std::string& path) const {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (error || path.contains('\0')) return FileKind::missing;
  return std::filesystem::is_directory(status) ? FileKind::directory : FileKind::file;
}

}  // namespace glassloop
