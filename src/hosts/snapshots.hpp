#pragma once

#include "engine/realm.hpp"

namespace glassloop {

/// The snapshots that the build made, which are part of the program.
Snapshot node_snapshot();
Snapshot browser_snapshot();

}  // namespace glassloop
