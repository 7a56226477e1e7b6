#include "draw/cell_loops.h"

#include <gtest/gtest.h>

#include <array>

#include "draw/figure.h"

namespace mote::draw {
namespace {

// The loop has its own list of doubtful ranges, which must cover all that `showable` replaces.
TEST(CellLoops, PassNoGlyphThatShowableWouldReplace) {
  for (const kernel::Isa& isa : kernel::available_isas()) {
    for (uint32_t glyph = 1; glyph <= 0x110000; ++glyph) {
      if (showable(glyph) == glyph) continue;
      const std::array<uint32_t, 32> lanes{'a', glyph};
      EXPECT_FALSE(cell_loops(isa).are_showable({lanes.data(), 1}, 2))
          << isa.name << " " << std::hex << glyph;
    }
  }
}

}  // namespace
}  // namespace mote::draw
