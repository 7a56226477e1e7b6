#include "output/survey.h"

#include <algorithm>
#include <cmath>

namespace mote::output {
namespace {

constexpr int32_t kThumbnailSide = 200;

// Units of the film to one pixel of its thumbnail.
int32_t thumbnail_step(const FilmInfo& info) {
  return info.in_cells ? 1 : (std::max(info.width, info.height) + kThumbnailSide - 1) / kThumbnailSide;
}

Rgba average_color(const GridTile& tile) {
  // Each glyph gets a weight of its own, so that a change of glyph alone is noticed.
  const uint32_t ink = tile.glyph == U' ' ? 0 : 64 + tile.glyph % 31;
  return mixed(tile.bg, tile.fg, ink);
}

Image thumbnail(Film& film, GlyphSource& glyphs) {
  const FilmInfo& info = film.info();
  if (!info.in_cells) {
    const float scale = 1.0F / static_cast<float>(thumbnail_step(info));
    return photograph(film, {{0, 0, info.width, info.height}, {scale, scale}}, glyphs);
  }
  Image image(info.width, info.height);
  std::ranges::transform(film.tiles().all, image.pixels().begin(), average_color);
  return image;
}

int32_t color_gap(Rgba a, Rgba b) { return std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b); }

struct CellBounds {
  Cell least{INT32_MAX, INT32_MAX};
  Cell most{-1, -1};

  bool empty() const { return most.x < 0; }
  void include(Cell cell) {
    least = {std::min(least.x, cell.x), std::min(least.y, cell.y)};
    most = {std::max(most.x, cell.x), std::max(most.y, cell.y)};
  }
};

// From `first` to `last` with a margin, and at least `shortest` long, within 0 to `limit`.
std::pair<int32_t, int32_t> widened(int32_t first, int32_t last, int32_t margin, int32_t shortest,
                                    int32_t limit) {
  const int32_t length = std::min(std::max(last + 1 - first + 2 * margin, shortest), limit);
  return {std::clamp((first + last + 1 - length) / 2, 0, limit - length), length};
}

Rect action_within(const FilmInfo& info, CellBounds bounds) {
  if (bounds.empty()) return {0, 0, info.width, info.height};
  for (const Cell landmark : info.landmarks) {
    bounds.include({std::clamp(landmark.x, 0, info.width - 1), std::clamp(landmark.y, 0, info.height - 1)});
  }
  const int32_t step = thumbnail_step(info);
  const int32_t margin = info.in_cells ? 1 : 8;
  const int32_t shortest = info.in_cells ? 9 : 96;
  const auto [x, width] =
      widened(bounds.least.x * step, bounds.most.x * step + step - 1, margin, shortest, info.width);
  const auto [y, height] =
      widened(bounds.least.y * step, bounds.most.y * step + step - 1, margin, shortest, info.height);
  return {x, y, width, height};
}

std::span<const Survey::Moment> without_empty_ends(std::span<const Survey::Moment> moments) {
  const auto shows = [](const Survey::Moment& moment) { return moment.presence > 0; };
  const auto first = std::ranges::find_if(moments, shows);
  if (first == moments.end()) return moments.first(std::min<size_t>(moments.size(), 1));
  return {first, std::find_if(moments.rbegin(), moments.rend(), shows).base()};
}

// For each moment, from 0 to 1: the mean of the time and of the change that have passed.
std::vector<double> story_progress(std::span<const Survey::Moment> moments) {
  std::vector<double> changed(moments.size());
  for (size_t i = 1; i < moments.size(); ++i)
    changed[i] = changed[i - 1] + std::sqrt(static_cast<double>(moments[i].change));
  const double total = changed.back();
  for (size_t i = 0; i < moments.size(); ++i) {
    const double time = static_cast<double>(i) / static_cast<double>(moments.size() - 1);
    changed[i] = total > 0 ? (time + changed[i] / total) / 2 : time;
  }
  return changed;
}

std::vector<size_t> spread_over(std::span<const Survey::Moment> moments, size_t count) {
  const std::vector<double> progress = story_progress(moments);
  std::vector<size_t> chosen{0};
  for (size_t i = 1; i < count; ++i) {
    const double wanted = static_cast<double>(i) / static_cast<double>(count - 1);
    const auto reached = static_cast<size_t>(std::ranges::lower_bound(progress, wanted) - progress.begin());
    chosen.push_back(std::clamp(reached, chosen.back() + 1, moments.size() - count + i));
  }
  return chosen;
}

}  // namespace

Survey survey_film(Film& film, GlyphSource& glyphs) {
  film.rewind("framing");
  const Image empty = thumbnail(film, glyphs);
  Image before = empty;
  Survey survey;
  CellBounds bounds;
  while (const std::optional<int32_t> tick = film.advance()) {
    Image now = thumbnail(film, glyphs);
    Survey::Moment moment{*tick};
    for (int32_t y = 0; y < now.height(); ++y) {
      for (int32_t x = 0; x < now.width(); ++x) {
        const int32_t presence = color_gap(now.at(x, y), empty.at(x, y));
        if (presence > 0) bounds.include({x, y});
        moment.presence += presence;
        moment.change += color_gap(now.at(x, y), before.at(x, y));
      }
    }
    survey.moments.push_back(moment);
    before = std::move(now);
  }
  survey.action = action_within(film.info(), bounds);
  return survey;
}

Rect wished_crop(Film& film, const Wishes& wishes, GlyphSource& glyphs) {
  if (wishes.crop_to_action.value_or(false)) return survey_film(film, glyphs).action;
  return wishes.crop.value_or(Rect{0, 0, film.info().width, film.info().height});
}

std::vector<int32_t> telling_ticks(const Survey& survey, int32_t count) {
  const std::span<const Survey::Moment> moments = without_empty_ends(survey.moments);
  if (moments.empty()) return {};
  const auto fullest =
      static_cast<size_t>(std::ranges::max_element(moments, {}, &Survey::Moment::presence) - moments.begin());
  std::vector<size_t> chosen = spread_over(moments, std::min(static_cast<size_t>(count), moments.size()));
  const auto gap_to_fullest = [&](size_t i) { return std::max(i, fullest) - std::min(i, fullest); };
  if (chosen.size() == 1) {
    chosen[0] = fullest;
  } else if (chosen.size() > 2 && fullest != chosen.front() && fullest != chosen.back()) {
    *std::ranges::min_element(chosen.begin() + 1, chosen.end() - 1, {}, gap_to_fullest) = fullest;
  }
  std::vector<int32_t> ticks(chosen.size());
  std::ranges::transform(chosen, ticks.begin(), [&](size_t i) { return moments[i].tick; });
  return ticks;
}

}  // namespace mote::output
