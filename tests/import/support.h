// Builds foreign files, imports them, and loads what comes of it.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <string>

#include "import/plain/comparison.h"
#include "importers/import.h"

namespace mote::import_test {

using Files = std::map<std::string, std::string>;

// One of tests/import/files.
std::string sample(const std::string& name);
// White, with that alpha.
std::string png(size_t width, size_t height, uint8_t alpha = 255);
std::string replaced(std::string text, const std::string& from, const std::string& to);

// A stream of white particles, but for `changes`.
plain::Settings designer(const plain::Settings& changes = {});
std::string pex(const plain::Settings& settings);
std::string plist(const plain::Settings& settings, const std::string& extra = "");

// A libGDX emitter, in the same way. `changes` replace the lines of the sections that they name.
std::string gdx(const Files& changes = {}, const std::string& name = "part");
struct GdxLines {
  std::array<double, 2> low{}, high{};
  std::vector<std::array<double, 2>> keys{{0, 1}};  // Time and value.
  bool relative = false;
  bool independent = false;
};
// For the sections that are always on, for those that can be off, and for Duration and Delay.
std::string always(const GdxLines& value);
inline std::string active(const GdxLines& value) { return "active: true\n" + always(value); }
std::string range(double least, double most);
// `set` names the flags that are true.
std::string options(const std::string& set, const std::string& sprite_mode = "single");

// `dot.png` is beside it, 8 by 4 pixels.
importers::Result imported(const std::string& name, const std::string& bytes, Files beside = {});
// All its diagnostics as the command prints them.
std::string messages(const importers::Result& result);

// A world with the effect and its images. The test fails if the compiler has anything to say.
class Loaded {
 public:
  explicit Loaded(const importers::Result& result, uint32_t particles = 30'000);
  Loaded(const Loaded&) = delete;
  Loaded& operator=(const Loaded&) = delete;
  ~Loaded() { mote_destroy(world); }

  mote_instance play();
  std::vector<plain::Drawn> after(int ticks);

  mote_world* world = nullptr;

 private:
  std::string effect_;
};

}  // namespace mote::import_test
