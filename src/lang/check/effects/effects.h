#pragma once

#include <deque>

#include "lang/check/part.h"

namespace mote::lang {

class Budget;
class Builder;
class Constants;
class Conversions;
class Definitions;
class NameHints;
class Reports;
class Types;
class Variables;
class Walker;

// Effects as wholes: their parameters, their variants, and how they start each other.
class Effects : Part {
 public:
  Effects(const Part& base, Budget& budget, TypeTable& type_table, Reports& reports, Builder& nodes,
          Definitions& definitions, Variables& variables, NameHints& hints, Types& types,
          Conversions& conversions, Walker& walker, Constants& constants)
      : Part(base),
        budget_(budget),
        type_table_(type_table),
        reports_(reports),
        nodes_(nodes),
        definitions_(definitions),
        variables_(variables),
        hints_(hints),
        types_(types),
        conversions_(conversions),
        walker_(walker),
        constants_(constants) {}

  // With its heading checked, which is all that a variant or a `start` of it needs.
  EffectRecord& effect_of(Definition& definition);
  const Node* check_start(const Syntax& syntax);
  // Checks what the effect starts, and gives the length of the longest chain of starts from it.
  uint32_t follow_starts(EffectRecord& record, uint32_t depth);
  // Those whose headings were checked. It grows as bodies are.
  std::deque<EffectRecord>& all() { return all_; }

 private:
  void check_effect_heading(EffectRecord& record);
  const Type* parameter_type(const Type* type, Range range);
  const Node* convert_for_parameter(const Variable* parameter, const Node* value);
  void check_variant_heading(EffectRecord& record);
  EffectRecord* find_effect(const Syntax& call, const Definition* excluded = nullptr);
  void check_effect_arguments(const Syntax& call, const EffectRecord& callee,
                              std::span<const Node*> arguments, Started* started);

  Budget& budget_;
  TypeTable& type_table_;
  Reports& reports_;
  Builder& nodes_;
  Definitions& definitions_;
  Variables& variables_;
  NameHints& hints_;
  Types& types_;
  Conversions& conversions_;
  Walker& walker_;
  Constants& constants_;

  std::deque<EffectRecord> all_;
  uint32_t variants_underway_ = 0;
};

}  // namespace mote::lang
