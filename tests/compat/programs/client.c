/* Calls every function of 0.1.0 as a program of that time did, and prints what comes back. Run in data/, it
 * must print client.txt, which is what it printed then. */
#include <inttypes.h>
#include <mote/mote.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(WITH_FIRST_HEADER) && defined(MOTE_VERSION_MAJOR)
#error "this is not the header of the first release"
#endif

enum { WIDTH = 12, HEIGHT = 8, CELLS = WIDTH * HEIGHT, GUARD_BYTES = 256, GUARD = 0xa5 };

#define SAY(call) printf("%s: %d\n", #call, (int)(call))

static mote_world* world;
static long live_blocks;

/* A copy that is followed by bytes which are not zero, so that reading or writing past its end shows. */
static void* guarded(const void* value, size_t size) {
  static union {
    uint64_t alignment;
    unsigned char bytes[1024];
  } room;
  memset(room.bytes, GUARD, size + GUARD_BYTES);
  return memcpy(room.bytes, value, size);
}
#define GUARDED(value) guarded(&(value), sizeof(value))

static void* allocate(void* user, size_t bytes, size_t alignment) {
  if (alignment < sizeof(void*)) alignment = sizeof(void*);
  ++*(long*)user;
  return aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
}

static void release(void* user, void* block, size_t bytes, size_t alignment) {
  (void)bytes, (void)alignment;
  --*(long*)user;
  free(block);
}

static void run_tasks(void* user, void (*task)(void*, uint32_t), void* context, uint32_t count) {
  (void)user;
  while (count > 0) task(context, --count);
}

static void print_line(void* user, const char* line, size_t bytes) {
  printf("%s%.*s\n", (const char*)user, (int)bytes, line);
}

static bool roll(void* user, const mote_value* arguments, mote_value* result) {
  result->integer = ++*(int*)user % arguments[0].integer;
  return true;
}

static bool title(void* user, const mote_value* arguments, mote_value* result) {
  (void)user, (void)arguments;
  result->text = "h\xc3\xa9ros";
  return true;
}

static void print_event(void* user, const mote_event* event) {
  static const char* const kinds[] = {"signal", "finished", "reached"};
  (void)user;
  printf("%s '%s' of %" PRIx64 " tag %" PRIu64 " tick %d at %g,%g cell %d,%d value %g\n", kinds[event->kind],
         event->name, event->instance, event->tag, event->tick, event->position.x, event->position.y,
         event->cell.x, event->cell.y, event->value);
}

static void print_value(const mote_value* value) {
  printf("type %d: %" PRId64 " %g %g '%s'\n", value->type, value->integer, value->x, value->y,
         value->text != NULL ? value->text : "");
}

static void print_state(void) {
  uint64_t hash = 0;
  for (const mote_event* event; (event = mote_poll_event(world)) != NULL;) print_event(NULL, event);
  mote_get_hash(world, &hash);
  const mote_counts* counts = mote_get_counts(world);
  printf("tick %" PRIu64 ": %016" PRIx64 ", %u particles, %u emitters, %u instances, dropped %" PRIu64 "\n",
         counts->ticks, hash, counts->particles, counts->emitters, counts->instances,
         counts->dropped_particles + counts->dropped_emitters + counts->dropped_events +
             counts->dropped_draw_calls + counts->dropped_listed_cells);
}

static mote_vec2 at(float x, float y) {
  const mote_vec2 point = {x, y};
  return point;
}

static void create(void) {
  static char prefix[] = "script: ";
  const mote_options options = {.size = sizeof options,
                                .seed = 5,
                                .interpolate = true,
                                .particles = 64,
                                .recording_bytes = 8192,
                                .allocator = {allocate, release, &live_blocks},
                                .tasks = {2, run_tasks, NULL},
                                .print = print_line,
                                .print_user = prefix};
  SAY(mote_create(GUARDED(options), &world));
}

static void destroy(void) {
  SAY(mote_destroy(world));
  printf("%ld blocks left\n", live_blocks);
}

