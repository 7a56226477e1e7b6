#include "preview/tuner.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "preview/widgets.h"
#include "session/parameters.h"

namespace mote::tool {
namespace {

size_t parts_of(const Value& value) {
  return value.type == MOTE_COLOR ? 3 : value.type == MOTE_VEC2 ? 2 : value.items.size();
}

// Shorter than the language spells it, for a narrow panel.
std::string brief_value(const Value& value) {
  if (value.type == MOTE_COLOR) return format_value(value).substr(2);
  if (!value.items.empty()) {
    std::string text;
    for (size_t i = 0; i < value.items.size(); ++i)
      text += (i > 0 ? "," : "") + brief_value(item_of(value, i));
    return text;
  }
  if (value.type == MOTE_VEC2) return fmt::format("{},{}", value.vec2.x, value.vec2.y);
  if (value.type == MOTE_FLOAT && format_value(value).size() > 7) return fmt::format("{:.4g}", value.real);
  return format_value(value);
}

}  // namespace

std::span<const Parameter> Tuner::parameters() const {
  return playback_.effect() != nullptr ? playback_.effect()->parameters() : std::span<const Parameter>();
}

void Tuner::refresh() {
  const bool cursor_holds =
      cursor_.parameter < parameters().size() && cursor_.part <= parts_of(chosen().value);
  if (effect_ == playback_.player().name() && cursor_holds) return;
  effect_ = playback_.player().name();
  cursor_ = {};
  typed_.reset();
}

std::vector<Tuner::Row> Tuner::rows(bool focused) const {
  std::vector<Row> all;
  for (size_t index = 0; index < parameters().size(); ++index) {
    const size_t parts = focused && index == cursor_.parameter ? parts_of(chosen().value) : 0;
    for (size_t part = 0; part <= parts; ++part) all.push_back({index, part});
  }
  return all;
}

void Tuner::move(int rows_down) {
  const std::vector<Row> all = rows(true);
  const ptrdiff_t at = std::ranges::find(all, cursor_) - all.begin() + rows_down;
  cursor_ = all[static_cast<size_t>(std::clamp<ptrdiff_t>(at, 0, std::ssize(all) - 1))];
}

void Tuner::click(int row_in_area, bool focused) {
  const std::vector<Row> all = rows(focused);
  const int row = first_row_ + row_in_area - 1;
  if (row_in_area > 0 && row < std::ssize(all)) cursor_ = all[static_cast<size_t>(row)];
}

Hsv Tuner::chosen_hsv() const {
  const Color color = chosen().value.color;
  return from_hsv(hsv_, alpha(color)) == color ? hsv_ : to_hsv(color);
}

void Tuner::nudge(int steps) {
  const Parameter& original = playback_.effect()->effect().parameters[cursor_.parameter];
  const size_t part = std::max<size_t>(cursor_.part, 1) - 1;
  Value value = nudged(chosen().value, original.value, part, steps);
  const bool whole_list = !value.items.empty() && cursor_.part == 0;
  if (value.type == MOTE_ATOM || value.type == MOTE_TEXT || whole_list) return begin_typing();
  if (value.type == MOTE_COLOR) {
    hsv_ = nudged(chosen_hsv(), part, steps);
    value.color = from_hsv(hsv_, alpha(value.color));
  }
  playback_.set_parameter(original.name, format_value(value));
}

void Tuner::reset() { playback_.set_parameter(chosen().name, std::nullopt); }

mote_type Tuner::typed_type() const {
  return on_item() ? item_type(chosen().value.type) : chosen().value.type;
}

void Tuner::begin_typing() {
  typed_ = "";
  refused_ = false;
}

void Tuner::typing_key(char32_t key) {
  refused_ = false;
  if (key != kKeyEnter && key != kKeyEscape) return edit_line(*typed_, key);
  if (key == kKeyEnter && !typed_->empty()) {
    const std::optional<Value> typed = parse_value(typed_type(), *typed_);
    refused_ = !typed;
    if (!typed) return;
    Value list = chosen().value;
    if (on_item()) list.items[cursor_.part - 1] = item_bits(*typed);
    playback_.set_parameter(chosen().name, on_item() ? format_value(list) : typed_);
  }
  typed_.reset();
}

std::string Tuner::prompt() const {
  return fmt::format("{}{} = {}▏  {}{}", chosen().name,
                     on_item() ? fmt::format("[{}]", cursor_.part - 1) : "", *typed_,
                     refused_ ? "it must be " : "", expected_value(typed_type()));
}

void Tuner::paint_parameter(Screen& screen, Rect line, size_t index) const {
  const auto& [name, value] = parameters()[index];
  const bool changed =
      format_value(value) != format_value(playback_.effect()->effect().parameters[index].value);
  const bool swatch = value.type == MOTE_COLOR;
  const std::string text =
      value.type == MOTE_COLOR_LIST ? std::string(2 * value.items.size(), ' ') : brief_value(value);
  const int columns = std::min(text_width(text), std::max(line.width / 2, line.width - text_width(name) - 1));
  const int left = line.x + line.width - columns;
  screen.write(line.x, line.y, name, theme::kText, left - line.x - (swatch ? 4 : 1));
  if (swatch) screen.write(left - 3, line.y, "██", value.color | 0xff, 2);
  if (value.type == MOTE_COLOR_LIST) {
    for (int x = 0; x < columns; ++x) {
      const size_t item = static_cast<size_t>(x) * value.items.size() / static_cast<size_t>(columns);
      screen.write(left + x, line.y, "█", value.items[item] | 0xff, 1);
    }
    return;
  }
  screen.write(left, line.y, text, changed ? theme::kChanged : theme::kDim, columns);
}

void Tuner::paint_part(Screen& screen, Rect line, size_t part) const {
  const Value& value = chosen().value;
  if (!value.items.empty()) {
    const Value item = item_of(value, part);
    int x = screen.write(line.x + 1, line.y, fmt::format("{:<3}", part), theme::kFaint, 3);
    if (item.type == MOTE_COLOR) x = screen.write(x, line.y, "██ ", item.color | 0xff, 3);
    screen.write(x, line.y, brief_value(item), theme::kDim, line.x + line.width - x);
    return;
  }
  if (value.type == MOTE_VEC2) {
    const std::string text =
        part == 0 ? fmt::format("x {}", value.vec2.x) : fmt::format("y {}", value.vec2.y);
    screen.write(line.x + 1, line.y, text, theme::kDim, line.width - 1);
    return;
  }
  constexpr std::array<std::string_view, 3> kNames{"hue", "sat", "val"};
  const int left = screen.write(line.x + 1, line.y, kNames[part], theme::kDim, 3) + 1;
  const int last = std::max(1, line.x + line.width - left - 1);
  Hsv hsv = chosen_hsv();
  const auto knob = static_cast<int>(std::lround(hsv[part] * last));
  if (part == 0) hsv = {0, 0.85, 1};
  for (int x = 0; x <= last; ++x) {
    hsv[part] = static_cast<double>(x) / last;
    screen.write(left + x, line.y, x == knob ? "●" : "━", x == knob ? kWhite : from_hsv(hsv), 1);
  }
}

void Tuner::paint(Screen& screen, Rect area, bool focused) {
  if (area.height < 2 || empty()) return;
  const std::vector<Row> all = rows(focused);
  const int height = area.height - 1;
  const auto count = static_cast<int>(all.size());
  const int selected = focused ? static_cast<int>(std::ranges::find(all, cursor_) - all.begin()) : -1;
  // All of an opened colour comes into view.
  if (focused)
    first_row_ = scroll_to(first_row_, selected + static_cast<int>(parts_of(chosen().value) - cursor_.part),
                           count, height);
  first_row_ = scroll_to(first_row_, selected, count, height);
  screen.write(area.x + 1, area.y, "PARAMETERS", focused ? theme::kAccent : theme::kDim, area.width - 2);
  if (first_row_ + height < count) screen.write(area.x + area.width - 7, area.y, "more ↓", theme::kFaint, 6);
  for (int at = first_row_; at < std::min(first_row_ + height, count); ++at) {
    const Rect line{area.x + 3, area.y + 1 + at - first_row_, area.width - 4, 1};
    if (at == selected) paint_selection(screen, {area.x, line.y, area.width, 1}, true);
    const Row row = all[static_cast<size_t>(at)];
    row.part == 0 ? paint_parameter(screen, line, row.parameter) : paint_part(screen, line, row.part - 1);
  }
}

}  // namespace mote::tool
