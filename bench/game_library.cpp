#include "game_library.h"

#include <dlfcn.h>

#include <cstddef>
#include <stdexcept>

namespace mote::bench {

GameLibrary GameLibrary::linked() {
  GameLibrary calls;
#define MOTE_TAKE(name) calls.name = &mote_##name;
  MOTE_GAME_CALLS(MOTE_TAKE)
  MOTE_TAKE(load_from_library)
#undef MOTE_TAKE
  return calls;
}

GameLibrary GameLibrary::opened(const std::string& path) {
  // Without a slash, dlopen would search the system's folders.
  void* library =
      dlopen((path.find('/') == std::string::npos ? "./" + path : path).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw std::runtime_error(dlerror());
  GameLibrary calls;
#define MOTE_FIND(name) calls.name = reinterpret_cast<decltype(calls.name)>(dlsym(library, "mote_" #name));
#define MOTE_NEED(name) \
  MOTE_FIND(name)       \
  if (calls.name == nullptr) throw std::runtime_error(path + " has no mote_" #name);
  MOTE_GAME_CALLS(MOTE_NEED)
  MOTE_FIND(load_from_library)
#undef MOTE_NEED
#undef MOTE_FIND
  calls.first_release = dlsym(library, "mote_version") == nullptr;
  return calls;
}

mote_world* GameLibrary::make_world(mote_options options) const {
  options.size = first_release ? offsetof(mote_options, work) : sizeof options;
  mote_world* world = nullptr;
  if (create(&options, &world) != MOTE_OK) throw std::runtime_error("cannot make a world");
  return world;
}

void GameLibrary::expect(const mote_world* world, mote_result result) const {
  if (result != MOTE_OK) throw std::runtime_error(error(world));
}

}  // namespace mote::bench
