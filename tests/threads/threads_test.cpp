#include <thread>

#include "api/harness.h"
#include "session/thread_pool.h"

namespace api_test {
namespace {

// The command's threads, and how often a world has called on them.
struct CountedThreads {
  mote_tasks tasks() {
    const auto run = [](void* user, void (*task)(void*, uint32_t), void* context, uint32_t count) {
      auto& self = *static_cast<CountedThreads*>(user);
      ++self.runs;
      const mote_tasks pooled = self.pool.tasks();
      pooled.run(pooled.user, task, context, count);
    };
    return {3, run, this};
  }

  mote::tool::ThreadPool pool{3};
  int runs = 0;
};

std::vector<float> signalled(World& world) {
  std::vector<float> values;
  for (const mote_event& event : events_of(world)) values.push_back(event.value);
  return values;
}

TEST(Threads, GiveTheSameHashesAndEventsAsOne) {
  constexpr const char* kSwarm = R"(effect swarm do
      shared total = 0
      emitter do
        lifetime = 3
        count = 12000
        particle do
          lifetime = rand_int(1, 4)
          each do
            pos += curl(pos + vec2(rand(), 0))
            sprite = total
          end
          when tick == 2 or chance(0.001) do
            signal :n, index
            total += 1
          end
        end
      end
    end)";
  CountedThreads threads;
  World one({.particles = 50000, .events = 50000});
  World many({.particles = 50000, .events = 50000, .tasks = threads.tasks()});
  EXPECT_OK(one, load_source("swarm.mote", kSwarm));
  EXPECT_OK(many, load_source("swarm.mote", kSwarm));
  play(many, "swarm");
  for (const mote_instance swarm = play(one, "swarm"); one.is_playing(swarm);) {
    step(one, 1);
    step(many, 1);
    ASSERT_EQ(hash_of(one), hash_of(many));
    ASSERT_TRUE(signalled(one) == signalled(many));
  }
  EXPECT_GT(threads.runs, 2);
}

TEST(Threads, ShareManySmallPoolsBetweenThem) {
  std::string source = "effect clouds(pace = 1.0) do\n";
  for (int i = 0; i < 30; ++i) {
    source += "emitter do\n lifetime = 4\n count = 120\n particle do\n lifetime = rand_int(2, 6)\n";
    source += " each do pos += curl(pos + vec2(rand(), " + std::to_string(i) + ")) * pace end\n end\n end\n";
  }
  source += "end\n";
  CountedThreads threads;
  World one({.particles = 50000});
  World many({.particles = 50000, .tasks = threads.tasks()});
  const mote_parameter fast{"pace", {MOTE_FLOAT, 0, 3}};
  const mote_play_options faster{sizeof faster, &fast, 1};
  for (World* world : {&one, &many}) {
    EXPECT_OK(*world, load_source("clouds.mote", source.c_str()));
    play(*world, "clouds");
    mote_play(world->get(), "clouds", {}, {}, &faster, nullptr);
  }
  for (int tick = 0; tick < 12; ++tick) {
    step(one, 1);
    step(many, 1);
    ASSERT_EQ(hash_of(one), hash_of(many));
  }
  EXPECT_GT(threads.runs, 2);
}

TEST(Threads, EndTheSameOverspender) {
  constexpr const char* kBalls = R"(effect balls(pace = 1.0) do
      emitter do
        count = 4000
        particle do
          walls = :bounce
          vel = polar(pace, rand() * tau)
          each do pos += vel end
          when chance(0.01) do signal :n, index end
        end
      end
    end)";
  std::vector<uint8_t> walls(size_t{40} * 40);
  for (size_t i = 0; i < 40; ++i) walls[i] = walls[39 * 40 + i] = walls[i * 40] = walls[i * 40 + 39] = 1;
  const mote_grid grid{sizeof grid, walls.data(), 40, 40};
  const mote_parameter fast{"pace", {MOTE_FLOAT, 0, 1e5}};
  const mote_play_options hog{sizeof hog, &fast, 1};
  CountedThreads threads;
  World one({.work = 2'000'000});
  World many({.tasks = threads.tasks(), .work = 2'000'000});
  for (World* world : {&one, &many}) {
    EXPECT_OK(*world, load_source("balls.mote", kBalls));
    mote_set_walls(world->get(), &grid);
    mote_play(world->get(), "balls", {20, 20}, {}, &hog, nullptr);
    mote_play(world->get(), "balls", {20, 20}, {}, nullptr, nullptr);
    step(*world, 3);
    EXPECT_EQ(world->get_counts()->instances, 1U);
  }
  EXPECT_EQ(hash_of(one), hash_of(many));
  EXPECT_TRUE(signalled(one) == signalled(many));
  EXPECT_GT(threads.runs, 0);
}

TEST(Threads, AreLeftAloneByASmallWorld) {
  CountedThreads threads;
  World world = world_with_effects({.tasks = threads.tasks()});
  play(world, "spray");
  step(world, 30);
  EXPECT_GT(world.get_counts()->particles, 0U);
  EXPECT_EQ(threads.runs, 0);
}

uint64_t hash_of_a_world_of_its_own(uint32_t seed) {
  World world = world_with_effects({.seed = seed});
  EXPECT_OK(world, load_source("script.mote",
                               "@log = \"\"\ndef on_draw() do @log = copy_to_script(\"#{rand()}\") end"));
  play(world, "spray");
  step(world, 20);
  EXPECT_EQ(row_of(world).size(), 8U);
  return hash_of(world);
}

TEST(Threads, MayEachHaveAWorld) {
  uint64_t other = 0;
  std::thread thread([&] { other = hash_of_a_world_of_its_own(1); });
  const uint64_t own = hash_of_a_world_of_its_own(2);
  thread.join();
  EXPECT_EQ(other, hash_of_a_world_of_its_own(1));
  EXPECT_EQ(own, hash_of_a_world_of_its_own(2));
  EXPECT_NE(own, other);
}

TEST(ThreadPool, RunsEachTaskOnce) {
  mote::tool::ThreadPool pool(4);
  const mote_tasks tasks = pool.tasks();
  for (uint32_t round = 0; round < 500; ++round) {
    std::vector<int> runs(round % 9);
    const auto count_run = [](void* counts, uint32_t index) { ++static_cast<int*>(counts)[index]; };
    tasks.run(tasks.user, count_run, runs.data(), round % 9);
    ASSERT_EQ(runs, std::vector<int>(round % 9, 1));
  }
}

}  // namespace
}  // namespace api_test
