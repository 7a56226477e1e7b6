// What all the functions of a program being compiled share.
#pragma once

#include <unordered_map>
#include <vector>

#include "script/compiler/facts.h"
#include "script/compiler/shapes.h"
#include "script/machine.h"
#include "script/program.h"

namespace mote::script {

struct Compilation {
  Compilation(const lang::Module& module, const CompileOptions& options, Arena& arena)
      : module(module), options(options), arena(arena), shapes(arena) {}

  ShapeId shape_id(const Node& node) { return shapes.of(node.type, node.range); }
  const Shape& shape(const Node& node) { return shapes[shape_id(node)]; }
  uint32_t width(const Node& node) { return shape(node).width; }
  // Where a Member, With or Payload node's part is within its first child.
  uint32_t offset(const Node& node);
  // The slot of a Literal that is not a string.
  Slot literal(const Node& node) const;

  uint32_t take_global_slots(uint32_t count, Range use);
  uint32_t string_slot(const Node& literal);
  // It will be compiled, if it is not yet.
  uint32_t routine_index(const lang::Function& function);
  // The steps that running these instructions once is charged.
  uint32_t steps_between(size_t first, size_t end) const;

  const lang::Module& module;
  CompileOptions options;
  Arena& arena;
  Shapes shapes;
  Facts facts;

  std::vector<Instruction> code;
  std::vector<Origin> origins;
  std::vector<uint64_t> weight_before{0};  // For each instruction, and the end.
  std::vector<Site> sites;
  std::vector<LaneLoop> lane_loops;
  std::vector<const lang::Function*> functions;  // One for each routine.
  std::unordered_map<const lang::Function*, uint32_t> routine_indices;
  std::unordered_map<const lang::Function*, uint32_t> extern_indices;
  std::vector<Global> globals;
  std::vector<StringLiteral> literals;
  std::unordered_map<std::string_view, uint32_t> literal_slots;
  uint32_t global_slots = 0;
  // Nodes that the optional analyses may still look at, so that compiling stays linear in the source.
  int64_t analysis_fuel = 4'000'000;
};

}  // namespace mote::script
