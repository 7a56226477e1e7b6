#include "demo.h"

#include <stdio.h>
#include <stdlib.h>

static bool start_torch(Demo* demo) {
  return mote_load_file(demo->world, DEMO_EFFECTS) == MOTE_OK &&
         mote_play(demo->world, "torch", demo->mouse, demo->mouse, NULL, &demo->torch) == MOTE_OK &&
         mote_prewarm(demo->world, demo->torch, 20) == MOTE_OK;
}

static bool start_still(Demo* demo, const char* file, const char* effect, long tick) {
  const mote_play_options options = {sizeof options, .has_seed = true};
  if (mote_load_file(demo->world, file) ||
      mote_play(demo->world, effect, demo->mouse, demo->mouse, &options, NULL))
    return false;
  for (long i = 0; i <= tick; ++i) mote_step(demo->world);
  return true;
}

bool demo_start(Demo* demo, int argc, char** argv) {
  *demo = (Demo){.mouse = {(float)DEMO_WIDTH / 2, (float)DEMO_HEIGHT / 2}, .is_still = argc == 4};
  if (argc != 1 && !demo->is_still) {
    fprintf(stderr, "usage: %s [FILE EFFECT TICK]\n", argv[0]);
    return false;
  }
  const mote_options options = {sizeof options, .interpolate = !demo->is_still, .particles = DEMO_PARTICLES};
  const bool started =
      mote_create(&options, &demo->world) == MOTE_OK &&
      (demo->is_still ? start_still(demo, argv[1], argv[2], strtol(argv[3], NULL, 10)) : start_torch(demo));
  if (!started) fprintf(stderr, "%s\n", mote_error(demo->world));
  return started;
}

void demo_click(Demo* demo) {
  static const int64_t tints[4] = {0x40c0ffff, 0xff50a0ff, 0x70ff70ff, 0xffc040ff};
  const mote_parameter tint = {"tint", {MOTE_COLOR, tints[demo->launches++ % 4]}};
  const mote_play_options options = {sizeof options, &tint, 1};
  mote_play(demo->world, "rocket", (mote_vec2){(float)DEMO_WIDTH / 2, DEMO_HEIGHT}, demo->mouse, &options,
            NULL);
}

void demo_advance(Demo* demo, double seconds) {
  if (demo->is_still) return;
  mote_glide(demo->world, demo->torch, demo->mouse, demo->mouse, seconds);
  mote_advance(demo->world, seconds);
}
