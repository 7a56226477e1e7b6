// What a host hands an effect besides its ends: a path, text and list parameters.
#include "sim/stage.h"

namespace mote::test {
namespace {

using lang::TypeKind;

TEST(HostLists, LieSideBySideAndOutlastAnEarlierInstance) {
  Stage stage(R"(
    effect fx do
      emitter do
        delay = 2
        for i in -1..3 do signal :path, path_cell(i).x end
        signal :size, path_size() * 10 + text_size()
        signal :others, area_cell(0).x * 10 + target_at(0).x
        signal :corners, text_min().x * 1000 + text_min().y * 100 + text_max().x * 10 + text_max().y
        count = text_size()
        particle do pos = text_cell(nth); glyph = text_glyph(nth); fg = text_fg(nth); bg = text_bg(nth); lifetime = 1 end
      end
    end)");
  const std::array path{Cell{7, 0}, Cell{8, 0}};
  const std::array area{Cell{5, 5}};
  const std::array targets{Vec2{6, 6}};
  const std::array text{sim::TextCell{{3, 2}, U'g', {255, 254, 253, 252}, {1, 2, 3, 4}},
                        sim::TextCell{{1, 4}, 0x10ffff, {}, {255, 255, 255, 255}}};
  const sim::Play play{.effect = "fx", .area = area, .targets = targets, .path = path, .text = text};
  const sim::Handle earlier = stage.play(play);
  stage.play(play);
  stage.world.kill(earlier);
  const Frame frame = stage.run().back();
  EXPECT_EQ(stage.signalled(), (std::vector<float>{7, 7, 8, 8, 22, 56, 1234}));
  ASSERT_EQ(frame.size(), 2U);
  EXPECT_EQ(std::tuple(frame[0].cell(), frame[0].glyph, frame[0].fg, frame[0].bg),
            std::tuple(Cell{3, 2}, U'g', 0xfffefdfcU, 0x01020304U));
  EXPECT_EQ(std::tuple(frame[1].cell(), frame[1].glyph, frame[1].fg, frame[1].bg),
            std::tuple(Cell{1, 4}, U'\U0010ffff', 0U, kWhite));
}

TEST(HostLists, ReadAsTheTargetWhenLeftOut) {
  EXPECT_EQ(signals_of("signal :a, path_cell(3).x; signal :b, text_cell(0).x; signal :c, text_max().x; "
                       "signal :d, path_size()"),
            (std::vector<float>{10, 10, 10, 0}));
}

TEST(HostLists, ShareTheRoomOfAreas) {
  Stage stage("effect fx do emitter do lifetime = 9 end end", {.area_cells = 6});
  const std::vector<sim::TextCell> text(4);
  const Cell step;
  sim::Handle refused{};
  stage.play({.effect = "fx", .text = text});
  EXPECT_EQ(stage.world.play({.effect = "fx", .path = {&step, 1}}, refused), sim::Status::Full);
}

TEST(HostLists, AreKnownFromTheCode) {
  const Stage stage(R"(
    def last() :: vec2 do path_cell(path_size() - 1) end
    effect beam do signal :at, last().x end
    effect blast do signal :size, area_size end
    effect both do start beam() then blast() end
    effect melt do signal :size, text_size() end)");
  const auto takes = [&](const char* name) {
    const kernel::EffectInfo& effect = *stage.world.find_effect(name);
    return std::tuple(effect.takes_path, effect.takes_area, effect.takes_text);
  };
  EXPECT_EQ(takes("beam"), std::tuple(true, false, false));
  EXPECT_EQ(takes("both"), std::tuple(true, true, false));
  EXPECT_EQ(takes("melt"), std::tuple(false, false, true));
}

TEST(Decoration, ReachesNoCell) {
  Stage stage(
      "effect fx do emitter do count = 9; particle do pos.x += nth; lifetime = 1; look.decoration = nth > 1 "
      "end end end");
  stage.play({.effect = "fx", .report_cells = true});
  EXPECT_EQ(stage.tick().size(), 9U);
  EXPECT_EQ(std::ranges::count(stage.events(), sim::EventKind::Reached, &sim::Event::kind), 2);
}

const char* const kLists = R"(
  effect fx(steps :: []float = [1.0, 3.0]) do
    signal :length, steps.len
    signal :past_the_end, steps[9]
    signal :middle, curve(steps, 0.5)
  end
  effect longer = fx(steps: [0.0, 7.0, 8.0])
  effect outer(steps :: []float = [4.0]) do start fx(steps: steps) then fx(steps: [5.0, 6.0]) end)";

TEST(ListParameters, TakeAnyLengthFromAVariantOrAStart) {
  Stage stage(kLists);
  const auto signals = [&](const char* effect) {
    stage.play({.effect = effect});
    stage.run();
    return stage.signalled();
  };
  EXPECT_EQ(signals("fx"), (std::vector<float>{2, 3, 2}));
  EXPECT_EQ(signals("longer"), (std::vector<float>{3, 8, 7}));
  EXPECT_EQ(signals("outer"), (std::vector<float>{1, 4, 4, 2, 6, 5.5}));
}

TEST(ListParameters, ComeFromTheHostAndGiveTheirRoomBack) {
  Stage stage(kLists);
  for (uint32_t i = 0; i < 200; ++i) {
    const std::vector<uint32_t> items(lang::kMostListItems, i);
    const kernel::Parameter steps{"steps",
                                  {.type = TypeKind::Array, .element = TypeKind::Int, .items = items}};
    stage.play({.effect = "fx", .parameters = {&steps, 1}});
    EXPECT_EQ(stage.world.parameter_of(stage.instance, 0)->value.items.back(),
              std::bit_cast<uint32_t>(static_cast<float>(i)));
    stage.run();
    EXPECT_EQ(stage.signalled(), (std::vector{64.0F, static_cast<float>(i), static_cast<float>(i)}));
    stage.tick();
  }
}

TEST(ListParameters, RefuseWhatDoesNotFit) {
  Stage stage(kLists);
  const std::vector<uint32_t> items(lang::kMostListItems + 1, 0x7fc00000);
  const auto status = [&](TypeKind element, size_t count) {
    const kernel::Value list{
        .type = TypeKind::Array, .element = element, .items = std::span(items).first(count)};
    return stage.world.set_parameter(stage.instance, {"steps", list});
  };
  stage.play({.effect = "fx"});
  EXPECT_EQ(status(TypeKind::Color, 1), sim::Status::WrongType);
  EXPECT_EQ(status(TypeKind::Int, 0), sim::Status::BadValue);
  EXPECT_EQ(status(TypeKind::Int, items.size()), sim::Status::BadValue);
  EXPECT_EQ(status(TypeKind::Float, 1), sim::Status::BadValue);
  EXPECT_THROW(compile("def sum(v :: []float) do t = 0.0\nfor x in v do t += x end\nt end\n"
                       "effect fx(v :: []float = [1.0]) do signal :s, sum(v) end"),
               std::runtime_error);
}

}  // namespace
}  // namespace mote::test
