#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "text/style.h"

namespace mote::tool {

// What stands in one cell of a terminal, or in two.
struct Character {
  char32_t glyph = U' ';
  std::string bytes = " ";  // The glyph, and the marks that combine with it.
  int width = 1;
  Style style;
};

struct TextRow {
  std::vector<Character> characters;
  int width = 0;
  bool ends_line = false;  // Otherwise it wraps, or is the last.
};

// Lays text out in rows as a terminal would, piece by piece as it comes. It keeps SGR codes as styles, drops
// other escape sequences, and spells out lone controls and bytes that are not UTF-8.
class TextReader {
 public:
  explicit TextReader(int columns) : columns_(columns) {}

  void feed(std::string_view bytes);
  void finish();
  // There is always one. The last is still open; the caller may take the others away.
  std::deque<TextRow>& rows() { return rows_; }

 private:
  enum class State { Text, Escape, ControlSequence, ControlString };

  void take_undecoded(bool more_may_come);
  void take(char32_t glyph, std::string_view bytes);
  bool take_in_sequence(char32_t glyph);
  void spell_out(std::string_view bytes);
  void add_tab();
  void add_mark(std::string_view bytes);
  void add(Character character);

  int columns_;
  std::deque<TextRow> rows_{1};
  std::string undecoded_;
  State state_ = State::Text;
  std::string sequence_;
  Style style_;
  char32_t previous_ = 0;
};

}  // namespace mote::tool
