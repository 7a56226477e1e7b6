#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "kernel/starts.h"

namespace mote::kernel {

class LoopFinder {
 public:
  // Starts can nest and fan out, so all searches draw on `steps`, and the answer is no when those run out.
  LoopFinder(Starts& starts, int64_t steps) : starts_(starts), steps_left_(steps) {}

  // Whether the effect, with its default parameters, ends only when it is stopped. This goes by how it is
  // written, so an endless lifetime that is worked out in a roundabout way is missed.
  bool loops(const lang::Effect& effect);

 private:
  // `endless` says which of its parameters are `forever`.
  bool loops(const lang::Scope& body, const std::vector<bool>& endless);

  Starts& starts_;
  int64_t steps_left_;
  std::map<std::pair<const lang::Scope*, std::vector<bool>>, bool> known_;
};

}  // namespace mote::kernel
