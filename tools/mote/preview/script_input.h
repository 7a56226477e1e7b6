#pragma once

#include <map>

#include "session/script_player.h"
#include "terminal/input_parser.h"

namespace mote::tool {

// The key that raylib gives this number, if it is one of those that are no character.
std::optional<Key> key_of_number(int32_t number);

// Gives a script a terminal's keys and mouse. A terminal never says that a key has come up, so each counts as
// held for a moment, and the keyboard's own repeat keeps it down.
class ScriptInput {
 public:
  void press(ScriptPlayer& script, char32_t key);
  static void point(ScriptPlayer& script, const InputEvent& event, Vec2 at);
  void advance(ScriptPlayer& script, double seconds);

 private:
  std::map<int32_t, double> seconds_left_;  // By raylib's key number.
};

}  // namespace mote::tool
