// Writes quad jobs and strips in order. With the host's threads it gathers them first, to the same bytes.
#pragma once

#include <array>
#include <memory_resource>
#include <vector>

#include "draw/mesh_writer.h"
#include "draw/quad_lanes.h"

namespace mote::draw {

struct StripJob {
  Tracing tracing;
  Patch patch;
  Style style;
};

// The host's threads, and room for the jobs that wait for them. It allocates only when it is made.
struct Crew {
  struct Quads {
    QuadJob job;
    Style style;
    size_t strips_before = 0;
    uint32_t shown = 0;
    QuadRoom room;
  };
  struct Strip {
    StripJob job;
    size_t first_point = 0;  // Its ribs start at kMostRibsOfPoint times this.
    size_t points = 0;
    size_t ribs = 0;
    size_t segments = 0;
    std::optional<StripRoom> room;
  };

  Crew(const sim::Tasks& host_tasks, Memory* memory);

  sim::Tasks tasks;
  std::pmr::vector<Quads> quads;
  std::pmr::vector<Strip> strips;
  std::pmr::vector<sim::RibbonPoint> points;
  std::pmr::vector<Rib> ribs;  // It never shrinks, so that each is cleared only once.
};

class QuadQueue {
 public:
  // The crew may be null.
  QuadQueue(MeshWriter& writer, QuadLoop loop, Crew* crew);

  // It may wait only if its columns last until `flush`.
  void add(const QuadJob& job, const Style& style, bool may_wait);
  void add_strip(std::span<const sim::RibbonPoint> points, const StripJob& job);
  // Comes before anything else is written.
  void flush();

 private:
  void run(const QuadJob& job, const Style& style, const QuadJob& next);
  void run(std::span<const sim::RibbonPoint> points, const StripJob& job);
  void run_alone();
  void run_shared();

  MeshWriter& writer_;
  QuadLoop loop_;
  Crew* crew_;
  size_t waiting_work_ = 0;  // For the crew, in lanes.
  // With no crew a job still waits for the next, whose columns are fetched while it runs.
  QuadJob held_;
  Style held_style_;
  bool has_streamed_ = false;
};

}  // namespace mote::draw
