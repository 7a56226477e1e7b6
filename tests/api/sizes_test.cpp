// Structs that start with `size`, as a host built on an older header has them.
#include <array>
#include <memory>

#include "api/harness.h"

namespace api_test {
namespace {

// The struct in a block of its own. What lies between its last field and `size` is rubbish, and so is what
// follows, which must stay so.
template <class Struct>
class Older {
 public:
  Older(Struct whole, size_t fields_end, size_t size) : size_(size) {
    whole.size = size;
    std::memset(&memory_, kRubbish, sizeof memory_);
    std::memcpy(&memory_, &whole, fields_end);
  }
  ~Older() {
    const auto* bytes = reinterpret_cast<const uint8_t*>(&memory_);
    for (size_t i = size_; i < sizeof memory_; ++i) EXPECT_EQ(bytes[i], kRubbish) << i;
  }
  Older(const Older&) = delete;
  Older& operator=(const Older&) = delete;

  Struct* get() { return &memory_; }

 private:
  static constexpr uint8_t kRubbish = 0xa5;
  Struct memory_;
  size_t size_;
};

TEST(Sizes, ThoseOfTheFirstReleaseAreTaken) {
  if (sizeof(void*) != 8) GTEST_SKIP() << "the sizes below are those of 64-bit systems";
  mote_world* world = nullptr;
  ASSERT_EQ(mote_create(Older<mote_options>({.particles = 3}, 208, 208).get(), &world), MOTE_OK);
  const std::unique_ptr<mote_world, decltype(&mote_destroy)> owner(world, mote_destroy);
  EXPECT_EQ(mote_load_source(world, "effects", kEffects, std::strlen(kEffects)), MOTE_OK);

  const std::array<uint8_t, 4> walls{0, 0, 0, 1};
  EXPECT_EQ(mote_set_walls(world, Older<mote_grid>({0, walls.data(), 4, 1}, 40, 40).get()), MOTE_OK);
  mote_instance dart = 0;
  EXPECT_EQ(mote_play(world, "dart", {}, {9, 0}, Older<mote_play_options>({.tag = 5}, 72, 72).get(), &dart),
            MOTE_OK);
  EXPECT_EQ(mote_advance(world, 0.15), MOTE_OK);
  const mote_event* impact = mote_poll_event(world);
  ASSERT_NE(impact, nullptr);
  EXPECT_TRUE(impact->instance == dart && impact->tag == 5 && impact->cell.x == 2);

  std::array<mote_tile, 4> tiles{};
  EXPECT_EQ(mote_draw_cells(world, Older<mote_cell_buffer>({0, 4, 1, tiles.data()}, 112, 112).get()),
            MOTE_OK);
  EXPECT_EQ(tiles[2].glyph, uint32_t{'*'});

  std::array<mote_vertex, 8> vertices{};
  std::array<int32_t, 12> indices{};
  std::array<mote_run, 2> runs{};
  Older<mote_mesh> mesh({0, vertices.data(), indices.data(), runs.data(), 8, 12, 2, {}, {}, {}, {}, {16, 16}},
                        100, 104);
  EXPECT_EQ(mote_draw_vertices(world, mesh.get()), MOTE_OK);
  EXPECT_TRUE(mesh.get()->vertex_count == 4 && mesh.get()->size == 104);

  EXPECT_EQ(sizeof(mote_extern), 56U);
  EXPECT_EQ(sizeof(mote_input), 40U);
}

TEST(Sizes, NoOthersAre) {
  World world = world_with_effects();
  std::vector<size_t> taken;
  std::array<mote_play_options, 2> room{};
  for (room[0].size = 0; room[0].size <= sizeof room; ++room[0].size) {
    if (mote_play(world.get(), "dart", {}, {}, room.data(), nullptr) == MOTE_OK)
      taken.push_back(room[0].size);
  }
  EXPECT_EQ(taken, (std::vector{offsetof(mote_play_options, has_seed), sizeof(mote_play_options)}));
}

TEST(Sizes, ThoseInArraysNeverChange) {
  if (sizeof(void*) != 8) GTEST_SKIP() << "the sizes below are those of 64-bit systems";
  const std::array sizes{sizeof(mote_value),     sizeof(mote_parameter), sizeof(mote_run),
                         sizeof(mote_vertex),    sizeof(mote_tile),      sizeof(mote_touched_cell),
                         sizeof(mote_text_cell), sizeof(mote_quad)};
  EXPECT_EQ(sizes, (std::array<size_t, 8>{40, 48, 12, 20, 12, 20, 20, 32}));
}

}  // namespace
}  // namespace api_test
