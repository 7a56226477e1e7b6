#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "script/rig.h"
#include "support/effort.h"
#include "support/patterns.h"

namespace mote::script::test {
namespace {

using lang::TypeKind;

bool mentions(const std::string& report, std::string_view part) {
  return report.find(part) != std::string::npos;
}

class CountingMemory : public Memory {
 public:
  size_t allocations = 0;
  size_t bytes = 0;
  size_t fail_at = SIZE_MAX;

 private:
  void* do_allocate(size_t size, size_t alignment) override {
    if (allocations++ == fail_at) throw std::bad_alloc();
    bytes += size;
    return std::pmr::new_delete_resource()->allocate(size, alignment);
  }
  void do_deallocate(void* block, size_t size, size_t alignment) override {
    bytes -= size;
    std::pmr::new_delete_resource()->deallocate(block, size, alignment);
  }
  bool do_is_equal(const Memory& other) const noexcept override { return this == &other; }
};

// Stores strings in every kind of place. All that it holds repeats every 1,000 ticks.
constexpr std::string_view kHoarder = R"(
defstruct Tag do
  text :: string
  notes :: []string
end
enum Mail { Letter(string), Nothing }
@n = 0
@name = ""
@kept :: persistent = ""
@tags = array_fixed(4, Tag{ text: "", notes: [""] })
@mail = Mail.Nothing
@list = [""]
@log = str_builder_new()

def on_tick(dt :: float) do
  @n = (@n + 1) % 1000
  before = @name
  @name = "tick #{@n}"
  case @n % 5 do
    when 0 -> @kept = persist_copy(before + @name)
    when 1 -> @tags[@n % 4] = Tag{ text: before, notes: [before, "x".repeat(@n % 50)] }
    when 2 -> @mail = if @n % 2 == 0 do Mail.Letter(before + "!") else Mail.Nothing end
    when 3 -> @log = str_builder_new()
    _ -> @list = [before]
  end
  str_builder_append(@log, before)
  @list.push(before)
  assert(before == "" or before.starts_with("tick "))
end
)";

TEST(Memory, AMillionTicksEndWithTheMemoryOfAThousand) {
  CountingMemory memory;
  Rig rig({.limits = {.frame_bytes = 2048, .script_bytes = 4096, .persistent_bytes = 2048}}, true, &memory);
  ASSERT_EQ(rig.start(kHoarder), "");
  const size_t allocations = memory.allocations;
  ASSERT_EQ(rig.tick(1000), "");
  const Usage early = rig.machine.usage();
  ASSERT_EQ(rig.tick(static_cast<int>(testing_support::effort(999'000, 39'000))), "");
  const Usage late = rig.machine.usage();
  EXPECT_GT(early.script_bytes, 0U);
  EXPECT_EQ(late.frame_bytes, 0U);
  EXPECT_EQ(late.script_bytes, early.script_bytes);
  EXPECT_EQ(late.persistent_bytes, early.persistent_bytes);
  EXPECT_EQ(memory.allocations, allocations);
}

TEST(Memory, ContentsDoNotDependOnHowOftenTheyAreMoved) {
  Rig cramped({.limits = {.frame_bytes = 1024, .script_bytes = 2816, .persistent_bytes = 1024}});
  Rig roomy;
  ASSERT_EQ(cramped.start(kHoarder) + roomy.start(kHoarder), "");
  for (int tick = 0; tick < 2000; ++tick) {
    ASSERT_EQ(cramped.tick() + roomy.tick(), "");
    ASSERT_EQ(cramped.machine.hash(), roomy.machine.hash()) << tick;
  }
}

TEST(Memory, AFaultLeaksNothingWhereverItStrikes) {
  for (uint64_t steps = 200; steps < 900; steps += 7) {
    Rig rig({.limits = {.steps = steps}});
    ASSERT_EQ(rig.start(R"(
      @rows = [[""]]
      def empty() do @rows = [[""]] end
      def on_tick(dt :: float) do
        while true do @rows = [["a#{dt}", "b#{dt}"], @rows[0]] end
      end)"),
              "");
    const size_t before = rig.machine.usage().script_bytes;
    ASSERT_TRUE(mentions(rig.tick(), "ran too long"));
    ASSERT_EQ(rig.machine.call("empty"), Status::Ok);
    ASSERT_EQ(rig.machine.usage().script_bytes, before) << steps;
    ASSERT_EQ(rig.machine.usage().frame_bytes, 0U) << steps;
  }
}

TEST(Memory, AFailedAllocationLeavesTheOldProgramRunning) {
  const std::string source =
      "@n :: persistent = 0\ndef on_tick(dt :: float) do @n += 1 end\n"
      "def on_draw() do print(@n) end\n";
  CountingMemory memory;
  {
    Rig rig({}, true, &memory);
    ASSERT_EQ(rig.start(source), "");
    int failures = 0;
    for (bool loaded = false; !loaded;) {
      memory.fail_at = memory.allocations + static_cast<size_t>(failures);
      try {
        loaded = rig.start(source).empty();
      } catch (const std::bad_alloc&) {
        ASSERT_EQ(rig.tick(), "");
        ASSERT_EQ(rig.take_output(), std::to_string(++failures));
      }
    }
    EXPECT_GT(failures, 2);
  }
  EXPECT_EQ(memory.bytes, 0U);
}

TEST(Reload, KeepsPersistentVariablesByNameAndType) {
  Rig rig;
  ASSERT_EQ(rig.start(R"(
    defstruct Save do
      name :: string
      mood :: atom
    end
    defstruct Spot do x :: int end
    @score :: persistent = 1
    @saves :: persistent = [Save{ name: "a#{1}", mood: :calm }]
    @retyped :: persistent = 1
    @spot :: persistent = Spot{ x: 1 }
    @dropped :: persistent = "x".repeat(5000)
    @level = 1
    def on_init() do
      @score = 50
      @level = 9
    end
    def on_unload() do print("bye") end)"),
            "");
  ASSERT_EQ(rig.start(R"(
    @other = [[:first], [:second]]
    defstruct Save do
      name :: string
      mood :: atom
    end
    defstruct Spot do y :: int end
    @level = 2
    @saves :: persistent = [Save{ name: "fresh", mood: :new }]
    @score :: persistent = 2
    @retyped :: persistent = 2.5
    @spot :: persistent = Spot{ y: 2 }
    def on_init() do print("only the first time") end
    def on_tick(dt :: float) do
      @saves.push(@saves[0])
      print("#{@score} #{@level} #{@retyped} #{@spot} #{@saves[1]}")
    end)"),
            "");
  ASSERT_EQ(rig.tick(), "");
  EXPECT_EQ(rig.take_output(), R"(bye 50 2 2.5 Spot{y: 2} Save{name: "a1", mood: :calm})");
  EXPECT_LT(rig.machine.usage().persistent_bytes, 5000U);
}

TEST(Reload, ManyTimesTakesNoMoreMemory) {
  CountingMemory memory;
  Rig rig({}, true, &memory);
  std::vector<size_t> used;
  for (int i = 0; i < 20; ++i) {
    ASSERT_EQ(rig.start(kHoarder), "");
    ASSERT_EQ(rig.tick(10), "");
    used.push_back(memory.bytes + rig.machine.usage().script_bytes + rig.machine.usage().persistent_bytes);
  }
  EXPECT_EQ(used[19], used[2]);
}

TEST(Reload, AFileThatDoesNotLoadLeavesTheOldProgramRunning) {
  Rig rig;
  ASSERT_EQ(rig.start("def on_draw() do print(1) end\ndef on_unload() do print(2) end"), "");
  EXPECT_NE(rig.start("def on_draw() do print( end"), "");
  EXPECT_NE(rig.start("extern fn nowhere() -> void"), "");
  ASSERT_EQ(rig.tick(), "");
  EXPECT_EQ(rig.take_output(), "1");
}

TEST(Reload, StartsAfreshAfterAStartThatFaulted) {
  Rig rig;
  EXPECT_NE(rig.start("@n :: persistent = 1 / 0"), "");
  ASSERT_EQ(rig.start("@n :: persistent = 7\ndef on_init() do print(@n) end"), "");
  EXPECT_EQ(rig.take_output(), "7");
}

TEST(Call, PassesArgumentsAndResults) {
  Rig rig;
  ASSERT_EQ(rig.start(R"(
    def mix(n :: int, x :: float, at :: vec2, text :: string, how :: atom) :: (string, vec2, bool, atom) do
      return "#{text} #{n}", at * x, how == :fast, how
    end
    def both(a :: string, b :: string) :: string do a + b end
    defp hidden() do end)"),
            "");
  const std::array<Value, 5> arguments{{{TypeKind::Int, 3},
                                        {TypeKind::Int, 2},
                                        {.type = TypeKind::Vec2, .x = 1, .y = 4},
                                        {.type = TypeKind::String, .text = "hi"},
                                        {.type = TypeKind::Atom, .text = "fast"}}};
  ASSERT_EQ(rig.machine.call("mix", arguments), Status::Ok);
  const std::span<const Value> results = rig.machine.results();
  ASSERT_EQ(results.size(), 4U);
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): C hosts rely on the terminator.
  EXPECT_STREQ(results[0].text.data(), "hi 3");
  EXPECT_EQ(results[1].y, 8);
  EXPECT_EQ(results[2].integer, 1);
  EXPECT_EQ(results[3].text, "fast");

