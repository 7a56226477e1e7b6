#include <algorithm>
#include <cmath>

#include "api/c/handle.h"
#include "api/c/values.h"
#include "base/suggest.h"

using namespace mote;
using namespace mote::api;

namespace {

static_assert(sizeof(mote_cell) == sizeof(Cell) && sizeof(mote_vec2) == sizeof(Vec2));
static_assert(sizeof(mote_text_cell) == sizeof(sim::TextCell) &&
              offsetof(mote_text_cell, bg) == offsetof(sim::TextCell, bg));

mote_result fail_on_name(mote_world& world, std::string_view kind, std::string_view name,
                         const Suggester& suggester) {
  if (suggester.nearest().empty())
    return world.fail(MOTE_UNKNOWN_NAME, "no ", kind, " is named ", Quoted{name});
  return world.fail(MOTE_UNKNOWN_NAME, "no ", kind, " is named ", Quoted{name}, "; did you mean ",
                    Quoted{suggester.nearest()}, "?");
}

mote_result fail_on_effect(mote_world& world, std::string_view name) {
  const std::span<const kernel::EffectInfo* const> effects = world.engine.world().effects();
  if (effects.empty()) return world.fail(MOTE_UNKNOWN_NAME, "no effects are loaded; see mote_load_library");
  Suggester suggester(name);
  for (const kernel::EffectInfo* effect : effects) suggester.consider(effect->name);
  return fail_on_name(world, "effect", name, suggester);
}

bool serves_for(const kernel::Value& given, const kernel::Value& wanted) {
  using lang::TypeKind;
  if (given.type == TypeKind::Array && wanted.type != TypeKind::Array) return false;
  const auto item_type = [](const kernel::Value& value) {
    return value.type == TypeKind::Array ? value.element : value.type;
  };
  return item_type(given) == item_type(wanted) ||
         (item_type(given) == TypeKind::Int && item_type(wanted) == TypeKind::Float);
}

// The world says only that some parameter is wrong. This finds which.
mote_result check_parameter(mote_world& world, const kernel::EffectInfo& effect,
                            const kernel::Parameter& given) {
  const auto known = std::find_if(effect.parameters.begin(), effect.parameters.end(),
                                  [&](const kernel::Parameter& own) { return own.name == given.name; });
  if (known == effect.parameters.end()) {
    Suggester suggester(given.name);
    for (const kernel::Parameter& own : effect.parameters) suggester.consider(own.name);
    return fail_on_name(world, "parameter of this effect", given.name, suggester);
  }
  if (serves_for(given.value, known->value)) return MOTE_OK;
  return world.fail(MOTE_WRONG_TYPE, "the parameter ", Quoted{given.name}, " takes a ",
                    c_type_name(known->value), ", not a ", c_type_name(given.value));
}

mote_result read_parameter(mote_world& world, const mote_parameter& given, kernel::Parameter& parameter) {
  if (given.name == nullptr) return world.fail(MOTE_BAD_ARGUMENT, "a parameter's name is null");
  const std::optional<kernel::Value> value = to_effect_value(given.value);
  if (!value) {
    return world.fail(MOTE_BAD_ARGUMENT, "the value of ", Quoted{given.name},
                      " has no known type, has null text, is NaN, does not fit in 32 bits, or is a list "
                      "without 1 to 64 items");
  }
  parameter = {given.name, *value};
  return MOTE_OK;
}

mote_result report_status(mote_world& world, sim::Status status, std::string_view bad_value = {}) {
  switch (status) {
    case sim::Status::Ok: return MOTE_OK;
    case sim::Status::Stale: return fail_on_stale_instance(world);
    case sim::Status::Full:
      return world.fail(MOTE_FULL,
                        "the world has no room for this: see `instances`, `emitters` and `area_cells`");
    case sim::Status::NoRoomForText:
      return world.fail(MOTE_FULL, "the text parameters of what is playing have used up the room for text");
    default: return world.fail(MOTE_BAD_ARGUMENT, bad_value);
  }
}

mote_result check_lists(mote_world& world, const mote_play_options& options) {
  if (options.parameters == nullptr && options.parameter_count > 0) return fail_on_null(world, "parameters");
  if (options.area == nullptr && options.area_count > 0) return fail_on_null(world, "area");
  if (options.targets == nullptr && options.target_count > 0) return fail_on_null(world, "targets");
  if (options.path == nullptr && options.path_count > 0) return fail_on_null(world, "path");
  if (options.text == nullptr && options.text_count > 0) return fail_on_null(world, "text");
  if (options.parameter_count > kMostParameters) {
    return world.fail(MOTE_BAD_ARGUMENT, "a play takes at most ", uint64_t{kMostParameters}, " parameters");
  }
  const size_t room = world.engine.options().world.area_cells;
  if (std::max({options.area_count, options.target_count, options.path_count, options.text_count}) > room)
    return report_status(world, sim::Status::Full);
  return MOTE_OK;
}

mote_result play_effect(mote_world& world, const kernel::EffectInfo& effect, Vec2 origin, Vec2 target,
                        const mote_play_options& options, sim::Handle& instance) {
  if (const mote_result refusal = check_lists(world, options)) return refusal;
  std::array<kernel::Parameter, kMostParameters> parameters;
  for (size_t i = 0; i < options.parameter_count; ++i) {
    if (const mote_result refusal = read_parameter(world, options.parameters[i], parameters[i]))
      return refusal;
    if (const mote_result refusal = check_parameter(world, effect, parameters[i])) return refusal;
  }
  const sim::Play play{
      .effect = effect.name,
      .origin = origin,
      .target = target,
      .parameters = std::span(parameters).first(options.parameter_count),
      .seed = options.has_seed || options.seed != 0 ? std::optional(options.seed) : std::nullopt,
      .area = {reinterpret_cast<const Cell*>(options.area), options.area_count},
      .targets = {reinterpret_cast<const Vec2*>(options.targets), options.target_count},
      .tag = options.tag,
      .report_cells = options.report_cells,
      .path = {reinterpret_cast<const Cell*>(options.path), options.path_count},
      .text = {reinterpret_cast<const sim::TextCell*>(options.text), options.text_count},
      .follows_reloads = options.follows_reloads};
  return report_status(world, world.engine.play(play, instance),
                       "a point or a cell is NaN, infinite or over 500,000 from 0, or a parameter's value "
                       "is not one that the effect can take");
}

constexpr std::string_view kBadPoint = "the origin or the target is NaN, infinite or over 500,000 from 0";

}  // namespace

