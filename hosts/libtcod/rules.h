/* The game itself. It settles each turn at once and knows nothing of effects. */
#ifndef DUNGEON_RULES_H
#define DUNGEON_RULES_H

#include <mote/mote.h>

enum { MAP_WIDTH = 50, MAP_HEIGHT = 24, BLAST_REACH = 5, MOST_BLAST_CELLS = 121 };

enum {
  FLOOR = '.',
  ROCK = '#',
  CRACKED_WALL = '%',
  BRAZIER = '*',
  SCORCHED = ',',
  RUBBLE = ':',
  PLAYER = '@',
  ALLY = 'W',
  GOBLIN = 'g',
  ORC = 'o'
};

typedef struct Square {
  char ground;
  char creature; /* 0 for none. */
  bool solid;
} Square;

typedef struct Level {
  Square squares[MAP_HEIGHT][MAP_WIDTH];
  mote_cell player;
  mote_cell ally;
  int health;
  uint32_t turn;
} Level;

/* An arrow or a fireball. */
typedef struct Shot {
  mote_cell from;
  mote_cell end;
  mote_cell path[MAP_WIDTH]; /* The line of fire, without `from`. */
  size_t path_count;
  mote_cell area[MOST_BLAST_CELLS]; /* Nearest first, by the way that fire can go. An arrow has none. */
  size_t area_count;
} Shot;

Level first_level(void);
bool on_map(mote_cell cell);
bool is_monster(char creature);
int count_monsters(const Level* level);

/* The nearest monster that `from` has a clear shot at. */
bool find_prey(const Level* level, mote_cell from, mote_cell* prey);
/* False if the way is blocked. */
bool walk(Level* level, int dx, int dy);
void move_monsters(Level* level);
/* A shot ends on the first monster, before the first wall, or at `toward`. This changes nothing. */
Shot aim_shot(const Level* level, mote_cell from, mote_cell toward);
/* Kills the monster that it ends on. */
Shot loose_arrow(Level* level, mote_cell from, mote_cell toward);
/* Breaks the cracked walls and kills the monsters in its area. */
Shot cast_fireball(Level* level, mote_cell from, mote_cell toward);

#endif