  for (int i = 0; i < 12; ++i)
    ASSERT_EQ(rig.machine.call("both", std::array{results[0], results[0]}), Status::Ok);
  EXPECT_EQ(results[0].text.size(), 4U << 12);
  EXPECT_TRUE(results[0].text.ends_with("hi 3hi 3"));

  EXPECT_EQ(rig.machine.call("both", std::span(arguments).first(2)), Status::WrongArguments);
  EXPECT_EQ(rig.machine.call("both"), Status::WrongArguments);
  EXPECT_EQ(rig.machine.call("hidden"), Status::UnknownFunction);
}

TEST(Call, FromInsideTheHostIsRefused) {
  struct CallingHost : Host {
    void print(std::string_view /*line*/) override { status = machine->tick(); }
    Machine* machine = nullptr;
    Status status = Status::Ok;
  } host;
  Machine machine(host);
  host.machine = &machine;
  Diagnostics diagnostics;
  EXPECT_EQ(machine.tick(), Status::UnknownFunction);
  ASSERT_TRUE(machine.load(compile_source("print(1)", "test.mote", {}, diagnostics), diagnostics));
  EXPECT_EQ(machine.start(), Status::Ok);
  EXPECT_EQ(host.status, Status::Busy);
}

TEST(Input, APressShowsForOneTickAndItsDrawing) {
  Rig rig;
  ASSERT_EQ(rig.start(R"(
    def on_draw() do
      print("#{key_down(:a)},#{key_pressed(65)},#{mouse_pressed(:right)},#{mouse_down(1)},#{mouse_x()}")
      print("#{gamepad_axis(1, 2)},#{gamepad_button_pressed(1, 7)},#{gamepad_button_down(1, 7)},#{window_focused()}")
    end)"),
            "");
  Input& input = rig.machine.input();
  input.keys.set(*key_number("a"), true);
  input.mouse.set(1, true);
  input.mouse.set(1, false);
  input.mouse_x = 2.5;
  input.focused = false;
  input.gamepads[1] = {.available = true, .axes = {0, 0, -1}};
  input.gamepads[1].buttons.set(7, true);
  ASSERT_EQ(rig.tick(2), "");
  EXPECT_EQ(rig.take_output(),
            "true,true,true,false,2.5 -1,true,true,false true,false,false,false,2.5 -1,false,true,false");
}

