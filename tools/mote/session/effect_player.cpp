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

EffectPlayer::EffectPlayer(const Source& source, const kernel::EffectInfo& effect, const Options& options,
                           Stage stage, sim::Tasks tasks)
    : program_(source.program),
      effect_(effect),
      settings_(options.settings),
      parameters_(apply_settings(effect, settings_)),
      moves_{{0, stage.origin, stage.target}},
      stop_at_(options.stop_at),
      config_(world_config(options, tasks)),
      may_grow_(!options.capacity) {
  name_ = effect.name;
  tick_rate_ = effect.tick_rate;
  stage_ = std::move(stage);
  const size_t listed_cells = stage_.targets.size() + (stage_.map ? stage_.map->area.size() : 0);
  config_.area_cells += static_cast<uint32_t>(listed_cells);
  rewind();
}

void EffectPlayer::move(Vec2 origin, Vec2 target) {
  std::erase_if(moves_, [&](const Move& move) { return move.tick >= ticks_; });
  moves_.push_back({ticks_, origin, target});
  stage_.origin = origin;
  stage_.target = target;
}

void EffectPlayer::rewind() {
  world_.emplace(config_);
  world_->load(name_, program_);
  world_->set_bounds(stage_.bounds());
  world_->set_terrain(stage_.terrain());
  const sim::Play play{.effect = name_,
                       .origin = moves_[0].origin,
                       .target = moves_[0].target,
                       .parameters = parameters_,
                       .seed = config_.seed,
                       .area = stage_.map ? std::span(stage_.map->area) : std::span<const Cell>(),
                       .targets = stage_.targets};
  const sim::Status status = world_->play(play, instance_);
  if (status == sim::Status::Full) throw Fault(fmt::format("there is no room to start `{}`", name_));
  if (status != sim::Status::Ok)
    throw Fault(fmt::format("`{}` cannot take these parameters or points", name_));
}

void EffectPlayer::run_tick() {
  play_tick(ticks_);
  while (may_grow_ && grow()) {
    has_grown_ = true;
    rewind();
    for (uint32_t tick = 0; tick <= ticks_; ++tick) {
      while (world_->poll_event()) {
      }
      play_tick(tick);
    }
  }
}

void EffectPlayer::play_tick(uint32_t tick) {
  const auto move = std::ranges::lower_bound(moves_, tick, {}, &Move::tick);
  if (move != moves_.end() && move->tick == tick) world_->move(instance_, move->origin, move->target);
  if (stop_at_ == tick) world_->stop(instance_);
  world_->step();
}

// An effect that wants more than a ceiling drops in any case, so it is left as small, and as quick, as it is.
bool EffectPlayer::grow() {
  const sim::Counts counts = world_->totals();
  if (counts.dropped_particles == 0 && counts.dropped_emitters == 0) return false;
  sim::Config larger = config_;
  may_grow_ = enlarge(larger.particles, counts.dropped_particles, kParticleCeiling) &&
              enlarge(larger.emitters, counts.dropped_emitters, kEmitterCeiling);
  if (may_grow_) config_ = larger;
  return may_grow_;
}

}  // namespace mote::tool
