#pragma once

#include <array>
#include <string>
#include <vector>

#include "mote/mote.h"
#include "oracle/plain/dice.h"
#include "targets/counted_memory.h"

namespace mote::fuzz {

// A host that makes the calls of mote.h at random, also from callbacks, and now and then with arguments that
// are wrong. Its files come from a reader. Its methods throw Broken.
class Game {
 public:
  struct Setup {
    uint32_t particles = 1024;
    uint32_t instances = 12;
    uint32_t emitters = 40;
    size_t recording_bytes = 0;
    bool allocator_fails = false;
    uint64_t work = 0;
  };
  struct Tally {
    uint64_t calls = 0;
    uint64_t refusals = 0;
    uint64_t ticks = 0;
    uint64_t reloads = 0;
    uint64_t restores = 0;
    uint64_t replays = 0;
    uint64_t ticks_with_full_pool = 0;
  };

  Game(oracle::Dice& dice, const Setup& setup);
  ~Game();
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  // One call, or a few that belong together.
  void call();
  // Ends all that plays, frees the snapshots and loads the first sources again.
  void come_to_rest();
  // So that the recording begins with a stored state.
  void start_recording() { note(mote_start_recording(world_, 0)); }
  std::string recording();
  // A replay of all so far must end on the world's own hash.
  void check_recording();
  // All memory must come back.
  void destroy();

  const Tally& tally() const { return tally_; }
  size_t bytes_held() const { return memory_.held; }

 private:
  using Handles = std::array<mote_instance, 16>;
  struct Saved {
    mote_snapshot snapshot = 0;
    uint64_t hash = 0;
    bool map_is_same = false;
    Handles instances{};
  };

  mote_result note(mote_result result);
  void define_externs();
  void in_callback();

  void play();
  void steer();
  void change_map();
  void pass_time();
  void look();
  void change_looks();
  void use_script();
  void load();
  void load_from_library();
  void unload();
  void use_snapshot();
  void use_replay();
  void misuse();

  float any_number();
  int32_t any_integer();
  mote_vec2 any_point();
  mote_rect any_area();
  mote_value any_value();
  mote_value any_list();
  mote_parameter any_parameter();
  mote_draw_options any_draw_options();
  mote_instance& any_instance() { return instances_[dice_.below(instances_.size())]; }

  oracle::Dice& dice_;
  Setup setup_;
  CountedMemory memory_;
  mote_world* world_ = nullptr;
  Handles instances_{};
  std::array<Saved, 3> saved_{};
  std::vector<uint8_t> map_ = std::vector<uint8_t>(256);
  std::array<uint32_t, 65> items_{};  // Of all lists.
  Tally tally_;
  std::string broken_;  // Found in a callback, where it cannot be thrown.
  bool replaying_ = false;
};

}  // namespace mote::fuzz
