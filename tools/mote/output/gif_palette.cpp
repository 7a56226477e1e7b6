#include "output/gif_palette.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/random.h"

namespace mote::output {
namespace {

using Shade = std::array<double, 3>;

constexpr size_t kMostCounted = size_t{1} << 16;
constexpr size_t kCachedMixes = size_t{1} << 18;
constexpr int kRefinements = 3;
// The eye is keenest for green and dullest for blue.
constexpr std::array<int32_t, 3> kKeenness{3, 4, 2};
constexpr std::array<uint8_t, 16> kBayerMatrix{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};

struct Swatch {
  Rgba color;
  double weight = 0;

  Shade shade() const { return {1.0 * color.r, 1.0 * color.g, 1.0 * color.b}; }
};

// The weighted mean and spread of some swatches.
struct Moments {
  double weight = 0;
  Shade sum{};
  Shade squares{};

  void add(const Swatch& swatch) {
    weight += swatch.weight;
    const Shade shade = swatch.shade();
    for (size_t c = 0; c < 3; ++c) {
      sum[c] += swatch.weight * shade[c];
      squares[c] += swatch.weight * shade[c] * shade[c];
    }
  }
  double spread(size_t c) const { return kKeenness[c] * (squares[c] - sum[c] * sum[c] / weight); }
  Rgba mean() const {
    const auto channel = [&](size_t c) { return static_cast<uint8_t>(std::lround(sum[c] / weight)); };
    return {channel(0), channel(1), channel(2)};
  }
};

struct Cluster {
  std::span<Swatch> swatches;
  Moments moments;

