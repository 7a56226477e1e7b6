#include "script/compiler/emitter.h"

#include <algorithm>

#include "script/builtins.h"
#include "script/compiler/refusal.h"
#include "script/operators.h"

namespace mote::script {
namespace {

constexpr uint32_t kMostRegisters = UINT16_MAX;
constexpr size_t kMostInstructions = 4'000'000;

uint64_t weight_of(PureFunction function) {
  using enum lang::Builtin;
  if (function == callable(Pow).pure) return 320;
  for (const lang::Builtin slow : {Exp, Ln, Sin, Cos, Atan2, ColorLerp}) {
    if (function == callable(slow).pure) return 96;
  }
  return function == kCallable<float_remainder>.pure ? 96 : 16;
}

// What steps are worked out from, in plain instructions. Recordings depend on these numbers.
uint64_t weight_of(const Instruction& instruction) {
  switch (instruction.op) {
    case Opcode::Moves:
    case Opcode::Zeros:
    case Opcode::LoadGlobals:
    case Opcode::StoreGlobals:
    case Opcode::LoadFields:
    case Opcode::StoreFields:
    case Opcode::Return: return 1 + instruction.c / 2;
    case Opcode::Pure: return weight_of(instruction.pure);
    case Opcode::Native: return 8 + (instruction.e - instruction.b);
    case Opcode::Call: return 12;
    default: return 1;
  }
}

}  // namespace

Register Emitter::take(uint32_t count) {
  if (top_ + count >= kMostRegisters) {
    throw Refusal{
        Code::Limit, origin.range,
        "this function's locals take more than " + std::to_string(kMostRegisters * sizeof(Slot)) + " bytes",
        "split it up, or keep its data in an array"};
  }
  top_ += count;
  most_ = std::max(most_, top_ + 1);
  return static_cast<Register>(top_ - count);
}

size_t Emitter::emit(const Instruction& instruction) {
  if (here() == kMostInstructions) {
    throw Refusal{Code::Limit, origin.range, "the script is too large to compile",
                  "keep its data in arrays that a loop fills"};
  }
  compilation_.code.push_back(instruction);
  compilation_.origins.push_back(origin);
  compilation_.weight_before.push_back(compilation_.weight_before.back() + weight_of(instruction));
  return here() - 1;
}

void Emitter::aim(size_t jump, size_t target) {
  compilation_.code[jump].x =
      (static_cast<int32_t>(target) - static_cast<int32_t>(jump)) * int32_t{sizeof(Instruction)};
}

void Emitter::bind(const Label& label) {
  for (const size_t jump : label.jumps) aim(jump, here());
}

size_t Emitter::reserve() {
  const size_t place = emit({.op = Opcode::Move});
  compilation_.weight_before.back() = compilation_.weight_before[place];
  return place;
}

void Emitter::load(Register to, Place from, uint32_t width) {
  if (width == 0) return;
  const auto count = static_cast<Register>(width);
  const auto slot = static_cast<int32_t>(from.index);
  const bool one = width == 1;
  switch (from.kind) {
    case Place::Kind::Constant:
      if (!one && from.constant == 0) {
        emit({.op = Opcode::Zeros, .a = to, .c = count});
        break;
      }
      for (uint32_t i = 0; i < width; ++i)
        emit({.op = Opcode::Constant, .a = after(to, i), .k = from.constant});
      break;
    case Place::Kind::Register:
      if (from.index != to)
        emit({.op = one ? Opcode::Move : Opcode::Moves,
              .a = to,
              .b = static_cast<Register>(slot),
              .c = count});
      break;
    case Place::Kind::Global:
      emit({.op = one ? Opcode::LoadGlobal : Opcode::LoadGlobals, .a = to, .c = count, .x = slot});
      break;
    case Place::Kind::Field:
      emit({.op = one ? Opcode::LoadField : Opcode::LoadFields,
            .a = to,
            .b = from.element,
            .c = count,
            .x = slot});
      break;
  }
}

void Emitter::store(Place to, Place from, uint32_t width) {
  if (to.is(Place::Kind::Register)) return load(static_cast<Register>(to.index), from, width);
  const Opcode one = to.is(Place::Kind::Global) ? Opcode::StoreGlobal : Opcode::StoreField;
  const Opcode many = to.is(Place::Kind::Global) ? Opcode::StoreGlobals : Opcode::StoreFields;
  emit({.op = width == 1 ? one : many,
        .a = in_registers(from, width),
        .b = to.element,
        .c = static_cast<Register>(width),
        .x = static_cast<int32_t>(to.index)});
}

Register Emitter::in_registers(Place place, uint32_t width) {
  if (place.is(Place::Kind::Register)) return static_cast<Register>(place.index);
  const Register copy = take(width);
  load(copy, place, width);
  return copy;
}

void Emitter::call(NativeFunction native, Register result, Register arguments, ShapeId shape, Lifetime arena,
                   Register extra) {
  emit({.op = Opcode::Native,
        .a = result,
        .b = arguments,
        .c = extra,
        .d = static_cast<Register>(arena),
        .e = top(),
        .x = static_cast<int32_t>(shape),
        .native = native});
}

void Emitter::call(PureFunction pure, Register result, std::span<const Place> arguments) {
  std::array<Register, 4> from{};
  for (size_t i = 0; i < arguments.size(); ++i) from[i] = in_registers(arguments[i]);
  emit({.op = Opcode::Pure,
        .a = result,
        .b = from[0],
        .c = from[1],
        .d = from[2],
        .e = from[3],
        .x = std::bit_cast<int32_t>(cost_of(pure)),
        .pure = pure});
}

}  // namespace mote::script
