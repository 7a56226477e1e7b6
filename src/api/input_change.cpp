#include "api/input_change.h"

#include <cmath>

#include "draw/pixels.h"

namespace mote::api {
namespace {

template <class Buttons>
bool set_button(Buttons& buttons, const InputChange& change) {
  buttons.set(change.number, change.x != 0);
  return Buttons::has(change.number);
}

bool set_gamepad(script::Gamepad& gamepad, const InputChange& change) {
  if (change.control == Control::GamepadButton) return set_button(gamepad.buttons, change);
  if (change.control == Control::Gamepad) {
    if (change.x == 0) gamepad = {};
    gamepad.available = change.x != 0;
    return true;
  }
  const auto axis = static_cast<size_t>(change.number);
  if (axis >= gamepad.axes.size()) return false;
  gamepad.axes[axis] = change.x;
  return true;
}

bool is_screen_side(double pixels) { return pixels >= 0 && pixels <= draw::kMostImageSide; }

}  // namespace

bool apply(const InputChange& change, script::Input& input) {
  if (!std::isfinite(change.x) || !std::isfinite(change.y)) return false;
  switch (change.control) {
    case Control::Key: return set_button(input.keys, change);
    case Control::MouseButton: return set_button(input.mouse, change);
    case Control::Mouse:
      input.mouse_x = change.x;
      input.mouse_y = change.y;
      return true;
    case Control::Gamepad:
    case Control::GamepadButton:
    case Control::GamepadAxis: {
      const auto gamepad = static_cast<size_t>(change.gamepad);
      return gamepad < input.gamepads.size() && set_gamepad(input.gamepads[gamepad], change);
    }
    case Control::Focus:
      input.focused = change.x != 0;
      if (!input.focused) {
        input.keys.release_all();
        input.mouse.release_all();
      }
      return true;
    case Control::Screen:
      if (!is_screen_side(change.x) || !is_screen_side(change.y)) return false;
      input.screen_width = static_cast<int32_t>(change.x);
      input.screen_height = static_cast<int32_t>(change.y);
      return true;
  }
  return false;
}

}  // namespace mote::api
