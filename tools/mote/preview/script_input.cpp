#include "preview/script_input.h"

#include <array>

namespace mote::tool {
namespace {

constexpr double kKeyHoldSeconds = 0.18;

constexpr std::array<std::pair<const char*, Key>, 12> kNamedKeys{{{"up", kKeyUp},
                                                                  {"down", kKeyDown},
                                                                  {"left", kKeyLeft},
                                                                  {"right", kKeyRight},
                                                                  {"home", kKeyHome},
                                                                  {"end", kKeyEnd},
                                                                  {"page_up", kKeyPageUp},
                                                                  {"page_down", kKeyPageDown},
                                                                  {"enter", kKeyEnter},
                                                                  {"escape", kKeyEscape},
                                                                  {"backspace", kKeyBackspace},
                                                                  {"tab", kKeyTab}}};

std::optional<int32_t> number_of_key(char32_t key) {
  for (const auto& [name, named] : kNamedKeys) {
    if (named == key) return mote_key_number(name);
  }
  // raylib numbers the other keys as ASCII, in upper case.
  if (key >= U'a' && key <= U'z') return static_cast<int32_t>(key - U'a' + U'A');
  return key >= U' ' && key <= U'`' ? std::optional(static_cast<int32_t>(key)) : std::nullopt;
}

}  // namespace

std::optional<Key> key_of_number(int32_t number) {
  for (const auto& [name, key] : kNamedKeys) {
    if (mote_key_number(name) == number) return key;
  }
  return std::nullopt;
}

void ScriptInput::press(ScriptPlayer& script, char32_t key) {
  const std::optional<int32_t> number = number_of_key(key);
  if (!number) return;
  // Up first, or a second tap while the key still counts as held would be no press.
  script.feed({.control = MOTE_INPUT_KEY, .number = *number, .x = 0});
  script.feed({.control = MOTE_INPUT_KEY, .number = *number, .x = 1});
  seconds_left_[*number] = kKeyHoldSeconds;
}

void ScriptInput::point(ScriptPlayer& script, const InputEvent& event, Vec2 at) {
  script.feed({.control = MOTE_INPUT_MOUSE, .x = at.x, .y = at.y});
  if (event.kind != InputKind::MouseDown && event.kind != InputKind::MouseUp) return;
  const int32_t button = event.button == MouseButton::Right ? 1 : event.button == MouseButton::Middle ? 2 : 0;
  script.feed({.control = MOTE_INPUT_MOUSE_BUTTON,
               .number = button,
               .x = event.kind == InputKind::MouseDown ? 1.0 : 0.0});
}

void ScriptInput::advance(ScriptPlayer& script, double seconds) {
  for (auto& [number, left] : seconds_left_) {
    left -= seconds;
    if (left <= 0) script.feed({.control = MOTE_INPUT_KEY, .number = number, .x = 0});
  }
  std::erase_if(seconds_left_, [](const auto& key) { return key.second <= 0; });
}

}  // namespace mote::tool
