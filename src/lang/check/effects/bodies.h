#pragma once

#include "lang/check/part.h"

namespace mote::lang {

class Atoms;
class Budget;
class Builder;
class Control;
class Conversions;
class Definitions;
class Effects;
class Fields;
class Lints;
class Reports;
class Settings;
class Types;
class Variables;
class Walker;

// The bodies of effects, emitters and particles: setup, triggers and the scopes inside.
class Bodies : Part {
 public:
  Bodies(const Part& base, Budget& budget, Atoms& atoms, Reports& reports, Builder& nodes,
         Definitions& definitions, Variables& variables, Types& types, Lints& lints, Conversions& conversions,
         Fields& fields, Walker& walker, Control& control, Effects& effects, Settings& settings)
      : Part(base),
        budget_(budget),
        atoms_(atoms),
        reports_(reports),
        nodes_(nodes),
        definitions_(definitions),
        variables_(variables),
        types_(types),
        lints_(lints),
        conversions_(conversions),
        fields_(fields),
        walker_(walker),
        control_(control),
        effects_(effects),
        settings_(settings) {}

  void check_effect_body(EffectRecord& record);
  const Node* check_effect_statement(const Syntax& syntax);

 private:
  void check_scope(OpenScope& open, const Syntax& block);
  const Node* check_setup(OpenScope& open, const Syntax& block);
  Trigger check_trigger(OpenScope& open, const Syntax& syntax);
  const Scope* check_inner_scope(OpenScope& inner, ScopeKind kind, const Syntax& syntax);
  const Node* check_emitter(const Syntax& syntax);
  const Node* check_shared(const Syntax& syntax);

  Budget& budget_;
  Atoms& atoms_;
  Reports& reports_;
  Builder& nodes_;
  Definitions& definitions_;
  Variables& variables_;
  Types& types_;
  Lints& lints_;
  Conversions& conversions_;
  Fields& fields_;
  Walker& walker_;
  Control& control_;
  Effects& effects_;
  Settings& settings_;
};

}  // namespace mote::lang
