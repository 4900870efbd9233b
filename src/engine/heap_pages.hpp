#pragma once

#include <v8-platform.h>

#include <memory>

namespace glassloop {

/// Gives V8 its heap in huge pages. Left alone it maps each 256 KB apart, and a heap that grows
/// spends a third of its time on the faults of small pages. `system` must outlive the result.
std::unique_ptr<v8::PageAllocator> make_heap_pages(v8::PageAllocator& system);

}  // namespace glassloop
