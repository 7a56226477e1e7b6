// The host's calls, the clocks, and the order of a tick.
#include "oracle/plain/world.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/float_mode.h"
#include "base/random.h"
#include "kernel/walk.h"
#include "oracle/plain/effect_code.h"

namespace mote::oracle {

using lang::Field;
using lang::Scope;

namespace {

// Appends the body after all that it starts.
void list_started_first(const Scope* body, std::vector<const Scope*>& order) {
  if (std::count(order.begin(), order.end(), body) > 0) return;
  std::vector<const Scope*> started;
  kernel::for_each_scope(*body, [&](const Scope& scope) {
    kernel::walk(scope, [&](const lang::Node& node) {
      for (const lang::Started& link : node.chain) started.insert(started.begin(), link.effect->body);
      return true;
    });
  });
  for (const Scope* next : started) list_started_first(next, order);
  order.push_back(body);
}

Value list_of(const kernel::Value& given) {
  std::vector<Value> items;
  for (const uint32_t bits : given.items) {
    items.push_back(given.element == lang::TypeKind::Float ? Value::of_real(std::bit_cast<float>(bits))
                    : given.element == lang::TypeKind::Int ? Value{static_cast<int32_t>(bits)}
                                                           : Value{bits});
  }
  return Value::of_items(std::move(items));
}

void publish_shared_writes(Actor& actor) {
  for (size_t i = 0; i < actor.writes.size(); ++i) {
    const SharedWrite write = std::exchange(actor.writes[i], {});
    Value& variable = actor.variables[i];
    if (write.value) variable = *write.value;
    if (write.sum != 0) variable.integer = static_cast<int32_t>(variable.integer + write.sum);
  }
}

}  // namespace

PlainWorld::PlainWorld(const lang::Module& module) : module_(module) { list_scopes(); }

void PlainWorld::list_scopes() {
  std::vector<const Scope*> bodies;
  for (size_t i = module_.effects.size(); i-- > 0;) list_started_first(module_.effects[i]->body, bodies);
  std::reverse(bodies.begin(), bodies.end());
  std::unordered_map<const Scope*, std::tuple<int32_t, ptrdiff_t, uint32_t>> heights;
  for (const Scope* body : bodies) {
    const auto written =
        std::find_if(module_.effects.begin(), module_.effects.end(),
                     [&](const auto* effect) { return effect->body == body && effect->name == body->name; });
    kernel::for_each_scope(*body, [&](const Scope& scope) {
      if (scope.kind == lang::ScopeKind::Particle) return;
      actor_scopes_.push_back(&scope);
      for (const Scope* block : scope.particles) {
        blocks_.push_back(block);
        heights[block] = {block->layer, written - module_.effects.begin(), block->range.begin};
      }
    });
  }
  // A multimap keeps equals in order. Clang warns of the insides of libstdc++ 12's stable_sort.
  std::multimap<decltype(heights)::mapped_type, const Scope*> by_height;
  for (const Scope* block : blocks_) by_height.emplace(heights[block], block);
  for (const auto& [height, block] : by_height) blocks_by_height_.push_back(block);
}

std::shared_ptr<Actor> PlainWorld::add_actor(const Scope& scope, const std::shared_ptr<Root>& root) {
  auto actor = std::make_shared<Actor>();
  actor->scope = &scope;
  actor->root = root;
  actor->born = root->tick;
  actor->variables.resize(scope.variables.size());
  actor->writes.resize(scope.variables.size());
  actor->fired.resize(scope.triggers.size());
  actors_[&scope].push_back(actor);
  return actor;
}

void PlainWorld::play(const sim::Play& play) {
  const FloatMode mode;
  const lang::Effect& effect = **std::find_if(module_.effects.rbegin(), module_.effects.rend(),
                                              [&](const auto* known) { return known->name == play.effect; });
  const auto root = std::make_shared<Root>(Root{.tag = play.tag,
                                                .tick_rate = effect.body->tick_rate,
                                                .area = {play.area.begin(), play.area.end()},
                                                .targets = {play.targets.begin(), play.targets.end()},
                                                .path = {play.path.begin(), play.path.end()},
                                                .text = {play.text.begin(), play.text.end()},
                                                .reports_cells = play.report_cells});
  roots_.push_back(root);
  const std::shared_ptr<Actor> instance = add_actor(*effect.body, root);
  root->instance = instance.get();
  instance->identity = derive(0, play.seed.value());
  instance->scheduled = true;
  for (size_t i = 0; i < effect.defaults.size(); ++i)
    instance->variables[i] = EffectCode(*this, instance).evaluate(*effect.defaults[i]);
  for (const kernel::Parameter& parameter : play.parameters) set_parameter(play.tag, parameter);
  move(play.tag, play.origin, play.target, false);
}

Root* PlainWorld::find(uint64_t tag) const {
  for (const auto& root : roots_) {
    if (root->tag == tag && !root->ended) return root.get();
  }
  return nullptr;
}

void PlainWorld::set_parameter(uint64_t tag, const kernel::Parameter& parameter) {
  Actor& instance = *find(tag)->instance;
  const auto variables = instance.scope->variables;
  const lang::Variable& variable = **std::find_if(
      variables.begin(), variables.end(), [&](const auto* known) { return known->name == parameter.name; });
  const kernel::Value& given = parameter.value;
  Value& value = instance.variables[variable.index];
  switch (given.type) {
    case lang::TypeKind::Float: value = Value::of_real(given.real); break;
    case lang::TypeKind::Color: value = {given.color}; break;
    case lang::TypeKind::Vec2: value = value_of(given.vec2); break;
    case lang::TypeKind::Glyphs: value = glyphs_of(given.text); break;
    case lang::TypeKind::Array: value = list_of(given); break;
    case lang::TypeKind::Atom:
      value = {std::find(module_.atoms.begin(), module_.atoms.end(), given.text) - module_.atoms.begin()};
      break;
    default: value = {given.integer};
  }
}

void PlainWorld::stop(uint64_t tag) { (*find(tag)->instance)[Field::Stopping] = Value::of_truth(true); }

void PlainWorld::kill(uint64_t tag) {
  const Root* root = find(tag);
  raise(*root, {.kind = sim::EventKind::Finished, .position = root->instance->point(Field::Origin)});
  remove(root);
}

void PlainWorld::remove(const Root* root) {
  const auto belongs = [&](const auto& entity) { return entity->root.get() == root; };
  for (auto& [scope, actors] : actors_) std::erase_if(actors, belongs);
  for (auto& [scope, particles] : particles_) std::erase_if(particles, belongs);
  std::erase_if(roots_, [&](const auto& other) { return other.get() == root; });
}

void PlainWorld::run_alone(uint64_t tag, uint32_t ticks) {
  Root* root = find(tag);
  for (; ticks > 0 && !root->ended; --ticks) {
    root->stepping = true;
    step();
  }
  if (root->ended) remove(root);
}

void PlainWorld::advance_to(sim::Flicks time) {
  const FloatMode mode;
  const sim::Flicks before = std::exchange(now_, time);
  std::set<int32_t> rates;
  for (const auto& root : roots_) rates.insert(root->tick_rate);
  for (const int32_t rate : rates) {
    if (time * rate / sim::kFlicksPerSecond > before * rate / sim::kFlicksPerSecond) tick_clock(rate);
  }
}

// An instance that has ended stays drawn until its next turn, even if it is paused.
void PlainWorld::tick_clock(int32_t tick_rate) {
  for (bool first = true, any = true; any; first = false) {
    any = false;
    for (const auto& root : roots_) {
      if (root->tick_rate != tick_rate || (root->ended && !first)) continue;
      if (first) root->ticks_owed += root->ended && root->time_scale == 0 ? 1 : root->time_scale;
      if (first) root->glide.at_last_ticks = {root->glide.at_last_ticks[1], root->glide.at(now_)};
      if (root->ticks_owed < 1 - 1e-6) continue;
      root->ticks_owed = std::max(root->ticks_owed - 1, 0.0);
      any = root->stepping = true;
      if (!root->ended) follow_glide(*root);
    }
    if (any) step();
  }
}

void PlainWorld::step() {
  const FloatMode mode;
  clear_away_last_tick();
  for (const auto& root : roots_) {
    if (root->stepping) measure_velocity(*root);
  }
  for (const Scope* scope : actor_scopes_) {
    const Actors turn = turn_of(*scope);
    if (turn.empty()) continue;
    scope->kind == lang::ScopeKind::Effect ? run_instances(turn) : run_emitters(turn);
  }
  for (const Scope* block : blocks_) {
    if (const auto pool = particles_.find(block); pool != particles_.end()) run_particles(pool->second);
  }
  end_what_is_not_needed();
  for (const auto& root : roots_) {
    if (std::exchange(root->stepping, false)) root->teleported = false;
  }
}

void PlainWorld::clear_away_last_tick() {
  for (auto& [scope, particles] : particles_)
    std::erase_if(particles, [](const auto& particle) { return particle->root->stepping && particle->dead; });
  for (auto& [scope, actors] : actors_) {
    std::erase_if(actors,
                  [](const auto& actor) { return actor->root->stepping && actor->stage == Stage::Ended; });
    for (const auto& actor : actors) {
      if (!actor->root->stepping) continue;
      actor->sits_out = false;
      publish_shared_writes(*actor);
    }
  }
  std::erase_if(roots_, [](const auto& root) { return root->stepping && root->ended; });
}

void PlainWorld::end_what_is_not_needed() {
  const auto keep = [](Actor* actor) {
    for (; actor != nullptr && !actor->needed; actor = actor->parent.get()) actor->needed = true;
  };
  for (const auto& [scope, particles] : particles_) {
    for (const auto& particle : particles) keep(particle->dead ? nullptr : particle->parent.get());
  }
  for (const auto& [scope, actors] : actors_) {
    for (const auto& actor : actors) keep(actor->stage >= Stage::Done ? nullptr : actor.get());
  }
  for (const auto& [scope, actors] : actors_) {
    for (const auto& actor : actors) {
      if (std::exchange(actor->needed, false) || actor->stage == Stage::Ended) continue;
      actor->stage = Stage::Ended;
      if (actor->then != nullptr) actor->then->stage = Stage::New;
      if (actor->parent != nullptr) continue;
      actor->root->ended = true;
      raise(*actor->root, {.kind = sim::EventKind::Finished, .position = actor->point(Field::Origin)});
    }
  }
}

void PlainWorld::raise(const Root& root, sim::Event event) {
  event.tag = root.tag;
  event.tick = root.tick;
  events_.push_back(event);
}

std::vector<const Particle*> PlainWorld::drawn() const {
  std::vector<const Particle*> shown;
  for (const Scope* block : blocks_by_height_) {
    const auto pool = particles_.find(block);
    if (pool == particles_.end()) continue;
    for (const auto& particle : pool->second) {
      const Vec2 pos = particle->point(Field::Pos);
      if (!particle->truth(Field::Visible) || !is_finite(pos)) continue;
      if (terrain_.wall(cell_of(pos)) && !particle->is(Field::Walls, Atom::Ignore)) continue;
      const bool in_sight = terrain_.seen(cell_of(pos));
      if (particle->is(Field::Sight, Atom::Any) || in_sight != particle->is(Field::Sight, Atom::Unseen))
        shown.push_back(particle.get());
    }
  }
  return shown;
}

}  // namespace mote::oracle
