#pragma once

#include <deque>
#include <map>

#include "lang/check/part.h"

namespace mote::lang {

class Budget;
class Builder;
class Conversions;
class Definitions;
class Reports;
class Types;
class Variables;
class Walker;

// File-level constants. An effect that reads one gets its value written out in that place, so the compilers
// never see them. To a script they stay the variables of its file-level statements.
class Constants : Part {
 public:
  Constants(const Part& base, Budget& budget, Reports& reports, Builder& nodes, Definitions& definitions,
            Variables& variables, Types& types, Conversions& conversions, Walker& walker)
      : Part(base),
        budget_(budget),
        reports_(reports),
        nodes_(nodes),
        definitions_(definitions),
        variables_(variables),
        types_(types),
        conversions_(conversions),
        walker_(walker) {}

  // Null if there is none of that name.
  const Node* read_constant(const Syntax& syntax);
  // What keeps a value in lanes from being a constant, or null.
  const Node* varying_part_of(const Node* value, bool sets_its_locals = false);
  // By itself. What is wrong with it shows only if the result is needed.
  CodePiece& check_constant(Definition& constant);
  // Takes the constants that no statement names out of the script, so that they alone do not make one.
  void set_constants_aside();
  bool is_script_statement(const Syntax& item, const ParsedFile& file) const;
  bool any_of_users_was_read() const { return users_constant_was_read_; }

 private:
  const Node* value_of_constant(Definition& constant);

  Budget& budget_;
  Reports& reports_;
  Builder& nodes_;
  Definitions& definitions_;
  Variables& variables_;
  Types& types_;
  Conversions& conversions_;
  Walker& walker_;

  std::deque<CodePiece> pieces_;
  std::map<const Function*, const Node*> varying_parts_;
  bool users_constant_was_read_ = false;
};

}  // namespace mote::lang
