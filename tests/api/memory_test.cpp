#include <array>
#include <atomic>
#include <cstdlib>
#include <functional>

#include "api/harness.h"

namespace {

std::atomic<size_t> global_allocations;
std::atomic<size_t> global_blocks;

void* aligned_block(size_t bytes, size_t alignment) {
  return std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
}

void* counted_block(size_t bytes, size_t alignment) {
  void* block = aligned_block(bytes, alignment);
  if (block == nullptr) throw std::bad_alloc();
  ++global_allocations;
  ++global_blocks;
  return block;
}

void free_counted(void* block) {
  if (block != nullptr) --global_blocks;
  std::free(block);
}

}  // namespace

void* operator new(size_t bytes) { return counted_block(bytes, alignof(std::max_align_t)); }
void* operator new(size_t bytes, const std::nothrow_t&) noexcept {
  return counted_block(bytes, alignof(std::max_align_t));
}
void* operator new(size_t bytes, std::align_val_t alignment) {
  return counted_block(bytes, std::max(static_cast<size_t>(alignment), sizeof(void*)));
}
void operator delete(void* block) noexcept { free_counted(block); }
void operator delete(void* block, size_t) noexcept { free_counted(block); }
void operator delete(void* block, std::align_val_t) noexcept { free_counted(block); }
void operator delete(void* block, size_t, std::align_val_t) noexcept { free_counted(block); }

namespace api_test {
namespace {

struct CountingAllocator {
  size_t calls = 0;
  size_t live_bytes = 0;
  size_t failing_call = SIZE_MAX;

  mote_allocator hooks() {
    return {[](void* user, size_t bytes, size_t alignment) -> void* {
              auto& self = *static_cast<CountingAllocator*>(user);
              if (self.calls++ == self.failing_call) return nullptr;
              self.live_bytes += bytes;
              return aligned_block(bytes, std::max(alignment, sizeof(void*)));
            },
            [](void* user, void* block, size_t bytes, size_t) {
              static_cast<CountingAllocator*>(user)->live_bytes -= bytes;
              std::free(block);
            },
            this};
  }
};

constexpr const char* kBusyScript = R"(
  extern fn roll() -> int
  @label = ""
  def on_tick(dt :: float) do
    @label = "rolled #{roll()}"
    if rand() < 0.2 do play(:spray, vec2(4, 4), vec2(0, 0)) end
  end
  def on_draw() do draw_text(@label, 0, 0, 1, 0xffffffff) end
  def label() :: string do @label end)";

constexpr std::string_view kLooks = R"(
  effect looks(colors :: []color = [:red]) do
    emitter do count = text_size(); particle do
      lifetime = 4; pos = path_cell(nth); glyph = "╱"; look.tint = text_fg(nth); light.color = pick(colors)
    end end
  end
  effect trail() do
    space = :pixels
    emitter do
      lifetime = 9
      particle do lifetime = 4; shape = :ribbon end
      particle do lifetime = 4; size = 3; image.file = "a.png" end
    end
  end)";

constexpr mote_reader kLooksReader{[](void*, const char*, const void** bytes, size_t* count) {
  *bytes = kLooks.data();
  *count = kLooks.size();
  return true;
}};

mote_result set_image(World& world) {
  const mote_rgba pixel{1, 2, 3, 255};
  return world.set_image({0, world.image_at(0)->path, 1, 1, &pixel});
}

mote_result define_roll(World& world) {
  const auto roll = [](void*, const mote_value*, mote_value* result) { return (result->integer = 4) != 0; };
  return world.define_extern({0, "roll", roll, nullptr, MOTE_INT});
}

