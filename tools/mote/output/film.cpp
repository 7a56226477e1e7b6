#include "output/film.h"

#include <algorithm>
#include <cmath>

namespace mote::output {

Vec2 wished_scale(const FilmInfo& info, const Wishes& wishes) {
  const float scale = wishes.scale.value_or(1);
  if (!info.in_cells) return {scale, scale};
  const Cell cell = wishes.cell.value_or(Cell{kUsualCellPixels, kUsualCellPixels});
  const auto scaled = [&](int32_t side) {
    return std::clamp(std::round(static_cast<float>(side) * scale), 1.0F, float{GlyphSource::kMostSide});
  };
  return {scaled(cell.x), scaled(cell.y)};
}

PictureSize picture_size(const Framing& framing) {
  const auto pixels = [](int32_t units, float scale) {
    return std::max<int64_t>(std::llround(units * double{scale}), 1);
  };
  return {pixels(framing.crop.width, framing.scale.x), pixels(framing.crop.height, framing.scale.y)};
}

Vec2 camera_for(const FilmInfo& info, Rect crop) {
  return {static_cast<float>(int64_t{info.corner.x} + crop.x),
          static_cast<float>(int64_t{info.corner.y} + crop.y)};
}

Image photograph(Film& film, const Framing& framing, GlyphSource& glyphs) {
  if (film.info().in_cells) return image_of_tiles(film.tiles(), framing.crop, cell_of(framing.scale), glyphs);
  const PictureSize size = picture_size(framing);
  Image image(size.width, size.height);
  film.paint(image, {camera_for(film.info(), framing.crop), framing.scale}, glyphs);
  return image;
}

}  // namespace mote::output
