#pragma once

#include <array>
#include <random>

#include "api/harness.h"
#include "api/record_format.h"

namespace api_test {

using mote::api::Entry;

inline constexpr const char* kRecordedScript = R"(
  extern fn roll(sides: int) -> int
  extern fn title() -> string
  @total :: persistent = roll(1000)
  @name = ""
  def on_tick(dt :: float) do
    if key_pressed(:space) do play(:dart, vec2(mouse_x(), roll(9)), vec2(9, 9)) end
    if rand() < 0.1 do @name = title() end
  end
  def on_draw() do
    if mouse_down(0) do draw_circle(roll(20), 3, 1, 0xff0000ff) end
  end
  def add(n :: int) do @total += 1000 / n + roll(6) end)";

// A game that makes every kind of call, at random. Its externs change the map and play effects too.
class RandomGame {
 public:
  explicit RandomGame(uint32_t seed, size_t room = 1 << 22)
      : world(world_with_effects({.seed = seed, .particles = 2048, .recording_bytes = room})), random_(seed) {
    constexpr mote_type kSides = MOTE_INT;
    const auto roll = [](void* user, const mote_value* arguments, mote_value* result) {
      auto& game = *static_cast<RandomGame*>(user);
      if (game.below(8) == 0) game.steer();
      result->integer = game.below(static_cast<uint32_t>(arguments[0].integer));
      return true;
    };
    const auto title = [](void* user, const mote_value*, mote_value* result) {
      result->text = static_cast<RandomGame*>(user)->below(2) == 0 ? "" : "héros";
      return true;
    };
    EXPECT_OK(world, define_extern({0, "roll", roll, this, MOTE_INT, &kSides, 1}));
    EXPECT_OK(world, define_extern({0, "title", title, this, MOTE_TEXT}));
    EXPECT_OK(world, load_source("game.mote", kRecordedScript));
  }

  // Runs until the world has had `ticks`. Returns the hash after each. Where several ran in one frame, all
  // but the last are 0.
  std::vector<uint64_t> run(uint64_t ticks) {
    std::vector<uint64_t> hashes(1);
    while (hashes.size() <= ticks) {
      for (uint32_t calls = below(3); calls > 0; --calls) below(2) == 0 ? steer() : drive();
      const uint64_t before = world.get_counts()->ticks;
      changed_in_frame_ = false;
      below(2) == 0 ? world.step() : world.advance(below(50) / 1000.0);
      const uint64_t after = world.get_counts()->ticks;
      hashes.resize(after + 1);
      // The map counts in the hash, and a change to it during the last `on_draw` is recorded with the next
      // tick.
      if (after > before) hashes.back() = changed_in_frame_ ? 0 : hash_of(world);
    }
    return hashes;
  }

  World world;

 private:
  uint32_t below(uint32_t end) { return static_cast<uint32_t>(random_() % end); }
  mote_vec2 point() { return {static_cast<float>(below(160)) / 10, static_cast<float>(below(160)) / 10}; }

  void steer() {
    constexpr std::array kNames{"dart", "spray", "drip", "tour", "glide"};
    mote_instance& instance = instances_[below(8)];
    const mote_parameter tint{"tint", {MOTE_COLOR, below(UINT32_MAX)}};
    const std::array<mote_cell, 2> area{{{-3, 2}, {static_cast<int32_t>(below(9)), 4}}};
    const mote_vec2 a = point();
    const mote_vec2 b = point();
    changed_in_frame_ = true;
    switch (below(12)) {
      case 0: world.move(instance, a, b); break;
      case 1: world.teleport(instance, a, b); break;
      case 2: world.set_parameter(instance, tint); break;
      case 3: world.set_time_scale(instance, a.x / 8); break;
      case 4: world.stop(instance); break;
      case 5: map_[below(256)] ^= 1; break;
      case 6: map_[256 + below(256)] ^= 2; break;
      case 7: world.set_walls({0, below(9) == 0 ? nullptr : map_.data(), 16, 16}); break;
      case 8: world.set_sight({0, below(2) == 0 ? nullptr : map_.data() + 256, 8, 16, 2}); break;
      case 9: world.set_bounds({-1, -1, static_cast<int32_t>(below(30)), 30}); break;
      default:
        world.kill(instance);
        const char* name = kNames[below(kNames.size())];
        world.play(name, a, b, {0, &tint, below(4) / 3, area.data(), 2, &a, 1, below(3), below(2) == 0},
                   &instance);
    }
  }

