#include <algorithm>

#include "script/builtins.h"
#include "script/compiler/function_compiler.h"
#include "script/operators.h"

namespace mote::script {
namespace {

// Looking deeper at every level of a long sum would take quadratic time.
constexpr int kDeepestFolded = 6;

bool is_color_channel(const Node& node) { return node.children[0]->type->kind == TypeKind::Color; }

bool is_float_product(const Node& node) {
  return node.kind == NodeKind::Binary && node.op == Operator::Multiply && node.type->kind == TypeKind::Float;
}

}  // namespace

std::optional<Slot> FunctionCompiler::constant(const Node& node, int depth) {
  const TypeKind kind = node.type->kind;
  if (node.kind == NodeKind::Literal) {
    if (kind != TypeKind::String) return compilation_.literal(node);
    return node.text.empty() ? std::optional<Slot>(0) : std::nullopt;
  }
  if (node.kind == NodeKind::Construct && kind == TypeKind::Enum && compilation_.width(node) == 1)
    return node.index;
  if (is_local(node)) {
    const Place& place = active_->locals[node.variable->index];
    return place.is(Place::Kind::Constant) ? std::optional(place.constant) : std::nullopt;
  }

  const bool computes =
      node.kind == NodeKind::Convert || node.kind == NodeKind::Unary || node.kind == NodeKind::Binary;
  const bool is_number = kind == TypeKind::Int || kind == TypeKind::Float;
  if (!computes || depth == kDeepestFolded || (!is_number && node.kind != NodeKind::Convert))
    return std::nullopt;
  const std::optional<Slot> last = constant(*node.children.back(), depth + 1);
  if (!last) return std::nullopt;
  if (node.kind == NodeKind::Unary) return kind == TypeKind::Int ? 0 - *last : *last ^ kSignBit;
  if (kind == TypeKind::Vec2) return last;
  if (node.kind == NodeKind::Convert)
    return conversion_primitive(node.children[0]->type->kind, kind).pure(*last, 0, 0, 0);

  const Primitive& primitive = arithmetic_primitive(node.op, kind);
  const std::optional<Slot> first = constant(*node.children[0], depth + 1);
  if (!first || (primitive.may_fault && as_int(*last) <= 0)) return std::nullopt;
  return primitive.pure(*first, *last, 0, 0);
}

Place FunctionCompiler::locate(const Node& node) {
  if (const std::optional<Slot> value = constant(node)) return Place::of_constant(*value);
  switch (node.kind) {
    case NodeKind::Literal: return Place::of_global(compilation_.string_slot(node));
    case NodeKind::Variable:
      if (is_local(node)) return active_->locals[node.variable->index];
      return Place::of_global(compilation_.globals[node.variable->index].slot);
    case NodeKind::Member:
    case NodeKind::Payload:
      if (is_color_channel(node)) break;
      return locate(*node.children[0]).plus(compilation_.offset(node));
    case NodeKind::Index: {
      if (compilation_.width(node) == 1) break;
      const Place array = hold(*node.children[0], node.children.subspan(1));
      return element(node, array, out_.in_registers(locate(*node.children[1])));
    }
    default: break;
  }
  return Place::of_register(push(node));
}

Place FunctionCompiler::hold(const Node& node, Nodes later) {
  const Register first_temporary = out_.top();
  const Place place = locate(node);
  const bool in_register = place.is(Place::Kind::Register);
  if (place.is(Place::Kind::Constant) || (in_register && place.index >= first_temporary)) return place;
  const auto endangers = [&](const Node* other) {
    return in_register ? compilation_.facts.assigns_locals(*other) : !compilation_.facts.calm(*other);
  };
  if (std::ranges::none_of(later, endangers)) return place;
  const Register copy = out_.take(compilation_.width(node));
  out_.load(copy, place, compilation_.width(node));
  return Place::of_register(copy);
}

std::vector<Place> FunctionCompiler::hold_all(Nodes nodes) {
  std::vector<Place> places;
  places.reserve(nodes.size());
  for (size_t i = 0; i < nodes.size(); ++i) places.push_back(hold(*nodes[i], nodes.subspan(i + 1)));
  return places;
}

Register FunctionCompiler::push(const Node& node, Lifetime arena) {
  const Register to = out_.take(compilation_.width(node));
  evaluate(node, to, arena);
  return to;
}

Register FunctionCompiler::push_all(Nodes nodes) {
  const Register first = out_.top();
  for (const Node* node : nodes) push(*node);
  return first;
}

void FunctionCompiler::evaluate(const Node& node, Register to, Lifetime arena) {
  const Within within(*this, node);
  if (const std::optional<Slot> value = constant(node))
    return out_.load(to, Place::of_constant(*value), compilation_.width(node));
  switch (node.kind) {
    case NodeKind::Member:
      if (is_color_channel(node)) {
        const std::array arguments{locate(*node.children[0]), Place::of_constant(node.index)};
        return out_.call(kCallable<channel_of>.pure, to, arguments);
      }
      [[fallthrough]];
    case NodeKind::Literal:
    case NodeKind::Variable:
    case NodeKind::Payload: return out_.load(to, locate(node), compilation_.width(node));
    case NodeKind::Index: return read_index(node, to);
    case NodeKind::Length:
      out_.emit({.op = Opcode::Length, .a = to, .b = out_.in_registers(locate(*node.children[0]))});
      return;
    case NodeKind::Unary: return negate(node, to);
    case NodeKind::Binary: return binary(node, to, arena);
    case NodeKind::Convert: return convert(node, to);
    case NodeKind::Construct: return construct(node, to, arena);
    case NodeKind::With: return replace_member(node, to, arena);
    case NodeKind::IsVariant: return truth_value(node, to);
    case NodeKind::Interpolate: return interpolate(node, to, arena);
    case NodeKind::Call: return call(node, to, arena);
    case NodeKind::CallBuiltin: return call_builtin(node, to, arena);
    case NodeKind::Block: return evaluate_block(node, to, arena);
    case NodeKind::If: return choose(node, to, arena);
    default: return run(node);
  }
}

Place FunctionCompiler::element(const Node& index_node, Place array, Register index) {
  const bool global = array.is(Place::Kind::Global);
  const Register handle = global ? 0 : out_.in_registers(array);
  const Register located = out_.take(1);
  const Within within(*this, index_node);
  out_.emit({.op = global ? Opcode::GlobalElement : Opcode::Element,
             .a = located,
             .b = handle,
             .c = index,
             .d = static_cast<Register>(
                 compilation_.shapes[compilation_.shape(*index_node.children[0]).element].width),
             .x = static_cast<int32_t>(array.index)});
  return {.kind = Place::Kind::Field, .element = located};
}

void FunctionCompiler::read_index(const Node& node, Register to) {
  if (compilation_.width(node) > 1) return out_.load(to, locate(node), compilation_.width(node));
  const Place array = hold(*node.children[0], node.children.subspan(1));
  const Register index = out_.in_registers(locate(*node.children[1]));
  const bool is_text = node.children[0]->type->kind != TypeKind::Array;
  if (array.is(Place::Kind::Global) && !is_text) {
    out_.emit({.op = Opcode::GlobalGet, .a = to, .c = index, .x = static_cast<int32_t>(array.index)});
  } else {
    out_.emit(
        {.op = is_text ? Opcode::Byte : Opcode::Get, .a = to, .b = out_.in_registers(array), .c = index});
  }
}

void FunctionCompiler::negate(const Node& node, Register to) {
  const uint32_t width = compilation_.width(node);
  const Register from = out_.in_registers(locate(*node.children[0]), width);
  const bool is_int = node.type->kind == TypeKind::Int;
  const Slot flipped = node.op == Operator::Not ? 1 : kSignBit;
  for (uint32_t i = 0; i < width; ++i) {
    out_.emit({.op = is_int ? Opcode::MultiplyIntK : Opcode::BitXorK,
               .a = after(to, i),
               .b = after(from, i),
               .k = is_int ? ~Slot{0} : flipped});
  }
}

void FunctionCompiler::binary(const Node& node, Register to, Lifetime arena) {
  if (node.type->kind == TypeKind::Bool) return truth_value(node, to);
  const Node& left = *node.children[0];
  const Node& right = *node.children[1];
  if (node.op == Operator::Add && compilation_.facts.calm(node) &&
      (add_product(left, right, to) || add_product(right, left, to))) {
    return;
  }
  const std::vector<Place> operands = hold_all(node.children);
  arithmetic(node.op, node, to, operands[0], operands[1], arena);
}

bool FunctionCompiler::add_product(const Node& addend, const Node& product, Register to) {
  if (!is_float_product(product) || constant(addend) || constant(*product.children[0]) ||
      constant(*product.children[1])) {
    return false;
  }
  const Place sum = locate(addend);
  const Register a = out_.in_registers(locate(*product.children[0]));
  const Register b = out_.in_registers(locate(*product.children[1]));
  if (sum.is(Place::Kind::Field)) {
    out_.emit({.op = Opcode::AddProductField,
               .a = to,
               .b = sum.element,
               .c = a,
               .d = b,
               .x = static_cast<int32_t>(sum.index)});
  } else {
    out_.emit({.op = Opcode::AddProduct, .a = to, .b = out_.in_registers(sum), .c = a, .d = b});
  }
  return true;
}

void FunctionCompiler::arithmetic(Operator op, const Node& typed, Register to, Place left, Place right,
                                  Lifetime arena) {
  const TypeKind kind = typed.type->kind;
  if (kind == TypeKind::String) {
    const Register arguments = out_.take(2);
    out_.load(arguments, left);
    out_.load(after(arguments, 1), right);
    return out_.call(kCallable<join_strings>.native, to, arguments, kByteShape, arena);
  }
  if (kind == TypeKind::Int && op == Operator::Subtract && right.is(Place::Kind::Constant)) {
    op = Operator::Add;
    right.constant = 0 - right.constant;
  }
  for (uint32_t i = 0; i < compilation_.width(typed); ++i) {
    apply(arithmetic_primitive(op, kind), after(to, i), {left.plus(i), right.plus(i)});
  }
}

void FunctionCompiler::apply(const Primitive& primitive, Register to, std::vector<Place> operands) {
  if (!primitive.op) return out_.call(primitive.pure, to, operands);
  Place& left = operands.front();
  Place& right = operands.back();
  if (primitive.commutes && (left.is(Place::Kind::Constant) || right.is(Place::Kind::Field)))
    std::swap(left, right);
  if (primitive.with_constant && right.is(Place::Kind::Constant) &&
      (!primitive.may_fault || as_int(right.constant) > 0)) {
    out_.emit({.op = *primitive.with_constant, .a = to, .b = out_.in_registers(left), .k = right.constant});
  } else if (primitive.with_field && left.is(Place::Kind::Field)) {
    out_.emit({.op = *primitive.with_field,
               .a = to,
               .b = left.element,
               .c = out_.in_registers(right),
               .x = static_cast<int32_t>(left.index)});
  } else {
    const Register first = out_.in_registers(left);
    out_.emit({.op = *primitive.op,
               .a = to,
               .b = first,
               .c = operands.size() == 1 ? first : out_.in_registers(right)});
  }
}

void FunctionCompiler::convert(const Node& node, Register to) {
  const Node& value = *node.children[0];
  if (node.type->kind != TypeKind::Vec2) {
    return apply(conversion_primitive(value.type->kind, node.type->kind), to, {locate(value)});
  }
  evaluate(value, to);
  out_.load(after(to, 1), Place::of_register(to));
}

void FunctionCompiler::construct(const Node& node, Register to, Lifetime arena) {
  if (node.type->kind == TypeKind::Array) return construct_array(node, to, arena);
  const Shape& shape = compilation_.shape(node);
  if (shape.parts.empty()) out_.load(to, Place::of_constant(0), shape.width);
  if (shape.kind == TypeKind::Enum) out_.load(to, Place::of_constant(node.index));
  const std::span<const Part> parts =
      shape.kind == TypeKind::Enum ? shape.variants[node.index].payload : shape.parts;
  for (size_t i = 0; i < parts.size(); ++i) evaluate(*node.children[i], after(to, parts[i].offset), arena);
}

void FunctionCompiler::construct_array(const Node& node, Register to, Lifetime arena) {
  const ShapeId held = compilation_.shape(node).element;
  const Register array = out_.take(1);
  out_.load(array, Place::of_constant(node.children.size()));
  out_.call(kCallable<make_literal_array>.native, array, array, held, arena);
  for (const Node* child : node.children) {
    const Emitter::Temporaries temporaries(out_);
    push(*child, arena);
    out_.call(callable(lang::Builtin::ArrayPush).native, array, array, held);
  }
  out_.load(to, Place::of_register(array));
}

void FunctionCompiler::replace_member(const Node& node, Register to, Lifetime arena) {
  if (is_color_channel(node)) {
    std::vector<Place> arguments = hold_all(node.children);
    arguments.push_back(Place::of_constant(node.index));
    return out_.call(kCallable<with_channel>.pure, to, arguments);
  }
  evaluate(*node.children[0], to, arena);
  evaluate(*node.children[1], after(to, compilation_.offset(node)), arena);
}

void FunctionCompiler::interpolate(const Node& node, Register to, Lifetime arena) {
  std::vector<ShapeId> pieces;
  for (const Node* child : node.children) pieces.push_back(compilation_.shape_id(*child));
  const Register arguments = push_all(node.children);
  out_.call(kCallable<script::interpolate>.native, to, arguments, compilation_.shapes.row_of(pieces), arena);
}

}  // namespace mote::script
