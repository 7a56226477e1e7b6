#include "draw/quad_queue.h"

#include <atomic>

#include "base/float_mode.h"

namespace mote::draw {
namespace {

constexpr size_t kMostWaitingJobs = 1024;
constexpr size_t kFewestSharedLanes = 16384;  // For fewer, waking the threads costs more than they save.

// Each thread takes a few jobs at a time, so that one that starts late does less.
template <class Do>
void share_out(Crew& crew, Do act) {
  constexpr size_t kAtATime = 8;
  struct Context {
    std::span<Crew::Waiting> all;
    Do act;
    std::atomic<size_t> next{0};
  } shared{crew.waiting, act};
  const auto task = [](void* given, uint32_t /*index*/) {
    const FloatMode mode;
    Context& context = *static_cast<Context*>(given);
    for (size_t first = 0; (first = context.next.fetch_add(kAtATime)) < context.all.size();) {
      for (size_t i = first; i < std::min(first + kAtATime, context.all.size()); ++i)
        context.act(context.all[i]);
    }
  };
  crew.tasks.run(crew.tasks.user, task, &shared,
                 std::min<uint32_t>(crew.tasks.threads, kMostWaitingJobs / kAtATime));
}

}  // namespace

Crew::Crew(const sim::Tasks& host_tasks, Memory* memory) : tasks(host_tasks), waiting(memory) {
  if (tasks.run != nullptr && tasks.threads > 1) waiting.reserve(kMostWaitingJobs);
}

QuadQueue::QuadQueue(MeshWriter& writer, QuadLoop loop, Crew* crew)
    : writer_(writer), loop_(loop), crew_(crew != nullptr && crew->waiting.capacity() != 0 ? crew : nullptr) {
  // A callback that threw may have left some.
  if (crew_ != nullptr) crew_->waiting.clear();
}

void QuadQueue::add(const QuadJob& job, const Style& style, bool may_wait) {
  if (crew_ == nullptr || !may_wait) {
    flush();
    return run(job, style);
  }
  crew_->waiting.push_back({job, style});
  waiting_lanes_ += job.count;
  if (crew_->waiting.size() == kMostWaitingJobs) run_waiting();
}

void QuadQueue::run(const QuadJob& job, const Style& style) {
  writer_.take_quads(loop_(job, writer_.room_for(style)), style);
}

// Where a job's quads go depends on how many those before it have, so they are counted first.
void QuadQueue::run_waiting() {
  if (waiting_lanes_ < kFewestSharedLanes) {
    for (const Crew::Waiting& waiting : crew_->waiting) run(waiting.job, waiting.style);
  } else {
    share_out(*crew_, [loop = loop_](Crew::Waiting& waiting) { waiting.shown = loop(waiting.job, {}); });
    for (Crew::Waiting& waiting : crew_->waiting) {
      waiting.room = writer_.room_for(waiting.style);
      waiting.room.room = std::min(waiting.room.room, waiting.shown);
      writer_.take_quads(waiting.shown, waiting.style);
    }
    share_out(*crew_, [loop = loop_](const Crew::Waiting& waiting) {
      if (waiting.shown != 0) loop(waiting.job, waiting.room);
    });
  }
  crew_->waiting.clear();
  waiting_lanes_ = 0;
}

}  // namespace mote::draw
