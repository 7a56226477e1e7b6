#include "session/player.h"

#include <fmt/format.h>

#include <algorithm>

namespace mote::tool {

void Player::step() {
  run_tick();
  take_events();
  ++ticks_;
}

void Player::restart() {
  rewind();
  ticks_ = 0;
  notices_.clear();
  overspenders_.clear();
}

void Player::seek(uint32_t ticks) {
  if (ticks < ticks_) restart();
  while (ticks_ < ticks && !ended()) step();
}

void Player::take_events() {
  signals_.clear();
  while (const mote_event* event = mote_poll_event(world_->get())) {
    if (event->kind == MOTE_EVENT_SIGNAL)
      signals_.push_back({event->name, {event->position.x, event->position.y}, event->value});
    // A script may play the same effect on every tick, and once is enough to hear of it.
    if (event->kind != MOTE_EVENT_OVERSPENT || std::ranges::count(overspenders_, event->name) > 0) continue;
    overspenders_.emplace_back(event->name);
    add_notice(fmt::format("`{}` overspent on tick {} and was killed; --work sets what a tick may take",
                           event->name, ticks_));
  }
}

void Player::add_notice(std::string notice) {
  if (std::ranges::count(notices_, notice) == 0) notices_.push_back(std::move(notice));
}

std::string Player::losses() const {
  const mote_counts& counts = world_->counts();
  if (counts.dropped_particles == 0 && counts.dropped_emitters == 0) return {};
  return fmt::format("{} particles and {} emitters found no room and were dropped; --capacity sets the room",
                     counts.dropped_particles, counts.dropped_emitters);
}

std::string Player::left_out() const {
  const mote_drawing& drawing = *mote_last_drawing(world_->get());
  if (drawing.left_out == 0) return {};
  return fmt::format(
      "tick {} is too much to draw, so {} shapes of {} are left out; --work sets what a drawing may take",
      std::max(ticks_, 1U) - 1, drawing.left_out,
      drawing.instance == 0 ? "the script" : fmt::format("`{}`", drawing.effect));
}

bool means_script(const What& what, const Source& source) {
  return what.effect.empty() && source.has_script &&
         (source.script_runs_itself || listed_effects(source).empty());
}

}  // namespace mote::tool
