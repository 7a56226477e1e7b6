#pragma once

#include "lang/check/part.h"

namespace mote::lang {

class Builder;
class Conversions;
class Definitions;
class NameHints;
class Reports;
class Types;
class Variables;
class Walker;

// Lists, tuples, structs and enums: building them and finding their parts.
class Aggregates : Part {
 public:
  Aggregates(const Part& base, TypeTable& type_table, Reports& reports, Builder& nodes,
             Definitions& definitions, Variables& variables, NameHints& hints, Types& types,
             Conversions& conversions, Walker& walker)
      : Part(base),
        type_table_(type_table),
        reports_(reports),
        nodes_(nodes),
        definitions_(definitions),
        variables_(variables),
        hints_(hints),
        types_(types),
        conversions_(conversions),
        walker_(walker) {}

  static bool has_members(const Type* type);
  std::optional<size_t> member_named_by(const Type* type, const Syntax& named);
  // With no hint, it suggests a member.
  void refuse_member(const Type* type, const Syntax& named, Hint hint);
  // The two together.
  std::optional<size_t> find_member(const Type* type, const Syntax& named);
  std::optional<size_t> find_variant(const Type* enumeration, const Syntax& named);
  const Node* check_list(const Syntax& syntax);
  const Node* check_tuple(const Syntax& syntax);
  const Node* check_struct_literal(const Syntax& syntax);
  // A default is evaluated where the struct is built, but sees only the names of the struct's own file.
  const Node* default_of(const Type* structure, size_t member, Range range);
  const Node* check_with(const Syntax& syntax);
  // Null unless the syntax is the bare name of an enum.
  const Type* enum_named_by(const Syntax& syntax);
  const Node* check_variant(const Type* enumeration, const Syntax& syntax, Syntaxes payload);
  bool has_payload_of(const Variant& variant, size_t count, Range range);

 private:
  TypeTable& type_table_;
  Reports& reports_;
  Builder& nodes_;
  Definitions& definitions_;
  Variables& variables_;
  NameHints& hints_;
  Types& types_;
  Conversions& conversions_;
  Walker& walker_;
};

}  // namespace mote::lang
