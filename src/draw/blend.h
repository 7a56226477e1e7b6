// Colour arithmetic on all four bytes of a pixel at once, whatever their order in a word.
#pragma once

#include <bit>
#include <cstdint>

#include "base/atoms.h"
#include "draw/scene.h"

namespace mote::draw {

constexpr Blend blend_of(Atom atom) { return atom == Atom::Add ? Blend::Add : Blend::Alpha; }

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

}  // namespace wide

// `weight` is from 0 to 255.
constexpr Word blended(Word under, Word over, uint32_t weight, Blend blend) {
  const uint64_t given = wide::spread(over) * weight;
  if (blend == Blend::Alpha) {
    return wide::gather(wide::divide_by_255(given + wide::spread(under) * (255 - weight)));
  }
  const uint64_t sum = wide::spread(under) + wide::divide_by_255(given);
  return wide::gather((sum | (sum >> 8 & wide::kOnes) * 0xff) & wide::kLowBytes);
}

}  // namespace mote::draw
