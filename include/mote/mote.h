/* Mote: scriptable particle effects. This header is the whole C API, and reads in order as its manual.
 *
 *   mote_create(NULL, &world);
 *   mote_load_library(world);
 *   mote_play(world, "explosion", origin, target, NULL, NULL);
 *   each frame: mote_advance(world, seconds), then mote_draw_cells or mote_draw_vertices
 *   mote_destroy(world);
 *
 * These hold throughout:
 *
 * - Zero means the default, in every struct that you fill in. One that starts with `size` may gain fields in
 *   later versions: set that to its sizeof. Every size that was ever released is taken.
 * - A call that fails returns a code and leaves the world usable, and mote_error says what went wrong.
 * - Text is UTF-8 and ends in a NUL. Mote copies what it keeps, except for walls and sight.
 * - A pointer that Mote gives you lasts until you call the same function again, load, unload, restore or
 *   replay. What it points to may gain fields too.
 * - Worlds share nothing. Each may be on any thread, but on only one at a time.
 * - Playing, advancing and drawing never allocate, except in a replay or to report a script's fault.
 * - Loading needs up to 768 KiB of stack, in an optimised build.
 * - The same sources, seed and calls give the same results, to the bit, on every machine.
 * - x grows to the right and y downwards. A point is in the cell floor(x + 0.5), floor(y + 0.5). The points
 *   and cells that you give an instance lie within 500,000 of 0 on each axis.
 */
#ifndef MOTE_MOTE_H
#define MOTE_MOTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define MOTE_API __attribute__((visibility("default")))
#else
#define MOTE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* That of this header, and that of the library as "major.minor.patch". */
#define MOTE_VERSION_MAJOR 0
#define MOTE_VERSION_MINOR 2
#define MOTE_VERSION_PATCH 0
MOTE_API const char* mote_version(void);

/* ---- Results ------------------------------------------------------------------------------------------- */

typedef int32_t mote_result;
enum {
  MOTE_OK = 0,
  MOTE_BAD_ARGUMENT = 1,  /* A null pointer, a wrong size, or a number that is NaN or out of range. */
  MOTE_OUT_OF_MEMORY = 2, /* The allocator refused. Nothing has changed. */
  MOTE_FILE_ERROR = 3,
  MOTE_COMPILE_ERROR = 4, /* See mote_diagnostic_at. What was loaded before is still there. */
  MOTE_SCRIPT_FAULT = 5,  /* Likewise. It ended one call of the script, which lives on. */
  MOTE_UNKNOWN_NAME = 6,
  MOTE_WRONG_TYPE = 7,
  MOTE_STALE_HANDLE = 8, /* The instance has ended, or the snapshot was freed. */
  MOTE_FULL = 9,         /* A capacity is used up. mote_error says which. */
  MOTE_TICK_LIMIT = 10,  /* mote_skip or mote_prewarm reached a limit, and the instance plays on. */
  MOTE_NOT_NOW = 11,     /* Not from inside this callback, during a replay, or without a recording. */
  MOTE_REPLAY_ENDED = 12,
  MOTE_RECORDING_DAMAGED = 13,
  MOTE_RECORDING_TOO_NEW = 14,
  MOTE_RECORDING_TOO_LARGE = 15, /* It asks for more memory or work than mote_options allows. */
  MOTE_REPLAY_DIVERGED = 16,     /* A hash is not the one that was recorded. */
  MOTE_EXCEPTION = 17            /* A callback threw a C++ exception. */
};

typedef struct mote_world mote_world;

/* What the last call that failed has to say. It is safe to print on a terminal, and never null. */
MOTE_API const char* mote_error(const mote_world* world);
/* What a code means in general, for when there is no world to ask. */
MOTE_API const char* mote_result_text(mote_result result);

/* ---- Worlds -------------------------------------------------------------------------------------------- */

/* All that a world keeps comes from here. The compiler's scratch space comes from operator new. */
typedef struct mote_allocator {
  void* (*allocate)(void* user, size_t bytes, size_t alignment); /* It may return null. */
  void (*release)(void* user, void* block, size_t bytes, size_t alignment);
  void* user;
} mote_allocator;

/* Your threads, for large pools and meshes. Mote starts none. `run` calls task(context, i) once for each i
 * below `count`, in any order and on any threads, and returns when all have. The results are those of one
 * thread.
 */
typedef struct mote_tasks {
  uint32_t threads;
  void (*run)(void* user, void (*task)(void* context, uint32_t index), void* context, uint32_t count);
  void* user;
} mote_tasks;

/* Your files, for a game that keeps them in an archive. With a reader, mote_load_file and imports go to it
 * and never to the disk. `read` returns false if there is no such file or, with the reason in the bytes, if
 * it cannot be read. They need last only until it is next called, or the call that needed them returns. It
 * cannot call the world. */
typedef struct mote_reader {
  bool (*read)(void* user, const char* path, const void** bytes, size_t* count);
  void* user;
} mote_reader;

enum { MOTE_USUAL_WORK = 1000000000 };

