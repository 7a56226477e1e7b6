#include <array>
#include <cmath>
#include <functional>
#include <stdexcept>

#include "api/harness.h"

namespace api_test {
namespace {

// Defines `extern fn poke() -> int`.
void define_poke(World& world, std::function<bool(mote_value&)>& poke) {
  const auto function = [](void* user, const mote_value*, mote_value* result) {
    return (*static_cast<std::function<bool(mote_value&)>*>(user))(*result);
  };
  EXPECT_OK(world, define_extern({0, "poke", function, &poke, MOTE_INT}));
  EXPECT_OK(world, load_source("poke.mote", "extern fn poke() -> int\ndef go() :: int do\n  poke()\nend"));
}

TEST(Scripts, CallAndAreCalled) {
  std::string printed;
  World world({.print = [](void* user, const char* line,
                           size_t bytes) { static_cast<std::string*>(user)->append(line, bytes); },
               .print_user = &printed});
  constexpr std::array<mote_type, 2> kTypes{MOTE_TEXT, MOTE_FLOAT};
  const auto weigh = [](void*, const mote_value* arguments, mote_value* result) {
    result->x = static_cast<double>(std::strlen(arguments[0].text)) * arguments[1].x;
    return true;
  };
  const char* source = R"(
    extern fn weigh(name: string, each: float) -> float = "game.weigh"
    def judge(name :: string, each :: float) :: (float, string) do
      print("judging #{name}")
      return weigh(name, each), name.upper()
    end)";
  EXPECT_EQ(world.load_source("judge.mote", source), MOTE_COMPILE_ERROR);
  EXPECT_OK(world,
            define_extern({0, "game.weigh", weigh, nullptr, MOTE_FLOAT, kTypes.data(), kTypes.size()}));
  EXPECT_OK(world, load_source("judge.mote", source));
  std::array<mote_value, 3> results{};
  EXPECT_OK(world, call("judge", {{.type = MOTE_TEXT, .text = "orc"}, {MOTE_INT, 2}}, results.data(), 3));
  EXPECT_EQ(results[0].x, 6);
  EXPECT_STREQ(results[1].text, "ORC");
  EXPECT_EQ(results[2].type, MOTE_VOID);
  EXPECT_EQ(printed, "judging orc");
  EXPECT_EQ(world.call("judge"), MOTE_WRONG_TYPE);
  EXPECT_EQ(world.call("jury"), MOTE_UNKNOWN_NAME);
}

TEST(Scripts, SeeInputDrawAndPlayEffects) {
  World world = world_with_effects();
  EXPECT_OK(world, load_source("game.mote", R"(
    def on_tick(dt :: float) do
      if key_pressed(:space) do play(:dart, vec2(mouse_x(), 0), vec2(7, 0)) end
    end
    def on_draw() do draw_text("hi", 0, 0, 1, 0xffffffff) end)"));
  EXPECT_OK(world, send_input({0, MOTE_INPUT_MOUSE, 0, 3, 0}));
  EXPECT_OK(world, send_input({0, MOTE_INPUT_KEY, mote_key_number("space"), 1}));
  EXPECT_OK(world, send_input({0, MOTE_INPUT_KEY, mote_key_number("space"), 0}));
  EXPECT_OK(world, advance(0.1));
  EXPECT_EQ(row_of(world), "hi...*..");
  EXPECT_OK(world, load_source("game.mote", "effect quiet() do end"));
  EXPECT_OK(world, advance(0.05));
  EXPECT_EQ(row_of(world), "......*.");
}

TEST(Scripts, AFaultHasAPlaceAndTheWorldGoesOn) {
  World world = world_with_effects({.script_steps = 10000});
  EXPECT_OK(world,
            load_source("spin.mote", "def spin() do\n  while true do end\nend\ndef on_tick() do spin() end"));
  play(world, "dart");
  EXPECT_EQ(world.advance(0.1), MOTE_SCRIPT_FAULT);
  EXPECT_TRUE(says(world, "spin.mote:2"));
  EXPECT_EQ(world.diagnostic_at(0)->line, 2U);
  EXPECT_STREQ(world.diagnostic_at(2)->message, "in on_tick");
  EXPECT_EQ(row_of(world), "..*.....");
  EXPECT_EQ(world.load_source("spin.mote", "assert(false)"), MOTE_SCRIPT_FAULT);
}

TEST(Scripts, AnExternMaySteerButNotDrive) {
  World world = world_with_effects();
  std::function<bool(mote_value&)> poke = [&](mote_value& result) {
    mote_snapshot snapshot = 0;
    for (const mote_result refused : {world.advance(1), world.step(), world.load_library(), world.call("go"),
                                      world.take_snapshot(snapshot), mote_destroy(world.get())}) {
      EXPECT_EQ(refused, MOTE_NOT_NOW);
    }
    result.integer = static_cast<int64_t>(play(world, "dart"));
    return true;
  };
  define_poke(world, poke);
  mote_value dart{};
  EXPECT_OK(world, call("go", {}, &dart));
  EXPECT_TRUE(world.is_playing(static_cast<mote_instance>(dart.integer)));
}

TEST(Scripts, AnExternThatFailsIsAFault) {
  World world;
  std::function<bool(mote_value&)> poke;
  define_poke(world, poke);
  const std::vector<std::pair<decltype(poke), const char*>> failures{
      {[](mote_value& result) { return (result.text = "no mana") == nullptr; }, "no mana"},
      {[](mote_value& result) { return (result.type = MOTE_TEXT) != 0; }, "type"},
      {[](mote_value&) -> bool { throw std::runtime_error("oops"); }, "exception"}};
  for (const auto& [failure, words] : failures) {
    poke = failure;
    EXPECT_EQ(world.call("go"), MOTE_SCRIPT_FAULT);
    EXPECT_TRUE(says(world, words));
    EXPECT_TRUE(says(world, "poke.mote:3"));
  }
}

TEST(Snapshots, PutBackEffectsScriptDrawingAndSources) {
  World world = world_with_effects();
  EXPECT_OK(world, load_source("game.mote", R"(
    @n = 0
    def on_tick() do @n += 1 end
    def on_draw() do draw_text("#{@n}", 0, -30, 1, 0xffffffff) end)"));
  play(world, "spray");
  EXPECT_OK(world, advance(0.21));
  mote_snapshot snapshot = 0;
  EXPECT_OK(world, take_snapshot(snapshot));
  const auto future = [&] {
    play(world, "spray");
    EXPECT_OK(world, advance(0.207));
    return hash_of(world);
  };
  const uint64_t first = future();
  EXPECT_OK(world, load_source("effects.mote", "effect other() do end"));
  EXPECT_OK(world, restore_snapshot(snapshot));
  EXPECT_EQ(glyphs_in(world, {0, -30, 3, 1}), "12.");
  EXPECT_EQ(future(), first);
  EXPECT_OK(world, free_snapshot(snapshot));
  EXPECT_EQ(world.restore_snapshot(snapshot), MOTE_STALE_HANDLE);
  EXPECT_EQ(world.free_snapshot(snapshot), MOTE_STALE_HANDLE);
}

TEST(Scripts, SeeTheScreenTheFocusAndGamepads) {
  World world;
  EXPECT_OK(world, load_source("a.mote", R"(
    @seen = ""
    def on_tick(dt :: float) do
      @seen = "#{screen_width()} #{window_focused()} #{gamepad_axis(1, 2)} #{gamepad_button_down(1, 5)}"
    end
    def seen() :: string do @seen end)"));
  for (const mote_input& input :
       {mote_input{0, MOTE_INPUT_SCREEN, 0, 320, 200}, mote_input{0, MOTE_INPUT_FOCUS},
        mote_input{0, MOTE_INPUT_GAMEPAD, 0, 1, 0, 1}, mote_input{0, MOTE_INPUT_GAMEPAD_AXIS, 2, -0.5, 0, 1},
        mote_input{0, MOTE_INPUT_GAMEPAD_BUTTON, 5, 1, 0, 1}}) {
    EXPECT_OK(world, send_input(input));
  }
  step(world, 1);
  mote_value seen{};
  EXPECT_OK(world, call("seen", {}, &seen));
  EXPECT_STREQ(seen.text, "320 false -0.5 true");
}

TEST(Scripts, AreNotCalledWithNaN) {
  World world;
  EXPECT_OK(world, load_source("a.mote", "def half(x :: float) :: float do x / 2 end"));
  EXPECT_EQ(world.call("half", {{.type = MOTE_FLOAT, .x = NAN}}), MOTE_BAD_ARGUMENT);
}

TEST(Callbacks, NothingThatTheyThrowGetsOut) {
  World world = world_with_effects({.print = [](void*, const char*, size_t) { throw 1; }});
  EXPECT_EQ(world.skip(play(world, "dart"), 99, [](const mote_event&) { throw 2; }), MOTE_EXCEPTION);
  EXPECT_EQ(world.load_source("a.mote", "print(1)"), MOTE_EXCEPTION);
  EXPECT_TRUE(says(world, "`print`"));
  std::function<bool(mote_value&)> poke = [](mote_value&) -> bool { throw 3; };
  define_poke(world, poke);
  EXPECT_EQ(world.call("go"), MOTE_SCRIPT_FAULT);
  step(world, 1);

  const mote_allocator throwing{[](void*, size_t, size_t) -> void* { throw 4; },
                                [](void*, void*, size_t, size_t) {}};
  EXPECT_FALSE(World({.allocator = throwing}));
}

TEST(Snapshots, OfAnotherWorldAreRefused) {
  std::array<World, 2> worlds;
  std::array<mote_snapshot, 2> snapshots{};
  EXPECT_OK(worlds[0], take_snapshot(snapshots[0]));
  EXPECT_OK(worlds[1], take_snapshot(snapshots[1]));
  EXPECT_EQ(worlds[0].restore_snapshot(snapshots[1]), MOTE_STALE_HANDLE);
}

}  // namespace
}  // namespace api_test
