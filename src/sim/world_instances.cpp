// Playing instances and steering them.
#include <algorithm>

#include "base/float_mode.h"
#include "sim/parameters.h"

namespace mote::sim {

using namespace kernel;

namespace {

void store_places(State& state, const Play& play, Root& root) {
  Vector<Vec2>& places = state.places;
  root.places_begin = static_cast<uint32_t>(places.size());
  for (int copy = 0; copy < 2; ++copy) {
    for (const Cell cell : play.area) places.push_back(middle_of(cell));
  }
  std::sort(places.end() - static_cast<ptrdiff_t>(play.area.size()), places.end(), reads_before);
  for (const Vec2 target : play.targets) places.push_back(flushed(target));
  root.places = static_cast<uint32_t>(places.size()) - root.places_begin;

  const Record record = state.records[root.record];
  record[kPlacesBegin] = root.places_begin;
  record[kAreaSize] = static_cast<uint32_t>(play.area.size());
  record[kTargetCount] = static_cast<uint32_t>(play.targets.size());
}

bool has_room_for(const State& state, const Play& play) {
  const size_t place_room = size_t{state.config.area_cells} * 2 - state.places.size();
  return state.playing.size() < state.config.instances && state.records.in_use() < state.records.capacity() &&
         play.area.size() <= place_room / 2 && play.targets.size() <= place_room - play.area.size() * 2;
}

// An instance that has ended keeps its place until its next tick, to be drawn, unless the place is needed.
bool make_room_for(State& state, const Play& play) {
  while (!has_room_for(state, play)) {
    const auto ended =
        std::ranges::find_if(state.playing, [&](uint32_t slot) { return state.roots[slot].ended; });
    if (ended == state.playing.end()) return false;
    kill_root(state, *ended);
  }
  return true;
}

uint32_t take_root(State& state) {
  if (state.free_roots.empty()) {
    state.free_roots.push_back(static_cast<uint32_t>(state.roots.size()));
    state.roots.emplace_back();
  }
  state.playing.push_back(state.free_roots.back());
  state.free_roots.pop_back();
  return state.playing.back();
}

// A replay needs to know of a place that the first release would have taken.
bool accepts(State& state, Vec2 place) {
  if (is_finite(place) && !is_in_range(place)) state.touched |= bit_of(Rule::Coordinates);
  return is_in_range(place);
}

bool accepts_places(State& state, const Play& play) {
  const auto takes = [&](Vec2 place) { return accepts(state, place); };
  return takes(play.origin) && takes(play.target) && std::ranges::all_of(play.targets, takes) &&
         std::ranges::all_of(play.area, [&](Cell cell) { return takes(middle_of(cell)); });
}

// Runs `change` on the instance, if it is playing.
template <class Change>
Status with_root(State& state, Handle instance, Change change) {
  const std::optional<uint32_t> slot = find_root(state, instance);
  return slot ? change(state.roots[*slot], state.records[state.roots[*slot].record]) : Status::Stale;
}

}  // namespace

std::optional<uint32_t> find_root(const State& state, Handle instance) {
  const auto slot = static_cast<uint32_t>(instance);
  const bool plays = slot < state.roots.size() && state.handle_of(slot) == instance &&
                     state.roots[slot].record != 0 && !state.roots[slot].ended;
  return plays ? std::optional(slot) : std::nullopt;
}

Status World::play(const Play& play, Handle& instance) {
  const FloatMode mode;
  State& state = *state_;
  instance = Handle::None;
  const NamedEffect* named = find_named(state, play.effect);
  if (named == nullptr) return Status::UnknownEffect;
  if (!accepts_places(state, play)) return Status::BadValue;
  if (!make_room_for(state, play)) return Status::Full;

  Generation& generation = state.generations[named->generation];
  const Program& program = *generation.program;
  const EffectInfo& effect = program.effects[named->effect];
  const uint32_t number = state.records.take(program.record_types[effect.body].words);
  const Record record = state.records[number];
  const std::span<const uint32_t> defaults = program.defaults[named->effect];
  std::copy(defaults.begin(), defaults.end(), &record[kFirstVariable]);
  Root fresh{.record = number,
             .generation = named->generation,
             .effect = named->effect,
             .tick_rate = effect.tick_rate,
             .tag = play.tag,
             .bodies = body_bit(effect.body),
             .reports_cells = play.report_cells};
  for (const Parameter& parameter : play.parameters) {
    if (const Status status = write_parameter(state, fresh, parameter); status != Status::Ok) {
      state.records.give_back(number);
      return status;
    }
  }

  const uint32_t slot = take_root(state);
  fresh.serial = state.roots[slot].serial;
  Root& root = state.roots[slot] = fresh;
  record[kRoot] = slot;
  record[kInstance] = record[kRootRecord] = number;
  record[kReferences] = 1;
  record[kScheduled] = kTrue;
  record[kIdentity] = play.seed ? derive(0, *play.seed) : derive(derive(1, state.config.seed), state.plays++);
  record.set(kX, flushed(play.origin));
  record.set(kTargetX, flushed(play.target));
  store_places(state, play, root);
  if (play.report_cells && !state.reached.ready()) state.reached.reset(state.config.reached_cells);
  state.records.append(generation.lists[effect.body], number);
  generation.busy_lists.set(effect.body, true);
  ++generation.instances;
  join_clock(state, effect.tick_rate);
  instance = state.handle_of(slot);
  return Status::Ok;
}

Status World::move(Handle instance, Vec2 origin, Vec2 target) {
  return with_root(*state_, instance, [&](Root&, Record record) {
    if (!accepts(*state_, origin) || !accepts(*state_, target)) return Status::BadValue;
    record.set(kX, flushed(origin));
    record.set(kTargetX, flushed(target));
    return Status::Ok;
  });
}

Status World::teleport(Handle instance, Vec2 origin, Vec2 target) {
  const Status status = move(instance, origin, target);
  if (status == Status::Ok) state_->roots[static_cast<uint32_t>(instance)].teleported = true;
  return status;
}

Status World::set_parameter(Handle instance, const Parameter& parameter) {
  const FloatMode mode;
  return with_root(*state_, instance,
                   [&](Root& root, Record) { return write_parameter(*state_, root, parameter); });
}

Status World::set_time_scale(Handle instance, float scale) {
  return with_root(*state_, instance, [&](Root& root, Record) {
    if (!(scale >= 0 && scale <= kMostTimeScale)) return Status::BadValue;
    root.time_scale = scale;
    return Status::Ok;
  });
}

Status World::stop(Handle instance) {
  return with_root(*state_, instance, [](Root&, Record record) {
    record[kStopping] = kTrue;
    return Status::Ok;
  });
}

Status World::kill(Handle instance) {
  const std::optional<uint32_t> slot = find_root(*state_, instance);
  if (slot) kill_root(*state_, *slot);
  return slot ? Status::Ok : Status::Stale;
}

void World::kill_all() {
  for (const uint32_t slot : state_->playing) state_->roots[slot].leaving = true;
  remove_leaving(*state_);
}

std::optional<Parameter> World::parameter_of(Handle instance, size_t index) const {
  const std::optional<uint32_t> slot = find_root(*state_, instance);
  return slot ? read_parameter(*state_, state_->roots[*slot], index) : std::nullopt;
}

const EffectInfo* World::effect_of(Handle instance) const {
  const std::optional<uint32_t> slot = find_root(*state_, instance);
  if (!slot) return nullptr;
  const Root& root = state_->roots[*slot];
  return &state_->generations[root.generation].program->effects[root.effect];
}

bool World::playing(Handle instance) const { return find_root(*state_, instance).has_value(); }

}  // namespace mote::sim
