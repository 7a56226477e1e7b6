#pragma once

#include "lang/check/part.h"

namespace mote::lang {

class Atoms;
class Budget;
class Builder;
class Lints;
class Reports;
class Types;

// Costs of a conversion.
inline constexpr int kTruncation = 16;
inline constexpr int kNoFit = 1 << 20;

// What fits where, at what cost to overload resolution, and the nodes that make it fit. Types flow upward; a
// conversion then reaches down into literals, arms and elements.
class Conversions : Part {
 public:
  Conversions(const Part& base, Budget& budget, Atoms& atoms, TypeTable& type_table, Reports& reports,
              Builder& nodes, Types& types, Lints& lints)
      : Part(base),
        budget_(budget),
        atoms_(atoms),
        type_table_(type_table),
        reports_(reports),
        nodes_(nodes),
        types_(types),
        lints_(lints) {}

  int conversion_cost(const Node* value, const Type* to);
  // `purpose` is a name, or a few words, for messages.
  const Node* convert(const Node* value, const Type* to, std::string_view purpose = {});
  const Node* convert_for_variable(const Variable& variable, const Node* value);
  // For `(1, 2)` or `[1, 2]` where a vec2 may be meant. Empty for any other value.
  Hint hint_for_pair(const Node* value) const;
  // The type that all the values fit most cheaply with nothing lost, or null. Error if all are faulty.
  const Type* common_type(Nodes values);

 private:
  std::optional<int64_t> literal_as(const Node* value, TypeKind kind) const;
  int cost_of_parts(const Node* value, const Type* to);
  const Node* convert_parts(const Node* value, const Type* to, std::string_view purpose);
  const Node* convert_number(const Node* value, const Type* to, std::string_view purpose);
  Hint hint_for_truncation(const Node* value, std::string_view purpose) const;
  const Node* refuse_conversion(const Node* value, const Type* to, std::string_view purpose);

  Budget& budget_;
  Atoms& atoms_;
  TypeTable& type_table_;
  Reports& reports_;
  Builder& nodes_;
  Types& types_;
  Lints& lints_;

  std::string_view truncation_hint_;  // Replaces the usual one while it is set.
};

}  // namespace mote::lang
