#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <thread>

#include "input/text.h"
#include "output/window.h"
#include "platform/platform.h"
#include "preview/displays.h"
#include "preview/previewer.h"

namespace mote::tool {
namespace {

using WindowKind = output::WindowEvent::Kind;

constexpr Size kCellPixels{10, 20};
constexpr Vec2 kCellSize{kCellPixels.width, kCellPixels.height};
constexpr Size kPanelledPixels{104 * kCellPixels.width, 32 * kCellPixels.height};

std::optional<mote_input> script_change(const output::WindowEvent& event) {
  const auto change = [&](mote_control control, double x) {
    return mote_input{.control = control, .number = event.code, .x = x, .gamepad = event.gamepad};
  };
  switch (event.kind) {
    case WindowKind::KeyDown: return change(MOTE_INPUT_KEY, 1);
    case WindowKind::KeyUp: return change(MOTE_INPUT_KEY, 0);
    case WindowKind::MouseDown: return change(MOTE_INPUT_MOUSE_BUTTON, 1);
    case WindowKind::MouseUp: return change(MOTE_INPUT_MOUSE_BUTTON, 0);
    case WindowKind::Focus: return change(MOTE_INPUT_FOCUS, 1);
    case WindowKind::Blur: return change(MOTE_INPUT_FOCUS, 0);
    case WindowKind::GamepadAdded: return change(MOTE_INPUT_GAMEPAD, 1);
    case WindowKind::GamepadRemoved: return change(MOTE_INPUT_GAMEPAD, 0);
    case WindowKind::GamepadDown: return change(MOTE_INPUT_GAMEPAD_BUTTON, 1);
    case WindowKind::GamepadUp: return change(MOTE_INPUT_GAMEPAD_BUTTON, 0);
    case WindowKind::GamepadAxis: return change(MOTE_INPUT_GAMEPAD_AXIS, event.value);
    default: return std::nullopt;
  }
}

class WindowDisplay {
 public:
  explicit WindowDisplay(Playback& playback)
      : playback_(playback),
        pixels_(playback.player().runs_script() ? playback.player().stage().size : kPanelledPixels),
        window_(playback.player().name() + " - mote", pixels_.width, pixels_.height),
        previewer_(playback, Previewer::Display::Window) {
    previewer_.resize({(pixels_.width + kCellPixels.width - 1) / kCellPixels.width,
                       (pixels_.height + kCellPixels.height - 1) / kCellPixels.height});
  }

  void run() {
    platform::catch_interrupts();
    while (!closed_ && !previewer_.done() && !platform::interrupted()) {
      previewer_.update();
      for (const std::string& line : playback_.take_printed()) fmt::print("{}\n", printable_lines(line));
      std::fflush(stdout);
      show();
      std::this_thread::sleep_for(std::chrono::milliseconds(previewer_.milliseconds_to_spare()));
      while (const std::optional<output::WindowEvent> event = window_.poll()) handle(*event);
    }
  }

 private:
  void show() {
    const Screen screen = previewer_.paint();
    std::vector<GridTile> tiles;
    for (int y = 0; y < screen.height(); ++y) {
      for (int x = 0; x < screen.width(); ++x) {
        const Tile tile = screen.at(x, y);
        tiles.push_back({tile.glyph, to_bytes(tile.fg), to_bytes(tile.bg)});
      }
    }
    window_.clear();
    const Stage& stage = playback_.player().stage();
    if (stage.space == Space::Pixels && !playback_.resting()) {
      const bool fills_window =
          stage.size == pixels_ && stage.corner == Cell{} && playback_.player().runs_script();
      window_.draw(playback_.player().world().get(),
                   fills_window ? View{} : previewer_.stage_view().pixel_view(kCellSize),
                   playback_.player().world().images());
    }
    window_.draw(tiles, screen.width(), kCellSize);
    window_.present();
  }

  void handle(const output::WindowEvent& event) {
    if (event.kind == WindowKind::Close) closed_ = true;
    if (ScriptPlayer* script = playback_.script()) tell_script(*script, event);
    tell_previewer(event);
  }

  void tell_script(ScriptPlayer& script, const output::WindowEvent& event) const {
    const bool press = event.kind == WindowKind::KeyDown || event.kind == WindowKind::MouseDown;
    if (press && !previewer_.script_has_input()) return;
    if (event.kind == WindowKind::MouseMove || event.kind == WindowKind::MouseDown) {
      script.feed({.control = MOTE_INPUT_MOUSE, .x = event.position.x, .y = event.position.y});
    }
    if (const std::optional<mote_input> change = script_change(event)) script.feed(*change);
  }

  void tell_previewer(const output::WindowEvent& event) {
    const Cell at{to_int32(event.position.x / kCellSize.x), to_int32(event.position.y / kCellSize.y)};
    const MouseButton button = event.code == 1 ? MouseButton::Right : MouseButton::Left;
    const bool shift_key =
        event.code == mote_key_number("left_shift") || event.code == mote_key_number("right_shift");
    switch (event.kind) {
      case WindowKind::Text: previewer_.handle({InputKind::Key, static_cast<char32_t>(event.code)}); break;
      case WindowKind::KeyDown:
        shift_ = shift_ || shift_key;
        if (const std::optional<Key> key = key_of_number(event.code))
          previewer_.handle({InputKind::Key, *key, shift_});
        break;
      case WindowKind::KeyUp: shift_ = shift_ && !shift_key; break;
      case WindowKind::MouseDown: previewer_.handle({InputKind::MouseDown, 0, shift_, button, at}); break;
      case WindowKind::MouseUp: previewer_.handle({InputKind::MouseUp, 0, shift_, button, at}); break;
      // It moves nothing unless a button has taken hold.
      case WindowKind::MouseMove: previewer_.handle({InputKind::MouseDrag, 0, shift_, button, at}); break;
      default: break;
    }
  }

  Playback& playback_;
  Size pixels_;
  output::Window window_;
  Previewer previewer_;
  bool shift_ = false;
  bool closed_ = false;
};

}  // namespace

void preview_in_window(Playback& playback) { WindowDisplay(playback).run(); }

}  // namespace mote::tool
