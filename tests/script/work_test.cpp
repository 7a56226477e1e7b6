// Work, which is counted as a script runs. See script/costs.h.
#include <gtest/gtest.h>

#include "script/rig.h"

namespace mote::script::test {
namespace {

constexpr std::string_view kOutOfWork = "units of work";

uint64_t work_of(const std::string& source, const Config& config = {}) {
  Rig rig(config);
  EXPECT_EQ(rig.start(source), "") << source;
  return rig.machine.work();
}

// Of one pass. `time()` is 0, and keeps the compiler from knowing `x`.
double work_of_pass(const std::string& x, const std::string& statement) {
  return static_cast<double>(
             work_of("x = " + x + " + time()\ny = 0.0\nfor _i in 0..1000 do " + statement + " end")) /
         1000;
}

TEST(Work, FollowsTheBranchesThatAreTaken) {
  const std::string statement = "if x > 0.0 do y = pow(x, 0.3) end";
  EXPECT_LT(work_of_pass("-1.5", statement), 10);
  EXPECT_GT(work_of_pass("1.5", statement), 150);
}

TEST(Work, FollowsOperandsThatAreSlow) {
  for (const char* statement : {"y = x * x", "y = x * 0.5", "y = x / 3.0", "y = sqrt(x)", "y += x * x",
                                "y = sin(x)", "y = pow(x, 0.3)"})
    EXPECT_GT(work_of_pass("1e-310", statement), work_of_pass("1.5", statement) + 15) << statement;
  EXPECT_GT(work_of_pass("1e-160", "y = x * x"), work_of_pass("0.0", "y = x * x") + 15);
  EXPECT_GT(work_of_pass("1e300", "y = cos(x)"), work_of_pass("1.5", "y = cos(x)") + 100);
}

TEST(Work, FarReadsOfALargeArrayCostMore) {
  const auto reading = [](const std::string& stride) {
    return work_of("a :: persistent = array_fixed(1000000, 1)\nn = 0\nfor i in 0..1000 do n += a[i * " +
                   stride + "] end");
  };
  EXPECT_GT(reading("999"), reading("2") + 50'000);
}

TEST(Work, InLanesIsTheSameOnEveryInstructionSetAndSeesDenormals) {
  const auto scaling = [](const std::string& x) {
    return "a = array_fixed(4096, " + x + ")\nfor _k in 0..100 do for i in 0..a.len do a[i] *= 0.999 end end";
  };
  const uint64_t normal = work_of(scaling("1.5"));
  const uint64_t denormal = work_of(scaling("1e-310"));
  EXPECT_LT(normal, 4096U * 100);
  EXPECT_GT(denormal, 4 * normal);
  for (const kernel::Isa& isa : kernel::available_isas())
    EXPECT_EQ(work_of(scaling("1e-310"), {.isa = isa}), denormal) << isa.name;
}

TEST(Work, EndsEveryKindOfLongCallSoon) {
  constexpr uint64_t kLimit = 200'000;
  for (const char* source :
       {"while true do end", "def f(n :: int) do if n > 0 do f(n - 1); f(n - 1) end end\nf(60)",
        "while true do s = repeat(\"ab\", 1000) end", "while true do draw_circle(1, 2, 3, :red) end",
        "a = array_fixed(20000, 1.5)\nfor i in 0..a.len do a[i] = pow(a[i], 0.3) end"}) {
    Rig rig({.limits = {.work = kLimit}});
    EXPECT_NE(rig.start(source).find("more than 200000 units of work"), std::string::npos) << source;
    EXPECT_GT(rig.machine.work(), kLimit);
    EXPECT_LT(rig.machine.work(), kLimit + kLimit / 2);
    EXPECT_EQ(rig.machine.touched_rules(), bit_of(Rule::Work));
  }
}

TEST(Work, ATickAndItsDrawShareOneLimit) {
  const std::string source =
      "def spin() do for _i in 0..1000 do end end\ndef on_tick() do spin() end\ndef on_draw() do spin() end";
  Rig free;
  ASSERT_EQ(free.start(source), "");
  const uint64_t before = free.machine.work();
  ASSERT_EQ(free.tick(), "");
  const uint64_t tick = free.machine.work() - before;

  Rig enough({.limits = {.work = tick}});
  ASSERT_EQ(enough.start(source), "");
  EXPECT_EQ(enough.tick(3), "");
  EXPECT_EQ(enough.machine.touched_rules(), 0U);

  Rig lacking({.limits = {.work = tick * 3 / 4}});
  ASSERT_EQ(lacking.start(source), "");
  EXPECT_EQ(lacking.machine.tick(), Status::Ok);
  EXPECT_EQ(lacking.machine.call("spin"), Status::Ok);
  EXPECT_NE(lacking.report(lacking.machine.draw()).find(kOutOfWork), std::string::npos);
  EXPECT_EQ(lacking.machine.tick(), Status::Ok);
}

TEST(Work, WhatTheHostDoesForAPlayCountsAgainstTheLimit) {
  struct DearHost : LoggingHost {
    uint64_t work_for_script() const override { return 100'000 * lines.size(); }
  } host;
  Machine machine(host, {.limits = {.work = 1'000'000}});
  Diagnostics diagnostics;
  ASSERT_TRUE(machine.load(
      compile_source("while true do play(:a, vec2(0, 0)) end", "t.mote", {}, diagnostics), diagnostics));
  EXPECT_EQ(machine.start(), Status::Fault);
  EXPECT_EQ(host.lines.size(), 10U);
  EXPECT_LT(machine.work(), 100'000U);
}

TEST(Work, RunningOutOfStepsTouchesNoRule) {
  Rig rig({.limits = {.steps = 1000}});
  EXPECT_NE(rig.start("while true do end").find("more than 1000 steps"), std::string::npos);
  EXPECT_EQ(rig.machine.touched_rules(), 0U);
}

TEST(Rules, ABlendWithTransparentIsNoted) {
  const auto touched_by = [](const std::string& color) {
    Rig rig;
    EXPECT_EQ(rig.start("c = color_lerp(:orange, " + color + ", 0.5)"), "");
    return rig.machine.touched_rules();
  };
  EXPECT_EQ(touched_by(":transparent"), bit_of(Rule::Transparent));
  EXPECT_EQ(touched_by("0x0000ff00"), 0U);
}

}  // namespace
}  // namespace mote::script::test
