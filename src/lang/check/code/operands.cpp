#include "lang/check/code/operands.h"

#include <cmath>
#include <numbers>

#include "base/utf8.h"
#include "lang/check/budget.h"
#include "lang/check/builder.h"
#include "lang/check/code/aggregates.h"
#include "lang/check/code/calls.h"
#include "lang/check/code/constants.h"
#include "lang/check/names/fields.h"
#include "lang/check/names/name_hints.h"
#include "lang/check/names/variables.h"
#include "lang/check/reports.h"
#include "lang/check/walker.h"

namespace mote::lang {

const Node* Operands::check_int(const Syntax& syntax) {
  NodeFacts* node = nodes_.literal(TypeKind::Int, syntax.range, syntax.integer);
  node->hex_digits = syntax.hex_digits;
  if (!in_lanes()) return node;
  if (syntax.hex_digits == 6 || syntax.hex_digits == 8) {
    node->type = simple_type(TypeKind::Color);
    if (syntax.hex_digits == 6) node->integer = syntax.integer << 8 | 0xff;
    note_swatch(syntax.range, node->integer);
  } else if (syntax.integer > INT32_MAX || syntax.integer < INT32_MIN) {
    return reports_.error(Code::BadLiteral, syntax.range, "this number is out of range",
                          "ints in effects have 32 bits");
  }
  return node;
}

const Node* Operands::check_float(const Syntax& syntax) {
  if (in_lanes() && std::abs(syntax.real) >= 0x1.ffffffp127)
    return reports_.error(Code::BadLiteral, syntax.range, "this number is out of range",
                          "floats in effects have 32 bits");
  return nodes_.float_literal(syntax.range, syntax.real);
}

const Node* Operands::check_string(const Syntax& syntax) {
  if (!budget_.spend(syntax.text.size() / 4, syntax.range)) return reports_.faulty(syntax.range);
  if (in_lanes() && printable(syntax.text) != syntax.text)
    return reports_.error(Code::BadLiteral, syntax.range, "a glyph cannot be a control character",
                          "for a blank, write \" \"");
  NodeFacts* node = nodes_.literal(in_lanes() ? TypeKind::Glyphs : TypeKind::String, syntax.range, 0);
  node->written_in = here_.file;
  node->text = tree_.text(syntax.text);
  return node;
}

const Node* Operands::check_interpolation(const Syntax& syntax) {
  if (in_lanes())
    return reports_.not_in_lanes(syntax.range, "a string built with `#{...}`",
                                 "for those two glyphs, write `\\#{`");
  const std::span<const Node*> pieces = nodes_.node_array(syntax.children.size());
  size_t count = 0;
  for (const Syntax* piece : syntax.children) {
    if (piece->form != Form::String || !piece->text.empty()) pieces[count++] = walker_.check_value(*piece);
  }
  return nodes_.make(NodeKind::Interpolate, simple_type(TypeKind::String), syntax.range, pieces.first(count));
}

const Node* Operands::check_identifier(const Syntax& syntax) {
  if (here_.scope != nullptr) {
    if (const Node* node = fields_.name_in_effect(syntax)) return node;
  } else if (const Binding* binding = variables_.binding_of(syntax.name)) {
    mention(syntax, binding->variable);
    if (!binding->confined || binding->block->open)
      return nodes_.variable_node(binding->variable, syntax.range);
    reports_.error(Code::Ambiguous, syntax.range,
                   join({"`", names_[syntax.name], "` has different types in the blocks above"}),
                   "give it a first value, of the one type it should have, before them");
    reports_.add_note(binding->variable->range, "this is the last");
    return reports_.faulty(syntax.range);
  }
  const Node* constant = constant_called(syntax.name, syntax.range);
  if (constant != nullptr) mention(syntax, Word{Word::As::Intrinsic, syntax.name});
  if (constant == nullptr) constant = constants_.read_constant(syntax);
  return constant != nullptr ? constant : refuse_name(syntax);
}

// Null if there is none.
const Node* Operands::constant_called(Name name, Range range) {
  switch (name) {
    case Name::Pi: return nodes_.float_literal(range, std::numbers::pi);
    case Name::Tau: return nodes_.float_literal(range, 2 * std::numbers::pi);
    case Name::Forever: return nodes_.literal(TypeKind::Int, range, kForever);
    default: return nullptr;
  }
}

const Node* Operands::refuse_name(const Syntax& syntax) {
  return reports_.error(Code::UnknownName, syntax.range,
                        join({"there is no `", names_[syntax.name], "` here"}),
                        reports_.hints_wanted() ? hints_.hint_for_name(syntax) : Hint());
}

const Node* Operands::check_member(const Syntax& syntax) {
  if (here_.scope != nullptr) {
    if (const std::optional<ScopePath> path = fields_.scope_named_by(syntax[0], syntax.name))
      return fields_.member_of_scope(*path, syntax);
    if (const Node* bounds = fields_.check_bounds(syntax)) return bounds;
  }
  if (const Type* enumeration = aggregates_.enum_named_by(syntax[0]))
    return aggregates_.check_variant(enumeration, syntax, {});
  if (const Node* field = fields_.check_grouped_field(syntax)) return field;
  const Node* value = walker_.check_value(syntax[0]);
  if (is_faulty(value)) return value;
  note_access(syntax[0], {value->type});
  if ((syntax.name == Name::Len || syntax.name == Name::Cap) && !Aggregates::has_members(value->type))
    return calls_.call_by_name(syntax, tree_.copy(std::array{value}));
  if (const std::optional<size_t> index = aggregates_.member_named_by(value->type, syntax))
    return nodes_.member_node(value, *index, syntax.range);
  aggregates_.refuse_member(value->type, syntax, calls_.hint_for_method(syntax, value));
  return reports_.faulty(syntax.range);
}

}  // namespace mote::lang
