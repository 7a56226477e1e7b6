#include "oracle/plain/trial.h"

#include <algorithm>
#include <deque>

#include "oracle/plain/sighting.h"

namespace mote::oracle {
namespace {

constexpr int32_t kMapSide = 24;

class Game {
 public:
  Game(const Compiled& compiled, const Trial& trial, Dice& dice)
      : compiled_(compiled), trial_(trial), dice_(dice), plain_(*compiled.module) {
    for (const kernel::Isa isa : isas_) {
      engines_.emplace_back(sim::Config{.particles = trial.capacity,
                                        .instances = 64,
                                        .emitters = trial.capacity,
                                        .events = 4 * trial.capacity,
                                        .area_cells = 1024,
                                        .reached_cells = 4 * trial.capacity,
                                        .isa = isa,
                                        .tasks = trial.tasks});
      engines_.back().load("test", compiled.program);
    }
  }

  Verdict run() {
    lay_out_map();
    play(trial_.effects[0]);
    for (uint32_t step = 0; step < trial_.steps && verdict_.difference.empty(); ++step) {
      while (handles_.size() < trial_.instances && dice_.one_in(step == 0 ? 2 : 5))
        play(trial_.effects[dice_.below(trial_.effects.size())]);
      for (uint64_t tag = 0; trial_.meddles && tag < handles_.size(); ++tag) {
        if (plain_.playing(tag) && !overflowed()) meddle(tag);
      }
      if (trial_.meddles && dice_.one_in(30)) go_ahead_and_back(engines_[dice_.below(engines_.size())]);
      for (sim::World& engine : engines_) engine.step();
      if (overflowed()) break;
      plain_.advance_to(engines_[0].now());
      compare(step);
      if (verdict_.particles >= trial_.enough) break;
    }
    return verdict_;
  }

 private:
  void lay_out_map() {
    const uint32_t sparseness = dice_.pick({0U, 4U, 12U, 40U});
    Dice cells(dice_.below(256));
    for (size_t i = 0; i < walls_.size(); ++i) {
      walls_[i] = sparseness != 0 && cells.one_in(sparseness) ? 1 : 0;
      sight_[i] = cells.one_in(6) ? 0 : 1;
    }
    const auto grid = [](const uint8_t* bytes) { return Grid{bytes, kMapSide, kMapSide, 1, kMapSide}; };
    const Terrain terrain{grid(sparseness != 0 ? walls_.data() : nullptr),
                          grid(dice_.one_in(4) ? sight_.data() : nullptr), dice_.one_in(4)};
    const Rect bounds = dice_.pick<Rect>({{0, 0, kMapSide, kMapSide}, {}, {-20, -10, 80, 50}});
    plain_.set_terrain(terrain);
    plain_.set_bounds(bounds);
    for (sim::World& engine : engines_) {
      engine.set_terrain(terrain);
      engine.set_bounds(bounds);
    }
  }

  Cell any_cell() { return {dice_.between(4, kMapSide - 5), dice_.between(4, kMapSide - 5)}; }

  Vec2 any_point() {
    const Cell cell = any_cell();
    const float nudge = dice_.pick({0.0F, 0.0F, 0.5F, 0.3F});
    return {static_cast<float>(cell.x) + nudge, static_cast<float>(cell.y) - nudge};
  }

  std::span<const uint32_t> any_items(lang::TypeKind element) {
    std::vector<uint32_t>& items = lists_.emplace_back(dice_.pick({1U, 2U, 5U, 64U}));
    for (uint32_t i = 0; i < items.size(); ++i) {
      items[i] = element == lang::TypeKind::Float ? std::bit_cast<uint32_t>(0.3F * static_cast<float>(i))
                 : element == lang::TypeKind::Int ? i % 7 - 1
                                                  : derive(static_cast<uint32_t>(lists_.size()), i);
    }
    return items;
  }

  sim::TextCell any_text() {
    const auto shade = static_cast<uint8_t>(dice_.below(256));
    return {any_cell(),
            dice_.pick<uint32_t>({'a', ' ', 0x2591, 0x1f525}),
            {shade, 2, 3, 255},
            {4, shade, 6, shade}};
  }

  kernel::Parameter any_parameter(const kernel::EffectInfo& effect) {
    kernel::Parameter parameter = effect.parameters[dice_.below(effect.parameters.size())];
    kernel::Value& value = parameter.value;
    value.integer =
        value.type == lang::TypeKind::Bool ? 1 - value.integer : value.integer ^ dice_.between(1, 3);
    value.real *= dice_.pick({0.5F, 1.25F, 0.0F});
    value.color ^= 0x3355aa11;
    value.vec2 = any_point();
    value.text =
        value.type == lang::TypeKind::Atom ? dice_.pick({"stop", "add", "bounce"}) : dice_.pick({"xé░", ""});
    if (value.type == lang::TypeKind::Array) value.items = any_items(value.element);
    return parameter;
  }

