#include "script/compiler/shapes.h"

#include <algorithm>
#include <array>

#include "script/compiler/refusal.h"

namespace mote::script {
namespace {

constexpr size_t kMostHandlesInAll = 1'000'000;
constexpr std::array<uint32_t, 1> kOnlyAHandle{0};

}  // namespace

Shapes::Shapes(Arena& arena) : arena_(arena) {
  add({});
  float_ = add({.kind = lang::TypeKind::Float, .width = 1});
}

ShapeId Shapes::add(const Shape& shape) {
  shapes_.push_back(shape);
  return static_cast<ShapeId>(shapes_.size() - 1);
}

ShapeId Shapes::of(const lang::Type* type, Range use) {
  use_ = use;
  return lay_out(type);
}

ShapeId Shapes::row_of(std::span<const ShapeId> values) {
  Shape row{.kind = lang::TypeKind::Tuple};
  std::vector<Part> parts;
  for (const ShapeId value : values) {
    parts.push_back({{}, value, row.width});
    row.width += shapes_[value].width;
  }
  row.parts = arena_.copy(parts);
  return add(row);
}

ShapeId Shapes::lay_out(const lang::Type* type) {
  using lang::TypeKind;
  if (const auto known = ids_.find(type); known != ids_.end()) return known->second;
  Shape shape{.kind = type->kind, .width = type->kind == TypeKind::Void ? 0U : 1U};
  switch (type->kind) {
    case TypeKind::Array: shape.element = lay_out(type->element); [[fallthrough]];
    case TypeKind::String:
    case TypeKind::StrBuild: shape.handles = kOnlyAHandle; break;
    case TypeKind::Vec2:
      shape.width = 2;
      shape.parts = arena_.copy(std::array{Part{"x", float_, 0}, Part{"y", float_, 1}});
      break;
    case TypeKind::Struct:
    case TypeKind::Tuple: lay_out_members(*type, shape); break;
    case TypeKind::Enum: lay_out_variants(*type, shape); break;
    default: break;
  }
  return ids_[type] = add(shape);
}

Part Shapes::place(std::string_view name, ShapeId id, uint32_t offset, Shape& whole,
                   std::vector<uint32_t>& handles) {
  const Shape& part = shapes_[id];
  whole.width = std::max(whole.width, offset + part.width);
  total_handles_ += part.handles.size();
  if (whole.width > kMostWidth || total_handles_ > kMostHandlesInAll) {
    throw Refusal{Code::Limit, use_,
                  "`" + std::string(whole.name) + "` is too large: a value may take " +
                      std::to_string(kMostWidth * 8) + " bytes",
                  "keep large data in an array"};
  }
  for (const uint32_t handle : part.handles) handles.push_back(offset + handle);
  return {name.empty() ? name : arena_.text(name), id, offset};
}

void Shapes::lay_out_members(const lang::Type& type, Shape& shape) {
  shape.name = arena_.text(type.name.empty() ? "results" : type.name);
  std::vector<Part> parts;
  std::vector<uint32_t> handles;
  for (const lang::Member& member : type.members) {
    parts.push_back(
        place(member.name, lay_out(member.type), parts.empty() ? 0 : shape.width, shape, handles));
  }
  shape.parts = arena_.copy(parts);
  shape.handles = arena_.copy(handles);
}

// Payloads without handles share their slots; those with handles come after, each in slots of its own.
void Shapes::lay_out_variants(const lang::Type& type, Shape& shape) {
  shape.name = arena_.text(type.name);
  const std::span<VariantShape> variants =
      arena_.array<VariantShape>(std::max<size_t>(type.variants.size(), 1));
  std::vector<uint32_t> handles;
  const auto holds_handles = [this](const lang::Type* value) {
    return !shapes_[lay_out(value)].handles.empty();
  };
  for (const bool with_handles : {false, true}) {
    for (size_t i = 0; i < type.variants.size(); ++i) {
      const lang::Variant& variant = type.variants[i];
      if (std::ranges::any_of(variant.payload, holds_handles) != with_handles) continue;
      std::vector<Part> payload;
      uint32_t offset = with_handles ? shape.width : 1;
      for (const lang::Type* value : variant.payload) {
        payload.push_back(place({}, lay_out(value), offset, shape, handles));
        offset += shapes_[payload.back().shape].width;
      }
      variants[i] = {arena_.text(variant.name), arena_.copy(payload)};
    }
  }
  shape.variants = variants;
  shape.handles = arena_.copy(handles);
}

}  // namespace mote::script
