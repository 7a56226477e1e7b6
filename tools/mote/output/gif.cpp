#include <algorithm>
#include <exception>
#include <memory>

#include "output/formats.h"
#include "output/gif_palette.h"
#include "output/output_error.h"
#include "output/survey.h"

#ifdef MOTE_HAS_CGIF
#include <cgif.h>
#endif

namespace mote::output {

#ifdef MOTE_HAS_CGIF

namespace {

// In hundredths of a second. Browsers show a frame with a shorter delay for a whole tenth.
constexpr int64_t kShortestDelay = 2;
constexpr int64_t kLongestDelay = UINT16_MAX;
// One place stays free to mean "as in the frame before".
constexpr int32_t kMostGifColors = 255;

// Takes frames with the times at which they appear.
class GifEncoder {
 public:
  GifEncoder(PictureSize size, std::span<const Rgba> palette, PendingFile& file) : file_(file) {
    for (const Rgba color : palette) table_.insert(table_.end(), {color.r, color.g, color.b});
    CGIF_Config config{};
    config.pGlobalPalette = table_.data();
    config.numGlobalPaletteEntries = static_cast<uint16_t>(palette.size());
    config.attrFlags = CGIF_ATTR_IS_ANIMATED;
    config.numLoops = CGIF_INFINITE_LOOP;
    config.width = static_cast<uint16_t>(size.width);
    config.height = static_cast<uint16_t>(size.height);
    config.pWriteFn = write_bytes;
    config.pContext = this;
    gif_.reset(cgif_newgif(&config));
    check(gif_ != nullptr);
  }

  void show(std::vector<uint8_t> frame, int64_t time) {
    if (frame == held_) return;
    release_held(time);
    held_ = std::move(frame);
  }

  void finish(int64_t time) {
    release_held(std::max(time, kShortestDelay));
    check(cgif_close(gif_.release()) == CGIF_OK);
  }

 private:
  // An exception must not pass through C.
  static int write_bytes(void* context, const uint8_t* bytes, size_t count) {
    auto* self = static_cast<GifEncoder*>(context);
    try {
      self->file_.write({reinterpret_cast<const char*>(bytes), count});
      return 0;
    } catch (...) {
      self->failure_ = std::current_exception();
      return -1;
    }
  }

  void check(bool succeeded) const {
    if (failure_) std::rethrow_exception(failure_);
    if (!succeeded) throw OutputError("cannot make the GIF: out of memory");
  }

  void release_held(int64_t until) {
    while (!held_.empty() && written_until_ < until) {
      const int64_t left = until - written_until_;
      const int64_t delay = left <= kLongestDelay ? left : kLongestDelay - kShortestDelay;
      CGIF_FrameConfig frame{};
      frame.pImageData = held_.data();
      frame.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
      frame.delay = static_cast<uint16_t>(delay);
      check(cgif_addframe(gif_.get(), &frame) == CGIF_OK);
      written_until_ += delay;
    }
  }

  PendingFile& file_;
  std::exception_ptr failure_;
  std::vector<uint8_t> table_;
  std::vector<uint8_t> held_;  // Until it is known how long it lasts.
  int64_t written_until_ = 0;
  std::unique_ptr<CGIF, decltype(&cgif_close)> gif_{nullptr, cgif_close};
};

// Calls `use(frame, ticks before it)` for each `stride`th tick, and gives the number of ticks.
template <class Use>
int64_t each_frame(Film& film, const Framing& framing, int64_t stride, GlyphSource& glyphs, Use use) {
  int64_t ticks = 0;
  for (; film.advance(); ++ticks) {
    if (ticks % stride == 0) use(photograph(film, framing, glyphs), ticks);
  }
  return ticks;
}

}  // namespace

void write_gif(Film& film, const Wishes& wishes, GlyphSource& glyphs, PendingFile& file) {
  const FilmInfo& info = film.info();
  const Framing framing{wished_crop(film, wishes, glyphs), wished_scale(info, wishes)};
  // Whole ticks a frame, since dropping one now and then would make motion judder.
  const int64_t stride =
      std::max<int64_t>(wishes.every.value_or(1), (info.tick_rate * kShortestDelay + 99) / 100);
  // Each time is rounded from the start, so that the roundings never add up.
  const auto hundredths = [&](int64_t ticks) { return (ticks * 100 + info.tick_rate / 2) / info.tick_rate; };

  ColorCensus census;
  film.rewind("choosing colours");
  const int64_t end = hundredths(
      each_frame(film, framing, stride, glyphs, [&](const Image& frame, int64_t) { census.count(frame); }));
  const std::vector<Rgba> palette =
      census.palette(static_cast<size_t>(wishes.colors.value_or(kMostGifColors)));

  // Cells are flat, so there is no gradient for a band to show in.
  Indexer indexer(palette, !info.in_cells);
  GifEncoder encoder(picture_size(framing), palette, file);
  film.rewind("writing");
  each_frame(film, framing, stride, glyphs, [&](const Image& frame, int64_t ticks) {
    if (ticks == 0 || hundredths(ticks) + kShortestDelay <= end)
      encoder.show(indexer.index(frame), hundredths(ticks));
  });
  encoder.finish(end);
}

#else

void write_gif(Film&, const Wishes&, GlyphSource&, PendingFile&) {
  throw OutputError(
      "this build of mote cannot write a GIF, as it was made without cgif; .cast and .txt work");
}

#endif

}  // namespace mote::output
