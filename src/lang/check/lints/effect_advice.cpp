// Emitters and particles that show nothing, or not what was meant.
#include <algorithm>

#include "lang/check/budget.h"
#include "lang/check/lints/lints.h"
#include "lang/check/reports.h"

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
         !scope.assigns(Field::Bg) && !scope.assigns(Field::Visible) && particle.emitters.empty() &&
         scope.image == nullptr && !scope.assigns(Field::LightColor) && !scope.assigns(Field::Tint);
}

// One with no speed may still face its goal, or be moved there by its triggers.
bool has_unused_goal(const Scope& particle) {
  return particle.assigns(Field::To) && !particle.assigns(Field::Speed) &&
         !particle.trigger_assigns(Field::Pos) && !particle.reads(Field::To) &&
         !particle.reads(Field::Heading);
}

// What a grouped field needs before it shows. Empty if the block has that, or it needs nothing.
std::string_view lack_for(const FieldRow& field, const Scope& particle) {
  if (particle.reads(field.id)) return {};
  if (field.id == Field::LightRadius && !particle.assigns(Field::LightColor)) return "`light.color`";
  if (group_of(field) == "image" && particle.image == nullptr) return "`image.file` or `image.stock`";
  if (group_of(field) != "ribbon") return {};
  if (!particle.assigns(Field::Shape)) return "`shape = :ribbon`";
  return particle.ribbon_length == 0 ? "`ribbon.length`" : "";
}

}  // namespace

void Lints::advise_on_scope(const OpenScope& open) {
  // Faulty code may have meant to set what is missing.
  if (here_.piece->errors > 0 || budget_.gave_up() || damage_.touches(open.scope->range)) return;
  if (open.kind() == ScopeKind::Emitter) advise_on_amounts(*open.scope);
  if (open.kind() == ScopeKind::Particle) advise_on_groups(open);
  if (has_colour_on_nothing(open)) {
    reports_.warning(Code::NoEffect, first_write(open, Field::Fg),
                     "this particle shows nothing: `fg` colours a glyph, and it has none",
                     "set `glyph` or `bg`; for shapes, set `space = :pixels` in the effect");
  }
  if (has_unused_goal(*open.scope)) {
    reports_.warning(Code::NoEffect, first_write(open, Field::To),
                     "this particle never moves toward `to`, since its `speed` is 0",
                     "set `speed`, in units a tick");
  }
}

void Lints::advise_on_groups(const OpenScope& particle) {
  const auto advise = [&](Field field, Range range) {
    if (const std::string_view lack = lack_for(row(field), *particle.scope); !lack.empty())
      reports_.warning(Code::NoEffect, range, join({"`", row(field).name, "` does nothing here"}),
                       join({"it needs ", lack}));
  };
  for (const Node* write : particle.first_writes) advise(write->field, write->range);
  for (const GroupConstant& constant : particle.group_constants) advise(constant.field, constant.range);
}

void Lints::advise_on_amounts(const Scope& emitter) {
  const Node* earlier = nullptr;
  for (const Node* statement : emitter.setup->children) {
    const Node* amount = amount_set_by(statement);
    if (amount == nullptr) continue;
    if (earlier != nullptr && earlier->field != amount->field && !emitter.reads(earlier->field)) {
      reports_.warning(
          Code::NoEffect, amount->range,
          join({"`", row(amount->field).name, "` replaces the `", row(earlier->field).name, "` set above"}),
          "an emitter spawns by one of `count`, `rate` and `spacing`: keep one");
    }
    earlier = amount;
  }
}

void Lints::advise_on_read(const OpenScope& owner, const Node* read) {
  if (read->kind != NodeKind::Field || owner.in_trigger) return;
  const bool is_unchanged = read->field == Field::JourneyDone
                                ? !owner.scope->assigns(Field::From)
                                : (read->field == Field::Age || read->field == Field::LifeDone) &&
                                      !owner.scope->assigns(Field::Age);
  if (!is_unchanged) return;
  reports_.warning(Code::UnsetField, read->range,
                   join({"`", row(read->field).name,
                         "` is always 0 here: this is worked out once, at the particle's birth"}),
                   &owner == here_.scope
                       ? "to follow it, put the line inside `each do ... end`"
                       : "a sub-emitter keeps the value from when it was made; make it in a trigger");
}

}  // namespace mote::lang
