#pragma once

#include "lang/check/part.h"

namespace mote::lang {

class Aggregates;
class Assignments;
class Budget;
class Builder;
class Conversions;
class Definitions;
class Fields;
class Functions;
class Lints;
class NameHints;
class Operators;
class Reports;
class Types;
class Variables;
class Walker;

// Calls: to the user's functions, and to the best overload among the tables' rows and the prelude.
class Calls : Part {
 public:
  Calls(const Part& base, Budget& budget, TypeTable& type_table, Reports& reports, Builder& nodes,
        Definitions& definitions, Variables& variables, NameHints& hints, Types& types, Lints& lints,
        Conversions& conversions, Fields& fields, Walker& walker, Operators& operators,
        Aggregates& aggregates, Assignments& assignments, Functions& functions)
      : Part(base),
        budget_(budget),
        type_table_(type_table),
        reports_(reports),
        nodes_(nodes),
        definitions_(definitions),
        variables_(variables),
        hints_(hints),
        types_(types),
        lints_(lints),
        conversions_(conversions),
        fields_(fields),
        walker_(walker),
        operators_(operators),
        aggregates_(aggregates),
        assignments_(assignments),
        functions_(functions) {}

  const Node* check_call(const Syntax& syntax);
  // The user's function hides a built-in, but not a method that fits: `def clear()` leaves `a.clear()` alone.
  const Node* call_by_name(const Syntax& call, Nodes arguments);
  // For `value.name`, where it has no such member. Empty unless a built-in function would take the value.
  Hint hint_for_method(const Syntax& member, const Node* value);

 private:
  const Node* call_function(Definition& definition, Nodes arguments, Range range);
  Overload* overloads_of(Name name);
  const Node* call_builtin(Name name, Nodes arguments, Range range, const Syntax* call);
  int cost_of_call(const Overload& overload, Nodes arguments);
  const Node* call_row(const Overload& overload, Nodes arguments, Range range);
  const Node* refuse_call(const Syntax& call, Nodes arguments);
  void resolve_overload(Overload& overload);
  std::string signature_of(const Overload& overload, Name name) const;
  const Node* call_intrinsic(Name name, Nodes arguments, Range range);
  const Node* convert_on_request(Name name, const Node* value, Range range);
  const Node* call_by_heading(const Node* glyphs, Range range);
  const Node* check_typed_array_new(const Syntax& syntax);

  Budget& budget_;
  TypeTable& type_table_;
  Reports& reports_;
  Builder& nodes_;
  Definitions& definitions_;
  Variables& variables_;
  NameHints& hints_;
  Types& types_;
  Lints& lints_;
  Conversions& conversions_;
  Fields& fields_;
  Walker& walker_;
  Operators& operators_;
  Aggregates& aggregates_;
  Assignments& assignments_;
  Functions& functions_;
};

}  // namespace mote::lang
