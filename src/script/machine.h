// Compiles and runs scripts. A host loads a program, starts it, and then ticks and draws:
//
//   machine.load(compile(module, {}, memory, diagnostics), diagnostics);
//   machine.start();
//   while (machine.tick() == Status::Ok && machine.draw() == Status::Ok) {}
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "base/bytes.h"
#include "base/diagnostics.h"
#include "base/rules.h"
#include "kernel/isa.h"
#include "script/host.h"
#include "script/input.h"

namespace mote::lang {
struct Module;
}

namespace mote::script {

inline constexpr int32_t kTickRate = 60;

struct Program;

struct CompileOptions {
  bool lane_loops = true;  // Run element-wise loops in vector lanes. Only speed and work depend on it.
};

// Whether the module has anything to run or call, besides effects.
bool has_script(const lang::Module& module);

// Null if `diagnostics`, which must be the one that the module was checked with, got an error.
// The program lives in `memory` and does not need the module afterwards.
std::shared_ptr<const Program> compile(const lang::Module& module, const CompileOptions& options,
                                       Memory* memory, Diagnostics& diagnostics);

struct Limits {
  static constexpr size_t kMostBytes = size_t{1} << 31;  // Larger sizes are cut to this.

  uint64_t steps = 200'000'000;  // For each call from the host.
  // For each `call`, for all of a `start`, and for a `tick` and the `draw` after it together.
  uint64_t work = 1'000'000'000;
  uint32_t depth = 1000;
  size_t stack_bytes = size_t{2} << 20;  // The locals of all running functions.
  size_t frame_bytes = size_t{1} << 20;
  size_t script_bytes = size_t{4} << 20;
  size_t persistent_bytes = size_t{16} << 20;
};

struct Config {
  Limits limits;
  uint32_t seed = 0;
  kernel::Isa isa = kernel::best_isa();
};

enum class Status : uint8_t {
  Ok,
  Fault,            // See Machine::fault. The machine stays usable.
  UnknownFunction,  // No `def` has that name, or nothing is loaded.
  WrongArguments,   // An Int serves for a Float or a Color; nothing else converts.
  Busy,             // Called from inside one of the Host's methods.
};

struct StackEntry {
  std::string function;
  std::string file;
  uint32_t line = 0;
};

struct Fault {
  Diagnostic diagnostic;
  std::vector<StackEntry> stack;  // Innermost first.
};

// The diagnostic and then the call stack, a long one without its middle. Safe on a terminal.
std::string format_fault(const Fault& fault);

struct Usage {
  // Bytes in use now.
  size_t frame_bytes = 0;
  size_t script_bytes = 0;
  size_t persistent_bytes = 0;
  uint64_t steps = 0;  // Of the last call.
  // Totals since the machine was made.
  uint64_t ticks = 0;
  uint64_t lane_passes = 0;  // Passes of loops that ran in vector lanes.
};

struct Runtime;
struct Snapshot;

// One running script. It allocates only in the constructor, `load`, `fault`, `snapshot` and `restore`; if one
// of those throws std::bad_alloc, the machine is as it was. The arenas are taken by the first `load`.
class Machine {
 public:
  explicit Machine(Host& host, const Config& config = {}, Memory* memory = std::pmr::new_delete_resource());
  ~Machine();
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  // Binds the program's externs and readies it for `start`; it runs no code. If an extern is missing or has
  // other types, it says so in `diagnostics` and returns false, and nothing has changed.
  bool load(std::shared_ptr<const Program> program, Diagnostics& diagnostics);
  // Switches to the program last given to `load`; until then the one before it runs on.
  // The first time: the file-level statements, `main` and `on_init`. Once those have run it is a reload: the
  // old `on_unload`, then the file-level statements, with persistent variables kept by name and type.
  Status start();
  bool started() const;
  // Runs `on_unload` and frees all that the program holds. The next to start does so as the first did.
  Status unload();

  // Clears the frame arena and calls `on_tick`, if there is one.
  Status tick();
  // Calls `on_draw`, if there is one.
  Status draw();

  // The running program's `def` of that name, if all its types can pass as Values.
  std::optional<Signature> find_function(std::string_view name) const;
  // Whether the running program has `on_tick` or `on_draw`.
  bool animates() const;
  Status call(std::string_view name, std::span<const Value> arguments = {});
  // Of the last `call`. They last until the machine next runs, and may be the arguments of that call.
  std::span<const Value> results() const;

  // The last one.
  Fault fault() const;

  Input& input();
  Usage usage() const;
  // The total of all calls. What the Host says that it did for them is not in it.
  uint64_t work() const;
  // The corrected rules that may have made a difference so far.
  Rules touched_rules() const;
  // Covers the module variables, all that they hold, the tick and the random numbers; not their addresses.
  uint64_t hash() const;

  // Holds the program and the input too. It fits only the machine that it was taken from.
  std::shared_ptr<const Snapshot> snapshot() const;
  // Takes the memory that restoring it needs, so that a `restore` straight after cannot throw.
  void reserve_for(const Snapshot& snapshot);
  void restore(const Snapshot& snapshot);

  // All that a script can tell, but not the program, in a form that outlives this version. It does not
  // allocate.
  void write_state(ByteWriter& writer) const;
  // Into a new machine, in place of `start`, after `load` if it had a program. The bytes may be anything: if
  // `reader` has then failed, the machine is fit only to be destroyed.
  void read_state(ByteReader& reader);

 private:
  Runtime* runtime_;
};

}  // namespace mote::script