typedef struct mote_options {
  size_t size;
  uint32_t seed;
  /* Keep where each particle last was, so that mote_draw_vertices can glide between ticks. */
  bool interpolate;
  double catch_up_seconds; /* 0.25: the most that one mote_advance runs. From 0.001 to 60. */

  /* Capacities. What does not fit is dropped, and shows in mote_get_counts. */
  uint32_t particles;     /* 16,384 */
  uint32_t instances;     /* 1,024 */
  uint32_t emitters;      /* 4,096 */
  uint32_t events;        /* 4,096 waiting to be polled. The oldest gives way. */
  uint32_t area_cells;    /* 16,384, in the areas, targets, paths and text of all instances. */
  uint32_t reached_cells; /* 16,384, remembered for all instances with `report_cells`. */
  uint32_t listed_cells;  /* 16,384 from mote_list_cells. */
  uint32_t draw_calls;    /* 16,384 by a script in one tick. */

  /* Limits on sources and scripts, which may come from strangers. */
  size_t source_bytes;     /* 4 MiB in one file. */
  uint32_t import_depth;   /* 64, and no more. */
  uint32_t nesting;        /* 200, and no more. */
  uint64_t script_steps;   /* 200 million in one call. */
  uint32_t call_depth;     /* 1,000 */
  size_t stack_bytes;      /* 2 MiB. This and the three arenas are taken when the first script loads. */
  size_t frame_bytes;      /* 1 MiB */
  size_t script_bytes;     /* 4 MiB */
  size_t persistent_bytes; /* 16 MiB */

  size_t recording_bytes; /* Room to record in. With 0 the world does not record. */
  size_t replay_bytes;    /* 512 MiB: the most memory that a replay may take. */
  uint64_t replay_work;   /* 500 million: the most script steps, or their worth, between two of its ticks. */

  mote_allocator allocator;
  mote_tasks tasks;
  /* Gets each line that a script prints, as the script wrote it. It cannot call the world. */
  void (*print)(void* user, const char* line, size_t bytes);
  void* print_user;

  /* MOTE_USUAL_WORK: the most that one call may do, so that no effect or script can hold up a frame. Work is
   * counted and not timed, so it is the same on every machine. A unit is about a nanosecond. An instance that
   * overspends in a tick is killed, a script faults, and a drawing call leaves the rest out. */
  uint64_t work;
  mote_reader reader;
  const char* instruction_set; /* The best of mote_instruction_set_at. Only the speed depends on it. */
  bool without_scripts;        /* A source's script is checked, but never run. Its effects load. */
  bool record_later;           /* Record nothing until mote_start_recording. */
} mote_options;

/* Those that this processor runs, best first and "scalar" last. Null past the last. */
MOTE_API const char* mote_instruction_set_at(size_t index);

/* `options` may be null. On failure *world is null. */
MOTE_API mote_result mote_create(const mote_options* options, mote_world** world);
/* Frees all that the world has. Null is fine. It fails only inside one of the world's callbacks. */
MOTE_API mote_result mote_destroy(mote_world* world);

/* ---- Loading ------------------------------------------------------------------------------------------- */

/* The standard effects, which are compiled in. */
MOTE_API mote_result mote_load_library(mote_world* world);
/* Only the ones named, with those that they are made from or start, which is many times quicker. Each call
 * adds to the ones before, and passes over what is there already. If a name is unknown, nothing is loaded. */
MOTE_API mote_result mote_load_from_library(mote_world* world, const char* const* effects, size_t count);

/* Loading the same path or name again is a reload: instances that are playing finish on the old code. Of two
 * effects with one name, the later source's wins. A world runs one script, that of the last source to have
 * one, and starts it as it loads. */
MOTE_API mote_result mote_load_file(mote_world* world, const char* path);
MOTE_API mote_result mote_load_source(mote_world* world, const char* name, const char* text, size_t bytes);
/* Takes away a source's effects and script, and kills its instances, even if `on_unload` faults. The
 * library's name is "std". */
MOTE_API mote_result mote_unload(mote_world* world, const char* name);

/* Imports are looked for beside the importer, and read only from under the roots. Until you add one, a file's
 * root is its own folder, and a source in memory can import only "std", unless there is a reader. */
MOTE_API mote_result mote_add_import_root(mote_world* world, const char* folder);

typedef struct mote_source {
  const char* const* files; /* All that were read or looked for. Watch them, to reload on a change. */
  size_t file_count;
  const char* const* effects; /* In order, with its templates and what it imports. None if it was refused. */
  size_t effect_count;
  bool has_script;
  bool runs_itself; /* The script is more than functions: it has statements, `main` or a hook. */
} mote_source;

/* What the last load found, even if it failed. Null before the first, or if there was no memory for it. */
MOTE_API const mote_source* mote_get_source(mote_world* world);

typedef int32_t mote_severity;
enum { MOTE_SEVERITY_ERROR = 0, MOTE_SEVERITY_WARNING = 1, MOTE_SEVERITY_NOTE = 2 };

/* Its text is the source's own, so escape it for wherever you show it. */
typedef struct mote_diagnostic {
  mote_severity severity;
  uint32_t line;   /* From 1, or 0 if it is about the whole file. */
  uint32_t column; /* From 1. This and `length` count characters. */
  uint32_t length;
  const char* file;
  const char* message;
  const char* source_line;
  const char* hint;
  const char* text; /* All of it as the command prints it. This alone is safe on a terminal. */
  const char* code; /* Its kind, such as "unknown-name", which never changes as wording may. "" for a note. */
} mote_diagnostic;

