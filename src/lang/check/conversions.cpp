#include "lang/check/conversions.h"

#include <algorithm>
#include <initializer_list>

#include "base/utf8.h"
#include "lang/check/budget.h"
#include "lang/check/builder.h"
#include "lang/check/hints.h"
#include "lang/check/lints/lints.h"
#include "lang/check/names/atoms.h"
#include "lang/check/reports.h"
#include "lang/check/type_table.h"
#include "lang/check/types.h"
#include "lang/color_names.h"

namespace mote::lang {
namespace {

// The children that a node's value is made from, which a conversion of it reaches into.
Nodes parts_toward(const Node* value, const Type* to) {
  const Nodes children = value->children;
  if (has_type(value, TypeKind::Void) || children.empty()) return {};
  if (value->kind == NodeKind::Block) return children.last(1);
  if (value->kind == NodeKind::If) return children.subspan(1);
  if (value->kind == NodeKind::Pick && to->kind != TypeKind::Int && children[0]->kind == NodeKind::Construct)
    return children;
  if (value->type->kind != to->kind || is_open(to) || to->by_handle) return {};
  if (value->kind == NodeKind::CallBuiltin && value->builtin == Builtin::ArrayFilled) return children.last(1);
  if (value->kind != NodeKind::Construct) return {};
  if (to->kind == TypeKind::Array)
    return to->length == 0 || to->length == children.size() ? children : Nodes();
  return to->kind == TypeKind::Tuple && to->members.size() == children.size() ? children : Nodes();
}

const Type* type_of_part(const Node* value, const Type* to, size_t part, TypeTable& types) {
  if (value->kind == NodeKind::Block || value->kind == NodeKind::If) return to;
  if (value->kind == NodeKind::Pick) return types.array_of(to);
  return to->kind == TypeKind::Array ? to->element : to->members[part].type;
}

// A list of an effect fits a `[]T` whatever its length.
bool fits_as_is(const Type* from, const Type* to) {
  if (same_type(from, to) || from->kind == TypeKind::Error || to->kind == TypeKind::Error) return true;
  return (from->length > 0 || from->by_handle) && to->kind == TypeKind::Array && to->length == 0 &&
         !to->by_handle && fits_as_is(from->element, to->element);
}

bool is_call_of(const Node* value, std::initializer_list<Builtin> builtins) {
  return value->kind == NodeKind::CallBuiltin &&
         std::find(builtins.begin(), builtins.end(), value->builtin) != builtins.end();
}

// Whether a float has no fraction to lose, because it was rounded.
bool is_rounded(const Node* value) {
  const auto all_rounded = [](Nodes parts) {
    return std::all_of(parts.begin(), parts.end(),
                       [](const Node* part) { return is_rounded(part) || facts(part).was_int; });
  };
  if (is_call_of(value, {Builtin::Floor, Builtin::Ceil, Builtin::Round})) return true;
  const bool keeps_whole =
      is_call_of(value, {Builtin::Min, Builtin::Max, Builtin::Abs}) || value->kind == NodeKind::Unary ||
      (value->kind == NodeKind::Binary && value->op != Operator::Divide) ||
      (value->kind == NodeKind::Call && value->function->in_prelude && value->function->name == "clamp");
  return keeps_whole && all_rounded(value->children);
}

std::string for_purpose(std::string_view purpose) {
  if (purpose.empty()) return {};
  return purpose.find(' ') == std::string_view::npos ? join({" for `", purpose, "`"})
                                                     : join({" for ", purpose});
}

std::string_view hint_for_mismatch(const Node* value, TypeKind to) {
  const TypeKind from = value->type->kind;
  if (to == TypeKind::Bool && is_number(value->type)) return "compare it, as in `x != 0`";
  if (to == TypeKind::Vec2 && is_number(value->type)) return "write `vec2(x, y)`";
  if (to == TypeKind::String) return "write \"#{value}\"";
  if (to == TypeKind::Color &&
      (from == TypeKind::Atom || from == TypeKind::Glyphs || from == TypeKind::String))
    return "where the value is first written, add `:: color` after the name";
  if (to == TypeKind::Color) return "a colour is written 0xff6a00, :orange or rgb(255, 106, 0)";
  if (from == TypeKind::Vec2 && to == TypeKind::Float) return "take its `.x`, its `.y` or its `length(...)`";
  if (from == TypeKind::Bool && (to == TypeKind::Int || to == TypeKind::Float))
    return "`to_int(...)` gives 0 or 1";
  if (value->type->by_handle && to == TypeKind::Array)
    return "a list parameter's items are never converted, and it mixes with no other list";
  if (from == TypeKind::Tuple) return "take several results apart, as in `a, b = f()`";
  return {};
}

}  // namespace

// The value of a literal as a colour, a glyph or an int, if it can be read as one.
std::optional<int64_t> Conversions::literal_as(const Node* value, TypeKind kind) const {
  if (value->kind != NodeKind::Literal) return std::nullopt;
  const TypeKind from = value->type->kind;
  const uint8_t hex_digits = facts(value).hex_digits;
  if (kind == TypeKind::Color) {
    if (from == TypeKind::Atom) return color_from_name(atoms_.name_of(value));
    if (from == TypeKind::Glyphs || from == TypeKind::String) return color_from_hex(value->text);
    if (from == TypeKind::Int && hex_digits == 6) return value->integer << 8 | 0xff;
    if (from == TypeKind::Int && !in_lanes()) return static_cast<uint32_t>(value->integer);
  }
  if (kind == TypeKind::Int && from == TypeKind::Color && hex_digits > 0 && in_lanes())
    return hex_digits == 6 ? value->integer >> 8 : static_cast<int32_t>(value->integer);
  if (kind == TypeKind::Glyph && from == TypeKind::Atom && value->integer == static_cast<int64_t>(Atom::None))
    return 0;
  if (kind == TypeKind::Glyph && from == TypeKind::Glyphs) {
    if (value->text.empty()) return 0;
    const Decoded first = decode_utf8(value->text);
    if (first.bytes == value->text.size()) return first.code_point;
  }
  return std::nullopt;
}

int Conversions::conversion_cost(const Node* value, const Type* to) {
  if (fits_as_is(value->type, to) || facts(value).diverges) return 0;
  if (!parts_toward(value, to).empty()) return cost_of_parts(value, to);
  const TypeKind from = value->type->kind;
  if (from == TypeKind::Int && to->kind == TypeKind::Float) return 1;
  if (from == TypeKind::Float && to->kind == TypeKind::Int) return kTruncation;
  if (from == TypeKind::Array && to->kind == TypeKind::Array)
    return is_open(value->type) ? 1 : is_open(to) ? 2 : kNoFit;
  if (literal_as(value, to->kind)) return 2;
  if (from == TypeKind::Glyphs && to->kind == TypeKind::Glyph)
    return value->kind == NodeKind::Literal ? kNoFit : 2;
  if (in_lanes()) return kNoFit;
  if (from == TypeKind::Int && to->kind == TypeKind::Color) return 2;
  return from == TypeKind::Color && to->kind == TypeKind::Int ? 3 : kNoFit;
}

int Conversions::cost_of_parts(const Node* value, const Type* to) {
  const Nodes parts = parts_toward(value, to);
  int cost = 0;
  for (size_t i = 0; i < parts.size() && cost < kNoFit && budget_.spend(1, value->range); ++i)
    cost = std::max(cost, conversion_cost(parts[i], type_of_part(value, to, i, type_table_)));
  return cost;
}

const Node* Conversions::convert(const Node* value, const Type* to, std::string_view purpose) {
  if (fits_as_is(value->type, to)) return value;
  if (budget_.gave_up()) return reports_.faulty(value->range);
  if (facts(value).diverges) {
    // It never gives a value, but the tree promises that both arms of an `if` have one type.
    const Node* unreached = nodes_.zero_of(to, value->range);
    return nodes_.block_node(to, value->range, std::array{value, unreached});
  }
  if (!parts_toward(value, to).empty()) return convert_parts(value, to, purpose);
  if (conversion_cost(value, to) >= kNoFit) return refuse_conversion(value, to, purpose);
  if (const std::optional<int64_t> integer = literal_as(value, to->kind)) {
    if (to->kind == TypeKind::Color || has_type(value, TypeKind::Color))
      note_swatch(value->range, to->kind == TypeKind::Color ? integer : std::nullopt);
    return nodes_.literal(to->kind, value->range, *integer);
  }
  if (is_number(value->type) && is_number(to)) return convert_number(value, to, purpose);
  if (to->kind == TypeKind::Color && is_rgb_int(value)) {
    reports_.warning(Code::ColorRange, value->range,
                     "this int was written with six hex digits, but as a colour it is read as 0xRRGGBBAA",
                     "declare it `:: color` or `:: []color`, or write eight digits, as in 0xff0000ff");
  }
  if (to->kind != TypeKind::Array) return nodes_.make(NodeKind::Convert, to, value->range, {value});

  // One of the two arrays is open. A fresh one just takes the other's type.
  const bool is_fresh =
      value->kind == NodeKind::Construct || is_call_of(value, {Builtin::ArrayNew, Builtin::ArrayFixed});
  if (is_fresh && is_open(value->type)) return nodes_.remake(value, to, value->children);
  if (is_open(value->type) && is_open(to) && types_.element_of(value)->kind == TypeKind::Error)
    return reports_.faulty(value->range);
  if (!is_open(to)) type_table_.close(value->type, to->element);
  type_table_.close(to, value->type->element);
  types_.note_discovery();
  return value;
}

const Node* Conversions::convert_for_variable(const Variable& variable, const Node* value) {
  const Override hint(
      truncation_hint_,
      facts(&variable).type_is_inferred
          ? "its first value made it an int; to keep fractions, start it as a float such as `0.0`"
          : "");
  return convert(value, variable.type, variable.name);
}

const Node* Conversions::convert_parts(const Node* value, const Type* to, std::string_view purpose) {
  const std::span<const Node*> children = tree_.copy(value->children);
  const std::span<const Node*> parts = children.last(parts_toward(value, to).size());
  budget_.spend(children.size(), value->range);
  for (size_t i = 0; i < parts.size(); ++i)
    parts[i] = convert(parts[i], type_of_part(value, to, i, type_table_), purpose);
  const bool keeps_length = value->kind == NodeKind::Construct && value->type->length > 0;
  return nodes_.remake(value, keeps_length ? type_table_.array_of(to->element, value->type->length) : to,
                       children);
}

const Node* Conversions::convert_number(const Node* value, const Type* to, std::string_view purpose) {
  if (to->kind == TypeKind::Int) {
    if (!is_rounded(value)) {
      reports_.warning(Code::Truncation, value->range,
                       join({"this float is truncated to an int", for_purpose(purpose)}),
                       hint_for_truncation(value, purpose));
    }
    return nodes_.make(NodeKind::Convert, to, value->range, {value});
  }
  if (in_lanes()) lints_.advise_on_division(value);
  NodeFacts* node = nullptr;
  if (value->kind == NodeKind::Literal) {
    node = nodes_.literal(TypeKind::Float, value->range, 0);
    node->real = static_cast<double>(value->integer);
  } else {
    node = nodes_.make(NodeKind::Convert, to, value->range, {value});
  }
  node->was_int = true;
  return node;
}

Hint Conversions::hint_for_truncation(const Node* value, std::string_view purpose) const {
  if (!truncation_hint_.empty()) return truncation_hint_;
  constexpr std::array<std::string_view, 4> kInTicks{"lifetime", "delay", "every", "age"};
  if (!in_lanes() || std::ranges::find(kInTicks, purpose) == kInTicks.end())
    return "say how with `round`, `floor`, `ceil` or `to_int`";
  if (value->kind != NodeKind::Literal)
    return "it counts ticks: say how with `round`, `floor` or `ceil`, or give a time with `seconds(...)`";
  return hint_to_write("it counts ticks; for a time, write", value->range,
                       join({"seconds(", text_of(value->range), ")"}));
}

Hint Conversions::hint_for_pair(const Node* value) const {
  constexpr size_t kLongestQuoted = 24;
  const Nodes parts = value->children;
  const auto is_coordinate = [](const Node* part) { return is_number(part->type); };
  if (value->kind != NodeKind::Construct || parts.size() != 2 || !std::ranges::all_of(parts, is_coordinate) ||
      !(has_type(value, TypeKind::Tuple) || has_type(value, TypeKind::Array)))
    return {};
  const std::string_view x = text_of(parts[0]->range);
  const std::string_view y = text_of(parts[1]->range);
  if (std::max(x.size(), y.size()) > kLongestQuoted) return "write `vec2(x, y)`";
  return hint_to_write("write", value->range, join({"vec2(", x, ", ", y, ")"}));
}

const Node* Conversions::refuse_conversion(const Node* value, const Type* to, std::string_view purpose) {
  const bool is_literal = value->kind == NodeKind::Literal;
  if (is_literal && to->kind == TypeKind::Color && has_type(value, TypeKind::Atom)) {
    const std::string_view name = atoms_.name_of(value);
    Suggester suggester(name);
    for (const NamedColor& color : reports_.hints_wanted() ? named_colors() : std::span<const NamedColor>())
      suggester.consider(color.name);
    return reports_.error(Code::UnknownColor, value->range,
                          join({"`:", name, "` is not the name of a colour"}),
                          hint_from(suggester, value->range, ":"));
  }
  if (is_literal && to->kind == TypeKind::Color && !value->text.empty())
    return reports_.error(Code::UnknownColor, value->range, "this text is not a colour",
                          "write six or eight hex digits, as in \"#ff6a00\", or a name such as `:orange`");
  if (is_literal && to->kind == TypeKind::Glyph && has_type(value, TypeKind::Glyphs))
    return reports_.error(Code::BadLiteral, value->range, "a glyph is one character, and this is more",
                          "choose one with `pick`, `cycle` or `ramp`");
  const Hint pair = to->kind == TypeKind::Vec2 ? hint_for_pair(value) : Hint();
  return reports_.error(
      Code::TypeMismatch, value->range,
      join({"expected ", a_value_of(to), for_purpose(purpose), ", but this is ", a_value_of(value->type)}),
      !pair.empty() ? pair : Hint(hint_for_mismatch(value, to->kind)));
}

const Type* Conversions::common_type(Nodes values) {
  std::array<const Type*, 5> candidates{};
  size_t count = 0;
  for (const Node* value : values) {
    const auto same = [&](const Type* known) { return known != nullptr && same_type(known, value->type); };
    if (is_faulty(value) || facts(value).diverges || std::any_of(candidates.begin(), candidates.end(), same))
      continue;
    if (count + 1 < candidates.size()) candidates[count++] = value->type;
  }
  if (count <= 1) return count == 0 ? simple_type(TypeKind::Error) : candidates[0];
  candidates[count++] = simple_type(TypeKind::Color);

  const Type* best = nullptr;
  int least = kTruncation;
  for (const Type* candidate : std::span(candidates).first(count)) {
    int cost = 0;
    for (const Node* value : values) cost = std::max(cost, conversion_cost(value, candidate));
    if (cost >= least) continue;
    least = cost;
    best = candidate;
  }
  return best;
}

}  // namespace mote::lang
