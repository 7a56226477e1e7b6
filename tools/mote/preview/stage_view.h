#pragma once

#include <optional>

#include "preview/playback.h"
#include "session/cell_picture.h"
#include "terminal/screen.h"

namespace mote::tool {

// Shows the stage in an area of the screen: cells one to one, scrolled if need be, and pixels scaled to fit.
class StageView {
 public:
  // With `leave_pixels`, their cells are left transparent for a window to fill.
  StageView(const Playback& playback, bool leave_pixels) : playback_(playback), leave_pixels_(leave_pixels) {}

  void place(Rect area);
  void paint(Screen& screen);
  // Scrolls as little as will show the point.
  void reveal(Vec2 point);

  Vec2 point_at(Cell on_screen) const;
  Cell cell_at(Vec2 point) const;
  // The units that one cell of the screen covers.
  Vec2 cell_size() const;
  // For a window whose cells are `cell_pixels`.
  View pixel_view(Vec2 cell_pixels) const;

 private:
  const Stage& stage() const { return playback_.player().stage(); }
  int32_t columns() const { return playback_.cell_columns(); }
  void paint_cells(Screen& screen);
  void paint_pixels(Screen& screen);

  const Playback& playback_;
  bool leave_pixels_;
  Rect shown_;       // The part of the area that the stage fills.
  Cell scroll_;      // Cells of the stage that are off to the left and above.
  float scale_ = 1;  // Columns to a pixel.
  Size seen_;        // In cells of the stage.
  Size placed_for_;
  std::optional<CellPicture> picture_;
  uint64_t picture_version_ = 0;
};

}  // namespace mote::tool
