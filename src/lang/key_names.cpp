#include "lang/key_names.h"

#include <span>

namespace mote::lang {
namespace {

struct NamedButton {
  std::string_view name;
  int32_t number;
};

// clang-format off
constexpr NamedButton kNamedKeys[] = {
  {"space", 32}, {"apostrophe", 39}, {"comma", 44}, {"minus", 45}, {"period", 46}, {"slash", 47},
  {"zero", 48}, {"one", 49}, {"two", 50}, {"three", 51}, {"four", 52},
  {"five", 53}, {"six", 54}, {"seven", 55}, {"eight", 56}, {"nine", 57},
  {"semicolon", 59}, {"equal", 61}, {"left_bracket", 91}, {"backslash", 92}, {"right_bracket", 93}, {"grave", 96},
  {"escape", 256}, {"esc", 256}, {"enter", 257}, {"return", 257}, {"tab", 258}, {"backspace", 259},
  {"insert", 260}, {"delete", 261}, {"right", 262}, {"left", 263}, {"down", 264}, {"up", 265},
  {"page_up", 266}, {"page_down", 267}, {"home", 268}, {"end", 269},
  {"f1", 290}, {"f2", 291}, {"f3", 292}, {"f4", 293}, {"f5", 294}, {"f6", 295},
  {"f7", 296}, {"f8", 297}, {"f9", 298}, {"f10", 299}, {"f11", 300}, {"f12", 301},
  {"shift", 340}, {"left_shift", 340}, {"control", 341}, {"ctrl", 341}, {"left_control", 341},
  {"alt", 342}, {"left_alt", 342}, {"right_shift", 344}, {"right_control", 345}, {"right_alt", 346},
};
// clang-format on
constexpr NamedButton kMouseButtons[] = {{"left", 0}, {"right", 1}, {"middle", 2}};

std::optional<int32_t> number_among(std::span<const NamedButton> buttons, std::string_view name) {
  for (const NamedButton& button : buttons) {
    if (button.name == name) return button.number;
  }
  return std::nullopt;
}

std::vector<std::string_view> names_among(std::span<const NamedButton> buttons) {
  std::vector<std::string_view> names;
  names.reserve(buttons.size());
  for (const NamedButton& button : buttons) names.push_back(button.name);
  return names;
}

}  // namespace

std::vector<std::string_view> key_names() {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";
  std::vector<std::string_view> names = names_among(kNamedKeys);
  for (size_t i = 0; i < kLetters.size(); ++i) names.push_back(kLetters.substr(i, 1));
  return names;
}
std::vector<std::string_view> mouse_button_names() { return names_among(kMouseButtons); }

std::optional<int32_t> key_number(std::string_view name) {
  if (name.size() == 1) {
    const char key = name[0];
    if (key >= 'a' && key <= 'z') return key - 'a' + 'A';
    if ((key >= 'A' && key <= 'Z') || (key >= '0' && key <= '9')) return key;
  }
  return number_among(kNamedKeys, name);
}

std::optional<int32_t> mouse_button_number(std::string_view name) {
  return number_among(kMouseButtons, name);
}

void suggest_keys(Suggester& suggester) {
  for (const NamedButton& key : kNamedKeys) suggester.consider(key.name);
}

void suggest_mouse_buttons(Suggester& suggester) {
  for (const NamedButton& button : kMouseButtons) suggester.consider(button.name);
}

}  // namespace mote::lang
