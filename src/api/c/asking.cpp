// Questions about the effects that are loaded, and about what is playing.
#include <bit>

#include "api/c/handle.h"
#include "api/c/values.h"

using namespace mote;
using namespace mote::api;

namespace {

const mote_effect* to_c_effect(const kernel::EffectInfo* info, mote_effect& answer) {
  if (info == nullptr) return nullptr;
  answer = {.name = c_text(info->name),
            .description = c_text(info->description),
            .tick_rate = info->tick_rate,
            .in_pixels = info->space == Atom::Pixels,
            .looping = info->looping,
            .file = c_text(info->file),
            .source = c_text(info->source),
            .imported = info->imported,
            .takes_path = info->takes_path,
            .takes_area = info->takes_area,
            .takes_text = info->takes_text};
  return &answer;
}

const kernel::EffectInfo* effect_named(mote_world& world, const char* name) {
  return name != nullptr ? world.shown().world().find_effect(name) : nullptr;
}

std::optional<size_t> find_parameter(const kernel::EffectInfo* effect, const char* name) {
  if (effect == nullptr || name == nullptr) return std::nullopt;
  for (size_t index = 0; index < effect->parameters.size(); ++index) {
    if (effect->parameters[index].name == name) return index;
  }
  return std::nullopt;
}

// A host from before lists may index by the type.
kernel::Value first_item(const kernel::Value& value) {
  if (value.type != lang::TypeKind::Array) return value;
  const uint32_t bits = value.items[0];
  if (value.element == lang::TypeKind::Color) return {.type = value.element, .color = bits};
  if (value.element == lang::TypeKind::Float)
    return {.type = value.element, .real = std::bit_cast<float>(bits)};
  return {.type = value.element, .integer = static_cast<int32_t>(bits)};
}

struct BottomSpace final : sim::BatchVisitor {
  void visit(const sim::Batch& batch) override { space = space.value_or(batch.space); }
  std::optional<Atom> space;
};

}  // namespace

const mote_effect* mote_effect_at(mote_world* world, size_t index) {
  return look(world, [&] {
    const std::span<const kernel::EffectInfo* const> effects = world->shown().world().effects();
    return to_c_effect(index < effects.size() ? effects[index] : nullptr, world->answers.listed_effect);
  });
}

const mote_effect* mote_find_effect(mote_world* world, const char* name) {
  return look(world, [&] { return to_c_effect(effect_named(*world, name), world->answers.found_effect); });
}

const mote_parameter* mote_parameter_at(mote_world* world, const char* effect, size_t index) {
  return look(world, [&]() -> const mote_parameter* {
    const kernel::EffectInfo* info = effect_named(*world, effect);
    if (info == nullptr || index >= info->parameters.size()) return nullptr;
    world->answers.parameter = {c_text(info->parameters[index].name),
                                to_c_value(first_item(info->parameters[index].value))};
    return &world->answers.parameter;
  });
}

const mote_value* mote_get_default(mote_world* world, const char* effect, const char* parameter) {
  return look(world, [&]() -> const mote_value* {
    const kernel::EffectInfo* info = effect_named(*world, effect);
    const std::optional<size_t> index = find_parameter(info, parameter);
    if (!index) return nullptr;
    world->answers.default_value = to_c_value(info->parameters[*index].value);
    return &world->answers.default_value;
  });
}

const mote_effect* mote_get_effect(mote_world* world, mote_instance instance) {
  return look(world, [&] {
    return to_c_effect(world->shown().world().effect_of(sim::Handle{instance}),
                       world->answers.playing_effect);
  });
}

const mote_box* mote_get_box(mote_world* world, mote_instance instance) {
  return look(world, [&]() -> const mote_box* {
    const std::optional<sim::Extent> box = world->shown().world().bounds_of(sim::Handle{instance});
    if (!box) return nullptr;
    world->answers.box = {{box->min.x, box->min.y}, {box->max.x, box->max.y}};
    return &world->answers.box;
  });
}

const mote_value* mote_get_parameter(mote_world* world, mote_instance instance, const char* name) {
  return look(world, [&]() -> const mote_value* {
    const sim::World& playing = world->shown().world();
    const std::optional<size_t> index = find_parameter(playing.effect_of(sim::Handle{instance}), name);
    const std::optional<kernel::Parameter> present =
        index ? playing.parameter_of(sim::Handle{instance}, *index) : std::nullopt;
    if (!present) return nullptr;
    world->answers.present_value = to_c_value(present->value);
    return &world->answers.present_value;
  });
}

const mote_counts* mote_get_counts(mote_world* world) {
  return look(world, [&] {
    const Engine& engine = world->shown();
    const sim::Counts counts = engine.world().counts();
    world->answers.counts = {.particles = counts.particles,
                             .emitters = counts.emitters,
                             .instances = counts.instances,
                             .ticks = engine.ticks(),
                             .dropped_particles = counts.dropped_particles,
                             .dropped_emitters = counts.dropped_emitters,
                             .dropped_events = counts.dropped_events,
                             .dropped_draw_calls = engine.dropped_draw_calls(),
                             .dropped_listed_cells = world->listed_cells.dropped(),
                             .replay_ticks = world->replay ? world->replay->length() : 0};
    return &world->answers.counts;
  });
}

mote_result mote_get_hash(mote_world* world, uint64_t* hash) {
  return enter(world, Does::Drive, [&]() -> mote_result {
    if (hash == nullptr) return fail_on_null(*world, "hash");
    *hash = world->shown().hash();
    return MOTE_OK;
  });
}

const mote_digest* mote_get_digest(mote_world* world) {
  const mote_result result = enter(world, Does::Drive, [&]() -> mote_result {
    const Engine& engine = world->shown();
    const sim::Digest digest = engine.world().digest();
    BottomSpace bottom;
    engine.world().visit_batches(bottom);
    world->answers.digest = {engine.hash(digest), digest.drawn, bottom.space == Atom::Cells,
                             bottom.space == Atom::Pixels};
    return MOTE_OK;
  });
  return result == MOTE_OK ? &world->answers.digest : nullptr;
}
