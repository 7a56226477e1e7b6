// A Game's life. The calls that it picks from are in game_calls.cpp.
#include "targets/game.h"

#include <utility>

#include "targets/drawing.h"
#include "targets/game_sources.h"
#include "targets/promises.h"

namespace mote::fuzz {
namespace {

bool read_game_file(void* /*user*/, const char* path, const void** bytes, size_t* count) {
  const std::string_view name = path;
  const std::string_view text = name.ends_with("looks.mote") ? kGameLooks : "import \"looks\"";
  *bytes = text.data();
  *count = text.size();
  return !name.ends_with("missing.png");
}

void load_first_sources(mote_world* world) {
  for (const auto& [name, text] : {std::pair{"effects", kGameEffects[0]}, {"script", kGameScripts[0]}}) {
    const mote_result result = mote_load_source(world, name, text.data(), text.size());
    require(result == MOTE_OK || result == MOTE_SCRIPT_FAULT, "the game's sources load", mote_error(world));
  }
  require(mote_load_file(world, "looks.mote") == MOTE_OK, "the game's file loads", mote_error(world));
}

}  // namespace

Game::Game(oracle::Dice& dice, const Setup& setup) : dice_(dice), setup_(setup) {
  const mote_options options{.size = sizeof options,
                             .seed = dice.below(4),
                             .interpolate = dice.one_in(2),
                             .catch_up_seconds = 0.1,
                             .particles = setup.particles,
                             .instances = setup.instances,
                             .emitters = setup.emitters,
                             .events = 24,
                             .area_cells = 24,
                             .reached_cells = 40,
                             .listed_cells = 20,
                             .draw_calls = 8,
                             .script_steps = 3000,
                             .stack_bytes = 1 << 12,
                             .frame_bytes = 1 << 12,
                             .script_bytes = 1 << 12,
                             .persistent_bytes = 1 << 12,
                             .recording_bytes = setup.recording_bytes,
                             .allocator = memory_.allocator(),
                             .work = setup.work,
                             .reader = {read_game_file}};
  require(mote_create(&options, &world_) == MOTE_OK, "a world can be made");
  define_externs();
  load_first_sources(world_);
}

Game::~Game() { mote_destroy(world_); }

void Game::define_externs() {
  const auto roll = [](void* user, const mote_value* arguments, mote_value* result) {
    auto& game = *static_cast<Game*>(user);
    game.in_callback();
    result->integer = game.dice_.below(static_cast<size_t>(arguments[0].integer));
    return !game.dice_.one_in(30);
  };
  const auto title = [](void* user, const mote_value*, mote_value* result) {
    auto& game = *static_cast<Game*>(user);
    *result = game.any_value();
    if (!game.dice_.one_in(8)) result->type = MOTE_TEXT;
    return !game.dice_.one_in(30);
  };
  constexpr mote_type kSides = MOTE_INT;
  for (const mote_extern& definition :
       {mote_extern{sizeof(mote_extern), "roll", roll, this, MOTE_INT, &kSides, 1},
        mote_extern{sizeof(mote_extern), "title", title, this, MOTE_TEXT}}) {
    note(mote_define_extern(world_, &definition));
  }
}

void Game::in_callback() {
  try {
    switch (dice_.below(12)) {
      case 1: return play();
      case 2: return steer();
      case 3: return change_map();
      case 4: return look();
      case 5: return require(note(mote_step(world_)) == MOTE_NOT_NOW, "a callback cannot run time");
      case 6: return require(note(mote_destroy(world_)) == MOTE_NOT_NOW, "a callback cannot destroy");
      default: return;
    }
  } catch (const Broken& broken) {
    broken_ = broken.what();
  }
}

mote_result Game::note(mote_result result) {
  ++tally_.calls;
  tally_.refusals += result != MOTE_OK ? 1 : 0;
  require(result != MOTE_OUT_OF_MEMORY || setup_.allocator_fails, "memory runs out only if it is refused");
  return checked(world_, result);
}

void Game::call() {
  if (setup_.allocator_fails && dice_.one_in(4))
    memory_.refused_request = memory_.requests + dice_.below(dice_.pick({3U, 40U}));
  const uint32_t roll = dice_.below(256);
  if (replaying_ && roll % 8 == 0) {
    use_replay();
  } else if (roll < 70) {
    pass_time();
  } else if (roll < 105) {
    play();
  } else if (roll < 165) {
    steer();
  } else if (roll < 185) {
    change_map();
  } else if (roll < 210) {
    look();
  } else if (roll < 214) {
    change_looks();
  } else if (roll < 242) {
    use_script();
  } else if (roll < 248) {
    use_snapshot();
  } else if (roll < 254) {
    misuse();
  } else if (dice_.one_in(3)) {
    roll == 254 ? load() : use_replay();
  } else if (dice_.one_in(8)) {
    dice_.one_in(3) ? load_from_library() : unload();
  } else if (setup_.recording_bytes > 0 && dice_.one_in(2)) {
    note(mote_start_recording(world_, any_number() / 40));
  }
  require(broken_.empty(), broken_);
}

void Game::come_to_rest() {
  memory_.refused_request = UINT64_MAX;
  mote_end_replay(world_);
  replaying_ = false;
  for (Saved& saved : saved_) mote_free_snapshot(world_, std::exchange(saved, {}).snapshot);
  note(mote_load_source(world_, "extra", "", 0));
  note(mote_unload(world_, "importer.mote"));
  note(mote_unload(world_, "std"));
  note(mote_kill_all(world_));
  note(mote_set_font(world_, nullptr));
  set_images(world_, 0, 0);
  load_first_sources(world_);
}

std::string Game::recording() {
  memory_.refused_request = UINT64_MAX;
  const void* bytes = nullptr;
  size_t count = 0;
  note(mote_get_recording(world_, &bytes, &count));
  return count == 0 ? std::string() : std::string(static_cast<const char*>(bytes), count);
}

void Game::check_recording() {
  memory_.refused_request = UINT64_MAX;
  mote_end_replay(world_);
  replaying_ = false;
  const void* bytes = nullptr;
  size_t count = 0;
  const mote_result recorded = note(mote_get_recording(world_, &bytes, &count));
  if (count == 0) return;
  const uint64_t hash = hash_of(world_);
  require(
      note(mote_replay(world_, bytes, count)) == MOTE_OK && note(mote_seek(world_, UINT64_MAX)) == MOTE_OK,
      "a world's own recording replays", mote_error(world_));
  require(recorded == MOTE_FULL || hash_of(world_) == hash, "a replay ends on the same hash");
  note(mote_end_replay(world_));
}

void Game::destroy() {
  require(mote_destroy(std::exchange(world_, nullptr)) == MOTE_OK && memory_.held == 0,
          "a world gives back all its memory");
}

}  // namespace mote::fuzz
