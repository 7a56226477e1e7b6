#pragma once

#include <deque>

#include "lang/check/part.h"

namespace mote::lang {

class Budget;
class Builder;
class Control;
class Conversions;
class Definitions;
class Reports;
class TopLevel;
class Types;
class Variables;
class Walker;

// Functions: one CheckedFunction for each dialect that calls them, and results that are inferred.
class Functions : Part {
 public:
  Functions(const Part& base, Budget& budget, TypeTable& type_table, Reports& reports, Builder& nodes,
            Definitions& definitions, Variables& variables, Types& types, Conversions& conversions,
            Walker& walker, Control& control, TopLevel& top_level)
      : Part(base),
        budget_(budget),
        type_table_(type_table),
        reports_(reports),
        nodes_(nodes),
        definitions_(definitions),
        variables_(variables),
        types_(types),
        conversions_(conversions),
        walker_(walker),
        control_(control),
        top_level_(top_level) {}

  CheckedFunction& function_in(Definition& definition, Dialect dialect);
  void check_function(CheckedFunction& checked);
  // Checks the queued functions, and then again those that met a type not yet known: the result of a
  // recursive function, a module variable declared later, or the elements of an array that another function
  // fills.
  void check_until_settled();
  const Node* call_checked(CheckedFunction& callee, Nodes arguments, Range range);
  const Node* check_return(const Syntax& syntax);
  // For `check_until_settled`.
  void queue(CheckedFunction& checked) { queued_.push_back(&checked); }
  const std::deque<CheckedFunction>& all() const { return all_; }

 private:
  void check_heading(CheckedFunction& checked);
  void check_once(CheckedFunction& checked, bool infers);
  const Node* check_function_body(CheckedFunction& checked, bool infers);
  const Node* give_result(const Node* body, const Function& function);
  const Node* infer_result(Function& function, const Syntax& block);

  Budget& budget_;
  TypeTable& type_table_;
  Reports& reports_;
  Builder& nodes_;
  Definitions& definitions_;
  Variables& variables_;
  Types& types_;
  Conversions& conversions_;
  Walker& walker_;
  Control& control_;
  TopLevel& top_level_;

  std::deque<CheckedFunction> all_;
  std::vector<CheckedFunction*> queued_;
  bool arrays_closed_ = false;
};

}  // namespace mote::lang
