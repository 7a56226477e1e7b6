#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>

#include "lang/key_names.h"

namespace mote::script {

// Keys or buttons, by raylib's numbers. A number that is out of range is never down.
template <size_t kCount>
class Buttons {
 public:
  static constexpr bool has(int64_t number) { return static_cast<uint64_t>(number) < kCount; }

  // A press counts in the next tick, even if the button is up again by then.
  void set(int64_t number, bool is_down) {
    if (!has(number)) return;
    const auto bit = static_cast<size_t>(number);
    if (is_down && !down_[bit]) waiting_[bit] = true;
    down_[bit] = is_down;
  }
  void release_all() { down_.reset(); }

  bool down(int64_t number) const { return has(number) && down_[static_cast<size_t>(number)]; }
  bool pressed(int64_t number) const { return has(number) && pressed_[static_cast<size_t>(number)]; }

  // The machine calls this.
  void begin_tick() {
    pressed_ = waiting_;
    waiting_.reset();
  }

 private:
  std::bitset<kCount> down_;
  std::bitset<kCount> waiting_;
  std::bitset<kCount> pressed_;
};

struct Gamepad {
  bool available = false;
  std::array<double, 6> axes{};  // Left x and y, right x and y, left and right trigger.
  Buttons<32> buttons;
};

// What a script can ask about its player. The host writes it between calls.
struct Input {
  Buttons<512> keys;
  Buttons<8> mouse;  // Left, right, middle.
  double mouse_x = 0;
  double mouse_y = 0;
  std::array<Gamepad, 4> gamepads;
  bool focused = true;
  int32_t screen_width = 800;
  int32_t screen_height = 600;
};

using lang::key_number;
using lang::mouse_button_number;

}  // namespace mote::script
