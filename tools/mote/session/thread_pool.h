#pragma once

#include <atomic>
#include <cstdint>
#include <thread>
#include <vector>

#include "mote/mote.h"

namespace mote::tool {

// The threads that a world splits large pools across. The caller's own thread is one of them.
class ThreadPool {
 public:
  explicit ThreadPool(uint32_t threads);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  mote_tasks tasks();

 private:
  using Task = void (*)(void* context, uint32_t index);

  void run(Task task, void* context, uint32_t count);
  void serve();
  void take_tasks();
  void dismiss();

  std::vector<std::thread> workers_;
  // These two are written only while no task is unfinished.
  Task task_ = nullptr;
  void* context_ = nullptr;
  std::atomic<uint64_t> claims_ = 0;  // How many tasks there are, in the high half; the next one, in the low.
  std::atomic<uint32_t> unfinished_ = 0;
  std::atomic<uint32_t> round_ = 0;
  std::atomic<bool> closing_ = false;
};

}  // namespace mote::tool
