#pragma once

#include "lang/check/part.h"

namespace mote::lang {

class Budget;
class Definitions;
class NameHints;
class Reports;

// From the types that are written to those of the tree, and the types that become known only as checking
// goes on.
class Types : Part {
 public:
  Types(const Part& base, Budget& budget, TypeTable& type_table, Reports& reports, Definitions& definitions,
        NameHints& hints)
      : Part(base),
        budget_(budget),
        type_table_(type_table),
        reports_(reports),
        definitions_(definitions),
        hints_(hints) {}

  const Type* resolve_type(const Syntax& syntax);
  const Type* resolve_value_type(const Syntax& syntax);
  // Null if there is none.
  const Type* find_type(Name name, Range range);
  const Type* type_of(Definition& definition);
  const Type* within_bounds(const Type* type, Range range);
  const Type* usable_here(const Type* type, Range range);
  // Stands for a value whose type is not known yet.
  const Node* wait(Range range);
  // Reading from an array that nothing has been put into makes it one of ints, unless another function may
  // still say better.
  const Type* element_of(const Node* array);
  // The first item put into an open array gives its element type. The array stays open if the item is faulty.
  void learn_element(const Node* array, const Node* item);
  const Type* settled(const Type* type);
  // While the count grows, checking again is worthwhile.
  void note_discovery() { ++discoveries_; }
  size_t discoveries() const { return discoveries_; }
  // From then on, nothing more will become known.
  void give_last_chance() { last_chance_ = true; }
  bool is_last_chance() const { return last_chance_; }

 private:
  void add_members(TypeFacts& type, const Syntax& syntax);
  void add_variants(TypeFacts& type, const Syntax& syntax);

  Budget& budget_;
  TypeTable& type_table_;
  Reports& reports_;
  Definitions& definitions_;
  NameHints& hints_;

  size_t discoveries_ = 0;
  bool last_chance_ = false;
};

}  // namespace mote::lang
