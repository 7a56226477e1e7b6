#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/atoms.h"
#include "base/color.h"
#include "base/geometry.h"
#include "lang/tree.h"

namespace mote::kernel {

// A parameter's value. `type` says which member counts.
struct Value {
  lang::TypeKind type = lang::TypeKind::Int;
  int32_t integer = 0;  // Int, Bool.
  float real = 0;       // Float.
  Color color = 0;
  Vec2 vec2;
  std::string_view text;  // Glyphs, as UTF-8; an Atom's name.
  // Array: from 1 to lang::kMostListItems Ints, Floats or Colors, as their bits.
  lang::TypeKind element = lang::TypeKind::Int;
  std::span<const uint32_t> items;
};

struct Parameter {
  std::string_view name;
  Value value;
};

// What a particle block is drawn as. Its text is followed by a NUL.
struct Image {
  std::string_view file;  // Empty for a stock image.
  lang::StockImage stock = lang::StockImage::None;
  Rect region;  // In pixels. A width and a height of 0 reach to the image's edges.
  int32_t columns = 1;
  int32_t rows = 1;
  bool smooth = true;
  uint32_t file_number = 0;   // In Program::image_files.
  std::string_view named_in;  // The file of source, and the line.
  uint32_t line = 0;
};

// Which of the host's lists an effect reads, itself or through those that it starts.
struct Takes {
  bool path = false;
  bool area = false;
  bool text = false;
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
  bool takes_path = false;
  bool takes_area = false;
  bool takes_text = false;
  uint32_t body = 0;  // In Program::record_types. A variant shares it with its template.
};

}  // namespace mote::kernel
