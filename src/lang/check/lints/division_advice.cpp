// Divisions of ints that lose a fraction.
#include "lang/check/lints/lints.h"
#include "lang/check/reports.h"

namespace mote::lang {
namespace {

void collect_remainders(const Syntax& syntax, std::vector<const Syntax*>& found) {
  if (syntax.form == Form::Binary && syntax.op == Operator::Remainder) found.push_back(&syntax);
  for (const Syntax* child : syntax.children) collect_remainders(*child, found);
}

bool is_exact(const Node* division) {
  const std::optional<int64_t> dividend = constant_of(division->children[0]);
  const std::optional<int64_t> divisor = constant_of(division->children[1]);
  return dividend && divisor && *divisor != 0 && *dividend % *divisor == 0;
}

}  // namespace

void Lints::advise_on_division(const Node* value) {
  if ((value->kind != NodeKind::Binary && value->kind != NodeKind::Unary) || value->op == Operator::Remainder)
    return;
  if (value->op != Operator::Divide) {
    for (size_t i = 0; i < value->children.size(); ++i) {
      const Node* operand = value->children[i];
      const bool snaps = value->op == Operator::Multiply && operand->op == Operator::Divide &&
                         text_of(operand->children[1]->range) == text_of(value->children[1 - i]->range);
      if (!snaps) advise_on_division(operand);
    }
    return;
  }
  if (rounds_down_ || is_exact(value) || takes_remainder_of(value)) return;
  reports_.warning(Code::WholeDivision, value->range,
                   "this divides two ints, so the fraction is lost before it becomes a float",
                   "to keep it, make one side a float, as in `2.0`; to drop it, put `floor(...)` around");
}

// Whether the effect or function that is being checked has `a % b` for this `a / b`.
bool Lints::takes_remainder_of(const Node* division) {
  const Definition* around = here_.function != nullptr ? here_.function->definition
                             : here_.effect != nullptr ? here_.effect->definition
                                                       : nullptr;
  if (around == nullptr) return false;
  const auto [known, fresh] = remainders_.try_emplace(around->syntax);
  if (fresh) {
    std::vector<const Syntax*> found;
    collect_remainders(*around->syntax, found);
    for (const Syntax* remainder : found)
      known->second.emplace(text_of((*remainder)[0].range), text_of((*remainder)[1].range));
  }
  return known->second.contains(
      {text_of(division->children[0]->range), text_of(division->children[1]->range)});
}

}  // namespace mote::lang
