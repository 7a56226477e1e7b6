#pragma once

#include <chrono>

#include "preview/chrome.h"
#include "preview/gallery.h"
#include "preview/script_input.h"
#include "preview/stage_view.h"
#include "preview/tuner.h"

namespace mote::tool {

// Lays out the stage, the panel and the bars, and turns input into commands. It does no input or output.
class Previewer {
 public:
  enum class Display { Terminal, Window };

  Previewer(Playback& playback, Display display);

  void resize(Size cells);
  void handle(const InputEvent& event);
  // Plays the time that has passed since the last call.
  void update();
  Screen paint();

  bool done() const { return quit_ || playback_.finished(); }
  // Whether `paint` would give something new.
  bool changed() const { return touched_ || painted_version_ != playback_.frame_version(); }
  // How long there is to wait for input before the next update.
  int milliseconds_to_spare() const;
  // Whether keys and the mouse are the script's.
  bool script_has_input() const {
    return playback_.script() != nullptr && !steering_ && overlay_ == Overlay::None;
  }
  const StageView& stage_view() const { return stage_view_; }

 private:
  enum class Overlay { None, Help, Variant, Warnings };
  enum class Grip { None, Origin, Target };

  void lay_out();
  void lay_out_panel(int width);
  std::span<const KeyHint> hints() const;

  void on_key(const InputEvent& event);
  bool on_time_key(char32_t key);
  bool on_tuner_key(const InputEvent& event);
  bool on_gallery_key(char32_t key);
  void on_effect_key(char32_t key);
  void on_mouse(const InputEvent& event);
  void on_panel_mouse(const InputEvent& event);
  void nudge_aim(Grip grip, Cell direction);
  void set_aim(Grip grip, Vec2 point);

  Playback& playback_;
  Display display_;
  Gallery gallery_;
  Tuner tuner_;
  StageView stage_view_;
  ScriptInput script_input_;

  Size size_;
  bool has_bars_ = true;
  Rect body_;
  Rect stage_area_;
  Rect gallery_area_;
  Rect tuner_area_;

  Overlay overlay_ = Overlay::None;
  Grip grip_ = Grip::None;
  bool panel_wanted_ = true;
  bool tuning_ = false;    // The arrow keys are the tuner's, not the gallery's.
  bool steering_ = false;  // The keys are the previewer's, not the script's.
  bool quit_ = false;
  bool touched_ = true;
  uint64_t painted_version_ = 0;
  std::chrono::steady_clock::time_point updated_ = std::chrono::steady_clock::now();
};

}  // namespace mote::tool
