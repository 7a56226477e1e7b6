// Playing instances and steering them.
#include <algorithm>

#include "base/float_mode.h"
#include "base/utf8.h"
#include "kernel/compile.h"
#include "sim/state.h"

namespace mote::sim {

using namespace kernel;
using lang::TypeKind;

namespace {

// No kernel makes a denormal, and instruction sets differ on what they do with one.
float flushed(float value) { return std::abs(value) < std::numeric_limits<float>::min() ? 0 : value; }
Vec2 flushed(Vec2 point) { return {flushed(point.x), flushed(point.y)}; }

// Adds the text to the generation's glyph lists, unless it is there already.
Status intern_glyphs(Generation& generation, std::string_view text, uint32_t& list) {
  Vector<uint32_t>& glyphs = generation.glyphs;
  uint32_t count = 0;
  for (std::string_view rest = text; !rest.empty(); ++count) {
    const Decoded next = decode_utf8(rest);
    if (!next.valid || is_control(next.code_point)) return Status::BadValue;
    rest.remove_prefix(next.bytes);
  }
  const auto for_each_glyph = [&](auto visit) {
    for (std::string_view rest = text; !rest.empty(); rest.remove_prefix(decode_utf8(rest).bytes)) {
      visit(decode_utf8(rest).code_point);
    }
  };
  for (list = 0; list < glyphs.size(); list += glyphs[list] + 2) {
    if (glyphs[list] != count) continue;
    bool same = true;
    uint32_t at = list;
    for_each_glyph([&](char32_t glyph) { same &= glyphs[++at] == glyph; });
    if (same) return Status::Ok;
  }
  if (glyphs.size() + count + 2 > generation.program->glyphs.size() + Generation::kHostGlyphWords)
    return Status::Full;
  glyphs.push_back(count);
  for_each_glyph([&](char32_t glyph) { glyphs.push_back(glyph); });
  glyphs.push_back(0);
  return Status::Ok;
}

Status write_value(Generation& generation, TypeKind type, Value value, Record record, uint32_t word) {
  if (type == TypeKind::Float && value.type == TypeKind::Int)
    value = {.type = type, .real = static_cast<float>(value.integer)};
  if (value.type != type) return Status::WrongType;
  uint32_t bits = 0;
  switch (type) {
    case TypeKind::Vec2:
      if (!is_finite(value.vec2)) return Status::BadValue;
      record.set(word, flushed(value.vec2));
      return Status::Ok;
    case TypeKind::Float:
      if (!std::isfinite(value.real)) return Status::BadValue;
      bits = std::bit_cast<uint32_t>(flushed(value.real));
      break;
    case TypeKind::Atom:
      bits = static_cast<uint32_t>(find_atom(*generation.program, value.text));
      if (generation.program->atoms[bits] != value.text) return Status::BadValue;
      break;
    case TypeKind::Glyphs:
      if (const Status status = intern_glyphs(generation, value.text, bits); status != Status::Ok)
        return status;
      break;
    case TypeKind::Bool: bits = truth(value.integer != 0); break;
    case TypeKind::Color: bits = value.color; break;
    default: bits = static_cast<uint32_t>(value.integer);
  }
  record[word] = bits;
  return Status::Ok;
}

Status write_parameter(Generation& generation, uint32_t effect, const Parameter& given, Record record) {
  uint32_t word = kFirstVariable;
  for (const Parameter& parameter : generation.program->effects[effect].parameters) {
    if (parameter.name == given.name)
      return write_value(generation, parameter.value.type, given.value, record, word);
    word += parameter.value.type == TypeKind::Vec2 ? 2 : 1;
  }
  return Status::UnknownParameter;
}

void store_places(State& state, const Play& play, Root& root) {
  Vector<Vec2>& places = state.places;
  root.places_begin = static_cast<uint32_t>(places.size());
  for (int copy = 0; copy < 2; ++copy) {
    for (const Cell cell : play.area)
      places.push_back({static_cast<float>(cell.x), static_cast<float>(cell.y)});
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

uint32_t take_root(State& state) {
  if (state.free_roots.empty()) {
    state.free_roots.push_back(static_cast<uint32_t>(state.roots.size()));
    state.roots.emplace_back();
  }
  state.playing.push_back(state.free_roots.back());
  state.free_roots.pop_back();
  return state.playing.back();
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
  const bool finite = is_finite(play.origin) && is_finite(play.target) &&
                      std::all_of(play.targets.begin(), play.targets.end(), is_finite);
  if (!finite) return Status::BadValue;
  if (!has_room_for(state, play)) return Status::Full;

  Generation& generation = state.generations[named->generation];
  const Program& program = *generation.program;
  const EffectInfo& effect = program.effects[named->effect];
  if (generation.instances == 0) generation.glyphs.resize(program.glyphs.size());
  const uint32_t number = state.records.take(program.record_types[effect.body].words);
  const Record record = state.records[number];
  const std::span<const uint32_t> defaults = program.defaults[named->effect];
  std::copy(defaults.begin(), defaults.end(), &record[kFirstVariable]);
  for (const Parameter& parameter : play.parameters) {
    if (const Status status = write_parameter(generation, named->effect, parameter, record);
        status != Status::Ok) {
      state.records.give_back(number);
      return status;
    }
  }

  const uint32_t slot = take_root(state);
  Root& root = state.roots[slot];
  root = {.serial = root.serial,
          .record = number,
          .generation = named->generation,
          .effect = named->effect,
          .tick_rate = effect.tick_rate,
          .tag = play.tag,
          .bodies = body_bit(effect.body),
          .reports_cells = play.report_cells};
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
    if (!is_finite(origin) || !is_finite(target)) return Status::BadValue;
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
  return with_root(*state_, instance, [&](Root& root, Record record) {
    return write_parameter(state_->generations[root.generation], root.effect, parameter, record);
  });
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

bool World::playing(Handle instance) const { return find_root(*state_, instance).has_value(); }

}  // namespace mote::sim
