#include "lang/check/code/operators.h"

#include "lang/check/builder.h"
#include "lang/check/conversions.h"
#include "lang/check/names/fields.h"
#include "lang/check/reports.h"
#include "lang/check/types.h"
#include "lang/check/walker.h"

namespace mote::lang {
namespace {

std::string_view sign_of(Operator op) {
  constexpr std::array<std::string_view, 16> kSigns{"",   "-",  "not", "+",  "-", "*",  "/",   "%",
                                                    "==", "!=", "<",   "<=", ">", ">=", "and", "or"};
  return kSigns[static_cast<size_t>(op)];
}

bool is_equality(Operator op) { return op == Operator::Equal || op == Operator::NotEqual; }

std::string_view hint_for_operands(Operator op, const Node* left, const Node* right) {
  const auto either = [&](TypeKind kind) { return has_type(left, kind) || has_type(right, kind); };
  if (either(TypeKind::String) && op == Operator::Add) return "write \"text #{value}\"";
  if (either(TypeKind::Color) && op < Operator::Equal)
    return "use `brighten`, `fade` or `color_lerp`, or one channel such as `.r`";
  if (has_type(left, TypeKind::Bool) && op >= Operator::Less) return "write `a < b and b < c`";
  return {};
}

}  // namespace

const Node* Operators::check_unary(const Syntax& syntax) {
  const Node* value = syntax.op == Operator::Not ? walker_.check_as(syntax[0], TypeKind::Bool, "not")
                                                 : walker_.check_value(syntax[0]);
  if (is_faulty(value)) return value;
  if (syntax.op == Operator::Negate && !is_number(value->type) && !has_type(value, TypeKind::Vec2))
    return reports_.error(Code::BadOperands, syntax.range,
                          join({"`-` does not work on ", a_value_of(value->type)}));
  Node* node = nodes_.make(NodeKind::Unary, value->type, syntax.range, {value});
  node->op = syntax.op;
  return node;
}

const Node* Operators::check_logic(const Syntax& syntax) {
  const Node* left = walker_.check_as(syntax[0], TypeKind::Bool, sign_of(syntax.op));
  const Node* right = walker_.check_as(syntax[1], TypeKind::Bool, sign_of(syntax.op));
  return nodes_.binary_node(syntax.op, simple_type(TypeKind::Bool), left, right, syntax.range);
}

const Node* Operators::apply(Operator op, const Node* left, const Node* right, Range range) {
  const bool compares = op >= Operator::Equal;
  if (is_faulty(left) || is_faulty(right))
    return nodes_.literal(compares ? TypeKind::Bool : TypeKind::Error, range, 0);
  const Type* type = operand_type(op, left, right);
  if (type == nullptr) {
    if (is_equality(op) && has_type(left, TypeKind::Color) && right->kind == NodeKind::Literal)
      return conversions_.convert(right, left->type);
    const Hint pair = conversions_.hint_for_pair(has_type(left, TypeKind::Vec2) ? right : left);
    return reports_.error(Code::BadOperands, range,
                          join({"`", sign_of(op), "` does not work on ", a_value_of(left->type), " and ",
                                a_value_of(right->type)}),
                          !pair.empty() ? pair : Hint(hint_for_operands(op, left, right)));
  }
  if (left->kind == NodeKind::Field && is_equality(op)) fields_.check_choice(left->field, right);
  left = as_operand(left, type);
  return nodes_.binary_node(op, compares ? simple_type(TypeKind::Bool) : type, left, as_operand(right, type),
                            range);
}

// The one type that both operands are brought to, or null.
const Type* Operators::operand_type(Operator op, const Node* left, const Node* right) {
  if (is_equality(op)) {
    const Type* type = conversions_.common_type(std::array{left, right});
    return type != nullptr && facts(type).comparable ? type : nullptr;
  }
  const auto both_fit = [&](TypeKind kind) {
    const auto fits = [&](const Node* value) {
      return conversions_.conversion_cost(value, simple_type(kind)) < kTruncation ||
             (kind == TypeKind::Vec2 && is_number(value->type));
    };
    return fits(left) && fits(right);
  };
  if (has_type(left, TypeKind::Color) && has_type(right, TypeKind::Color) && in_lanes()) return nullptr;
  if (both_fit(TypeKind::Int)) return simple_type(TypeKind::Int);
  if (both_fit(TypeKind::Float)) return simple_type(TypeKind::Float);
  if (op < Operator::Remainder && both_fit(TypeKind::Vec2)) return simple_type(TypeKind::Vec2);
  return op == Operator::Add && both_fit(TypeKind::String) ? simple_type(TypeKind::String) : nullptr;
}

const Node* Operators::as_operand(const Node* value, const Type* type) {
  if (type->kind != TypeKind::Vec2 || !is_number(value->type)) return conversions_.convert(value, type);
  return nodes_.make(NodeKind::Convert, type, value->range,
                     {conversions_.convert(value, simple_type(TypeKind::Float))});
}

const Node* Operators::index_into(const Node* items, const Node* index, Range range) {
  const Type* type = nullptr;
  switch (items->type->kind) {
    case TypeKind::Error: return items;
    case TypeKind::Array: type = types_.element_of(items); break;
    case TypeKind::String: type = simple_type(TypeKind::Int); break;
    case TypeKind::Glyphs: type = simple_type(TypeKind::Glyph); break;
    default:
      return reports_.error(Code::TypeMismatch, items->range,
                            join({a_value_of(items->type), " has no items to index"}));
  }
  return nodes_.make(NodeKind::Index, type, range,
                     {items, conversions_.convert(index, simple_type(TypeKind::Int), "an index")});
}

}  // namespace mote::lang
