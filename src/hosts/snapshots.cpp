#include "hosts/snapshots.hpp"

#include "hosts/embed.hpp"
#include "hosts/natives.hpp"

// NOLINTBEGIN(*-avoid-c-arrays)
GLASSLOOP_EMBED(glassloop_node, "hosts/node.snapshot");
GLASSLOOP_EMBED(glassloop_browser, "hosts/browser.snapshot");
GLASSLOOP_EMBED(glassloop_worker, "hosts/worker.snapshot");
GLASSLOOP_EMBED(glassloop_library, "hosts/library.txt");
// NOLINTEND(*-avoid-c-arrays)

namespace glassloop {

namespace {

Snapshot snapshot(std::string_view blob) {
  return {.blob = {std::to_address(blob.begin()), static_cast<int>(blob.size())},
          .natives = native_addresses(),
          .library = {glassloop_library_begin, glassloop_library_end}};
}

}  // namespace

Snapshot node_snapshot() { return snapshot({glassloop_node_begin, glassloop_node_end}); }

Snapshot browser_snapshot() { return snapshot({glassloop_browser_begin, glassloop_browser_end}); }

Snapshot worker_snapshot() { return snapshot({glassloop_worker_begin, glassloop_worker_end}); }

}  // namespace glassloop