static void play_own_names(void) {
  static const char* const effects[] = {"own_fields", "own_structs", "own_parameters", "own_variant",
                                        "decrypt"};
  create();
  SAY(mote_load_file(world, "names.mote"));
  SAY(mote_diagnostic_at(world, 0) != NULL);
  SAY(mote_load_library(world));
  for (size_t i = 0; i < sizeof effects / sizeof *effects; ++i) {
    printf("%s: %d\n", effects[i], mote_play(world, effects[i], at(1, 1), at(4, 1), NULL, NULL));
    for (int tick = 0; tick < 3; ++tick) {
      mote_advance(world, 0.1);
      print_state();
    }
  }
  SAY(mote_load_file(world, "names_script.mote"));
  destroy();
}

static void load(void) {
  static int rolls;
  static const mote_type sides = MOTE_INT;
  static const char broken[] = "effect e() do\n  emitter do lifetime = sped end\nend";
  static const char importer[] = "import \"borrowed\"\neffect lent = decrypt()";
  const mote_extern externs[] = {{sizeof(mote_extern), "roll", roll, &rolls, MOTE_INT, &sides, 1},
                                 {sizeof(mote_extern), "title", title, NULL, MOTE_TEXT, NULL, 0}};
  SAY(mote_load_file(world, "missing.mote"));
  SAY(mote_load_source(world, "broken.mote", broken, sizeof broken - 1));
  const mote_diagnostic* said = mote_diagnostic_at(world, 0);
  printf("%d %s:%u:%u+%u %s\n", said->severity, said->file, said->line, said->column, said->length,
         said->source_line);
  SAY(strlen(mote_error(world)) > 0 && strlen(mote_result_text(MOTE_FULL)) > 0);
  SAY(mote_load_source(world, "importer.mote", importer, sizeof importer - 1));
  SAY(mote_add_import_root(world, "."));
  SAY(mote_load_source(world, "importer.mote", importer, sizeof importer - 1));
  SAY(mote_load_file(world, "game.mote"));
  SAY(mote_define_extern(world, GUARDED(externs[0])));
  SAY(mote_define_extern(world, GUARDED(externs[1])));
  SAY(mote_load_file(world, "game.mote"));

  const mote_effect* effect;
  for (size_t i = 0; (effect = mote_effect_at(world, i)) != NULL; ++i) {
    printf("%s '%s' %d %d %d\n", effect->name, effect->description, effect->tick_rate, effect->in_pixels,
           effect->looping);
  }
  const mote_parameter* parameter;
  for (size_t i = 0; (parameter = mote_parameter_at(world, "dart", i)) != NULL; ++i) {
    printf("%s ", parameter->name);
    print_value(&parameter->value);
  }
}

static void set_map(void) {
  static struct {
    unsigned char wall, seen, other;
  } map[CELLS];
  for (int i = 0; i < CELLS; ++i) {
    map[i].wall = i % WIDTH == 10 || i == 5 * WIDTH + 6;
    map[i].seen = i / WIDTH != 7;
  }
  const mote_grid walls = {sizeof walls, &map[0].wall, WIDTH, HEIGHT, sizeof map[0], 0};
  const mote_grid sight = {sizeof sight, &map[0].seen, WIDTH, HEIGHT, sizeof map[0], sizeof map[0] * WIDTH};
  const mote_rect bounds = {0, 0, WIDTH, HEIGHT};
  SAY(mote_set_bounds(world, bounds));
  SAY(mote_set_walls(world, GUARDED(walls)));
  SAY(mote_set_sight(world, GUARDED(sight)));
}

