#pragma once

#include <cstddef>

namespace glassloop::detail {

inline constexpr std::size_t huge_page = std::size_t{2} << 20;

/// A hint that all of this memory will soon be used. Systems other than Linux need none.
void prefer_huge_pages(void* start, std::size_t size);

}  // namespace glassloop::detail
