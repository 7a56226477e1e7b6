// What the simulation and drawing read of a particle. All but the first few come from lang/fields.def.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "base/atoms.h"
#include "base/color.h"
#include "lang/tables.h"

namespace mote::kernel {

enum class Trait : uint8_t {
  Owner,
  Identity,
  Tether,
  X,
  Y,
  PreviousX,
  PreviousY,
  PreviousSize,
  PreviousRotation,
  PreviousFg,
#define MOTE_FIELD(...)
#define MOTE_DRAWN(id, ...) id,
#include "lang/fields.def"
  Count,
};

enum class Hashed : uint8_t { First, Changed, No };

struct DrawnField {
  Trait trait;
  lang::Field field;
  uint32_t first;  // Of each of its words.
  Hashed hashed;
};

constexpr uint32_t to_word(uint32_t word) { return word; }
constexpr uint32_t to_word(bool truth) { return truth ? ~0U : 0; }
constexpr uint32_t to_word(float value) { return std::bit_cast<uint32_t>(value); }
constexpr uint32_t to_word(Atom atom) { return static_cast<uint32_t>(atom); }

inline constexpr std::array kDrawnFields{
#define MOTE_DRAWN(id, name, type, default_text, column, first, hash, help) \
  DrawnField{Trait::id, lang::Field::id, to_word(first), Hashed::hash},
#include "lang/fields.def"
#undef MOTE_FIELD
};

}  // namespace mote::kernel
