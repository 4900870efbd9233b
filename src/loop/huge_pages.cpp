#include "glassloop/detail/huge_pages.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace glassloop::detail {

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t size) {
#ifdef __linux__
  if (size >= huge_page) ::madvise(start, size, MADV_HUGEPAGE);
#endif
}

}  // namespace glassloop::detail
