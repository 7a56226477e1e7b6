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
  BONES = 'x',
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

typedef struct Fireball {
  mote_cell from;
  mote_cell centre;
  mote_cell area[MOST_BLAST_CELLS]; /* Nearest first, by the way that fire can go. */
  size_t area_count;
} Fireball;

Level first_level(void);
bool on_map(mote_cell cell);
bool is_monster(char creature);
int count_monsters(const Level* level);

/* The nearest monster that `from` has a clear shot at. */
bool find_prey(const Level* level, mote_cell from, mote_cell* prey);
/* False if the way is blocked. */
bool walk(Level* level, int dx, int dy);
void move_monsters(Level* level);
/* Breaks the cracked walls and kills the monsters in the fireball's area. */
Fireball cast_fireball(Level* level, mote_cell from, mote_cell toward);

#endif
