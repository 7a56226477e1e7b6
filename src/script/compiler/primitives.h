// The operators and built-ins that have an instruction or a lane operation of their own.
#pragma once

#include <optional>

#include "script/compiler/facts.h"
#include "script/program.h"

namespace mote::script {

struct Primitive {
  PureFunction pure = nullptr;  // What it does. An integer division must be able to divide.
  std::optional<Opcode> op;
  std::optional<Opcode> with_constant;  // On the right.
  std::optional<Opcode> with_field;     // On the left.
  LaneCode lanes = LaneCode::Pure;
  bool commutes = false;
  bool may_fault = false;  // Unless its right operand is a positive constant.
};

// Add to Remainder, of Int or Float.
const Primitive& arithmetic_primitive(Operator op, TypeKind kind);
// Of a pure built-in.
Primitive builtin_primitive(lang::Builtin builtin);
// Between one-slot types.
Primitive conversion_primitive(TypeKind from, TypeKind to);

constexpr bool is_comparison(Operator op) { return op >= Operator::Equal && op <= Operator::GreaterEqual; }

// Whether two values of the type are equal just when their one slot is.
bool compares_as_int(const Shape& shape);

}  // namespace mote::script