static void play(void) {
  const mote_parameter parameters[] = {{"pace", {MOTE_INT, 2}},
                                       {"tint", {MOTE_COLOR, 0xff8000ff}},
                                       {"mark", {.type = MOTE_TEXT, .text = ">"}},
                                       {"loud", {MOTE_BOOL, 1}},
                                       {"lift", {.type = MOTE_VEC2, .x = 1}},
                                       {"side", {.type = MOTE_ATOM, .text = "right"}},
                                       {"pace", {.type = MOTE_TEXT, .text = "wrong"}}};
  const mote_cell area[] = {{3, 1}, {4, 1}};
  const mote_vec2 targets[] = {{7, 2}};
  const mote_play_options with_parameters = {sizeof(mote_play_options), parameters, 6, .tag = 99};
  const mote_play_options with_places = {sizeof(mote_play_options), NULL, 0, area, 2, targets, 1, 7, true, 3};
  mote_instance dart, drip, tour;
  SAY(mote_play(world, "nothing", at(0, 0), at(0, 0), NULL, &dart));
  SAY(mote_play(world, "dart", at(0, 0), at(9, 0), GUARDED(with_parameters), &dart));
  SAY(mote_play(world, "tour", at(0, 0), at(0, 0), GUARDED(with_places), &tour));
  SAY(mote_play(world, "drip", at(1, 1), at(0, 0), NULL, &drip));
  SAY(mote_play(world, "spray", at(6, 3), at(0, 0), NULL, NULL));
  SAY(mote_prewarm(world, drip, 2));
  SAY(mote_advance(world, 0.1));
  print_state();
  SAY(mote_set_parameter(world, dart, &parameters[6]));
  SAY(mote_set_parameter(world, dart, &parameters[1]));
  SAY(mote_move(world, drip, at(3, 1), at(0, 0)));
  SAY(mote_set_time_scale(world, drip, 0.5F));
  SAY(mote_set_time_scale(world, drip, 65));
  SAY(mote_advance(world, -1));
  SAY(mote_advance(world, 9));
  print_state();
  SAY(mote_teleport(world, drip, at(8, 1), at(0, 0)));
  SAY(mote_skip(world, drip, 2, print_event, NULL));
  SAY(mote_stop(world, drip));
  SAY(mote_skip(world, drip, 100, print_event, NULL));
  SAY(mote_is_playing(world, drip));
  SAY(mote_kill(world, drip));
  SAY(mote_play(world, "drip", at(2, 4), at(0, 0), NULL, &drip));
  SAY(mote_kill(world, drip));
  print_state();
}

static void run_script(void) {
  const mote_input inputs[] = {{sizeof(mote_input), MOTE_INPUT_MOUSE, 0, 4, 3, 0},
                               {sizeof(mote_input), MOTE_INPUT_MOUSE_BUTTON, 0, 1, 0, 0},
                               {sizeof(mote_input), MOTE_INPUT_KEY, mote_key_number("space"), 1, 0, 0}};
  mote_value arguments[] = {{MOTE_INT, 4}, {.type = MOTE_TEXT, .text = "four"}};
  mote_value results[3];
  for (int i = 0; i < 3; ++i) SAY(mote_send_input(world, GUARDED(inputs[i])));
  for (int i = 0; i < 9; ++i) mote_step(world);
  SAY(mote_call(world, "add", arguments, 2, results, 3));
  for (int i = 0; i < 3; ++i) print_value(&results[i]);
  SAY(mote_call(world, "add", arguments, 1, NULL, 0));
  arguments[0].integer = 0;
  SAY(mote_call(world, "add", arguments, 2, NULL, 0));
  printf("fault at line %u\n", mote_diagnostic_at(world, 0)->line);
  print_state();
}

static unsigned packed(mote_rgba color) {
  return (unsigned)color.r << 24 | (unsigned)color.g << 16 | (unsigned)color.b << 8 | color.a;
}

static void draw_cells(void) {
  mote_tile tiles[CELLS];
  for (int i = 0; i < CELLS; ++i) tiles[i] = (mote_tile){'.', {200, 200, 200, 255}, {10, 20, 30, 255}};
  const mote_cell_buffer buffer = {sizeof buffer, WIDTH, HEIGHT, tiles, {0, 0}};
  SAY(mote_draw_cells(world, GUARDED(buffer)));
  unsigned sum = 0;
  for (int i = 0; i < CELLS; ++i) {
    printf(i % WIDTH == WIDTH - 1 ? "%c\n" : "%c", (char)tiles[i].glyph);
    sum = sum * 31 + packed(tiles[i].fg) + packed(tiles[i].bg);
  }
  printf("colours %08x\n", sum);

  uint32_t glyphs[WIDTH] = {0};
  unsigned char fg[WIDTH][3] = {{0}}, bg[WIDTH][3] = {{0}};
  const mote_cell_buffer planes = {sizeof planes, WIDTH, 1, NULL, {1, 3}, true, {glyphs}, {fg}, {bg}};
  SAY(mote_draw_cells(world, GUARDED(planes)));
  for (int i = 0; i < WIDTH; ++i) printf("%x/%x/%x ", glyphs[i], fg[i][2], bg[i][0]);

  const mote_touched_cell* cells;
  size_t count = 0;
  SAY(mote_list_cells(world, (mote_rect){0, 2, WIDTH, 2}, &cells, &count));
  for (size_t i = 0; i < count; ++i) {
    printf("%d,%d %x %08x %08x\n", cells[i].cell.x, cells[i].cell.y, cells[i].tile.glyph,
           packed(cells[i].tile.fg), packed(cells[i].tile.bg));
  }
}

