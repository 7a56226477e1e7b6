#include "session/effect.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cstring>

namespace mote::tool {
namespace {

Value from_c(const mote_value& value) {
  if (item_type(value.type) != MOTE_VOID) {
    Value list{.type = value.type, .items = std::vector<uint32_t>(static_cast<size_t>(value.integer))};
    std::memcpy(list.items.data(), value.text, list.items.size() * sizeof(uint32_t));
    return list;
  }
  const auto x = static_cast<float>(value.x);
  switch (value.type) {
    case MOTE_FLOAT: return {.type = value.type, .real = x};
    case MOTE_COLOR: return {.type = value.type, .color = static_cast<Color>(value.integer)};
    case MOTE_VEC2: return {.type = value.type, .vec2 = {x, static_cast<float>(value.y)}};
    case MOTE_ATOM:
    case MOTE_TEXT: return {.type = value.type, .text = value.text};
    default: return {.type = value.type, .integer = static_cast<int32_t>(value.integer)};
  }
}

}  // namespace

mote_type item_type(mote_type type) {
  switch (type) {
    case MOTE_INT_LIST: return MOTE_INT;
    case MOTE_FLOAT_LIST: return MOTE_FLOAT;
    case MOTE_COLOR_LIST: return MOTE_COLOR;
    default: return MOTE_VOID;
  }
}

Value item_of(const Value& list, size_t index) {
  const uint32_t bits = list.items[index];
  return {.type = item_type(list.type),
          .integer = std::bit_cast<int32_t>(bits),
          .real = std::bit_cast<float>(bits),
          .color = bits};
}

uint32_t item_bits(const Value& item) {
  if (item.type == MOTE_COLOR) return item.color;
  return item.type == MOTE_FLOAT ? std::bit_cast<uint32_t>(item.real) : std::bit_cast<uint32_t>(item.integer);
}

std::string what_it_takes(const Effect& effect) {
  std::vector<std::string_view> words;
  if (effect.takes_path) words.emplace_back("path");
  if (effect.takes_area) words.emplace_back("area");
  if (effect.takes_text) words.emplace_back("text");
  return words.empty() ? "" : fmt::format("[takes {}]", fmt::join(words, ", "));
}

Effect describe_effect(mote_world* world, const std::string& name) {
  const mote_effect& found = *mote_find_effect(world, name.c_str());
  Effect effect{.name = name,
                .description = found.description,
                .file = found.file,
                .source = found.source,
                .tick_rate = found.tick_rate,
                .space = found.in_pixels ? Space::Pixels : Space::Cells,
                .looping = found.looping,
                .imported = found.imported,
                .takes_path = found.takes_path,
                .takes_area = found.takes_area,
                .takes_text = found.takes_text};
  while (const mote_parameter* parameter = mote_parameter_at(world, name.c_str(), effect.parameters.size()))
    effect.parameters.push_back(
        {parameter->name, from_c(*mote_get_default(world, name.c_str(), parameter->name))});
  return effect;
}

mote_value to_c(const Value& value) {
  if (item_type(value.type) != MOTE_VOID) {
    return {.type = value.type,
            .integer = std::ssize(value.items),
            .text = reinterpret_cast<const char*>(value.items.data())};
  }
  switch (value.type) {
    case MOTE_FLOAT: return {.type = value.type, .x = value.real};
    case MOTE_COLOR: return {.type = value.type, .integer = value.color};
    case MOTE_VEC2: return {.type = value.type, .x = value.vec2.x, .y = value.vec2.y};
    case MOTE_ATOM:
    case MOTE_TEXT: return {.type = value.type, .text = value.text.c_str()};
    default: return {.type = value.type, .integer = value.integer};
  }
}

}  // namespace mote::tool
