#include "oracle/plain/sighting.h"

#include <algorithm>
#include <cstdio>

#include "base/float_mode.h"

namespace mote::oracle {
namespace {

constexpr std::array<const char*, kSightedWords> kSightedNames{"identity",
                                                               "glyph",
                                                               "fg",
                                                               "bg",
                                                               "sprite",
                                                               "shape",
                                                               "blend",
                                                               "space",
                                                               "layer",
                                                               "light.color",
                                                               "look.tint",
                                                               "image.frame",
                                                               "ribbon.tail_color",
                                                               "image",
                                                               "x",
                                                               "y",
                                                               "previous x",
                                                               "previous y",
                                                               "bg_mix",
                                                               "size",
                                                               "rotation",
                                                               "light.radius",
                                                               "look.stretch.x",
                                                               "look.stretch.y",
                                                               "look.pivot.x",
                                                               "look.pivot.y",
                                                               "ribbon.tail_size"};
constexpr size_t kFirstSightedFloat = 14;

template <class Image>
uint32_t sighted_image(const Image* image) {
  return image == nullptr ? 0
                          : static_cast<uint32_t>(image->stock) + 10 * static_cast<uint32_t>(image->columns);
}

// Drawing knows the later choices by fixed numbers, whatever a program's own are.
uint32_t sighted_choice(const PlainWorld& world, const Value& atom) {
  const auto later = std::ranges::find(kLaterChoices, world.atom_name(atom.integer));
  if (later == kLaterChoices.end()) return static_cast<uint32_t>(atom.integer);
  return static_cast<uint32_t>(Atom::Ribbon) + static_cast<uint32_t>(later - kLaterChoices.begin());
}

// Processors differ in the sign and payload of a NaN.
uint32_t sighted_bits(float number) {
  return std::isnan(number) ? 0x7fc00000 : std::bit_cast<uint32_t>(number);
}

// Instances that end in one tick report it in no stated order.
void order_endings(std::vector<sim::Event>& events) {
  const auto is_ending = [](const sim::Event& event) { return event.kind == sim::EventKind::Finished; };
  for (auto run = events.begin(); (run = std::find_if(run, events.end(), is_ending)) != events.end();) {
    const auto end = std::find_if_not(run, events.end(), is_ending);
    std::sort(std::exchange(run, end), end, [](const auto& a, const auto& b) { return a.tag < b.tag; });
  }
}

std::string exactly(float number) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.9g", static_cast<double>(number));
  return text.data();
}

std::string event_in_words(const std::vector<sim::Event>& events, size_t index) {
  if (index >= events.size()) return "nothing";
  const sim::Event& event = events[index];
  return std::array{"signal :", "finished", "reached", "overspent "}[static_cast<size_t>(event.kind)] +
         std::string(event.name) + " of instance " + std::to_string(event.tag) + " in tick " +
         std::to_string(event.tick) + " at " + exactly(event.position.x) + "," + exactly(event.position.y) +
         " with " + exactly(event.value);
}

bool same_event(const sim::Event& a, const sim::Event& b) {
  const auto parts = [](const sim::Event& e) {
    return std::tuple(e.kind, e.tag, e.tick, e.name, sighted_bits(e.position.x), sighted_bits(e.position.y),
                      sighted_bits(e.value));
  };
  return parts(a) == parts(b);
}

}  // namespace

Sighting::Sighting(PlainWorld& world, bool interpolates) : events(world.take_events()) {
  using enum lang::Field;
  const FloatMode mode;
  order_endings(events);
  for (const Particle* particle : world.drawn()) {
    const auto word = [&](lang::Field field) { return static_cast<uint32_t>(particle->integer(field)); };
    const auto real = [&](lang::Field field) { return sighted_bits(particle->real(field)); };
    const Vec2 pos = particle->point(Pos);
    const Vec2 previous = interpolates || particle->is(Shape, Atom::Streak) ? particle->previous : Vec2{};
    const Vec2 stretch = particle->point(Stretch);
    const Vec2 pivot = particle->point(Pivot);
    const lang::Scope& block = *particle->scope;
    particles.push_back({particle->identity,
                         word(Glyph),
                         word(Fg),
                         word(Bg),
                         word(Sprite),
                         sighted_choice(world, (*particle)[Shape]),
                         sighted_choice(world, (*particle)[Blend]),
                         static_cast<uint32_t>(block.space),
                         static_cast<uint32_t>(block.layer),
                         word(LightColor),
                         word(Tint),
                         word(ImageFrame),
                         word(TailColor),
                         sighted_image(block.image),
                         sighted_bits(pos.x),
                         sighted_bits(pos.y),
                         sighted_bits(previous.x),
                         sighted_bits(previous.y),
                         real(BgMix),
                         real(Size),
                         sighted_bits(particle->drawn_rotation()),
                         real(LightRadius),
                         sighted_bits(stretch.x),
                         sighted_bits(stretch.y),
                         sighted_bits(pivot.x),
                         sighted_bits(pivot.y),
                         real(TailSize)});
  }
}

