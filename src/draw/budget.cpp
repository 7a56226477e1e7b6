#include "draw/budget.h"

namespace mote::draw {

void Budget::turn_to(Spender spender) {
  if (tallies_[current_].spender == spender) return;
  auto tally = std::ranges::find(tallies_, spender, &Tally::spender);
  if (tally == tallies_.end()) {
    tally = std::ranges::min_element(tallies_, {}, [](Tally t) { return t.barred ? UINT64_MAX : t.spent; });
    tally->spender = spender;
  }
  current_ = static_cast<size_t>(tally - tallies_.begin());
}

void Budget::bar_heaviest() {
  if (bars_ == kMostBars) return;
  Tally& heaviest = *std::ranges::max_element(tallies_, {}, [](Tally t) { return t.barred ? 0 : t.spent; });
  heaviest.barred = true;
  if (bars_++ == 0) first_barred_ = heaviest.spender;
  next_bar_ = spent_ < limit_ && bars_ < kMostBars ? limit_ - (limit_ - spent_) / 2 : UINT64_MAX;
}

}  // namespace mote::draw
