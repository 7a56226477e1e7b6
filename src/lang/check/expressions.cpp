// The way into any piece of code, and literals and operators.
#include <cmath>

#include "base/utf8.h"
#include "lang/check/checker.h"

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

const Node* Checker::check(const Syntax& syntax, Use use) {
  const Override recursion(recursion_, recursion_ + 1);
  if (recursion_ > most_depth_ + most_depth_ / 2 + 8)
    give_up(syntax.range, "calls or defaults are nested too deeply here",
            "shorten the chain that leads here");
  if (gave_up_ || here_.piece->errors > Diagnostics::kMostShown) return faulty(syntax.range);
  return check_form(syntax, use);
}

const Node* Checker::check_form(const Syntax& syntax, Use use) {
  switch (syntax.form) {
    case Form::Missing: return faulty(syntax.range);
    case Form::Int: return check_int(syntax);
    case Form::Float:
      if (in_lanes() && std::abs(syntax.real) >= 0x1.ffffffp127)
        return error(Code::BadLiteral, syntax.range, "this number is out of range",
                     "floats in effects have 32 bits");
      return float_literal(syntax.range, syntax.real);
    case Form::Bool: return literal(TypeKind::Bool, syntax.range, syntax.integer);
    case Form::Atom: return literal(TypeKind::Atom, syntax.range, atom_number(syntax.name));
    case Form::String: return check_string(syntax);
    case Form::Interpolation: return check_interpolation(syntax);
    case Form::Identifier: return check_identifier(syntax);
    case Form::ModuleName: return check_module_name(syntax);
    case Form::Member: return check_member(syntax);
    case Form::Index: {
      const Node* items = check_value(syntax[0]);
      return index_into(items, check_value(syntax[1]), syntax.range);
    }
    case Form::Call:
    case Form::MethodCall: return check_call(syntax);
    case Form::Unary: return check_unary(syntax);
    case Form::Binary: {
      if (syntax.op >= Operator::And) return check_logic(syntax);
      const Node* left = check_value(syntax[0]);
      return apply(syntax.op, left, check_value(syntax[1]), syntax.range);
    }
    case Form::List: return check_list(syntax);
    case Form::Tuple: return check_tuple(syntax);
    case Form::StructLiteral: return check_struct_literal(syntax);
    case Form::With: return check_with(syntax);
    case Form::Labelled:
      return error(Code::BadArguments, name_range(syntax), "only an effect's arguments have names",
                   "give a function's in order");
    case Form::If: return check_if(syntax, use);
    case Form::Case: return check_case(syntax, use);
    case Form::Block: return check_block(syntax, use);
    case Form::Assign: return check_assign(syntax);
    case Form::While: return check_while(syntax);
    case Form::ForRange:
    case Form::ForEach: return check_for(syntax);
    case Form::Break:
    case Form::Continue: return check_jump(syntax);
    case Form::Return: return check_return(syntax);
    default: return check_effect_statement(syntax);
  }
}

const Node* Checker::check_value(const Syntax& syntax) {
  const Node* value = check(syntax, Use::Needed);
  return has_type(value, TypeKind::Void) ? refuse_void(value) : value;
}

const Node* Checker::refuse_void(const Node* value) {
  if (value->kind == NodeKind::Call)
    return error(Code::NoValue, value->range, join({"`", value->function->name, "` gives no value"}),
                 "if it should, declare its result, as in `:: int`");
  return error(Code::NoValue, value->range, "this gives no value",
               value->kind == NodeKind::If ? "an `if` that gives one needs an `else`" : "");
}

const Node* Checker::check_as(const Syntax& syntax, TypeKind kind, std::string_view purpose) {
  return convert(check_value(syntax), simple_type(kind), purpose);
}

std::span<const Node*> Checker::check_values(Syntaxes values) {
  const std::span<const Node*> nodes = node_array(values.size());
  for (size_t i = 0; i < nodes.size(); ++i) nodes[i] = check_value(*values[i]);
  return nodes;
}

const Node* Checker::check_int(const Syntax& syntax) {
  NodeFacts* node = literal(TypeKind::Int, syntax.range, syntax.integer);
  node->hex_digits = syntax.hex_digits;
  if (!in_lanes()) return node;
  if (syntax.hex_digits == 6 || syntax.hex_digits == 8) {
    node->type = simple_type(TypeKind::Color);
    if (syntax.hex_digits == 6) node->integer = syntax.integer << 8 | 0xff;
    note_swatch(syntax.range, node->integer);
  } else if (syntax.integer > INT32_MAX || syntax.integer < INT32_MIN) {
    return error(Code::BadLiteral, syntax.range, "this number is out of range",
                 "ints in effects have 32 bits");
  }
  return node;
}