Sighting::Sighting(sim::World& world, bool interpolates) {
  struct Collector final : sim::BatchVisitor {
    Collector(Sighting& into, const Terrain& map, bool glides)
        : sighting(into), terrain(map), interpolates(glides) {}

    void visit(const sim::Batch& batch) override {
      for (size_t i = 0; i < batch.count; ++i) {
        if (!batch.drawn(i, terrain)) continue;
        const auto word = [&](const auto& column) { return static_cast<uint32_t>(column[i]); };
        const auto real = [&](const sim::Column<float>& column) { return sighted_bits(column[i]); };
        const bool has_previous = interpolates || batch.shape[i] == Atom::Streak;
        sighting.particles.push_back({word(batch.identity),
                                      word(batch.glyph),
                                      word(batch.fg),
                                      word(batch.bg),
                                      word(batch.sprite),
                                      word(batch.shape),
                                      word(batch.blend),
                                      static_cast<uint32_t>(batch.space),
                                      static_cast<uint32_t>(batch.layer),
                                      word(batch.light_color),
                                      word(batch.tint),
                                      word(batch.frame),
                                      word(batch.tail_color),
                                      sighted_image(batch.image),
                                      real(batch.x),
                                      real(batch.y),
                                      has_previous ? real(batch.previous_x) : 0,
                                      has_previous ? real(batch.previous_y) : 0,
                                      real(batch.bg_mix),
                                      real(batch.size),
                                      real(batch.rotation),
                                      real(batch.light_radius),
                                      real(batch.stretch.x),
                                      real(batch.stretch.y),
                                      real(batch.pivot.x),
                                      real(batch.pivot.y),
                                      real(batch.tail_size)});
      }
    }

    Sighting& sighting;
    const Terrain& terrain;
    bool interpolates;
  } collector(*this, world.terrain(), interpolates);
  world.visit_batches(collector);
  while (const std::optional<sim::Event> event = world.poll_event()) events.push_back(*event);
  order_endings(events);
}

std::string first_difference(const Sighting& plain, const Sighting& engine) {
  for (size_t i = 0; i < std::max(plain.events.size(), engine.events.size()); ++i) {
    if (i < plain.events.size() && i < engine.events.size() && same_event(plain.events[i], engine.events[i]))
      continue;
    return "event " + std::to_string(i) + " should be " + event_in_words(plain.events, i) + ", but is " +
           event_in_words(engine.events, i);
  }
  if (plain.particles.size() != engine.particles.size()) {
    return std::to_string(plain.particles.size()) + " particles should be drawn, but " +
           std::to_string(engine.particles.size()) + " are";
  }
  const auto [wanted, found] =
      std::mismatch(plain.particles.begin(), plain.particles.end(), engine.particles.begin());
  if (wanted == plain.particles.end()) return "";
  const auto at = static_cast<size_t>(std::mismatch(wanted->begin(), wanted->end(), found->begin()).first -
                                      wanted->begin());
  const auto in_words = [&](uint32_t word) {
    return at < kFirstSightedFloat ? std::to_string(word) : exactly(std::bit_cast<float>(word));
  };
  return std::string(kSightedNames[at]) + " of particle " + std::to_string(wanted - plain.particles.begin()) +
         " should be " + in_words((*wanted)[at]) + ", but is " + in_words((*found)[at]);
}

}  // namespace mote::oracle
