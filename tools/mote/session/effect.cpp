#include "session/effect.h"

namespace mote::tool {
namespace {

Value from_c(const mote_value& value) {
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

Effect describe_effect(mote_world* world, const std::string& name) {
  const mote_effect& found = *mote_find_effect(world, name.c_str());
  Effect effect{.name = name,
                .description = found.description,
                .file = found.file,
                .source = found.source,
                .tick_rate = found.tick_rate,
                .space = found.in_pixels ? Space::Pixels : Space::Cells,
                .looping = found.looping,
                .imported = found.imported};
  while (const mote_parameter* parameter = mote_parameter_at(world, name.c_str(), effect.parameters.size()))
    effect.parameters.push_back({parameter->name, from_c(parameter->value)});
  return effect;
}

mote_value to_c(const Value& value) {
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
