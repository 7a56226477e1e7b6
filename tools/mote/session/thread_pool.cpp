#include "session/thread_pool.h"

namespace mote::tool {
namespace {

// The next round of a busy world comes sooner than a sleeping thread could wake.
void wait_for_change(const std::atomic<uint32_t>& value, uint32_t old) {
  constexpr int kYieldsBeforeSleep = 200;
  for (int i = 0; i < kYieldsBeforeSleep && value == old; ++i) std::this_thread::yield();
  value.wait(old);
}

}  // namespace

ThreadPool::ThreadPool(uint32_t threads) {
  try {
    for (uint32_t i = 1; i < threads; ++i) workers_.emplace_back([this] { serve(); });
  } catch (...) {
    dismiss();
    throw;
  }
}

ThreadPool::~ThreadPool() { dismiss(); }

void ThreadPool::dismiss() {
  closing_ = true;
  ++round_;
  round_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

mote_tasks ThreadPool::tasks() {
  if (workers_.empty()) return {};
  const auto run_on = [](void* pool, Task task, void* context, uint32_t count) {
    static_cast<ThreadPool*>(pool)->run(task, context, count);
  };
  return {static_cast<uint32_t>(workers_.size() + 1), run_on, this};
}

void ThreadPool::run(Task task, void* context, uint32_t count) {
  task_ = task;
  context_ = context;
  unfinished_ = count;
  claims_ = uint64_t{count} << 32;
  ++round_;
  round_.notify_all();
  take_tasks();
  for (uint32_t left = unfinished_; left != 0; left = unfinished_) wait_for_change(unfinished_, left);
}

void ThreadPool::serve() {
  for (uint32_t seen = round_; !closing_; seen = round_) {
    take_tasks();
    wait_for_change(round_, seen);
  }
}

void ThreadPool::take_tasks() {
  for (;;) {
    const uint64_t claim = claims_++;
    const auto index = static_cast<uint32_t>(claim);
    if (index >= claim >> 32) return;
    task_(context_, index);
    if (--unfinished_ == 0) unfinished_.notify_all();
  }
}

}  // namespace mote::tool
