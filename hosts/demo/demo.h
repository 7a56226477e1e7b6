/* The game that the examples for SDL, OpenGL and raylib share: a torch that follows the mouse, and a firework
 * for each click. Its effects tick 20 times a second and glide between ticks, however fast the screen is.
 *
 * Given FILE EFFECT TICK, it holds that tick of that effect in the middle, to compare with `mote render`. */
#ifndef DEMO_H
#define DEMO_H

#include <mote/mote.h>

enum { DEMO_WIDTH = 800, DEMO_HEIGHT = 600, DEMO_PARTICLES = 50000 };

typedef struct Demo {
  mote_world* world;
  mote_instance torch;
  mote_vec2 mouse; /* Set it as the mouse moves. */
  size_t launches;
  bool is_still;
} Demo;

/* On failure it says why on the standard error stream. Either way, destroy the world. */
bool demo_start(Demo* demo, int argc, char** argv);
void demo_click(Demo* demo);
void demo_advance(Demo* demo, double seconds);

#endif
