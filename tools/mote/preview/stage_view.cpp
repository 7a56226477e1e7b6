#include "preview/stage_view.h"

#include <algorithm>
#include <cmath>

#include "preview/half_blocks.h"
#include "preview/widgets.h"

namespace mote::tool {
namespace {

// In a cell of two columns, these fill both.
constexpr std::u32string_view kGlyphsThatRunOn = U"#-=~_─━═█▓▒░▀▄";

}  // namespace

void StageView::place(Rect area) {
  const Size size = stage().size;
  Size shown{std::min(size.width, area.width / columns()) * columns(), std::min(size.height, area.height)};
  if (stage().space == Space::Pixels) {
    const Vec2 pixels{static_cast<float>(size.width), static_cast<float>(size.height)};
    scale_ =
        std::min(static_cast<float>(area.width) / pixels.x, static_cast<float>(2 * area.height) / pixels.y);
    shown = {to_int32(pixels.x * scale_ + 0.5F), to_int32(pixels.y * scale_ / 2 + 0.5F)};
  }
  const Size seen{shown.width / columns(), shown.height};
  const bool rearranged = size != placed_for_ || seen != seen_;
  placed_for_ = size;
  seen_ = seen;
  shown_ = {area.x + (area.width - shown.width) / 2, area.y + (area.height - shown.height) / 2, shown.width,
            shown.height};
  if (!rearranged) return;
  const Cell origin = cell_of(stage().origin);
  const auto centred = [](int64_t on, int32_t part, int32_t whole) {
    return static_cast<int32_t>(std::clamp<int64_t>(on - part / 2, 0, std::max(0, whole - part)));
  };
  scroll_ = {centred(origin.x, seen.width, size.width), centred(origin.y, seen.height, size.height)};
}

void StageView::reveal(Vec2 point) {
  const Cell cell = cell_of(point);
  if (stage().space == Space::Pixels || !contains(stage().bounds(), cell)) return;
  scroll_ = {scroll_to(scroll_.x, cell.x, stage().size.width, seen_.width),
             scroll_to(scroll_.y, cell.y, stage().size.height, shown_.height)};
}

Vec2 StageView::cell_size() const {
  return stage().space == Space::Cells ? Vec2{1, 1} : Vec2{1 / scale_, 2 / scale_};
}

Vec2 StageView::point_at(Cell on_screen) const {
  const Cell cell{on_screen.x - shown_.x, on_screen.y - shown_.y};
  const int32_t column = cell.x / columns();
  if (stage().space == Space::Cells)
    return {static_cast<float>(column + scroll_.x), static_cast<float>(cell.y + scroll_.y)};
  return {std::round((static_cast<float>(cell.x) + 0.5F) * cell_size().x),
          std::round((static_cast<float>(cell.y) + 0.5F) * cell_size().y)};
}

Cell StageView::cell_at(Vec2 point) const {
  const Vec2 corner{static_cast<float>(shown_.x), static_cast<float>(shown_.y)};
  if (stage().space == Space::Cells) {
    return cell_of({corner.x + (point.x - static_cast<float>(scroll_.x)) * static_cast<float>(columns()),
                    corner.y + point.y - static_cast<float>(scroll_.y)});
  }
  return cell_of({corner.x + point.x / cell_size().x - 0.5F, corner.y + point.y / cell_size().y - 0.5F});
}

View StageView::pixel_view(Vec2 cell_pixels) const {
  const Vec2 units = cell_size();
  return {{static_cast<float>(stage().corner.x) - static_cast<float>(shown_.x) * units.x,
           static_cast<float>(stage().corner.y) - static_cast<float>(shown_.y) * units.y},
          {cell_pixels.x / units.x, cell_pixels.y / units.y}};
}

void StageView::paint(Screen& screen) {
  stage().space == Space::Cells ? paint_cells(screen) : paint_pixels(screen);
}

void StageView::paint_cells(Screen& screen) {
  if (picture_version_ != playback_.stage_version())
    picture_.emplace(stage(), playback_.player().world(), playback_.effect() != nullptr);
  picture_version_ = playback_.stage_version();
  playback_.resting() ? picture_->clear() : picture_->compose(playback_.player().world());
  for (int y = 0; y < shown_.height; ++y) {
    const int first = (y + scroll_.y) * stage().size.width + scroll_.x;
    for (int x = 0; x < shown_.width; ++x) {
      const GridTile tile =
          picture_->tiles()[static_cast<size_t>(first) + static_cast<size_t>(x / columns())];
      const bool shows = x % columns() == 0 || kGlyphsThatRunOn.find(tile.glyph) != std::u32string_view::npos;
      screen.put(shown_.x + x, shown_.y + y,
                 {shows ? tile.glyph : U' ', to_color(tile.fg), to_color(tile.bg)});
    }
  }
}

void StageView::paint_pixels(Screen& screen) {
  if (leave_pixels_) {
    screen.fill(shown_, {U' ', kTransparent, kTransparent});
  } else if (playback_.resting()) {
    screen.fill(shown_, {});
  } else {
    const Cell corner = stage().corner;
    paint_half_blocks(screen, shown_, playback_.player().world().get(),
                      {static_cast<float>(corner.x), static_cast<float>(corner.y)}, scale_);
  }
  if (playback_.effect() == nullptr) return;
  for (const auto& [point, glyph] : {std::pair(stage().target, U'x'), std::pair(stage().origin, U'+')}) {
    const Cell cell = cell_at(point);
    if (!contains(shown_, cell)) continue;
    Tile& tile = screen.at(cell.x, cell.y);
    if (tile.glyph == U' ' && (tile.bg | 0xff) == kBlack) tile = {glyph, theme::kFaint, tile.bg};
  }
}

}  // namespace mote::tool
