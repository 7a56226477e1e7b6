#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "lang/types.h"

namespace mote::script {

using ShapeId = uint32_t;

// Of a string's or a builder's bytes. It is the first shape of every program.
inline constexpr ShapeId kByteShape = 0;

struct Part {
  std::string_view name;
  ShapeId shape = kByteShape;
  uint32_t offset = 0;
};

struct VariantShape {
  std::string_view name;
  std::span<const Part> payload;
};

// How a type is laid out in slots. An enum is its variant's number and then the payload; a slot that holds a
// handle in one variant is zero in all others, so `handles` is true whatever the variant.
struct Shape {
  lang::TypeKind kind = lang::TypeKind::Void;
  std::string_view name;
  uint32_t width = 0;
  std::span<const Part> parts;             // Struct, Tuple, Vec2.
  std::span<const VariantShape> variants;  // Enum.
  ShapeId element = kByteShape;            // Array.
  std::span<const uint32_t> handles;       // The slots that hold one.
};

}  // namespace mote::script
