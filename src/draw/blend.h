// Colour arithmetic on all four bytes of a pixel at once, whatever their order in a word.
#pragma once

#include <bit>
#include <cstdint>

#include "base/atoms.h"
#include "draw/scene.h"

namespace mote::draw {

constexpr Blend blend_of(Atom atom) {
  switch (atom) {
    case Atom::Add: return Blend::Add;
    case Atom::Premultiplied: return Blend::Premultiplied;
    case Atom::Multiply: return Blend::Multiply;
    case Atom::Screen: return Blend::Screen;
    default: return Blend::Alpha;
  }
}
// The two that every host has, and that the quick loops serve.
constexpr bool is_basic(Blend blend) { return blend == Blend::Alpha || blend == Blend::Add; }

// How much of a glow's colour shows at this squared distance from its middle, where its edge is 1.
constexpr double glow_share(double squared) {
  return squared < 1 ? (1 - squared) * (1 - squared) * (1 - squared) : 0;
}

// The bytes of an Rgba, as they lie in memory.
using Word = uint32_t;

constexpr Word word_of(Color color) {
  if constexpr (std::endian::native == std::endian::big) return color;
  return color >> 24 | (color >> 8 & 0xff00) | (color << 8 & 0xff0000) | color << 24;
}
constexpr Word opaque_word(Color color) { return word_of(color) | word_of(0xff); }

// The colour's alpha times `share`, from 0 to 255. NaN gives 0. The share is clamped by its bits, which
// compilers will vectorise where they will not a comparison of floats.
inline uint32_t weight_of(Color color, float share) {
  constexpr int32_t kOne = std::bit_cast<int32_t>(1.0F);
  constexpr uint32_t kInfinity = 0x7f800000;
  const int32_t positive =
      std::bit_cast<int32_t>(share) & -static_cast<int32_t>(std::bit_cast<uint32_t>(share) <= kInfinity);
  const auto clamped = std::bit_cast<float>(positive < kOne ? positive : kOne);
  const auto half_steps = static_cast<float>(static_cast<int32_t>(2 * alpha(color)));
  return static_cast<uint32_t>(static_cast<int32_t>(half_steps * clamped) + 1) / 2;
}

namespace wide {

inline constexpr uint64_t kOnes = 0x0001'0001'0001'0001;
inline constexpr uint64_t kLowBytes = kOnes * 0xff;

constexpr uint64_t spread(Word word) { return (word | uint64_t{word} << 24) & kLowBytes; }
constexpr Word gather(uint64_t channels) { return static_cast<Word>(channels | channels >> 24); }

// To the nearest whole number.
constexpr uint64_t divide_by_255(uint64_t channels) {
  const uint64_t biased = channels + kOnes * 128;
  return (biased + (biased >> 8 & kLowBytes)) >> 8 & kLowBytes;
}

// Of channels below 512.
constexpr Word saturate(uint64_t sum) { return gather((sum | (sum >> 8 & kOnes) * 0xff) & kLowBytes); }

}  // namespace wide

// For a basic blend. `weight` is from 0 to 255.
constexpr Word blended(Word under, Word over, uint32_t weight, Blend blend) {
  const uint64_t given = wide::spread(over) * weight;
  if (blend == Blend::Alpha) {
    return wide::gather(wide::divide_by_255(given + wide::spread(under) * (255 - weight)));
  }
  return wide::saturate(wide::spread(under) + wide::divide_by_255(given));
}

// All four bytes times `weight`, which is from 0 to 255.
constexpr uint32_t scaled(uint32_t bytes, uint32_t weight) {
  return wide::gather(wide::divide_by_255(wide::spread(bytes) * weight));
}

constexpr Color premultiplied(Color color) { return scaled(color | 0xff, alpha(color)); }
// What a particle of this colour puts down, premultiplied.
constexpr Color paint_of(Color color, Blend blend) {
  return blend == Blend::Premultiplied ? color : premultiplied(color);
}
// The colour of a particle that puts down only a share of that.
inline Color faded(Color color, float share, Blend blend) {
  if (blend == Blend::Premultiplied) return scaled(color, weight_of(kWhite, share));
  return (color & ~Color{0xff}) | weight_of(color, share);
}

constexpr uint32_t brightness(uint32_t r, uint32_t g, uint32_t b) { return (54 * r + 183 * g + 19 * b) >> 8; }

// Each byte times the one in its place.
constexpr uint32_t modulated(uint32_t a, uint32_t b) {
  const auto product = [&](int from, int to) {
    return uint64_t{(a >> from & 0xff) * (b >> from & 0xff)} << to;
  };
  return wide::gather(
      wide::divide_by_255(product(0, 0) | product(8, 32) | product(16, 16) | product(24, 48)));
}

constexpr Word screened(Word under, Word over) { return ~modulated(~under, ~over); }

// Any blend. Both colours are premultiplied.
constexpr Word composited(Word under, Color paint, Blend blend) {
  if (blend == Blend::Screen) return screened(under, word_of(paint));
  const uint32_t clear = 255 - alpha(paint);
  if (blend == Blend::Multiply) {
    // What will show through the pixel is not known, so it can only be darkened.
    const Color filter = paint + clear * 0x01010101;
    const Word through = word_of(0xff);
    return modulated(under ^ through, word_of((filter & ~Color{0xff}) |
                                              brightness(red(filter), green(filter), blue(filter)))) ^
           through;
  }
  const uint64_t kept = wide::spread(under);
  return wide::saturate((blend == Blend::Add ? kept : wide::divide_by_255(kept * clear)) +
                        wide::spread(word_of(paint)));
}

}  // namespace mote::draw
