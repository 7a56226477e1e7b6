#include "support/emulator.h"

#include <vterm.h>

namespace mote::testing_support {
namespace {

int on_property(VTermProp property, VTermValue* value, void* user) {
  auto& modes = *static_cast<Emulator::Modes*>(user);
  if (property == VTERM_PROP_CURSORVISIBLE) modes.cursor_visible = value->boolean != 0;
  if (property == VTERM_PROP_ALTSCREEN) modes.alternate_screen = value->boolean != 0;
  if (property == VTERM_PROP_MOUSE) modes.mouse_reports = value->number != VTERM_PROP_MOUSE_NONE;
  return 1;
}

const VTermScreenCallbacks kCallbacks{.settermprop = on_property};

uint32_t packed_color(const VTermScreen* screen, VTermColor color) {
  vterm_screen_convert_color_to_rgb(screen, &color);
  return static_cast<uint32_t>(color.rgb.red << 16 | color.rgb.green << 8 | color.rgb.blue);
}

}  // namespace

Emulator::Emulator(int columns, int rows)
    : terminal_(vterm_new(rows, columns)), columns_(columns), rows_(rows) {
  vterm_set_utf8(terminal_, 1);
  VTermScreen* screen = vterm_obtain_screen(terminal_);
  vterm_screen_enable_altscreen(screen, 1);
  vterm_screen_set_callbacks(screen, &kCallbacks, &modes_);
  vterm_screen_reset(screen, 1);
}

Emulator::~Emulator() { vterm_free(terminal_); }

void Emulator::feed(std::string_view bytes) { vterm_input_write(terminal_, bytes.data(), bytes.size()); }

void Emulator::resize(int columns, int rows) {
  columns_ = columns;
  rows_ = rows;
  vterm_set_size(terminal_, rows, columns);
}

std::string Emulator::mouse_move(Place place) {
  vterm_mouse_move(terminal_, place.y, place.x, VTERM_MOD_NONE);
  return take_replies();
}

std::string Emulator::mouse_button(int button, bool pressed) {
  vterm_mouse_button(terminal_, button, pressed, VTERM_MOD_NONE);
  return take_replies();
}

std::string Emulator::take_replies() {
  std::string bytes(256, '\0');
  bytes.resize(vterm_output_read(terminal_, bytes.data(), bytes.size()));
  return bytes;
}

ShownCell Emulator::cell(int x, int y) const {
  const VTermScreen* screen = vterm_obtain_screen(terminal_);
  VTermScreenCell cell{};
  vterm_screen_get_cell(screen, {y, x}, &cell);
  const uint32_t glyph = cell.chars[0];
  return {glyph == 0            ? U' '
          : glyph == UINT32_MAX ? 0
                                : glyph,
          packed_color(screen, cell.fg), packed_color(screen, cell.bg),
          VTERM_COLOR_IS_DEFAULT_FG(&cell.fg) && VTERM_COLOR_IS_DEFAULT_BG(&cell.bg)};
}

std::string Emulator::row(int y) const {
  std::string text(static_cast<size_t>(columns_) * 8, '\0');
  const VTermRect line{y, y + 1, 0, columns_};
  text.resize(vterm_screen_get_text(vterm_obtain_screen(terminal_), text.data(), text.size(), line));
  text.erase(text.find_last_not_of(' ') + 1);
  return text;
}

std::string Emulator::text() const {
  std::string all;
  for (int y = 0; y < rows_; ++y) all += row(y) + "\n";
  return all;
}

std::optional<Place> Emulator::find(std::u32string_view text) const {
  for (int y = 0; y < rows_; ++y) {
    std::u32string glyphs;
    for (int x = 0; x < columns_; ++x) glyphs += cell(x, y).glyph;
    const size_t x = glyphs.find(text);
    if (x != std::u32string::npos) return Place{static_cast<int>(x), y};
  }
  return std::nullopt;
}

}  // namespace mote::testing_support
