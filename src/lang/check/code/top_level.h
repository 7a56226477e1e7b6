#pragma once

#include "lang/check/part.h"

namespace mote::lang {

class Builder;
class Constants;
class Conversions;
class Definitions;
class Lifetimes;
class NameHints;
class Reports;
class Types;
class Variables;
class Walker;

// A script's file-level statements, and the module variables that they declare.
class TopLevel : Part {
 public:
  TopLevel(const Part& base, Reports& reports, Builder& nodes, Lifetimes& lifetimes, Definitions& definitions,
           Variables& variables, NameHints& hints, Types& types, Conversions& conversions, Walker& walker,
           Constants& constants)
      : Part(base),
        reports_(reports),
        nodes_(nodes),
        lifetimes_(lifetimes),
        definitions_(definitions),
        variables_(variables),
        hints_(hints),
        types_(types),
        conversions_(conversions),
        walker_(walker),
        constants_(constants) {}

  // The file-level statements, as a function that is still to be checked.
  CheckedFunction& open_top_level();
  const Node* check_top_level();
  const Node* check_module_name(const Syntax& syntax);
  CheckedFunction& piece() { return piece_; }

 private:
  const Node* declare_module_variable(const Syntax& syntax, Definition& definition);

  Reports& reports_;
  Builder& nodes_;
  Lifetimes& lifetimes_;
  Definitions& definitions_;
  Variables& variables_;
  NameHints& hints_;
  Types& types_;
  Conversions& conversions_;
  Walker& walker_;
  Constants& constants_;

  CheckedFunction piece_;
};

}  // namespace mote::lang
