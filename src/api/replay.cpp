// Opening a recording and moving about in it. What each record does is in replay_records.cpp.
#include "api/replay.h"

#include <algorithm>
#include <cstdio>

#include "base/float_mode.h"

namespace mote::api {
namespace {

constexpr size_t kMostKeyframes = 16;

std::string_view as_text(std::span<const uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace

Replay::Replay(std::span<const uint8_t> file, const ReplayOptions& options, Memory* memory)
    : options_(options),
      memory_(options.limits.memory_bytes, memory),
      file_(&memory_),
      grids_{RecordedGrid{std::pmr::vector<uint8_t>(&memory_)},
             RecordedGrid{std::pmr::vector<uint8_t>(&memory_)}},
      keyframes_(&memory_),
      scratch_(&memory_) {
  guarded([&] { open(file); });
}

void Replay::open(std::span<const uint8_t> file) {
  if (!as_text(file).starts_with(kRecordingMagic))
    return fail(Replayed::Damaged, "this is not a Mote recording");
  if (file.size() > options_.limits.file_bytes) return fail(Replayed::TooLarge, "the recording is too long");
  Reader framing(file);
  framing.go_to(kRecordingMagic.size());
  if (framing.fixed(sizeof kRecordingVersion) > kRecordingVersion && !framing.failed()) {
    return fail(Replayed::TooNew, "the recording is of a newer format than this version of Mote can read");
  }
  const size_t header_offset = framing.offset();
  const std::span<const uint8_t> body = file.first(file.size() - kChecksumBytes);
  framing.go_to(body.size());
  if (body.size() < header_offset || framing.fixed(kChecksumBytes) != hash_bytes(as_text(body))) {
    return fail(Replayed::Damaged, "the recording is cut short or damaged: its checksum is wrong");
  }

  file_.assign(body.begin(), body.end());
  reader_ = Reader(file_);
  reader_.go_to(header_offset);
  reader_(header_);
  Options& options = header_.options;
  if (reader_.failed() || find_fault(options) != nullptr) return fail_as_damaged();
  options.world.isa = options_.isa;
  options.world.tasks = options_.tasks;
  options.script.steps = std::min(options.script.steps, options_.limits.work_per_tick);
  engine_.emplace(options, static_cast<Client*>(this), &memory_);
  // A play that an extern made is read in the middle of a tick, which could not be tried again.
  scratch_.parameters.reserve(kMostParameters);
  scratch_.area.reserve(options.world.area_cells);
  scratch_.targets.reserve(options.world.area_cells);
  keyframes_.reserve(kMostKeyframes);
  keep_keyframe();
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

void Replay::fail_as_diverged() {
  decltype(problem_) text{};
  std::snprintf(text.data(), text.size(),
                "after %llu ticks the replay no longer matches what was recorded; %s",
                static_cast<unsigned long long>(engine_->ticks()),
                place_.other_library ? "it was made with another version of the effects library"
                                     : "it may come from another version of Mote");
  fail(Replayed::Diverged, text.data());
}

void Replay::charge(uint64_t work) {
  work_ += work;
  if (work_ > options_.limits.work_per_tick) {
    fail(Replayed::TooLarge, "the recording asks for too much work between two ticks");
  }
}

// When the host's own memory runs out, that is the host's to hear of, and the record is tried again later.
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
    work_ = 0;
    throw;
  }
  return status_;
}

void Replay::run_to_tick() {
  const uint64_t ticks = engine_->ticks();
  while (status_ == Replayed::Ok && !reader_.at_end() && engine_->ticks() == ticks) apply_record();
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
    const sim::Flicks time = clock_.after(engine_->world().now(), seconds, header_.options.catch_up);
    while (status_ == Replayed::Ok && time_of_next_record().value_or(time + 1) <= time) apply_record();
    // Between ticks the time still counts, for drawing that glides.
    if (status_ == Replayed::Ok && !reader_.at_end() && engine_->next_tick().value_or(time + 1) > time) {
      engine_->world_.advance_to(time);
    }
  });
  return replayed == Replayed::Ok && reader_.at_end() ? Replayed::Ended : replayed;
}

std::optional<sim::Flicks> Replay::time_of_next_record() const {
  if (reader_.at_end()) return std::nullopt;
  Reader ahead = reader_;
  const Entry entry = ahead.next<Entry>();
  if (entry == Entry::Tick || entry == Entry::ScriptTick) return engine_->next_tick().value_or(place_.time);
  if (entry != Entry::Wait) return place_.time;
  return place_.time + static_cast<sim::Flicks>(std::min(ahead.next<uint64_t>(), kLatestTime));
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

std::array<Replay::RecordedGrid, 2> Replay::copy_of(const std::array<RecordedGrid, 2>& grids) {
  const auto copy = [&](const RecordedGrid& grid) {
    return RecordedGrid{{grid.cells, &memory_}, grid.width, grid.height, grid.present};
  };
  return {copy(grids[0]), copy(grids[1])};
}

void Replay::keep_keyframe() {
  place_.offset = reader_.offset();
  keyframes_.push_back({engine_->ticks(), place_, copy_of(grids_), engine_->snapshot()});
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
  std::array<RecordedGrid, 2> grids = copy_of(keyframe.grids);
  engine_->restore(*keyframe.snapshot);
  grids_ = std::move(grids);
  show_grids();
  place_ = keyframe.place;
  reader_.go_to(place_.offset);
  clock_ = {};
  work_ = 0;
}

void Replay::print(std::string_view line) {
  if (options_.client != nullptr && !seeking_) options_.client->print(line);
}

}  // namespace mote::api