/* Those of the last load or script fault, or null past the last. A fault's call stack follows it as notes. */
MOTE_API const mote_diagnostic* mote_diagnostic_at(mote_world* world, size_t index);

/* ---- Values, effects and their parameters -------------------------------------------------------------- */

typedef int32_t mote_type;
enum {
  MOTE_VOID = 0,
  MOTE_INT = 1,   /* In `integer`. It serves for a float too. */
  MOTE_FLOAT = 2, /* In `x`. */
  MOTE_BOOL = 3,  /* In `integer`. */
  MOTE_COLOR = 4, /* In `integer`, as 0xRRGGBBAA. */
  MOTE_VEC2 = 5,  /* In `x` and `y`. */
  MOTE_ATOM = 6,  /* In `text`, without the colon. */
  MOTE_TEXT = 7,  /* In `text`: a script's string, or an effect's glyphs. */
  /* For effects only: from 1 to 64 items. `integer` says how many, and `text` is your array of them, cast.
   * One value serves for a list of one. */
  MOTE_INT_LIST = 8,   /* Of int32_t. It serves for a list of floats too. */
  MOTE_FLOAT_LIST = 9, /* Of float. */
  MOTE_COLOR_LIST = 10 /* Of uint32_t. */
};

typedef struct mote_value {
  mote_type type;
  int64_t integer;
  double x, y;
  const char* text;
} mote_value;

/* A colour by its name in CSS, or as "#rrggbb" or "#rrggbbaa". False if it is neither. */
MOTE_API bool mote_parse_color(const char* text, uint32_t* color);

typedef struct mote_parameter {
  const char* name;
  mote_value value;
} mote_parameter;

typedef struct mote_effect {
  const char* name;
  const char* description;
  int32_t tick_rate;
  bool in_pixels;                          /* Its unit is a pixel, and not a cell. */
  bool looping;                            /* It ends only when stopped. */
  const char* file;                        /* Where it is written. */
  const char* source;                      /* Its definition. */
  bool imported;                           /* By the source that was loaded. */
  bool takes_path, takes_area, takes_text; /* It reads those of mote_play_options. */
} mote_effect;

/* The effects that are loaded, and the parameters of one with their defaults. Null past the last. Templates,
 * whose names start with `_`, are not listed. Of a list, the value is its first item. */
MOTE_API const mote_effect* mote_effect_at(mote_world* world, size_t index);
MOTE_API const mote_parameter* mote_parameter_at(mote_world* world, const char* effect, size_t index);
/* A parameter's default, with a list whole. Null if there is no such effect or parameter. */
MOTE_API const mote_value* mote_get_default(mote_world* world, const char* effect, const char* parameter);
/* What mote_play would play by this name, a template too, or null. */
MOTE_API const mote_effect* mote_find_effect(mote_world* world, const char* name);

/* ---- Playing ------------------------------------------------------------------------------------------- */

typedef struct mote_vec2 {
  float x, y;
} mote_vec2;

typedef struct mote_cell {
  int32_t x, y;
} mote_cell;

typedef struct mote_rgba {
  uint8_t r, g, b, a;
} mote_rgba;

/* What the game shows in one cell. */
typedef struct mote_text_cell {
  mote_cell cell;
  uint32_t glyph; /* A code point. */
  mote_rgba fg, bg;
} mote_text_cell;

/* One playing of an effect. Never 0. It is harmless to use after the instance has ended. */
typedef uint64_t mote_instance;

typedef struct mote_play_options {
  size_t size;
  const mote_parameter* parameters; /* At most 64. */
  size_t parameter_count;
  const mote_cell* area; /* What the effect reads with area_cell and in_area. */
  size_t area_count;
  const mote_vec2* targets; /* What it reads with target_at. */
  size_t target_count;
  uint32_t seed;        /* With 0, each play looks different from the last, unless `has_seed`. */
  bool report_cells;    /* Raise MOTE_EVENT_REACHED. */
  uint64_t tag;         /* Yours. It comes back in the instance's events. */
  bool has_seed;        /* Take `seed` even if it is 0. */
  bool follows_reloads; /* When its source is reloaded, it starts on the new code and catches up. */
  /* Your line of fire, in order and without the caster's cell. Projectiles, beams and bolts follow just these
   * cells, whatever the walls say. */
  const mote_cell* path;
  size_t path_count;
  const mote_text_cell* text; /* What is there now, for an effect that dissolves or shatters it. */
  size_t text_count;
} mote_play_options;

/* It first shows at its next tick. `options` and `instance` may be null. On failure *instance is 0. */
MOTE_API mote_result mote_play(mote_world* world, const char* effect, mote_vec2 origin, mote_vec2 target,
                               const mote_play_options* options, mote_instance* instance);
MOTE_API bool mote_is_playing(mote_world* world, mote_instance instance);

typedef struct mote_box {
  mote_vec2 min, max;
} mote_box;

/* These three give null if the instance is not playing. The box holds what is drawn of it, and is null too if
 * nothing is. A parameter has its present value, and is null if there is none of that name. */
MOTE_API const mote_effect* mote_get_effect(mote_world* world, mote_instance instance);
MOTE_API const mote_box* mote_get_box(mote_world* world, mote_instance instance);
MOTE_API const mote_value* mote_get_parameter(mote_world* world, mote_instance instance, const char* name);

