#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "output/image.h"

namespace mote::output {

struct WindowEvent {
  enum class Kind : uint8_t {
    Close,
    KeyDown,
    KeyUp,
    Text,
    MouseMove,
    MouseDown,
    MouseUp,
    Focus,
    Blur,
    GamepadAdded,
    GamepadRemoved,
    GamepadDown,
    GamepadUp,
    GamepadAxis,
  };

  Kind kind = Kind::Close;
  int32_t code = 0;     // raylib's number for the key, button or axis; for Text, the code point typed.
  bool repeat = false;  // A KeyDown from a key that is being held.
  Vec2 position;        // Of the mouse, in the pixels of the picture, however large the window is.
  int32_t gamepad = 0;
  float value = 0;  // Of an axis, from -1 to 1.
};

// A resizable window that shows a picture of a fixed size, scaled to fit.
class Window {
 public:
  // Throws OutputError if there is no display, or this build has no SDL2.
  Window(const std::string& title, int32_t width, int32_t height);
  ~Window();

  std::optional<WindowEvent> poll();
  void set_title(const std::string& title);

  // A frame is `clear`, any drawing, and `present`.
  void clear(Color color = kBlack);
  // `images` are those that the world was given, by their tags.
  void draw(mote_world* world, const View& view, std::span<const std::shared_ptr<const Image>> images);
  // Rows of `columns` tiles from the top left corner, each `cell_size` pixels. A background with an alpha
  // of 0 is see-through.
  void draw(std::span<const GridTile> tiles, int32_t columns, Vec2 cell_size);
  void present();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace mote::output