TEST(Memory, PlayAdvanceAndDrawNeverAllocate) {
  CountingAllocator allocator;
  World world = world_with_effects(
      {.interpolate = true, .particles = 2000, .recording_bytes = 1 << 20, .allocator = allocator.hooks()});
  EXPECT_EQ(define_roll(world), MOTE_OK);
  EXPECT_OK(world, load_source("busy.mote", kBusyScript));
  std::array<bool, 100> walls{};
  EXPECT_OK(world, set_walls({0, walls.data(), 10, 10}));
  std::array<mote_tile, 100> tiles{};
  std::vector<mote_vertex> vertices(400);
  std::vector<int32_t> indices(600);
  std::array<mote_run, 4> runs{};
  mote_mesh mesh{0, vertices.data(), indices.data(), runs.data(), 400, 600, 4};
  const mote_parameter mark{"mark",
                            {.type = MOTE_TEXT, .text = "glyphs that are too many for a short string"}};
  const mote_cell area{3, 3};
  const mote_touched_cell* cells = nullptr;
  size_t count = 0;
  mote_result failures = 0;

  const size_t before = allocator.calls + global_allocations;
  for (size_t frame = 0; frame < 200; ++frame) {
    mote_instance dart = 0;
    mote_instance spray = 0;
    walls[frame * 7 % 100] ^= true;
    failures |= world.play("dart", {}, {9, 9}, {0, &mark, 1, &area, 1, nullptr, 0, 0, true}, &dart);
    failures |= world.play("spray", {5, 5}, {}, {}, &spray);
    failures |= world.play("sprai", {}, {}) ^ MOTE_UNKNOWN_NAME;
    failures |= world.move(dart, {1, 1}, {8, 2}) | world.set_parameter(dart, mark) | world.prewarm(spray, 3);
    failures |=
        world.set_time_scale(spray, 1.5F) | world.send_input({0, MOTE_INPUT_MOUSE}) | world.call("label");
    failures |= frame % 2 == 0 ? world.skip(dart, 99, [](const mote_event&) {}) : world.stop(dart);
    failures |= frame % 9 == 0 ? world.kill(spray) : MOTE_OK;
    failures |= world.advance(0.02) | world.step();
    while (world.poll_event() != nullptr) {
    }
    failures |= world.draw_cells({0, 10, 10, tiles.data()}) | world.draw_vertices(mesh);
    failures |= world.list_cells({0, 0, 10, 10}, cells, count);
  }
  EXPECT_EQ(allocator.calls + global_allocations, before);
  EXPECT_EQ(failures, 0) << world.error();
  EXPECT_GT(world.get_counts()->dropped_particles, 0U);
  EXPECT_TRUE(count > 0 && mesh.vertex_count > 0);
}

