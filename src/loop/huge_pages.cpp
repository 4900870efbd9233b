#include "glassloop/detail/huge_pages.hpp"

#ifdef __linux__
#include <sys/mman.h>

#include <memory>
#endif

namespace glassloop::detail {

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t size) {
#ifdef __linux__
  if (std::align(huge_page, huge_page, start, size))
    ::madvise(start, size - (size % huge_page), MADV_HUGEPAGE);
#endif
}

}  // namespace glassloop::detail
