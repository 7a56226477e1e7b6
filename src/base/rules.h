// The rules of the engine that were corrected after a release. docs/compatibility.md says what follows.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace mote {

// Recordings of format 1 are of revision 1.
inline constexpr uint32_t kRulesRevision = 2;

enum class Rule : uint8_t { Work, Coordinates, Line, Attached, Heading, Transparent, Follow };

// A bit for each Rule.
using Rules = uint32_t;
constexpr Rules bit_of(Rule rule) { return Rules{1} << static_cast<unsigned>(rule); }

struct CorrectedRule {
  Rule rule;
  uint32_t revision;  // The first that has it.
  std::string_view text;
};

inline constexpr std::array kCorrectedRules{
    CorrectedRule{Rule::Work, 2, "what overspends its work is ended"},
    CorrectedRule{Rule::Coordinates, 2, "places beyond 500,000 are refused"},
    CorrectedRule{Rule::Line, 2, "a line among walls takes the cells of `line_cell`"},
    CorrectedRule{Rule::Attached, 2, "a particle that is not attached is born along its emitter's way"},
    CorrectedRule{Rule::Heading, 2, "a particle at rest keeps its heading"},
    CorrectedRule{Rule::Transparent, 2, "`:transparent` has no hue in a blend"},
    CorrectedRule{Rule::Follow, 2, "an emitter that follows a particle starts at its birthplace"},
};

constexpr Rules corrected_since(uint32_t revision) {
  Rules rules = 0;
  for (const CorrectedRule& corrected : kCorrectedRules) {
    if (corrected.revision > revision) rules |= bit_of(corrected.rule);
  }
  return rules;
}

}  // namespace mote
