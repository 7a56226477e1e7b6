#include <algorithm>

#include "base/random.h"
#include "kernel/lowering.h"

namespace mote::kernel {

using lang::Node;
using lang::NodeKind;
using lang::Operator;
using lang::Type;
using lang::TypeKind;

namespace {

// A constant list up to this long is looked up, and not chosen from item by item.
constexpr size_t kLongestTable = 64;

constexpr uint32_t channel_shift(uint32_t index) { return 24 - 8 * index; }

struct Span {
  size_t first;
  size_t width;
};

Span span_of_member(const Type& type, uint32_t index) {
  if (type.kind == TypeKind::Vec2) return {index, 1};
  size_t first = 0;
  for (uint32_t i = 0; i < index; ++i) first += width_of(*type.members[i].type);
  return {first, width_of(*type.members[index].type)};
}

// Which words of a value are floats, since 0 equals -0 and NaN equals nothing.
void list_floats(const Type& type, std::vector<bool>& floats) {
  if (type.kind == TypeKind::Array && !type.by_handle) {
    for (uint32_t i = 0; i < type.length; ++i) list_floats(*type.element, floats);
  } else if (!type.members.empty() && type.kind != TypeKind::Vec2 && type.kind != TypeKind::Color) {
    for (const lang::Member& member : type.members) list_floats(*member.type, floats);
  } else {
    floats.insert(floats.end(), width_of(type), type.kind == TypeKind::Float || type.kind == TypeKind::Vec2);
  }
}

}  // namespace

Words Lowering::lower_node(const Node& node) {
  const auto child = [&](size_t i) { return lower(*node.children[i]); };
  const auto first_type = [&]() -> const Type& { return *node.children[0]->type; };
  switch (node.kind) {
    case NodeKind::Literal: return lower_literal(node);
    case NodeKind::Variable: return read_variable(*node.variable);
    case NodeKind::Field: return read_any_field(node);
    case NodeKind::Member: return member(first_type(), child(0), node.index);
    case NodeKind::Index: {
      const Words list = child(0);
      return element(first_type(), list, child(1)[0]);
    }
    case NodeKind::Length: return make({length(first_type(), child(0))});
    case NodeKind::Unary: return lower_unary(node);
    case NodeKind::Binary: return lower_binary(node);
    case NodeKind::Convert: return lower_conversion(node);
    case NodeKind::Construct:
      return node.type->kind == TypeKind::Enum ? make({graph_.constant(node.index)}) : lower_children(node);
    case NodeKind::With: {
      const Words whole = child(0);
      return with_member(*node.type, whole, node.index, child(1));
    }
    case NodeKind::IsVariant:
      return make({graph_.apply(Op::EqualInt, {child(0)[0], graph_.constant(node.index)})});
    case NodeKind::Call: return lower_call(node);
    case NodeKind::CallBuiltin: return lower_builtin(node);
    case NodeKind::Pick: return lower_pick(node);
    case NodeKind::Block: return lower_block(node);
    case NodeKind::If: return lower_if(node);
    case NodeKind::Assign: lower_assignment(node); return {};
    case NodeKind::Declare: write(box_of(*node.variable), child(0)); return {};
    case NodeKind::ForRange:
    case NodeKind::ForEach: lower_loop(node); return {};
    case NodeKind::Break:
    case NodeKind::Continue:
    case NodeKind::Return: lower_exit(node); return {};
    case NodeKind::Die: write(kDiesBox, graph_.either(read_word(kDiesBox), goes_on())); return {};
    case NodeKind::Signal: lower_signal(node); return {};
    case NodeKind::Start: lower_start(node); return {};
    case NodeKind::Emit: lower_emit(node); return {};
    case NodeKind::Payload:
    case NodeKind::Interpolate:
    case NodeKind::While: break;
  }
  throw LoweringError{Code::NotInLanes, blamed_, "this cannot run in lanes, so an effect cannot use it"};
}

Words Lowering::lower_literal(const Node& node) {
  switch (node.type->kind) {
    case TypeKind::Float: return make({graph_.real(settled(static_cast<float>(node.real)))});
    case TypeKind::Bool: return make({node.integer != 0 ? Ref::True : Ref::Zero});
    case TypeKind::Glyphs: return make({graph_.constant(unit_.intern_glyphs(node.text))});
    default: return make({graph_.constant(static_cast<uint32_t>(node.integer))});
  }
}

Words Lowering::lower_children(const Node& node) {
  Words all;
  for (const Node* child : node.children) {
    const Words part = lower(*child);
    if (node.kind == NodeKind::Construct && part.size() != width_of(*child->type)) {
      throw LoweringError{Code::BadType, blamed_, "a list parameter cannot be put inside another value"};
    }
    all = all.empty() ? part : join(all, part);
  }
  return all;
}

Words Lowering::lower_unary(const Node& node) {
  const Words value = lower(*node.children[0]);
  if (node.op == Operator::Not) return make({graph_.opposite(value[0])});
  if (node.type->kind == TypeKind::Int) return make({graph_.apply(Op::SubtractInt, {Ref::Zero, value[0]})});
  const Words x = apply(Op::Negate, value.first(1));
  return value.size() == 1 ? x : join(x, apply(Op::Negate, value.last(1)));
}

Words Lowering::lower_binary(const Node& node) {
  const Words left = lower(*node.children[0]);
  const auto right = [&] { return lower(*node.children[1]); };
  const Type& type = *node.children[0]->type;
  if (node.op == Operator::And) return branch(left[0], right, [&] { return make({Ref::Zero}); });
  if (node.op == Operator::Or) return branch(left[0], [&] { return make({Ref::True}); }, right);
  if (node.op >= Operator::Equal) return make({compare(node.op, type, left, right())});
  return arithmetic(node.op, type, left, right());
}

Words Lowering::arithmetic(Operator op, const Type& type, Words a, Words b) {
  const bool whole = type.kind == TypeKind::Int;
  switch (op) {
    case Operator::Add: return each_word(whole ? Op::AddInt : Op::Add, a, b);
    case Operator::Subtract: return each_word(whole ? Op::SubtractInt : Op::Subtract, a, b);
    case Operator::Multiply: return each_word(whole ? Op::MultiplyInt : Op::Multiply, a, b);
    case Operator::Divide: return each_word(whole ? Op::DivideInt : Op::Divide, a, b);
    default: return each_word(whole ? Op::RemainderInt : Op::Remainder, a, b);
  }
}

Ref Lowering::compare(Operator op, const Type& type, Words a, Words b) {
  if (op == Operator::Equal || op == Operator::NotEqual) {
    std::vector<bool> floats;
    list_floats(type, floats);
    Ref same = Ref::True;
    for (size_t i = 0; i < a.size(); ++i) {
      same = graph_.both(same, graph_.apply(floats[i] ? Op::Equal : Op::EqualInt, {a[i], b[i]}));
    }
    return op == Operator::Equal ? same : graph_.opposite(same);
  }
  if (op == Operator::Greater || op == Operator::GreaterEqual) std::swap(a, b);
  const bool strict = op == Operator::Less || op == Operator::Greater;
  if (type.kind == TypeKind::Float) return graph_.apply(strict ? Op::Less : Op::LessEqual, {a[0], b[0]});
  return strict ? graph_.apply(Op::LessInt, {a[0], b[0]})
                : graph_.opposite(graph_.apply(Op::LessInt, {b[0], a[0]}));
}

Words Lowering::lower_conversion(const Node& node) {
  const Words value = lower(*node.children[0]);
  const TypeKind from = node.children[0]->type->kind;
  const TypeKind to = node.type->kind;
  if (from == TypeKind::Int && to == TypeKind::Float) return apply(Op::ToFloat, value);
  if (from == TypeKind::Float && to == TypeKind::Int) return apply(Op::ToInt, value);
  if (from == TypeKind::Bool && to == TypeKind::Int) return make({graph_.both(value[0], graph_.integer(1))});
  if (from == TypeKind::Float && to == TypeKind::Vec2) return join(value, value);
  if (from == TypeKind::Glyphs && to == TypeKind::Glyph)
    return element(*node.children[0]->type, value, Ref::Zero);
  return value;
}

// What `derive` adds to a key for this call site.
Ref Lowering::random_offset(const Node& node) {
  return graph_.constant((derive(path_, node.site) + 1) * kGoldenRatio32);
}

Words Lowering::lower_argument(const Node& node, const lang::Variable& parameter) {
  const Words value = lower(node);
  if (node.type->by_handle == parameter.type->by_handle) return value;
  if (node.type->by_handle) return make({handle_mark(), value[0]});
  std::vector<uint32_t> items;
  for (const Ref item : value) {
    const std::optional<uint32_t> word = graph_.known(item);
    if (!word) {
      throw LoweringError{Code::NotConstant, node.range, "a list for a parameter must be a constant",
                          "pass a list parameter on whole, or write each item out"};
    }
    items.push_back(*word);
  }
  return make({graph_.constant(unit_.intern_list(items))});
}

std::optional<Ref> Lowering::handle_of(const Type& type, Words list) {
  if (type.kind == TypeKind::Glyphs || type.by_handle) return list[0];
  return list.size() == 2 && list[0] == handle_mark() ? std::optional(list[1]) : std::nullopt;
}

Words Lowering::lower_pick(const Node& node) {
  const Type& type = *node.children[0]->type;
  const Words list = lower(*node.children[0]);
  const Ref chance = graph_.apply(Op::Rand, {key_, random_offset(node)});
  const Ref scaled = graph_.apply(Op::Multiply, {chance, graph_.apply(Op::ToFloat, {length(type, list)})});
  return element(type, list, graph_.apply(Op::ToInt, {scaled}));
}

Words Lowering::member(const Type& type, Words value, uint32_t index) {
  if (type.kind == TypeKind::Color)
    return apply(Op::Channel, make({value[0], graph_.constant(channel_shift(index))}));
  const Span span = span_of_member(type, index);
  return value.subspan(span.first, span.width);
}

Words Lowering::with_member(const Type& type, Words value, uint32_t index, Words part) {
  if (type.kind == TypeKind::Color) {
    return apply(Op::WithChannel, make({value[0], graph_.constant(channel_shift(index)), part[0]}));
  }
  const Span span = span_of_member(type, index);
  return join(join(value.first(span.first), part), value.subspan(span.first + span.width));
}

Ref Lowering::load_glyph(Ref offset) {
  const std::optional<uint32_t> known = graph_.known(offset);
  return known && *known < unit_.glyphs.size() ? graph_.constant(unit_.glyphs[*known])
                                               : graph_.apply(Op::LoadGlyph, {offset});
}

Ref Lowering::length(const Type& type, Words list) {
  if (const std::optional<Ref> handle = handle_of(type, list)) return load_glyph(*handle);
  return graph_.constant(static_cast<uint32_t>(list.size() / std::max(width_of(*type.element), 1U)));
}

Words Lowering::element(const Type& type, Words list, Ref index) {
  if (const std::optional<Ref> handle = handle_of(type, list)) {
    if (!graph_.known(index)) return apply(Op::Item, make({*handle, index}));
    const Ref one = graph_.integer(1);
    const Ref last = graph_.apply(Op::SubtractInt, {length(type, list), one});
    const Ref at = index == Ref::Zero
                       ? index
                       : graph_.apply(Op::MaxInt, {graph_.apply(Op::MinInt, {index, last}), Ref::Zero});
    return make({load_glyph(graph_.apply(Op::AddInt, {graph_.apply(Op::AddInt, {*handle, one}), at}))});
  }
  const size_t width = width_of(*type.element);
  if (width == 0 || list.size() < width) return {};
  const auto is_known = [&](Ref item) { return graph_.known(item).has_value(); };
  if (width == 1 && list.size() > 2 && list.size() <= kLongestTable && !is_known(index) &&
      std::ranges::all_of(list, is_known)) {
    std::vector<uint32_t> items;
    for (const Ref item : list) items.push_back(*graph_.known(item));
    return apply(Op::Item, make({graph_.constant(unit_.intern_list(items)), index}));
  }
  Words chosen = list.first(width);
  for (size_t i = 1; (i + 1) * width <= list.size(); ++i) {
    const Ref reached = graph_.apply(Op::LessInt, {graph_.constant(static_cast<uint32_t>(i - 1)), index});
    chosen = select(reached, list.subspan(i * width, width), chosen);
  }
  charge(blamed_, static_cast<uint32_t>(list.size()));
  return chosen;
}

}  // namespace mote::kernel
