/* The library's effects in a room, through ncursesw. */
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "mote_curses.h"

enum { ROOM_WIDTH = 60, ROOM_HEIGHT = 21, FRAME_MILLISECONDS = 16 };

typedef struct Room {
  bool walls[ROOM_HEIGHT][ROOM_WIDTH];
  mote_cell player;
  mote_cell target;
  size_t effect;
} Room;

static double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void build_walls(Room* room) {
  for (int y = 0; y < ROOM_HEIGHT; ++y) {
    for (int x = 0; x < ROOM_WIDTH; ++x) {
      const bool edge = x == 0 || y == 0 || x == ROOM_WIDTH - 1 || y == ROOM_HEIGHT - 1;
      room->walls[y][x] = edge || (x % 12 == 0 && y % 8 == 6);
    }
  }
}

static void choose_next_effect(mote_world* world, Room* room) {
  do {
    if (mote_effect_at(world, ++room->effect) == NULL) room->effect = 0;
  } while (mote_effect_at(world, room->effect)->in_pixels);
}

static void play_chosen_effect(mote_world* world, const Room* room) {
  static mote_instance last;
  mote_stop(world, last);
  mote_play(world, mote_effect_at(world, room->effect)->name,
            (mote_vec2){(float)room->player.x, (float)room->player.y},
            (mote_vec2){(float)room->target.x, (float)room->target.y}, NULL, &last);
}

static void aim(Room* room, int key) {
  const int x = room->target.x + (key == KEY_RIGHT) - (key == KEY_LEFT);
  const int y = room->target.y + (key == KEY_DOWN) - (key == KEY_UP);
  if (!room->walls[y][x]) room->target = (mote_cell){x, y};
}

static void draw_room(mote_world* world, const Room* room) {
  static const mote_tile wall = {'#', {150, 150, 150, 255}, {58, 58, 58, 255}};
  static const mote_tile ground = {'.', {88, 88, 88, 255}, {0, 0, 0, 255}};
  mote_tile tiles[ROOM_HEIGHT][ROOM_WIDTH];
  for (int y = 0; y < ROOM_HEIGHT; ++y) {
    for (int x = 0; x < ROOM_WIDTH; ++x) tiles[y][x] = room->walls[y][x] ? wall : ground;
  }
  tiles[room->target.y][room->target.x] = (mote_tile){'X', {255, 95, 95, 255}, ground.bg};
  tiles[room->player.y][room->player.x] = (mote_tile){'@', {255, 255, 255, 255}, ground.bg};

  const mote_cell_buffer buffer = {sizeof buffer, ROOM_WIDTH, ROOM_HEIGHT, (mote_tile*)tiles};
  mote_draw_cells(world, &buffer);
  erase();
  mote_curses_put(stdscr, buffer.tiles, ROOM_WIDTH, ROOM_HEIGHT);
  mvprintw(ROOM_HEIGHT, 0, "Space plays %s. Tab: next. Arrows aim. Q quits.",
           mote_effect_at(world, room->effect)->name);
}

static void run_room(mote_world* world, Room* room) {
  double before = seconds_now();
  for (int key = ERR; key != 'q' && key != 'Q'; key = getch()) {
    if (key == '\t') choose_next_effect(world, room);
    if (key == ' ' || key == '\t') play_chosen_effect(world, room);
    aim(room, key);
    const double now = seconds_now();
    mote_advance(world, now - before);
    before = now;
    draw_room(world, room);
  }
}

int main(void) {
  static Room room = {.player = {22, 10}, .target = {30, 10}};
  const mote_grid walls = {sizeof walls, room.walls, ROOM_WIDTH, ROOM_HEIGHT};
  mote_world* world = NULL;
  build_walls(&room);
  setlocale(LC_ALL, "");
  if (mote_create(NULL, &world) || mote_load_library(world) || mote_curses_set_font(world) ||
      mote_set_walls(world, &walls) || mote_set_bounds(world, (mote_rect){0, 0, ROOM_WIDTH, ROOM_HEIGHT})) {
    fprintf(stderr, "%s\n", mote_error(world));
    return 1;
  }
  while (strcmp(mote_effect_at(world, room.effect)->name, "explosion") != 0) ++room.effect;

  initscr();
  start_color();
  cbreak();
  noecho();
  curs_set(0);
  keypad(stdscr, TRUE);
  timeout(FRAME_MILLISECONDS);
  run_room(world, &room);
  endwin();
  mote_destroy(world);
  return 0;
}
