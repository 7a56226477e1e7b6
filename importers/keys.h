// Values that run in straight lines between keys, over a time from 0 to 1.
#pragma once

#include <vector>

#include "importers/term.h"

namespace mote::importers {

// A number is in the first of the three channels.
struct Key {
  double time = 0;
  Rgb value{};
};

// The same line with no more keys than it needs: in order, the first at 0, and only one if it is level.
std::vector<Key> simplified(const std::vector<Key>& keys);
double value_at(const std::vector<Key>& keys, double time);

// These take simplified keys. The curve runs from `low`, at a value of 0, to `high` at 1.
Term curve(const std::vector<Key>& keys, const Term& t, double low = 0, double high = 1);
Term colors_of(const std::vector<Key>& keys);
Term gradient(const std::vector<Key>& keys, const Term& colors, const Term& t);

}  // namespace mote::importers
