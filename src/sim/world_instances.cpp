// Playing instances and steering them.
#include <algorithm>

#include "base/float_mode.h"
#include "base/sorting.h"
#include "sim/parameters.h"

namespace mote::sim {

using namespace kernel;

namespace {

bool has_room_for(const State& state, const Play& play) {
  const uint64_t places = 2 * uint64_t{play.area.size()} + play.targets.size() + play.path.size() +
                          uint64_t{kPlacesOfText} * play.text.size();
  return state.playing.size() < state.config.instances && state.records.in_use() < state.records.capacity() &&
         places <= size_t{state.config.area_cells} * 2 - state.places.size();
}

void store_text(State& state, std::span<const TextCell> text, Record record) {
  const auto color = [](std::array<uint8_t, 4> c) { return rgba(c[0], c[1], c[2], c[3]); };
  Extent around;
  for (const TextCell& cell : text) {
    const PackedText packed = PackedText::of(cell.cell, cell.glyph, color(cell.fg), color(cell.bg));
    state.places.insert(state.places.end(), {packed.cell, packed.glyph_and_alphas, packed.hues});
    if (&cell == text.data()) around = {packed.cell, packed.cell};
    around.include(packed.cell, 0);
  }
  record[kTextSize] = static_cast<uint32_t>(text.size());
  record.set(kTextMinX, around.min);
  record.set(kTextMaxX, around.max);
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

bool accepts_places(State& state, const Play& play) {
  const auto takes = [&](Vec2 place) { return accepts(state, place); };
  const auto takes_cell = [&](Cell cell) { return takes(middle_of(cell)); };
  const auto takes_text = [&](const TextCell& text) {
    return takes_cell(text.cell) && text.glyph <= 0x10ffff;
  };
  return takes(play.origin) && takes(play.target) && std::ranges::all_of(play.targets, takes) &&
         std::ranges::all_of(play.area, takes_cell) && std::ranges::all_of(play.path, takes_cell) &&
         std::ranges::all_of(play.text, takes_text);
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

void store_places(State& state, const Play& play, Root& root) {
  Vector<Vec2>& places = state.places;
  const Record record = state.records[root.record];
  root.places_begin = static_cast<uint32_t>(places.size());
  for (int copy = 0; copy < 2; ++copy) {
    for (const Cell cell : play.area) places.push_back(middle_of(cell));
  }
  sort_few(places.end() - static_cast<ptrdiff_t>(play.area.size()), places.end(), reads_before);
  for (const Vec2 target : play.targets) places.push_back(flushed(target));
  for (const Cell cell : play.path) places.push_back(middle_of(cell));
  store_text(state, play.text, record);
  root.places = static_cast<uint32_t>(places.size()) - root.places_begin;

  record[kPlacesBegin] = root.places_begin;
  record[kAreaSize] = static_cast<uint32_t>(play.area.size());
  record[kTargetCount] = static_cast<uint32_t>(play.targets.size());
  record[kPathSize] = static_cast<uint32_t>(play.path.size());
}

void take_root_record(State& state, Root& root) {
  const Program& program = *state.generations[root.generation].program;
  const EffectInfo& effect = program.effects[root.effect];
  root.record = state.records.take(program.record_types[effect.body].words);
  root.tick_rate = effect.tick_rate;
  root.bodies = body_bit(effect.body);
  std::ranges::copy(program.defaults[root.effect], &state.records[root.record][kFirstVariable]);
}

void start_root(State& state, uint32_t slot, uint32_t identity) {
  const Root& root = state.roots[slot];
  Generation& generation = state.generations[root.generation];
  const uint32_t body = generation.program->effects[root.effect].body;
  const Record record = state.records[root.record];
  record[kRoot] = slot;
  record[kInstance] = record[kRootRecord] = root.record;
  record[kReferences] = 1;
  record[kScheduled] = kTrue;
  record[kIdentity] = identity;
  state.records.append(generation.lists[body], root.record);
  generation.busy_lists.set(body, true);
  ++generation.instances;
  join_clock(state, root.tick_rate);
}

Status World::play(const Play& play, Handle& instance) {
  const FloatMode mode;
  State& state = *state_;
  instance = Handle::None;
  const NamedEffect* named = find_named(state, play.effect);
  if (named == nullptr) return Status::UnknownEffect;
  if (!accepts_places(state, play)) return Status::BadValue;
  if (!make_room_for(state, play)) return Status::Full;

  Root fresh{.generation = named->generation,
             .effect = named->effect,
             .tag = play.tag,
             .reports_cells = play.report_cells,
             .follows_reloads = play.follows_reloads};
  take_root_record(state, fresh);
  for (const Parameter& parameter : play.parameters) {
    if (const Status status = write_parameter(state, fresh, parameter); status != Status::Ok) {
      state.records.give_back(fresh.record);
      return status;
    }
  }

  const uint32_t slot = take_root(state);
  fresh.serial = state.roots[slot].serial;
  Root& root = state.roots[slot] = fresh;
  root.course.to = {flushed(play.origin), flushed(play.target)};
  state.records[root.record].set(kX, root.course.to.origin);
  state.records[root.record].set(kTargetX, root.course.to.target);
  store_places(state, play, root);
  if (play.report_cells && !state.reached.ready()) state.reached.reset(state.config.reached_cells);
  start_root(state, slot,
             play.seed ? derive(0, *play.seed) : derive(derive(1, state.config.seed), state.plays++));
  instance = state.handle_of(slot);
  return Status::Ok;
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
