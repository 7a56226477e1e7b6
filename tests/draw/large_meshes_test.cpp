// Meshes that are large enough to be shared between threads, and to be written past the caches.
#include <cstring>
#include <thread>

#include "draw/game.h"

namespace mote::testing_support {
namespace {

void run_on_new_threads(void* calls, void (*task)(void*, uint32_t), void* context, uint32_t count) {
  ++*static_cast<int*>(calls);
  std::vector<std::thread> threads;
  threads.reserve(count);
  for (uint32_t i = 0; i < count; ++i) threads.emplace_back(task, context, i);
  for (std::thread& thread : threads) thread.join();
}

void start_crowd(Game& game) {
  const std::string spread = "pos = vec2(rand() * 120, rand() * 100)\n";
  game.start(
      in_pixels(spawning(spread, "18000") + spawning(spread + "shape = :ribbon\nsize = rand() * 3", "300") +
                spawning(spread + "shape = :streak\nblend = :add", "24000") +
                spawning(spread + "shape = :ribbon\nvisible = chance(0.8)", "300") +
                spawning(spread + "shape = :sprite", "9") + spawning(spread + "blend = :screen", "500")));
  game.step();
}

template <class T>
bool same_bytes(const T* a, const T* b, size_t count) {
  return count == 0 ||
         std::memcmp(static_cast<const void*>(a), static_cast<const void*>(b), count * sizeof(T)) == 0;
}

template <class T>
bool is_blank_from(const std::vector<T>& store, size_t first) {
  const std::vector<T> blank(store.size() - first);
  return same_bytes(store.data() + first, blank.data(), blank.size());
}

TEST(LargeMeshes, AreTheSameFromThreadsAndEveryInstructionSetAndKeepWithinTheirRoom) {
  using Form = OwnedMesh::Form;
  constexpr uint32_t kAll = 45000, kSpare = 9;
  int shared = 0;
  Game plain({.particles = kAll, .instruction_set = "scalar"});
  Game alone({.particles = kAll});
  Game crowd({.particles = kAll, .tasks = {3, run_on_new_threads, &shared}});
  for (Game* game : {&plain, &alone, &crowd}) start_crowd(*game);
  const auto draw = [&](const Game& game, OwnedMesh& mesh, uint32_t room) {
    mesh.screen = {100, 100};
    mesh.vertex_room = 4 * room;
    mesh.index_room = 6 * room;
    if (mesh.quads != nullptr) mesh.quad_room = room;
    game.draw(mesh);
    EXPECT_TRUE(is_blank_from(mesh.vertex_store, mesh.vertex_room));
    EXPECT_TRUE(is_blank_from(mesh.index_store, mesh.index_room));
    EXPECT_TRUE(is_blank_from(mesh.quad_store, mesh.quad_room));
  };
  // Room runs out among particles, and then within a ribbon.
  for (const auto& [room, form] : {std::pair(kAll, Form::Runs),
                                   {kAll, Form::Quads},
                                   {34001U, Form::Quads},
                                   {14001U, Form::Batches},
                                   {15300U, Form::Batches}}) {
    SCOPED_TRACE(room);
    OwnedMesh a(room + kSpare, form);
    draw(plain, a, room);
    EXPECT_EQ(a.dropped > 0, room != kAll);
    shared = 0;
    for (const Game* game : {&alone, &crowd}) {
      OwnedMesh b(room + kSpare, form);
      draw(*game, b, room);
      ASSERT_EQ((std::array{a.run_count, a.vertex_count, a.index_count, a.quad_count, a.dropped}),
                (std::array{b.run_count, b.vertex_count, b.index_count, b.quad_count, b.dropped}));
      EXPECT_TRUE(same_bytes(a.indices, b.indices, a.index_count));
      EXPECT_TRUE(same_bytes(a.vertices, b.vertices, a.vertex_count));
      EXPECT_TRUE(same_bytes(a.quads, b.quads, a.quad_count));
    }
    EXPECT_EQ(shared, 2);
  }
}

}  // namespace
}  // namespace mote::testing_support
