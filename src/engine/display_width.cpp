#include "engine/display_width.hpp"

#include <unicode/uchar.h>
#include <unicode/unistr.h>

namespace glassloop {

namespace {

int width_of(UChar32 character) {
  constexpr UChar32 soft_hyphen = 0xAD;
  constexpr auto invisible = U_GC_CC_MASK | U_GC_CF_MASK | U_GC_ME_MASK | U_GC_MN_MASK;
  const auto east_asian = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
  if (east_asian == U_EA_FULLWIDTH || east_asian == U_EA_WIDE ||
      u_hasBinaryProperty(character, UCHAR_EMOJI_PRESENTATION)) {
    return 2;
  }
  return character != soft_hyphen && (U_GET_GC_MASK(character) & invisible) != 0 ? 0 : 1;
}

}  // namespace

int display_width(std::u16string_view text) {
  const icu::UnicodeString string(text);
  int width = 0;
  for (int i = 0; i < string.length(); i = string.moveIndex32(i, 1)) {
    width += width_of(string.char32At(i));
  }
  return width;
}

}  // namespace glassloop
