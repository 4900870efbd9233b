// The file actions that take several system calls, and so are not atomic.
#pragma once

#include <generator>
#include <string_view>

#include "world/file_operation.hpp"

namespace glassloop {

/// Yields wherever another thread could come between, with the name of what follows.
using Steps = std::generator<std::string_view, void, std::allocator<std::byte>>;
using FileProcedure = Steps (*)(Disk& disk, FileOperation& operation);

/// Null for an action that is one step.
FileProcedure procedure_for(FileAction action);

/// A directory's entries in the order of their bytes.
int scan(Disk& disk, Disk::Path path, std::vector<DirectoryEntry>& entries);

}  // namespace glassloop
