#pragma once

#include <optional>
#include <string>
#include <vector>

#include "output/image.h"
#include "terminal/screen.h"

namespace mote::output {

struct FilmInfo {
  std::string name;
  bool in_cells = true;
  int32_t width = 0;  // In cells or pixels.
  int32_t height = 0;
  int32_t tick_rate = 20;
  std::vector<Cell> landmarks;  // Cells that cropping keeps, counted from the top left.
  Cell corner;                  // The point of the scene at the top left.
};

// Something that plays the same way each time. Writers play it several times rather than keep its frames.
class Film {
 public:
  virtual const FilmInfo& info() const = 0;
  // To before the first tick, where nothing is drawn yet. `task` says, for a display of progress, what the
  // coming pass is for.
  virtual void rewind(std::string_view task) = 0;
  // The next tick's number, or nothing after the last.
  virtual std::optional<int32_t> advance() = 0;
  // Of a film in cells: the scene over its map.
  virtual Tiles tiles() = 0;
  // Of a film in pixels: blends the scene into the image.
  virtual void paint(Image& image, View view, GlyphSource& glyphs) = 0;
  // Of a film in pixels: fills the screen as the previewer would, with `scale` columns to a pixel.
  virtual void paint_half_blocks(tool::Screen& screen, Vec2 corner, float scale) = 0;
  // What its font has for the glyph.
  virtual char32_t stand_in(char32_t glyph) = 0;

 protected:
  ~Film() = default;
};

// What the user asked of a file. What is not set gets a value that suits the film and the format.
struct Wishes {
  std::optional<Rect> crop;  // Within the film.
  std::optional<bool> crop_to_action;
  std::optional<float> scale;
  std::optional<Cell> cell;  // Pixels a cell, before `scale`.
  std::optional<int32_t> every;
  std::optional<int32_t> frames;
  std::optional<int32_t> columns;
  std::optional<int32_t> colors;  // Of a GIF.
};

inline constexpr int32_t kUsualCellPixels = 12;

// The part of a film to show, and pixels for each of its units.
struct Framing {
  Rect crop;
  Vec2 scale{1, 1};
};

// In a film of cells the scale is a whole number.
Vec2 wished_scale(const FilmInfo& info, const Wishes& wishes);

struct PictureSize {
  int64_t width = 0;
  int64_t height = 0;
};
PictureSize picture_size(const Framing& framing);

// The point of the scene at the top left of the crop.
Vec2 camera_for(const FilmInfo& info, Rect crop);

Image photograph(Film& film, const Framing& framing, GlyphSource& glyphs);

}  // namespace mote::output