TEST(Snapshot, RestoresAcrossAReload) {
  Rig rig;
  const std::shared_ptr<const Snapshot> blank = rig.machine.snapshot();
  ASSERT_EQ(rig.start(std::string(kHoarder) + "def on_draw() do print(rand()) end"), "");
  ASSERT_EQ(rig.tick(33), "");
  const std::shared_ptr<const Snapshot> snapshot = rig.machine.snapshot();
  const uint64_t hash_then = rig.machine.hash();
  rig.take_output();
  ASSERT_EQ(rig.tick(40), "");
  const std::string output = rig.take_output();
  const uint64_t hash_later = rig.machine.hash();
  EXPECT_NE(hash_later, hash_then);

  ASSERT_EQ(rig.start("@junk = array_fixed(1000, 7)"), "");
  rig.machine.restore(*snapshot);
  EXPECT_EQ(rig.machine.hash(), hash_then);
  ASSERT_EQ(rig.tick(40), "");
  EXPECT_EQ(rig.take_output(), output);
  EXPECT_EQ(rig.machine.hash(), hash_later);

  rig.machine.restore(*blank);
  EXPECT_FALSE(rig.machine.started());
  EXPECT_EQ(rig.machine.usage().script_bytes, 0U);
}

TEST(Chance, FollowsTheSeed) {
  const auto first_number = [](uint32_t seed) {
    Rig rig({.seed = seed});
    rig.start("print(rand())");
    return rig.take_output();
  };
  EXPECT_EQ(first_number(0), "0.883311");
  EXPECT_NE(first_number(1), first_number(0));
}

