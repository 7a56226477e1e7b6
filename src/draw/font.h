// Which glyphs a host has, where they are in its atlas, and what is drawn for the others.
#pragma once

#include <array>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <utility>
#include <vector>

namespace mote::draw {

struct FontEntry {
  char32_t glyph = 0;
  int32_t tile = -1;
};

// A view of entries in the order of their glyphs. One with none has every glyph.
class Font {
 public:
  Font() = default;
  explicit Font(std::span<const FontEntry> entries) : entries_(entries) {}

  static Font ascii();
  static Font code_page_437();
  static Font libtcod();
  // The entries for the glyph of each tile, where 0 is none. Of two tiles with one glyph, the first counts.
  static std::pmr::vector<FontEntry> index(std::span<const uint32_t> tiles,
                                           std::pmr::memory_resource* memory);

  bool has_everything() const { return entries_.empty(); }
  // The glyph or its stand-in. No glyph and a space stay as they are, and may have no tile.
  FontEntry nearest(char32_t glyph) const;

 private:
  const FontEntry* find(char32_t glyph) const;

  std::span<const FontEntry> entries_;
};

// Font::nearest for one drawing call, which asks about the same few glyphs over and over.
class FontCache {
 public:
  explicit FontCache(Font font) : font_(font) {}

  bool has_everything() const { return font_.has_everything(); }
  FontEntry nearest(char32_t glyph) {
    Slot& slot = slots_[(glyph ^ glyph >> 7) % slots_.size()];
    if (slot.asked != glyph) {
      slot = {glyph, font_.nearest(glyph)};
      work_ += kSearchWork;
    }
    return slot.answer;
  }
  // What searching has cost since this was last called.
  uint64_t take_work() { return std::exchange(work_, 0); }

 private:
  static constexpr uint64_t kSearchWork = 100;

  struct Slot {
    char32_t asked = 0;
    FontEntry answer{0, 0};
  };

  Font font_;
  std::array<Slot, 128> slots_;
  uint64_t work_ = 0;
};

}  // namespace mote::draw
