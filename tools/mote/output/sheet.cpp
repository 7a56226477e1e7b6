#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/utf8.h"
#include "output/formats.h"
#include "output/output_error.h"
#include "output/survey.h"

#ifdef MOTE_HAS_PNG
#include <png.h>
#endif

namespace mote::output {
namespace {

constexpr int32_t kSheetGap = 4;
constexpr int32_t kLabelHeight = 18;
constexpr int32_t kTitleHeight = 22;
constexpr Color kSheetColor = 0x30323aff;
constexpr Color kLabelColor = 0xd8dae2ff;
// A sheet is fitted to about a screenful, so that it can be judged at a glance.
constexpr double kSheetWidth = 1560;
constexpr double kSheetHeight = 1100;

struct SheetLayout {
  Framing framing;
  int64_t columns = 1;
  int64_t rows = 1;

  PictureSize slot() const {
    const PictureSize frame = picture_size(framing);
    return {frame.width + kSheetGap, frame.height + kLabelHeight + kSheetGap};
  }
};

int64_t rows_for(int64_t frames, int64_t columns) { return (frames + columns - 1) / columns; }

// How much frames of this size can be enlarged before the sheet outgrows a screenful.
double room_for(PictureSize frame, int64_t frames, int64_t columns) {
  const double width = kSheetWidth / static_cast<double>(columns) - kSheetGap;
  const double height =
      kSheetHeight / static_cast<double>(rows_for(frames, columns)) - kLabelHeight - kSheetGap;
  return std::min(width / static_cast<double>(frame.width), height / static_cast<double>(frame.height));
}

SheetLayout lay_out(const FilmInfo& info, const Wishes& wishes, Rect crop, int64_t frames) {
  const PictureSize usual = picture_size({crop, wished_scale(info, wishes)});
  const bool fixed = wishes.scale || (wishes.cell && info.in_cells);
  const double least = fixed ? 1 : (info.in_cells ? 2.0 / 3 : 0.25);
  const double most = fixed ? 1 : 1.5;
  const auto zoom = [&](int64_t columns) { return std::min(room_for(usual, frames, columns), most); };

  int64_t columns = 1;
  for (int64_t candidate = 2; candidate <= frames; ++candidate) {
    if (zoom(candidate) >= zoom(columns)) columns = candidate;
  }
  columns = rows_for(frames, rows_for(frames, columns));
  if (wishes.columns) columns = std::min<int64_t>(*wishes.columns, frames);

  Wishes fitted = wishes;
  if (!fixed)
    fitted.scale =
        static_cast<float>(std::max(std::floor(zoom(columns) * kUsualCellPixels) / kUsualCellPixels, least));
  return {{crop, wished_scale(info, fitted)}, columns, rows_for(frames, columns)};
}

std::vector<int32_t> sheet_ticks(const FilmInfo& info, const Wishes& wishes, const Survey& survey,
                                 Rect crop) {
  if (!wishes.every) {
    // Fewer large frames than small ones.
    const int32_t usual = info.in_cells && crop.width * crop.height <= 800 ? 20 : 12;
    return telling_ticks(survey, wishes.frames.value_or(usual));
  }
  std::vector<int32_t> ticks;
  const auto most = static_cast<size_t>(wishes.frames.value_or(INT32_MAX));
  for (size_t i = 0; i < survey.moments.size() && ticks.size() < most;
       i += static_cast<size_t>(*wishes.every)) {
    ticks.push_back(survey.moments[i].tick);
  }
  return ticks;
}

void write_label(Image& sheet, Cell corner, std::string_view text, GlyphSource& glyphs) {
  constexpr Cell kLetter{8, 15};
  for (; !text.empty() && corner.x < sheet.width(); corner.x += kLetter.x) {
    const Decoded letter = decode_utf8(text);
    text.remove_prefix(letter.bytes);
    if (letter.code_point == U' ') continue;
    const std::span<const uint8_t> coverage = glyphs.coverage(letter.code_point, kLetter.x, kLetter.y);
    for (int32_t i = 0; i < std::ssize(coverage); ++i) {
      const Cell at{corner.x + i % kLetter.x, corner.y + i / kLetter.x};
      if (at.x >= sheet.width()) continue;
      Rgba& pixel = sheet.at(at.x, at.y);
      pixel = mixed(pixel, to_bytes(kLabelColor), coverage[static_cast<size_t>(i)]);
    }
  }
}

std::string sheet_title(const FilmInfo& info, const Survey& survey) {
  const size_t ticks = survey.moments.size();
  return fmt::format("{}: {} tick{}, {:.2f} s", info.name, ticks, ticks == 1 ? "" : "s",
                     static_cast<double>(ticks) / info.tick_rate);
}

#ifdef MOTE_HAS_PNG
void write_png(const Image& image, PendingFile& file) {
  std::vector<uint8_t> rgb;
  rgb.reserve(image.pixels().size() * 3);
  for (const Rgba pixel : image.pixels()) {
    for (const uint8_t channel : {pixel.r, pixel.g, pixel.b}) rgb.push_back(channel);
  }
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = static_cast<png_uint_32>(image.width());
  png.height = static_cast<png_uint_32>(image.height());
  png.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, rgb.data(), 0, nullptr) == 0) {
    throw OutputError(fmt::format("cannot make the PNG: {}", png.message));
  }
  file.write(std::string_view(bytes).substr(0, size));
}
#else
void write_png(const Image&, PendingFile&) {
  throw OutputError(
      "this build of mote cannot write a PNG, as it was made without libpng; .cast and .txt work");
}
#endif

}  // namespace

void write_sheet(Film& film, const Wishes& wishes, GlyphSource& glyphs, PendingFile& file) {
  const FilmInfo& info = film.info();
  const Survey survey = survey_film(film, glyphs);
  const Rect crop = wishes.crop.value_or(
      wishes.crop_to_action.value_or(true) ? survey.action : Rect{0, 0, info.width, info.height});
  const std::vector<int32_t> ticks = sheet_ticks(info, wishes, survey, crop);
  const SheetLayout layout = lay_out(info, wishes, crop, std::ssize(ticks));
  const PictureSize slot = layout.slot();

  Image sheet(layout.columns * slot.width + kSheetGap, layout.rows * slot.height + kTitleHeight, kSheetColor);
  write_label(sheet, {kSheetGap, kSheetGap}, sheet_title(info, survey), glyphs);
  film.rewind("drawing");
  for (int64_t placed = 0; placed < std::ssize(ticks);) {
    const std::optional<int32_t> tick = film.advance();
    if (!tick) break;
    if (*tick != ticks[static_cast<size_t>(placed)]) continue;
    const Cell corner{static_cast<int32_t>(placed % layout.columns * slot.width + kSheetGap),
                      static_cast<int32_t>(placed / layout.columns * slot.height + kTitleHeight)};
    write_label(sheet, {corner.x, corner.y + 2}, fmt::format("{}", *tick), glyphs);
    sheet.paste(photograph(film, layout.framing, glyphs), {corner.x, corner.y + kLabelHeight});
    ++placed;
  }
  write_png(sheet, file);
}

}  // namespace mote::output
