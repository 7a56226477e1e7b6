#include "preview/gallery.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/ascii.h"
#include "input/files.h"
#include "input/text.h"
#include "preview/widgets.h"

namespace mote::tool {

void Gallery::refresh() {
  if (source_version_ == playback_.source_version()) return;
  source_version_ = playback_.source_version();
  entries_.clear();
  if (playback_.effect() != nullptr) {
    for (const Effect* effect : listed_effects(playback_.source())) {
      const std::string family = stem_of(effect->file);
      const std::string words = fmt::format("{} {} {} {} {} {}", effect->name, family, effect->description,
                                            effect->space == Space::Pixels ? "pixels" : "cells",
                                            effect->looping ? "looping" : "", what_it_takes(*effect));
      const std::string marks =
          fmt::format("{}{}{}{}", effect->takes_path ? "p" : "", effect->takes_area ? "a" : "",
                      effect->takes_text ? "t" : "", effect->looping ? "∞" : "");
      entries_.push_back({effect->name, family, lower_case(words), marks});
    }
  }
  filter();
}

void Gallery::filter() {
  rows_.clear();
  const std::string query = lower_case(query_);
  const bool by_family = query.empty() && playback_.source().path.empty();
  for (const Entry& entry : entries_) {
    if (entry.words.find(query) == std::string::npos) continue;
    if (by_family && (rows_.empty() || rows_.back().entry->family != entry.family))
      rows_.push_back({&entry, true});
    rows_.push_back({&entry, false});
  }
  if (query.empty()) return;
  // The name itself, then names that start so, then those that hold it, and last the descriptions.
  const auto rank = [&](const Row& row) {
    const size_t at = lower_case(row.entry->name).find(query);
    return at == std::string::npos ? 3 : at > 0 ? 2 : row.entry->name.size() > query.size() ? 1 : 0;
  };
  std::ranges::sort(rows_, {}, [&](const Row& row) { return std::pair(rank(row), row.entry); });
}

int Gallery::selected_row() const {
  const auto row = std::ranges::find_if(
      rows_, [&](const Row& r) { return !r.heading && r.entry->name == playback_.player().name(); });
  return row == rows_.end() ? -1 : static_cast<int>(row - rows_.begin());
}

void Gallery::move(int effects) {
  const int direction = effects < 0 ? -1 : 1;
  const Entry* reached = nullptr;
  for (int at = selected_row() + direction; effects != 0 && at >= 0 && at < std::ssize(rows_);
       at += direction) {
    const Row& row = rows_[static_cast<size_t>(at)];
    if (row.heading) continue;
    reached = row.entry;
    effects -= direction;
  }
  if (reached != nullptr) playback_.select(reached->name);
}

void Gallery::click(int row_in_area) {
  const int row = first_row_ + row_in_area - 1;
  if (row_in_area == 0) {
    begin_search();
  } else if (row >= 0 && row < std::ssize(rows_)) {
    searching_ = false;
    playback_.select(rows_[static_cast<size_t>(row)].entry->name);
  }
}

void Gallery::begin_search() {
  clear_search();
  searching_ = true;
}

void Gallery::clear_search() {
  if (!query_.empty()) first_row_ = -1;
  searching_ = false;
  query_.clear();
  filter();
}

void Gallery::search_key(char32_t key) {
  switch (key) {
    case kKeyEscape: clear_search(); return;
    case kKeyEnter:
    case kKeyTab: searching_ = false; return;
    case kKeyUp: move(-1); return;
    case kKeyDown: move(1); return;
    default: edit_line(query_, key);
  }
  filter();
  if (!query_.empty() && !rows_.empty()) playback_.select(rows_[0].entry->name);
}

void Gallery::paint_title(Screen& screen, Rect area, bool focused) const {
  const auto shown = std::ranges::count(rows_, false, &Row::heading);
  const std::string count =
      query_.empty() ? std::to_string(shown) : fmt::format("{}/{}", shown, entries_.size());
  const std::string title = searching_ ? "/" + query_ + "▏" : query_.empty() ? "EFFECTS" : "/" + query_;
  screen.write(area.x + 1, area.y, title, focused ? theme::kAccent : theme::kDim,
               area.width - 3 - text_width(count));
  screen.write(area.x + area.width - 1 - text_width(count), area.y, count, theme::kFaint, area.width);
}

void Gallery::paint(Screen& screen, Rect area, bool focused) {
  if (area.height < 2) return;
  paint_title(screen, area, focused);
  if (rows_.empty()) screen.write(area.x + 3, area.y + 1, "nothing matches", theme::kDim, area.width - 4);
  const int height = area.height - 1;
  const int selected = selected_row();
  if (first_row_ < 0) first_row_ = selected - height / 2;
  first_row_ = scroll_to(first_row_, selected, static_cast<int>(rows_.size()), height);
  for (int at = first_row_; at < std::min(first_row_ + height, static_cast<int>(rows_.size())); ++at) {
    const auto& [entry, heading] = rows_[static_cast<size_t>(at)];
    const int y = area.y + 1 + at - first_row_;
    if (heading) {
      const int end = screen.write(area.x + 1, y, entry->family, theme::kFaint, area.width - 2) + 1;
      screen.fill({end, y, area.x + area.width - 1 - end, 1}, {U'─', theme::kSelection, theme::kPanel});
      continue;
    }
    if (at == selected) paint_selection(screen, {area.x, y, area.width, 1}, focused);
    const int marks = text_width(entry->marks);
    screen.write(area.x + 3, y, entry->name, at == selected ? kWhite : theme::kText,
                 area.width - 5 - std::max(marks, 1));
    screen.write(area.x + area.width - 1 - marks, y, entry->marks, theme::kFaint, marks);
  }
}

}  // namespace mote::tool
