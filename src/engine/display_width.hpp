#pragma once

#include <string_view>

namespace glassloop {

/// The columns that text takes on a terminal.
int display_width(std::u16string_view text);

}  // namespace glassloop
