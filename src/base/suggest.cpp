#include "base/suggest.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/ascii.h"

namespace mote {
namespace {

// Longer names are never compared, which keeps the work for each one bounded.
constexpr size_t kLongestCompared = 64;

// Insertions, deletions, changes and swaps of neighbours cost one each; letter case is free.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::array<std::array<size_t, kLongestCompared + 1>, 3> rows{};
  for (size_t j = 0; j <= b.size(); ++j) rows[0][j] = j;
  for (size_t i = 1; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    const auto& two_above = rows[(i + 1) % 3];
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t change = lower_case(a[i - 1]) == lower_case(b[j - 1]) ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return rows[a.size() % 3][b.size()];
}

std::string without_repeats(std::string_view name) {
  std::string letters(name);
  letters.erase(std::unique(letters.begin(), letters.end()), letters.end());
  return letters;
}

// A letter typed twice or once too seldom, or letters out of order: likelier than a wrong letter.
bool is_slip(std::string_view a, std::string_view b) {
  return without_repeats(a) == without_repeats(b) || std::ranges::is_permutation(a, b);
}

size_t edits_allowed(std::string_view misspelt) {
  return misspelt.size() < 2 ? 0 : (misspelt.size() + 2) / 3;
}

}  // namespace

Suggester::Suggester(std::string_view misspelt) : misspelt_(misspelt), cost_to_beat_(SIZE_MAX) {}

void Suggester::consider(std::string_view name) {
  if (name == misspelt_ || name.size() > kLongestCompared || misspelt_.size() > kLongestCompared) return;
  const size_t allowed = std::min<size_t>(edits_allowed(misspelt_), 3);
  const size_t length_gap = std::max(name.size(), misspelt_.size()) - std::min(name.size(), misspelt_.size());
  size_t cost = length_gap <= allowed ? edit_distance(misspelt_, name) : length_gap;
  if (cost > allowed) {
    // A part of a name, such as `life` for `lifetime`, is the last resort.
    if (misspelt_.size() < 4 || name.find(misspelt_) == std::string_view::npos) return;
    cost = allowed + 1;
  }
  cost = 2 * cost + (is_slip(misspelt_, name) ? 0 : 1);
  if (cost >= cost_to_beat_) return;
  cost_to_beat_ = cost;
  nearest_ = name;
}

std::string Suggester::hint(std::string_view prefix) const {
  if (nearest_.empty()) return {};
  return std::string("did you mean `").append(prefix).append(nearest_).append("`?");
}

}  // namespace mote
