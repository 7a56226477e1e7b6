#pragma once

#include <string_view>

namespace mote::draw {

// Glyphs that look like this one, best first. If a font has none of them, those like the last are next.
// Every such chain ends in ASCII. Empty for a glyph that nothing is known of.
std::u32string_view glyphs_like(char32_t glyph);

}  // namespace mote::draw