TEST(Memory, NorDoAskingPosingLightAndTheOtherWaysToDraw) {
  CountingAllocator allocator;
  World world = world_with_effects({.interpolate = true,
                                    .particles = 2000,
                                    .recording_bytes = 1 << 18,
                                    .allocator = allocator.hooks(),
                                    .work = 1'000'000,
                                    .reader = kLooksReader});
  EXPECT_EQ(define_roll(world), MOTE_OK);
  EXPECT_OK(world, load_source("busy.mote", kBusyScript));
  EXPECT_OK(world, load_file("looks.mote"));
  EXPECT_OK(world, set_font({0, MOTE_FONT_ASCII}));
  EXPECT_EQ(set_image(world), MOTE_OK);
  EXPECT_OK(world, start_recording(0.2));
  std::array<uint32_t, 64> colors{};
  colors.fill(0xff0000ff);
  const mote_parameter list{"colors", mote::color_list(colors.data(), colors.size())};
  const mote_cell path{3, 3};
  const mote_text_cell text{path, 'o', {9, 9, 9, 255}};
  std::array<float, 300> light{};
  std::array<mote_rgba, 100> pixels{};
  std::vector<mote_vertex> vertices(400);
  std::vector<int32_t> indices(600);
  std::array<mote_batch, 16> batches{};
  std::array<mote_quad, 100> quads{};
  mote_mesh mesh{.vertices = vertices.data(),
                 .indices = indices.data(),
                 .vertex_room = 400,
                 .index_room = 600,
                 .run_room = 16,
                 .batches = batches.data(),
                 .quads = quads.data(),
                 .quad_room = 100};
  const mote_touched_cell* cells = nullptr;
  size_t count = 0;
  mote_result failures = 0;
  bool answered = true;

  const size_t before = allocator.calls + global_allocations;
  for (size_t frame = 0; frame < 100; ++frame) {
    mote_instance looks = 0;
    mote_instance trail = 0;
    failures |= frame % 20 == 0 ? world.kill_all() : MOTE_OK;
    failures |= world.play("looks", {}, {},
                           {.parameters = &list,
                            .parameter_count = 1,
                            .path = &path,
                            .path_count = 1,
                            .text = &text,
                            .text_count = 1},
                           &looks);
    failures |=
        world.play("trail", {}, {}, {.follows_reloads = true}, &trail) | world.set_parameter(looks, list);
    failures |= world.glide(trail, {9, 9}, {}, 0.1) | world.set_pose(trail, 0.1F) | world.advance(0.05);
    failures |=
        world.draw_light({0, 0, 10, 10}, light.data()) | world.draw_pixels({0, pixels.data(), 10, 10});
    failures |=
        world.draw_vertices(mesh) | world.list_cells_with({0, 0, 10, 10}, {.instance = looks}, cells, count);
    answered = answered && world.get_effect(looks) && world.get_box(looks) &&
               world.get_parameter(looks, "colors") && world.get_default("looks", "colors") &&
               world.find_effect("trail") && world.get_source() && world.get_map() && world.get_progress() &&
               world.get_digest() && world.last_drawing() && world.draw_call_at(0) && world.image_at(0) &&
               world.stand_in(0x2571) == '/';
  }
  EXPECT_EQ(allocator.calls + global_allocations, before);
  EXPECT_EQ(failures, 0) << world.error();
  EXPECT_TRUE(answered && count > 1 && mesh.quad_count > 0 && mesh.vertex_count > 0 && light[99] > 0);
}

// Makes each of an action's allocations fail in turn, until it gets through. `state` must not change until
// then.
void fail_each_allocation(CountingAllocator& allocator, const std::function<mote_result()>& action,
                          const std::function<uint64_t()>& state) {
  const uint64_t before = state();
  size_t most_kept = allocator.live_bytes;
  for (size_t failing = 0;; ++failing) {
    allocator.failing_call = allocator.calls + failing;
    const mote_result result = action();
    const bool failed = allocator.calls > allocator.failing_call;
    allocator.failing_call = SIZE_MAX;
    if (result == MOTE_OK) return;
    ASSERT_TRUE(failed && result == MOTE_OUT_OF_MEMORY) << result;
    ASSERT_EQ(state(), before) << "after allocation " << failing;
    // Room that a failed attempt has kept is not asked for again, which renumbers the rest.
    if (allocator.live_bytes > most_kept) failing = SIZE_MAX;
    most_kept = std::max(most_kept, allocator.live_bytes);
  }
}

