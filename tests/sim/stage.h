// A world with one source loaded, and ways to look at what it draws.
#pragma once

#include <gtest/gtest.h>

#include <set>
#include <string>
#include <vector>

#include "kernel/compile.h"
#include "sim/world.h"

namespace mote::test {

struct Drawn {
  uint32_t identity;
  Vec2 pos;
  char32_t glyph;
  Color fg;
  Color bg;
  float bg_mix;
  float size;

  Cell cell() const { return cell_of(pos); }
  friend bool operator==(const Drawn&, const Drawn&) = default;
};

using Frame = std::vector<Drawn>;
using Cells = std::set<std::pair<int, int>>;
using Sizes = std::vector<size_t>;

Cells cells_of(const Frame& frame);
Cells cells_of(const std::vector<Frame>& frames);
Sizes sizes_of(const std::vector<Frame>& frames);
size_t total_of(const std::vector<Frame>& frames);

// Throws the diagnostics if the source does not compile.
std::shared_ptr<const kernel::Program> compile(const std::string& source,
                                               const kernel::CompileOptions& options = {});

class Stage {
 public:
  explicit Stage(const std::string& source, const sim::Config& config = {});

  // Loads `effect fx do BODY end` and plays it from 0,0 to 10,0.
  static Stage playing(const std::string& body, const sim::Config& config = {}) {
    return {body, config, true};
  }

  // `#` is a wall and `?` is out of sight.
  void set_map(const std::vector<std::string>& rows);
  sim::Handle play(const sim::Play& play);
  Frame drawn() const;
  Frame tick();
  // Until the last instance played has ended.
  std::vector<Frame> run(size_t most_ticks = 1000);
  std::vector<sim::Event> events();
  // The numbers that the waiting signals carry.
  std::vector<float> signalled();

  sim::World world;
  sim::Handle instance = sim::Handle::None;

 private:
  Stage(const std::string& body, const sim::Config& config, bool plays);

  std::vector<uint8_t> walls_;
  std::vector<uint8_t> sight_;
};

// The frames of `effect fx do BODY end`.
std::vector<Frame> frames_of(const std::string& body, size_t most_ticks = 1000);
std::vector<float> signals_of(const std::string& body);

}  // namespace mote::test
