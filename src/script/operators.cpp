#include "script/operators.h"

#include <cmath>

#include "script/arithmetic.h"
#include "script/text.h"
#include "script/values.h"

namespace mote::script {
namespace {

constexpr uint64_t kStepsToCallHost = 32;

constexpr Slot channel_shift(Slot channel) { return 24 - 8 * channel; }

void store_global(Call& call, Slot slot, Copy copy) {
  Slot* value = call.arguments() + 1;
  copy_into(call.heap, value, call.shape(), call.arena(), copy);
  overwrite(call.heap, {&call.runtime.running.globals[slot]}, {value}, call.shape());
}

}  // namespace

uint32_t to_channel(double value) {
  return static_cast<uint32_t>(std::round(smaller(larger(value, 0), 255)));
}

Slot with_channel(Slot color, double value, Slot channel) {
  return (color & ~(Slot{0xff} << channel_shift(channel))) | Slot{to_channel(value)}
                                                                 << channel_shift(channel);
}

Slot channel_of(Slot color, Slot channel) { return (color >> channel_shift(channel)) & 0xff; }

Slot join_strings(Call& call, Text a, Text b) {
  const auto view = [&](Text text) { return call.heap.text(static_cast<Slot>(text)); };
  const Slot joined = call.heap.make_text(call.arena(), uint64_t{view(a).size()} + view(b).size());
  char* out = call.heap.bytes(call.heap.object(joined));
  out += view(a).copy(out, view(a).size());
  view(b).copy(out, view(b).size());
  return joined;
}

bool values_equal(const Call& call) {
  return equal(call.heap, call.budget, {call.arguments()}, {call.arguments() + call.shape().width},
               call.shape());
}

Slot interpolate(Call& call) { return format_value(call, call.arguments(), call.shape()); }

Slot make_literal_array(Call& call, Slot room) {
  return call.heap.make(call.arena(), ObjectKind::Growing, call.shape_id(), room);
}

void store_in_element(Call& call, Handle array, Slot index) {
  const Object& object = call.heap.object(static_cast<Slot>(array));
  if (index >= object.length) trap_bad_index(as_int(index), object.length);
  Slot* value = call.arguments() + 2;
  copy_into(call.heap, value, call.shape(), object.arena, Copy::IfShorterLived);
  overwrite(call.heap, call.heap.element(object, index).from(call.instruction.c), {value}, call.shape());
}

void store_in_global(Call& call, Slot slot) { store_global(call, slot, Copy::IfShorterLived); }
void store_copy_in_global(Call& call, Slot slot) { store_global(call, slot, Copy::AllThatChanges); }

size_t to_host(const Runtime& runtime, const Slot* slots, Value& value) {
  switch (value.type) {
    case lang::TypeKind::Vec2:
      value.x = as_float(slots[0]);
      value.y = as_float(slots[1]);
      return 2;
    case lang::TypeKind::Float: value.real = as_float(*slots); break;
    case lang::TypeKind::String: value.text = runtime.heap.text(*slots); break;
    case lang::TypeKind::Atom: value.text = runtime.running.binding->atom(*slots).name; break;
    default: value.integer = as_int(*slots);
  }
  return 1;
}

size_t from_host(Heap& heap, const Value& value, const Heap::Borrowed& text, Slot* slots) {
  switch (value.type) {
    case lang::TypeKind::Vec2:
      slots[0] = slot_of(value.x);
      slots[1] = slot_of(value.y);
      return 2;
    case lang::TypeKind::Float: *slots = slot_of(value.real); break;
    case lang::TypeKind::String: *slots = heap.make_text(Lifetime::Frame, text); break;
    case lang::TypeKind::Atom: *slots = atom_of(value.text); break;
    case lang::TypeKind::Bool: *slots = value.integer != 0 ? 1 : 0; break;
    case lang::TypeKind::Color: *slots = static_cast<Color>(value.integer); break;
    default: *slots = slot_of(value.integer);
  }
  return 1;
}

void call_extern(Call& call) {
  Runtime& runtime = call.runtime;
  const ExternUse& use = runtime.program().externs[call.instruction.c];
  std::array<Value, kMostHostValues> arguments;
  size_t count = 0;
  const Slot* slots = call.arguments();
  call.budget.charge(kStepsToCallHost);
  for (const lang::TypeKind type : use.signature.parameters) {
    Value& argument = arguments[count++];
    argument.type = type;
    slots += to_host(runtime, slots, argument);
    call.budget.charge_bytes(argument.text.size());
  }

  const lang::TypeKind type = use.signature.results.empty() ? lang::TypeKind::Void : use.signature.results[0];
  Value result{.type = type};
  const uint32_t id = runtime.running.binding->extern_ids[call.instruction.c];
  if (!runtime.host.call_extern(id, {arguments.data(), count}, result)) {
    throw Trap("the host's function `", use.name, "` failed", result.text.empty() ? "" : ": ", result.text);
  }
  result.type = type;
  if (type != lang::TypeKind::Void)
    from_host(call.heap, result, call.heap.borrow(result.text), call.result());
}

}  // namespace mote::script
