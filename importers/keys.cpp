#include "importers/keys.h"

#include <algorithm>
#include <cmath>

namespace mote::importers {

namespace {

// Keys are set with a mouse, so finer digits are noise.
double in_thousandths(double value) { return std::round(value * 1000) / 1000; }

Rgb along(const Key& a, const Key& b, double time) {
  if (b.time == a.time) return b.value;
  Rgb value{};
  for (size_t i = 0; i < value.size(); ++i)
    value[i] = std::lerp(a.value[i], b.value[i], (time - a.time) / (b.time - a.time));
  return value;
}

bool alike(const Rgb& a, const Rgb& b) {
  return std::ranges::equal(a, b, [](double x, double y) { return std::abs(x - y) < 1e-4; });
}

bool evenly_spaced(const std::vector<Key>& keys) {
  for (size_t i = 0; i < keys.size(); ++i) {
    if (std::abs(keys[i].time - static_cast<double>(i) / static_cast<double>(keys.size() - 1)) > 1e-3)
      return false;
  }
  return true;
}

Term times_of(const std::vector<Key>& keys) {
  std::vector<Term> times;
  times.reserve(keys.size());
  for (const Key& key : keys) times.emplace_back(key.time);
  return list(times);
}

}  // namespace

std::vector<Key> simplified(const std::vector<Key>& keys) {
  // The first line runs on backwards to 0.
  std::vector<Key> kept{
      {0, keys.size() > 1 && keys[1].time > keys[0].time ? along(keys[0], keys[1], 0) : keys[0].value}};
  for (size_t i = 1; i < keys.size(); ++i) {
    const Key key{std::max(in_thousandths(keys[i].time), kept.back().time), keys[i].value};
    const size_t count = kept.size();
    const bool runs_on = count > 1 && kept.back().time < key.time &&
                         alike(along(kept[count - 2], key, kept.back().time), kept.back().value);
    if (runs_on || key.time == 0) kept.pop_back();
    kept.push_back(key);
  }
  while (kept.size() > 1 && alike(kept.back().value, kept[kept.size() - 2].value)) kept.pop_back();
  return kept;
}

double value_at(const std::vector<Key>& keys, double time) {
  for (size_t i = 1; i < keys.size(); ++i) {
    if (keys[i].time > time) return along(keys[i - 1], keys[i], time)[0];
  }
  return keys.back().value[0];
}

Term curve(const std::vector<Key>& keys, const Term& t, double low, double high) {
  std::vector<Term> values;
  values.reserve(keys.size());
  for (const Key& key : keys) values.emplace_back(std::lerp(low, high, in_thousandths(key.value[0])));
  if (std::ranges::all_of(values, [&](const Term& value) { return value.number == values[0].number; }))
    return values[0];
  if (!evenly_spaced(keys)) return call("curve_at", {times_of(keys), list(values), t});
  return keys.size() == 2 ? lerp(values[0], values[1], t) : call("curve", {list(values), t});
}

Term colors_of(const std::vector<Key>& keys) {
  std::vector<Term> colors;
  colors.reserve(keys.size());
  for (const Key& key : keys) colors.push_back(color(key.value));
  return list(colors);
}

Term gradient(const std::vector<Key>& keys, const Term& colors, const Term& t) {
  return evenly_spaced(keys) ? call("gradient", {colors, t})
                             : call("gradient_at", {times_of(keys), colors, t});
}

}  // namespace mote::importers
