// Step 1 of a tick: instances start, and emitters spawn, run their triggers and age.
#include <algorithm>

#include "oracle/plain/effect_code.h"

namespace mote::oracle {

using lang::Field;

namespace {

// An amount is taken as the simple fraction that its float stands for, in these parts of a particle.
constexpr double kPartsOfOne = 2'520'000;

uint64_t amount_in_parts(double amount) {
  if (!(amount > 0)) return 0;
  amount = std::min(amount, 1e12);
  for (const double denominator : {1, 10, 100, 1000, 2520, 10000}) {
    const double numerator = std::floor(amount * denominator + 0.5);
    const double slack = denominator == 1 ? 0 : amount * denominator * 0x1p-23;
    if (std::abs(numerator - amount * denominator) <= slack)
      return static_cast<uint64_t>(numerator) * static_cast<uint64_t>(kPartsOfOne / denominator);
  }
  return static_cast<uint64_t>(std::floor(amount * kPartsOfOne + 0.5));
}

Spawn spawn_by_distance(Actor& emitter) {
  const double across = emitter[Field::EmitterPos].x - emitter.previous.x;
  const double down = emitter[Field::EmitterPos].y - emitter.previous.y;
  const double spaces = std::sqrt(across * across + down * down) / emitter[Field::Spacing].x;
  if (!(spaces > 0 && spaces < INT32_MAX - 2)) return {};
  const double owed = emitter.distance_carry + spaces;
  const double whole = std::floor(owed + 1e-4);
  emitter.distance_carry = static_cast<float>(owed - whole);
  return {static_cast<uint32_t>(whole), static_cast<float>(std::max(owed, whole) - 1),
          static_cast<float>(std::min(1 / spaces, 1e30))};
}

void reset_amount(Actor& emitter) {
  emitter.amount = Field::Count;
  emitter[Field::Count] = Value::of_real(1);
  emitter[Field::Rate] = emitter[Field::Spacing] = {};
}

void follow_source(Actor& emitter) {
  if (emitter.follows_particle()) emitter.source = emitter.maker->point(Field::Pos);
  if (!emitter.parent->is_emitter()) emitter.source = emitter.parent->point(Field::Origin);
  emitter[Field::ParentAlive] =
      Value::of_truth(emitter.maker != nullptr ? !emitter.maker->dead : !emitter.parent->truth(Field::Done));
}

bool follows_the_host(const Actor& emitter) {
  const Actor* instance = emitter.parent.get();
  while (!instance->is_emitter() && instance->follows_origin) instance = instance->parent.get();
  return instance->parent == nullptr;
}

// A stop ends the effect's own plan, and emitters that nothing else would end.
bool is_called_off(const Actor& emitter) {
  const bool endless =
      emitter.integer(Field::EmitterLifetime) == lang::kForever && !emitter.ends_with_particle();
  return instance_around(emitter).truth(Field::Stopping) && (emitter.scheduled || endless);
}

void finish_emitter(Actor& emitter) {
  emitter.stage = Stage::Done;
  emitter[Field::Done] = Value::of_truth(true);
}

}  // namespace

Spawn next_spawn(Actor& emitter) {
  if (emitter.amount == Field::Spacing) return spawn_by_distance(emitter);
  const auto rate = static_cast<uint64_t>(emitter.scope->tick_rate);
  const auto every = static_cast<uint64_t>(std::max(emitter.integer(Field::Every), 1));
  const uint64_t one = static_cast<uint64_t>(kPartsOfOne) * rate;
  emitter.time_carry +=
      amount_in_parts(emitter[emitter.amount].x) * (emitter.amount == Field::Rate ? every : rate);
  const auto count = static_cast<uint32_t>(emitter.time_carry / one);
  emitter.time_carry %= one;
  return {count, static_cast<float>(count) - 1, 1 / static_cast<float>(std::max(count, 1U))};
}

PlainWorld::Actors PlainWorld::turn_of(const lang::Scope& scope) {
  Actors turn;
  if (const auto known = actors_.find(&scope); known != actors_.end()) turn = known->second;
  std::erase_if(turn, [](const auto& actor) {
    return !actor->root->stepping || actor->sits_out || actor->stage == Stage::Blocked;
  });
  return turn;
}

void PlainWorld::run_instances(const Actors& instances) {
  for (const auto& pointer : instances) {
    Actor& instance = *pointer;
    if (const Actor* starter = instance.parent.get()) {
      if (instance.follows_origin) instance[Field::Origin] = (*starter)[Field::Origin];
      if (instance.follows_target) instance[Field::Target] = (*starter)[Field::Target];
      instance[Field::Stopping] = (*starter)[Field::Stopping];
    }
    if (instance.stage == Stage::Done) {
      ++instance[Field::Tick].integer;
      if (instance.parent == nullptr) ++instance.root->tick;
    } else if (instance.scheduled && instance.truth(Field::Stopping)) {
      instance.stage = Stage::Done;
    } else if (instance.wait > 0) {
      --instance.wait;
    } else {
      EffectCode(*this, pointer).run_setup();
      instance.stage = Stage::Done;
    }
  }
}

void PlainWorld::run_emitters(const Actors& emitters) {
  Actors running;
  Actors due;
  for (const auto& emitter : emitters) {
    follow_source(*emitter);
    if (emitter->stage < Stage::Running) start_emitter(emitter);
    if (emitter->stage != Stage::Running) continue;
    running.push_back(emitter);
    if (is_due(*emitter)) due.push_back(emitter);
  }
  if (!due.empty() && !due[0]->scope->particles.empty()) spawn(due);
  for (const auto& emitter : running) age_emitter(emitter);
}

// The delay is among the plain statements, so they are tried out first to learn it.
void PlainWorld::start_emitter(const std::shared_ptr<Actor>& emitter) {
  if (emitter->stage == Stage::New) {
    set_up_emitter(emitter, false);
    emitter->wait = emitter->integer(Field::Delay);
    emitter->stage = Stage::Waiting;
  } else if (is_called_off(*emitter)) {
    return finish_emitter(*emitter);
  } else {
    --emitter->wait;
  }
  if (emitter->wait > 0) return;
  set_up_emitter(emitter, true);
  emitter->stage = Stage::Running;
  emitter->previous = emitter->point(Field::EmitterPos);
  if (emitter->dies) finish_emitter(*emitter);
}

void PlainWorld::set_up_emitter(const std::shared_ptr<Actor>& pointer, bool acts) {
  Actor& emitter = *pointer;
  for (const lang::Variable* variable : emitter.scope->variables) {
    if (variable->storage != lang::Storage::Captured) emitter.variables[variable->index] = {};
  }
  emitter.assigned = {};
  emitter.dies = false;
  emitter[Field::EmitterLifetime] = {emitter.follows_particle() ? lang::kForever : 1};
  emitter[Field::Delay] = emitter[Field::EmitterAge] = {};
  emitter[Field::Every] = emitter[Field::Active] = {1};
  emitter[Field::EmitterPos] = value_of(emitter.source);
  emitter[Field::LimitAlive] = {lang::kForever};
  if (follows_the_host(emitter)) emitter.velocity = emitter.root->velocity;
  reset_amount(emitter);
  EffectCode(*this, pointer).run_setup(acts);
}

bool PlainWorld::is_due(Actor& emitter) {
  if (!emitter.has_assigned(Field::EmitterPos)) emitter[Field::EmitterPos] = value_of(emitter.source);
  const Vec2 pos = emitter.point(Field::EmitterPos);
  if (emitter.root->teleported || !is_finite(emitter.previous)) emitter.previous = pos;
  if (emitter.integer(Field::EmitterAge) != 0)
    emitter.velocity = {pos.x - emitter.previous.x, pos.y - emitter.previous.y};

  const bool orphaned = emitter.ends_with_particle() && emitter.maker->dead;
  emitter.last_tick = orphaned || is_called_off(emitter);
  // An orphan spawns once more, to cover its particle's last move.
  const bool spawns = emitter.truth(Field::Active) && !is_called_off(emitter) &&
                      !(orphaned && pos == emitter.previous) &&
                      emitter.integer(Field::EmitterAge) < emitter.integer(Field::EmitterLifetime);
  if (emitter.amount == Field::Spacing) return spawns;
  if (emitter.countdown-- > 0) return false;
  emitter.countdown = std::max(emitter.integer(Field::Every), 1) - 1;
  return spawns;
}

void PlainWorld::spawn(const Actors& emitters) {
  std::vector<Spawn> spawns;
  for (const auto& emitter : emitters) {
    if (!emitter->amount_fixed) {
      reset_amount(*emitter);
      EffectCode(*this, emitter).run_amounts();
    }
    spawns.push_back(next_spawn(*emitter));
    spawns.back().count = std::min(spawns.back().count, room_in(*emitter));
  }
  const auto blocks = emitters[0]->scope->particles;
  for (uint32_t block = 0; block < blocks.size(); ++block) {
    for (size_t i = 0; i < emitters.size(); ++i) {
      for (uint32_t nth = 0; nth < spawns[i].count; ++nth)
        give_birth(*blocks[block], block, emitters[i], spawns[i], nth);
    }
  }
  for (size_t i = 0; i < emitters.size(); ++i) emitters[i]->spawned += spawns[i].count;
}

// How many more each of its particle blocks may spawn.
uint32_t PlainWorld::room_in(const Actor& emitter) {
  int64_t room = emitter.integer(Field::LimitAlive);
  if (room == lang::kForever) return UINT32_MAX;
  for (const lang::Scope* block : emitter.scope->particles) {
    room -= std::ranges::count_if(particles_[block], [&](const auto& particle) {
      return particle->parent.get() == &emitter && !particle->dead;
    });
  }
  return static_cast<uint32_t>(std::max<int64_t>(room, 0) / std::ssize(emitter.scope->particles));
}

void PlainWorld::age_emitter(const std::shared_ptr<Actor>& pointer) {
  Actor& emitter = *pointer;
  emitter.previous = emitter.point(Field::EmitterPos);
  EffectCode(*this, pointer).run_triggers();
  const auto age = static_cast<int32_t>(emitter[Field::EmitterAge].integer + 1);
  emitter[Field::EmitterAge] = {age};
  if (!emitter.dies && !emitter.last_tick && age < emitter.integer(Field::EmitterLifetime)) return;
  finish_emitter(emitter);
  EffectCode(*this, pointer).run_death_triggers();
}

}  // namespace mote::oracle
