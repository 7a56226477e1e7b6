#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "base/arena.h"
#include "base/diagnostics.h"
#include "script/shape.h"

namespace mote::script {

// Lays out the types that a program uses.
class Shapes {
 public:
  static constexpr uint32_t kMostWidth = 4096;

  explicit Shapes(Arena& arena);

  // Refuses, at `use`, a type that is too large.
  ShapeId of(const lang::Type* type, Range use);
  // The values side by side, to be joined as text.
  ShapeId row_of(std::span<const ShapeId> values);
  const Shape& operator[](ShapeId id) const { return shapes_[id]; }
  std::span<const Shape> finish() { return arena_.copy(shapes_); }

 private:
  ShapeId lay_out(const lang::Type* type);
  void lay_out_members(const lang::Type& type, Shape& shape);
  void lay_out_variants(const lang::Type& type, Shape& shape);
  Part place(std::string_view name, ShapeId id, uint32_t offset, Shape& whole,
             std::vector<uint32_t>& handles);
  ShapeId add(const Shape& shape);

  Arena& arena_;
  std::deque<Shape> shapes_;
  std::unordered_map<const lang::Type*, ShapeId> ids_;
  ShapeId float_ = kByteShape;
  Range use_;
  size_t total_handles_ = 0;
};

}  // namespace mote::script
