// A particle's birth, and steps 2 and 3 of a tick.
#include <algorithm>
#include <set>

#include "base/random.h"
#include "kernel/one_lane.h"
#include "kernel/sweep.h"
#include "kernel/walk.h"
#include "oracle/plain/effect_code.h"
#include "oracle/plain/line.h"

namespace mote::oracle {

using lang::Field;

namespace {

Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
Vec2 operator*(Vec2 a, float factor) { return {a.x * factor, a.y * factor}; }

const lang::Variable* velocity_of(const lang::Scope& block) {
  for (const lang::Variable* variable : block.variables) {
    if (variable->name == "vel" && variable->type->kind == lang::TypeKind::Vec2) return variable;
  }
  return nullptr;
}

bool is_at_rest(Vec2 way) {
  return (std::abs(way.x) > std::abs(way.y) ? std::abs(way.x) : std::abs(way.y)) < 1e-20F;
}

float kept_in_cell(float coordinate, int32_t cell) {
  const auto middle = static_cast<float>(cell);
  if (std::isnan(coordinate) || std::floor(coordinate + 0.5F) == middle) return coordinate;
  return std::clamp(coordinate, middle - 0.49F, middle + 0.49F);
}

Vec2 anchor_of(const Actor& emitter) {
  return emitter.scope->assigns(Field::EmitterPos) ? emitter.point(Field::EmitterPos) : emitter.source;
}

void follow_emitter(Particle& particle) {
  const Vec2 anchor = anchor_of(*particle.parent);
  const Vec2 shift = anchor - std::exchange(particle.anchor, anchor);
  if (!particle.truth(Field::Attached)) return;
  for (const Field field : {Field::Pos, Field::From, Field::To})
    particle[field] = value_of(particle.point(field) + shift);
  particle.flight.reset();
  if (particle.root->teleported) particle.previous = particle.previous + shift;
}

// Whether any trigger could end it or set it going.
bool may_change_its_fate(const lang::Scope& block) {
  bool may = block.trigger_assigns(Field::Pos) || block.trigger_assigns(Field::Lifetime) ||
             block.trigger_assigns(Field::Speed) || block.trigger_assigns(Field::To);
  for (const lang::Trigger& trigger : block.triggers) {
    if (trigger.kind == lang::TriggerKind::Death) continue;
    kernel::walk(*trigger.body,
                 [&](const lang::Node& node) { return !(may |= node.kind == lang::NodeKind::Die); });
  }
  return may;
}

void settle_territory(std::span<const std::shared_ptr<Particle>> eldest_first) {
  std::set<std::tuple<const Actor*, int32_t, int32_t>> taken;
  for (const auto& particle : eldest_first) {
    const Vec2 pos = particle->point(Field::Pos);
    if (!particle->truth(Field::Territorial) || !is_finite(pos)) continue;
    if (!taken.emplace(&instance_around(*particle), cell_of(pos).x, cell_of(pos).y).second)
      particle->dead = true;
  }
}

}  // namespace

Vec2 Particle::goal() const {
  return has_assigned(Field::To) ? point(Field::To) : instance_around(*this).point(Field::Target);
}

bool Particle::arrived() const {
  const Vec2 pos = point(Field::Pos);
  const Vec2 to = goal();
  if (scope->space == Atom::Pixels) return stopped || pos == to;
  return stopped || (std::floor(pos.x + 0.5F) == std::floor(to.x + 0.5F) &&
                     std::floor(pos.y + 0.5F) == std::floor(to.y + 0.5F));
}

// At its goal it faces the way that it came: in this tick, or else on its journey.
float Particle::heading() const {
  Vec2 behind = point(Field::Pos);
  if (behind == goal()) behind = tick_start.value_or(behind);
  if (behind == goal()) behind = point_of(field(Field::From));
  const Vec2 way = velocity_of(*scope) != nullptr && !moving() ? kept_velocity() : goal() - behind;
  return kernel::one_lane::Atan2(way.y, way.x);
}

// Its own `vel`, or what that was before triggers brought it to rest.
Vec2 Particle::kept_velocity() const {
  const lang::Variable& own = *velocity_of(*scope);
  const Vec2 velocity = point_of(variables[own.index]);
  return own.assigned_in_trigger && is_at_rest(velocity) ? last_velocity : velocity;
}

float Particle::drawn_rotation() const {
  return truth(Field::Align) ? real(Field::Rotation) + facing : real(Field::Rotation);
}

Value Particle::field(Field field) const {
  switch (field) {
    case Field::To: return value_of(goal());
    case Field::From: return (*this)[has_assigned(field) ? field : Field::Pos];
    case Field::Arrived: return Value::of_truth(arrived());
    case Field::Heading: return Value::of_real(heading());
    case Field::LifeDone:
      return Value::of_real(kernel::one_lane::LifeDone(integer(Field::Age), integer(Field::Lifetime)));
    case Field::JourneyDone: {
      const Vec2 pos = point(Field::Pos);
      const Vec2 from = point_of(this->field(Field::From));
      return Value::of_real(kernel::one_lane::JourneyDone(pos.x, pos.y, from.x, from.y, goal().x, goal().y));
    }
    default: return (*this)[field];
  }
}

void PlainWorld::give_birth(const lang::Scope& block, uint32_t place, const std::shared_ptr<Actor>& emitter,
                            Spawn spawn, uint32_t nth) {
  const std::shared_ptr<Particle> pointer = particles_[&block].emplace_back(std::make_shared<Particle>());
  Particle& particle = *pointer;
  particle.scope = &block;
  particle.root = emitter->root;
  particle.parent = emitter;
  particle.identity = derive(derive(emitter->identity, place), emitter->spawned + nth);
  particle.born = emitter->root->tick;
  particle.variables.resize(block.variables.size());
  particle.fired.resize(block.triggers.size());
  particle.anchor = anchor_of(*emitter);

  const Vec2 now = emitter->point(Field::EmitterPos);
  const Vec2 on_path =
      now - (now - emitter->previous) * ((spawn.last - static_cast<float>(nth)) * spawn.step);
  particle[Field::Pos] = value_of(now);
  particle[Field::Index] = {emitter->spawned + nth};
  particle[Field::Nth] = {nth};
  particle[Field::Lifetime] = {lang::kForever};
  particle[Field::Fg] = {kWhite};
  particle[Field::Visible] = Value::of_truth(true);
  particle[Field::BgMix] = particle[Field::Size] = Value::of_real(1);
  particle[Field::LightRadius] = Value::of_real(4);
  particle[Field::Stretch] = value_of(Vec2{1, 1});
  for (const auto& [field, atom] : {std::pair{Field::Arrival, Atom::Die},
                                    {Field::Shape, Atom::Circle},
                                    {Field::Blend, Atom::Alpha},
                                    {Field::Walls, Atom::Hide},
                                    {Field::Sight, Atom::Seen}}) {
    particle[field] = value_of(atom);
  }

  // One that is attached, or may come to be, is born at its emitter. A trial of its plain statements there
  // tells.
  bool attached = block.trigger_assigns(Field::Attached);
  if (!attached && block.assigns(Field::Attached)) {
    const auto trial = std::make_shared<Particle>(particle);
    EffectCode(*this, trial).run_setup(false);
    attached = trial->truth(Field::Attached);
  }
  if (!attached) particle[Field::Pos] = value_of(on_path);

  EffectCode(*this, pointer).run_setup();
  particle[Field::From] = particle.field(Field::From);
  particle.assigned.set(static_cast<size_t>(Field::From));
}

void PlainWorld::run_particles(const Particles& pool) {
  Particles stepping = pool;
  std::erase_if(stepping, [](const auto& particle) { return !particle->root->stepping; });
  for (const auto& particle : stepping) update(particle);
  settle_territory(stepping);
  for (const auto& particle : stepping) {
    if (!particle->dead) continue;
    const Vec2 start = particle->point(Field::Pos);
    EffectCode(*this, particle).run_death_triggers();
    meet_walls(*particle, start);
  }
  for (const auto& particle : stepping) report_cell(*particle);
}

void PlainWorld::update(const std::shared_ptr<Particle>& pointer) {
  Particle& particle = *pointer;
  particle.tick_start = particle.previous = particle.point(Field::Pos);
  if (velocity_of(*particle.scope) != nullptr) particle.last_velocity = particle.kept_velocity();
  follow_emitter(particle);
  const Vec2 start = particle.point(Field::Pos);
  const std::optional<Flight> flight = std::exchange(particle.flight, std::nullopt);
  if (particle.moving() && !particle.stopped) {
    const Vec2 way = particle.goal() - start;
    const float distance = std::sqrt(way.x * way.x + way.y * way.y);
    const float speed = particle.real(Field::Speed);
    particle[Field::Pos] = value_of(
        distance <= speed ? particle.goal() : start + Vec2{way.x / distance, way.y / distance} * speed);
    const bool walls_end_it = particle.is(Field::Walls, Atom::Stop) || particle.is(Field::Walls, Atom::Die);
    const bool flies =
        walls_end_it && particle.scope->space == Atom::Cells && terrain_.walls.bytes != nullptr;
    flies ? fly(particle, start, flight) : meet_walls(particle, start);
  }

  const Vec2 before_triggers = particle.point(Field::Pos);
  EffectCode(*this, pointer).run_triggers();
  if (particle.point(Field::Pos) != before_triggers) particle.flight.reset();
  meet_walls(particle, before_triggers);
  if (const Vec2 way = particle.point(Field::Pos) - start; !is_at_rest(way))
    particle.facing = kernel::one_lane::Atan2(way.y, way.x);
  particle[Field::Age] = {static_cast<int32_t>(particle[Field::Age].integer + 1)};
  particle.dead = is_fated(particle, *particle.tick_start);
  particle.tick_start.reset();
}

// `speed` has moved it straight on from `start`. This keeps it to the cells of its line.
void PlainWorld::fly(Particle& particle, Vec2 start, std::optional<Flight> flight) const {
  if (!flight || flight->goal != particle.goal()) flight = {start, particle.goal()};
  const float before = std::exchange(flight->flown, flight->flown + particle.real(Field::Speed));
  particle.flight = flight;
  const bool has_line =
      std::abs(flight->launch.x) < 0x1p23F && std::abs(flight->launch.y) < 0x1p23F && is_finite(flight->goal);
  if (!has_line) return;

  const Line line(terrain_, flight->launch, flight->goal);
  const int64_t first = line.step_after(before);
  const int64_t wanted = std::max(first, line.step_after(flight->flown));
  const int64_t last = line.last_free(first, wanted);
  const bool stuck = terrain_.wall(line.cell(first));
  const Vec2 straight = particle.point(Field::Pos);
  const Cell cell = line.cell(last);
  if (!stuck && last == wanted) {
    particle[Field::Pos] = value_of(Vec2{kept_in_cell(straight.x, cell.x), kept_in_cell(straight.y, cell.y)});
    return;
  }
  particle[Field::Pos] = value_of(stuck ? start : kernel::last_point_in(cell, start, straight));
  (particle.is(Field::Walls, Atom::Stop) ? particle.stopped : particle.dies) = true;
  particle.flight.reset();
}

void PlainWorld::meet_walls(Particle& particle, Vec2 start) const {
  const Vec2 end = particle.point(Field::Pos);
  const bool stops = particle.is(Field::Walls, Atom::Stop);
  if (stops || particle.is(Field::Walls, Atom::Die)) {
    const kernel::Swept swept = kernel::sweep_to_wall(terrain_, start, end);
    particle[Field::Pos] = value_of(swept.end);
    if (swept.flags != 0) (stops ? particle.stopped : particle.dies) = true;
  } else if (particle.is(Field::Walls, Atom::Bounce)) {
    const kernel::Swept swept = kernel::sweep_bouncing(terrain_, start, end);
    if (swept.flags == 0) return;
    const auto mirrored = [&](Vec2 way) {
      return Vec2{(swept.flags & kernel::Swept::kMirroredX) != 0 ? -way.x : way.x,
                  (swept.flags & kernel::Swept::kMirroredY) != 0 ? -way.y : way.y};
    };
    particle[Field::To] = value_of(swept.end + mirrored(particle.goal() - end));
    particle.assigned.set(static_cast<size_t>(Field::To));
    particle.stopped = false;
    particle[Field::Pos] = value_of(swept.end);
    if (const lang::Variable* velocity = velocity_of(*particle.scope)) {
      Value& value = particle.variables[velocity->index];
      value = value_of(mirrored(point_of(value)));
    }
  }
}

bool PlainWorld::is_fated(const Particle& particle, Vec2 start) const {
  const Vec2 pos = particle.point(Field::Pos);
  const auto inside = [&](Vec2 place) {
    return place.x >= bounds_.x - 0.5 && place.x < bounds_.x + bounds_.width - 0.5 &&
           place.y >= bounds_.y - 0.5 && place.y < bounds_.y + bounds_.height - 0.5;
  };
  const bool stays = particle.is(Field::Arrival, Atom::Stay);
  if (particle.dies || !is_finite(pos) || particle.integer(Field::Age) >= particle.integer(Field::Lifetime))
    return true;
  if (particle.moving() && particle.arrived() && !stays) return true;
  if (particle.scope->space == Atom::Cells && inside(start) && !inside(pos)) return true;
  // A stop ends a particle at rest that nothing else ever would.
  return instance_around(particle).truth(Field::Stopping) &&
         particle.integer(Field::Lifetime) == lang::kForever && (!particle.moving() || particle.arrived()) &&
         !may_change_its_fate(*particle.scope);
}

void PlainWorld::report_cell(const Particle& particle) {
  Root& root = *particle.root;
  const Vec2 pos = particle.point(Field::Pos);
  if (!root.reports_cells || !particle.truth(Field::Visible) || particle.truth(Field::Decoration) ||
      !is_finite(pos))
    return;
  const Cell cell = cell_of(pos);
  if (std::find(root.reached.begin(), root.reached.end(), cell) != root.reached.end()) return;
  root.reached.push_back(cell);
  raise(root, {.kind = sim::EventKind::Reached,
               .position = {static_cast<float>(cell.x), static_cast<float>(cell.y)}});
}

}  // namespace mote::oracle
