// A particle's birth, and steps 2 and 3 of a tick.
#include <algorithm>
#include <set>

#include "base/random.h"
#include "kernel/one_lane.h"
#include "kernel/sweep.h"
#include "kernel/walk.h"
#include "oracle/plain/effect_code.h"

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

Vec2 anchor_of(const Actor& emitter) {
  return emitter.scope->assigns(Field::EmitterPos) ? emitter.point(Field::EmitterPos) : emitter.source;
}

void follow_emitter(Particle& particle) {
  const Vec2 anchor = anchor_of(*particle.parent);
  const Vec2 shift = anchor - std::exchange(particle.anchor, anchor);
  if (!particle.truth(Field::Attached)) return;
  for (const Field field : {Field::Pos, Field::From, Field::To})
    particle[field] = value_of(particle.point(field) + shift);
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
  const lang::Variable* own_velocity = velocity_of(*scope);
  const Vec2 way =
      own_velocity != nullptr && !moving() ? point_of(variables[own_velocity->index]) : goal() - behind;
  return kernel::one_lane::Atan2(way.y, way.x);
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
  particle[Field::Pos] = value_of(block.assigns(Field::Attached) ? now : on_path);
  particle[Field::Index] = {emitter->spawned + nth};
  particle[Field::Nth] = {nth};
  particle[Field::Lifetime] = {lang::kForever};
  particle[Field::Fg] = {kWhite};
  particle[Field::Visible] = Value::of_truth(true);
  particle[Field::BgMix] = particle[Field::Size] = Value::of_real(1);
  for (const auto& [field, atom] : {std::pair{Field::Arrival, Atom::Die},
                                    {Field::Shape, Atom::Circle},
                                    {Field::Blend, Atom::Alpha},
                                    {Field::Walls, Atom::Hide},
                                    {Field::Sight, Atom::Seen}}) {
    particle[field] = value_of(atom);
  }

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
  follow_emitter(particle);
  if (particle.moving() && !particle.stopped) {
    const Vec2 start = particle.point(Field::Pos);
    const Vec2 way = particle.goal() - start;
    const float distance = std::sqrt(way.x * way.x + way.y * way.y);
    const float speed = particle.real(Field::Speed);
    particle[Field::Pos] = value_of(
        distance <= speed ? particle.goal() : start + Vec2{way.x / distance, way.y / distance} * speed);
    meet_walls(particle, start);
  }

  const Vec2 before_triggers = particle.point(Field::Pos);
  EffectCode(*this, pointer).run_triggers();
  meet_walls(particle, before_triggers);
  particle[Field::Age] = {static_cast<int32_t>(particle[Field::Age].integer + 1)};
  particle.dead = is_fated(particle, particle.previous);
  particle.tick_start.reset();
}

void PlainWorld::meet_walls(Particle& particle, Vec2 start) const {
  const Vec2 end = particle.point(Field::Pos);
  const bool stops = particle.is(Field::Walls, Atom::Stop);
  if (stops || particle.is(Field::Walls, Atom::Die)) {
    const kernel::Swept swept = kernel::sweep_to_wall(terrain_.walls, start, end);
    particle[Field::Pos] = value_of(swept.end);
    if (swept.flags != 0) (stops ? particle.stopped : particle.dies) = true;
  } else if (particle.is(Field::Walls, Atom::Bounce)) {
    const kernel::Swept swept = kernel::sweep_bouncing(terrain_.walls, start, end);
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
  if (!root.reports_cells || !particle.truth(Field::Visible) || !is_finite(pos)) return;
  const Cell cell = cell_of(pos);
  if (std::find(root.reached.begin(), root.reached.end(), cell) != root.reached.end()) return;
  root.reached.push_back(cell);
  raise(root, {.kind = sim::EventKind::Reached,
               .position = {static_cast<float>(cell.x), static_cast<float>(cell.y)}});
}

}  // namespace mote::oracle
