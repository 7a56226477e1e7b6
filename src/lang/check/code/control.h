#pragma once

#include "lang/check/part.h"

namespace mote::lang {

class Aggregates;
class Budget;
class Builder;
class Conversions;
class Fields;
class Operators;
class Reports;
class Types;
class Variables;
class Walker;

// Blocks, branches and loops.
class Control : Part {
 public:
  Control(const Part& base, Budget& budget, Reports& reports, Builder& nodes, Variables& variables,
          Types& types, Conversions& conversions, Fields& fields, Walker& walker, Operators& operators,
          Aggregates& aggregates)
      : Part(base),
        budget_(budget),
        reports_(reports),
        nodes_(nodes),
        variables_(variables),
        types_(types),
        conversions_(conversions),
        fields_(fields),
        walker_(walker),
        operators_(operators),
        aggregates_(aggregates) {}

  const Node* check_block(const Syntax& syntax, Use use);
  const Node* check_if(const Syntax& syntax, Use use);
  const Node* check_while(const Syntax& syntax);
  const Node* check_for(const Syntax& syntax);
  const Node* check_jump(const Syntax& syntax);
  const Node* check_case(const Syntax& syntax, Use use);

 private:
  struct Match;

  const Type* unify_arms(std::span<const Node*> arms, Use use);
  const Node* chain_arms(Nodes conditions, Nodes arms, const Type* type, Range range);
  void match_pattern(const Syntax& pattern, const Node* value, Match& match);
  void match_variant(const Syntax& pattern, const Node* value, Match& match);
  void require(const Node* test, Match& match);

  Budget& budget_;
  Reports& reports_;
  Builder& nodes_;
  Variables& variables_;
  Types& types_;
  Conversions& conversions_;
  Fields& fields_;
  Walker& walker_;
  Operators& operators_;
  Aggregates& aggregates_;
};

}  // namespace mote::lang
