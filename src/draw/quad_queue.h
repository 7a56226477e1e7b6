// Runs quad jobs in order. With the host's threads it gathers them first, to the same bytes.
#pragma once

#include <memory_resource>
#include <vector>

#include "draw/mesh_writer.h"
#include "draw/quad_lanes.h"

namespace mote::draw {

// The host's threads, and room for the jobs that wait for them. It allocates only when it is made.
struct Crew {
  struct Waiting {
    QuadJob job;
    Style style;
    uint32_t shown = 0;
    QuadRoom room;
  };

  Crew(const sim::Tasks& host_tasks, Memory* memory);

  sim::Tasks tasks;
  std::pmr::vector<Waiting> waiting;
};

class QuadQueue {
 public:
  // The crew may be null.
  QuadQueue(MeshWriter& writer, QuadLoop loop, Crew* crew);

  // It may wait only if its columns last until `flush`.
  void add(const QuadJob& job, const Style& style, bool may_wait);
  // Comes before anything else is written.
  void flush() {
    if (waiting_lanes_ != 0) run_waiting();
  }

 private:
  void run(const QuadJob& job, const Style& style);
  void run_waiting();

  MeshWriter& writer_;
  QuadLoop loop_;
  Crew* crew_;
  size_t waiting_lanes_ = 0;
};

}  // namespace mote::draw
