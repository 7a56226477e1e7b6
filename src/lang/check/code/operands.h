#pragma once

#include "lang/check/part.h"

namespace mote::lang {

class Aggregates;
class Budget;
class Builder;
class Calls;
class Constants;
class Fields;
class NameHints;
class Reports;
class Variables;
class Walker;

// What operators and calls work on: literals, names, and the members of what those give.
class Operands : Part {
 public:
  Operands(const Part& base, Budget& budget, Reports& reports, Builder& nodes, Variables& variables,
           NameHints& hints, Fields& fields, Walker& walker, Aggregates& aggregates, Constants& constants,
           Calls& calls)
      : Part(base),
        budget_(budget),
        reports_(reports),
        nodes_(nodes),
        variables_(variables),
        hints_(hints),
        fields_(fields),
        walker_(walker),
        aggregates_(aggregates),
        constants_(constants),
        calls_(calls) {}

  const Node* check_int(const Syntax& syntax);
  const Node* check_float(const Syntax& syntax);
  const Node* check_string(const Syntax& syntax);
  const Node* check_interpolation(const Syntax& syntax);
  const Node* check_identifier(const Syntax& syntax);
  const Node* check_member(const Syntax& syntax);

 private:
  const Node* constant_called(Name name, Range range);
  const Node* refuse_name(const Syntax& syntax);

  Budget& budget_;
  Reports& reports_;
  Builder& nodes_;
  Variables& variables_;
  NameHints& hints_;
  Fields& fields_;
  Walker& walker_;
  Aggregates& aggregates_;
  Constants& constants_;
  Calls& calls_;
};

}  // namespace mote::lang