  explicit Cluster(std::span<Swatch> members) : swatches(members) {
    for (const Swatch& swatch : members) moments.add(swatch);
  }
  double spread() const {
    return swatches.size() < 2 ? -1 : moments.spread(0) + moments.spread(1) + moments.spread(2);
  }
};

// Splits the cluster with the most spread at its mean, again and again.
std::vector<Rgba> split_into(std::span<Swatch> swatches, size_t count) {
  std::vector<Cluster> clusters{Cluster(swatches)};
  while (clusters.size() < std::min(count, swatches.size())) {
    Cluster& widest = *std::ranges::max_element(clusters, {}, &Cluster::spread);
    const size_t axis = std::ranges::max({size_t{0}, size_t{1}, size_t{2}}, {},
                                         [&](size_t c) { return widest.moments.spread(c); });
    const double mean = widest.moments.sum[axis] / widest.moments.weight;
    const std::span<Swatch> members = widest.swatches;
    const auto high = std::partition(members.begin(), members.end(),
                                     [&](const Swatch& s) { return s.shade()[axis] < mean; });
    const size_t low = std::clamp<size_t>(static_cast<size_t>(high - members.begin()), 1, members.size() - 1);
    widest = Cluster(members.first(low));
    clusters.emplace_back(members.subspan(low));
  }
  std::vector<Rgba> means(clusters.size());
  std::ranges::transform(clusters, means.begin(),
                         [](const Cluster& cluster) { return cluster.moments.mean(); });
  return means;
}

using Offset = std::array<int32_t, 3>;

Offset offset_between(Rgba from, Rgba to) { return {to.r - from.r, to.g - from.g, to.b - from.b}; }

int32_t seen_product(const Offset& a, const Offset& b) {
  return kKeenness[0] * a[0] * b[0] + kKeenness[1] * a[1] * b[1] + kKeenness[2] * a[2] * b[2];
}

size_t nearest_in(std::span<const Rgba> palette, Rgba color) {
  size_t nearest = 0;
  int32_t least = INT32_MAX;
  for (size_t i = 0; i < palette.size(); ++i) {
    const Offset offset = offset_between(palette[i], color);
    if (const int32_t error = seen_product(offset, offset); error < least) {
      least = error;
      nearest = i;
    }
  }
  return nearest;
}

// One round of k-means over the colours from `first` on.
void refine(std::span<Rgba> palette, size_t first, std::span<const Swatch> swatches) {
  std::vector<Moments> served(palette.size());
  for (const Swatch& swatch : swatches) served[nearest_in(palette, swatch.color)].add(swatch);
  for (size_t i = first; i < palette.size(); ++i) {
    if (served[i].weight > 0) palette[i] = served[i].mean();
  }
}

}  // namespace

void ColorCensus::count(const Image& frame) {
  const std::span<const Rgba> pixels = frame.pixels();
  for (size_t start = 0, end = 0; start < pixels.size(); start = end) {
    while (end < pixels.size() && pixels[end] == pixels[start]) ++end;
    count_run(pixels[start], end - start);
  }
}

// Once the table is full, a new colour counts as the middle of its coarse neighbourhood.
void ColorCensus::count_run(Rgba color, uint64_t pixels) {
  const Color exact = to_color(color) | 0xff;
  const bool has_room = counts_.size() < kMostCounted || counts_.contains(exact);
  counts_[has_room ? exact : (exact & 0xf8f8f8ff) | 0x04040400] += pixels;
}

std::vector<Rgba> ColorCensus::palette(size_t most) const {
  std::vector<std::pair<uint64_t, Color>> by_count;
  by_count.reserve(counts_.size());
  uint64_t total = 0;
  for (const auto& [color, count] : counts_) {
    by_count.emplace_back(count, color);
    total += count;
  }
  std::ranges::sort(by_count, std::greater());

  // Large flat areas keep their exact colour. Among the rest, a root keeps rare sparks from being outvoted.
  std::vector<Rgba> palette;
  std::vector<Swatch> rest;
  for (const auto& [count, color] : by_count) {
    if (by_count.size() <= most || (count > total / 200 && palette.size() <= most / 8)) {
      palette.push_back(to_bytes(color));
    } else {
      rest.push_back({to_bytes(color), std::sqrt(static_cast<double>(count))});
    }
  }
  if (rest.empty()) return palette;
  const size_t exact = palette.size();
  for (const Rgba mean : split_into(rest, most - exact)) palette.push_back(mean);
  for (int round = 0; round < kRefinements; ++round) refine(palette, exact, rest);
  return palette;
}

Indexer::Indexer(std::vector<Rgba> palette, bool dither)
    : palette_(std::move(palette)), dither_(dither), cache_(kCachedMixes) {}

std::vector<uint8_t> Indexer::index(const Image& frame) {
  std::vector<uint8_t> places(frame.pixels().size());
  uint8_t* place = places.data();
  Rgba last = frame.at(0, 0);
  Mix mix = mix_for(last);
  for (int32_t y = 0; y < frame.height(); ++y) {
    for (int32_t x = 0; x < frame.width(); ++x) {
      if (frame.at(x, y) != last) {
        last = frame.at(x, y);
        mix = mix_for(last);
      }
      const uint8_t threshold = kBayerMatrix[static_cast<size_t>(y & 3) * 4 + static_cast<size_t>(x & 3)];
      *place++ = threshold < mix.other_sixteenths ? mix.other : mix.nearest;
    }
  }
  return places;
}

const Indexer::Mix& Indexer::mix_for(Rgba color) {
  constexpr int32_t kUnseenError = 16;
  // Two colours far apart may average to the right one, but look like noise.
  constexpr double kNoisePenalty = 0.15;
  const Color key = to_color(color) | 0xff;
  Mix& cached = cache_[mix(key) % kCachedMixes];
  if (cached.color == key) return cached;

  cached = {key, static_cast<uint8_t>(nearest_in(palette_, color))};
  const Offset error = offset_between(palette_[cached.nearest], color);
  const int32_t plain_error = seen_product(error, error);
  if (!dither_ || plain_error <= kUnseenError) return cached;
  double least = plain_error;
  for (size_t i = 0; i < palette_.size(); ++i) {
    const Offset step = offset_between(palette_[cached.nearest], palette_[i]);
    const int32_t along = seen_product(error, step);
    if (along <= 0) continue;
    const double span = seen_product(step, step);
    const double share = along / span;
    if (const double left = plain_error - along * share + kNoisePenalty * span * share; left < least) {
      least = left;
      cached.other = static_cast<uint8_t>(i);
      cached.other_sixteenths = static_cast<uint8_t>(std::lround(16 * share));
    }
  }
  return cached;
}

}  // namespace mote::output
