#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/geometry.h"
#include "mote/mote.h"

namespace mote::tool {

// The unit that an effect is in.
enum class Space { Cells, Pixels };

struct Size {
  int32_t width = 0;
  int32_t height = 0;
  friend bool operator==(Size, Size) = default;
};

// --set NAME=VALUE. The value is read once the parameter's type is known.
struct Setting {
  std::string name;
  std::string value;
};

// What to play and how: the options that play, render, trace, bench and run share.
struct Options {
  std::string what;
  std::optional<Vec2> origin;
  std::optional<Vec2> target;
  std::vector<Vec2> targets;
  std::vector<Cell> path;
  std::optional<Size> size;
  std::string map;    // A file, or "dungeon".
  std::string walls;  // The map's wall characters, if they are not the usual.
  std::string text;
  std::string text_file;
  mote_font_layout glyphs = MOTE_FONT_UNICODE;
  std::vector<Setting> settings;
  uint32_t seed = 0;
  std::optional<uint32_t> ticks;
  std::optional<uint32_t> stop_at;
  std::optional<uint32_t> capacity;
  std::optional<uint64_t> work;
  uint32_t threads = 1;
  std::string isa = "best";
};

}  // namespace mote::tool
