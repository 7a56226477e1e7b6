#include "draw/font.h"

#include <algorithm>
#include <string_view>

#include "base/sorting.h"
#include "draw/stand_ins.h"

namespace mote::draw {
namespace {

// Glyphs that lie side by side in an atlas.
struct TileRow {
  int32_t first_tile = 0;
  std::u32string_view glyphs;
};

constexpr TileRow kAsciiTiles{
    32, U" !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~"};

constexpr std::array kAsciiRows{kAsciiTiles};
constexpr std::array kCodePage437Rows{
    TileRow{1, U"☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"}, kAsciiTiles,
    TileRow{127, U"⌂ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛"},
    TileRow{191, U"┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■"}};
constexpr std::array kLibtcodRows{
    TileRow{0,
            U" !\"#$%&'()*+,-./0123456789:;<=>?@[\\]^_`{|}~░▒▓│─┼┤┴├┬└┌┐┘▘▝▀▖▚▐▗↑↓←→▲▼◄►↕↔☐☑○◉║═╬╣╩╠╦╚╔╗╝"},
    TileRow{96, U"ABCDEFGHIJKLMNOPQRSTUVWXYZ"}, TileRow{128, U"abcdefghijklmnopqrstuvwxyz"}};

constexpr bool comes_before(FontEntry a, FontEntry b) {
  return a.glyph != b.glyph ? a.glyph < b.glyph : a.tile < b.tile;
}

template <const auto& kRows>
constexpr auto sorted_entries() {
  constexpr size_t kCount = [] {
    size_t count = 0;
    for (const TileRow& row : kRows) count += row.glyphs.size();
    return count;
  }();
  std::array<FontEntry, kCount> entries;
  size_t next = 0;
  for (const TileRow& row : kRows) {
    int32_t tile = row.first_tile;
    for (const char32_t glyph : row.glyphs) entries[next++] = {glyph, tile++};
  }
  sort_few(entries.begin(), entries.end(), comes_before);
  return entries;
}

constexpr auto kAsciiEntries = sorted_entries<kAsciiRows>();
constexpr auto kCodePage437Entries = sorted_entries<kCodePage437Rows>();
constexpr auto kLibtcodEntries = sorted_entries<kLibtcodRows>();

}  // namespace

Font Font::ascii() { return Font(kAsciiEntries); }
Font Font::code_page_437() { return Font(kCodePage437Entries); }
Font Font::libtcod() { return Font(kLibtcodEntries); }

std::pmr::vector<FontEntry> Font::index(std::span<const uint32_t> tiles, std::pmr::memory_resource* memory) {
  std::pmr::vector<FontEntry> entries(memory);
  entries.reserve(tiles.size());
  for (size_t tile = 0; tile < tiles.size(); ++tile) {
    if (tiles[tile] != 0) entries.push_back({tiles[tile], static_cast<int32_t>(tile)});
  }
  sort_few(entries.begin(), entries.end(), comes_before);
  return entries;
}

const FontEntry* Font::find(char32_t glyph) const {
  const auto entry = std::ranges::lower_bound(entries_, glyph, {}, &FontEntry::glyph);
  return entry != entries_.end() && entry->glyph == glyph ? &*entry : nullptr;
}

FontEntry Font::nearest(char32_t glyph) const {
  if (has_everything() || glyph == 0) return {glyph};
  for (std::u32string_view choices(&glyph, 1); !choices.empty(); choices = glyphs_like(choices.back())) {
    for (const char32_t choice : choices) {
      if (const FontEntry* entry = find(choice)) return *entry;
      if (choice == U' ') return {U' '};
    }
  }
  // A spark of the wrong shape is better than none.
  for (const char32_t choice : std::u32string_view(U"*+#.?")) {
    if (const FontEntry* entry = find(choice)) return *entry;
  }
  return entries_.back();
}

}  // namespace mote::draw
