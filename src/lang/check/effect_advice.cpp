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

void collect_remainders(const Syntax& syntax, std::vector<const Syntax*>& found) {
  if (syntax.form == Form::Binary && syntax.op == Operator::Remainder) found.push_back(&syntax);
  for (const Syntax* child : syntax.children) collect_remainders(*child, found);
}

bool is_exact(const Node* division) {
  const std::optional<int64_t> dividend = constant_of(division->children[0]);
  const std::optional<int64_t> divisor = constant_of(division->children[1]);
  return dividend && divisor && *divisor != 0 && *dividend % *divisor == 0;
}

}  // namespace

void Checker::advise_on_scope(const OpenScope& open) {
  // Faulty code may have meant to set what is missing.
  if (here_.piece->errors > 0 || gave_up_ || damage_.touches(open.scope->range)) return;
  if (open.kind() == ScopeKind::Emitter) advise_on_amounts(*open.scope);
  if (open.kind() == ScopeKind::Particle) advise_on_groups(open);
  if (has_colour_on_nothing(open)) {
    warning(Code::NoEffect, first_write(open, Field::Fg),
            "this particle shows nothing: `fg` colours a glyph, and it has none",
            "set `glyph` or `bg`; for shapes, set `space = :pixels` in the effect");
  }
  if (has_unused_goal(*open.scope)) {
    warning(Code::NoEffect, first_write(open, Field::To),
            "this particle never moves toward `to`, since its `speed` is 0", "set `speed`, in units a tick");
  }
}

void Checker::advise_on_groups(const OpenScope& particle) {
  const auto advise = [&](Field field, Range range) {
    if (const std::string_view lack = lack_for(row(field), *particle.scope); !lack.empty())
      warning(Code::NoEffect, range, join({"`", row(field).name, "` does nothing here"}),
              join({"it needs ", lack}));
  };
  for (const Node* write : particle.first_writes) advise(write->field, write->range);
  for (const GroupConstant& constant : particle.group_constants) advise(constant.field, constant.range);
}

// `value` is an int that becomes a float. The whole part of a quotient is taken as meant where the code also
// takes the remainder, as a grid does, where it multiplies by the divisor again, and under `floor`.
void Checker::advise_on_division(const Node* value) {
  if ((value->kind != NodeKind::Binary && value->kind != NodeKind::Unary) || value->op == Operator::Remainder)
    return;
  if (value->op != Operator::Divide) {
    for (size_t i = 0; i < value->children.size(); ++i) {
      const Node* operand = value->children[i];
      const bool snaps = value->op == Operator::Multiply && operand->op == Operator::Divide &&
                         text_of(operand->children[1]->range) == text_of(value->children[1 - i]->range);
      if (!snaps) advise_on_division(operand);
    }
    return;
  }
  if (rounds_down_ || is_exact(value) || takes_remainder_of(value)) return;
  warning(Code::WholeDivision, value->range,
          "this divides two ints, so the fraction is lost before it becomes a float",
          "to keep it, make one side a float, as in `2.0`; to drop it, put `floor(...)` around");
}

// Whether the effect or function that is being checked has `a % b` for this `a / b`.
bool Checker::takes_remainder_of(const Node* division) {
  const Definition* around = here_.function != nullptr ? here_.function->definition
                             : here_.effect != nullptr ? here_.effect->definition
                                                       : nullptr;
  if (around == nullptr) return false;
  const auto [known, fresh] = remainders_.try_emplace(around->syntax);
  if (fresh) {
    std::vector<const Syntax*> found;
    collect_remainders(*around->syntax, found);
    for (const Syntax* remainder : found)
      known->second.emplace(text_of((*remainder)[0].range), text_of((*remainder)[1].range));
  }
  return known->second.contains(
      {text_of(division->children[0]->range), text_of(division->children[1]->range)});
}

void Checker::advise_on_amounts(const Scope& emitter) {
  const Node* earlier = nullptr;
  for (const Node* statement : emitter.setup->children) {
    const Node* amount = amount_set_by(statement);
    if (amount == nullptr) continue;
    if (earlier != nullptr && earlier->field != amount->field && !emitter.reads(earlier->field)) {
      warning(
          Code::NoEffect, amount->range,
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
  warning(Code::UnsetField, read->range,
          join({"`", row(read->field).name,
                "` is always 0 here: this is worked out once, at the particle's birth"}),
          &owner == here_.scope
              ? "to follow it, put the line inside `each do ... end`"
              : "a sub-emitter keeps the value from when it was made; make it in a trigger");
}

}  // namespace mote::lang
