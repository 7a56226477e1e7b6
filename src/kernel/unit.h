#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "kernel/compile.h"
#include "kernel/program.h"
#include "kernel/schedule.h"

namespace mote::kernel {

// How large compiled code may grow. A small source can ask for far more, by inlining and unrolling.
inline constexpr uint32_t kMostKernelSteps = 200'000;  // Nodes of the tree, lowered for one kernel.
inline constexpr uint32_t kMostGraphNodes = 32'768;
inline constexpr uint32_t kMostLoweringDepth = 600;
inline constexpr uint64_t kMostProgramSteps = 12'000'000;
inline constexpr uint32_t kMostProgramInstructions = 2'000'000;
inline constexpr uint32_t kMostValueWords = 256;
inline constexpr uint32_t kMostColumns = 144;
inline constexpr uint32_t kMostRecordWords = kFirstVariable + 471;
inline constexpr uint32_t kMostImageFiles = 256;
inline constexpr uint32_t kMostLogWords = 2048;

// Ends the lowering of one effect. It never leaves `compile`.
struct LoweringError {
  Code code = Code::None;
  Range range;
  std::string message;
  std::string hint;
};

// Where a scope's variables are in its record.
struct ScopeLayout {
  uint32_t type = 0;  // In Program::record_types.
  std::vector<uint32_t> word_of;
  // By word. What setup leaves constant and no trigger assigns is folded into the code that reads it.
  std::vector<std::optional<uint32_t>> constants;
};

// One module on its way to being a Program.
struct Unit {
  Unit(const lang::Module& source, const CompileOptions& chosen, Arena& output)
      : module(source), options(chosen), arena(output) {}

  // The offset of the list in `glyphs`. The empty list is at 0.
  uint32_t intern_glyphs(std::string_view text);
  uint32_t intern_list(const std::vector<uint32_t>& items);
  // The number of the atom with this name, if the module names it.
  std::optional<uint32_t> atom_named(std::string_view name);
  Kernel finish(Plan& plan, Range range);

  const lang::Module& module;
  const CompileOptions& options;
  Arena& arena;
  std::unordered_map<const lang::Scope*, ScopeLayout> layouts;
  std::unordered_map<const lang::Effect*, std::span<const uint32_t>> defaults;
  std::vector<uint32_t> glyphs{0, 0};
  std::unordered_map<std::string_view, uint32_t> glyph_lists;
  std::map<std::vector<uint32_t>, uint32_t> item_lists;
  std::map<std::string_view, std::optional<uint32_t>> atoms_sought;
  std::unordered_map<const lang::Scope*, Takes> takes;  // By body.
  std::array<Plan, 3> plans;                            // Reused from kernel to kernel.
  std::vector<Ref> scratch =
      std::vector<Ref>(16384);  // Likewise, for the values of the kernel being lowered.
  bool translates_choices = false;
  uint64_t steps = 0;
  uint64_t instructions = 0;
};

// How many words a value takes, up to just past kMostValueWords.
uint32_t width_of(const lang::Type& type);

LoweringError too_large(Range range, std::string_view what, uint64_t limit);

}  // namespace mote::kernel
