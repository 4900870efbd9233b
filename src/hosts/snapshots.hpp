#pragma once

#include "engine/realm.hpp"

namespace glassloop {

/// The snapshots that the build made, which are part of the program.
Snapshot node_snapshot();
Snapshot browser_snapshot();
/// A Web Worker. Node's workers start as its main thread does.
Snapshot worker_snapshot();

}  // namespace glassloop
