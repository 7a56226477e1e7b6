// The plain evaluator: a whole world, one particle at a time, with no capacity and no regard for speed.
#pragma once

#include <unordered_map>
#include <utility>

#include "oracle/plain/model.h"

namespace mote::oracle {

// Its calls mirror sim::World's, but take only good input and name an instance by its tag.
class PlainWorld {
 public:
  explicit PlainWorld(const lang::Module& module);

  void set_bounds(Rect bounds) { bounds_ = bounds; }
  void set_terrain(const Terrain& terrain) { terrain_ = terrain; }

  void play(const sim::Play& play);
  bool playing(uint64_t tag) const { return find(tag) != nullptr; }
  // These are for an instance that is playing.
  void move(uint64_t tag, Vec2 origin, Vec2 target, bool teleports);
  void glide(uint64_t tag, Ends ends, sim::Flicks span);
  void set_parameter(uint64_t tag, const kernel::Parameter& parameter);
  void set_time_scale(uint64_t tag, float scale) { find(tag)->time_scale = scale; }
  void stop(uint64_t tag);
  void kill(uint64_t tag);
  void run_alone(uint64_t tag, uint32_t ticks);

  // `time` is no later than the next tick.
  void advance_to(sim::Flicks time);

  std::vector<sim::Event> take_events() { return std::exchange(events_, {}); }
  std::string_view atom_name(int64_t number) const { return module_.atoms[static_cast<size_t>(number)]; }
  // Bottom to top.
  std::vector<const Particle*> drawn() const;

 private:
  friend class EffectCode;
  using Actors = std::vector<std::shared_ptr<Actor>>;
  using Particles = std::vector<std::shared_ptr<Particle>>;

  // world.cpp
  void list_scopes();
  Root* find(uint64_t tag) const;
  void remove(const Root* root);
  void tick_clock(int32_t tick_rate);
  void step();
  void clear_away_last_tick();
  void end_what_is_not_needed();
  void raise(const Root& root, sim::Event event);
  std::shared_ptr<Actor> add_actor(const lang::Scope& scope, const std::shared_ptr<Root>& root);

  // gliding.cpp
  void follow_glide(Root& root) const;
  void measure_velocity(Root& root) const;

  // actors.cpp
  Actors turn_of(const lang::Scope& scope);
  void run_instances(const Actors& instances);
  void run_emitters(const Actors& emitters);
  void start_emitter(const std::shared_ptr<Actor>& emitter);
  void set_up_emitter(const std::shared_ptr<Actor>& emitter, bool acts);
  bool is_due(Actor& emitter);
  void spawn(const Actors& emitters);
  uint32_t room_in(const Actor& emitter);
  void age_emitter(const std::shared_ptr<Actor>& emitter);

  // particles.cpp
  void give_birth(const lang::Scope& block, uint32_t place, const std::shared_ptr<Actor>& emitter,
                  Spawn spawn, uint32_t nth);
  void run_particles(const Particles& pool);
  void update(const std::shared_ptr<Particle>& particle);
  void fly(Particle& particle, Vec2 start, std::optional<Flight> flight) const;
  void meet_walls(Particle& particle, Vec2 start) const;
  bool is_fated(const Particle& particle, Vec2 start) const;
  void report_cell(const Particle& particle);

  const lang::Module& module_;
  std::vector<const lang::Scope*> actor_scopes_;  // Makers first.
  std::vector<const lang::Scope*> blocks_;
  std::vector<const lang::Scope*> blocks_by_height_;
  std::unordered_map<const lang::Scope*, Actors> actors_;
  std::unordered_map<const lang::Scope*, Particles> particles_;
  std::vector<std::shared_ptr<Root>> roots_;
  std::vector<sim::Event> events_;
  Rect bounds_;
  Terrain terrain_;
  sim::Flicks now_ = 0;
};

}  // namespace mote::oracle
