#pragma once

#include <map>
#include <set>

#include "lang/check/part.h"

namespace mote::lang {

class Atoms;
class Budget;
class Definitions;
class NameHints;
class Reports;
class Variables;

// Finds code that is valid, but cannot do what its author meant. It changes nothing in the tree.
class Lints : Part {
 public:
  Lints(const Part& base, Budget& budget, Atoms& atoms, Reports& reports, Definitions& definitions,
        Variables& variables, NameHints& hints)
      : Part(base),
        budget_(budget),
        atoms_(atoms),
        reports_(reports),
        definitions_(definitions),
        variables_(variables),
        hints_(hints) {}

  void advise_on_scope(const OpenScope& open);
  // `read` is of a variable or a field of `owner`.
  void advise_on_read(const OpenScope& owner, const Node* read);
  // `value` is an int that becomes a float. The whole part of a quotient is taken as meant where the code
  // also takes the remainder, as a grid does, where it multiplies by the divisor again, and under `floor`.
  void advise_on_division(const Node* value);
  // The arguments are as they were written, before any conversion.
  void advise_on_call(const Overload& callee, Name name, Nodes arguments, Range range);
  void advise_on_hooks();
  void report_unread(const OpenScope& open);
  // While the result lives, the arguments of `floor` are being converted, or those of something else.
  [[nodiscard]] Override<bool> rounding_down(bool rounds) { return {rounds_down_, rounds}; }

 private:
  void advise_on_groups(const OpenScope& particle);
  void advise_on_amounts(const Scope& emitter);
  bool takes_remainder_of(const Node* division);
  void advise_on_rgb(Nodes channels, Range range);
  void advise_on_hsv(Nodes parts);
  void advise_on_key(const Node* key);
  void advise_on_mouse_button(const Node* button);
  Hint hint_for_unread(const Variable& variable);

  Budget& budget_;
  Atoms& atoms_;
  Reports& reports_;
  Definitions& definitions_;
  Variables& variables_;
  NameHints& hints_;

  // The text of both operands of each `%`, by the file-level definition that it is in.
  std::map<const Syntax*, std::set<std::pair<std::string_view, std::string_view>>> remainders_;
  bool rounds_down_ = false;
};

}  // namespace mote::lang
