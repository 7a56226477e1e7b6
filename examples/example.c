#include <mote/mote.h>
#include <stdio.h>

int main(void) {
  mote_world* world;
  mote_instance blast;
  if (mote_create(NULL, &world) || mote_load_library(world) ||
      mote_play(world, "explosion", (mote_vec2){10, 6}, (mote_vec2){15, 6}, NULL, &blast)) {
    fprintf(stderr, "%s\n", mote_error(world));
    return 1;
  }
  while (mote_is_playing(world, blast)) {
    mote_tile screen[13 * 21] = {0}; /* Your game draws its map here first. */
    mote_advance(world, 1.0 / 20);
    mote_draw_cells(world, &(mote_cell_buffer){sizeof(mote_cell_buffer), 21, 13, screen});
    for (int i = 0; i < 13 * 21; ++i) {
      const mote_rgba bg = screen[i].bg;
      printf("\033[48;2;%d;%d;%dm  \033[m%s", bg.r, bg.g, bg.b, i % 21 == 20 ? "\n" : "");
    }
  }
  return mote_destroy(world);
}