/* Along the diagonal of a quad. */
static void print_texels(const mote_vertex* quad) {
  for (int i = 1; i < 8; ++i) {
    const int x =
        (int)((quad[0].uv.x + (quad[2].uv.x - quad[0].uv.x) * (float)i / 8) * (float)MOTE_SHAPES_SIDE);
    const int y =
        (int)((quad[0].uv.y + (quad[2].uv.y - quad[0].uv.y) * (float)i / 8) * (float)MOTE_SHAPES_SIDE);
    printf(i < 7 ? "%08x " : "%08x\n", packed(mote_shapes_texture()[y * MOTE_SHAPES_SIDE + x]));
  }
}

static void draw_vertices(void) {
  static mote_vertex vertices[512];
  static int32_t indices[768];
  static mote_run runs[64];
  const mote_mesh empty = {sizeof empty, vertices, indices, runs,   512,   768,
                           64,           {1, 1},   {2, 2},  {0, 0}, {4, 4}};
  mote_mesh* mesh = GUARDED(empty);
  SAY(mote_draw_vertices(world, mesh));
  SAY(((unsigned char*)mesh)[sizeof empty] == GUARD);
  printf("%u vertices, %u indices, %u dropped\n", mesh->vertex_count, mesh->index_count, mesh->dropped);
  for (uint32_t i = 0; i < mesh->run_count; ++i) {
    const mote_vertex first = vertices[indices[runs[i].first_index]];
    printf("run of %u, blend %d, texture %d, from %.2f,%.2f %08x uv %.3f,%.3f\n", runs[i].index_count,
           runs[i].blend, runs[i].texture, first.position.x, first.position.y, packed(first.color),
           first.uv.x, first.uv.y);
    if (runs[i].texture == MOTE_TEXTURE_SHAPES) print_texels(&vertices[indices[runs[i].first_index]]);
  }
}

static void roll_back(void) {
  mote_snapshot snapshot;
  SAY(mote_take_snapshot(world, &snapshot));
  SAY(mote_advance(world, 0.2));
  SAY(mote_restore_snapshot(world, snapshot));
  SAY(mote_free_snapshot(world, snapshot));
  SAY(mote_restore_snapshot(world, snapshot));
  print_state();
}

static void replay(const char* path) {
  const void* bytes;
  size_t count;
  SAY(mote_save_recording(world, path));
  SAY(mote_get_recording(world, &bytes, &count));
  SAY(mote_replay(world, bytes, count - 1));
  SAY(mote_replay(world, bytes, count));
  SAY(mote_get_counts(world)->replay_ticks);
  SAY(mote_seek(world, 10));
  SAY(mote_advance(world, 0.05));
  print_state();
  SAY(mote_play(world, "dart", at(0, 0), at(0, 0), NULL, NULL));
  SAY(mote_replay_file(world, path));
  SAY(mote_seek(world, UINT64_MAX));
  SAY(mote_step(world));
  print_state();
  SAY(mote_end_replay(world));
  SAY(mote_end_replay(world));
}

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  play_own_names();
  create();
  load();
  set_map();
  play();
  SAY(mote_play(world, "spray", at(5, 3), at(0, 0), NULL, NULL));
  run_script();
  draw_cells();
  roll_back();
  for (int i = 0; i < 4; ++i) mote_advance(world, 0.25);
  SAY(mote_play(world, "puff", at(2, 2), at(60, 2), NULL, NULL));
  SAY(mote_advance(world, 0.05));
  draw_vertices();
  replay(argv[1]);
  destroy();
  return 0;
}
