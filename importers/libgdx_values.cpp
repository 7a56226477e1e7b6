#include "importers/libgdx_values.h"

namespace mote::importers {

Picked::Picked(const GdxValue& value, const Term& low, const Term& high, Block* block,
               const std::string& name)
    : value_(value), low_(low), high_(high) {
  const auto keep = [&](const std::string& field, const Term& term) {
    return block != nullptr ? block->keep(field, term) : term;
  };
  if (value.keys.size() == 1) {
    level_ = keep("own_" + name, at(0.0));
  } else {
    low_ = keep(name + "_low", low);
    high_ = keep(name + "_high", high);
  }
}

Picked::Picked(const GdxValue& value, Block* block, const std::string& name)
    : Picked(value, pick(value.low), pick(value.high), block, name) {}

Term Picked::at(const Term& t) const {
  if (level_) return *level_;
  if (low_.number && high_.number)
    return curve(value_.keys, t, *low_.number, value_.between(*low_.number, *high_.number, 1));
  const Term share = curve(value_.keys, t);
  return value_.relative ? low_ + high_ * share : lerp(low_, high_, share);
}

Term Tuning::high_of(const std::string& name, const GdxValue& value) const {
  const Term middle = value.high.middle();
  if (middle.is(0)) return pick(value.high);
  return effect.parameter(prefix + name, middle) + jitter(value.high.most - value.high.middle());
}

double typical_of(const GdxValue& value) {
  constexpr int kSamples = 50;
  double sum = 0;
  for (int i = 0; i < kSamples; ++i) sum += value.typical_at((i + 0.5) / kSamples);
  return sum / kSamples;
}

}  // namespace mote::importers
