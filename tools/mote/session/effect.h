// What mote.h says of an effect, copied so that it outlasts the world that said it.
#pragma once

#include <string>
#include <vector>

#include "base/color.h"
#include "mote/mote.h"
#include "options.h"

namespace mote::tool {

// A parameter's value. `type` says which member counts.
struct Value {
  mote_type type = MOTE_INT;
  int32_t integer = 0;  // Also a bool.
  float real = 0;
  Color color = 0;
  Vec2 vec2;
  std::string text;             // Glyphs, or an atom's name.
  std::vector<uint32_t> items;  // Of a list: the bits of its ints, floats or colours.
};

inline constexpr size_t kMostListItems = 64;

// MOTE_VOID unless it is a list's.
mote_type item_type(mote_type type);
Value item_of(const Value& list, size_t index);
// As it lies in `items`.
uint32_t item_bits(const Value& item);

struct Parameter {
  std::string name;
  Value value;
};

struct Effect {
  std::string name;
  std::string description;
  std::string file;
  std::string source;
  std::vector<Parameter> parameters;  // With their defaults.
  int32_t tick_rate = 20;
  Space space = Space::Cells;
  bool looping = false;
  bool imported = false;
  bool takes_path = false;
  bool takes_area = false;
  bool takes_text = false;
};

// Such as `[takes path, area]`. Empty if it takes none of them.
std::string what_it_takes(const Effect& effect);

// The world must have it.
Effect describe_effect(mote_world* world, const std::string& name);
// It points into `value`.
mote_value to_c(const Value& value);

}  // namespace mote::tool
