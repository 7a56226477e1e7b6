#include "session/effect_player.h"

#include <fmt/format.h>

#include <algorithm>

#include "input/fault.h"
#include "session/limits.h"
#include "session/parameters.h"

namespace mote::tool {
namespace {

// Enlarges `room`, unless not even the ceiling would hold what is wanted.
bool enlarge(uint32_t& room, uint64_t dropped, uint32_t ceiling) {
  const uint64_t wanted = room + dropped;
  if (wanted > ceiling) return false;
  if (dropped > 0) room = static_cast<uint32_t>(std::min<uint64_t>(wanted * 4, ceiling));
  return true;
}

}  // namespace

EffectPlayer::EffectPlayer(const Source& source, const Effect& effect, const Options& options, Stage stage,
                           const WorldPlan& plan)
    : worlds_(source.worlds),
      effect_(effect),
      settings_(options.settings),
      parameters_(apply_settings(effect, settings_)),
      moves_{{0, stage.origin, stage.target}},
      stop_at_(options.stop_at),
      seed_(options.seed),
      plan_(plan.with_capacity(options.capacity).with_room_to_list(stage.size)),
      may_grow_(!options.capacity) {
  name_ = effect.name;
  tick_rate_ = effect.tick_rate;
  stage_ = std::move(stage);
  const size_t listed_cells = stage_.targets.size() + stage_.path.size() + 2 * stage_.text.size() +
                              (stage_.map ? stage_.map->area.size() : 0);
  plan_.area_cells = std::max(plan_.area_cells, static_cast<uint32_t>(listed_cells));
  rewind();
}

void EffectPlayer::move(Vec2 origin, Vec2 target) {
  std::erase_if(moves_, [&](const Move& move) { return move.tick >= ticks_; });
  moves_.push_back({ticks_, origin, target});
  stage_.origin = origin;
  stage_.target = target;
}

void EffectPlayer::rewind() {
  world_.reset();  // So that the stock can use it again.
  world_ = worlds_->take(plan_);
  set_stage(*world_, stage_);
  std::vector<mote_parameter> given;
  for (const auto& [name, value] : parameters_) {
    if (std::ranges::count(settings_, name, &Setting::name) > 0) given.push_back({name.c_str(), to_c(value)});
  }
  const std::span<const Cell> area = stage_.map ? std::span(stage_.map->area) : std::span<const Cell>();
  const mote_play_options options{.size = sizeof options,
                                  .parameters = given.data(),
                                  .parameter_count = given.size(),
                                  .area = reinterpret_cast<const mote_cell*>(area.data()),
                                  .area_count = area.size(),
                                  .targets = reinterpret_cast<const mote_vec2*>(stage_.targets.data()),
                                  .target_count = stage_.targets.size(),
                                  .seed = seed_,
                                  .has_seed = true,
                                  .path = reinterpret_cast<const mote_cell*>(stage_.path.data()),
                                  .path_count = stage_.path.size(),
                                  .text = reinterpret_cast<const mote_text_cell*>(stage_.text.data()),
                                  .text_count = stage_.text.size()};
  const mote_result result = mote_play(world_->get(), name_.c_str(), to_c(moves_[0].origin),
                                       to_c(moves_[0].target), &options, &instance_);
  if (result == MOTE_FULL) throw Fault(fmt::format("there is no room to start `{}`", name_));
  if (result != MOTE_OK) throw Fault(fmt::format("`{}` cannot take these parameters or points", name_));
}

void EffectPlayer::run_tick() {
  play_tick(ticks_);
  while (may_grow_ && grow()) {
    has_grown_ = true;
    rewind();
    for (uint32_t tick = 0; tick <= ticks_; ++tick) {
      while (mote_poll_event(world_->get()) != nullptr) {
      }
      play_tick(tick);
    }
  }
}

void EffectPlayer::play_tick(uint32_t tick) {
  const auto move = std::ranges::lower_bound(moves_, tick, {}, &Move::tick);
  if (move != moves_.end() && move->tick == tick)
    mote_move(world_->get(), instance_, to_c(move->origin), to_c(move->target));
  if (stop_at_ == tick) mote_stop(world_->get(), instance_);
  world_->require(mote_step(world_->get()));
}

// An effect that wants more than a ceiling drops in any case, so it is left as small, and as quick, as it is.
bool EffectPlayer::grow() {
  if (world_->progress().dropped == 0) return false;
  const mote_counts& counts = world_->counts();
  WorldPlan larger = plan_;
  may_grow_ = enlarge(larger.particles, counts.dropped_particles, kParticleCeiling) &&
              enlarge(larger.emitters, counts.dropped_emitters, kEmitterCeiling);
  if (may_grow_) plan_ = larger;
  return may_grow_;
}

}  // namespace mote::tool
