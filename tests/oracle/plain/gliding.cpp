// How the host moves an instance, at once or over some time.
#include <algorithm>

#include "base/float_mode.h"
#include "oracle/plain/world.h"

namespace mote::oracle {
namespace {

// Measured back from `b`, so that a glide ends exactly there.
Ends ends_between(const Ends& a, const Ends& b, float share) {
  const auto mix = [&](float from, float to) { return to - (to - from) * (1 - share); };
  return {{mix(a.origin.x, b.origin.x), mix(a.origin.y, b.origin.y)},
          {mix(a.target.x, b.target.x), mix(a.target.y, b.target.y)}};
}

void put_at(Root& root, const Ends& ends) {
  (*root.instance)[lang::Field::Origin] = value_of(ends.origin);
  (*root.instance)[lang::Field::Target] = value_of(ends.target);
}

}  // namespace

Ends Glide::at(sim::Flicks time) const {
  if (time >= end) return to;
  if (time <= begin) return from;
  return ends_between(
      from, to, static_cast<float>(static_cast<double>(time - begin) / static_cast<double>(end - begin)));
}

void PlainWorld::move(uint64_t tag, Vec2 origin, Vec2 target, bool teleports) {
  glide(tag, {origin, target}, 0);
  find(tag)->teleported |= teleports;
}

void PlainWorld::glide(uint64_t tag, Ends ends, sim::Flicks span) {
  const FloatMode mode;
  Root& root = *find(tag);
  const Ends present = root.glide.at(now_);
  const Ends at_last_tick = root.glide.under_way ? root.glide.at_last_ticks[1] : present;
  root.glide = {present, ends, now_, now_ + span, span > 0, {at_last_tick, at_last_tick}};
  if (span == 0) put_at(root, ends);
}

// A tick that a time scale has put off belongs to the moment when it fell due.
void PlainWorld::follow_glide(Root& root) const {
  Glide& glide = root.glide;
  if (!glide.under_way) return;
  const double overdue = root.time_scale > 0 ? std::min(root.ticks_owed / root.time_scale, 1.0) : 0;
  const Ends ends =
      ends_between(glide.at_last_ticks[0], glide.at_last_ticks[1], static_cast<float>(1 - overdue));
  put_at(root, ends);
  glide.under_way = now_ < glide.end || ends != glide.to;
}

// In its first tick an instance has not moved yet, so its velocity is that of its glide.
void PlainWorld::measure_velocity(Root& root) const {
  const Vec2 origin = root.instance->point(lang::Field::Origin);
  const Vec2 before = root.teleported ? origin : root.last_origin.value_or(origin);
  root.velocity = {origin.x - before.x, origin.y - before.y};
  const Glide& glide = root.glide;
  const double ticks =
      static_cast<double>(glide.end - glide.begin) * root.tick_rate / sim::kFlicksPerSecond * root.time_scale;
  if (!root.last_origin && now_ <= glide.end && ticks > 0) {
    root.velocity = {static_cast<float>((double{glide.to.origin.x} - glide.from.origin.x) / ticks),
                     static_cast<float>((double{glide.to.origin.y} - glide.from.origin.y) / ticks)};
  }
  root.last_origin = origin;
}

}  // namespace mote::oracle
