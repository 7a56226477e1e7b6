#include "api/c/values.h"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <utility>

#include "lang/color_names.h"

namespace mote::api {
namespace {

using lang::TypeKind;

struct CType {
  TypeKind kind;
  std::string_view name;
};

// In the order of their numbers.
constexpr std::array<CType, 8> kCTypes{{{TypeKind::Void, "MOTE_VOID"},
                                        {TypeKind::Int, "MOTE_INT"},
                                        {TypeKind::Float, "MOTE_FLOAT"},
                                        {TypeKind::Bool, "MOTE_BOOL"},
                                        {TypeKind::Color, "MOTE_COLOR"},
                                        {TypeKind::Vec2, "MOTE_VEC2"},
                                        {TypeKind::Atom, "MOTE_ATOM"},
                                        {TypeKind::String, "MOTE_TEXT"}}};

// Those of their items, likewise.
constexpr std::array<CType, 3> kCLists{{{TypeKind::Int, "MOTE_INT_LIST"},
                                        {TypeKind::Float, "MOTE_FLOAT_LIST"},
                                        {TypeKind::Color, "MOTE_COLOR_LIST"}}};
static_assert(MOTE_INT_LIST == kCTypes.size() && MOTE_COLOR_LIST + 1 == kCTypes.size() + kCLists.size());

size_t list_number(TypeKind element) {
  return static_cast<size_t>(std::ranges::find(kCLists, element, &CType::kind) - kCLists.begin());
}

std::optional<kernel::Value> to_list(const mote_value& value) {
  if (value.text == nullptr || value.integer < 1 || value.integer > int64_t{lang::kMostListItems})
    return std::nullopt;
  return kernel::Value{
      .type = TypeKind::Array,
      .element = kCLists[static_cast<size_t>(value.type - MOTE_INT_LIST)].kind,
      .items = {reinterpret_cast<const uint32_t*>(value.text), static_cast<size_t>(value.integer)}};
}

mote_type to_c_type(TypeKind kind) {
  if (kind == TypeKind::Glyphs) return MOTE_TEXT;
  const auto found =
      std::find_if(kCTypes.begin(), kCTypes.end(), [&](CType type) { return type.kind == kind; });
  return found == kCTypes.end() ? MOTE_VOID : static_cast<mote_type>(found - kCTypes.begin());
}

bool fits_float(double number) { return std::abs(number) <= FLT_MAX; }

}  // namespace

std::optional<TypeKind> from_c_type(mote_type type) {
  const auto index = static_cast<size_t>(type);
  return index < kCTypes.size() ? std::optional(kCTypes[index].kind) : std::nullopt;
}

std::string_view c_type_name(const kernel::Value& value) {
  if (value.type == TypeKind::Array) return kCLists[list_number(value.element)].name;
  return kCTypes[static_cast<size_t>(to_c_type(value.type))].name;
}

std::optional<script::Value> to_script_value(const mote_value& value) {
  const std::optional<TypeKind> type = from_c_type(value.type);
  switch (value.type) {
    case MOTE_VOID: return script::Value{};
    case MOTE_INT: return script::Value{.type = *type, .integer = value.integer};
    case MOTE_FLOAT: return script::Value{.type = *type, .real = value.x};
    case MOTE_BOOL: return script::Value{.type = *type, .integer = value.integer != 0 ? 1 : 0};
    case MOTE_VEC2: return script::Value{.type = *type, .x = value.x, .y = value.y};
    case MOTE_COLOR:
      if (!std::in_range<Color>(value.integer)) return std::nullopt;
      return script::Value{.type = *type, .integer = value.integer};
    case MOTE_ATOM:
    case MOTE_TEXT:
      if (value.text == nullptr) return std::nullopt;
      return script::Value{.type = *type, .text = value.text};
    default: return std::nullopt;
  }
}

std::optional<kernel::Value> to_effect_value(const mote_value& value) {
  if (value.type >= MOTE_INT_LIST && value.type <= MOTE_COLOR_LIST) return to_list(value);
  const std::optional<script::Value> wide = to_script_value(value);
  if (!wide || !fits_float(wide->real) || !fits_float(wide->x) || !fits_float(wide->y)) return std::nullopt;
  if (wide->type == TypeKind::Color) {
    return kernel::Value{.type = TypeKind::Color, .color = static_cast<Color>(wide->integer)};
  }
  if (!std::in_range<int32_t>(wide->integer)) return std::nullopt;
  return kernel::Value{.type = wide->type == TypeKind::String ? TypeKind::Glyphs : wide->type,
                       .integer = static_cast<int32_t>(wide->integer),
                       .real = static_cast<float>(wide->real),
                       .vec2 = {static_cast<float>(wide->x), static_cast<float>(wide->y)},
                       .text = wide->text};
}

mote_value to_c_value(const script::Value& value) {
  return {.type = to_c_type(value.type),
          .integer = value.integer,
          .x = value.type == TypeKind::Float ? value.real : value.x,
          .y = value.y,
          .text = c_text(value.text)};
}

mote_value to_c_value(const kernel::Value& value) {
  if (value.type == TypeKind::Array) {
    return {.type = MOTE_INT_LIST + static_cast<mote_type>(list_number(value.element)),
            .integer = std::ssize(value.items),
            .text = reinterpret_cast<const char*>(value.items.data())};
  }
  int64_t integer = value.type == TypeKind::Color ? int64_t{value.color} : int64_t{value.integer};
  if (value.type == TypeKind::Bool) integer = integer != 0 ? 1 : 0;
  return to_c_value(script::Value{value.type, integer, value.real, value.vec2.x, value.vec2.y, value.text});
}

}  // namespace mote::api

bool mote_parse_color(const char* text, uint32_t* color) {
  if (text == nullptr || color == nullptr) return false;
  const std::optional<mote::Color> found =
      *text == '#' ? mote::lang::color_from_hex(text) : mote::lang::color_from_name(text);
  if (found) *color = *found;
  return found.has_value();
}
