#pragma once

#include "lang/check/part.h"

namespace mote::lang {

class Builder;
class Conversions;
class Fields;
class Reports;
class Types;
class Walker;

// Arithmetic, comparisons, logic and indexing.
class Operators : Part {
 public:
  Operators(const Part& base, Reports& reports, Builder& nodes, Types& types, Conversions& conversions,
            Fields& fields, Walker& walker)
      : Part(base),
        reports_(reports),
        nodes_(nodes),
        types_(types),
        conversions_(conversions),
        fields_(fields),
        walker_(walker) {}

  const Node* check_unary(const Syntax& syntax);
  const Node* check_logic(const Syntax& syntax);
  // Arithmetic or a comparison.
  const Node* apply(Operator op, const Node* left, const Node* right, Range range);
  const Node* index_into(const Node* items, const Node* index, Range range);

 private:
  const Type* operand_type(Operator op, const Node* left, const Node* right);
  const Node* as_operand(const Node* value, const Type* type);

  Reports& reports_;
  Builder& nodes_;
  Types& types_;
  Conversions& conversions_;
  Fields& fields_;
  Walker& walker_;
};

}  // namespace mote::lang
