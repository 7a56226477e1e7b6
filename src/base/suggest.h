#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace mote {

// Finds, among the names that it is shown, the one that a misspelt name most likely meant.
class Suggester {
 public:
  explicit Suggester(std::string_view misspelt);

  // `name` must outlive this. Of two equally near, a doubled or swapped letter wins, and then the first.
  void consider(std::string_view name);

  // Empty if none is near enough.
  std::string_view nearest() const { return nearest_; }
  // "did you mean `NAME`?" with `prefix` before the name, or nothing.
  std::string hint(std::string_view prefix = {}) const;

 private:
  std::string_view misspelt_;
  std::string_view nearest_;
  size_t cost_to_beat_;
};

// The nearest of `names`, or an empty view.
template <class Names>
std::string_view nearest_name(std::string_view misspelt, const Names& names) {
  Suggester suggester(misspelt);
  for (const auto& name : names) suggester.consider(name);
  return suggester.nearest();
}

}  // namespace mote
