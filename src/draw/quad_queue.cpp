#include "draw/quad_queue.h"

#include <hwy/cache_control.h>

#include <atomic>
#include <utility>

namespace mote::draw {
namespace {

constexpr size_t kMostWaitingJobs = 1024;
constexpr size_t kMostWaitingStrips = 2048;
constexpr size_t kMostWaitingPoints = 16384;
constexpr size_t kFewestSharedLanes = 16384;  // For fewer, waking the threads costs more than they save.
constexpr size_t kLanesOfPoint = 4;           // What tracing one is worth.
constexpr size_t kJobsAtATime = 8;
constexpr size_t kStripsAtATime = 32;

const QuadJob& job_after(const Crew& crew, size_t i) {
  return crew.quads[std::min(i + 1, crew.quads.size() - 1)].job;
}

// Each thread takes a few at a time, so that one that starts late does less, and none waits for another.
template <class Act>
void take_turns(std::atomic<size_t>& next, size_t count, size_t at_a_time, Act act) {
  for (size_t first = 0; (first = next.fetch_add(at_a_time)) < count;) {
    for (size_t i = first; i < std::min(first + at_a_time, count); ++i) act(i);
  }
}

template <class OnQuads, class OnStrip>
void share_waiting(Crew& crew, OnQuads on_quads, OnStrip on_strip) {
  std::atomic<size_t> next_quads{0};
  std::atomic<size_t> next_strip{0};
  crew.tasks.share_out(std::min<size_t>(crew.tasks.threads, kMostWaitingJobs / kJobsAtATime), [&](uint32_t) {
    take_turns(next_quads, crew.quads.size(), kJobsAtATime,
               [&](size_t i) { on_quads(crew.quads[i], job_after(crew, i)); });
    take_turns(next_strip, crew.strips.size(), kStripsAtATime, [&](size_t i) { on_strip(crew.strips[i]); });
    hwy::FlushStream();
  });
}

template <class Take>
void trace_into(std::span<const sim::RibbonPoint> points, const Tracing& tracing, Take take) {
  struct Sink final : StripSink {
    explicit Sink(Take& given) : take(given) {}
    void ribs(std::span<const Rib> ribs) override { take(ribs); }
    Take& take;
  } sink(take);
  trace_strip(points, tracing, sink);
}

std::span<const sim::RibbonPoint> points_of(const Crew& crew, const Crew::Strip& strip) {
  return std::span(crew.points).subspan(strip.first_point, strip.points);
}

Rib* ribs_of(Crew& crew, const Crew::Strip& strip) {
  return crew.ribs.data() + kMostRibsOfPoint * strip.first_point;
}

// In the order that they came.
template <class OnQuads, class OnStrip>
void for_each_waiting(Crew& crew, OnQuads on_quads, OnStrip on_strip) {
  size_t strip = 0;
  for (size_t i = 0; i <= crew.quads.size(); ++i) {
    const bool is_end = i == crew.quads.size();
    while (strip < (is_end ? crew.strips.size() : crew.quads[i].strips_before))
      on_strip(crew.strips[strip++]);
    if (!is_end) on_quads(crew.quads[i], job_after(crew, i));
  }
}

void dismiss(Crew& crew) {
  crew.quads.clear();
  crew.strips.clear();
  crew.points.clear();
}

}  // namespace

Crew::Crew(const sim::Tasks& host_tasks, Memory* memory)
    : tasks(host_tasks), quads(memory), strips(memory), points(memory), ribs(memory) {
  if (tasks.run == nullptr || tasks.threads <= 1) return;
  quads.reserve(kMostWaitingJobs);
  strips.reserve(kMostWaitingStrips);
  points.reserve(kMostWaitingPoints);
  ribs.reserve(kMostRibsOfPoint * kMostWaitingPoints);
}

QuadQueue::QuadQueue(MeshWriter& writer, QuadLoop loop, Crew* crew)
    : writer_(writer), loop_(loop), crew_(crew != nullptr && crew->quads.capacity() != 0 ? crew : nullptr) {
  // A callback that threw may have left some.
  if (crew_ != nullptr) dismiss(*crew_);
}

void QuadQueue::add(const QuadJob& job, const Style& style, bool may_wait) {
  if (!may_wait) {
    flush();
    run(job, style, job);
  } else if (crew_ == nullptr) {
    if (held_.count != 0) run(held_, held_style_, job);
    held_ = job;
    held_style_ = style;
  } else {
    crew_->quads.push_back({job, style, crew_->strips.size()});
    waiting_work_ += job.count;
    if (crew_->quads.size() == kMostWaitingJobs) flush();
  }
}

void QuadQueue::add_strip(std::span<const sim::RibbonPoint> points, const StripJob& job) {
  if (crew_ == nullptr || points.size() > kMostWaitingPoints) {
    flush();
    return run(points, job);
  }
  if (crew_->strips.size() == kMostWaitingStrips || crew_->points.size() + points.size() > kMostWaitingPoints)
    flush();
  crew_->strips.push_back({job, crew_->points.size(), points.size()});
  crew_->points.insert(crew_->points.end(), points.begin(), points.end());
  waiting_work_ += kLanesOfPoint * points.size();
}

void QuadQueue::flush() {
  if (held_.count != 0) run(held_, held_style_, held_);
  held_.count = 0;
  if (waiting_work_ != 0) {
    if (std::exchange(waiting_work_, 0) < kFewestSharedLanes) {
      run_alone();
    } else {
      run_shared();
    }
    dismiss(*crew_);
  }
  if (std::exchange(has_streamed_, false)) hwy::FlushStream();
}

void QuadQueue::run(const QuadJob& job, const Style& style, const QuadJob& next) {
  const QuadRoom room = writer_.room_for(style);
  has_streamed_ |= room.streams;
  writer_.take_quads(loop_(job, room, next), style);
}

void QuadQueue::run(std::span<const sim::RibbonPoint> points, const StripJob& job) {
  trace_into(points, job.tracing,
             [&](std::span<const Rib> ribs) { writer_.strip(ribs, job.patch, job.style); });
}

void QuadQueue::run_alone() {
  for_each_waiting(
      *crew_, [&](const Crew::Quads& quads, const QuadJob& next) { run(quads.job, quads.style, next); },
      [&](const Crew::Strip& strip) { run(points_of(*crew_, strip), strip.job); });
}

// Where a job's quads go depends on how much those before it have, so they are counted first, and strips
// traced.
void QuadQueue::run_shared() {
  Crew& crew = *crew_;
  crew.ribs.resize(std::max(crew.ribs.size(), kMostRibsOfPoint * crew.points.size()));
  const auto count = [&](Crew::Quads& quads, const QuadJob& next) {
    quads.shown = loop_(quads.job, {}, next);
  };
  share_waiting(crew, count, [&](Crew::Strip& strip) {
    trace_into(points_of(crew, strip), strip.job.tracing, [&](std::span<const Rib> ribs) {
      std::ranges::copy(ribs, ribs_of(crew, strip) + strip.ribs);
      strip.ribs += ribs.size();
      strip.segments += static_cast<size_t>(std::ranges::count_if(ribs, &Rib::joined));
    });
  });

  const auto take_room = [&](Crew::Quads& quads, const QuadJob& /*next*/) {
    quads.room = writer_.room_for(quads.style);
    quads.room.room = std::min(quads.room.room, quads.shown);
    writer_.take_quads(quads.shown, quads.style);
  };
  for_each_waiting(crew, take_room, [&](Crew::Strip& strip) {
    if (strip.ribs == 0) return;
    strip.room = writer_.take_strip(strip.ribs, strip.segments, strip.job.style);
    if (!strip.room) writer_.strip({ribs_of(crew, strip), strip.ribs}, strip.job.patch, strip.job.style);
  });

  const auto write = [&](const Crew::Quads& quads, const QuadJob& next) {
    if (quads.room.room != 0) loop_(quads.job, quads.room, next);
  };
  share_waiting(crew, write, [&](const Crew::Strip& strip) {
    if (strip.room)
      writer_.put_strip({ribs_of(crew, strip), strip.ribs}, strip.job.patch, strip.job.style.blend,
                        *strip.room);
  });
}

}  // namespace mote::draw
