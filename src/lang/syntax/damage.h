#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"

namespace mote::lang {

// The parts of a program that syntax errors spoiled. What is wrong inside them, or with a name that they may
// have defined or read, most likely follows from those errors.
class Damage {
 public:
  void add(Range hole) { holes_.push_back(hole); }
  void add_word(std::string_view word) { words_.insert(word); }

  bool empty() const { return holes_.empty(); }
  bool mentions(std::string_view word) const { return words_.contains(word); }
  bool touches(Range range) const {
    for (const Range& hole : holes_) {
      if (hole.file == range.file && hole.begin <= range.end && range.begin <= hole.end) return true;
    }
    return false;
  }

 private:
  std::vector<Range> holes_;  // Few, since parsing stops at Diagnostics::kMostShown errors.
  std::set<std::string_view> words_;
};

}  // namespace mote::lang