const Node* Checker::check_string(const Syntax& syntax) {
  if (!spend(syntax.text.size() / 4, syntax.range)) return faulty(syntax.range);
  if (in_lanes() && printable(syntax.text) != syntax.text)
    return error(Code::BadLiteral, syntax.range, "a glyph cannot be a control character",
                 "for a blank, write \" \"");
  NodeFacts* node = literal(in_lanes() ? TypeKind::Glyphs : TypeKind::String, syntax.range, 0);
  node->written_in = here_.file;
  node->text = tree_.text(syntax.text);
  return node;
}

const Node* Checker::check_interpolation(const Syntax& syntax) {
  if (in_lanes())
    return not_in_lanes(syntax.range, "a string built with `#{...}`", "for those two glyphs, write `\\#{`");
  const std::span<const Node*> pieces = node_array(syntax.children.size());
  size_t count = 0;
  for (const Syntax* piece : syntax.children) {
    if (piece->form != Form::String || !piece->text.empty()) pieces[count++] = check_value(*piece);
  }
  return make(NodeKind::Interpolate, simple_type(TypeKind::String), syntax.range, pieces.first(count));
}

const Node* Checker::check_unary(const Syntax& syntax) {
  const Node* value =
      syntax.op == Operator::Not ? check_as(syntax[0], TypeKind::Bool, "not") : check_value(syntax[0]);
  if (is_faulty(value)) return value;
  if (syntax.op == Operator::Negate && !is_number(value->type) && !has_type(value, TypeKind::Vec2))
    return error(Code::BadOperands, syntax.range, join({"`-` does not work on ", a_value_of(value->type)}));
  Node* node = make(NodeKind::Unary, value->type, syntax.range, {value});
  node->op = syntax.op;
  return node;
}

const Node* Checker::check_logic(const Syntax& syntax) {
  const Node* left = check_as(syntax[0], TypeKind::Bool, sign_of(syntax.op));
  const Node* right = check_as(syntax[1], TypeKind::Bool, sign_of(syntax.op));
  return binary_node(syntax.op, simple_type(TypeKind::Bool), left, right, syntax.range);
}

// Arithmetic or a comparison.
const Node* Checker::apply(Operator op, const Node* left, const Node* right, Range range) {
  const bool compares = op >= Operator::Equal;
  if (is_faulty(left) || is_faulty(right))
    return literal(compares ? TypeKind::Bool : TypeKind::Error, range, 0);
  const Type* type = operand_type(op, left, right);
  if (type == nullptr) {
    if (is_equality(op) && has_type(left, TypeKind::Color) && right->kind == NodeKind::Literal)
      return convert(right, left->type);
    const Hint pair = hint_for_pair(has_type(left, TypeKind::Vec2) ? right : left);
    return error(Code::BadOperands, range,
                 join({"`", sign_of(op), "` does not work on ", a_value_of(left->type), " and ",
                       a_value_of(right->type)}),
                 !pair.empty() ? pair : Hint(hint_for_operands(op, left, right)));
  }
  if (left->kind == NodeKind::Field && is_equality(op)) check_choice(left->field, right);
  left = as_operand(left, type);
  return binary_node(op, compares ? simple_type(TypeKind::Bool) : type, left, as_operand(right, type), range);
}

// The one type that both operands are brought to, or null.
const Type* Checker::operand_type(Operator op, const Node* left, const Node* right) {
  if (is_equality(op)) {
    const Type* type = common_type(std::array{left, right});
    return type != nullptr && facts(type).comparable ? type : nullptr;
  }
  const auto both_fit = [&](TypeKind kind) {
    const auto fits = [&](const Node* value) {
      return conversion_cost(value, simple_type(kind)) < kTruncation ||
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

const Node* Checker::as_operand(const Node* value, const Type* type) {
  if (type->kind != TypeKind::Vec2 || !is_number(value->type)) return convert(value, type);
  return make(NodeKind::Convert, type, value->range, {convert(value, simple_type(TypeKind::Float))});
}

}  // namespace mote::lang
