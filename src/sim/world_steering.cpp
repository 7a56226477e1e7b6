// Moving and posing the instances that are playing.
#include "base/float_mode.h"
#include "sim/parameters.h"

namespace mote::sim {

using namespace kernel;

namespace {

// Tells the effect where the host has it.
void place(State& state, Root& root, const Ends& ends) {
  const Record record = state.records[root.record];
  Posture& posture = root.posture;
  if (!posture.posed) {
    record.set(kX, flushed(ends.origin));
    record.set(kTargetX, flushed(ends.target));
    return;
  }
  if (posture.reversible()) {
    record.set(kX, posture.own(ends.origin));
  } else {
    posture.set(posture.pose, record.point(kX), ends.origin);
  }
  const Vec2 aim = posture.own_vector({ends.target.x - ends.origin.x, ends.target.y - ends.origin.y});
  record.set(kTargetX, Vec2{record.real(kX) + aim.x, record.real(kY) + aim.y});
}

Vec2 glide_in_a_tick(const Root& root) {
  const Course& course = root.course;
  const double ticks =
      static_cast<double>(course.end - course.begin) * root.tick_rate / kFlicksPerSecond * root.time_scale;
  const auto part = [&](float from, float to) {
    return settled(static_cast<float>((static_cast<double>(to) - from) / ticks));
  };
  if (!(ticks > 1e-6)) return {};
  return root.posture.own_vector(
      {part(course.from.origin.x, course.to.origin.x), part(course.from.origin.y, course.to.origin.y)});
}

}  // namespace

bool accepts(State& state, Vec2 place) {
  if (is_finite(place) && !is_in_range(place)) state.touched |= bit_of(Rule::Coordinates);
  return is_in_range(place);
}

void pass_clock_tick(const State& state, Root& root) {
  Course& course = root.course;
  course.tick_before = course.at_tick;
  course.at_tick = course.at(state.now);
}

// With a time scale its step belongs to a moment before the clock's tick, by what it is still owed.
void follow_glide(State& state, Root& root) {
  Course& course = root.course;
  const double early = root.time_scale > 0 ? std::min(root.ticks_owed / root.time_scale, 1.0) : 0;
  const Ends ends = lerp(course.tick_before, course.at_tick, static_cast<float>(1 - early));
  place(state, root, ends);
  course.gliding = state.now < course.end || ends != course.to;
}

void note_origin(const State& state, Root& root) {
  const Vec2 origin = origin_of(state, root);
  const bool first = static_cast<Phase>(state.records.word(root.record, kPhase)) == Phase::New;
  root.origin_before = root.teleported || first ? origin : root.origin_at_step;
  root.origin_at_step = origin;
  root.velocity = {Real{origin.x} - root.origin_before.x, Real{origin.y} - root.origin_before.y};
  if (first && state.now <= root.course.end) root.velocity = glide_in_a_tick(root);
}

Vec2 origin_of(const State& state, const Root& root) {
  return {std::bit_cast<float>(state.records.word(root.record, kX)),
          std::bit_cast<float>(state.records.word(root.record, kY))};
}

Vec2 present_origin(const State& state, const Root& root) {
  const bool ahead = root.course.gliding && root.posture.reversible();
  return ahead ? root.posture.own(root.course.at(state.now).origin) : origin_of(state, root);
}

Status World::glide(Handle instance, Vec2 origin, Vec2 target, Flicks span) {
  const FloatMode mode;
  State& state = *state_;
  const std::optional<uint32_t> slot = find_root(state, instance);
  if (!slot) return Status::Stale;
  if (!accepts(state, origin) || !accepts(state, target) || span < 0 || span > kLongestGlide)
    return Status::BadValue;
  Root& root = state.roots[*slot];
  Course& course = root.course;
  course.from = course.at(state.now);
  if (!course.gliding) course.at_tick = course.from;
  course.to = {flushed(origin), flushed(target)};
  course.begin = state.now;
  course.end = state.now + span;
  course.gliding = span > 0;
  if (!course.gliding) place(state, root, course.to);
  return Status::Ok;
}

Status World::move(Handle instance, Vec2 origin, Vec2 target) { return glide(instance, origin, target, 0); }

Status World::teleport(Handle instance, Vec2 origin, Vec2 target) {
  const Status status = move(instance, origin, target);
  if (status == Status::Ok) state_->roots[static_cast<uint32_t>(instance)].teleported = true;
  return status;
}

Status World::set_pose(Handle instance, const Pose& pose) {
  const FloatMode mode;
  State& state = *state_;
  const std::optional<uint32_t> slot = find_root(state, instance);
  if (!slot) return Status::Stale;
  const bool sane = std::abs(pose.rotation) <= kMostCoordinate &&
                    std::abs(pose.scale.x) <= Pose::kMostScale && std::abs(pose.scale.y) <= Pose::kMostScale;
  if (!sane) return Status::BadValue;
  Root& root = state.roots[*slot];
  const Ends ends = root.course.at(state.now);
  const Pose clean{flushed({pose.rotation, 0}).x, flushed(pose.scale), pose.tint};
  root.posture.set(clean, present_origin(state, root), ends.origin);
  if (!root.course.gliding) place(state, root, ends);
  return Status::Ok;
}

}  // namespace mote::sim