/* An emitter that moves leaves particles all along the way, and one that teleports leaves none. */
MOTE_API mote_result mote_move(mote_world* world, mote_instance instance, mote_vec2 origin, mote_vec2 target);
MOTE_API mote_result mote_teleport(mote_world* world, mote_instance instance, mote_vec2 origin,
                                   mote_vec2 target);
/* Moves it evenly over the next `seconds`, from 0 to 3,600. Call it with the time that you are about to pass
 * to mote_advance, and trails are even and attached particles keep up, at any frame rate. */
MOTE_API mote_result mote_glide(mote_world* world, mote_instance instance, mote_vec2 origin, mote_vec2 target,
                                double seconds);
/* Scales the whole instance, by at most 1,024, then turns it by radians about its origin, and multiplies its
 * colours by `tint`. A negative scale flips it. It starts at 0, {1, 1} and opaque white, and here zero is
 * zero. Its target and events stay in your coordinates. Walls, bounds, areas and paths act as if it had no
 * pose. */
MOTE_API mote_result mote_set_pose(mote_world* world, mote_instance instance, float rotation, mote_vec2 scale,
                                   mote_rgba tint);
MOTE_API mote_result mote_set_parameter(mote_world* world, mote_instance instance,
                                        const mote_parameter* parameter);
/* From 0, which pauses it, to 64. */
MOTE_API mote_result mote_set_time_scale(mote_world* world, mote_instance instance, float scale);
/* Stopping lets the particles finish. Killing removes them at once. */
MOTE_API mote_result mote_stop(mote_world* world, mote_instance instance);
MOTE_API mote_result mote_kill(mote_world* world, mote_instance instance);
MOTE_API mote_result mote_kill_all(mote_world* world);
/* Runs this many of its ticks now, and nothing else's: smoke that is already rising when the level opens.
 * It stops early, with MOTE_TICK_LIMIT, if they come to more than `work`. */
MOTE_API mote_result mote_prewarm(mote_world* world, mote_instance instance, uint32_t ticks);

/* ---- The game's map ------------------------------------------------------------------------------------ */

typedef struct mote_rect {
  int32_t x, y, width, height;
} mote_rect;

/* What effects read as `bounds`. A particle of cells dies when it leaves them. An empty rectangle unsets
 * them: they then read as 80 by 24, and nothing dies by leaving. */
MOTE_API mote_result mote_set_bounds(mote_world* world, mote_rect bounds);

/* One byte for each cell, which is set if it is not 0. It can be a field of your own array of structs. */
typedef struct mote_grid {
  size_t size;
  const void* first;     /* The byte of cell 0,0. */
  int32_t width, height; /* At most 4,096. */
  size_t cell_stride;    /* In bytes; 1. */
  size_t row_stride;     /* In bytes; width * cell_stride. */
  bool inverted;         /* A cell is set if its byte is 0: walls from your `walkable` or `transparent`. */
  bool open_corners;     /* For walls: a line may pass between two that touch at a corner. */
} mote_grid;

/* Mote reads your bytes in place, so it sees each change, and they must last until you set another grid or
 * null. Beyond the walls is open floor. Beyond the sight nothing is seen, but with none set everything is. */
MOTE_API mote_result mote_set_walls(mote_world* world, const mote_grid* walls);
MOTE_API mote_result mote_set_sight(mote_world* world, const mote_grid* sight);

typedef struct mote_map {
  mote_rect bounds;
  const mote_grid* walls; /* Null if there are none. Both strides are filled in. */
  const mote_grid* sight;
} mote_map;

/* What has been set: by you, or by the recording that is playing. */
MOTE_API const mote_map* mote_get_map(mote_world* world);

/* ---- Time and events ----------------------------------------------------------------------------------- */

/* Runs the ticks that fall in the next `seconds`, which is from 0 to 3,600. How the time is cut into frames
 * makes no difference, except that a stall counts as only `catch_up_seconds`, and that the call stops between
 * ticks, as after a stall, once it has used its `work`. If the script faults in several of the ticks, the
 * last fault is reported. */
MOTE_API mote_result mote_advance(mote_world* world, double seconds);
/* Goes straight to the next tick of any effect or script, if there is one. */
MOTE_API mote_result mote_step(mote_world* world);

typedef struct mote_progress {
  double seconds;   /* The world's time. */
  double next_tick; /* When mote_step would tick, on that clock. Negative if nothing is left to. */
  bool script_runs;
  bool script_animates;          /* It has `on_tick` or `on_draw`. */
  uint64_t particle_ticks, work; /* Totals. */
  uint64_t dropped;              /* The particles and emitters that have found no room. */
} mote_progress;

/* It costs the same however much is playing. */
MOTE_API const mote_progress* mote_get_progress(mote_world* world);

typedef int32_t mote_event_kind;
enum {
  MOTE_EVENT_SIGNAL = 0,   /* The effect ran `signal :name, value` at `position`. */
  MOTE_EVENT_FINISHED = 1, /* The instance has ended. */
  MOTE_EVENT_REACHED = 2,  /* The instance touched `cell` for the first time. */
  /* The instance, of the effect `name`, took more than `work` and was killed. Unless you set `work`, you may
   * not know this kind, so it comes as a signal named "overspent". */
  MOTE_EVENT_OVERSPENT = 3
};

