#include "lang/check/walker.h"

#include "lang/check/budget.h"
#include "lang/check/builder.h"
#include "lang/check/conversions.h"
#include "lang/check/reports.h"

namespace mote::lang {

const Node* Walker::check(const Syntax& syntax, Use use) {
  const auto deeper = budget_.descend(1);
  if (budget_.depth() > budget_.most_depth() + budget_.most_depth() / 2 + 8)
    budget_.give_up(syntax.range, "calls or defaults are nested too deeply here",
                    "shorten the chain that leads here");
  if (budget_.gave_up() || here_.piece->errors > Diagnostics::kMostShown)
    return reports_.faulty(syntax.range);
  return dispatcher_.check_form(syntax, use);
}

const Node* Walker::check_statement(const Syntax& syntax) {
  const Node* node = check(syntax, Use::Discarded);
  if (is_faulty(node) || has_type(node, TypeKind::Void)) return node;
  const bool compares = syntax.form == Form::Binary && syntax.op == Operator::Equal;
  if (here_.scope == nullptr && !compares) return node;
  Hint hint = compares ? "to assign, write `=`" : "assign it to something, or remove it";
  if (compares)
    hint = std::move(hint).with_fix({syntax.range.file, syntax[0].range.end, syntax[1].range.begin}, " = ",
                                    "Write `=`");
  if (here_.scope != nullptr)
    return reports_.error(Code::UnusedValue, syntax.range, "nothing uses this value", std::move(hint));
  reports_.warning(Code::UnusedValue, syntax.range, "nothing uses this value", std::move(hint));
  return node;
}

const Node* Walker::check_value(const Syntax& syntax) {
  const Node* value = check(syntax, Use::Needed);
  return has_type(value, TypeKind::Void) ? refuse_void(value) : value;
}

const Node* Walker::refuse_void(const Node* value) {
  if (value->kind == NodeKind::Call)
    return reports_.error(Code::NoValue, value->range, join({"`", value->function->name, "` gives no value"}),
                          "if it should, declare its result, as in `:: int`");
  return reports_.error(Code::NoValue, value->range, "this gives no value",
                        value->kind == NodeKind::If ? "an `if` that gives one needs an `else`" : "");
}

const Node* Walker::check_as(const Syntax& syntax, TypeKind kind, std::string_view purpose) {
  return conversions_.convert(check_value(syntax), simple_type(kind), purpose);
}

std::span<const Node*> Walker::check_values(Syntaxes values) {
  const std::span<const Node*> nodes = nodes_.node_array(values.size());
  for (size_t i = 0; i < nodes.size(); ++i) nodes[i] = check_value(*values[i]);
  return nodes;
}

}  // namespace mote::lang
