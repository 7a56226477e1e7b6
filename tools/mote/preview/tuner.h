#pragma once

#include <optional>
#include <string>
#include <vector>

#include "preview/nudge.h"
#include "preview/playback.h"
#include "terminal/screen.h"

namespace mote::tool {

// The playing effect's parameters, to read and to change. A colour, point or list opens into a row for each
// part.
class Tuner {
 public:
  explicit Tuner(Playback& playback) : playback_(playback) {}

  // Call it before the rest, so that it follows the playing effect.
  void refresh();
  bool empty() const { return parameters().empty(); }
  int rows_wanted(bool focused) const { return empty() ? 0 : static_cast<int>(rows(focused).size()) + 1; }

  void move(int rows_down);
  void click(int row_in_area, bool focused);
  void nudge(int steps);
  void reset();

  bool typing() const { return typed_.has_value(); }
  void begin_typing();
  void typing_key(char32_t key);
  // While typing, the line to show.
  std::string prompt() const;

  void paint(Screen& screen, Rect area, bool focused);

 private:
  struct Row {
    size_t parameter = 0;
    size_t part = 0;  // 0 is the parameter as a whole.
    friend bool operator==(Row, Row) = default;
  };

  std::span<const Parameter> parameters() const;
  const Parameter& chosen() const { return parameters()[cursor_.parameter]; }
  std::vector<Row> rows(bool focused) const;
  bool on_item() const { return cursor_.part > 0 && !chosen().value.items.empty(); }
  mote_type typed_type() const;
  Hsv chosen_hsv() const;
  void paint_parameter(Screen& screen, Rect line, size_t index) const;
  void paint_part(Screen& screen, Rect line, size_t part) const;

  Playback& playback_;
  std::string effect_;
  Row cursor_;
  int first_row_ = 0;
  Hsv hsv_{};  // Remembers the hue of a colour that has been turned down to grey or black.
  std::optional<std::string> typed_;
  bool refused_ = false;
};

}  // namespace mote::tool
