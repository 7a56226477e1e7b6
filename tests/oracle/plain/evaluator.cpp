#include "oracle/plain/evaluator.h"

#include <array>
#include <utility>

#include "base/random.h"

namespace mote::oracle {

using lang::Node;
using lang::NodeKind;
using lang::Operator;
using lang::Type;
using lang::TypeKind;

namespace {

bool same_values(const Type& type, const Value& a, const Value& b) {
  if (type.kind == TypeKind::Struct || type.kind == TypeKind::Array) {
    for (size_t i = 0; i < (type.kind == TypeKind::Array ? type.length : type.members.size()); ++i) {
      const Type& part = type.kind == TypeKind::Array ? *type.element : *type.members[i].type;
      if (!same_values(part, a.item(i), b.item(i))) return false;
    }
    return true;
  }
  if (type.kind != TypeKind::Glyphs) return a.integer == b.integer && a.x == b.x && a.y == b.y;
  bool same = a.size() == b.size();
  for (size_t i = 0; same && i < a.size(); ++i) same = a.item(i).integer == b.item(i).integer;
  return same;
}

template <class Number>
bool in_order(Operator op, Number a, Number b) {
  switch (op) {
    case Operator::Less: return a < b;
    case Operator::LessEqual: return a <= b;
    case Operator::Greater: return a > b;
    default: return a >= b;
  }
}

int32_t shift_of_channel(uint32_t index) { return 24 - 8 * static_cast<int32_t>(index); }

Value member_of(const Type& type, const Value& whole, uint32_t index) {
  if (type.kind == TypeKind::Vec2) return Value::of_real(index == 0 ? whole.x : whole.y);
  if (type.kind == TypeKind::Color) return {whole.integer >> shift_of_channel(index) & 255};
  return whole.item(index);
}

size_t length_of(const Type& type, const Value& list) { return list.items ? list.size() : type.length; }

}  // namespace

Value Value::of_items(std::vector<Value> items) {
  return {.items = std::make_shared<std::vector<Value>>(std::move(items))};
}

// First come the nodes that decide for themselves which of their children run.
Value Evaluator::evaluate(const Node& node) {
  const auto children = node.children;
  switch (node.kind) {
    case NodeKind::Literal: return literal(node);
    case NodeKind::Variable:
      return node.variable->storage == lang::Storage::Local ? local(*node.variable) : read(node);
    case NodeKind::Field: return read(node);
    case NodeKind::Block: return block(node);
    case NodeKind::If: {
      const size_t arm = evaluate(*children[0]).truth() ? 1 : 2;
      return leaving() || arm >= children.size() || skips(*children[arm]) ? Value{}
                                                                          : evaluate(*children[arm]);
    }
    case NodeKind::While:
      while (evaluate(*children[0]).truth() && !leaving() && pass_goes_on(*children[1])) {
      }
      return {};
    case NodeKind::Assign: {
      const Value value = evaluate(*children[1]);
      if (!leaving()) assign(node, value);
      return {};
    }
    default: break;
  }

  const bool loops = node.kind == NodeKind::ForRange || node.kind == NodeKind::ForEach;
  const size_t count = children.size() - (loops ? 1 : 0);
  std::array<Value, 3> few;
  std::vector<Value> many(count > few.size() ? count : 0);
  const std::span<Value> arguments(many.empty() ? few.data() : many.data(), count);
  for (size_t i = 0; i < count; ++i) {
    arguments[i] = evaluate(*children[i]);
    if (leaving()) return {};
    if (node.op == (arguments[i].truth() ? Operator::Or : Operator::And)) return arguments[i];
  }
  return operate(node, arguments);
}

Value Evaluator::operate(const Node& node, Values arguments) {
  const auto first_type = [&]() -> const Type& { return *node.children[0]->type; };
  switch (node.kind) {
    case NodeKind::Member: return member_of(first_type(), arguments[0], node.index);
    case NodeKind::Index: return element(first_type(), arguments[0], arguments[1].integer);
    case NodeKind::Length: return {static_cast<int64_t>(length_of(first_type(), arguments[0]))};
    case NodeKind::Unary:
      if (node.op == Operator::Not) return Value::of_truth(!arguments[0].truth());
      if (node.type->kind == TypeKind::Int) return {whole(Operator::Subtract, 0, arguments[0].integer)};
      return {0, -arguments[0].x, -arguments[0].y};
    case NodeKind::Binary: return combine(node.op, first_type(), arguments[0], arguments[1]);
    case NodeKind::Convert: return convert(node, arguments[0]);
    case NodeKind::Construct:
      if (node.type->kind == TypeKind::Vec2) return {0, arguments[0].x, arguments[1].x};
      if (node.type->kind == TypeKind::Enum) return {node.index};
      return Value::of_items({arguments.begin(), arguments.end()});
    case NodeKind::With: return with_member(*node.type, arguments[0], node.index, arguments[1]);
    case NodeKind::IsVariant: return Value::of_truth(arguments[0].integer == node.index);
    case NodeKind::Call:
      return node.function->body != nullptr ? call(*node.function, node.site, arguments)
                                            : perform(node, arguments);
    case NodeKind::ForRange:
    case NodeKind::ForEach: count(node, arguments); return {};
    case NodeKind::Break: flow_ = Flow::Break; return {};
    case NodeKind::Continue: flow_ = Flow::Continue; return {};
    case NodeKind::Return:
      returned_ = arguments.empty() ? Value{} : arguments[0];
      flow_ = Flow::Return;
      return {};
    default: return perform(node, arguments);
  }
}

Value Evaluator::block(const Node& node) {
  Value last;
  for (const Node* statement : node.children) {
    if (!skips(*statement)) last = evaluate(*statement);
    if (leaving()) break;
  }
  return last;
}

Value Evaluator::combine(Operator op, const Type& type, const Value& a, const Value& b) {
  if (op == Operator::And || op == Operator::Or) return b;
  if (op == Operator::Equal || op == Operator::NotEqual)
    return Value::of_truth(same_values(type, a, b) == (op == Operator::Equal));
  const bool is_whole = type.kind != TypeKind::Float && type.kind != TypeKind::Vec2;
  if (op > Operator::NotEqual)
    return Value::of_truth(is_whole ? in_order(op, a.integer, b.integer) : in_order(op, a.x, b.x));
  if (is_whole) return {whole(op, a.integer, b.integer)};
  return {0, real(op, a.x, b.x), type.kind == TypeKind::Vec2 ? real(op, a.y, b.y) : 0};
}

Value Evaluator::convert(const Node& node, const Value& value) {
  const Type& from = *node.children[0]->type;
  switch (node.type->kind) {
    case TypeKind::Float: return Value::of_real(to_real(value.integer));
    case TypeKind::Vec2: return {0, value.x, value.x};
    case TypeKind::Glyph: return element(from, value, 0);
    case TypeKind::Color: return {value.integer & UINT32_MAX};
    default: return from.kind == TypeKind::Float ? Value{to_whole(value.x)} : value;
  }
}

Value Evaluator::with_member(const Type& type, Value whole, uint32_t index, const Value& part) {
  if (type.kind == TypeKind::Color) return {with_channel(whole.integer, shift_of_channel(index), part.x)};
  if (type.kind == TypeKind::Vec2) {
    (index == 0 ? whole.x : whole.y) = part.x;
    return whole;
  }
  std::vector<Value> members = whole.items ? *whole.items : std::vector<Value>(type.members.size());
  members[index] = part;
  return Value::of_items(std::move(members));
}

void Evaluator::assign(const Node& assignment, const Value& value) {
  const Node& place = *assignment.children[0];
  store(place, assignment.op == Operator::None ? value
                                               : combine(assignment.op, *place.type, evaluate(place), value));
}

void Evaluator::store(const Node& place, const Value& value) {
  if (place.kind == NodeKind::Member) {
    const Node& whole = *place.children[0];
    store(whole, with_member(*whole.type, evaluate(whole), place.index, value));
  } else if (place.kind == NodeKind::Variable && place.variable->storage == lang::Storage::Local) {
    local(*place.variable) = value;
  } else {
    write(place, value);
  }
}

Value Evaluator::call(const lang::Function& function, uint32_t site, Values arguments) {
  const size_t caller_frame = std::exchange(frame_, stack_.size());
  const uint32_t caller_path = std::exchange(path_, derive(path_, site));
  stack_.insert(stack_.end(), arguments.begin(), arguments.end());
  stack_.resize(frame_ + function.locals.size());
  Value result = evaluate(*function.body);
  if (std::exchange(flow_, Flow::Onward) == Flow::Return) result = returned_;
  stack_.resize(frame_);
  frame_ = caller_frame;
  path_ = caller_path;
  return result;
}

void Evaluator::count(const Node& loop, Values bounds) {
  const bool over_list = loop.kind == NodeKind::ForEach;
  const Type& type = *loop.children[0]->type;
  const int64_t end = over_list ? static_cast<int64_t>(length_of(type, bounds[0])) : bounds[1].integer;
  const uint32_t outer_path = path_;
  for (int64_t i = over_list ? 0 : bounds[0].integer; i < end; ++i) {
    path_ = derive(derive(outer_path, loop.site), static_cast<uint32_t>(i));
    local(*loop.variable) = over_list ? element(type, bounds[0], i) : Value{i};
    if (!pass_goes_on(*loop.children.back())) break;
  }
  path_ = outer_path;
}

bool Evaluator::pass_goes_on(const Node& body) {
  evaluate(body);
  return flow_ != Flow::Return && std::exchange(flow_, Flow::Onward) != Flow::Break;
}

}  // namespace mote::oracle
