// Compiled effects: what the simulation runs.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "base/arena.h"
#include "base/rules.h"
#include "kernel/effect_info.h"
#include "kernel/ops.h"
#include "kernel/traits.h"

namespace mote::kernel {

// Lanes are worked on in groups, whatever the width of a vector, so that layout never depends on the
// processor.
inline constexpr uint32_t kGroupLanes = 16;
inline constexpr uint32_t kMostLanes = 512;
// Half of the smallest common L1 cache. The other half holds a kernel's temporaries.
inline constexpr uint32_t kPageWords = 4096;

// A kernel's registers are its columns, then its constants, then its temporaries.
using Register = uint16_t;
inline constexpr Register kNoRegister = UINT16_MAX;

struct Instruction {
  Op op = Op::Copy;
  bool fills_lanes = false;                  // It writes a column, so one value for all lanes will not do.
  std::array<Register, kMostOutputs> out{};  // A skip has the number of instructions to pass over in out[0].
  std::array<Register, kMostInputs> in{};
};

struct Constant {
  uint32_t value = 0;
  bool is_uniform = false;  // Then `value` is a Uniform.
};

// What lanes cannot do themselves. The comments give the arguments.
enum class ActionKind : uint8_t {
  Signal,     // x, y, number
  Emit,       // identity, x, y, the captured values
  Start,      // identity, origin, target, delay, the parameters
  SetShared,  // record, birth tick of the writer, the value
  AddShared,  // record, the amount
  Touch,      // None. The Rule in `subject` has made a difference.
};

struct Action {
  ActionKind kind = ActionKind::Signal;
  uint32_t subject =
      0;               // Signal: its atom. Emit, Start: the record type. Otherwise the variable's first word.
  uint32_t width = 0;  // Of a shared variable.
  bool follows_origin = false;
  bool follows_target = false;
  bool chained = false;  // It waits for the end of the Start before it.
  bool in_trigger = false;
  Register mask = kNoRegister;
  std::span<const Register> arguments;
};

struct RecordStore {
  uint32_t word = 0;
  Register value = kNoRegister;
};

// The instructions at the start of a particle's kernel that read only `keys` and constants. Neighbouring
// particles mostly agree in those, so they run once for each run of such lanes.
struct Prologue {
  static constexpr size_t kMostKeys = 4;

  uint32_t length = 0;
  std::array<Register, kMostKeys> keys{};  // Columns. The owner's comes first, if it is one.
  uint8_t key_count = 0;
  bool by_cohort = false;       // It has keys besides the owner, such as `age`.
  bool by_instance = false;     // Its first instruction finds the instance, which stands in for the owner.
  bool keeps_instance = false;  // The rest of the kernel reads that too,
  std::span<const Register> results;  // and these.
};

// A lane program. Those of a particle type run on its columns and one more: `nth` at birth, and which lanes
// are dying at death. Those of a record type run on one column, of record numbers.
struct Kernel {
  std::span<const Instruction> code;
  std::span<const Constant> constants;
  std::span<const Action> actions;
  std::span<const RecordStore> stores;
  Prologue prologue;
  uint32_t lane_cost = 0;  // Of what follows the prologue, with one more for each instruction.
  uint32_t columns = 0;
  uint32_t registers = 0;
  uint32_t log_words = 0;  // The most that one lane's actions take to write down.
  Register any_action = kNoRegister;
  // What it is charged by. They are taken before the code is rearranged for speed, since recordings depend on
  // them.
  uint32_t cost = 0;    // Of one lane, in additions, were no branch skipped.
  uint32_t length = 0;  // In instructions.
  uint32_t walks = 0;   // Operations that follow a line over the map, and cost as much as that is long.

  bool empty() const { return code.empty() && actions.empty() && stores.empty(); }
};

// A logged action starts with its number, its lane's place and its lane's owner.
inline constexpr uint32_t kLogHeaderWords = 3;

struct TraitSource {
  static constexpr uint32_t kNotStored = UINT32_MAX;

  uint32_t column = kNotStored;
  uint32_t constant = 0;