typedef struct mote_event {
  mote_event_kind kind;
  int32_t tick; /* The instance's, from 0. */
  mote_instance instance;
  uint64_t tag;
  const char* name; /* Empty unless the kind says otherwise. */
  mote_vec2 position;
  mote_cell cell; /* That of `position`. */
  float value;
} mote_event;

/* The oldest event that you have not had, or null. */
MOTE_API const mote_event* mote_poll_event(mote_world* world);

/* Runs one instance to its end, for at most `tick_limit` ticks: a fight that nobody sees. So that none is
 * lost, every event, those already waiting too, goes to `on_event`, which may call what an extern may.
 * It stops with MOTE_TICK_LIMIT at that limit or once it has used its `work`, and with MOTE_FULL at a tick
 * that alone raises more than `events` has room for. */
MOTE_API mote_result mote_skip(mote_world* world, mote_instance instance, uint32_t tick_limit,
                               void (*on_event)(void* user, const mote_event* event), void* user);

typedef struct mote_counts {
  uint32_t particles, emitters, instances;
  /* Totals. Restoring a snapshot winds back those of ticks, particles, emitters and events. */
  uint64_t ticks; /* Clocks that tick at the same moment count once. */
  uint64_t dropped_particles, dropped_emitters, dropped_events, dropped_draw_calls, dropped_listed_cells;
  uint64_t replay_ticks; /* The length of the recording that is playing, if one is. */
} mote_counts;

/* Null only if the world is, or cannot be called now. */
MOTE_API const mote_counts* mote_get_counts(mote_world* world);
/* Covers what is drawn of each particle, and the script's variables. Compare it to find a desync. */
MOTE_API mote_result mote_get_hash(mote_world* world, uint64_t* hash);

typedef struct mote_digest {
  uint64_t hash;            /* That of mote_get_hash. */
  uint32_t drawn;           /* How many particles it covers. */
  bool in_cells, in_pixels; /* The unit of the bottom particles, if there are any. */
} mote_digest;

MOTE_API const mote_digest* mote_get_digest(mote_world* world);

/* ---- Drawing ------------------------------------------------------------------------------------------- */

typedef int32_t mote_lighting;
enum {
  /* The call that draws layer 0 adds the light of all layers, so a game that draws in passes gets it once. */
  MOTE_LIGHT_WITH_LAYER_0 = 0,
  MOTE_LIGHT_OFF = 1,
  MOTE_LIGHT_ONLY = 2 /* The light of what is chosen, and nothing else. */
};

/* Every drawing call takes these, or null to draw everything. A script's shapes are in layer 0. */
typedef struct mote_draw_options {
  size_t size;
  bool by_layer; /* Only the layers from `lowest_layer` to `highest_layer`, both included. */
  int32_t lowest_layer, highest_layer;
  mote_instance instance; /* Only this one's particles. One that has ended has none. */
  mote_lighting light;
  bool whole_pixels;   /* For pixel art: in vertices and pixels, particles land on whole pixels. */
  bool without_text;   /* Leave out a script's text and glyphs, to set them yourself. */
  bool without_script; /* Leave out all that it draws. */
} mote_draw_options;

/* A drawing call keeps within mote_options.work. When that runs low it leaves out the rest of the instance
 * or script that has cost most, and draws the others. It still returns MOTE_OK. */
typedef struct mote_drawing {
  uint64_t work;
  uint64_t left_out; /* Particles, lights and shapes. If there are any, the next two say who cost most. */
  mote_instance instance; /* 0 for the script. */
  const char* effect;     /* The instance's; otherwise empty. */
} mote_drawing;

/* How the last drawing call went. Null only if the world is, or cannot be called now. */
MOTE_API const mote_drawing* mote_last_drawing(mote_world* world);

typedef int32_t mote_font_layout;
enum {
  MOTE_FONT_UNICODE = 0, /* Every glyph, though an atlas is taken to be code page 437. */
  MOTE_FONT_ASCII = 1,   /* In an atlas, a glyph's tile is its code. */
  MOTE_FONT_CP437 = 2,
  MOTE_FONT_TCOD = 3, /* libtcod's TCOD_CHARMAP_TCOD. */
  MOTE_FONT_TABLE = 4
};

typedef struct mote_font {
  size_t size;
  mote_font_layout layout;
  const uint32_t* glyphs; /* For MOTE_FONT_TABLE: the code point of each tile, or 0 for none. */
  size_t glyph_count;     /* At most 65,536. */
} mote_font;

/* Says which glyphs you have. Every drawing call then puts a stand-in for the others: `/` for U+2571. Null
 * means all. The font is yours and not the world's: recordings, snapshots and the hash leave it out. */
MOTE_API mote_result mote_set_font(mote_world* world, const mote_font* font);
/* What is drawn for `glyph` in that font: itself, or its stand-in. */
MOTE_API uint32_t mote_stand_in(mote_world* world, uint32_t glyph);

/* ---- Drawing cells ------------------------------------------------------------------------------------- */

/* The layout of libtcod's TCOD_ConsoleTile. */
typedef struct mote_tile {
  uint32_t glyph; /* A code point. */
  mote_rgba fg, bg;
} mote_tile;

