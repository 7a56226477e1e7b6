#include "script/compiler/primitives.h"

#include "script/arithmetic.h"
#include "script/builtins.h"
#include "script/operators.h"

namespace mote::script {
namespace {

template <auto kFunction>
constexpr PureFunction kPure = kCallable<kFunction>.pure;

Slot add_ints(Slot a, Slot b) { return a + b; }
Slot subtract_ints(Slot a, Slot b) { return a - b; }
Slot multiply_ints(Slot a, Slot b) { return a * b; }
int64_t divide_ints(int64_t a, int64_t b) { return a / b; }
int64_t int_remainder(int64_t a, int64_t b) { return a % b; }
double add_floats(double a, double b) { return a + b; }
double subtract_floats(double a, double b) { return a - b; }
double multiply_floats(double a, double b) { return a * b; }
double divide_floats(double a, double b) { return a / b; }
double int_to_float(int64_t value) { return static_cast<double>(value); }
Color int_to_color(Slot value) { return static_cast<Color>(value); }
bool int_to_bool(Slot value) { return value != 0; }
bool float_to_bool(double value) { return value != 0; }
Slot same_bits(Slot value) { return value; }

// clang-format off
constexpr std::array<Primitive, 5> kIntArithmetic{{
  {kPure<add_ints>, Opcode::AddInt, Opcode::AddIntK, {}, LaneCode::AddInt, true},
  {kPure<subtract_ints>, Opcode::SubtractInt, {}, {}, LaneCode::SubtractInt},
  {kPure<multiply_ints>, Opcode::MultiplyInt, Opcode::MultiplyIntK, {}, LaneCode::Pure, true},
  {kPure<divide_ints>, Opcode::DivideInt, Opcode::DivideIntK, {}, LaneCode::Pure, false, true},
  {kPure<int_remainder>, Opcode::RemainderInt, Opcode::RemainderIntK, {}, LaneCode::Pure, false, true},
}};

constexpr std::array<Primitive, 5> kFloatArithmetic{{
  {kPure<add_floats>, Opcode::Add, Opcode::AddK, Opcode::AddField, LaneCode::Add, true},
  {kPure<subtract_floats>, Opcode::Subtract, Opcode::SubtractK, Opcode::SubtractField, LaneCode::Subtract},
  {kPure<multiply_floats>, Opcode::Multiply, Opcode::MultiplyK, Opcode::MultiplyField, LaneCode::Multiply, true},
  {kPure<divide_floats>, Opcode::Divide, Opcode::DivideK, {}, LaneCode::Divide},
  {kPure<float_remainder>},
}};

// Only for speed: a pure built-in that is not here is called through its function.
constexpr std::array<std::pair<lang::Builtin, Primitive>, 6> kFastBuiltins{{
  {lang::Builtin::Min, {nullptr, Opcode::Min, {}, {}, LaneCode::Min}},
  {lang::Builtin::Max, {nullptr, Opcode::Max, {}, {}, LaneCode::Max}},
  {lang::Builtin::Sqrt, {nullptr, Opcode::Sqrt, {}, {}, LaneCode::Sqrt}},
  {lang::Builtin::BitAnd, {nullptr, Opcode::BitAnd, Opcode::BitAndK, {}, LaneCode::And, true}},
  {lang::Builtin::BitOr, {nullptr, Opcode::BitOr, {}, {}, LaneCode::Or, true}},
  {lang::Builtin::BitXor, {nullptr, Opcode::BitXor, Opcode::BitXorK, {}, LaneCode::Xor, true}},
}};
// clang-format on

}  // namespace

const Primitive& arithmetic_primitive(Operator op, TypeKind kind) {
  const size_t row = static_cast<size_t>(op) - static_cast<size_t>(Operator::Add);
  return kind == TypeKind::Int ? kIntArithmetic[row] : kFloatArithmetic[row];
}

Primitive builtin_primitive(lang::Builtin builtin) {
  Primitive primitive;
  for (const auto& [id, fast] : kFastBuiltins) {
    if (id == builtin) primitive = fast;
  }
  primitive.pure = callable(builtin).pure;
  return primitive;
}

Primitive conversion_primitive(TypeKind from, TypeKind to) {
  if (from == to) return {kPure<same_bits>, Opcode::Move, {}, {}, LaneCode::Copy};
  if (to == TypeKind::Float) return {kPure<int_to_float>, Opcode::ToFloat};
  if (to == TypeKind::Bool) return {from == TypeKind::Float ? kPure<float_to_bool> : kPure<int_to_bool>};
  if (to == TypeKind::Color) return {kPure<int_to_color>};
  if (from == TypeKind::Float) return {kPure<to_int64>, Opcode::ToInt};
  return conversion_primitive(to, to);
}

bool compares_as_int(const Shape& shape) {
  return shape.width == 1 && shape.parts.empty() && shape.handles.empty() && shape.kind != TypeKind::Float;
}

}  // namespace mote::script
