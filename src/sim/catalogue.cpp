// The effects and images of all that is loaded, by name and by number.
#include <algorithm>

#include "base/sorting.h"
#include "sim/state.h"

namespace mote::sim {

using namespace kernel;

namespace {

void index_images(State& state) {
  state.images.clear();
  for (uint32_t g = 0; g < state.generations.size(); ++g) {
    const Generation& generation = state.generations[g];
    for (size_t i = 0; i < generation.image_numbers.size(); ++i) {
      const uint32_t number = generation.image_numbers[i];
      if (state.images.size() <= number) state.images.resize(number + 1);
      state.images[number] = {generation.program->image_files[i], g};
    }
  }
}

}  // namespace

Vector<uint32_t> number_images(const State& state, const Program& program) {
  Vector<uint32_t> numbers(state.memory);
  uint32_t unused = 0;
  for (const Image* image : program.image_files) {
    const auto known = std::ranges::find_if(state.images, [&](NumberedImage other) {
      return other.image != nullptr && other.image->file == image->file;
    });
    while (unused < state.images.size() && state.images[unused].image != nullptr) ++unused;
    numbers.push_back(known != state.images.end() ? static_cast<uint32_t>(known - state.images.begin())
                                                  : unused++);
  }
  return numbers;
}

// The lists have room for all.
void index_effects(State& state) {
  index_images(state);
  state.by_name.clear();
  for (uint32_t g = 0; g < state.generations.size(); ++g) {
    const std::span<const EffectInfo> effects = state.generations[g].program->effects;
    for (uint32_t i = 0; state.generations[g].current && i < effects.size(); ++i) {
      state.by_name.push_back({effects[i].name, g, i});
    }
  }
  const auto loaded_order = [&](const NamedEffect& e) {
    return std::pair(state.generations[e.generation].source_order, e.effect);
  };
  const auto claim = [&](const NamedEffect& e) {
    const auto yields = state.generations[e.generation].yields;
    return std::pair(yields == nullptr || !yields(e.name), loaded_order(e));
  };
  const auto by_name_then_latest = [&](const NamedEffect& a, const NamedEffect& b) {
    return a.name != b.name ? a.name < b.name : claim(b) < claim(a);
  };
  Vector<NamedEffect>& index = state.by_name;
  sort_few(index.begin(), index.end(), by_name_then_latest);
  index.erase(
      std::unique(index.begin(), index.end(), [](const auto& a, const auto& b) { return a.name == b.name; }),
      index.end());

  sort_few(index.begin(), index.end(),
           [&](const auto& a, const auto& b) { return loaded_order(a) < loaded_order(b); });
  state.effects.clear();
  for (const NamedEffect& e : index) {
    if (!e.name.starts_with('_'))
      state.effects.push_back(&state.generations[e.generation].program->effects[e.effect]);
  }
  sort_few(index.begin(), index.end(), by_name_then_latest);
}

const NamedEffect* find_named(const State& state, std::string_view name) {
  const auto found = std::lower_bound(
      state.by_name.begin(), state.by_name.end(), name,
      [](const NamedEffect& effect, std::string_view wanted) { return effect.name < wanted; });
  return found != state.by_name.end() && found->name == name ? &*found : nullptr;
}

const EffectInfo* World::find_effect(std::string_view name) const {
  const NamedEffect* found = find_named(*state_, name);
  return found != nullptr ? &state_->generations[found->generation].program->effects[found->effect] : nullptr;
}

std::span<const EffectInfo* const> World::effects() const { return state_->effects; }

uint32_t World::image_count() const { return static_cast<uint32_t>(state_->images.size()); }

WantedImage World::image(uint32_t number) const {
  if (number >= state_->images.size() || state_->images[number].image == nullptr) return {};
  const Vector<char>& source = state_->generations[state_->images[number].generation].name;
  return {state_->images[number].image, {source.data(), source.size()}};
}

}  // namespace mote::sim
