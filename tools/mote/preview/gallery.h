#pragma once

#include <string>
#include <vector>

#include "preview/playback.h"
#include "terminal/screen.h"

namespace mote::tool {

// The list of a source's effects, by family, and its search.
class Gallery {
 public:
  explicit Gallery(Playback& playback) : playback_(playback) {}

  // Call it before the rest, so that it follows a reload.
  void refresh();
  size_t size() const { return entries_.size(); }

  void move(int effects);
  void click(int row_in_area);
  bool searching() const { return searching_; }
  void begin_search();
  void search_key(char32_t key);
  void clear_search();

  void paint(Screen& screen, Rect area, bool focused);

 private:
  struct Entry {
    std::string name;
    std::string family;
    std::string words;  // In lower case.
    std::string marks;  // For what it takes, and for looping.
  };
  struct Row {
    const Entry* entry = nullptr;
    bool heading = false;
  };

  void filter();
  int selected_row() const;
  void paint_title(Screen& screen, Rect area, bool focused) const;

  Playback& playback_;
  uint64_t source_version_ = 0;
  std::vector<Entry> entries_;
  std::vector<Row> rows_;
  std::string query_;
  bool searching_ = false;
  int first_row_ = -1;  // Below 0 until the selection has been centred.
};

}  // namespace mote::tool
