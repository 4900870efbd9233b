#pragma once

#include "cli/view/subject.hpp"

namespace glassloop::view {

/// Writes a page that opens from disk, with the runs that its switches lead to recorded in it.
Checked<void> write_export(Subject subject, const TraceOptions& options,
                           const trace::Writer& write);

}  // namespace glassloop::view
