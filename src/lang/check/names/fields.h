#pragma once

#include "lang/check/part.h"

namespace mote::lang {

class Atoms;
class Budget;
class Builder;
class Definitions;
class Lints;
class NameHints;
class Reports;
class Variables;

// Names inside an effect: built-in fields, own fields, and those of the scopes around.
class Fields : Part {
 public:
  Fields(const Part& base, Budget& budget, Atoms& atoms, Reports& reports, Builder& nodes,
         Definitions& definitions, Variables& variables, NameHints& hints, Lints& lints)
      : Part(base),
        budget_(budget),
        atoms_(atoms),
        reports_(reports),
        nodes_(nodes),
        definitions_(definitions),
        variables_(variables),
        hints_(hints),
        lints_(lints) {}

  // Null if the name means nothing in this scope or those around it.
  const Node* name_in_effect(const Syntax& syntax);
  const Node* note_read(const Node* node);
  // A constant field reads as a literal, which remembers the field in case it is assigned.
  const Node* field_node(const OpenScope& scope, Field field, Range range);
  // Nothing if `syntax`, which comes before `.member`, is an ordinary value.
  std::optional<ScopePath> scope_named_by(const Syntax& syntax, Name member);
  const Node* member_of_scope(ScopePath path, const Syntax& syntax);
  // Null unless the syntax is a member of `bounds`.
  const Node* check_bounds(const Syntax& syntax);
  VariableFacts* new_scope_variable(const Syntax& named, const Type* type, Storage storage);
  bool note_field_write(const Node* place);
  bool note_write_in_lanes(const Node* place);
  // Holds the literal atoms that a value can come to against the field's choices.
  void check_choice(Field field, const Node* value);
  // Whether the syntax is a bare name that stands for a group here.
  bool names_group(const Syntax& syntax) const;
  // `light.color`, `parent.light.color` and their like. Null for any other member.
  const Node* check_grouped_field(const Syntax& syntax);

 private:
  const Node* capture(OpenScope& emitter, const Node* value);
  const Type* storable(const Type* type, Range range);
  const Node* refuse_grouped_field(const OpenScope& scope, const Syntax& syntax);

  Budget& budget_;
  Atoms& atoms_;
  Reports& reports_;
  Builder& nodes_;
  Definitions& definitions_;
  Variables& variables_;
  NameHints& hints_;
  Lints& lints_;
};

}  // namespace mote::lang