/* One field of every cell. It need not be aligned. */
typedef struct mote_plane {
  void* first;           /* In the top left cell. */
  ptrdiff_t cell_stride; /* In bytes; the size of the field. */
  ptrdiff_t row_stride;  /* In bytes; width * cell_stride. */
} mote_plane;

typedef struct mote_cell_buffer {
  size_t size;
  int32_t width, height; /* At most 4,096. */
  mote_tile* tiles;      /* Row by row. For a layout of your own, leave it null and give the planes. */
  mote_cell camera;      /* The cell of the world that the top left one shows. */
  bool without_alpha;    /* The planes' colours are r, g, b, and not r, g, b, a. */
  mote_plane glyph;      /* A uint32_t. */
  mote_plane fg, bg;
  const mote_draw_options* options;
} mote_cell_buffer;

/* Blends what is playing into what the buffer holds. Draw your map into it first. */
MOTE_API mote_result mote_draw_cells(mote_world* world, const mote_cell_buffer* buffer);

/* `bg` is premultiplied: it comes to bg + yours * (255 - bg.a) / 255. A glyph of 0 keeps yours, and `fg` then
 * goes over its colour in the same way, to light, tint or darken it. */
typedef struct mote_touched_cell {
  mote_cell cell;
  mote_tile tile;
} mote_touched_cell;

/* The cells of `area` that have something in them, each once, for a game with no buffer to blend into. */
MOTE_API mote_result mote_list_cells(mote_world* world, mote_rect area, const mote_touched_cell** cells,
                                     size_t* count);
MOTE_API mote_result mote_list_cells_with(mote_world* world, mote_rect area, const mote_draw_options* options,
                                          const mote_touched_cell** cells, size_t* count);

/* The light alone, for lighting of your own: red, green and blue for each cell of `area`, row by row, so
 * `rgb` has room for 3 * width * height. 0 is dark, one light at full strength gives 1 at its middle, and
 * lights add up. Draw the rest with MOTE_LIGHT_OFF. */
MOTE_API mote_result mote_draw_light(mote_world* world, mote_rect area, const mote_draw_options* options,
                                     float* rgb);

/* ---- Images -------------------------------------------------------------------------------------------- */

/* Effects name image files, and you decode them. Until you set one, a placeholder is drawn. */
enum { MOTE_MOST_IMAGE_SIDE = 8192 };
typedef struct mote_image {
  size_t size;
  const char* path;
  int32_t width, height;   /* 0 if it is not set. */
  const mote_rgba* pixels; /* Row by row, not premultiplied. Only mote_draw_pixels needs them. */
  uint64_t tag;            /* Yours, such as a texture. It comes back in each mote_batch that draws it. */
} mote_image;

/* The images that the loaded effects name, as you set them but with no `pixels`. Null past the last. Look
 * again after loading: what you set stays, by its path. */
MOTE_API const mote_image* mote_image_at(mote_world* world, size_t index);
/* The bytes of the file of one of those, read as an import is: from under the roots, or by your reader. */
MOTE_API mote_result mote_read_image(mote_world* world, const char* path, const void** bytes, size_t* count);
/* Sets or replaces one. A width and height of 0 forget it. Like the font, it is not recorded. */
MOTE_API mote_result mote_set_image(mote_world* world, const mote_image* image);

/* ---- Drawing pixels ------------------------------------------------------------------------------------ */

typedef struct mote_canvas {
  size_t size;
  mote_rgba* pixels;     /* Row by row. If they are not opaque, they are premultiplied. */
  int32_t width, height; /* At most 16,384. */
  size_t row_pixels;     /* From one row to the next; `width`. */
  mote_vec2 camera;      /* A point lands on (point - camera) * scale. */
  mote_vec2 scale;       /* 1, 1. For effects of cells, the size of a cell in pixels. */
  /* Gives the glyph fitted to a box of at most 256 a side: `height` rows of `width` bytes, 255 where it
   * covers the pixel, which last until the next call. Null, or having no function, leaves the glyph out. It
   * cannot call the world. */
  const uint8_t* (*glyph_bitmap)(void* user, uint32_t glyph, int32_t width, int32_t height);
  void* user;
  const mote_draw_options* options;
} mote_canvas;

/* Blends what is playing, anti-aliased, into what the canvas holds. Sprites are squares. */
MOTE_API mote_result mote_draw_pixels(mote_world* world, const mote_canvas* canvas);

/* ---- Drawing triangles and quads ----------------------------------------------------------------------- */

/* The layout of SDL 2's SDL_Vertex. The colour is premultiplied in batches, and not in runs. */
typedef struct mote_vertex {
  mote_vec2 position;
  mote_rgba color;
  mote_vec2 uv;
} mote_vertex;

enum { MOTE_BLEND_ALPHA = 0, MOTE_BLEND_ADD = 1 };
enum { MOTE_TEXTURE_SHAPES = 0, MOTE_TEXTURE_SPRITES = 1, MOTE_TEXTURE_GLYPHS = 2 };

/* What one call of a simple renderer can draw. Runs have only those two blends and three textures, with
 * stand-ins for other blends and for images. */
typedef struct mote_run {
  uint32_t first_index, index_count;
  uint8_t blend, texture;
} mote_run;

