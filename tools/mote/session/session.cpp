#include "session/session.h"

#include <fmt/format.h>

#include "input/fault.h"
#include "input/text.h"
#include "platform/platform.h"
#include "session/effect_player.h"
#include "session/limits.h"
#include "session/recording_player.h"
#include "session/script_player.h"

namespace mote::tool {

Session::Session(const Options& options, std::FILE* prints)
    : most_ticks_(options.ticks), prints_(prints), threads_(options.threads) {
  const What what = parse_what(options.what);
  if (what.is_recording()) {
    player_ = play_recording(what.path, options, threads_.tasks(), printer());
    return;
  }
  const Source source = require_source(what.path);
  if (means_script(what, source)) {
    player_ = std::make_unique<ScriptPlayer>(source, options, threads_.tasks(), printer());
    return;
  }
  const kernel::EffectInfo& effect = require_effect(source, what.effect);
  Stage stage = make_stage(options, effect.space, effect.space == Atom::Cells ? kUsualCells : kUsualPixels);
  player_ = std::make_unique<EffectPlayer>(source, effect, options, std::move(stage), threads_.tasks());
}

Session::Session(const Options& options, const Source& script, std::FILE* prints)
    : most_ticks_(options.ticks), prints_(prints), threads_(options.threads) {
  player_ = std::make_unique<ScriptPlayer>(script, options, threads_.tasks(), printer());
}

bool Session::step() {
  if (!player_->ended() && !is_over_limit()) {
    player_->step();
    return true;
  }
  const std::string losses = player_->losses();
  if (!losses.empty()) note(losses);
  return false;
}

void Session::restart() {
  repeating_ = true;
  player_->restart();
}

std::span<const draw::Tile> Session::compose_cells() {
  if (!picture_) picture_.emplace(player_->stage(), player_->stage().map != nullptr);
  picture_->compose({.world = &player_->world()});
  return picture_->tiles();
}

// A file or a pipe gets the script's own bytes. A terminal would act on some of them.
Printer Session::printer() {
  const bool terminal = prints_ == stdout ? platform::stdout_is_terminal() : platform::stderr_is_terminal();
  return [this, terminal](std::string_view line) {
    if (prints_ == nullptr || repeating_) return;
    const std::string text = (terminal ? printable_lines(line) : std::string(line)) + '\n';
    std::fwrite(text.data(), 1, text.size(), prints_);
  };
}

bool Session::is_over_limit() {
  const uint32_t ticks = player_->ticks();
  if (most_ticks_) return ticks >= *most_ticks_;
  if (player_->known_length()) return false;
  if (ticks < kTickLimit && player_->world().totals().particle_ticks < kParticleTickLimit) return false;
  note(fmt::format("stopped after {} ticks; --ticks sets how many to run", ticks));
  return true;
}

void Session::note(const std::string& message) const {
  if (!repeating_) print_note(message);
}

}  // namespace mote::tool
