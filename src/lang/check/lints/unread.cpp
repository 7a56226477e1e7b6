// Fields and values that nothing reads, which are mostly misspelt.
#include "lang/check/budget.h"
#include "lang/check/hints.h"
#include "lang/check/lints/lints.h"
#include "lang/check/names/definitions.h"
#include "lang/check/names/name_hints.h"
#include "lang/check/names/variables.h"
#include "lang/check/reports.h"

namespace mote::lang {
namespace {

// The engine itself reads an own field named `vel`.
bool engine_reads(const Variable& variable, const Scope& scope) {
  return variable.name == "vel" && variable.storage == Storage::Own &&
         variable.type->kind == TypeKind::Vec2 &&
         (scope.reads(Field::Heading) || scope.assigns(Field::Walls) || scope.assigns(Field::Shape) ||
          scope.assigns(Field::Align));
}

}  // namespace

void Lints::report_unread(const OpenScope& open) {
  // Faulty code may have meant to read it.
  if (here_.piece->errors > here_.unread_errors || budget_.gave_up() || here_.file->lacks_import) return;
  for (const Variable* variable : open.must_be_read) {
    if (here_.piece->errors > Diagnostics::kMostShown) return;
    if (facts(variable).is_read || variable->name.starts_with('_') || engine_reads(*variable, *open.scope) ||
        (variable->name == "vel" && damage_.touches(open.scope->range)))
      continue;
    const bool is_local = variable->storage == Storage::Local;
    const std::string_view what = is_local                           ? "temporary"
                                  : open.kind() == ScopeKind::Effect ? "value"
                                                                     : "field";
    std::string message = join({"nothing reads the ", what, " `", variable->name, "`"});
    Hint hint = reports_.hints_wanted() ? hint_for_unread(*variable) : Hint();
    if (open.kind() == ScopeKind::Effect) {
      reports_.warning(Code::Unread, variable->range, std::move(message), std::move(hint));
    } else {
      const size_t errors_before = here_.piece->errors;
      reports_.error(Code::Unread, variable->range, std::move(message), std::move(hint));
      here_.unread_errors += here_.piece->errors - errors_before;
    }
  }
}

Hint Lints::hint_for_unread(const Variable& variable) {
  const OpenScope& open = *here_.scope;
  const Name name = names_.intern(variable.name);
  for (const OpenScope* outer = open.outer; outer != nullptr; outer = outer->outer) {
    const Binding* binding = variables_.binding_in(*outer, name);
    if (binding != nullptr && outer->kind() != ScopeKind::Particle &&
        binding->variable->storage == Storage::Own)
      return join({"to change the outer `", variable.name, "`, declare that with `shared`"});
  }
  if (definitions_.field_of(ScopeKind::Particle, name))
    return "that is a particle's field: set it inside `particle do ... end`";
  if (definitions_.field_of(ScopeKind::Emitter, name))
    return "that is an emitter's field: set it directly inside `emitter do ... end`";
  if (Hint hint = NameHints::hint_for_synonym(open.kind(), variable.name, variable.range); !hint.empty())
    return hint;
  if (std::string hint = hints_.hint_for_group(open.kind(), name); !hint.empty()) return hint;
  if (Hint hint = NameHints::hint_for_member_of_group(open.kind(), variable.name, variable.range);
      !hint.empty())
    return hint;
  if (name == Name::Vel) return "to move by it, add `each do pos += vel end`";
  Suggester suggester(variable.name);
  NameHints::suggest_fields(open.kind(), suggester);
  for (const Variable* other : open.variables) suggester.consider(other->name);
  if (!suggester.nearest().empty()) return hint_from(suggester, variable.range);
  return variable.storage == Storage::Local
             ? "a temporary ends with its trigger; to keep it, give it a first value outside the triggers"
             : "remove it, or use it";
}

}  // namespace mote::lang
