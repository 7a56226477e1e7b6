#ifdef MOTE_HAS_SDL2

#include "output/window_input.h"

#include <SDL.h>

#include <algorithm>
#include <array>

#include "base/utf8.h"

namespace mote::output {
namespace {

using Kind = WindowEvent::Kind;

// SDL's keys from `first` to `last` are raylib's from `number` on.
struct KeyRange {
  SDL_Keycode first;
  SDL_Keycode last;
  int32_t number;
};

constexpr KeyRange one_key(SDL_Keycode key, int32_t number) { return {key, key, number}; }

// clang-format off
constexpr std::array kKeys{
    KeyRange{SDLK_a, SDLK_z, 'A'}, KeyRange{SDLK_SPACE, SDLK_BACKQUOTE, ' '},
    one_key(SDLK_ESCAPE, 256), one_key(SDLK_RETURN, 257), one_key(SDLK_TAB, 258), one_key(SDLK_BACKSPACE, 259),
    one_key(SDLK_INSERT, 260), one_key(SDLK_DELETE, 261), KeyRange{SDLK_RIGHT, SDLK_UP, 262},
    one_key(SDLK_PAGEUP, 266), one_key(SDLK_PAGEDOWN, 267), one_key(SDLK_HOME, 268), one_key(SDLK_END, 269),
    one_key(SDLK_CAPSLOCK, 280), KeyRange{SDLK_F1, SDLK_F12, 290},
    one_key(SDLK_KP_0, 320), KeyRange{SDLK_KP_1, SDLK_KP_9, 321}, one_key(SDLK_KP_PERIOD, 330),
    KeyRange{SDLK_KP_DIVIDE, SDLK_KP_ENTER, 331},
    one_key(SDLK_LSHIFT, 340), one_key(SDLK_LCTRL, 341), one_key(SDLK_LALT, 342), one_key(SDLK_LGUI, 343),
    one_key(SDLK_RSHIFT, 344), one_key(SDLK_RCTRL, 345), one_key(SDLK_RALT, 346), one_key(SDLK_RGUI, 347),
};
// clang-format on

// raylib's numbers, by SDL's.
constexpr std::array kMouseButtons{0, 0, 2, 1, 3, 4};
constexpr std::array kGamepadButtons{7, 6, 8, 5, 13, 14, 15, 16, 17, 9, 11, 1, 3, 4, 2};

std::optional<int32_t> key_number(SDL_Keycode key) {
  for (const KeyRange& range : kKeys) {
    if (key >= range.first && key <= range.last) return range.number + (key - range.first);
  }
  return std::nullopt;
}

WindowEvent mouse_event(Kind kind, int32_t button, int32_t x, int32_t y) {
  return {.kind = kind, .code = button, .position = {static_cast<float>(x), static_cast<float>(y)}};
}

// SDL's triggers rest at 0, and raylib's at -1.
float axis_value(const SDL_ControllerAxisEvent& axis) {
  const float value = std::max(static_cast<float>(axis.value) / SDL_JOYSTICK_AXIS_MAX, -1.0F);
  return axis.axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT ? 2 * value - 1 : value;
}

}  // namespace

std::optional<WindowEvent> WindowInput::poll() {
  for (SDL_Event event; waiting_.empty() && SDL_PollEvent(&event) != 0;) take(event);
  if (waiting_.empty()) return std::nullopt;
  const WindowEvent next = waiting_.front();
  waiting_.pop_front();
  return next;
}

void WindowInput::take(const SDL_Event& event) {
  switch (event.type) {
    case SDL_QUIT: return waiting_.push_back({Kind::Close});
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      if (const std::optional<int32_t> key = key_number(event.key.keysym.sym)) {
        waiting_.push_back(
            {event.type == SDL_KEYDOWN ? Kind::KeyDown : Kind::KeyUp, *key, event.key.repeat != 0});
      }
      return;
    case SDL_TEXTINPUT: return take_text(event.text.text);
    case SDL_MOUSEMOTION:
      return waiting_.push_back(mouse_event(Kind::MouseMove, 0, event.motion.x, event.motion.y));
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      if (event.button.button < kMouseButtons.size()) {
        const Kind kind = event.type == SDL_MOUSEBUTTONDOWN ? Kind::MouseDown : Kind::MouseUp;
        waiting_.push_back(
            mouse_event(kind, kMouseButtons[event.button.button], event.button.x, event.button.y));
      }
      return;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED) waiting_.push_back({Kind::Focus});
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) waiting_.push_back({Kind::Blur});
      return;
    default: return take_gamepad(event);
  }
}

void WindowInput::take_text(std::string_view text) {
  while (!text.empty()) {
    const Decoded next = decode_utf8(text);
    waiting_.push_back({Kind::Text, static_cast<int32_t>(next.code_point)});
    text.remove_prefix(next.bytes);
  }
}

void WindowInput::take_gamepad(const SDL_Event& event) {
  const auto report = [&](Kind kind, SDL_JoystickID device, int32_t code = 0, float value = 0) {
    const auto slot = static_cast<int32_t>(std::ranges::find(gamepads_, device) - gamepads_.begin());
    waiting_.push_back({.kind = kind, .code = code, .gamepad = slot, .value = value});
  };
  switch (event.type) {
    case SDL_CONTROLLERDEVICEADDED: {
      if (SDL_GameControllerOpen(event.cdevice.which) == nullptr) return;
      const SDL_JoystickID device = SDL_JoystickGetDeviceInstanceID(event.cdevice.which);
      if (std::ranges::find(gamepads_, -1) == gamepads_.end()) gamepads_.push_back(-1);
      *std::ranges::find(gamepads_, -1) = device;
      return report(Kind::GamepadAdded, device);
    }
    case SDL_CONTROLLERDEVICEREMOVED:
      report(Kind::GamepadRemoved, event.cdevice.which);
      std::ranges::replace(gamepads_, event.cdevice.which, -1);
      return SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event.cdevice.which));
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      if (event.cbutton.button >= kGamepadButtons.size()) return;
      return report(event.cbutton.state == SDL_PRESSED ? Kind::GamepadDown : Kind::GamepadUp,
                    event.cbutton.which, kGamepadButtons[event.cbutton.button]);
    case SDL_CONTROLLERAXISMOTION:
      return report(Kind::GamepadAxis, event.caxis.which, event.caxis.axis, axis_value(event.caxis));
    default: return;
  }
}

}  // namespace mote::output

#endif