  void play(std::string_view name) {
    const kernel::EffectInfo& effect = *effects_.emplace_back(engines_[0].find_effect(name));
    std::vector<Cell> area(dice_.pick({0U, 0U, 1U, 12U}));
    std::vector<Vec2> targets(dice_.pick({0U, 0U, 3U}));
    std::vector<kernel::Parameter> parameters(effect.parameters.empty() || !trial_.meddles ? 0
                                                                                           : dice_.below(3));
    std::vector<Cell> path(dice_.pick({0U, 0U, 1U, 6U}));
    std::vector<sim::TextCell> text(trial_.meddles ? dice_.pick({0U, 1U, 9U, 9U}) : 9U);
    for (Cell& cell : path) cell = any_cell();
    for (sim::TextCell& cell : text) cell = any_text();
    for (Cell& cell : area) cell = any_cell();
    for (Vec2& target : targets) target = any_point();
    for (kernel::Parameter& parameter : parameters) parameter = any_parameter(effect);
    const Vec2 origin = any_point();
    const sim::Play play{name,
                         origin,
                         dice_.one_in(8) ? origin : any_point(),
                         parameters,
                         dice_.below(256),
                         area,
                         targets,
                         handles_.size(),
                         dice_.one_in(3),
                         path,
                         text};
    plain_.play(play);
    sim::Handle& handle = handles_.emplace_back();
    for (sim::World& engine : engines_) {
      if (engine.play(play, handle) == sim::Status::Full) verdict_.overflowed = true;
    }
  }

  void meddle(uint64_t tag) {
    const auto on_engines = [&](auto call, auto... arguments) {
      for (sim::World& engine : engines_) (engine.*call)(handles_[tag], arguments...);
    };
    const uint32_t roll = dice_.below(100);
    if (roll < 20) {
      const Vec2 origin = any_point();
      const Vec2 target = any_point();
      on_engines(roll < 4 ? &sim::World::teleport : &sim::World::move, origin, target);
      plain_.move(tag, origin, target, roll < 4);
    } else if (roll < 24) {
      const float scale = dice_.pick({1.0F, 0.5F, 0.3F, 2.0F, 2.5F, 0.0F});
      on_engines(&sim::World::set_time_scale, scale);
      plain_.set_time_scale(tag, scale);
    } else if (roll < 27 && !effects_[tag]->parameters.empty()) {
      const kernel::Parameter parameter = any_parameter(*effects_[tag]);
      on_engines(&sim::World::set_parameter, parameter);
      plain_.set_parameter(tag, parameter);
    } else if (roll == 30 || roll == 31) {
      on_engines(&sim::World::stop);
      plain_.stop(tag);
    } else if (roll == 32) {
      on_engines(&sim::World::kill);
      plain_.kill(tag);
    } else if (roll >= 40 && roll < 52) {
      const Ends ends{any_point(), any_point()};
      const sim::Flicks span = sim::kFlicksPerSecond / dice_.pick({4, 15, 20, 144});
      on_engines(&sim::World::glide, ends.origin, ends.target, span);
      plain_.glide(tag, ends, span);
    } else if (roll == 33) {
      on_engines(&sim::World::run_alone, 3U, nullptr);
      if (!overflowed()) plain_.run_alone(tag, 3);
    }
  }

  static void go_ahead_and_back(sim::World& engine) {
    const auto snapshot = engine.snapshot();
    engine.step();
    engine.restore(*snapshot);
  }

  bool overflowed() {
    const sim::Counts counts = engines_[0].counts();
    return verdict_.overflowed |=
           counts.dropped_particles + counts.dropped_emitters + counts.dropped_events > 0;
  }

  void compare(uint32_t step) {
    const Sighting wanted(plain_, compiled_.options.interpolate);
    verdict_.particles += wanted.particles.size();
    verdict_.events += wanted.events.size();
    for (size_t i = 0; i < engines_.size() && verdict_.difference.empty(); ++i) {
      const std::string difference =
          first_difference(wanted, Sighting(engines_[i], compiled_.options.interpolate));
      if (!difference.empty())
        verdict_.difference =
            "on " + std::string(isas_[i].name) + ", step " + std::to_string(step) + ": " + difference;
    }
  }

  const Compiled& compiled_;
  const Trial& trial_;
  Dice& dice_;
  PlainWorld plain_;
  std::vector<kernel::Isa> isas_ = kernel::available_isas();
  std::deque<sim::World> engines_;
  // By tag. The same calls give the same handles in every engine.
  std::vector<sim::Handle> handles_;
  std::vector<const kernel::EffectInfo*> effects_;
  std::deque<std::vector<uint32_t>> lists_;
  std::array<uint8_t, size_t{kMapSide} * kMapSide> walls_{};
  std::array<uint8_t, size_t{kMapSide} * kMapSide> sight_{};
  Verdict verdict_;
};

}  // namespace

Verdict run_trial(const Compiled& compiled, const Trial& trial, Dice& dice) {
  return Game(compiled, trial, dice).run();
}

}  // namespace mote::oracle
