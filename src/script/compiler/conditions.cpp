#include "script/compiler/function_compiler.h"
#include "script/operators.h"

namespace mote::script {
namespace {

constexpr Register sense_of(bool outcome) { return outcome ? 1 : 0; }

// The comparison that gives the same answer with its operands swapped.
Operator mirrored(Operator op) {
  switch (op) {
    case Operator::Less: return Operator::Greater;
    case Operator::LessEqual: return Operator::GreaterEqual;
    case Operator::Greater: return Operator::Less;
    case Operator::GreaterEqual: return Operator::LessEqual;
    default: return op;
  }
}

}  // namespace

void FunctionCompiler::jump_if(const Node& condition, bool outcome, Label& label) {
  const Within within(*this, condition);
  const Nodes parts = condition.children;
  if (condition.kind == NodeKind::Unary) return jump_if(*parts[0], !outcome, label);
  if (condition.kind == NodeKind::IsVariant) {
    return jump_if_equal(locate(*parts[0]), Place::of_constant(condition.index), outcome, label);
  }
  if (condition.kind != NodeKind::Binary)
    return jump_if_equal(locate(condition), Place::of_constant(0), !outcome, label);
  if (is_comparison(condition.op)) return jump_if_compared(condition, outcome, label);

  const bool deciding = condition.op == Operator::Or;
  Label decided;
  jump_if(*parts[0], deciding, deciding == outcome ? label : decided);
  jump_if(*parts[1], outcome, label);
  out_.bind(decided);
}

void FunctionCompiler::jump_if_compared(const Node& comparison, bool outcome, Label& label) {
  const Operator op = comparison.op == Operator::NotEqual ? Operator::Equal : comparison.op;
  if (comparison.op == Operator::NotEqual) outcome = !outcome;
  const Shape& shape = compilation_.shape(*comparison.children[0]);
  if (shape.kind != TypeKind::Float && !compares_as_int(shape)) {
    const Register values = push_all(comparison.children);
    out_.call(kCallable<values_equal>.native, values, values, compilation_.shape_id(*comparison.children[0]));
    return jump_if_equal(Place::of_register(values), Place::of_constant(1), outcome, label);
  }

  const std::vector<Place> sides = hold_all(comparison.children);
  if (shape.kind == TypeKind::Float) return jump_if_floats(op, sides[0], sides[1], outcome, label);
  switch (op) {
    case Operator::Less: return jump_if_less(sides[0], sides[1], outcome, label);
    case Operator::GreaterEqual: return jump_if_less(sides[0], sides[1], !outcome, label);
    case Operator::Greater: return jump_if_less(sides[1], sides[0], outcome, label);
    case Operator::LessEqual: return jump_if_less(sides[1], sides[0], !outcome, label);
    default: return jump_if_equal(sides[0], sides[1], outcome, label);
  }
}

void FunctionCompiler::jump_if_equal(Place left, Place right, bool outcome, Label& label) {
  if (left.is(Place::Kind::Constant)) std::swap(left, right);
  const Register sense = sense_of(outcome);
  if (left.is(Place::Kind::Constant)) {
    if ((left.constant == right.constant) == outcome) out_.jump({.op = Opcode::Jump}, label);
  } else if (!right.is(Place::Kind::Constant)) {
    out_.jump(
        {.op = Opcode::IfEqualInt, .a = out_.in_registers(left), .b = out_.in_registers(right), .d = sense},
        label);
  } else if (left.is(Place::Kind::Field)) {
    const auto slot = static_cast<Register>(left.index);
    out_.jump({.op = Opcode::IfEqualField, .a = left.element, .b = slot, .d = sense, .k = right.constant},
              label);
  } else {
    out_.jump({.op = Opcode::IfEqualIntK, .a = out_.in_registers(left), .d = sense, .k = right.constant},
              label);
  }
}

void FunctionCompiler::jump_if_less(Place left, Place right, bool outcome, Label& label) {
  if (right.is(Place::Kind::Constant)) {
    out_.jump(
        {.op = Opcode::IfLessIntK, .a = out_.in_registers(left), .d = sense_of(outcome), .k = right.constant},
        label);
  } else if (left.is(Place::Kind::Constant) && as_int(left.constant) < INT64_MAX) {
    jump_if_less(right, Place::of_constant(left.constant + 1), !outcome, label);
  } else {
    out_.jump({.op = Opcode::IfLessInt,
               .a = out_.in_registers(left),
               .b = out_.in_registers(right),
               .d = sense_of(outcome)},
              label);
  }
}

// Here a comparison cannot be turned into its opposite, since both are false of a NaN.
void FunctionCompiler::jump_if_floats(Operator op, Place left, Place right, bool outcome, Label& label) {
  const bool ordered = op != Operator::Equal;
  const bool is_greater = op == Operator::Greater || op == Operator::GreaterEqual;
  if (ordered && !right.is(Place::Kind::Constant) && (left.is(Place::Kind::Constant) || is_greater)) {
    std::swap(left, right);
    op = mirrored(op);
  }
  Instruction test{
      .op = Opcode::IfEqual, .a = out_.in_registers(left), .d = sense_of(outcome), .k = right.constant};
  if (ordered && right.is(Place::Kind::Constant)) {
    static constexpr std::array kTests{Opcode::IfLessK, Opcode::IfLessEqualK, Opcode::IfGreaterK,
                                       Opcode::IfGreaterEqualK};
    test.op = kTests[static_cast<size_t>(op) - static_cast<size_t>(Operator::Less)];
  } else {
    if (ordered) test.op = op == Operator::Less ? Opcode::IfLess : Opcode::IfLessEqual;
    test.b = out_.in_registers(right);
  }
  out_.jump(test, label);
}

void FunctionCompiler::truth_value(const Node& condition, Register to) {
  Label is_false;
  Label end;
  jump_if(condition, false, is_false);
  out_.load(to, Place::of_constant(1));
  out_.jump({.op = Opcode::Jump}, end);
  out_.bind(is_false);
  out_.load(to, Place::of_constant(0));
  out_.bind(end);
}

void FunctionCompiler::choose(const Node& node, Register to, Lifetime arena) {
  const auto branch = [&](const Node& body) {
    if (node.type->kind == TypeKind::Void) return run(body);
    evaluate(body, to, arena);
  };
  Label otherwise;
  Label end;
  jump_if(*node.children[0], false, otherwise);
  branch(*node.children[1]);
  if (node.children.size() > 2) out_.jump({.op = Opcode::Jump}, end);
  out_.bind(otherwise);
  if (node.children.size() > 2) branch(*node.children[2]);
  out_.bind(end);
}

}  // namespace mote::script
