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

Session::Session(const Options& options, Use use)
    : most_ticks_(options.ticks),
      prints_(use.prints),
      inputs_{options.map, options.text_file},
      threads_(options.threads) {
  WorldPlan plan = plan_world(options, threads_);
  if (use.lists_cells) plan.listed_cells = kUsualCells.width * kUsualCells.height * 16;
  player_ = open(options, plan, use.only_script);
  for (const std::string& hint : player_->stage().hints) print_note(hint);
}

std::unique_ptr<Player> Session::open(const Options& options, const WorldPlan& plan, bool only_script) {
  const What what = only_script ? What{options.what, ""} : parse_what(options.what);
  inputs_.push_back(what.path);
  if (what.is_recording() && !only_script) return play_recording(what.path, options, plan, printer());
  const Source source = require_source(what.path, plan);
  if (source.files) {
    for (const FileText& file : source.files->on_disk()) inputs_.push_back(file.path);
  }
  if (only_script && !source.has_script) {
    throw file_fault(
        source.path, "there is no script in this file",
        source.effects.empty() ? "" : "for an effect, use `mote play`, `mote render` or `mote trace`");
  }
  if (only_script || means_script(what, source))
    return std::make_unique<ScriptPlayer>(source, options, plan, printer());
  const Effect& effect = require_effect(source, what.effect);
  Stage stage = make_stage(options, effect.space, effect.space == Space::Cells ? kUsualCells : kUsualPixels,
                           effect.takes_text);
  if (!options.path.empty() && !effect.takes_path)
    print_note(fmt::format("`{}` takes no path, so it aims at the last cell", effect.name));
  return std::make_unique<EffectPlayer>(source, effect, options, std::move(stage), plan);
}

bool Session::step() {
  if (!player_->ended() && !is_over_limit()) {
    player_->step();
    while (notices_told_ < player_->notices().size()) print_note(player_->notices()[notices_told_++]);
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

std::vector<std::string> Session::inputs() const {
  std::vector<std::string> paths = inputs_;
  for (const FileText& file : player_->files()) paths.push_back(file.path);
  return paths;
}

CellPicture& Session::picture() {
  return picture_ ? *picture_ : picture_.emplace(player_->stage(), world(), player_->stage().map != nullptr);
}

void Session::account_for_drawing() {
  if (!repeating_) drawing_work_ += mote_last_drawing(world().get())->work;
  const std::string left_out = player_->left_out();
  if (!left_out.empty() && !std::exchange(told_of_leaving_out_, true)) print_note(left_out);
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
  const mote_progress& progress = world().progress();
  if (ticks < kTickLimit && progress.particle_ticks < kParticleTickLimit &&
      progress.work + drawing_work_ < kWorkLimit)
    return false;
  note(fmt::format("stopped after {} ticks; --ticks sets how many to run", ticks));
  most_ticks_ = ticks;  // So that playing it again ends here too, whatever is drawn then.
  return true;
}

void Session::note(const std::string& message) const {
  if (!repeating_) print_note(message);
}

}  // namespace mote::tool
