#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace mote::lang {

inline constexpr uint32_t kMostListItems = 64;  // Of a list parameter.

struct Node;
struct Type;

enum class TypeKind : uint8_t {
  Error,  // Never in a tree that passed the check.
  Void,
  Int,    // 64 bits in scripts, 32 in effects.
  Float,  // Likewise.
  Bool,
  Atom,
  Color,
  Vec2,
  Glyph,     // One code point, or 0 for none. Effects only.
  Glyphs,    // A list of code points. Effects only.
  String,    // Scripts only.
  StrBuild,  // Scripts only.
  Struct,
  Enum,  // In effects, only without payloads.
  Array,
  Tuple,  // Several results. Its members have no names.
};

struct Member {
  std::string_view name;
  const Type* type = nullptr;
};

struct Variant {
  std::string_view name;
  std::span<const Type* const> payload;
};

struct Type {
  TypeKind kind = TypeKind::Error;
  std::string_view name;          // As a user would write it.
  const Type* element = nullptr;  // Array.
  // Arrays in effects are lists whose length is known. It is 0 for what comes from a function's `[]T`
  // parameter, whose length is known once the call is inlined; such a list is only ever a Local.
  uint32_t length = 0;
  // The type of an effect's list parameter: an Array of Int, Float or Color whose `length` is 0, since only
  // the running effect knows it. It is kept in one word, as Glyphs are, and may be passed for a function's
  // `[]T`. A default or a `start` gives it a Construct of 1 to kMostListItems constants, or another value of
  // this type.
  bool by_handle = false;
  std::span<const Member> members;    // Struct, Tuple.
  std::span<const Variant> variants;  // Enum.
};

}  // namespace mote::lang
