#include <array>
#include <cmath>
#include <functional>

#include "api/harness.h"

namespace api_test {
namespace {

struct BadCall {
  const char* text;
  std::function<mote_result(mote_world*)> call;
  mote_result result;
  const char* words;
};

#define BAD(result, words, ...)                                             \
  BadCall {                                                                 \
    #__VA_ARGS__, [&](mote_world* w) { return __VA_ARGS__; }, result, words \
  }

// Lends a temporary's address for the length of a call.
template <class T>
T* at(T&& value) {
  return &value;
}

TEST(BadInput, GetsACodeAndAMessageAndChangesNothing) {
  World world = world_with_effects();
  const mote_instance stale = play(world, "dart");
  EXPECT_OK(world, kill(stale));
  const mote_instance live = play(world, "dart");
  step(world, 1);

  constexpr size_t kPlay = sizeof(mote_play_options);
  constexpr size_t kGrid = sizeof(mote_grid);
  constexpr size_t kBuffer = sizeof(mote_cell_buffer);
  constexpr size_t kExtern = sizeof(mote_extern);
  const mote_vec2 o{};
  mote_tile tile{};
  mote_vertex vertex{};
  int32_t index = 0;
  mote_run run{};
  const mote_touched_cell* cells = nullptr;
  const void* bytes = nullptr;
  size_t count = 0;
  const mote_cell cell{};
  const mote_type nothing = MOTE_VOID;
  const auto ignore = [](void*, const mote_event*) {};
  const auto agree = [](void*, const mote_value*, mote_value*) { return true; };
  const auto with = [&](mote_world* w, mote_parameter parameter) {
    return mote_play(w, "dart", o, o, at(mote_play_options{kPlay, &parameter, 1}), nullptr);
  };
  constexpr mote_result kBad = MOTE_BAD_ARGUMENT;

  const std::vector<BadCall> calls{
      BAD(kBad, "`path` is null", mote_load_file(w, nullptr)),
      BAD(kBad, "`name` is null", mote_load_source(w, nullptr, "", 0)),
      BAD(kBad, "`text` is null", mote_load_source(w, "a", nullptr, 1)),
      BAD(MOTE_COMPILE_ERROR, "limit", mote_load_source(w, "a", "", SIZE_MAX)),
      BAD(MOTE_FILE_ERROR, "cannot read", mote_load_file(w, "")),
      BAD(kBad, "`folder` is null", mote_add_import_root(w, nullptr)),
      BAD(kBad, "`effect` is null", mote_play(w, nullptr, o, o, nullptr, nullptr)),
      BAD(MOTE_UNKNOWN_NAME, "did you mean `spray`", mote_play(w, "sprai", o, o, nullptr, nullptr)),
      BAD(MOTE_UNKNOWN_NAME, "`?[2J?`", mote_play(w, "\x1b[2J\xff", o, o, nullptr, nullptr)),
      BAD(MOTE_UNKNOWN_NAME, "x...`", mote_play(w, std::string(9999, 'x').c_str(), o, o, nullptr, nullptr)),
      BAD(kBad, "NaN", mote_play(w, "dart", {NAN, 0}, o, nullptr, nullptr)),
      BAD(kBad, "size` is 0", mote_play(w, "dart", o, o, at(mote_play_options{}), nullptr)),
      BAD(kBad, "sizeof", mote_play(w, "dart", o, o, at(mote_play_options{kPlay + 8}), nullptr)),
      BAD(kBad, "`parameters` is null",
          mote_play(w, "dart", o, o, at(mote_play_options{kPlay, nullptr, 1}), nullptr)),
      BAD(kBad, "`area` is null",
          mote_play(w, "dart", o, o, at(mote_play_options{.size = kPlay, .area_count = 1}), nullptr)),
      BAD(MOTE_FULL, "area_cells",
          mote_play(w, "dart", o, o, at(mote_play_options{kPlay, nullptr, 0, &cell, SIZE_MAX}), nullptr)),
      BAD(MOTE_UNKNOWN_NAME, "did you mean `pace`", with(w, {"pase", {MOTE_INT}})),
      BAD(MOTE_WRONG_TYPE, "`tint` takes a MOTE_COLOR", with(w, {"tint", {MOTE_INT}})),
      BAD(kBad, "name is null", with(w, {})),
      BAD(kBad, "`pace`", with(w, {"pace", {-1}})),
      BAD(kBad, "`pace`", with(w, {"pace", {MOTE_FLOAT, 0, NAN}})),
      BAD(kBad, "`pace`", with(w, {"pace", {MOTE_FLOAT, 0, 1e300}})),
      BAD(kBad, "`pace`", with(w, {"pace", {MOTE_INT, INT64_MAX}})),
      BAD(kBad, "`mark`", with(w, {"mark", {MOTE_TEXT}})),
      BAD(kBad, "value", with(w, {"mark", {.type = MOTE_TEXT, .text = "\xff"}})),
      BAD(kBad, "infinite", mote_move(w, live, o, {INFINITY, 0})),
      BAD(kBad, "NaN", mote_teleport(w, live, {0, NAN}, o)),
      BAD(kBad, "`parameter` is null", mote_set_parameter(w, live, nullptr)),
      BAD(MOTE_UNKNOWN_NAME, "`x`", mote_set_parameter(w, live, at(mote_parameter{"x", {MOTE_INT}}))),
      BAD(MOTE_WRONG_TYPE, "`pace`", mote_set_parameter(w, live, at(mote_parameter{"pace", {MOTE_BOOL}}))),
      BAD(kBad, "0 to 64", mote_set_time_scale(w, live, -1)),
      BAD(kBad, "0 to 64", mote_set_time_scale(w, live, 64.1F)),
      BAD(kBad, "0 to 64", mote_set_time_scale(w, live, NAN)),
      BAD(MOTE_STALE_HANDLE, "not playing", mote_move(w, stale, o, o)),
      BAD(MOTE_STALE_HANDLE, "not playing", mote_teleport(w, 0, o, o)),
      BAD(MOTE_STALE_HANDLE, "not playing",
          mote_set_parameter(w, stale, at(mote_parameter{"pace", {MOTE_INT}}))),
      BAD(MOTE_STALE_HANDLE, "not playing", mote_set_time_scale(w, stale, 1)),
      BAD(MOTE_STALE_HANDLE, "not playing", mote_stop(w, UINT64_MAX)),
      BAD(MOTE_STALE_HANDLE, "not playing", mote_kill(w, stale)),
      BAD(MOTE_STALE_HANDLE, "not playing", mote_prewarm(w, stale, 1)),
      BAD(MOTE_STALE_HANDLE, "not playing", mote_skip(w, stale, 1, ignore, nullptr)),
      BAD(kBad, "`on_event` is null", mote_skip(w, live, 1, nullptr, nullptr)),
      BAD(kBad, "negative", mote_set_bounds(w, {0, 0, -1, 1})),
      BAD(kBad, "largest", mote_set_bounds(w, {INT32_MAX, 0, 1, 1})),
      BAD(kBad, "sizeof", mote_set_walls(w, at(mote_grid{1, &tile, 1, 1}))),
      BAD(kBad, "first` is null", mote_set_walls(w, at(mote_grid{kGrid, nullptr, 1, 1}))),
      BAD(kBad, "4,096", mote_set_sight(w, at(mote_grid{kGrid, &tile, 4097, 1}))),
      BAD(kBad, "stride", mote_set_sight(w, at(mote_grid{kGrid, &tile, 1, 1, SIZE_MAX}))),
      BAD(kBad, "3,600", mote_advance(w, NAN)),
      BAD(kBad, "3,600", mote_advance(w, -0.001)),
      BAD(kBad, "3,600", mote_advance(w, 3600.1)),
      BAD(kBad, "3,600", mote_advance(w, INFINITY)),
      BAD(kBad, "`hash` is null", mote_get_hash(w, nullptr)),
      BAD(kBad, "`buffer` is null", mote_draw_cells(w, nullptr)),
      BAD(kBad, "planes", mote_draw_cells(w, at(mote_cell_buffer{kBuffer, 1, 1}))),
      BAD(kBad, "4,096", mote_draw_cells(w, at(mote_cell_buffer{kBuffer, 1, -1, &tile}))),
      BAD(kBad, "largest", mote_draw_cells(w, at(mote_cell_buffer{kBuffer, 1, 1, &tile, {0, INT32_MAX}}))),
      BAD(kBad, "`cells` is null", mote_list_cells(w, {}, nullptr, &count)),
      BAD(kBad, "4,096", mote_list_cells(w, {0, 0, 1, 4097}, &cells, &count)),
      BAD(kBad, "`mesh` is null", mote_draw_vertices(w, nullptr)),
      BAD(kBad, "needs", mote_draw_vertices(w, at(mote_mesh{sizeof(mote_mesh)}))),
      BAD(kBad, "NaN",
          mote_draw_vertices(w, at(mote_mesh{sizeof(mote_mesh), &vertex, &index, &run, 1, 1, 1, {NAN, 0}}))),
      BAD(kBad, "`definition` is null", mote_define_extern(w, nullptr)),
      BAD(kBad, "function` is null", mote_define_extern(w, at(mote_extern{kExtern, "f"}))),
      BAD(kBad, "type", mote_define_extern(w, at(mote_extern{kExtern, "f", agree, nullptr, 99}))),
      BAD(kBad, "type", mote_define_extern(w, at(mote_extern{kExtern, "f", agree, nullptr, 0, &nothing, 1}))),
      BAD(kBad, "16", mote_define_extern(w, at(mote_extern{kExtern, "f", agree, nullptr, 0, &nothing, 17}))),
      BAD(kBad, "`function` is null", mote_call(w, nullptr, nullptr, 0, nullptr, 0)),
      BAD(kBad, "`arguments` is null", mote_call(w, "f", nullptr, 1, nullptr, 0)),
      BAD(kBad, "argument 1", mote_call(w, "f", at(mote_value{MOTE_TEXT}), 1, nullptr, 0)),
      BAD(MOTE_UNKNOWN_NAME, "`f`", mote_call(w, "f", nullptr, 0, nullptr, 0)),
      BAD(kBad, "`input` is null", mote_send_input(w, nullptr)),
      BAD(kBad, "control", mote_send_input(w, at(mote_input{sizeof(mote_input), 256}))),
      BAD(kBad, "control", mote_send_input(w, at(mote_input{sizeof(mote_input), MOTE_INPUT_KEY, -1}))),
      BAD(kBad, "control", mote_send_input(w, at(mote_input{sizeof(mote_input), MOTE_INPUT_MOUSE, 0, NAN}))),
      BAD(kBad, "control",
          mote_send_input(w, at(mote_input{sizeof(mote_input), MOTE_INPUT_GAMEPAD, 0, 1, 0, 4}))),
      BAD(kBad, "`snapshot` is null", mote_take_snapshot(w, nullptr)),
      BAD(MOTE_STALE_HANDLE, "snapshot", mote_restore_snapshot(w, 0)),
      BAD(MOTE_NOT_NOW, "recording_bytes", mote_save_recording(w, "unwritten.moterec")),
      BAD(MOTE_NOT_NOW, "recording_bytes", mote_get_recording(w, &bytes, &count)),
      BAD(kBad, "`bytes` is null", mote_replay(w, nullptr, 0)),
      BAD(MOTE_RECORDING_DAMAGED, "not a Mote recording", mote_replay(w, "GIF89a", 6)),
      BAD(MOTE_FILE_ERROR, "cannot read", mote_replay_file(w, "")),
      BAD(MOTE_NOT_NOW, "no recording", mote_seek(w, 0)),
      BAD(MOTE_NOT_NOW, "no recording", mote_end_replay(w)),
  };
  for (const BadCall& bad : calls) {
    SCOPED_TRACE(bad.text);
    EXPECT_EQ(bad.call(world.get()), bad.result);
    EXPECT_TRUE(says(world, bad.words));
    EXPECT_EQ(bad.call(nullptr), MOTE_BAD_ARGUMENT);
  }
  step(world, 1);
  EXPECT_EQ(row_of(world), "..*.....");
  EXPECT_EQ(world.get_counts()->instances, 1U);
}

TEST(BadInput, ANullWorldAnswersNothing) {
  EXPECT_EQ(mote_create(nullptr, nullptr), MOTE_BAD_ARGUMENT);
  EXPECT_EQ(mote_destroy(nullptr), MOTE_OK);
  EXPECT_STREQ(mote_error(nullptr), "`world` is null");
  EXPECT_FALSE(mote_is_playing(nullptr, 1) || mote_poll_event(nullptr) || mote_get_counts(nullptr) ||
               mote_effect_at(nullptr, 0) || mote_parameter_at(nullptr, "a", 0) ||
               mote_diagnostic_at(nullptr, 0));
  EXPECT_EQ(mote_key_number(nullptr), -1);
  for (mote_result code = MOTE_OK; code <= MOTE_EXCEPTION; ++code) {
    EXPECT_STRNE(mote_result_text(code), mote_result_text(-1));
  }
}

TEST(BadInput, OptionsOutOfRangeMakeNoWorld) {
  mote_world* world = nullptr;
  EXPECT_EQ(mote_create(at(mote_options{}), &world), MOTE_BAD_ARGUMENT);
  for (const mote_options& options : std::vector<mote_options>{
           {.catch_up_seconds = NAN},
           {.catch_up_seconds = 60.1},
           {.catch_up_seconds = -1},
           {.particles = UINT32_MAX},
           {.events = UINT32_MAX},
           {.listed_cells = UINT32_MAX},
           {.import_depth = 65},
           {.nesting = 201},
           {.frame_bytes = SIZE_MAX},
           {.recording_bytes = SIZE_MAX},
           {.tasks = {.threads = 2}},
           {.allocator = {.allocate = [](void*, size_t, size_t) -> void* { return nullptr; }}}}) {
    const World refused(options);
    EXPECT_FALSE(refused);
    EXPECT_TRUE(says(refused, "out of range"));
  }
  EXPECT_TRUE(World({.catch_up_seconds = 60, .import_depth = 64, .nesting = 200}));
}

TEST(Limits, AreTheHostsToSet) {
  World world({.instances = 2, .source_bytes = std::strlen(kEffects)});
  EXPECT_EQ(world.load_source("effects.mote", std::string(kEffects) + " "), MOTE_COMPILE_ERROR);
  EXPECT_OK(world, load_source("effects.mote", kEffects));
  play(world, "dart");
  play(world, "dart");
  EXPECT_EQ(world.play("dart", {}, {}), MOTE_FULL);

  World shallow({.nesting = 20, .call_depth = 10});
  const auto nested = [](size_t depth) {
    return "print(" + std::string(depth, '(') + "1" + std::string(depth, ')') + ")";
  };
  EXPECT_OK(shallow, load_source("a.mote", nested(5)));
  EXPECT_EQ(shallow.load_source("a.mote", nested(21)), MOTE_COMPILE_ERROR);
  EXPECT_OK(shallow,
            load_source("a.mote", "def dive(n :: int) :: int do if n > 1 do dive(n - 1) + 1 else 1 end end"));
  EXPECT_OK(shallow, call("dive", {{MOTE_INT, 10}}));
  EXPECT_EQ(shallow.call("dive", {{MOTE_INT, 12}}), MOTE_SCRIPT_FAULT);

  std::vector<mote_parameter> many(65, {"pace", {MOTE_INT, 1}});
  World roomy = world_with_effects();
  EXPECT_OK(roomy, play("dart", {}, {}, {0, many.data(), 64}));
  EXPECT_EQ(roomy.play("dart", {}, {}, {0, many.data(), 65}), MOTE_BAD_ARGUMENT);
  const std::vector<char> line(4096);
  EXPECT_OK(roomy, set_walls({0, line.data(), 4096, 1}));
}

}  // namespace
}  // namespace api_test
