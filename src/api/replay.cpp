// Opening a recording and moving about in it.
#include "api/replay.h"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "api/frozen.h"
#include "base/float_mode.h"

namespace mote::api {
namespace {

constexpr size_t kMostKeyframes = 16;
// Leaves room to multiply.
constexpr uint64_t kMostStepsPerTick = uint64_t{1} << 58;

}  // namespace

Replay::Replay(std::span<const uint8_t> file, const ReplayOptions& options, Memory* memory)
    : options_(options),
      memory_(options.limits.memory_bytes, memory),
      file_(&memory_),
      standard_(&memory_),
      place_(&memory_),
      keyframes_(&memory_),
      scratch_(&memory_) {
  options_.limits.work_per_tick = std::min(options.limits.work_per_tick, kMostStepsPerTick);
  guarded([&] { open(file); });
}

void Replay::open(std::span<const uint8_t> file) {
  if (!as_text(file).starts_with(kRecordingMagic))
    return fail(Replayed::Damaged, "this is not a Mote recording");
  if (file.size() > options_.limits.file_bytes) return fail(Replayed::TooLarge, "the recording is too long");
  ByteReader framing(file);
  framing.go_to(kRecordingMagic.size());
  const uint32_t format = framing.word();
  if (format > kRecordingVersion && !framing.failed())
    return fail(Replayed::TooNew, "the recording is of a newer format than this version of Mote can read");
  const size_t header_offset = framing.offset();
  const std::span<const uint8_t> body = file.first(file.size() - kChecksumBytes);
  framing.go_to(body.size());
  if (body.size() < header_offset || framing.fixed(kChecksumBytes) != hash_bytes(as_text(body))) {
    return fail(Replayed::Damaged, "the recording is cut short or damaged: its checksum is wrong");
  }

  file_.assign(body.begin(), body.end());
  reader_ = ByteReader(file_);
  reader_.go_to(header_offset);
  make_engine(format);
  if (status_ == Replayed::Ok && header_.has_state) read_state();
  if (status_ == Replayed::Ok && header_.shown_from > 0) run_lead_in();
  if (status_ != Replayed::Ok) return;
  keyframes_.reserve(kMostKeyframes);
  keep_keyframe();
}

void Replay::make_engine(uint32_t format) {
  transfer_header(reader_, header_, format);
  Options& options = header_.options;
  options.standard = format == 1
                         ? first_standard()
                         : lang::Standard{read_files(reader_, standard_), read_files(reader_, standard_)};
  reader_.require(format > 0 && header_.revision > 0 &&
                  static_cast<uint64_t>(header_.shown_from) < kLatestTime);
  if (reader_.failed() || find_fault(options) != nullptr) return fail_as_damaged();
  if (header_.revision > kRulesRevision)
    return fail(Replayed::TooNew, "the recording follows newer rules than this version of Mote knows");

  const uint64_t most_steps = options_.limits.work_per_tick;
  for (uint64_t* work : {&options.world.work, &options.script.work}) {
    work_is_capped_ |= *work > most_steps * kWorkPerStep;
    *work = std::min(*work, most_steps * kWorkPerStep);
  }
  options.script.steps = std::min(options.script.steps, most_steps);
  options.world.isa = options_.isa;
  options.world.tasks = options_.tasks;
  options.watched_rules = corrected_since(header_.revision);
  options.takes_state = header_.has_state;
  engine_.emplace(options, static_cast<Client*>(this), &memory_);
  // A play that an extern made is read in the middle of a tick, which could not be tried again.
  scratch_.reserve(options.world);
  if (options.watched_rules != 0) place_.instances.follow(options.world.instances);
}

// A recording of the last seconds begins with the state before them. If those are dear, more of it is shown.
void Replay::run_lead_in() {
  seeking_ = true;
  run_until(header_.shown_from, options_.limits.work_per_tick * kWorkPerStep);
  header_.ticks -= std::exchange(engine_->progress_.ticks, 0);
  while (engine_->poll_event()) {
  }
}

void Replay::fail(Replayed status, const char* problem) {
  if (status_ != Replayed::Ok) return;
  status_ = status;
  std::snprintf(problem_.data(), problem_.size(), "%s", problem);
}

void Replay::fail_as_damaged() {
  decltype(problem_) text{};
  std::snprintf(text.data(), text.size(), "the recording is damaged near byte %llu",
                static_cast<unsigned long long>(reader_.offset()));
  fail(Replayed::Damaged, text.data());
}

void Replay::charge(uint64_t steps) {
  steps_ += steps;
  all_steps_ += steps;
  if (steps_ > options_.limits.work_per_tick) {
    fail(Replayed::TooLarge, "the recording asks for too much work between two ticks");
  }
}

// When the host's own memory runs out, that is the host's to hear of, and the entry is tried again later.
template <class Action>
Replayed Replay::guarded(Action action) {
  const FloatMode mode(FloatMode::Denormals::Keep);
  seeking_ = false;
  try {
    if (status_ == Replayed::Ok) action();
  } catch (const MemoryBudget::Exceeded&) {
    fail(Replayed::TooLarge, "the recording asks for too much memory");
  } catch (const std::bad_alloc&) {
    reader_.go_to(place_.offset);
    steps_ = 0;
    throw;
  }
  return status_;
}

void Replay::run_to_tick() {
  const uint64_t ticks = engine_->ticks();
  while (status_ == Replayed::Ok && !reader_.at_end() && engine_->ticks() == ticks) apply_entry();
}

void Replay::run_until(sim::Flicks time, uint64_t work) {
  const auto spent = [&] { return engine_->work() + all_steps_; };
  CallBudget budget(work, spent());
  bool in_tick = false;  // Or in the entries that lead up to one.
  while (status_ == Replayed::Ok && time_of_next_entry().value_or(time + 1) <= time) {
    const Entry entry = next_entry().value_or(Entry::Wait);
    const bool passes_time = entry == Entry::Wait || entry == Entry::ScriptTick || entry == Entry::Tick;
    if (passes_time && !std::exchange(in_tick, true) && !budget.allows_another(spent())) return;
    apply_entry();
    in_tick &= entry != Entry::Tick;
  }
  // Between ticks the time still counts, for drawing that glides.
  if (status_ == Replayed::Ok && !reader_.at_end()) pass_time_to(time);
}

Replayed Replay::step() {
  if (status_ != Replayed::Ok) return status_;
  const uint64_t ticks = engine_->ticks();
  const Replayed replayed = guarded([&] { run_to_tick(); });
  return replayed == Replayed::Ok && engine_->ticks() == ticks ? Replayed::Ended : replayed;
}

Replayed Replay::advance(double seconds) {
  if (!FrameClock::accepts(seconds)) return Replayed::BadTime;
  const Replayed replayed = guarded([&] {
    run_until(clock_.after(engine_->world().now(), seconds, header_.options.catch_up), options_.work);
  });
  return replayed == Replayed::Ok && reader_.at_end() ? Replayed::Ended : replayed;
}

Replayed Replay::seek(uint64_t ticks) {
  return guarded([&] {
    seeking_ = true;
    const auto nearest = std::find_if(keyframes_.rbegin(), keyframes_.rend(),
                                      [&](const Keyframe& keyframe) { return keyframe.ticks <= ticks; });
    if (engine_->ticks() >= ticks || nearest->ticks > engine_->ticks()) go_back_to(*nearest);
    while (status_ == Replayed::Ok && !reader_.at_end() && engine_->ticks() < ticks) {
      run_to_tick();
      if (status_ == Replayed::Ok && engine_->ticks() >= keyframes_.back().ticks + keyframe_interval_ &&
          !reader_.at_end()) {
        try_to_keep_keyframe();
      }
    }
    while (engine_->poll_event()) {
    }
  });
}

void Replay::keep_keyframe() {
  place_.offset = reader_.offset();
  keyframes_.push_back({engine_->ticks(), place_, engine_->snapshot()});
}

// Keyframes only make a seek quicker, so they thin out as the replay goes on, and give way when memory is
// short.
void Replay::try_to_keep_keyframe() {
  if (keyframes_.size() == kMostKeyframes) {
    for (size_t i = 1; i < kMostKeyframes / 2; ++i) keyframes_[i] = std::move(keyframes_[2 * i]);
    keyframes_.erase(keyframes_.begin() + kMostKeyframes / 2, keyframes_.end());
    keyframe_interval_ *= 2;
  }
  try {
    if (memory_.used() < options_.limits.memory_bytes / 4) keep_keyframe();
  } catch (const std::bad_alloc&) {
    keyframe_interval_ *= 2;
  }
}

void Replay::go_back_to(const Keyframe& keyframe) {
  Place place = keyframe.place;
  engine_->restore(*keyframe.snapshot);
  place_ = std::move(place);
  show_grids();
  reader_.go_to(place_.offset);
  clock_ = {};
  steps_ = 0;
  work_at_tick_ = engine_->work();
}

void Replay::print(std::string_view line) {
  if (options_.client != nullptr && !seeking_) options_.client->print(line);
}

}  // namespace mote::api
