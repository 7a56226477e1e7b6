#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/atoms.h"
#include "base/color.h"
#include "base/geometry.h"
#include "lang/types.h"

namespace mote::kernel {

// A parameter's value. `type` says which member counts.
struct Value {
  lang::TypeKind type = lang::TypeKind::Int;
  int32_t integer = 0;  // Int, Bool.
  float real = 0;       // Float.
  Color color = 0;
  Vec2 vec2;
  std::string_view text;  // Glyphs, as UTF-8; an Atom's name.
};

struct Parameter {
  std::string_view name;
  Value value;
};

// All text here is followed by a NUL.
struct EffectInfo {
  std::string_view name;
  std::string_view description;
  std::string_view file;
  std::string_view source;
  std::span<const Parameter> parameters;  // With their defaults.
  int32_t tick_rate = 20;
  Atom space = Atom::Cells;
  bool looping = false;  // With its defaults, it ends only when stopped.
  bool imported = false;
  uint32_t body = 0;  // In Program::record_types. A variant shares it with its template.
};

}  // namespace mote::kernel
