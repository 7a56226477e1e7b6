#pragma once

#include "lang/check/part.h"

namespace mote::lang {

class Reports;

// The rule behind error E008. It is about what the author must spell out; safety does not rest on it, since
// the script VM copies whatever is stored into a longer-lived place.
class Lifetimes : Part {
 public:
  Lifetimes(const Part& base, Reports& reports) : Part(base), reports_(reports) {}

  static Lifetime lifetime_of(const Node* value);
  void check_outlives(const Variable& variable, const Node* value);

 private:
  Reports& reports_;
};

}  // namespace mote::lang
