#pragma once

#include <cstdint>

#include "script/input.h"

namespace mote::api {

// Recordings hold these numbers.
enum class Control : uint8_t {
  Key,            // `number` is down if x is not 0.
  MouseButton,    // Likewise.
  Mouse,          // At x, y.
  Gamepad,        // `gamepad` is connected if x is not 0.
  GamepadButton,  // `number` of `gamepad` is down if x is not 0.
  GamepadAxis,    // `number` of `gamepad` is at x.
  Focus,          // The window has it if x is not 0. Losing it releases the keys and mouse buttons.
  Screen,         // It is x by y.
};

struct InputChange {
  Control control = Control::Key;
  int32_t number = 0;
  int32_t gamepad = 0;
  double x = 0;
  double y = 0;
};

// False, with nothing changed, if a number is out of range or not finite.
bool apply(const InputChange& change, script::Input& input);

}  // namespace mote::api