mote_result mote_play(mote_world* world, const char* effect, mote_vec2 origin, mote_vec2 target,
                      const mote_play_options* options, mote_instance* instance) {
  sim::Handle handle = sim::Handle::None;
  const mote_result result = enter(world, Does::Steer, [&] {
    if (effect == nullptr) return fail_on_null(*world, "effect");
    mote_play_options given{};
    if (const mote_result refusal = read_options(*world, options, given)) return refusal;
    const kernel::EffectInfo* info = world->engine.world().find_effect(effect);
    if (info == nullptr) return fail_on_effect(*world, effect);
    return play_effect(*world, *info, to_vec2(origin), to_vec2(target), given, handle);
  });
  if (instance != nullptr) *instance = result == MOTE_OK ? static_cast<mote_instance>(handle) : 0;
  return result;
}

bool mote_is_playing(mote_world* world, mote_instance instance) {
  return look(world, [&] { return world->shown().world().playing(sim::Handle{instance}); });
}

mote_result mote_move(mote_world* world, mote_instance instance, mote_vec2 origin, mote_vec2 target) {
  return enter(world, Does::Steer, [&] {
    return report_status(*world, world->engine.move(sim::Handle{instance}, to_vec2(origin), to_vec2(target)),
                         kBadPoint);
  });
}

mote_result mote_teleport(mote_world* world, mote_instance instance, mote_vec2 origin, mote_vec2 target) {
  return enter(world, Does::Steer, [&] {
    return report_status(
        *world, world->engine.teleport(sim::Handle{instance}, to_vec2(origin), to_vec2(target)), kBadPoint);
  });
}

mote_result mote_glide(mote_world* world, mote_instance instance, mote_vec2 origin, mote_vec2 target,
                       double seconds) {
  return enter(world, Does::Steer, [&] {
    if (!FrameClock::accepts(seconds)) return fail_on_time(*world);
    const sim::Flicks span = std::llround(seconds * sim::kFlicksPerSecond);
    return report_status(*world,
                         world->engine.glide(sim::Handle{instance}, to_vec2(origin), to_vec2(target), span),
                         kBadPoint);
  });
}

mote_result mote_set_pose(mote_world* world, mote_instance instance, float rotation, mote_vec2 scale,
                          mote_rgba tint) {
  return enter(world, Does::Steer, [&] {
    const sim::Pose pose{rotation, to_vec2(scale), rgba(tint.r, tint.g, tint.b, tint.a)};
    return report_status(*world, world->engine.set_pose(sim::Handle{instance}, pose),
                         "a pose has a finite rotation, and scales from -1,024 to 1,024");
  });
}

mote_result mote_set_parameter(mote_world* world, mote_instance instance, const mote_parameter* parameter) {
  return enter(world, Does::Steer, [&] {
    if (parameter == nullptr) return fail_on_null(*world, "parameter");
    kernel::Parameter change;
    if (const mote_result refusal = read_parameter(*world, *parameter, change)) return refusal;
    const kernel::EffectInfo* effect = world->engine.world().effect_of(sim::Handle{instance});
    if (effect == nullptr) return fail_on_stale_instance(*world);
    if (const mote_result refusal = check_parameter(*world, *effect, change)) return refusal;
    return report_status(*world, world->engine.set_parameter(sim::Handle{instance}, change),
                         "the value is not one that the effect can take");
  });
}

mote_result mote_set_time_scale(mote_world* world, mote_instance instance, float scale) {
  return enter(world, Does::Steer, [&] {
    return report_status(*world, world->engine.set_time_scale(sim::Handle{instance}, scale),
                         "a time scale is from 0 to 64");
  });
}

mote_result mote_stop(mote_world* world, mote_instance instance) {
  return enter(world, Does::Steer,
               [&] { return report_status(*world, world->engine.stop(sim::Handle{instance})); });
}

mote_result mote_kill_all(mote_world* world) {
  return enter(world, Does::Steer, [&]() -> mote_result {
    world->engine.kill_all();
    return MOTE_OK;
  });
}

mote_result mote_kill(mote_world* world, mote_instance instance) {
  return enter(world, Does::Steer,
               [&] { return report_status(*world, world->engine.kill(sim::Handle{instance})); });
}
