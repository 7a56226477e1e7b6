// Seeded random loops must leave the same state, steps and faults in lanes as on the VM, and the same state
// as when every element is copied out and back.
#include <gtest/gtest.h>

#include "base/random.h"
#include "script/rig.h"

namespace mote::script::test {
namespace {

constexpr std::string_view kLoopPreamble = R"(
defstruct P do
  x :: float
  y :: float
  n :: int
  on :: bool
end
@ps = array_fixed(301, P{})
@fs = array_fixed(301, 0.0)
@ns = array_fixed(290, 0)
@noise = [0]
@total = 0.0
@count = 0
for k in 0..290 do
  @ps[k] = P{ x: rand_range(-4.0, 4.0), y: k * 0.5, n: rand_int(-3, 3), on: k < 140 or (k > 270 and rand() < 0.5) }
  @fs[k] = rand_range(-1.0, 1.0)
  @ns[k] = k % 5
end
defp fold(v :: float, edge :: float) :: float do
  if v > edge do return edge - v end
  v *= 0.5
  v
end
)";

// In a pattern, F, I and B stand for a float, an int and a bool, and S for statements.
class LoopWriter {
 public:
  explicit LoopWriter(uint64_t seed) : state_(seed << 32) {}

  std::string write() {
    const std::string head =
        pick({"for i in 0..@ns.len do\n", "for i in 3..280 do\n", "for i in 0..@ps.len do\n"});
    return std::string(kLoopPreamble) + "def on_tick(dt :: float) do\n" + head +
           expand("p = @ps[i]\n~u = p.x\nv = dt\nm = p.n\nSSS", 4) +
           expand(pick({"@ps[i] = p with { x: F, y: u }\n", "@ps[i] = p with { x: p.y, y: p.x, on: B }\n",
                        "if B do @ps[i] = p with { y: v, n: m } end\n", "@fs[i] = u + v\n"}),
                  2) +
           "end\nend\n";
  }

 private:
  const char* pick(std::initializer_list<const char*> choices) {
    return choices.begin()[mix64(++state_) % choices.size()];
  }

  const char* pattern_for(char symbol, bool leaf) {
    if (symbol == 'F' && leaf)
      return pick({"p.x", "p.y", "u", "v", "dt", "1.5", "0.0", "@fs[i]", "@ps[i].x"});
    if (symbol == 'I' && leaf) return pick({"p.n", "m", "i", "2", "@fs.len", "@ps[i].n", "@ns[i]"});
    if (symbol == 'B' && leaf) return pick({"p.on", "@ps[i].on", "(i < 128)", "(dt > 0.0)", "(u < v)"});
    if (symbol == 'F') {
      return pick({"(F + F)", "(F - F)", "(F * F)", "(F / F)", "(F + F * F)", "(-F)", "abs(F)", "sqrt(F)",
                   "sin(F)", "min(F, F)", "max(F, F)", "(if B do F else F end)", "fold(F, F)", "to_float(I)",
                   "lerp(F, F, F)", "(F % F)"});
    }
    if (symbol == 'I')
      return pick(
          {"(I + I)", "(I - I)", "(I * I)", "(I / 3)", "(I % 4)", "(-I)", "to_int(F)", "bit_xor(I, I)"});
    if (symbol == 'B') {
      return pick({"(F < F)", "(F >= F)", "(F != F)", "(I <= I)", "(I > I)", "(I == I)", "(not B)",
                   "(B and B)", "(B or B)"});
    }
    if (leaf) return pick({"u = F\n", "v = u\n", "@fs[i] = v\n", "m += I\n"});
    return pick({"u = F\n", "v *= F\n", "m = I\n", "@fs[i] = F\n", "@ps[i].x += F\n", "@ps[i].on = B\n",
                 "@ns[i] = I\n", "u = F * 2.0\n@fs[i] = u\n", "if B do u = F end\n", "if B do\nSSend\n",
                 "if B do\nSelse\nSSend\n", "if B do continue end\n", "@count += I\n",
                 "@total -= clamp(F, -1.0, 1.0)\n"});
  }

  std::string expand(std::string_view pattern, int depth) {
    std::string text;
    for (const char symbol : pattern) {
      if (std::string_view("FIBS").find(symbol) == std::string_view::npos) {
        text += symbol;
      } else {
        const bool leaf = depth == 0 || (symbol != 'S' && mix64(++state_) % 3 == 0);
        text += expand(pattern_for(symbol, leaf), std::max(depth - 1, 0));
      }
    }
    return text;
  }

  uint64_t state_;
};

TEST(RandomLoops, LanesAndViewsChangeNothing) {
  constexpr uint64_t kPrograms = 200;
  const std::vector<kernel::Isa> isas = kernel::available_isas();
  uint64_t in_lanes = 0;
  for (uint64_t seed = 0; seed < kPrograms; ++seed) {
    const std::string marked = LoopWriter(seed).write();
    const auto source = [&marked](const char* extra) {
      return std::string(marked).replace(marked.find('~'), 1, extra);
    };
    SCOPED_TRACE(source(""));
    Rig plain({}, false);
    Rig lanes({.isa = isas[seed % isas.size()]}, true);
    Rig copying({}, false);
    ASSERT_EQ(plain.start(source("")) + lanes.start(source("")) + copying.start(source("@noise[0] = 0\n")),
              "");
    const uint64_t passes_before = lanes.machine.usage().lane_passes;
    for (int tick = 0; tick < 2; ++tick) {
      ASSERT_EQ(lanes.tick(), plain.tick());
      copying.tick();
      ASSERT_EQ(lanes.machine.usage().steps, plain.machine.usage().steps);
      ASSERT_EQ(lanes.machine.hash(), plain.machine.hash());
      ASSERT_EQ(copying.machine.hash(), plain.machine.hash());
    }
    in_lanes += lanes.machine.usage().lane_passes > passes_before ? 1U : 0U;
  }
  EXPECT_GT(in_lanes, kPrograms / 2);
}

}  // namespace
}  // namespace mote::script::test
