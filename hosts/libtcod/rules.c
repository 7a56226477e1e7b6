#include "rules.h"

#include <libtcod.h>

/* clang-format off */
static const char* const first_map[MAP_HEIGHT] = {
    "##################################################",
    "##################################################",
    "##.......................#########..............##",
    "##.*...................*.#########.*....g.....*.##",
    "##.......................#########..........o...##",
    "##.....#....#.....#......#########..W...........##",
    "##.......................#########........g.....##",
    "##...............g..%%%%%#########.*...o......g.##",
    "##..................%...o%########..............##",
    "##...@..........g...%....%%#############%%########",
    "##................o.%..g..%#############..########",
    "##..................%.....%.......g.......########",
    "##...............g..%%%%%%%.....#.........########",
    "##.....#....#.....#......%%.*...#....o....########",
    "##.......................##.....#.........########",
    "##.*...................*.##########%%%%###########",
    "##.......................##########....###########",
    "#######%%%#########..##########............#######",
    "#######...#########..##########.*...g....*.#######",
    "####.........######..........%%......o.....#######",
    "####.*..g..o.%%%%%%..........%%...g........#######",
    "####.........##################............#######",
    "##################################################",
    "##################################################",
};
/* clang-format on */

static const mote_cell neighbours[8] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

bool on_map(mote_cell cell) {
  return cell.x >= 0 && cell.y >= 0 && cell.x < MAP_WIDTH && cell.y < MAP_HEIGHT;
}

bool is_monster(char creature) { return creature == GOBLIN || creature == ORC; }

static int squared_distance(mote_cell a, mote_cell b) {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

Level first_level(void) {
  Level level = {.health = 9};
  for (int y = 0; y < MAP_HEIGHT; ++y) {
    for (int x = 0; x < MAP_WIDTH; ++x) {
      const char mark = first_map[y][x];
      const bool alive = is_monster(mark) || mark == PLAYER || mark == ALLY;
      level.squares[y][x] =
          alive ? (Square){FLOOR, mark, false} : (Square){mark, 0, mark == ROCK || mark == CRACKED_WALL};
      if (mark == PLAYER) level.player = (mote_cell){x, y};
      if (mark == ALLY) level.ally = (mote_cell){x, y};
    }
  }
  return level;
}

int count_monsters(const Level* level) {
  int count = 0;
  for (int y = 0; y < MAP_HEIGHT; ++y) {
    for (int x = 0; x < MAP_WIDTH; ++x) count += is_monster(level->squares[y][x].creature);
  }
  return count;
}

Shot aim_shot(const Level* level, mote_cell from, mote_cell toward) {
  TCOD_bresenham_data_t line;
  Shot shot = {from, from};
  mote_cell next = from;
  TCOD_line_init_mt(from.x, from.y, toward.x, toward.y, &line);
  while (!TCOD_line_step_mt(&next.x, &next.y, &line) && !level->squares[next.y][next.x].solid) {
    shot.end = shot.path[shot.path_count++] = next;
    if (is_monster(level->squares[next.y][next.x].creature)) break;
  }
  return shot;
}

static bool has_clear_shot(const Level* level, mote_cell from, mote_cell to) {
  return squared_distance(aim_shot(level, from, to).end, to) == 0;
}

bool find_prey(const Level* level, mote_cell from, mote_cell* prey) {
  bool found = false;
  for (int y = 0; y < MAP_HEIGHT; ++y) {
    for (int x = 0; x < MAP_WIDTH; ++x) {
      const mote_cell cell = {x, y};
      if (!is_monster(level->squares[y][x].creature)) continue;
      if (!has_clear_shot(level, from, cell)) continue;
      if (!found || squared_distance(from, cell) < squared_distance(from, *prey)) *prey = cell;
      found = true;
    }
  }
  return found;
}

static bool move_creature(Level* level, mote_cell from, mote_cell to) {
  Square* there = &level->squares[to.y][to.x];
  if (there->solid || there->creature != 0 || there->ground == BRAZIER) return false;
  there->creature = level->squares[from.y][from.x].creature;
  level->squares[from.y][from.x].creature = 0;
  return true;
}

bool walk(Level* level, int dx, int dy) {
  const mote_cell to = {level->player.x + dx, level->player.y + dy};
  if (!move_creature(level, level->player, to)) return false;
  level->player = to;
  return true;
}

static int step_toward(int from, int to) { return from + (to > from) - (to < from); }

/* Goblins that can see the player close in and bite every turn, and orcs every other. */
void move_monsters(Level* level) {
  const Level before = *level;
  ++level->turn;
  for (int y = 0; y < MAP_HEIGHT; ++y) {
    for (int x = 0; x < MAP_WIDTH; ++x) {
      const char creature = before.squares[y][x].creature;
      const mote_cell cell = {x, y};
      if (!is_monster(creature) || (creature == ORC && level->turn % 2 != 0)) continue;
      if (!has_clear_shot(&before, cell, level->player)) continue;
      const mote_cell next = {step_toward(x, level->player.x), step_toward(y, level->player.y)};
      if (squared_distance(next, level->player) == 0 && level->health > 0) --level->health;
      move_creature(level, cell, next);
    }
  }
}

/* Fire flows round rock and bursts through cracked walls, which slow it. A step costs 2, or 3 on a diagonal.
 */
static void find_area(const Level* level, Shot* fireball) {
  enum { LIMIT = 2 * BLAST_REACH + 1 };
  int cost[MAP_HEIGHT][MAP_WIDTH] = {{0}}; /* One more than the way there, or 0 if there is none yet. */
  cost[fireball->end.y][fireball->end.x] = 1;
  for (int reach = 1; reach <= LIMIT + 1; ++reach) {
    for (int y = 0; y < MAP_HEIGHT; ++y) {
      for (int x = 0; x < MAP_WIDTH; ++x) {
        if (cost[y][x] != reach) continue;
        fireball->area[fireball->area_count++] = (mote_cell){x, y};
        for (int i = 0; i < 8; ++i) {
          const mote_cell next = {x + neighbours[i].x, y + neighbours[i].y};
          const int there = reach + (i < 4 ? 2 : 3) + (level->squares[y][x].solid ? 2 : 0);
          int* known = &cost[next.y][next.x];
          if (level->squares[next.y][next.x].ground != ROCK && (*known == 0 || there < *known))
            *known = there;
        }
      }
    }
  }
}

static void burn(Square* square) {
  if (square->ground == CRACKED_WALL) square->ground = RUBBLE;
  if (square->ground == FLOOR) square->ground = SCORCHED;
  if (is_monster(square->creature)) square->creature = 0;
  square->solid = false;
}

Shot loose_arrow(Level* level, mote_cell from, mote_cell toward) {
  const Shot arrow = aim_shot(level, from, toward);
  Square* hit = &level->squares[arrow.end.y][arrow.end.x];
  if (is_monster(hit->creature)) hit->creature = 0;
  return arrow;
}

Shot cast_fireball(Level* level, mote_cell from, mote_cell toward) {
  Shot fireball = aim_shot(level, from, toward);
  find_area(level, &fireball);
  for (size_t i = 0; i < fireball.area_count; ++i)
    burn(&level->squares[fireball.area[i].y][fireball.area[i].x]);
  return fireball;
}
