#include "script/compiler/compilation.h"

#include "script/compiler/refusal.h"

namespace mote::script {
namespace {

constexpr uint32_t kMostGlobalSlots = 1 << 20;
constexpr uint64_t kWeightPerStep = 4;

}  // namespace

uint32_t Compilation::offset(const Node& node) {
  const Shape& whole = shape(*node.children[0]);
  if (node.kind != NodeKind::Payload) return whole.parts[node.index].offset;
  return whole.variants[node.index].payload[static_cast<size_t>(node.integer)].offset;
}

Slot Compilation::literal(const Node& node) const {
  switch (node.type->kind) {
    case TypeKind::Float: return slot_of(node.real);
    case TypeKind::Atom: return atom_of(module.atoms[static_cast<size_t>(node.integer)]);
    case TypeKind::Color: return static_cast<Color>(node.integer);
    default: return slot_of(node.integer);
  }
}

uint32_t Compilation::take_global_slots(uint32_t count, Range use) {
  if (global_slots + count > kMostGlobalSlots) {
    throw Refusal{
        Code::Limit, use,
        "the module variables take more than " + std::to_string(kMostGlobalSlots * sizeof(Slot)) + " bytes",
        "keep large data in an array"};
  }
  global_slots += count;
  return global_slots - count;
}

uint32_t Compilation::string_slot(const Node& literal) {
  const auto [entry, is_new] = literal_slots.try_emplace(literal.text, global_slots);
  if (is_new) literals.push_back({arena.text(literal.text), take_global_slots(1, literal.range)});
  return entry->second;
}

uint32_t Compilation::routine_index(const lang::Function& function) {
  const auto [entry, is_new] =
      routine_indices.try_emplace(&function, static_cast<uint32_t>(functions.size()));
  if (is_new) functions.push_back(&function);
  return entry->second;
}

uint32_t Compilation::steps_between(size_t first, size_t end) const {
  return static_cast<uint32_t>(
      std::min<uint64_t>(1 + (weight_before[end] - weight_before[first]) / kWeightPerStep, UINT32_MAX));
}

}  // namespace mote::script
