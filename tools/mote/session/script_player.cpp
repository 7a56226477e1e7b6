#include "session/script_player.h"

#include <fmt/format.h>

#include "input/fault.h"
#include "input/files.h"
#include "session/limits.h"

namespace mote::tool {

ScriptPlayer::ScriptPlayer(const Source& source, const Options& options, const WorldPlan& plan,
                           Printer printer)
    : files_(source.files),
      plan_(plan.with_capacity(options.capacity.value_or(kScriptParticles))),
      printer_(std::move(printer)) {
  if (!options.settings.empty()) {
    throw file_fault(
        source.path,
        fmt::format("a script has no parameters, so `{}` cannot be set", options.settings[0].name),
        fmt::format("for one of its effects, type `{}:EFFECT`", source.path));
  }
  plan_.runs_scripts = true;
  plan_.script_seed = options.seed;
  name_ = stem_of(source.path);
  tick_rate_ = kScriptTickRate;
  stage_ = make_stage(options, Space::Pixels, kUsualScriptPixels);
  plan_ = plan_.with_room_to_list(stage_.size);
  rewind();
}

void ScriptPlayer::reload(const Source& source) {
  files_ = source.files;
  world_->require(world_->load(files_));
}

void ScriptPlayer::feed(mote_input input) {
  input.size = sizeof input;
  inputs_.resize(inputs_given_);
  inputs_.push_back({ticks_, input});
  ++inputs_given_;
  mote_send_input(world_->get(), &input);  // It refuses only keys and buttons that a script has no name for.
}

std::string ScriptPlayer::losses() const {
  const uint64_t dropped = world_->counts().dropped_draw_calls;
  if (dropped == 0) return Player::losses();
  return fmt::format("{} draw calls were dropped; a frame has room for {}", dropped, kScriptDrawCalls);
}

void ScriptPlayer::run_tick() {
  for (; inputs_given_ < inputs_.size() && inputs_[inputs_given_].tick <= ticks_; ++inputs_given_) {
    mote_send_input(world_->get(), &inputs_[inputs_given_].input);
  }
  world_->require(mote_step(world_->get()));
}

void ScriptPlayer::rewind() {
  inputs_given_ = 0;
  world_ = std::make_shared<World>(plan_);
  world_->set_printer(printer_);
  set_stage(*world_, stage_);
  const mote_input screen{.size = sizeof screen,
                          .control = MOTE_INPUT_SCREEN,
                          .x = static_cast<double>(stage_.size.width),
                          .y = static_cast<double>(stage_.size.height)};
  world_->require(mote_send_input(world_->get(), &screen));
  world_->require(world_->load(nullptr));
  world_->require(world_->load(files_));
}

}  // namespace mote::tool