/* Batches have all that Mote can draw, in fewer calls. Their colours are premultiplied, and all your textures
 * must be too. With s = texel * colour, and d what is there: */
enum {
  MOTE_BLEND_PREMULTIPLIED = 2, /* s + d * (1 - s.a). Alpha and additive particles come as this too. */
  MOTE_BLEND_MULTIPLY = 3,      /* s * d + d * (1 - s.a) */
  MOTE_BLEND_SCREEN = 4         /* s + d * (1 - s) */
};
/* A batch has one of these, or MOTE_TEXTURE_SPRITES or MOTE_TEXTURE_GLYPHS. */
enum { MOTE_TEXTURE_STOCK = 3, MOTE_TEXTURE_IMAGE = 4 };

/* It has triangles or quads, never both. Its indices count from the mesh's first vertex. */
typedef struct mote_batch {
  uint64_t image; /* For MOTE_TEXTURE_IMAGE, the image's `tag`. Clamp it at its edges. */
  uint32_t first_index, index_count;
  uint32_t first_vertex, vertex_count;
  uint32_t first_quad, quad_count;
  uint8_t blend, texture;
  bool pixel_art; /* Take the nearest texel. Otherwise filter linearly, with no mipmaps. */
} mote_batch;

/* A whole particle in 32 bytes, for instanced drawing. Its corners are at centre + x * axes[0, 1] +
 * y * axes[2, 3], for x and y of -1 and 1. */
typedef struct mote_quad {
  mote_vec2 centre;
  uint16_t axes[4];            /* Half floats. */
  uint16_t uv[4];              /* At corner -1, -1 and at corner 1, 1, where 65,535 is 1. */
  mote_rgba color, tail_color; /* At x = 1 and at x = -1. */
} mote_quad;

/* A texture of yours: equal tiles, numbered row by row. With none, sprites are squares and glyphs are left
 * out. */
typedef struct mote_atlas {
  int32_t columns, rows;
} mote_atlas;

typedef struct mote_mesh {
  size_t size;
  /* Your memory. A particle takes 4 vertices and 6 indices, and one of cells up to twice that. So does each
   * point of a ribbon, at most, and a lit cell takes 4 and 6. */
  mote_vertex* vertices;
  int32_t* indices;
  mote_run* runs;
  uint32_t vertex_room, index_room, run_room;

  mote_vec2 camera; /* A point lands on (point - camera) * scale. */
  mote_vec2 scale;  /* 1, 1. For effects of cells, the size of a cell in pixels. */
  mote_vec2
      screen; /* What a script's clear_background covers. If it is set, what is outside takes no room. */
  mote_atlas sprites, glyphs; /* The glyphs are in the order of mote_set_font, or of code page 437. */

  /* Mote sets these. */
  uint32_t vertex_count, index_count, run_count;
  uint32_t dropped; /* Shapes that found no room. */

  const mote_draw_options* options;
  /* For an atlas that you fill as you go: the glyph's tile, or -1 to leave it out. `narrow` is for a script's
   * text, whose letters are about half as wide as they are high. It cannot call the world. */
  int32_t (*tile_of_glyph)(void* user, uint32_t glyph, bool narrow);
  void* user;

  /* Give these in place of `runs`. `run_room` and `run_count` then count them. */
  mote_batch* batches;
  /* With batches, give these too and each particle is one quad. Ribbons and a script's shapes stay
   * triangles, in batches of their own, so the order holds. */
  mote_quad* quads;
  uint32_t quad_room;
  uint32_t quad_count; /* Mote sets it. */
} mote_mesh;

/* Fills the mesh. Draw its runs or batches in order. */
MOTE_API mote_result mote_draw_vertices(mote_world* world, mote_mesh* mesh);

/* The pixels of MOTE_TEXTURE_SHAPES, row by row, which last for ever. Draw it with linear filtering. */
enum { MOTE_SHAPES_SIDE = 64 };
MOTE_API const mote_rgba* mote_shapes_texture(void);

/* Writes the pixels of MOTE_TEXTURE_STOCK, row by row and premultiplied: the shapes and the stock images. */
enum { MOTE_STOCK_SIDE = 512 };
MOTE_API mote_result mote_make_stock_texture(mote_rgba* pixels);

/* GLSL that draws batches. Put "#version 330 core\n" or "#version 300 es\n" before it. The uniforms are
 * `vec2 screen`, in pixels, and `sampler2D image`. The attributes are the fields of mote_vertex or mote_quad,
 * at locations from 0 in their order, with colours and a quad's `uv` normalised. Draw quads as instances of a
 * triangle strip of 4 vertices. Null for any other number. */
typedef int32_t mote_shader;
enum { MOTE_SHADER_TRIANGLES = 0, MOTE_SHADER_QUADS = 1, MOTE_SHADER_FRAGMENT = 2 };
MOTE_API const char* mote_shader_source(mote_shader shader);

/* ---- Scripts ------------------------------------------------------------------------------------------- */

/* A function of yours that a script declares with `extern fn`. `result` comes with its type set. Returning
 * false is a fault in the script, with result->text as the reason if you set it. Text that you give must
 * outlast the return; text that you get does not.
 *
 * It may play and steer instances, set the map, poll, draw and ask. Whatever loads, runs time or the script,
 * feeds input, hashes, takes or restores a snapshot, replays or destroys is refused with MOTE_NOT_NOW. */
