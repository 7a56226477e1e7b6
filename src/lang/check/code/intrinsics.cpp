// The built-ins of lang/intrinsics.h.
#include "lang/check/builder.h"
#include "lang/check/code/assignments.h"
#include "lang/check/code/calls.h"
#include "lang/check/code/operators.h"
#include "lang/check/conversions.h"
#include "lang/check/names/definitions.h"
#include "lang/check/names/fields.h"
#include "lang/check/reports.h"
#include "lang/check/type_table.h"
#include "lang/check/types.h"
#include "lang/check/walker.h"

namespace mote::lang {
namespace {

bool has_items(const Node* value) {
  return has_type(value, TypeKind::Array) || has_type(value, TypeKind::Glyphs) ||
         has_type(value, TypeKind::String) || is_faulty(value);
}

}  // namespace

// Null if the name and the arguments are not those of an intrinsic.
const Node* Calls::call_intrinsic(Name name, Nodes arguments, Range range) {
  const size_t count = arguments.size();
  switch (name) {
    case Name::ToInt:
    case Name::ToFloat:
    case Name::ToBool: return count == 1 ? convert_on_request(name, arguments[0], range) : nullptr;
    case Name::Vec2: {
      if (count != 2) return nullptr;
      const Type* real = simple_type(TypeKind::Float);
      return nodes_.make(
          NodeKind::Construct, simple_type(TypeKind::Vec2), range,
          {conversions_.convert(arguments[0], real, "x"), conversions_.convert(arguments[1], real, "y")});
    }
    case Name::Len:
      return count == 1 && has_items(arguments[0])
                 ? nodes_.make(NodeKind::Length, simple_type(TypeKind::Int), range, {arguments[0]})
                 : nullptr;
    case Name::Get:
      return count == 2 && has_items(arguments[0]) ? operators_.index_into(arguments[0], arguments[1], range)
                                                   : nullptr;
    case Name::Set:
      if (count != 3 || in_lanes() || !has_items(arguments[0]) || has_type(arguments[0], TypeKind::String))
        return nullptr;
      types_.learn_element(arguments[0], arguments[2]);
      return assignments_.store(operators_.index_into(arguments[0], arguments[1], range), arguments[2],
                                range);
    case Name::Pick: {
      if (count != 1 || !in_lanes()) return nullptr;
      if (!has_type(arguments[0], TypeKind::Array)) return is_faulty(arguments[0]) ? arguments[0] : nullptr;
      Node* node = nodes_.make(NodeKind::Pick, arguments[0]->type->element, range, {arguments[0]});
      node->site = ++here_.sites;
      return node;
    }
    case Name::ByHeading: return count == 1 && in_lanes() ? call_by_heading(arguments[0], range) : nullptr;
    default: return nullptr;
  }
}

const Node* Calls::convert_on_request(Name name, const Node* value, Range range) {
  const TypeKind wanted = name == Name::ToInt     ? TypeKind::Int
                          : name == Name::ToFloat ? TypeKind::Float
                                                  : TypeKind::Bool;
  const Type* whole = simple_type(TypeKind::Int);
  if (has_type(value, wanted)) return value;
  if (is_faulty(value)) return nodes_.literal(wanted, range, 0);
  if (has_type(value, TypeKind::Bool)) value = nodes_.make(NodeKind::Convert, whole, range, {value});
  if (has_type(value, TypeKind::Color) && conversions_.conversion_cost(value, whole) < kNoFit)
    value = conversions_.convert(value, whole);
  if (!is_number(value->type)) return nullptr;
  if (wanted == TypeKind::Bool)
    return nodes_.binary_node(Operator::NotEqual, simple_type(wanted), value,
                              nodes_.zero_of(value->type, range), range);
  return has_type(value, wanted) ? value
                                 : nodes_.make(NodeKind::Convert, simple_type(wanted), range, {value});
}

const Node* Calls::call_by_heading(const Node* glyphs, Range range) {
  if (here_.scope == nullptr || here_.scope->kind() != ScopeKind::Particle)
    return reports_.error(Code::Misplaced, range, "only a particle has a heading",
                          "elsewhere, write `facing(glyphs, angle)`");
  here_.scope->scope->read.set(static_cast<size_t>(Field::Heading));
  const std::array arguments{conversions_.convert(glyphs, simple_type(TypeKind::Glyphs), "by_heading"),
                             fields_.field_node(*here_.scope, Field::Heading, range)};
  return call_builtin(Name::Facing, arguments, range, nullptr);
}

// `array_new(Type, room)`, or null for any other call.
const Node* Calls::check_typed_array_new(const Syntax& syntax) {
  if (syntax.name != Name::ArrayNew || syntax.children.size() != 2 || syntax[0].form != Form::Identifier ||
      definitions_.find(Sort::Function, syntax.name, syntax.range) != nullptr)
    return nullptr;
  if (in_lanes())
    return reports_.not_in_lanes(syntax.range, "an array that changes", "write a list such as `[1, 2, 3]`");
  mention(syntax, Word{Word::As::Intrinsic, syntax.name});
  Syntax written = syntax[0];
  written.form = Form::NamedType;
  const Type* element = types_.usable_here(types_.resolve_value_type(written), written.range);
  return nodes_.builtin_node(Builtin::ArrayNew,
                             types_.within_bounds(type_table_.array_of(element), syntax.range), syntax.range,
                             tree_.copy(std::array{walker_.check_as(syntax[1], TypeKind::Int, "array_new")}));
}

}  // namespace mote::lang
