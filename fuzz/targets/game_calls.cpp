#include <algorithm>
#include <cmath>

#include "targets/drawing.h"
#include "targets/game.h"
#include "targets/game_sources.h"
#include "targets/promises.h"

namespace mote::fuzz {

void Game::play() {
  const char* name = dice_.pick({"dart", "flood", "tour", "flood", "dart", "drat", "melt", "comet", "bolt"});
  std::vector<mote_parameter> parameters(dice_.pick({0U, 0U, 1U, 2U}));
  std::vector<mote_cell> area(dice_.pick({0U, 0U, 3U, 13U}));
  std::vector<mote_vec2> targets(dice_.pick({0U, 0U, 2U}));
  for (mote_parameter& parameter : parameters) parameter = any_parameter();
  for (mote_cell& cell : area) cell = {any_integer(), any_integer()};
  for (mote_vec2& target : targets) target = any_point();
  std::vector<mote_cell> path(dice_.pick({0U, 0U, 1U, 5U}));
  std::vector<mote_text_cell> text(dice_.pick({0U, 0U, 1U, 4U}));
  for (mote_cell& cell : path) cell = {any_integer(), any_integer()};
  for (mote_text_cell& shown : text)
    shown = {{any_integer(), any_integer()}, static_cast<uint32_t>(any_integer()) + 20, {9, 9, 9, 255}};
  const mote_play_options options{
      .size = dice_.one_in(8) ? offsetof(mote_play_options, has_seed) : sizeof options,
      .parameters = parameters.data(),
      .parameter_count = parameters.size(),
      .area = area.data(),
      .area_count = area.size(),
      .targets = targets.data(),
      .target_count = targets.size(),
      .seed = dice_.below(3),
      .report_cells = dice_.one_in(3),
      .has_seed = dice_.one_in(4),
      .follows_reloads = dice_.one_in(2),
      .path = path.data(),
      .path_count = path.size(),
      .text = text.data(),
      .text_count = text.size()};
  const std::array points{any_point(), any_point()};
  mote_instance& instance = any_instance();
  // Instances whose handles were lost would fill the world for good.
  if (mote_is_playing(world_, instance)) note(mote_kill(world_, instance));
  const uint64_t requests = memory_.requests;
  const bool played = note(mote_play(world_, name, points[0], points[1], &options, &instance)) == MOTE_OK;
  require(played == (instance != 0) && played == mote_is_playing(world_, instance), "a play gives a handle");
  require(memory_.requests == requests, "playing allocates nothing");
}

void Game::steer() {
  mote_instance instance = any_instance();
  for (int tries = 0; tries < 3 && !mote_is_playing(world_, instance); ++tries) instance = any_instance();
  if (dice_.one_in(32)) instance ^= uint64_t{1} << dice_.below(64);
  const bool playing = mote_is_playing(world_, instance);
  mote_result result = MOTE_OK;
  switch (const uint32_t roll = dice_.below(8)) {
    case 0:
    case 1: {
      const std::array points{any_point(), any_point()};
      result = (roll == 0 ? mote_move : mote_teleport)(world_, instance, points[0], points[1]);
      break;
    }
    case 2: {
      const mote_parameter parameter = any_parameter();
      result = mote_set_parameter(world_, instance, &parameter);
      break;
    }
    case 3: result = mote_set_time_scale(world_, instance, any_number() / 4); break;
    case 4: result = mote_stop(world_, instance); break;
    case 5: {
      const std::array points{any_point(), any_point()};
      result = mote_glide(world_, instance, points[0], points[1], any_number() / 40);
      break;
    }
    case 6: {
      const mote_vec2 scale = any_point();
      result = mote_set_pose(world_, instance, any_number(), scale, {255, 128, 0, 200});
      break;
    }
    default:
      if (dice_.one_in(16)) note(mote_kill_all(world_));
      return require(note(mote_kill(world_, instance)) != MOTE_OK || playing,
                     "only what plays can be killed");
  }
  require(note(result) != (playing ? MOTE_STALE_HANDLE : MOTE_OK), "a handle is stale once it has ended");
}

void Game::change_map() {
  for (Saved& saved : saved_) saved.map_is_same = false;
  const uint32_t roll = dice_.below(8);
  if (roll < 5) {
    map_[dice_.below(map_.size())] ^= 1;
  } else if (roll == 5) {
    note(mote_set_bounds(world_, dice_.one_in(2) ? any_area() : mote_rect{-9, -9, 40, 40}));
  } else {
    auto grid = dice_.pick<mote_grid>({{sizeof(mote_grid), map_.data(), 16, 16},
                                       {sizeof(mote_grid), map_.data() + 1, 8, 16, 2},
                                       {sizeof(mote_grid), map_.data(), 16, 16, 16, 1},
                                       {sizeof(mote_grid), map_.data(), 0, 5},
                                       {sizeof(mote_grid), map_.data(), -1, 4097}});
    grid.inverted = dice_.one_in(8);
    grid.open_corners = dice_.one_in(2);
    note((roll == 6 ? mote_set_walls : mote_set_sight)(world_, dice_.one_in(4) ? nullptr : &grid));
  }
}

void Game::pass_time() {
  const mote_counts before = *mote_get_counts(world_);
  const uint64_t requests = memory_.requests;
  const uint64_t calls = tally_.calls;
  const uint32_t roll = dice_.below(8);
  const uint32_t ticks = dice_.below(6);
  const auto on_event = [](void* user, const mote_event*) { static_cast<Game*>(user)->in_callback(); };
  const mote_result result = roll < 4    ? mote_step(world_)
                             : roll < 6  ? mote_advance(world_, any_number() / 400)
                             : roll == 6 ? mote_prewarm(world_, any_instance(), ticks)
                                         : mote_skip(world_, any_instance(), ticks, on_event, this);
  const bool called_back = tally_.calls != calls;
  require(note(result) != MOTE_OK || replaying_ || called_back || memory_.requests == requests,
          "advancing allocates nothing");
  const mote_counts after = *mote_get_counts(world_);
  require(after.emitters <= setup_.emitters && after.instances <= setup_.instances, "capacities hold");
  require(after.particles <= setup_.particles, "the capacity for particles holds");
  tally_.ticks += after.ticks - before.ticks;
  tally_.ticks_with_full_pool += after.dropped_particles > before.dropped_particles ? 1 : 0;
}

void Game::look() {
  const uint64_t requests = memory_.requests;
  ++tally_.calls;
  const mote_draw_options chosen = any_draw_options();
  const mote_draw_options* options = dice_.one_in(2) ? &chosen : nullptr;
  const mote_rect area{any_integer(), any_integer(), dice_.between(0, 20), dice_.between(0, 12)};
  const std::array view{any_point(), any_point()};
  switch (const uint32_t roll = dice_.below(9)) {
    case 0:
    case 1:
    case 2:
      draw_vertices(world_, static_cast<Shapes>(roll), dice_.below(40), view[0], view[1], options);
      break;
    case 3: draw_cells(world_, area, options); break;
    case 4: list_cells(world_, any_area(), options); break;
    case 5: draw_light(world_, area, options); break;
    case 6: draw_pixels(world_, view[0], view[1], options); break;
    case 7: read_instance(world_, any_instance()); break;
    default: read_all(world_);
  }
  require(memory_.requests == requests, "drawing allocates nothing");
}

void Game::change_looks() {
  if (dice_.one_in(2)) {
    const mote_cell size{any_integer(), any_integer()};
    return set_images(world_, size.x, size.y);
  }
  std::vector<uint32_t> glyphs(dice_.below(6));
  for (uint32_t& glyph : glyphs) glyph = static_cast<uint32_t>(any_integer()) + 20;
  const mote_font font{sizeof font, dice_.between(-1, MOTE_FONT_TABLE + 1), glyphs.data(), glyphs.size()};
  note(mote_set_font(world_, dice_.one_in(4) ? nullptr : &font));
  const uint32_t stand_in = mote_stand_in(world_, 0x2500 + dice_.below(256));
  require(mote_stand_in(world_, stand_in) == stand_in, "a stand-in needs none of its own");
}

void Game::use_script() {
  if (dice_.one_in(2)) {
    const mote_input input{sizeof input,
                           dice_.between(-1, MOTE_INPUT_SCREEN + 1),
                           dice_.one_in(2) ? dice_.pick({mote_key_number("space"), 0, 1}) : any_integer(),
                           dice_.one_in(2) ? 0 : any_number(),
                           any_number(),
                           dice_.one_in(4) ? any_integer() : 0};
    note(mote_send_input(world_, &input));
    return;
  }
  const auto [name, type] = dice_.pick<std::pair<const char*, mote_type>>(
      {{"add", MOTE_INT}, {"name", MOTE_TEXT}, {"on_tick", MOTE_FLOAT}, {"ad", MOTE_INT}});
  std::vector<mote_value> arguments(dice_.pick({1U, 1U, 1U, 1U, 1U, 0U, 2U, 17U}), any_value());
  if (!arguments.empty() && !dice_.one_in(8)) arguments[0].type = type;
  std::vector<mote_value> results(dice_.below(3));
  const mote_result result =
      note(mote_call(world_, name, arguments.data(), arguments.size(), results.data(), results.size()));
  if (result == MOTE_OK && !results.empty() && results[0].type == MOTE_TEXT)
    require(std::string_view(results[0].text).size() < (1 << 12), "a result fits in its arena");
}

void Game::load() {
  const bool effects = dice_.one_in(2);
  std::string_view text = (effects ? kGameEffects : kGameScripts)[dice_.below(2)];
  if (dice_.one_in(4)) text = text.substr(0, dice_.below(text.size()));
  const char* name = dice_.one_in(8) ? "extra" : effects ? "effects" : "script";
  const uint64_t hash = hash_of(world_);
  const mote_result result =
      note(dice_.one_in(6) ? mote_load_file(world_, dice_.pick({"importer.mote", "looks.mote"}))
                           : mote_load_source(world_, name, text.data(), text.size()));
  const bool loaded = result == MOTE_OK || result == MOTE_SCRIPT_FAULT;
  require(loaded || hash_of(world_) == hash, "a load that fails changes nothing");
  tally_.reloads += loaded ? 1 : 0;
}

void Game::load_from_library() {
  const std::array names{dice_.pick({"bolt", "arrow"}), dice_.pick<const char*>({"bolt", "bolr", nullptr})};
  if (note(mote_load_from_library(world_, names.data(), 1 + dice_.below(2))) == MOTE_OK)
    require(mote_find_effect(world_, names[0]) != nullptr, "an effect that is asked for is loaded");
}

void Game::unload() {
  const uint64_t hash = hash_of(world_);
  const char* name = dice_.pick<const char*>({"script", "extra", "importer.mote", "effects", "std", nullptr});
  const mote_result result = note(mote_unload(world_, name));
  require(result == MOTE_OK || result == MOTE_SCRIPT_FAULT || hash_of(world_) == hash,
          "an unload that fails changes nothing");
}

void Game::use_snapshot() {
  Saved& saved = saved_[dice_.below(saved_.size())];
  if (dice_.one_in(3)) {
    if (note(mote_restore_snapshot(world_, saved.snapshot)) != MOTE_OK) return;
    require(!saved.map_is_same || hash_of(world_) == saved.hash, "a restore brings back the hash");
    instances_ = saved.instances;
    ++tally_.restores;
    return;
  }
  note(mote_free_snapshot(world_, saved.snapshot));
  if (dice_.one_in(4)) return;
  note(mote_take_snapshot(world_, &saved.snapshot));
  saved.hash = hash_of(world_);
  saved.map_is_same = true;
  saved.instances = instances_;
}

void Game::use_replay() {
  if (replaying_ && dice_.one_in(2)) {
    const mote_result result = note(mote_seek(world_, dice_.below(40)));
    require(result == MOTE_OK || result == MOTE_OUT_OF_MEMORY, "a world's own recording replays",
            mote_error(world_));
  } else if (replaying_) {
    replaying_ = note(mote_end_replay(world_)) != MOTE_OK;
  } else {
    const void* bytes = nullptr;
    size_t count = 0;
    note(mote_get_recording(world_, &bytes, &count));
    replaying_ = note(mote_replay(world_, bytes, dice_.one_in(8) ? count / 2 : count)) == MOTE_OK;
    tally_.replays += replaying_ ? 1 : 0;
  }
}

void Game::misuse() {
  const mote_play_options no_size{};
  const mote_play_options no_list{.size = sizeof no_list, .area_count = 3};
  const mote_cell_buffer no_tiles{sizeof no_tiles, 4, 4};
  const mote_play_options no_path{.size = sizeof no_path, .path_count = 1, .text_count = 1};
  const mote_canvas no_pixels{sizeof no_pixels, nullptr, 4, 4};
  mote_mesh no_room{sizeof no_room};
  mote_result result = MOTE_OK;
  switch (dice_.below(24)) {
    case 0: result = mote_play(world_, nullptr, {}, {}, nullptr, nullptr); break;
    case 1: result = mote_play(world_, "dart", {}, {}, &no_size, nullptr); break;
    case 2: result = mote_play(world_, "dart", {}, {}, &no_list, nullptr); break;
    case 3: result = mote_draw_cells(world_, &no_tiles); break;
    case 4: result = mote_draw_vertices(world_, &no_room); break;
    case 5: result = mote_list_cells(world_, {}, nullptr, nullptr); break;
    case 6: result = mote_load_source(world_, "effects", nullptr, 9); break;
    case 7: result = mote_load_file(world_, nullptr); break;
    case 8: result = mote_define_extern(world_, nullptr); break;
    case 9: result = mote_call(world_, "add", nullptr, 1, nullptr, 0); break;
    case 10: result = mote_send_input(world_, nullptr); break;
    case 11: result = mote_skip(world_, any_instance(), 1, nullptr, nullptr); break;
    case 12: result = mote_set_parameter(world_, any_instance(), nullptr); break;
    case 13: result = mote_take_snapshot(world_, nullptr); break;
    case 14: result = mote_save_recording(world_, nullptr); break;
    case 15: result = mote_draw_pixels(world_, &no_pixels); break;
    case 16: result = mote_draw_light(world_, {0, 0, 2, 2}, nullptr, nullptr); break;
    case 17: result = mote_list_cells_with(world_, {}, nullptr, nullptr, nullptr); break;
    case 18: result = mote_set_image(world_, nullptr); break;
    case 19: result = mote_read_image(world_, nullptr, nullptr, nullptr); break;
    case 20: result = mote_play(world_, "dart", {}, {}, &no_path, nullptr); break;
    case 21: result = mote_start_recording(world_, dice_.pick<double>({-1, NAN})); break;
    case 22: result = mote_glide(world_, any_instance(), {}, {}, dice_.pick<double>({-1, NAN, 3601})); break;
    default: result = mote_advance(world_, dice_.pick<double>({-1, NAN, 3601}));
  }
  require(note(result) != MOTE_OK, "a wrong call is refused");
}

}  // namespace mote::fuzz
