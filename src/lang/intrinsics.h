#pragma once

#include <array>
#include <string_view>

#include "lang/tables.h"

namespace mote::lang {

// What the checker itself turns into nodes, because no one signature fits it. For the manual and for hints.
struct IntrinsicRow {
  Where where;
  std::string_view name;
  std::string_view signature;  // Empty for a constant.
  std::string_view help;
};

// clang-format off
inline constexpr std::array<IntrinsicRow, 13> kIntrinsics{{
  {Where::Both, "pi", "", "Half a turn in radians."},
  {Where::Both, "tau", "", "A whole turn in radians."},
  {Where::Both, "forever", "", "A `lifetime` with no end."},
  {Where::Both, "to_int", "(x: number or bool) -> int", "Drops the fraction; NaN gives 0."},
  {Where::Both, "to_float", "(x: number or bool) -> float", "The same number as a float."},
  {Where::Both, "to_bool", "(x: number or bool) -> bool", "Whether it is not 0."},
  {Where::Both, "vec2", "(x: float, y: float) -> vec2", "A point or a direction."},
  {Where::Both, "len", "(items: []T or glyphs) -> int", "How many items it holds. Also written `items.len`."},
  {Where::Both, "get", "(items: []T, i: int) -> T", "The same as `items[i]`."},
  {Where::Scripts, "set", "(array: []T, i: int, value: T)", "The same as `array[i] = value`."},
  {Where::Scripts, "array_new", "(Type, room: int) -> []Type", "An empty array of that type, which grows."},
  {Where::Effects, "pick", "(list: []T) -> T", "One item, at random."},
  {Where::Effects, "by_heading", "(choices: glyphs) -> glyph", "The glyph for the particle's `heading`: 4 or 8, clockwise from east."},
}};
// clang-format on

}  // namespace mote::lang
