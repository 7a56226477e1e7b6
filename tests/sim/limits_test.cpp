// The limits on an effect's compiled size. Those on its text are in tests/lang.
#include "sim/stage.h"
#include "support/patterns.h"

namespace mote::test {
namespace {

using testing_support::numbered;
using testing_support::times;

std::string in_particle(const std::string& code) {
  return "effect fx do emitter do particle do\n" + code + "\nend end end\n";
}

std::string refusal_of(const std::string& source) {
  try {
    compile(source);
    return "";
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

struct Limit {
  const char* name;
  size_t under;
  size_t over;
  const char* words;
  std::string (*source)(size_t n);
};

const Limit kLimits[] = {
    {"fields", 138, 139, "144 numbers in a particle",
     [](size_t n) {
       return in_particle(times(n, "f$ = rand()\n") + "each do\n" + times(n, "size += f$\n") + "end");
     }},
    {"shared_variables", 117, 118, "471 numbers in its variables",
     [](size_t n) { return "effect fx do\n" + times(n, "shared v$ = rand()\n") + "end"; }},
    {"one_value", 256, 257, "256 numbers in one value",
     [](size_t n) { return in_particle("size = [" + times(n, "$,") + "][index]"); }},
    {"values_at_once", 1000, 1025, "1024 values in use at once",
     [](size_t n) {
       return in_particle("each do\n" + times(n, "a$ = rand()\n") + "sum = 0.0\n" + times(n, "sum += a$\n") +
                          times(n, "size += a$ * sum\n") + "end");
     }},
    {"signals", 341, 342, "2048 words of signals",
     [](size_t n) { return in_particle(numbered("each do for i in 0..", n, " do signal :s, i end end")); }},
    {"operations", 16000, 16400, "32768 operations",
     [](size_t n) { return in_particle(numbered("each do for _i in 0..", n, " do size *= size end end")); }},
    {"loops_in_loops", 3, 4, "too large to compile",
     [](size_t n) {
       return in_particle(times(n, "for _i$ in 0..20 do\n") + "size = 2\n" + times(n, "end\n"));
     }},
    {"doubling_functions", 13, 14, "too large to compile",
     [](size_t n) {
       return "def f0(x :: float) do x * x + 0.5 end\n" + times(n, "def f&(x :: float) do f$(f$(x)) end\n") +
              in_particle(numbered("size = f", n, "(rand())"));
     }},
#ifdef NDEBUG  // Without optimisation this takes minutes.
    {"all_effects", 130, 135, "2000000 operations in all",
     [](size_t n) {
       return "def f(x :: float) do y = x\nfor _i in 0..15000 do y *= y end\ny end\n" +
              times(n, "effect e$ do shared x = f(rand()) end\n");
     }},
#endif
    {"tick_rate", 1000, 1001, "from 1 to 1000",
     [](size_t n) { return numbered("effect fx do tick_rate = ", n, " end"); }},
};

class CompiledLimit : public testing::TestWithParam<Limit> {};

TEST_P(CompiledLimit, HoldsJustUnderAndRefusesOver) {
  const Limit& limit = GetParam();
  EXPECT_EQ(refusal_of(limit.source(limit.under)), "");
  const std::string refusal = refusal_of(limit.source(limit.over));
  EXPECT_NE(refusal.find(limit.words), std::string::npos) << refusal;
}

INSTANTIATE_TEST_SUITE_P(Effects, CompiledLimit, testing::ValuesIn(kLimits),
                         [](const auto& limit) { return limit.param.name; });

TEST(Capacity, BoundsStartsThatDouble) {
  Stage stage(in_particle("lifetime = 1") + "effect e0 do start fx() end\n" +
                  times(40, "effect e& do start e$(); start e$() end\n"),
              {.emitters = 256});
  stage.play({.effect = "e40"});
  EXPECT_LT(stage.run().size(), 100U);
  EXPECT_GT(stage.world.counts().dropped_emitters, 0U);
}

TEST(Capacity, EmittersDoNotTakeTheRoomOfInstances) {
  Stage stage =
      Stage::playing("emitter do lifetime = forever; each do emitter do lifetime = forever end end end",
                     {.instances = 4, .emitters = 6});
  stage.run(20);
  EXPECT_EQ(stage.world.counts().emitters, 6U);
  for (int more = 0; more < 3; ++more) {
    sim::Handle instance{};
    EXPECT_EQ(stage.world.play({.effect = "fx"}, instance), sim::Status::Ok);
  }
}

}  // namespace
}  // namespace mote::test