typedef struct mote_extern {
  size_t size;
  const char* name;
  bool (*function)(void* user, const mote_value* arguments, mote_value* result);
  void* user;
  mote_type result;
  const mote_type* parameters;
  size_t parameter_count; /* At most 16. */
} mote_extern;

/* Once for each name, before loading the script, which is when the types are checked. */
MOTE_API mote_result mote_define_extern(mote_world* world, const mote_extern* definition);

/* Calls a `def` of the script. Up to `result_room` of its results go to `results`, and the rest of those are
 * MOTE_VOID. Their text lasts until the script next runs. */
MOTE_API mote_result mote_call(mote_world* world, const char* function, const mote_value* arguments,
                               size_t argument_count, mote_value* results, size_t result_room);

typedef struct mote_draw_call {
  const char* name; /* Such as "circle" or "text". docs/drawing.md lists them with their arguments. */
  const double* arguments;
  size_t argument_count;
  mote_rgba color;
  const char* text; /* It does not end in a NUL. */
  size_t text_bytes;
} mote_draw_call;

/* What the script drew in its last tick, for a renderer of your own. Null past the last. */
MOTE_API const mote_draw_call* mote_draw_call_at(mote_world* world, size_t index);

typedef int32_t mote_control;
enum {
  MOTE_INPUT_KEY = 0,            /* Key `number` is down if x is not 0. */
  MOTE_INPUT_MOUSE_BUTTON = 1,   /* Likewise: 0 is the left one, 1 the right and 2 the middle. */
  MOTE_INPUT_MOUSE = 2,          /* It is at x, y. */
  MOTE_INPUT_GAMEPAD = 3,        /* `gamepad`, from 0 to 3, is connected if x is not 0. */
  MOTE_INPUT_GAMEPAD_BUTTON = 4, /* Its button `number` is down if x is not 0. */
  MOTE_INPUT_GAMEPAD_AXIS = 5,   /* Its axis `number` is at x. */
  MOTE_INPUT_FOCUS = 6,          /* The window has the focus if x is not 0. Losing it releases all keys. */
  MOTE_INPUT_SCREEN = 7          /* The screen is x by y. */
};

/* Keys, buttons and axes have raylib's numbers. */
typedef struct mote_input {
  size_t size;
  mote_control control;
  int32_t number;
  double x, y;
  int32_t gamepad;
} mote_input;

/* The script sees it from its next tick, even a key that is up again by then. */
MOTE_API mote_result mote_send_input(mote_world* world, const mote_input* input);
/* The number of a key such as "left", "space", "a" or "f1", or -1. */
MOTE_API int32_t mote_key_number(const char* name);

/* ---- Snapshots ----------------------------------------------------------------------------------------- */

/* All of a world at one moment, for rollback and undo: sources, instances, events, the script and the
 * recording so far, but not your walls and sight. It stays in that world's memory until you free it or
 * destroy the world. Taking or restoring one copies all of that.
 *
 * After a restore, the same calls give the same handles. So forget those of instances that were played
 * after the snapshot was taken: they may come to mean others. */
typedef uint64_t mote_snapshot;

MOTE_API mote_result mote_take_snapshot(mote_world* world, mote_snapshot* snapshot);
MOTE_API mote_result mote_restore_snapshot(mote_world* world, mote_snapshot snapshot);
MOTE_API mote_result mote_free_snapshot(mote_world* world, mote_snapshot snapshot);

/* ---- Recordings ---------------------------------------------------------------------------------------- */

/* A world that has `recording_bytes` records from its creation: sources, calls, input, changes to walls and
 * sight, and what externs returned. These give all that as a .moterec file, and recording goes on. If the
 * room has run out they give the ticks that fitted, and return MOTE_FULL. */
MOTE_API mote_result mote_save_recording(mote_world* world, const char* path);
MOTE_API mote_result mote_get_recording(mote_world* world, const void** bytes, size_t* count);
/* Forgets what was recorded and begins again from the world as it is now, which must fit in
 * `recording_bytes`. Unless `keep_seconds` is 0, older ticks give way to newer, as for a kill-cam: what is
 * saved holds at least that many seconds, if the room does. */
MOTE_API mote_result mote_start_recording(mote_world* world, double keep_seconds);

/* Sets what the world was doing aside, and plays a recording in its place. Advance, step, poll and draw as
 * usual, until MOTE_REPLAY_ENDED. Calls that would change what happens are refused. */
MOTE_API mote_result mote_replay_file(mote_world* world, const char* path);
MOTE_API mote_result mote_replay(mote_world* world, const void* bytes, size_t count);
/* Goes forward or back to where `ticks` ticks have run, or to the end. Events on the way are discarded. */
MOTE_API mote_result mote_seek(mote_world* world, uint64_t ticks);
/* Null, unless the replay has met a rule that was corrected since it was recorded. It then plays to its end,
 * though not quite as it was made, and this says which. */
MOTE_API const char* mote_replay_notice(mote_world* world);
/* The world takes up where it left off. */
MOTE_API mote_result mote_end_replay(mote_world* world);

#ifdef __cplusplus
}
#endif

#endif