  bool stored() const { return column != kNotStored; }
};

enum class Holds : uint8_t { Number, Truth, Glyph, Glyphs, Items, Atom };

// A word of a particle or a record, as a stored state knows it. See word_names.h.
struct NamedWord {
  std::string_view name;
  Holds holds = Holds::Number;
  TraitSource source;  // In a record, the column is the word.
};

struct ParticleType {
  std::string_view effect;
  uint32_t line = 0;
  uint32_t offset = 0;  // Of its block, in its file.
  uint32_t body = 0;
  Atom space = Atom::Cells;
  int32_t layer = 0;
  uint32_t height = 0;  // Within a layer, the higher is drawn on top.
  // The owner is column 0. The update touches those from `first_worked` on, and writes those from `carried`
  // on afresh before it reads them.
  std::span<const std::string_view> columns;
  uint32_t first_worked = 0;
  uint32_t carried = 0;
  uint32_t lanes = 0;                                                                  // Of a page.
  std::array<std::array<TraitSource, 2>, static_cast<size_t>(Trait::Count)> traits{};  // A vec2 has two.
  const Image* image = nullptr;
  // The places that it was at 1, 2... ticks ago, x then y, for a ribbon through them.
  std::span<const TraitSource> trail;
  Rules corrected_at_birth = 0;
  bool may_be_ribbon = false;
  bool rides = false;  // If attached, it goes where the host takes its instance.
  Kernel birth;
  Kernel update;
  Kernel death;
  std::span<const NamedWord> named_words;  // With CompileOptions::names_words.

  const TraitSource& source(Trait trait, size_t word = 0) const {
    return traits[static_cast<size_t>(trait)][word];
  }
  bool casts_light() const {
    return source(Trait::LightColor).stored() || alpha(source(Trait::LightColor).constant) != 0;
  }
  bool territorial() const {
    return source(Trait::Territorial).stored() || source(Trait::Territorial).constant != 0;
  }
};

// In a record it is its value, then the value written this tick, then the writer's birth tick plus one (0
// for no write), then the sum of what was added.
struct SharedVariable {
  uint32_t word = 0;
  uint32_t width = 0;
};

enum class Follows : uint8_t { Nothing, Origin, Particle };

// An effect's body or an emitter.
struct RecordType {
  bool is_emitter = false;
  Follows follows = Follows::Nothing;
  bool ends_with_particle = false;
  bool tethered = false;
  bool made_by_emitter = false;
  bool follows_when_done = true;  // Something still wants to know where its source is, or how old it is.
  bool carries = false;           // Its particles may be attached.
  uint32_t body = 0;              // The type of its effect's body.
  int32_t tick_rate = 0;
  uint32_t words = 0;
  std::span<const SharedVariable> shared;
  uint32_t first_particle = 0;
  uint32_t particle_types = 0;
  Kernel setup;
  Kernel amount;                     // Works out `count`, `rate` or `spacing` before a spawn.
  Kernel tick;                       // Empty if it has no triggers.
  std::string_view effect;           // The name that its body was written under.
  std::span<const uint32_t> starts;  // Of a body: those that it starts, as written.
  // With CompileOptions::names_words.
  std::string_view name;
  uint32_t parent = 0;  // Of an emitter: the type of the record around it.
  std::span<const NamedWord> named_words;
};

struct Program {
  explicit Program(Memory* memory) : arena(memory) {}

  Arena arena;
  std::span<const EffectInfo> effects;
  std::span<const std::span<const uint32_t>> defaults;  // For each effect, its parameters' words.
  // Whatever makes a record comes before it, so one pass over the types runs a tick.
  std::span<const RecordType> record_types;
  std::span<const ParticleType> particle_types;

  uint64_t lowered_nodes = 0;
  bool interpolates = false;
  bool translates_choices = false;        // A parameter may choose a shape or a blend.
  std::shared_ptr<const Program> lender;  // It uses that one's kernels and text.
  std::span<const std::string_view> atoms;
  std::span<const uint32_t> glyphs;
  std::span<const Image* const> image_files;  // The first to name each file.
};

}  // namespace mote::kernel
