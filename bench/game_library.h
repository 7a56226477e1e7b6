#pragma once

#include <string>

#include "mote/mote.h"

namespace mote::bench {

// The calls of mote.h that the scenes make, of this build or of another, so that two can race in one process.
struct GameLibrary {
  static GameLibrary linked();
  // A shared library. It stays open.
  static GameLibrary opened(const std::string& path);

  // A world with what the build has of `options`. Throws if it is refused.
  mote_world* make_world(mote_options options) const;
  void expect(const mote_world* world, mote_result result) const;

  // clang-format off
#define MOTE_GAME_CALLS(X)                                                                           \
  X(create) X(destroy) X(error) X(load_library) X(load_source) X(add_import_root) X(effect_at)       \
  X(play) X(set_bounds) X(set_walls) X(set_sight) X(advance) X(poll_event) X(get_counts) X(get_hash) \
  X(draw_cells) X(draw_vertices)
  // clang-format on
#define MOTE_MEMBER(name) decltype(&mote_##name) name = nullptr;
  MOTE_GAME_CALLS(MOTE_MEMBER)
#undef MOTE_MEMBER
  decltype(&mote_load_from_library) load_from_library = nullptr;  // Null in a build that lacks it.

  // The first release takes only structs of its own sizes.
  bool first_release = false;
};

}  // namespace mote::bench