// Returns the hashes of the world and of its replay.
std::array<uint64_t, 2> live_a_whole_life(CountingAllocator& allocator, bool with_failures,
                                          size_t& blocks_held) {
  const size_t blocks_before = global_blocks;
  World world;
  const auto state = [&] { return world && world.get_counts()->replay_ticks == 0 ? hash_of(world) : 0; };
  const auto insist = [&](const std::function<mote_result()>& action) {
    if (with_failures) return fail_each_allocation(allocator, action, state);
    EXPECT_EQ(action(), MOTE_OK) << world.error();
  };
  insist([&] {
    World fresh({.particles = 2000,
                 .recording_bytes = 1 << 18,
                 .allocator = allocator.hooks(),
                 .reader = kLooksReader});
    if (!fresh) return says(fresh, "out of memory") ? MOTE_OUT_OF_MEMORY : MOTE_BAD_ARGUMENT;
    world = std::move(fresh);
    return MOTE_OK;
  });
  const std::array<bool, 4> walls{true};
  mote_snapshot snapshot = 0;
  const void* bytes = nullptr;
  size_t count = 0;
  std::array<uint64_t, 2> hashes{};
  const char* spray = R"(effect spray() do emitter do
    count = 9
    particle do speed = rand() end
  end end)";
  insist([&] { return world.load_file("looks.mote"); });
  insist([&] { return world.read_image(world.image_at(0)->path, bytes, count); });
  insist([&] { return set_image(world); });
  insist([&] { return world.load_from_library({"bolt"}); });
  insist([&] { return world.set_font({0, MOTE_FONT_CP437}); });
  insist([&] { return world.play("trail", {}, {}, {.follows_reloads = true}); });
  insist([&] { return world.step(); });
  insist([&] { return world.load_file("looks.mote"); });
  insist([&] { return world.add_import_root("a folder whose name is long enough to allocate"); });
  insist([&] { return define_roll(world); });
  insist([&] { return world.load_source("spray.mote", spray); });
  insist([&] { return world.load_source("busy.mote", kBusyScript); });
  insist([&] { return world.set_walls({0, walls.data(), 2, 2}); });
  insist([&] { return world.advance(0.2); });
  insist([&] { return world.start_recording(); });
  insist([&] { return world.take_snapshot(snapshot); });
  insist([&] { return world.load_source("busy.mote", kBusyScript); });
  insist([&] { return world.advance(0.2); });
  insist([&] { return world.restore_snapshot(snapshot); });
  insist([&] { return world.load_source("spray.mote", spray); });
  insist([&] { return world.advance(0.2); });
  insist([&] {
    const mote_result result = world.load_source("bad.mote", "effect (");
    return result == MOTE_COMPILE_ERROR ? MOTE_OK : result;
  });
  insist([&] { return world.unload("looks.mote"); });
  insist([&] { return world.get_hash(hashes[0]); });
  insist([&] { return world.get_recording(bytes, count); });
  insist([&] { return world.replay(bytes, count); });
  insist([&] { return world.seek(20); });
  insist([&] { return world.seek(5); });
  insist([&] { return world.seek(UINT64_MAX); });
  insist([&] { return world.get_hash(hashes[1]); });
  blocks_held = global_blocks - blocks_before;
  return hashes;
}

TEST(Memory, AllThatAWorldKeepsComesFromTheHost) {
  CountingAllocator allocator;
  size_t blocks_held = 1;
  live_a_whole_life(allocator, false, blocks_held);
  EXPECT_EQ(blocks_held, 0U);
  EXPECT_GT(allocator.calls, 0U);
  EXPECT_EQ(allocator.live_bytes, 0U);
}

TEST(Memory, TheAllocatorMayFailAtAnyCall) {
  CountingAllocator allocator;
  size_t blocks_held = 0;
  const std::array<uint64_t, 2> expected = live_a_whole_life(allocator, false, blocks_held);
  EXPECT_EQ(expected[0], expected[1]);
  EXPECT_EQ(live_a_whole_life(allocator, true, blocks_held), expected);
  EXPECT_EQ(allocator.live_bytes, 0U);
}

TEST(Memory, AReplayAllocatesNothingInTheMiddleOfATick) {
  CountingAllocator allocator;
  World world = world_with_effects({.recording_bytes = 1 << 16, .allocator = allocator.hooks()});
  const auto burn = [](void* user, const mote_value*, mote_value*) {
    const std::array<mote_cell, 50> area{};
    return static_cast<World*>(user)->play("tour", {}, {},
                                           {.area = area.data(), .area_count = area.size()}) == MOTE_OK;
  };
  EXPECT_OK(world, define_extern({0, "burn", burn, &world}));
  EXPECT_OK(world, load_source("a.mote",
                               "extern fn burn()\n@ticks = 0\n"
                               "def on_tick(dt :: float) do @ticks += 1; if @ticks == 3 do burn() end end"));
  step(world, 5);
  const std::string file = recording_of(world);
  EXPECT_OK(world, replay(file.data(), file.size()));
  step(world, 1);
  allocator.failing_call = allocator.calls;
  step(world, 4);
}

}  // namespace
}  // namespace api_test
