#pragma once

#include <memory>
#include <string>

#include "output/image.h"

namespace mote::output {

// Glyph pixels from a monospace font. Block, box and braille characters are drawn to fill their box.
class Font final : public GlyphSource {
 public:
  // With no path: the file that MOTE_FONT names, or else a monospace font of the system.
  // The font is opened when a glyph first needs it, so `coverage` may throw OutputError.
  explicit Font(std::string path = {});
  ~Font();

  // Empty if the system is to choose.
  const std::string& named_path() const;
  std::span<const uint8_t> coverage(char32_t glyph, int32_t width, int32_t height) override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace mote::output
