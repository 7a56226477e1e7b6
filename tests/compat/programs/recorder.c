/* Makes the recordings in data/. Run there as `recorder SCENE FILE [EFFECT...]`, it prints the last hash.
 * Those of format 1 came from building it against 0.1.0. */
#include <inttypes.h>
#include <mote/mote.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 24, HEIGHT = 12 };

static mote_world* world;
static unsigned char walls[HEIGHT][WIDTH], sight[HEIGHT][WIDTH];

static void must(mote_result result) {
  if (result == MOTE_OK) return;
  fprintf(stderr, "%s\n", mote_error(world));
  exit(1);
}

static mote_vec2 at(int x, int y) {
  const mote_vec2 point = {(float)x, (float)y};
  return point;
}

static mote_instance play(const char* effect, mote_vec2 origin, mote_vec2 target) {
  mote_instance instance;
  must(mote_play(world, effect, origin, target, NULL, &instance));
  return instance;
}

static void run(int frames) {
  while (frames-- > 0) must(mote_advance(world, 1.0 / 60));
}

static void send(mote_control control, int32_t number, double x, double y) {
  const mote_input input = {sizeof input, control, number, x, y, 0};
  must(mote_send_input(world, &input));
}

static void shoot_from_row(int y) {
  send(MOTE_INPUT_MOUSE, 0, 0, y);
  send(MOTE_INPUT_KEY, mote_key_number("space"), 1, 0);
  send(MOTE_INPUT_KEY, mote_key_number("space"), 0, 0);
}

/* Now and then it plays an effect too. */
static bool roll(void* user, const mote_value* arguments, mote_value* result) {
  const int count = ++*(int*)user;
  if (count % 16 == 0) play("spray", at(12, 6), at(0, 0));
  result->integer = count % arguments[0].integer;
  return true;
}

static bool title(void* user, const mote_value* arguments, mote_value* result) {
  (void)user, (void)arguments;
  result->text = "h\xc3\xa9ros";
  return true;
}

static void load_game(void) {
  static int rolls;
  static const mote_type sides = MOTE_INT;
  const mote_extern externs[] = {{sizeof(mote_extern), "roll", roll, &rolls, MOTE_INT, &sides, 1},
                                 {sizeof(mote_extern), "title", title, NULL, MOTE_TEXT, NULL, 0}};
  const mote_grid wall_grid = {sizeof wall_grid, walls, WIDTH, HEIGHT, 0, 0};
  const mote_grid sight_grid = {sizeof sight_grid, sight, WIDTH, HEIGHT, 0, 0};
  memset(sight, 1, sizeof sight);
  must(mote_define_extern(world, &externs[0]));
  must(mote_define_extern(world, &externs[1]));
  must(mote_load_file(world, "game.mote"));
  must(mote_set_bounds(world, (mote_rect){0, 0, WIDTH, HEIGHT}));
  must(mote_set_walls(world, &wall_grid));
  must(mote_set_sight(world, &sight_grid));
}

/* Each of the library's effects that is named, a tenth of a second apart. */
static void library(char** effects) {
  must(mote_load_library(world));
  for (; *effects != NULL; ++effects) {
    const mote_instance instance = play(*effects, at(10, 12), at(30, 15));
    run(6);
    if (mote_is_playing(world, instance)) must(mote_prewarm(world, instance, 3));
  }
  run(60);
}

static void game(void) {
  const mote_value arguments[] = {{MOTE_INT, 4}, {.type = MOTE_TEXT, .text = "four"}};
  const mote_parameter amount = {"amount", {MOTE_INT, 5}};
  load_game();
  const mote_instance drip = play("drip", at(3, 6), at(0, 0));
  for (int turn = 0; turn < 12; ++turn) {
    walls[turn][14] = 1;
    sight[8][turn] ^= 1;
    must(mote_set_parameter(world, play("spray", at(12, turn), at(0, 0)), &amount));
    must((turn % 2 == 0 ? mote_move : mote_teleport)(world, drip, at(turn, 6), at(0, 0)));
    must(mote_set_time_scale(world, drip, (float)turn / 4));
    must(mote_call(world, "add", arguments, 2, NULL, 0));
    play("decrypt", at(0, turn), at(20, 0));
    play("dart", at(0, turn), at(turn % 2 == 0 ? 20 : 11, turn));
    if (turn % 4 == 0) shoot_from_row(3);
    if (turn == 6) must(mote_load_file(world, "game.mote"));
    run(15);
  }
  must(mote_stop(world, drip));
  run(5);
}

