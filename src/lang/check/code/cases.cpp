// `case` and `match`, which become a chain of Ifs.
#include <algorithm>
#include <bitset>

#include "lang/check/builder.h"
#include "lang/check/code/aggregates.h"
#include "lang/check/code/control.h"
#include "lang/check/code/operators.h"
#include "lang/check/conversions.h"
#include "lang/check/lifetimes.h"
#include "lang/check/names/fields.h"
#include "lang/check/names/variables.h"
#include "lang/check/reports.h"
#include "lang/check/walker.h"

namespace mote::lang {

// What one arm's pattern asks of the value, and the names that it binds.
struct Control::Match {
  const Node* condition = nullptr;  // Null if it matches anything.
  std::vector<const Node*> assignments;
  std::vector<Binding*> bindings;
  std::optional<Field> field;  // Whose choices its atoms are held to.
};

const Node* Control::check_case(const Syntax& syntax, Use use) {
  std::vector<const Node*> statements;
  const Node* written = walker_.check_value(syntax[0]);
  const Node* subject = variables_.keep_in_local(written, statements);
  std::vector<const Node*> conditions;
  std::vector<const Node*> arms;
  std::bitset<kMostMembers> covered;  // Variants, or false and true.
  const size_t choices = has_type(subject, TypeKind::Bool) ? 2 : subject->type->variants.size();
  bool exhaustive = false;
  for (size_t i = 1; i + 1 < syntax.children.size(); i += 2) {
    Match match;
    if (written->kind == NodeKind::Field) match.field = written->field;
    match_pattern(syntax[i], subject, match);
    const Node* arm = walker_.check(syntax[i + 1], use);
    for (Binding* binding : match.bindings) variables_.unbind(binding);
    if (exhaustive) {
      if (match.condition != nullptr)
        reports_.warning(Code::NeverRuns, syntax[i].range, "the arms above leave nothing for this one");
      continue;
    }
    if (!match.assignments.empty()) {
      match.assignments.insert(match.assignments.end(), arm->children.begin(), arm->children.end());
      arm = nodes_.block_node(arm->type, arm->range, match.assignments);
    }
    arms.push_back(arm);
    const Node* test = match.condition;
    if (test != nullptr && test->kind == NodeKind::IsVariant) covered.set(test->index);
    if (test != nullptr && test->kind == NodeKind::Binary && has_type(subject, TypeKind::Bool))
      covered.set(test->children[1]->integer != 0 ? 1 : 0);
    exhaustive = !is_faulty(subject) && (test == nullptr || (choices > 0 && covered.count() == choices));
    if (!exhaustive) conditions.push_back(test != nullptr ? test : subject);
  }
  const Type* type = unify_arms(arms, use);
  if (!exhaustive && type->kind != TypeKind::Void) {
    if (use == Use::Needed && !is_faulty(subject))
      reports_.warning(Code::MissingArm, syntax[0].range,
                       "no arm matches some values of this, and then the result is zero or empty",
                       "add a last arm for `_`");
    arms.push_back(nodes_.block_node(type, syntax.range, std::array{nodes_.zero_of(type, syntax.range)}));
  }
  statements.push_back(chain_arms(conditions, arms, type, syntax.range));
  return nodes_.block_node(type, syntax.range, statements);
}

void Control::match_pattern(const Syntax& pattern, const Node* value, Match& match) {
  if (pattern.form == Form::Identifier && pattern.name == Name::Underscore) return;
  const bool is_capitalised = !names_[pattern.name].empty() && names_[pattern.name][0] <= 'Z';
  const std::span<const Variant> variants = value->type->variants;
  const bool names_variant = std::any_of(variants.begin(), variants.end(), [&](const Variant& v) {
    return v.name.data() == names_[pattern.name].data();
  });
  if (pattern.form == Form::Identifier && !names_variant && !(is_capitalised && !variants.empty())) {
    VariableFacts* variable = variables_.new_local(pattern.name, value->type, pattern.range);
    variable->value_lifetime = Lifetimes::lifetime_of(value);
    match.assignments.push_back(
        nodes_.assign_node(nodes_.variable_node(variable, pattern.range), value, pattern.range));
    match.bindings.push_back(variables_.bind(pattern.name, variable));
  } else if (pattern.form >= Form::Int && pattern.form <= Form::String) {
    const Node* wanted = walker_.check_value(pattern);
    if (match.field) fields_.check_choice(*match.field, wanted);
    if (!is_number(wanted->type) || !is_number(value->type))
      wanted = conversions_.convert(wanted, value->type, "this pattern");
    require(operators_.apply(Operator::Equal, value, wanted, pattern.range), match);
  } else if (pattern.form == Form::Identifier || pattern.form == Form::Member || pattern.form == Form::Call ||
             pattern.form == Form::MethodCall) {
    match_variant(pattern, value, match);
  } else {
    require(reports_.error(Code::BadPattern, pattern.range, "this is not a pattern",
                           "a pattern is a literal, an atom, a variant, a name or `_`"),
            match);
  }
}

void Control::match_variant(const Syntax& pattern, const Node* value, Match& match) {
  const bool is_qualified = pattern.form == Form::Member || pattern.form == Form::MethodCall;
  const Syntaxes payload = pattern.children.subspan(is_qualified ? 1 : 0);
  const Type* type = value->type;
  if (!is_faulty(value) &&
      (type->kind != TypeKind::Enum || (is_qualified && aggregates_.enum_named_by(pattern[0]) != type)))
    type =
        reports_
            .error(Code::BadPattern, pattern.range, join({"this pattern can never match ", a_value_of(type)}))
            ->type;
  const size_t index = aggregates_.find_variant(type, pattern).value_or(SIZE_MAX);
  // A bare variant matches whatever it holds.
  if (index == SIZE_MAX || (!payload.empty() && !aggregates_.has_payload_of(type->variants[index],
                                                                            payload.size(), pattern.range))) {
    require(reports_.faulty(pattern.range), match);
    for (const Syntax* part : payload) match_pattern(*part, reports_.faulty(part->range), match);
    return;
  }
  Node* test = nodes_.make(NodeKind::IsVariant, simple_type(TypeKind::Bool), pattern.range, {value});
  test->index = static_cast<uint32_t>(index);
  require(test, match);
  for (size_t i = 0; i < payload.size(); ++i) {
    Node* part = nodes_.make(NodeKind::Payload, type->variants[index].payload[i], payload[i]->range, {value});
    part->index = test->index;
    part->integer = static_cast<int64_t>(i);
    match_pattern(*payload[i], part, match);
  }
}

void Control::require(const Node* test, Match& match) {
  match.condition = match.condition == nullptr
                        ? test
                        : nodes_.binary_node(Operator::And, simple_type(TypeKind::Bool), match.condition,
                                             test, test->range);
}

}  // namespace mote::lang
