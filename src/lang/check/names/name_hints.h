#pragma once

#include "base/suggest.h"
#include "lang/check/part.h"

namespace mote::lang {

class Atoms;
class Definitions;
class Reports;
class Variables;

// What the author may have meant by a name that means nothing where it stands.
class NameHints : Part {
 public:
  NameHints(const Part& base, Atoms& atoms, Reports& reports, Definitions& definitions, Variables& variables)
      : Part(base), atoms_(atoms), reports_(reports), definitions_(definitions), variables_(variables) {}

  Hint hint_for_name(const Syntax& syntax) const;
  Hint hint_for_unknown(Sort sort, const Syntax& named);
  Hint hint_for_import(Sort sort, Name name) const;
  // For what other engines call a field. Spelling alone would lead from `life` to `size`.
  static Hint hint_for_synonym(ScopeKind kind, std::string_view name, Range range);
  // For what other languages call `len`, asked of a value of this type.
  Hint hint_for_length(const Syntax& named, const Type* type) const;
  static void suggest_fields(ScopeKind kind, Suggester& suggester);
  // Empty unless that kind of block has such a group.
  std::string hint_for_group(ScopeKind kind, Name group) const;
  // For `light.color` where `light` is the user's. Empty for any other member.
  std::string hint_for_hidden_group(const Syntax& member) const;
  static Hint hint_for_member_of_group(ScopeKind kind, std::string_view member, Range range);

 private:
  Hint hint_for_atom(std::string_view name, Range range) const;
  std::string hint_for_file_local(Name name) const;
  Hint hint_for_outer_field(const Syntax& syntax) const;
  void suggest_definitions(Sort sort, Suggester& suggester) const;

  Atoms& atoms_;
  Reports& reports_;
  Definitions& definitions_;
  Variables& variables_;
};

}  // namespace mote::lang
