#include "kernel/particle_rules.h"

#include <algorithm>

#include "base/random.h"
#include "kernel/walk.h"

namespace mote::kernel {

using lang::Field;

namespace {

bool has_die_in_a_tick(const lang::Scope& scope) {
  bool found = false;
  for (const lang::Trigger& trigger : scope.triggers) {
    if (trigger.kind == lang::TriggerKind::Death) continue;
    walk(*trigger.body, [&](const lang::Node& node) {
      found |= node.kind == lang::NodeKind::Die;
      return !found;
    });
  }
  return found;
}

}  // namespace

ParticleRules::ParticleRules(Unit& unit, Plan& plan, const lang::Scope& scope)
    : Lowering(unit, plan, scope,
               kFirstFlagBox - kFirstHiddenBox + static_cast<uint32_t>(scope.triggers.size())),
      owner_(graph_.column(0, false)) {
  for (const lang::Variable* variable : scope.variables) {
    if (variable->name == "vel" && variable->type->kind == lang::TypeKind::Vec2) velocity_ = variable;
  }
}

std::vector<Ref> ParticleRules::birth(std::vector<StateWord>& state, bool tethered) {
  write_defaults();
  list_state(state, tethered);

  const Ref nth = graph_.column(static_cast<uint32_t>(state.size()));
  const Ref index =
      graph_.both(graph_.apply(Op::AddInt, {graph_.load(owner_, kIndex), nth}), graph_.integer(INT32_MAX));
  // derive(derive(emitter, block), index)
  const auto& blocks = scope_.parent->particles;
  const auto block = static_cast<uint32_t>(std::find(blocks.begin(), blocks.end(), &scope_) - blocks.begin());
  const Ref golden = graph_.constant(kGoldenRatio32);
  const Ref family =
      graph_.apply(Op::Mix, {graph_.load(owner_, kIdentity), graph_.constant((block + 1) * kGoldenRatio32)});
  key_ = graph_.apply(
      Op::Mix, {graph_.apply(Op::AddInt, {family, golden}), graph_.apply(Op::MultiplyInt, {index, golden})});
  write(kIdentityBox, key_);
  write(box_of(Field::Index), index);

  // What is attached would trail behind for good, so is not spread.
  const Words now = load(owner_, kX, 2);
  const Ref attached = attached_at_birth(nth);
  const Words place = attached == Ref::True ? now : select(attached, now, place_on_way(nth));
  if (watches(Rule::Attached) && scope_.assigns(Field::Attached))
    note_difference(Rule::Attached, any_differ(place, now));
  be_born(nth, place);

  std::vector<Ref> words = final_words(state);
  for (size_t i = 0; i < state.size(); ++i) {
    if (state[i].constant) state[i].constant = graph_.known(words[i]);
  }
  return words;
}

void ParticleRules::be_born(Ref nth, Words place) {
  write(box_of(Field::Nth), nth);
  write(kBornBox, graph_.load(root(), kAge));
  write(box_of(Field::Pos), place);
  if (scope_.assigns(Field::Attached)) write(kAnchorBox, anchor());

  lower(*scope_.setup);
  write_field(Field::From, read_field(Field::From));
  Words trail;
  for (size_t i = 0; i < read(kTrailBox).size(); i += 2) trail = join(trail, position());
  write(kTrailBox, trail);
}

// The plain statements read its place before they say whether it is attached, so they are rehearsed.
Ref ParticleRules::attached_at_birth(Ref nth) {
  if (scope_.trigger_assigns(Field::Attached)) return Ref::True;
  if (!scope_.assigns(Field::Attached)) return Ref::Zero;
  const Words index = read(box_of(Field::Index));
  be_born(nth, load(owner_, kX, 2));
  const Ref attached = read_word(box_of(Field::Attached));
  plan_.actions.clear();
  write_defaults();
  write(kIdentityBox, key_);
  write(box_of(Field::Index), index);
  return attached;
}

void ParticleRules::write_defaults() {
  const Words nothing = zeros(2);
  for (const lang::FieldRow& field : lang::kFields) {
    if (field.owner == lang::ScopeKind::Particle) write(box_of(field.id), nothing.first(width_of(field.id)));
  }
  for (uint32_t box = kDiesBox; box < kFirstFlagBox + scope_.triggers.size(); ++box) {
    write(box, nothing.first(1));
  }
  for (const uint32_t point : {kPreviousBox, kAnchorBox, kLaunchBox, kAimBox, kLastWayBox})
    write(point, nothing);
  write(kFlownBox, graph_.real(-1));
  // One more than its length, for the end to glide toward.
  write(kTrailBox,
        zeros(scope_.ribbon_length == 0 ? 0 : 2 * (static_cast<size_t>(scope_.ribbon_length) + 1)));
  for (const lang::Variable* variable : scope_.variables)
    write(box_of(*variable), zeros(width_of(*variable->type)));
  write(kOwnerBox, owner_);
  write(box_of(Field::Arrival), graph_.name(Atom::Die));
  write(box_of(Field::Lifetime), graph_.integer(lang::kForever));
  for (const DrawnField drawn : kDrawnFields) {
    const Ref first = graph_.constant(drawn.first);
    write(box_of(drawn.field), make({first, first}).first(width_of(drawn.field)));
  }
}

// A word that may prove constant starts with a `constant`; one that triggers or the simulation write does
// not.
void ParticleRules::list_state(std::vector<StateWord>& state, bool tethered) {
  const auto add = [&](uint32_t box, std::string_view name, bool changes) {
    const size_t width = read(box).size();
    for (size_t i = 0; i < width; ++i) {
      const std::string_view suffix = width != 2 ? "" : i == 0 ? ".x" : ".y";
      state.push_back({box, name, suffix, changes ? std::nullopt : std::optional(0U)});
    }
  };
  add(kOwnerBox, "emitter", true);
  add(kIdentityBox, "identity", true);
  for (const lang::FieldRow& field : lang::kFields) {
    const bool kept = field.access == lang::Access::Set || field.id == Field::Index || field.id == Field::Nth;
    if (field.owner != lang::ScopeKind::Particle || !kept) continue;
    const bool engine_writes = field.id == Field::Age || field.id == Field::Pos;
    add(box_of(field.id), field.name, engine_writes || scope_.trigger_assigns(field.id));
  }
  for (const lang::Variable* variable : scope_.variables) {
    add(box_of(*variable), variable->name, variable->assigned_in_trigger);
  }
  for (uint32_t i = 0; i < scope_.triggers.size(); ++i) {
    if (scope_.triggers[i].kind == lang::TriggerKind::Once) add(kFirstFlagBox + i, "once", true);
  }
  add(kDiesBox, "die", false);
  add(kBornBox, "birth tick", false);
  add(kTetherBox, "tether", tethered);
  add(kPreviousBox, "previous", true);
  add(kAnchorBox, "anchor", false);
  add(kToAssignedBox, "to assigned", false);
  add(kFromAssignedBox, "from assigned", false);
  add(kStoppedBox, "stopped", false);
  add(kLaunchBox, "line.launch", true);
  add(kAimBox, "line.aim", true);
  add(kFlownBox, "line.flown", scope_.assigns(Field::Walls));
  add(kLastWayBox, "vel.last", true);
  add(kFacingBox, "look.facing", true);
  add(kTurnBox, "look.turn", true);
  add(kTickedBox, "look.ticked", true);
  add(kPreviousSizeBox, "previous.size", true);
  add(kPreviousTurnBox, "previous.rotation", true);
  add(kPreviousFgBox, "previous.fg", true);
  // The last, so that its words run to the end.
  add(kTrailBox, "ribbon.place", true);
}

void ParticleRules::load_state(const std::vector<StateWord>& state) {
  for (uint32_t i = 0; i < state.size(); ++i) {
    const Ref word = i == 0              ? owner_
                     : state[i].constant ? graph_.constant(*state[i].constant)
                                         : graph_.column(i);
    write(state[i].box, join(read(state[i].box), Words(&word, 1)));
  }
  key_ = key_for_tick(read_word(kIdentityBox));
}

std::vector<Ref> ParticleRules::final_words(const std::vector<StateWord>& state) const {
  std::vector<Ref> words;
  words.reserve(state.size());
  while (words.size() < state.size()) {
    const Words value = read(state[words.size()].box);
    words.insert(words.end(), value.begin(), value.end());
  }
  return words;
}

// Along the emitter's path since its last tick.
Words ParticleRules::place_on_way(Ref nth) {
  const Words now = load(owner_, kX, 2);
  const Ref later =
      graph_.apply(Op::Subtract, {graph_.load(owner_, kPathLast), graph_.apply(Op::ToFloat, {nth})});
  const Ref back = graph_.apply(Op::Multiply, {later, graph_.load(owner_, kPathStep)});
  const Words path = each_word(Op::Subtract, now, load(owner_, kPreviousX, 2));
  return each_word(Op::Subtract, now, each_word(Op::Multiply, path, make({back, back})));
}

// The emitter's place, which goes on following its source after it is done.
Words ParticleRules::anchor() {
  return load(owner_, scope_.parent->assigns(Field::EmitterPos) ? kX : kSourceX, 2);
}

std::vector<Ref> ParticleRules::update(const std::vector<StateWord>& state, bool keeps_previous) {
  load_state(state);
  const Ref born_to_die = read_word(kDiesBox);
  tick_start_ = position();
  // Copied first, so that the new place can be written straight into its columns.
  if (keeps_previous) write(kPreviousBox, copy_of(tick_start_));
  extend_trail();
  if (velocity_ != nullptr) write(kLastWayBox, last_way());
  const std::array looks{read_word(box_of(Field::Size)), read_word(turn_box(scope_)),
                         read_word(box_of(Field::Fg))};
  const Ref newborn = scope_.assigns(Field::Age)
                          ? graph_.opposite(read_word(kTickedBox))
                          : graph_.apply(Op::EqualInt, {read_word(box_of(Field::Age)), Ref::Zero});
  write(kTickedBox, Ref::True);

  if (scope_.assigns(Field::Attached)) follow_emitter();
  const Words own_start = position();
  const Ref moved_by_speed = moving();
  move_toward_goal();
  const Words before_triggers = position();
  lower_triggers(kFirstFlagBox);
  // A move by `speed` has already looked at the cell where it ended.
  const bool settled = !has_moved(before_triggers) && !scope_.trigger_assigns(Field::Walls) &&
                       !scope_.trigger_assigns(Field::To);
  meet_walls(before_triggers, settled ? graph_.opposite(moved_by_speed) : Ref::True, false);
  face_the_way(own_start);
  remember_looks(looks, newborn);

  const Words ages = join(read(box_of(Field::Age)), read(box_of(Field::Lifetime)));
  plan_.fate = graph_.apply(Op::Fate, join(join(ages, position()), make({dies_early(tick_start_)})));
  write(box_of(Field::Age), *plan_.fate);
  // The dead have no next tick, so this need not be stored for them.
  write(kDiesBox, born_to_die);
  return final_words(state);
}

std::vector<Ref> ParticleRules::death(const std::vector<StateWord>& state) {
  load_state(state);
  const Ref born_to_die = read_word(kDiesBox);
  when(graph_.column(static_cast<uint32_t>(state.size())), [&] {
    const Words start = position();
    lower_death_triggers();
    if (has_moved(start)) meet_walls(start, Ref::True, false);
    face_the_way(position());
  });
  write(kDiesBox, born_to_die);
  return final_words(state);
}

void ParticleRules::follow_emitter() {
  const Words now = anchor();
  const Words shift = each_word(Op::Subtract, now, read(kAnchorBox));
  write(kAnchorBox, now);
  when(read_word(box_of(Field::Attached)), [&] {
    for (const Field field : {Field::Pos, Field::From, Field::To}) {
      write(box_of(field), each_word(Op::Add, read(box_of(field)), shift));
    }
    write(kFlownBox, graph_.real(-1));
    // A teleport takes its past along, so that nothing is drawn on the way.
    when(graph_.load(owner_, kJumped), [&] {
      for (const uint32_t past : {kPreviousBox, kTrailBox}) {
        Words moved;
        for (size_t i = 0; i < read(past).size(); i += 2)
          moved = join(moved, each_word(Op::Add, read(past).subspan(i, 2), shift));
        if (!moved.empty()) write(past, moved);
      }
    });
  });
}

void ParticleRules::move_toward_goal() {
  if (moving() == Ref::Zero) return;
  const Words start = position();
  const Words moved =
      apply(Op::StepToward, join(join(start, read_field(Field::To)), read(box_of(Field::Speed))));
  write(box_of(Field::Pos), select(read_word(kStoppedBox), start, moved));
  meet_walls(start, graph_.unless(moving(), read_word(kStoppedBox)), true);
}

Ref ParticleRules::is(Field field, Atom atom) {
  return graph_.apply(Op::EqualInt, {read_word(box_of(field)), graph_.name(atom)});
}

bool ParticleRules::has_moved(Words start) {
  return !std::equal(start.begin(), start.end(), position().begin());
}

Ref ParticleRules::dies_early(Words start) {
  Ref dead = read_word(kDiesBox);
  const Ref travels = graph_.unless(moving(), is(Field::Arrival, Atom::Stay));
  if (travels != Ref::Zero) dead = graph_.either(dead, graph_.both(travels, arrived()));
  if (scope_.space == Atom::Cells) {
    const Words edges = make({graph_.uniform(Uniform::Left), graph_.uniform(Uniform::Top),
                              graph_.uniform(Uniform::Right), graph_.uniform(Uniform::Bottom)});
    const Ref was_inside = graph_.apply(Op::Inside, join(start, edges));
    dead = graph_.either(dead, graph_.unless(was_inside, graph_.apply(Op::Inside, join(position(), edges))));
  }
  return graph_.either(dead, waits_for_ever());
}

// A particle at rest that nothing else will ever end dies when its instance is stopped.
Ref ParticleRules::waits_for_ever() {
  const bool may_change = has_die_in_a_tick(scope_) || scope_.trigger_assigns(Field::Pos) ||
                          scope_.trigger_assigns(Field::Lifetime) || scope_.trigger_assigns(Field::Speed) ||
                          scope_.trigger_assigns(Field::To);
  const Ref immortal =
      graph_.apply(Op::EqualInt, {read_word(box_of(Field::Lifetime)), graph_.integer(lang::kForever)});
  if (may_change || immortal == Ref::Zero) return Ref::Zero;
  const Ref rests =
      graph_.either(graph_.opposite(moving()), graph_.both(is(Field::Arrival, Atom::Stay), arrived()));
  return graph_.select(graph_.load(instance(), kStopping), graph_.both(immortal, rests), Ref::Zero);
}

Ref ParticleRules::arrived() {
  const Words goal = read_field(Field::To);
  if (scope_.space == Atom::Cells) {
    return graph_.either(read_word(kStoppedBox), graph_.apply(Op::SameCell, join(position(), goal)));
  }
  return graph_.either(read_word(kStoppedBox), same_place(position(), goal));
}

Ref ParticleRules::same_place(Words a, Words b) {
  const Words same = each_word(Op::Equal, a, b);
  return graph_.both(same[0], same[1]);
}

// At its goal a particle still faces the way that it came: in this tick, or else on its journey.
Ref ParticleRules::heading() {
  const Words goal = read_field(Field::To);
  Words behind = read_field(Field::From);
  if (!tick_start_.empty()) behind = select(same_place(tick_start_, goal), behind, tick_start_);
  const Words way = each_word(Op::Subtract, goal, select(same_place(position(), goal), behind, position()));
  const auto angle = [&](Words velocity) {
    const Words chosen = select(moving(), way, velocity);
    return graph_.apply(Op::Atan2, {chosen[1], chosen[0]});
  };
  if (velocity_ == nullptr) return angle(way);
  const Ref kept = angle(last_way());
  if (watches(Rule::Heading))
    note_difference(Rule::Heading, any_differ(make({kept}), make({angle(read(box_of(*velocity_)))})));
  return kept;
}

// Drag wears one part of a velocity down to nothing before the other, which would look like a turn.
Ref ParticleRules::at_rest(Words velocity) {
  const Ref larger =
      graph_.apply(Op::Max, {graph_.apply(Op::Abs, {velocity[0]}), graph_.apply(Op::Abs, {velocity[1]})});
  return graph_.apply(Op::Less, {larger, graph_.real(1e-20F)});
}

Words ParticleRules::last_way() {
  const Words velocity = read(box_of(*velocity_));
  return velocity_->assigned_in_trigger ? select(at_rest(velocity), read(kLastWayBox), velocity) : velocity;
}

// Between a program's own numbers for the later choices and those that a field holds.
Ref ParticleRules::translate_choice(Ref atom, bool to_field) {
  Ref result = atom;
  unit_.translates_choices |=
      !graph_.known(atom) && std::ranges::any_of(effect_.variables, [](const lang::Variable* given) {
        return given->storage == lang::Storage::Parameter && given->type->kind == lang::TypeKind::Atom;
      });
  for (uint32_t i = 0; i < kLaterChoices.size(); ++i) {
    const std::optional<uint32_t> number = unit_.atom_named(kLaterChoices[i]);
    if (!number) continue;
    const Ref own = graph_.constant(*number);
    const Ref held = graph_.constant(static_cast<uint32_t>(Atom::Ribbon) + i);
    result = graph_.select(graph_.apply(Op::EqualInt, {atom, to_field ? own : held}), to_field ? held : own,
                           result);
  }
  return result;
}

Words ParticleRules::read_field(Field field) {
  const auto assigned_or = [&](uint32_t flag, auto otherwise) {
    return read_word(flag) == Ref::True ? read(box_of(field))
                                        : select(read_word(flag), read(box_of(field)), otherwise());
  };
  switch (field) {
    case Field::To: return assigned_or(kToAssignedBox, [&] { return read_instance_field(Field::Target); });
    case Field::From: return assigned_or(kFromAssignedBox, [&] { return position(); });
    case Field::Layer: return make({graph_.integer(scope_.layer)});
    case Field::Shape:
    case Field::Blend: return make({translate_choice(read_word(box_of(field)), false)});
    case Field::Arrived: return make({arrived()});
    case Field::Heading: return make({heading()});
    case Field::JourneyDone:
      return apply(Op::JourneyDone, join(join(position(), read_field(Field::From)), read_field(Field::To)));
    case Field::LifeDone:
      return apply(Op::LifeDone, join(read(box_of(Field::Age)), read(box_of(Field::Lifetime))));
    default: return read(box_of(field));
  }
}

void ParticleRules::write_field(Field field, Words value) {
  if (field == Field::Shape || field == Field::Blend) value = make({translate_choice(value[0], true)});
  write(box_of(field), value);
  if (field == Field::From) write(kFromAssignedBox, Ref::True);
  if (field == Field::To) {
    write(kToAssignedBox, Ref::True);
    write(kStoppedBox, Ref::Zero);
  }
}

}  // namespace mote::kernel
