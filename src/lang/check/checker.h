#pragma once

#include <deque>

#include "lang/check/budget.h"
#include "lang/check/builder.h"
#include "lang/check/code/aggregates.h"
#include "lang/check/code/assignments.h"
#include "lang/check/code/calls.h"
#include "lang/check/code/constants.h"
#include "lang/check/code/control.h"
#include "lang/check/code/functions.h"
#include "lang/check/code/operands.h"
#include "lang/check/code/operators.h"
#include "lang/check/code/top_level.h"
#include "lang/check/conversions.h"
#include "lang/check/effects/bodies.h"
#include "lang/check/effects/effects.h"
#include "lang/check/effects/settings.h"
#include "lang/check/lifetimes.h"
#include "lang/check/lints/lints.h"
#include "lang/check/names/atoms.h"
#include "lang/check/names/definitions.h"
#include "lang/check/names/fields.h"
#include "lang/check/names/name_hints.h"
#include "lang/check/names/variables.h"
#include "lang/check/reports.h"
#include "lang/check/type_table.h"
#include "lang/check/types.h"
#include "lang/check/walker.h"

namespace mote::lang {

// When the library is not checked whole, but only as far as the user's effects or the wanted ones reach.
struct Reach {
  std::vector<Name> wanted;
  std::span<const std::string_view> lent_atoms;  // The program's own are numbered after them.
  bool is_partial = false;

  bool lends() const { return !lent_atoms.empty(); }
};

// Turns parsed files into the checked tree. The parts do the checking. This decides in what order, and what
// goes into the Module.
class Checker final : Part, Dispatcher {
 public:
  Checker(Session& session, const Limits& limits, Reach reach);

  // Null if there is an error.
  const Module* run();
  std::span<Definition* const> definitions() const { return definitions_.all(); }

 private:
  void check_effects();
  void check_script_candidates();
  bool has_script_entry() const;
  bool is_wreck(const Syntax& item) const;
  bool only_assigns() const;
  bool check_unreached_functions();
  void check_struct_defaults(const Definition& definition);
  const Module* assemble(bool has_script);
  const Node* check_form(const Syntax& syntax, Use use) override;

  Reach reach_;
  std::deque<CodePiece> struct_defaults_;

  // Each part is given those that it may call, all of which stand above it.
  Budget budget_;
  Atoms atoms_{names_, tree_, reach_.lent_atoms};
  TypeTable type_table_{tree_};
  Reports reports_{*this, budget_};
  Builder nodes_{*this, budget_, reports_};
  Lifetimes lifetimes_{*this, reports_};
  Definitions definitions_{*this, budget_, reports_};
  Variables variables_{*this, reports_, nodes_};
  NameHints hints_{*this, atoms_, reports_, definitions_, variables_};
  Types types_{*this, budget_, type_table_, reports_, definitions_, hints_};
  Lints lints_{*this, budget_, atoms_, reports_, definitions_, variables_, hints_};
  Conversions conversions_{*this, budget_, atoms_, type_table_, reports_, nodes_, types_, lints_};
  Fields fields_{*this, budget_, atoms_, reports_, nodes_, definitions_, variables_, hints_, lints_};
  Walker walker_{*this, budget_, *this, reports_, nodes_, conversions_};
  Operators operators_{*this, reports_, nodes_, types_, conversions_, fields_, walker_};
  Aggregates aggregates_{*this,      type_table_, reports_, nodes_,       definitions_,
                         variables_, hints_,      types_,   conversions_, walker_};
  Assignments assignments_{*this,  reports_,     nodes_,  lifetimes_, definitions_, variables_,
                           types_, conversions_, fields_, walker_,    operators_};
  Control control_{*this,        budget_, reports_, nodes_,     variables_, types_,
                   conversions_, fields_, walker_,  operators_, aggregates_};
  Constants constants_{*this,      budget_, reports_,     nodes_, definitions_,
                       variables_, types_,  conversions_, walker_};
  TopLevel top_level_{*this,  reports_, nodes_,       lifetimes_, definitions_, variables_,
                      hints_, types_,   conversions_, walker_,    constants_};
  Functions functions_{*this,      budget_, type_table_,  reports_, nodes_,   definitions_,
                       variables_, types_,  conversions_, walker_,  control_, top_level_};
  Calls calls_{*this,      budget_,    type_table_, reports_,     nodes_,       definitions_,
               variables_, hints_,     types_,      lints_,       conversions_, fields_,
               walker_,    operators_, aggregates_, assignments_, functions_};
  Operands operands_{*this,   budget_, reports_,    nodes_,     variables_, hints_,
                     fields_, walker_, aggregates_, constants_, calls_};
  Effects effects_{*this,      budget_, type_table_, reports_,     nodes_,  definitions_,
                   variables_, hints_,  types_,      conversions_, walker_, constants_};
  Settings settings_{*this, atoms_, reports_, definitions_, fields_, walker_, constants_};
  Bodies bodies_{*this,  budget_,      atoms_,  reports_, nodes_,   definitions_, variables_, types_,
                 lints_, conversions_, fields_, walker_,  control_, effects_,     settings_};
};

}  // namespace mote::lang
