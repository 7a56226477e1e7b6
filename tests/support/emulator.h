#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

struct VTerm;

namespace mote::testing_support {

struct ShownCell {
  char32_t glyph = U' ';  // 0 for the right half of a wide glyph.
  uint32_t fg = 0;        // 0xRRGGBB.
  uint32_t bg = 0;
  bool default_colors = true;
};

struct Place {
  int x = 0;
  int y = 0;
  friend bool operator==(Place, Place) = default;
};

// A terminal emulator (libvterm): bytes go in, and the screen can be read. Places count from 0,0.
class Emulator {
 public:
  struct Modes {
    bool cursor_visible = true;
    bool alternate_screen = false;
    bool mouse_reports = false;
    friend bool operator==(Modes, Modes) = default;
  };

  Emulator(int columns, int rows);
  ~Emulator();
  Emulator(const Emulator&) = delete;
  Emulator& operator=(const Emulator&) = delete;

  void feed(std::string_view bytes);
  void resize(int columns, int rows);
  // What the terminal sends the program for a mouse event: nothing, unless it asked for reports.
  // Button 1 is the left, 3 the right, 4 and 5 the wheel.
  std::string mouse_move(Place place);
  std::string mouse_button(int button, bool pressed);

  ShownCell cell(int x, int y) const;
  // Without trailing spaces.
  std::string row(int y) const;
  // All rows, each ending in a newline.
  std::string text() const;
  // Where the text first shows.
  std::optional<Place> find(std::u32string_view text) const;
  Modes modes() const { return modes_; }

 private:
  std::string take_replies();

  VTerm* terminal_;
  int columns_;
  int rows_;
  Modes modes_;
};

}  // namespace mote::testing_support
