// What neighbouring particles share is worked out once for a run of them. That must never show.
#include <algorithm>
#include <deque>

#include "kernel/program.h"
#include "sim/stage.h"

namespace mote::test {
namespace {

// `trail` sparks leave short runs of one emitter and long ones of one instance.
constexpr const char* kShells = R"(effect shell(power = 1.0, sparks = 20, trail = 1) do
  space = :pixels
  emitter do
    count = sparks
    particle do
      vel = polar(power, nth * 2.4)
      lifetime = 9
      each do pos += vel * sin(power + tick) end
      emitter do
        count = trail
        particle do
          lifetime = 7
          each do
            glow = if life_done < 0.5 * power do sin(life_done * power) else cos(life_done) end
            fg = color_lerp(rgb(power * 90, 20, 0), :white, glow)
            size = glow + origin.x + rand()
          end
        end
      end
    end
  end
end)";

kernel::Parameter whole(std::string_view name, int32_t value) {
  return {name, {.type = lang::TypeKind::Int, .integer = value}};
}

void play_shell(Stage& stage, uint32_t number) {
  const std::array parameters{whole("power", 1 + static_cast<int32_t>(number % 3)),
                              whole("sparks", 1 + static_cast<int32_t>(number * 7 % 40)),
                              whole("trail", number % 4 == 0 ? 12 : 1)};
  stage.play({.effect = "shell",
              .origin = {static_cast<float>(number % 2), 0},
              .parameters = parameters,
              .seed = number});
}

TEST(Prologue, TakesWhatDependsOnTheInstanceAndTheAge) {
  const auto program = compile(kShells);
  const auto has = [&](bool kernel::Prologue::* quality) {
    return std::ranges::count_if(program->particle_types, [&](const kernel::ParticleType& type) {
      return type.update.prologue.*quality;
    });
  };
  EXPECT_EQ(has(&kernel::Prologue::by_instance), 2);
  EXPECT_EQ(has(&kernel::Prologue::by_cohort), 1);
}

TEST(Prologue, LeavesEachOfACrowdAsItIsAlone) {
  constexpr uint32_t kInstances = 12;
  constexpr uint32_t kTicks = 24;
  Stage crowd(kShells);
  std::deque<Stage> loners;
  size_t most = 0;
  for (uint32_t tick = 0; tick < kTicks; ++tick) {
    for (uint32_t number = 2 * tick; number < std::min(2 * tick + 2, kInstances); ++number) {
      play_shell(crowd, number);
      play_shell(loners.emplace_back(kShells), number);
    }
    Frame together = crowd.tick();
    Frame apart;
    for (Stage& loner : loners) std::ranges::copy(loner.tick(), std::back_inserter(apart));
    std::ranges::sort(together, {}, &Drawn::identity);
    std::ranges::sort(apart, {}, &Drawn::identity);
    ASSERT_TRUE(together == apart) << "at tick " << tick;
    most = std::max(most, together.size());
  }
  EXPECT_GT(most, 2000U);
}

// A recording holds who overspent, so making a kernel faster must not make it cheaper.
TEST(Prologue, LeavesThePriceAsItWasReleased) {
  Stage stage(kShells);
  stage.play({.effect = "shell", .seed = 1});
  for (int tick = 0; tick < 10; ++tick) stage.tick();
  EXPECT_EQ(stage.world.totals().work, 34968U);
}

}  // namespace
}  // namespace mote::test
