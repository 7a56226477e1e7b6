#include <algorithm>
#include <utility>

#include "preview/previewer.h"
#include "preview/widgets.h"

namespace mote::tool {

void Previewer::handle(const InputEvent& event) {
  touched_ = touched_ || event.kind != InputKind::MouseMove;
  event.kind == InputKind::Key ? on_key(event) : on_mouse(event);
  lay_out();
}

void Previewer::on_key(const InputEvent& event) {
  const char32_t key = event.key;
  if (gallery_.searching()) return gallery_.search_key(key);
  if (tuner_.typing()) return tuner_.typing_key(key);
  if (key == U'q') {
    quit_ = true;
  } else if (overlay_ != Overlay::None) {
    overlay_ = Overlay::None;
  } else if (key == U'?') {
    overlay_ = Overlay::Help;
  } else if (key == U'!' && !playback_.warnings().empty()) {
    overlay_ = Overlay::Warnings;
  } else if (key == kKeyTab) {
    bool& elsewhere = playback_.script() != nullptr ? steering_ : tuning_;
    elsewhere = !elsewhere;
  } else if (script_has_input()) {
    // A window tells the script itself, as it knows when keys come up.
    if (display_ == Display::Terminal) script_input_.press(*playback_.script(), key);
  } else if (!(tuning_ && on_tuner_key(event)) && !on_gallery_key(key) && !on_time_key(key)) {
    if (playback_.effect() != nullptr) on_effect_key(key);
  }
}

bool Previewer::on_time_key(char32_t key) {
  switch (key) {
    case U' ': playback_.toggle_pause(); break;
    case U',':
    case kKeyLeft: playback_.step_by(-1); break;
    case U'.':
    case kKeyRight: playback_.step_by(1); break;
    case U'<': playback_.step_by(-10); break;
    case U'>': playback_.step_by(10); break;
    case U'-': playback_.scale_speed(0.5); break;
    case U'+':
    case U'=': playback_.scale_speed(2); break;
    case U'r': playback_.restart(); break;
    case U'n': playback_.set_seed(playback_.seed() + 1); break;
    case U'N': playback_.set_seed(std::max(playback_.seed(), 1U) - 1); break;
    default: return false;
  }
  return true;
}

bool Previewer::on_tuner_key(const InputEvent& event) {
  const int steps = event.shift ? 5 : 1;
  switch (event.key) {
    case kKeyUp: tuner_.move(-1); break;
    case kKeyDown: tuner_.move(1); break;
    case kKeyLeft: tuner_.nudge(-steps); break;
    case kKeyRight: tuner_.nudge(steps); break;
    case kKeyEnter: tuner_.begin_typing(); break;
    case kKeyBackspace: tuner_.reset(); break;
    case kKeyEscape: tuning_ = false; break;
    default: return false;
  }
  return true;
}

bool Previewer::on_gallery_key(char32_t key) {
  if (gallery_.size() < 2) return false;
  const auto all = static_cast<int>(gallery_.size());
  switch (key) {
    case kKeyUp: gallery_.move(-1); break;
    case kKeyDown: gallery_.move(1); break;
    case kKeyPageUp: gallery_.move(-10); break;
    case kKeyPageDown: gallery_.move(10); break;
    case kKeyHome: gallery_.move(-all); break;
    case kKeyEnd: gallery_.move(all); break;
    case kKeyEnter: tuning_ = true; break;
    case kKeyEscape: gallery_.clear_search(); break;
    case U'/':
      gallery_.begin_search();
      panel_wanted_ = true;
      tuning_ = false;
      break;
    default: return false;
  }
  return true;
}

void Previewer::on_effect_key(char32_t key) {
  const Grip grip = key >= U'a' ? Grip::Target : Grip::Origin;
  switch (key) {
    case U'w':
    case U'W': nudge_aim(grip, {0, -1}); break;
    case U'a':
    case U'A': nudge_aim(grip, {-1, 0}); break;
    case U's':
    case U'S': nudge_aim(grip, {0, 1}); break;
    case U'd':
    case U'D': nudge_aim(grip, {1, 0}); break;
    case U'x': playback_.stop_effect(); break;
    case U'm': playback_.toggle_map(); break;
    case U'c': playback_.toggle_square_cells(); break;
    case U'p': panel_wanted_ = !panel_wanted_; break;
    case U'v':
      playback_.keep_variant();
      overlay_ = Overlay::Variant;
      break;
    default: break;
  }
}

void Previewer::on_mouse(const InputEvent& event) {
  if (script_has_input()) {
    if (display_ == Display::Terminal)
      ScriptInput::point(*playback_.script(), event, stage_view_.point_at(event.at));
    return;
  }
  if (event.kind == InputKind::MouseDown && std::exchange(overlay_, Overlay::None) != Overlay::None) return;
  if (playback_.effect() == nullptr || tuner_.typing()) return;
  if (event.kind == InputKind::MouseUp) grip_ = Grip::None;
  if (event.kind == InputKind::MouseDown && contains(stage_area_, event.at)) {
    const bool on_origin = stage_view_.cell_at(playback_.player().stage().origin) ==
                           stage_view_.cell_at(stage_view_.point_at(event.at));
    grip_ = on_origin || event.shift || event.button == MouseButton::Right ? Grip::Origin : Grip::Target;
  }
  if (grip_ == Grip::None) {
    on_panel_mouse(event);
  } else if (event.kind == InputKind::MouseDown || event.kind == InputKind::MouseDrag) {
    set_aim(grip_, stage_view_.point_at(event.at));
  }
}

void Previewer::on_panel_mouse(const InputEvent& event) {
  const int wheel = event.kind == InputKind::WheelUp ? -1 : event.kind == InputKind::WheelDown ? 1 : 0;
  if (wheel == 0 && event.kind != InputKind::MouseDown) return;
  if (contains(gallery_area_, event.at)) {
    wheel != 0 ? gallery_.move(wheel) : gallery_.click(event.at.y - gallery_area_.y);
    tuning_ = false;
  } else if (contains(tuner_area_, event.at)) {
    if (wheel == 0) tuner_.click(event.at.y - tuner_area_.y, tuning_);
    if (wheel != 0 && tuning_) tuner_.nudge(-wheel);
    if (gallery_.searching()) gallery_.search_key(kKeyEnter);
    tuning_ = true;
  }
}

void Previewer::nudge_aim(Grip grip, Cell direction) {
  const Stage& stage = playback_.player().stage();
  const Vec2 from = grip == Grip::Origin ? stage.origin : stage.target;
  const Vec2 step = stage_view_.cell_size();
  const Vec2 to{from.x + static_cast<float>(direction.x) * step.x,
                from.y + static_cast<float>(direction.y) * step.y};
  set_aim(grip, to);
  stage_view_.reveal(to);
}

void Previewer::set_aim(Grip grip, Vec2 point) {
  const Stage& stage = playback_.player().stage();
  point = {std::clamp(point.x, 0.0F, static_cast<float>(stage.size.width - 1)),
           std::clamp(point.y, 0.0F, static_cast<float>(stage.size.height - 1))};
  grip == Grip::Origin ? playback_.aim(point, stage.target) : playback_.aim(stage.origin, point);
}

}  // namespace mote::tool
