// Warnings about emitters and particles that are valid, but cannot do what their author meant.
#include <algorithm>

#include "lang/check/checker.h"

namespace mote::lang {
namespace {

Range first_write(const OpenScope& open, Field field) {
  return (*std::ranges::find(open.first_writes, field, &Node::field))->range;
}

// The field, if the statement assigns one of those that say how many to spawn.
const Node* amount_set_by(const Node* statement) {
  if (statement->kind != NodeKind::Assign) return nullptr;
  const Node* place = statement->children[0];
  const bool is_amount =
      place->field == Field::Count || place->field == Field::Rate || place->field == Field::Spacing;
  return place->kind == NodeKind::Field && is_amount ? place : nullptr;
}

// One that makes emitters may be only their carrier.
bool has_colour_on_nothing(const OpenScope& particle) {
  const Scope& scope = *particle.scope;
  return scope.space == Atom::Cells && scope.assigns(Field::Fg) && !scope.assigns(Field::Glyph) &&
         !scope.assigns(Field::Bg) && !scope.assigns(Field::Visible) && particle.emitters.empty();
}

// One with no speed may still face its goal, or be moved there by its triggers.
bool has_unused_goal(const Scope& particle) {
  return particle.assigns(Field::To) && !particle.assigns(Field::Speed) &&
         !particle.trigger_assigns(Field::Pos) && !particle.reads(Field::To) &&
         !particle.reads(Field::Heading);
}

}  // namespace

void Checker::advise_on_scope(const OpenScope& open) {
  // Faulty code may have meant to set what is missing.
  if (here_.unit->errors > 0 || gave_up_) return;
  if (open.kind() == ScopeKind::Emitter) advise_on_amounts(*open.scope);
  if (has_colour_on_nothing(open)) {
    warning(first_write(open, Field::Fg),
            "this particle shows nothing: `fg` colours a glyph, and it has none",
            "set `glyph` or `bg`; for shapes, set `space = :pixels` in the effect");
  }
  if (has_unused_goal(*open.scope)) {
    warning(first_write(open, Field::To), "this particle never moves toward `to`, since its `speed` is 0",
            "set `speed`, in units a tick");
  }
}

void Checker::advise_on_amounts(const Scope& emitter) {
  const Node* earlier = nullptr;
  for (const Node* statement : emitter.setup->children) {
    const Node* amount = amount_set_by(statement);
    if (amount == nullptr) continue;
    if (earlier != nullptr && earlier->field != amount->field && !emitter.reads(earlier->field)) {
      warning(
          amount->range,
          join({"`", row(amount->field).name, "` replaces the `", row(earlier->field).name, "` set above"}),
          "an emitter spawns by one of `count`, `rate` and `spacing`: keep one");
    }
    earlier = amount;
  }
}

// `read` is of a variable or a field of `owner`.
void Checker::advise_on_read(const OpenScope& owner, const Node* read) {
  if (read->kind != NodeKind::Field || owner.in_trigger) return;
  const bool is_unchanged = read->field == Field::JourneyDone
                                ? !owner.scope->assigns(Field::From)
                                : (read->field == Field::Age || read->field == Field::LifeDone) &&
                                      !owner.scope->assigns(Field::Age);
  if (!is_unchanged) return;
  warning(read->range,
          join({"`", row(read->field).name,
                "` is always 0 here: this is worked out once, at the particle's birth"}),
          &owner == here_.scope
              ? "to follow it, put the line inside `each do ... end`"
              : "a sub-emitter keeps the value from when it was made; make it in a trigger");
}

}  // namespace mote::lang
