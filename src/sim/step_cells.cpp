// The parts of a step that look at which cells particles are in.
#include "sim/step.h"

namespace mote::sim {

using namespace kernel;

// Calls visit(page, lane, emitter, cell) for each particle that ran in this step and is at a finite place.
template <class Visit>
void Step::for_each_stepping_cell(const Pool& pool, Visit visit) {
  for (uint32_t page = pool.first; page != 0; page = pages_[page].next) {
    if (pages_[page].ticked == 0) continue;
    const uint32_t* owners = pages_.column(pool, page, 0);
    const View x = pages_.view(pool, page, Trait::X);
    const View y = pages_.view(pool, page, Trait::Y);
    for (uint32_t lane = 0; lane < pages_[page].count; ++lane) {
      const Vec2 place{std::bit_cast<float>(x[lane]), std::bit_cast<float>(y[lane])};
      if (steps(owners[lane]) && is_finite(place)) visit(page, lane, records_[owners[lane]], cell_of(place));
    }
  }
}

void Step::settle_territory(Pool& pool) {
  size_t particles = 0;
  for (uint32_t page = pool.first; page != 0; page = pages_[page].next) particles += pages_[page].ticked;
  state_.territory.reset(particles);
  for_each_stepping_cell(pool, [&](uint32_t page, uint32_t lane, Record emitter, Cell cell) {
    if (pages_.view(pool, page, Trait::Territorial)[lane] == 0) return;
    if (state_.territory.add(emitter[kInstance], cell) != CellSet::Added::Known) return;

    pages_[page].dying.add(lane);
    pages_[page].dead.add(lane);
  });
}

void Step::report_reached_cells(const Pool& pool) {
  for_each_stepping_cell(pool, [&](uint32_t page, uint32_t lane, Record emitter, Cell cell) {
    const uint32_t slot = emitter[kRoot];
    if (!state_.roots[slot].reports_cells || pages_.view(pool, page, Trait::Visible)[lane] == 0) return;
    if (pages_.view(pool, page, Trait::Decoration)[lane] != 0) return;
    const CellSet::Added added = state_.reached.add(slot + 1, cell);
    if (added == CellSet::Added::Full) state_.events.count_dropped();
    if (added != CellSet::Added::New) return;
    state_.raise(slot, {.kind = EventKind::Reached, .position = middle_of(cell)});
  });
}

}  // namespace mote::sim