TEST(Limits, CallDepth) {
  const auto nest = [](int calls) {
    return Rig().start(
        "defp down(n :: int) :: int do if n == 1 do 1 else up(n - 1) + 1 end end\n"
        "defp up(n :: int) :: int do if n == 1 do 1 else down(n - 1) + 1 end end\n"
        "up(" +
        std::to_string(calls) + ")");
  };
  EXPECT_EQ(nest(1000), "");
  EXPECT_TRUE(mentions(nest(1002), "more than 1000 levels"));
  const std::string direct = "defp f(n :: int) :: int do if n == 1 do 1 else f(n - 1) + 1 end end\n";
  EXPECT_EQ(Rig().start(direct + "f(1000)"), "");
  EXPECT_TRUE(mentions(Rig().start(direct + "f(1001)"), "more than 1000 levels"));
  EXPECT_TRUE(
      mentions(Rig({.limits = {.stack_bytes = 4096}}).start(direct + "f(1000)"), "more than 4096 bytes"));
}

TEST(Limits, Steps) {
  const std::string source = "a = array_fixed(1000, 1)\nfor i in 0..a.len do a[i] += i end";
  Rig free;
  ASSERT_EQ(free.start(source), "");
  const uint64_t steps = free.machine.usage().steps;
  EXPECT_EQ(Rig({.limits = {.steps = steps}}).start(source), "");
  EXPECT_TRUE(mentions(Rig({.limits = {.steps = steps - 1}}).start(source), "ran too long"));
}

TEST(Limits, Arenas) {
  const std::array<std::pair<std::string, size_t>, 3> arenas{
      {{"frame", 1}, {"script", 4}, {"persistent", 16}}};
  for (const auto& [name, mebibytes] : arenas) {
    const auto fill = [&name](size_t slots) {
      return Rig().start("a :: " + name + " = array_fixed(" + std::to_string(slots) + ", 0)");
    };
    // An array has 40 bytes of its own.
    const size_t room = ((mebibytes << 20) - 40) / 8;
    EXPECT_EQ(fill(room), "");
    EXPECT_TRUE(mentions(fill(room + 1), "the " + name + " arena is full"));
  }
}

