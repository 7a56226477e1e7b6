// A Game's arguments: mostly ordinary, and sometimes from the edges. Braces fix the order of the rolls.
#include <bit>
#include <cfloat>
#include <cmath>

#include "targets/game.h"

namespace mote::fuzz {

float Game::any_number() {
  if (!dice_.one_in(24)) return static_cast<float>(dice_.below(64)) / 4;
  return dice_.pick(
      {-1.F, -0.F, 1e-42F, 65.F, 4097.F, -1e6F, 0x1p31F, -0x1p31F, 1e20F, FLT_MAX, -FLT_MAX, INFINITY, NAN});
}

int32_t Game::any_integer() {
  if (!dice_.one_in(16)) return dice_.between(0, 20);
  return dice_.pick({-1, -9, 255, 4096, 4097, 1 << 24, INT32_MAX - 9, INT32_MAX, INT32_MIN});
}

mote_vec2 Game::any_point() { return {any_number(), any_number()}; }

mote_rect Game::any_area() { return {any_integer(), any_integer(), any_integer(), any_integer()}; }

mote_value Game::any_value() {
  const mote_type type =
      dice_.one_in(10) ? dice_.pick({-1, MOTE_COLOR_LIST + 1}) : dice_.between(0, MOTE_TEXT);
  const int64_t integer = dice_.one_in(16) ? dice_.pick({INT64_MIN, INT64_MAX}) : any_integer();
  const char* text = dice_.pick<const char*>({"left", "", "héros", "\x1b[2J", "\xff\xc0", "a\nb", nullptr});
  return {type, integer, any_number(), any_number(), text};
}

mote_value Game::any_list() {
  items_[dice_.below(4)] =
      dice_.one_in(2) ? std::bit_cast<uint32_t>(any_number()) : static_cast<uint32_t>(any_integer());
  return {dice_.between(MOTE_INT_LIST, MOTE_COLOR_LIST), dice_.pick({1, 2, 4, 4, 64, 65, 0, -1}), 0, 0,
          dice_.one_in(16) ? nullptr : reinterpret_cast<const char*>(items_.data())};
}

mote_draw_options Game::any_draw_options() {
  return {.size = sizeof(mote_draw_options),
          .by_layer = dice_.one_in(2),
          .lowest_layer = dice_.between(-2, 1),
          .highest_layer = any_integer(),
          .instance = dice_.one_in(3) ? any_instance() : 0,
          .light = dice_.between(0, MOTE_LIGHT_ONLY + 1),
          .whole_pixels = dice_.one_in(2),
          .without_text = dice_.one_in(4),
          .without_script = dice_.one_in(4)};
}

mote_parameter Game::any_parameter() {
  if (dice_.one_in(5)) return {dice_.pick({"colors", "sizes", "pace"}), any_list()};
  mote_parameter parameter = dice_.pick<mote_parameter>({{"pace", {MOTE_FLOAT}},
                                                         {"amount", {MOTE_INT}},
                                                         {"mark", {MOTE_TEXT}},
                                                         {"tint", {MOTE_COLOR}},
                                                         {"loud", {MOTE_BOOL}},
                                                         {"lift", {MOTE_VEC2}},
                                                         {"side", {MOTE_ATOM}},
                                                         {"colors", {MOTE_COLOR}},
                                                         {"pase\x1b"},
                                                         {nullptr}});
  const mote_type type = parameter.value.type;
  parameter.value = any_value();
  if (!dice_.one_in(8)) parameter.value.type = type;
  return parameter;
}

}  // namespace mote::fuzz
