#pragma once

#include "lang/check/part.h"

namespace mote::lang {

class Builder;
class Conversions;
class Definitions;
class Fields;
class Lifetimes;
class Operators;
class Reports;
class Types;
class Variables;
class Walker;

// Assignments: first ones, which make a variable, and later ones to any place.
class Assignments : Part {
 public:
  Assignments(const Part& base, Reports& reports, Builder& nodes, Lifetimes& lifetimes,
              Definitions& definitions, Variables& variables, Types& types, Conversions& conversions,
              Fields& fields, Walker& walker, Operators& operators)
      : Part(base),
        reports_(reports),
        nodes_(nodes),
        lifetimes_(lifetimes),
        definitions_(definitions),
        variables_(variables),
        types_(types),
        conversions_(conversions),
        fields_(fields),
        walker_(walker),
        operators_(operators) {}

  const Node* check_assign(const Syntax& syntax);
  const Node* store(const Node* place, const Node* value, Range range);

 private:
  const Node* refuse_field_set_to_itself(const Syntax& syntax);
  const Node* refuse_choice_without_colon(const Syntax& syntax);
  const Node* assign_several(const Syntax& syntax);
  const Node* assign_to(const Syntax& target, const Node* value, const Syntax& statement);
  const Node* assign_local(const Syntax& target, const Node* value, const Syntax& statement);
  const Node* assign_in_effect(const Syntax& target, const Node* value, const Syntax& statement);
  const Node* check_place(const Syntax& syntax);
  const Node* update(const Node* place, Operator op, const Node* operand, Range range);
  const Node* convert_for_place(const Node* place, const Node* value);
  const Node* evaluate_once(const Node* place, std::vector<const Node*>& statements);
  bool note_write(const Node* place);

  Reports& reports_;
  Builder& nodes_;
  Lifetimes& lifetimes_;
  Definitions& definitions_;
  Variables& variables_;
  Types& types_;
  Conversions& conversions_;
  Fields& fields_;
  Walker& walker_;
  Operators& operators_;
};

}  // namespace mote::lang