  void drive() {
    const mote_instance instance = instances_[below(8)];
    const auto down = static_cast<double>(below(2));
    switch (below(8)) {
      case 0: world.prewarm(instance, below(5)); break;
      case 1: world.skip(instance, below(9), [this](const mote_event&) { map_[below(256)] = 0; }); break;
      case 2: world.send_input({0, MOTE_INPUT_KEY, mote_key_number("space"), down}); break;
      case 3: world.send_input({0, MOTE_INPUT_MOUSE, 0, point().x}); break;
      case 4: world.send_input({0, MOTE_INPUT_MOUSE_BUTTON, 0, down}); break;
      case 5: world.call("add", {{MOTE_INT, below(20)}}); break;
      case 6: events_of(world); break;
      default:
        if (below(100) == 0) world.kill_all();
        if (below(200) == 0) world.unload(below(2) == 0 ? "game.mote" : "effects.mote");
        if (below(50) == 0) world.load_source("effects.mote", kEffects);
        if (below(50) == 0) world.load_source("game.mote", kRecordedScript);
    }
  }

  std::mt19937 random_;
  std::array<uint8_t, 512> map_{};
  std::array<mote_instance, 8> instances_{};
  bool changed_in_frame_ = false;
};

inline World replaying(const std::string& file, const mote_options& options = {}) {
  World world(options);
  EXPECT_OK(world, replay(file.data(), file.size()));
  return world;
}

inline mote_result play_through(World& world, const std::string& file) {
  const mote_result opened = world.replay(file.data(), file.size());
  if (opened != MOTE_OK) return opened;
  const mote_result result = world.seek(UINT64_MAX);
  EXPECT_OK(world, end_replay());
  return result;
}

template <class... Values>
std::string encoded(const Values&... values) {
  std::string bytes;
  mote::encode(bytes, values...);
  return bytes;
}

inline std::string sealed(const std::string& body) {
  return body + encoded([&](mote::ByteWriter& writer) {
           writer.fixed(mote::api::hash_bytes(body), mote::api::kChecksumBytes);
         });
}

inline std::string header_bytes(mote::api::Header header) {
  return encoded([&](mote::ByteWriter& writer) {
    writer.raw(mote::api::kRecordingMagic);
    writer.fixed(mote::api::kRecordingVersion, sizeof mote::api::kRecordingVersion);
    transfer_header(writer, header, mote::api::kRecordingVersion);
  });
}

inline std::string forged(const std::string& entries, const mote::api::Options& options = {},
                          uint64_t ticks = 1, uint32_t revision = mote::kRulesRevision) {
  return sealed(header_bytes({options, ticks, revision}) + encoded(options.standard.prelude, 0U) + entries);
}

// The same recording, but for what `change` does to its header.
template <class Change>
std::string with_header(const std::string& file, Change change) {
  mote::ByteReader reader(mote::as_octets(file));
  reader.go_to(mote::api::kRecordingMagic.size() + sizeof mote::api::kRecordingVersion);
  mote::api::Header header;
  transfer_header(reader, header, mote::api::kRecordingVersion);
  change(header);
  return sealed(header_bytes(header) +
                file.substr(reader.offset(), file.size() - reader.offset() - mote::api::kChecksumBytes));
}

inline std::string load_entry(std::string_view text) {
  return encoded(Entry::Load, mote::api::RecordedLoad{"a.mote", text});
}

inline std::string play_entry(std::string_view effect, uint32_t slot, mote::Vec2 origin = {}) {
  return encoded(Entry::Play, mote::api::RecordedPlay{{.effect = effect, .origin = origin}, slot});
}

}  // namespace api_test
