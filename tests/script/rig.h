#pragma once

#include <memory>
#include <string>
#include <vector>

#include "script/machine.h"

namespace mote::script::test {

// Writes down all that a script does, one line each. It has every effect but `fizzle`, and these externs:
// twice(int) -> int, shout(string) -> string, tail(string) -> string, note(atom, vec2, color, bool, float)
// and refuse().
class LoggingHost : public Host {
 public:
  void print(std::string_view line) override { lines.emplace_back(line); }
  void draw(const DrawCall& call) override;
  std::optional<uint64_t> play(std::string_view effect, Vec2 origin, Vec2 target) override;
  void stop(uint64_t handle) override { playing_.at(handle - 1) = false; }
  bool playing(uint64_t handle) override { return handle - 1 < playing_.size() && playing_[handle - 1]; }
  std::optional<Extern> find_extern(std::string_view name) override;
  bool call_extern(uint32_t id, std::span<const Value> arguments, Value& result) override;

  std::vector<std::string> lines;
  std::vector<DrawCall> draws;

 private:
  std::vector<bool> playing_;
  std::string reply_;
};

struct Rig {
  explicit Rig(const Config& config = {}, bool lane_loops = true,
               Memory* memory = std::pmr::new_delete_resource())
      : machine(host, config, memory), options{lane_loops} {}

  // Compiles, loads and starts the source. Gives the formatted errors or fault; empty if there is none.
  std::string start(std::string_view source, const std::string& path = "test.mote");
  std::string tick(int ticks = 1);
  std::string report(Status status);
  // What was printed since the last time, with a space between lines.
  std::string take_output();

  LoggingHost host;
  Machine machine;
  CompileOptions options;
  Diagnostic error;  // The first of the last failure.
};

// The tree is gone by the time that it returns.
std::shared_ptr<const Program> compile_source(std::string_view source, const std::string& path,
                                              const CompileOptions& options, Diagnostics& diagnostics);
std::string read_file(const std::string& path);

}  // namespace mote::script::test