/* 0.1.0 stopped these shots on the shooter. They fly now, so the script asks more of its host, the waits have
 * ticks in them, and later plays get other handles. */
static void shots(bool with_script) {
  load_game();
  must(mote_load_library(world));
  if (!with_script) must(mote_load_source(world, "game.mote", "", 0));
  walls[4][1] = walls[7][2] = 1;
  for (int turn = 0; turn < 6; ++turn) {
    play("bolt", at(1, 3), at(5, 7));
    play("arrow", at(1, 7), at(9, 3));
    if (with_script) shoot_from_row(7);
    run(12 + 20 * turn);
    const mote_instance aura = play("burning", at(9, 9), at(9, 9));
    must(mote_move(world, aura, at(12, 9), at(0, 0)));
    run(5);
    must(mote_kill(world, aura));
  }
}

static void fade_to_nothing(void) {
  static const char source[] =
      "effect e do emitter do particle do\n"
      "lifetime = 99\n each do fg = color_lerp(:orange, :transparent, life_done) end\n"
      "end end end";
  must(mote_load_source(world, "fade.mote", source, sizeof source - 1));
  play("e", at(0, 0), at(0, 0));
  run(240);
}

#ifdef MOTE_VERSION_MAJOR
/* All that format 2 added, in a recording of the last second. */
static void kill_cam(void) {
  static const uint32_t colors[] = {0xff0000ff, 0x00ff00ff, 0x0000ffff};
  const mote_cell path[] = {{2, 2}, {3, 3}, {4, 3}, {5, 4}};
  const mote_text_cell text[] = {{{6, 6}, 'h', {1, 2, 3, 255}, {4, 5, 6, 7}},
                                 {{7, 6}, 0x4e16, {9, 9, 9, 255}}};
  const mote_parameter parameters[] = {{"colors", {MOTE_COLOR_LIST, 3, .text = (const char*)colors}},
                                       {"marks", {.type = MOTE_TEXT, .text = "xyz"}}};
  const mote_play_options options = {.size = sizeof options,
                                     .parameters = parameters,
                                     .parameter_count = 2,
                                     .area = path,
                                     .area_count = 3,
                                     .report_cells = true,
                                     .path = path,
                                     .path_count = 4,
                                     .text = text,
                                     .text_count = 2,
                                     .follows_reloads = true};
  const mote_grid corners = {.size = sizeof corners, walls, WIDTH, HEIGHT, .open_corners = true};
  load_game();
  must(mote_load_file(world, "everything.mote"));
  must(mote_set_walls(world, &corners));
  must(mote_start_recording(world, 1));
  for (int turn = 0; turn < 10; ++turn) {
    const mote_rgba tint = {255, 128, 0, 255};
    mote_instance instance;
    walls[turn][14] = 1;
    must(mote_play(world, "everything", at(8, 5), at(20, 9), &options, &instance));
    if (turn % 2 == 0) must(mote_set_pose(world, instance, (float)turn, at(2, -1), tint));
    must(mote_glide(world, instance, at(turn, 8), at(20, 2), 0.7));
    if (turn == 4 || turn == 8) must(mote_load_file(world, "everything.mote"));
    if (turn == 9) must(mote_unload(world, "game.mote"));
    shoot_from_row(turn);
    run(17);
  }
}
#endif

int main(int argc, char** argv) {
  const mote_options options = {
      .size = sizeof options, .seed = 3, .particles = 1 << 16, .recording_bytes = 1 << 20};
  uint64_t hash;
  if (argc < 3 || mote_create(&options, &world) != MOTE_OK) return 2;
  if (strcmp(argv[1], "library") == 0) library(argv + 3);
  if (strcmp(argv[1], "game") == 0) game();
  if (strcmp(argv[1], "fade") == 0) fade_to_nothing();
  if (strcmp(argv[1], "shots") == 0) shots(false);
  if (strcmp(argv[1], "scripted_shots") == 0) shots(true);
#ifdef MOTE_VERSION_MAJOR
  if (strcmp(argv[1], "kill_cam") == 0) kill_cam();
#endif
  must(mote_save_recording(world, argv[2]));
  must(mote_get_hash(world, &hash));
  printf("%016" PRIx64 "\n", hash);
  return mote_destroy(world);
}