// Each program is small, or merely long, and must not take the compiler's time or memory with it.
TEST(Limits, ProgramsThatWouldExplode) {
  std::string doubling = "defp f0(n :: int) :: int do n + 1 end\n";
  std::string variants = "defstruct S0 do n :: string end\n";
  for (int i = 1; i <= 60; ++i) {
    const std::string last = std::to_string(i - 1);
    doubling += "defp f" + std::to_string(i) + "(n :: int) :: int do f" + last + "(f" + last + "(n)) end\n";
    if (i <= 14) variants += "enum S" + std::to_string(i) + " { A(S" + last + "), B(S" + last + ") }\n";
  }
  EXPECT_TRUE(mentions(Rig({.limits = {.steps = 100'000}}).start(doubling + "f60(0)"), "ran too long"));
  EXPECT_TRUE(mentions(Rig().start(variants + "def f(s :: S14) do end"), "test.mote:"));

  std::string wide = "defstruct W0 do n :: int = 1 end\n";
  for (int i = 1; i <= 10; ++i) {
    const std::string last = "W" + std::to_string(i - 1);
    wide += "defstruct W" + std::to_string(i) + " do\na :: " + last + " = " + last + "{}\nb :: " + last +
            " = " + last + "{}\nend\n";
  }
  for (int i = 0; i < 62; ++i) wide += "w" + std::to_string(i) + " = W10{}\n";
  EXPECT_EQ(Rig().start(wide), "");
  EXPECT_TRUE(mentions(Rig().start(wide + "one_more = W10{}"), "locals take more than"));
}

TEST(Limits, ModuleVariables) {
  const auto variables = [](size_t count) {
    using testing_support::times;
    return "defstruct S0 do x :: int end\n" + times(10, "defstruct S& do a :: S$, b :: S$ end\n") +
           "def make() do S10{} end\n" + times(count, "@g$ = make()\n");
  };
  EXPECT_EQ(Rig().start(variables(1023)), "");
  EXPECT_TRUE(mentions(Rig().start(variables(1025)), "more than 8388608 bytes"));
}

// Or a loop of them would take many times as long to reach the limit as a loop of sums.
TEST(Limits, SlowWorkCostsMoreSteps) {
  const auto runs_too_long = [](const std::string& statement) {
    const std::string loop =
        "x = 1.5\nnames = array_fixed(8, \"a\")\nfor _i in 0..1000 do " + statement + " end";
    return mentions(Rig({.limits = {.steps = 20'000}}).start(loop), "ran too long");
  };
  EXPECT_FALSE(runs_too_long("x = floor(x) * 0.9 + 1.0"));
  for (const char* slow : {"x = pow(x, 0.9)", "x = sin(x)", "x = x % 0.7", "names = copy_to_script(names)"})
    EXPECT_TRUE(runs_too_long(slow)) << slow;
}

TEST(Pool, AgreesWithTheSameArithmeticInCpp) {
  Rig rig;
  ASSERT_EQ(rig.start(R"(
    defstruct Ember do
      x :: float = 0.0
      y :: float = 0.0
      dx :: float = 0.0
      dy :: float = 0.0
      heat :: float = 0.0
    end
    @embers :: script = array_fixed(128, Ember{})

    defp kindle(angle :: float) do
      for slot in 0..@embers.len do
        if @embers.get(slot).heat > 0.0 do continue end
        @embers.set(slot, Ember{ x: 50.0, y: 60.0, dx: 90.0 * cos(angle), dy: 90.0 * sin(angle), heat: 0.51 })
        return
      end
    end
    def on_init() do
      for n in 0..200 do kindle(n * tau / 200) end
    end
    def on_tick(dt :: float) do
      slot = 0
      while slot < @embers.len do
        e :: frame = @embers.get(slot)
        if e.heat > 0.0 do
          dx :: frame = e.dx * 0.9
          dy :: frame = (e.dy + 150.0 * dt) * 0.9
          @embers.set(slot, e with { x: e.x + dx * dt, y: e.y + dy * dt, dx: dx, dy: dy, heat: e.heat - dt })
        end
        slot = slot + 1
      end
    end
    def on_draw() do
      for e in @embers do
        if e.heat > 0.0 do draw_circle(e.x, e.y, 4.0 * e.heat, :white) end
      end
    end)"),
            "");
  ASSERT_EQ(rig.tick(40), "");
  ASSERT_EQ(rig.host.draws.size(), 30U * 128);
  for (size_t n = 0; n < 128; ++n) {
    const double angle = static_cast<double>(n) * 6.283185307179586 / 200;
    std::array at{50.0, 60.0};
    std::array speed{90 * std::cos(angle), 90 * std::sin(angle)};
    for (size_t tick = 0; tick < 30; ++tick) {
      speed = {speed[0] * 0.9, (speed[1] + 150.0 / 60) * 0.9};
      at = {at[0] + speed[0] / 60, at[1] + speed[1] / 60};
      const auto& drawn = rig.host.draws[tick * 128 + n].args;
      ASSERT_NEAR(drawn[0], at[0], 1e-9);
      ASSERT_NEAR(drawn[1], at[1], 1e-9);
      ASSERT_NEAR(drawn[2], 4 * (0.51 - static_cast<double>(tick + 1) / 60), 1e-9);
    }
  }
}

TEST(Pool, TheBenchmarkRunsInLanesAtASteadyState) {
  Rig rig;
  ASSERT_EQ(rig.start(read_file(MOTE_SOURCE_DIR "/bench/scripts/pool.mote")), "");
  ASSERT_EQ(rig.machine.call("resize", std::array{Value{TypeKind::Int, 1200}}), Status::Ok);
  ASSERT_EQ(rig.tick(240), "");
  EXPECT_EQ(rig.machine.usage().lane_passes, 240U * 1200);
  ASSERT_EQ(rig.machine.call("census"), Status::Ok);
  // Sparks live for seven eighths of the ring's time, on average.
  EXPECT_NEAR(static_cast<double>(rig.machine.results()[0].integer), 1050, 10);
}

TEST(Examples, AClickFiresSparksThatThenDieOut) {
  Rig rig;
  ASSERT_EQ(rig.start(read_file(MOTE_SOURCE_DIR "/examples/sparks.mote")), "");
  rig.machine.input().mouse_x = 100;
  rig.machine.input().mouse.set(0, true);
  ASSERT_EQ(rig.tick(), "");
  ASSERT_EQ(rig.host.draws.size(), 1U + 2 * 260);
  EXPECT_NEAR(rig.host.draws.back().args[0], 100, 7);
  EXPECT_EQ(rig.machine.usage().lane_passes, 2048U);
  for (int tick = 0; tick < 120; ++tick) ASSERT_EQ(rig.machine.tick(), Status::Ok);
  rig.take_output();
  ASSERT_EQ(rig.tick(), "");
  EXPECT_EQ(rig.take_output(), "clear #80a14ff");
}

TEST(Examples, SkyguardCanBeScoredInAndLost) {
  Rig rig;
  ASSERT_EQ(rig.start(read_file(MOTE_SOURCE_DIR "/examples/skyguard.mote")), "");
  Input& input = rig.machine.input();
  const auto click_and_wait = [&](int ticks) {
    input.mouse.set(0, true);
    input.mouse.set(0, false);
    for (int tick = 0; tick < ticks; ++tick) rig.machine.tick();
    const std::string fault = rig.tick();
    return fault + rig.host.lines.back();
  };
  EXPECT_TRUE(mentions(click_and_wait(60), "Score 0"));
  const auto meteor = std::ranges::find(rig.host.draws, DrawKind::Circle, &DrawCall::kind);
  ASSERT_NE(meteor, rig.host.draws.end());
  input.mouse_x = meteor->args[0];
  input.mouse_y = meteor->args[1];
  EXPECT_TRUE(mentions(click_and_wait(1), "Score 1"));
  EXPECT_TRUE(mentions(click_and_wait(900), "The town has fallen"));
  EXPECT_TRUE(mentions(click_and_wait(1), "Shields 3"));
}

}  // namespace
}  // namespace mote::script::test
