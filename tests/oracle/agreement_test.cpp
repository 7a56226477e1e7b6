// The engine, on every instruction set, against the plain evaluator.
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <thread>

#include "oracle/plain/generator.h"
#include "support/effort.h"

namespace mote::oracle {
namespace {

using testing_support::effort;

std::string text_of(const std::string& path) {
  std::stringstream text;
  text << std::ifstream(MOTE_SOURCE_DIR "/" + path).rdbuf();
  return text.str();
}

Verdict expect_agreement(const Compiled& compiled, const Trial& trial, uint32_t seed) {
  Dice dice(seed);
  Verdict verdict = run_trial(compiled, trial, dice);
  EXPECT_EQ(verdict.difference, "") << trial.effects[0] << ", seed " << seed;
  return verdict;
}

TEST(Agreement, EveryLibraryEffect) {
  const Compiled library;
  ASSERT_NE(library.program, nullptr) << library.errors();
  const auto effects = kernel::effects_of(*library.program);
  ASSERT_FALSE(effects.empty());
  for (uint32_t i = 0; i < effects.size(); ++i) {
    const std::string_view name = effects[i].name;
    const std::string_view other = effects[derive(0, i) % effects.size()].name;
    const Trial alone{.effects = {name},
                      .steps = 50,
                      .instances = 1,
                      .meddles = false,
                      .capacity = 16384,
                      .enough = effort(5000, 1)};
    const Trial crowded{.effects = {name, name, other}, .steps = 20, .enough = effort(2000, 100)};
    uint64_t compared = expect_agreement(library, alone, i).particles;
    if (testing_support::kOptimised || compared == 0)
      compared += expect_agreement(library, crowded, i + 1000).particles;
    // A private part may draw nothing with its defaults.
    EXPECT_TRUE(compared > 0 || name.starts_with("_")) << name;
  }
}

TEST(Agreement, TheExamples) {
  for (const std::string name : {"blast", "fountain"}) {
    for (uint32_t seed = 0; seed < 4; ++seed) {
      const Compiled example(text_of("examples/" + name + ".mote"), {.interpolate = seed % 2 == 1});
      ASSERT_NE(example.program, nullptr) << example.errors();
      EXPECT_GT(expect_agreement(example, {.effects = {name}, .steps = 40}, seed).particles, 0U);
    }
  }
}

// MOTE_SEEDS=FIRST,COUNT tries other programs.
Verdict expect_agreement_of_random(Verdict (*attempt)(Dice&), uint32_t count) {
  uint32_t first = 0;
  char comma = 0;
  if (const char* chosen = std::getenv("MOTE_SEEDS")) std::istringstream(chosen) >> first >> comma >> count;
  Verdict total;
  for (uint32_t seed = first; seed < first + count; ++seed) {
    Dice dice(seed);
    const Verdict verdict = attempt(dice);
    EXPECT_TRUE(verdict.difference.empty()) << "seed " << seed << ": " << verdict.difference;
    total.particles += verdict.particles;
    total.events += verdict.events;
    total.notes += verdict.notes;
    total.lane_passes += verdict.lane_passes;
  }
  return {"", total.particles / count, total.events / count, total.notes / count, total.lane_passes / count};
}

TEST(Agreement, RandomEffects) {
  const Verdict mean = expect_agreement_of_random(try_random_effects, effort(200, 25));
  EXPECT_GT(mean.particles, 100U);
  EXPECT_GT(mean.events, 10U);
}

TEST(Agreement, RandomScripts) {
  const Verdict mean = expect_agreement_of_random(try_random_script, effort(150, 25));
  EXPECT_GT(mean.notes, 100U);
  EXPECT_GT(mean.lane_passes, 50U);
}

void run_on_threads(void* runs, void (*task)(void*, uint32_t), void* context, uint32_t count) {
  ++*static_cast<uint32_t*>(runs);
  std::vector<std::jthread> threads;
  while (count-- > 0) threads.emplace_back(task, context, count);
}

TEST(Agreement, ThreadsChangeNothing) {
  const Compiled swarm(R"(
    effect swarm() do
      shared last = 0
      shared total = 0
      emitter do
        lifetime = 3
        count = 4000
        particle do
          pos = in_circle(origin, 9.0)
          lifetime = rand_int(2, 6)
          walls = :bounce
          each do
            pos += curl(pos * 0.3)
            sprite = last + total
            total += nth
          end
          when chance(0.3) do last = index end
          once chance(0.2) do signal :ping, index end
          on death do
            if chance(0.01) do emitter do particle do lifetime = 2 end end end
          end
        end
      end
    end)");
  ASSERT_NE(swarm.program, nullptr) << swarm.errors();
  for (uint32_t seed = 0; seed < 2; ++seed) {
    uint32_t runs = 0;
    const Trial trial{.effects = {"swarm"},
                      .steps = 7,
                      .instances = 2,
                      .capacity = 40000,
                      .tasks = {3, run_on_threads, &runs}};
    EXPECT_FALSE(expect_agreement(swarm, trial, seed).overflowed);
    EXPECT_GT(runs, 0U);
  }
}

}  // namespace
}  // namespace mote::oracle
