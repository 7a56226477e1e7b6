// What a plain world is made of: one struct for each instance, emitter and particle.
#pragma once

#include <array>
#include <optional>

#include "base/terrain.h"
#include "oracle/plain/evaluator.h"
#include "sim/world.h"

namespace mote::oracle {

struct Root;
struct Actor;

inline Value value_of(Vec2 point) { return {0, point.x, point.y}; }
inline Value value_of(Atom atom) { return {static_cast<int64_t>(atom)}; }
inline Vec2 point_of(const Value& value) {
  return {static_cast<float>(value.x), static_cast<float>(value.y)};
}
Value glyphs_of(std::string_view text);

// Whatever runs the code of a scope.
struct Entity {
  const lang::Scope* scope = nullptr;
  std::shared_ptr<Root> root;
  std::shared_ptr<Actor> parent;  // The emitter or instance around it.
  uint32_t identity = 0;
  int32_t born = 0;  // The root's tick.
  std::array<Value, lang::kFields.size()> fields;
  lang::FieldSet assigned;
  std::vector<Value> variables;
  std::vector<bool> fired;  // For each trigger.
  bool dies = false;

  Value& operator[](lang::Field field) { return fields[static_cast<size_t>(field)]; }
  const Value& operator[](lang::Field field) const { return fields[static_cast<size_t>(field)]; }
  int32_t integer(lang::Field field) const { return static_cast<int32_t>((*this)[field].integer); }
  float real(lang::Field field) const { return static_cast<float>((*this)[field].x); }
  bool truth(lang::Field field) const { return (*this)[field].truth(); }
  Vec2 point(lang::Field field) const { return point_of((*this)[field]); }
  bool is(lang::Field field, Atom atom) const { return (*this)[field].integer == value_of(atom).integer; }
  bool has_assigned(lang::Field field) const { return assigned[static_cast<size_t>(field)]; }
};

// A particle's way along one line of cells.
struct Flight {
  Vec2 launch;
  Vec2 goal;
  float flown = 0;
};

struct Particle : Entity {
  Vec2 previous;
  std::optional<Vec2> tick_start;  // While it runs its tick.
  Vec2 anchor;
  std::optional<Flight> flight;
  Vec2 last_velocity;  // That was not at rest, as a tick began.
  float facing = 0;    // The way that it last moved.
  bool stopped = false;
  bool dead = false;

  // The fields that are worked out at each read, too.
  Value field(lang::Field field) const;
  bool moving() const { return real(lang::Field::Speed) > 0; }
  bool arrived() const;
  Vec2 goal() const;
  float heading() const;
  Vec2 kept_velocity() const;
  float drawn_rotation() const;
};

struct SharedWrite {
  std::optional<Value> value;
  int32_t writer_born = 0;
  uint32_t sum = 0;
};

enum class Stage : uint8_t { Blocked, New, Waiting, Running, Done, Ended };

// An instance or an emitter.
struct Actor : Entity {
  Stage stage = Stage::New;
  bool sits_out = false;   // A trigger made it in this tick.
  bool scheduled = false;  // It is part of the effect's own plan, which a stop calls off.
  bool needed = false;
  int32_t wait = 0;
  std::vector<SharedWrite> writes;  // For each variable.

  // Instances
  bool follows_origin = false;
  bool follows_target = false;
  std::shared_ptr<Actor> then;

  // Emitters
  std::shared_ptr<const Particle> maker;
  Vec2 source;
  Vec2 previous;
  Vec2 velocity;
  lang::Field amount = lang::Field::Count;
  bool amount_fixed = false;
  bool last_tick = false;
  int32_t countdown = 0;
  uint32_t spawned = 0;
  uint64_t time_carry = 0;
  float distance_carry = 0;

  bool is_emitter() const { return scope->kind == lang::ScopeKind::Emitter; }
  bool follows_particle() const { return maker != nullptr && !scope->made_in_trigger; }
  bool ends_with_particle() const {
    return follows_particle() && !scope->assigns(lang::Field::EmitterLifetime);
  }
};

template <class AnyEntity>
const Actor& instance_around(const AnyEntity& entity) {
  return entity.parent->is_emitter() ? instance_around(*entity.parent) : *entity.parent;
}

struct Ends {
  Vec2 origin;
  Vec2 target;
  friend bool operator==(const Ends&, const Ends&) = default;
};

// The host's last move, which may take some time.
struct Glide {
  Ends from;
  Ends to;
  sim::Flicks begin = 0;
  sim::Flicks end = 0;
  bool under_way = false;
  std::array<Ends, 2> at_last_ticks;  // Of its clock.

  Ends at(sim::Flicks time) const;
};

// What the host played.
struct Root {
  Actor* instance = nullptr;
  uint64_t tag = 0;
  int32_t tick_rate = 0;
  int32_t tick = 0;
  std::vector<Cell> area;
  std::vector<Vec2> targets;
  std::vector<Cell> path;
  std::vector<sim::TextCell> text;
  Glide glide;
  std::optional<Vec2> last_origin;  // In its last tick.
  Vec2 velocity;
  bool reports_cells = false;
  std::vector<Cell> reached;
  float time_scale = 1;
  double ticks_owed = 0;
  bool teleported = false;
  bool stepping = false;
  bool ended = false;
};

// One spawn: particle `nth` is born (last - nth) * step of the way back along the emitter's move.
struct Spawn {
  uint32_t count = 0;
  float last = 0;
  float step = 0;
};

Spawn next_spawn(Actor& emitter);

}  // namespace mote::oracle
