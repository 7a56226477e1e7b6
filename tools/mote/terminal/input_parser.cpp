#include "terminal/input_parser.h"

#include <algorithm>
#include <array>
#include <optional>

#include "base/utf8.h"

namespace mote::tool {
namespace {

constexpr size_t kLongestSequence = 64;

struct Parsed {
  size_t bytes = 0;  // 0 if more must come first.
  std::optional<InputEvent> event;
};

InputEvent key_event(char32_t key, bool shift = false) { return {InputKind::Key, key, shift}; }

std::array<int, 3> sequence_numbers(std::string_view parameters) {
  std::array<int, 3> numbers{};
  size_t index = 0;
  for (const char c : parameters) {
    if (c == ';' && ++index == numbers.size()) break;
    if (c >= '0' && c <= '9') numbers[index] = std::min(numbers[index] * 10 + (c - '0'), 99999);
  }
  return numbers;
}

// `code` holds the button in its low two bits; then 4 is Shift, 32 motion and 64 the wheel.
std::optional<InputEvent> mouse_event(int code, int column, int row, bool released) {
  InputEvent event{InputKind::MouseDown, 0, (code & 4) != 0, MouseButton{code & 3}, {column - 1, row - 1}};
  const bool no_button = event.button == MouseButton::None;
  if (code >= 128 || (code & 66) == 66) return std::nullopt;  // Extra buttons, and scrolling sideways.
  if ((code & 64) != 0) {
    event.kind = (code & 1) == 0 ? InputKind::WheelUp : InputKind::WheelDown;
  } else if ((code & 32) != 0) {
    event.kind = no_button ? InputKind::MouseMove : InputKind::MouseDrag;
  } else if (released || no_button) {
    event.kind = InputKind::MouseUp;
  }
  return event;
}

std::optional<InputEvent> sequence_event(std::string_view parameters, char final) {
  const std::array<int, 3> numbers = sequence_numbers(parameters);
  if (parameters.starts_with('<')) return mouse_event(numbers[0], numbers[1], numbers[2], final == 'm');
  const bool shift = numbers[1] > 0 && ((numbers[1] - 1) & 1) != 0;
  if (final >= 'A' && final <= 'D') return key_event(kKeyUp + static_cast<char32_t>(final - 'A'), shift);
  // rxvt's arrows with Shift.
  if (final >= 'a' && final <= 'd' && parameters.empty())
    return key_event(kKeyUp + static_cast<char32_t>(final - 'a'), true);
  if (final == 'Z') return key_event(kKeyTab, true);
  const int numbered = final == '~' ? numbers[0] : 0;
  if (final == 'H' || numbered == 1 || numbered == 7) return key_event(kKeyHome, shift);
  if (final == 'F' || numbered == 4 || numbered == 8) return key_event(kKeyEnd, shift);
  if (numbered == 5) return key_event(kKeyPageUp, shift);
  if (numbered == 6) return key_event(kKeyPageDown, shift);
  return std::nullopt;
}

// What terminals without SGR reports send: ESC [ M and three bytes, each 32 too high.
Parsed parse_old_mouse_report(std::string_view bytes) {
  if (bytes.size() < 6) return {};
  const auto number = [&](size_t i) { return static_cast<unsigned char>(bytes[i]) - 32; };
  return {6, mouse_event(number(3), number(4), number(5), false)};
}

Parsed parse_escape(std::string_view bytes) {
  if (bytes.size() < 2) return {};
  if (bytes[1] != '[' && bytes[1] != 'O') return {1, key_event(kKeyEscape)};
  if (bytes.starts_with("\x1b[M")) return parse_old_mouse_report(bytes);
  // The Linux console's F1 to F5 have a letter after what looks like their end.
  if (bytes.starts_with("\x1b[[")) return {bytes.size() < 4 ? 0U : 4U, std::nullopt};
  for (size_t i = 2; i < bytes.size(); ++i) {
    if (bytes[i] >= '@' && bytes[i] <= '~') return {i + 1, sequence_event(bytes.substr(2, i - 2), bytes[i])};
    if (bytes[i] < ' ' || bytes[i] > '~' || i == kLongestSequence) return {i, std::nullopt};
  }
  return {};
}

Parsed parse_character(std::string_view bytes) {
  const Decoded decoded = decode_utf8(bytes);
  if (!decoded.valid) {
    const auto continues = [](char byte) { return (byte & 0xc0) == 0x80; };
    const bool cut_short = bytes.size() < 4 && std::all_of(bytes.begin() + 1, bytes.end(), continues);
    return {cut_short ? 0U : 1U, std::nullopt};
  }
  if (decoded.code_point == U'\n') return {1, key_event(kKeyEnter)};
  if (decoded.code_point == U'\b') return {1, key_event(kKeyBackspace)};
  return {decoded.bytes, key_event(decoded.code_point)};
}

}  // namespace

std::vector<InputEvent> InputParser::feed(std::string_view bytes) {
  pending_ += bytes;
  std::vector<InputEvent> events;
  std::string_view rest = pending_;
  while (!rest.empty()) {
    const Parsed parsed = rest[0] == '\x1b' ? parse_escape(rest) : parse_character(rest);
    if (parsed.bytes == 0) break;
    if (parsed.event) events.push_back(*parsed.event);
    rest.remove_prefix(parsed.bytes);
  }
  pending_.erase(0, pending_.size() - rest.size());
  return events;
}

std::vector<InputEvent> InputParser::time_out() {
  std::vector<InputEvent> events;
  if (pending_ == "\x1b") events.push_back(key_event(kKeyEscape));
  pending_.clear();
  return events;
}

}  // namespace mote::tool
