#include "preview/playback.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "base/utf8.h"
#include "session/parameters.h"
#include "session/recording_player.h"

namespace mote::tool {
namespace {

constexpr double kRestSeconds = 0.6;
constexpr double kMostCatchUpSeconds = 0.25;
// An effect too heavy for real time runs slowly, and the keys still answer.
constexpr std::chrono::milliseconds kMostWorkAFrame{30};
constexpr uint32_t kSecondsToFillLoop = 4;
constexpr size_t kMostPrintedLines = 200;

// After a reload, a parameter may be gone or of another type.
bool still_applies(const Setting& setting, const Effect& effect) {
  const auto parameter = std::ranges::find(effect.parameters, setting.name, &Parameter::name);
  return parameter != effect.parameters.end() && parse_value(parameter->value.type, setting.value);
}

}  // namespace

Playback::Playback(const Options& options)
    : options_(options),
      what_(parse_what(options.what)),
      threads_(options.threads),
      plan_(plan_world(options, threads_)) {
  if (what_.is_recording()) {
    adopt(play_recording(what_.path, options_, plan_, printer()));
    return;
  }
  source_ = require_source(what_.path, plan_);
  if (source_.files) watcher_.watch(source_.files->on_disk());
  if (options.what.empty()) what_.effect = "explosion";
  if (!means_script(what_, source_)) {
    const Effect& effect = require_effect(source_, what_.effect);
    apply_settings(effect, options.settings);  // Refuses those that are wrong.
    tunings_[effect.name].settings = options.settings;
    aims_[stage_kind(effect)] = {options.origin, options.target};
  }
  load();
}

template <class Action>
void Playback::loading(Action action) {
  ++frame_version_;
  try {
    action();
  } catch (const Fault& fault) {
    problem_ = fault.what();
  }
}

template <class Action>
void Playback::running(Action action) {
  ++frame_version_;
  try {
    action();
  } catch (const Fault& fault) {
    fault_ = fault;
  }
}

Printer Playback::printer() {
  return [this](std::string_view line) {
    if (printed_.size() == kMostPrintedLines) printed_.pop_front();
    printed_.emplace_back(line);
  };
}

void Playback::load() {
  if (means_script(what_, source_)) {
    adopt(std::make_unique<ScriptPlayer>(source_, options_, plan_, printer()));
  } else {
    load_effect(require_effect(source_, what_.effect));
  }
}

void Playback::load_effect(const Effect& effect) {
  std::vector<Setting>& settings = tunings_[effect.name].settings;
  std::erase_if(settings, [&](const Setting& setting) { return !still_applies(setting, effect); });
  Options options = options_;
  options.settings = settings;
  adopt(std::make_unique<EffectPlayer>(source_, effect, options, stage_for(stage_kind(effect)), plan_));
}

void Playback::adopt(std::unique_ptr<Player> player) {
  player_ = std::move(player);
  effect_ = dynamic_cast<EffectPlayer*>(player_.get());
  script_ = dynamic_cast<ScriptPlayer*>(player_.get());
  length_ = player_->known_length();
  rested_ = 0;
  ++stage_version_;
}

Stage& Playback::stage_for(StageKind kind) {
  if (stages_.contains(kind)) return stages_[kind];
  const auto [space, takes_text] = kind;
  Options options = options_;
  options.origin = aims_[kind].origin;
  options.target = aims_[kind].target;
  if (options.map.empty() && !takes_text) options.map = "dungeon";
  if (!map_shown_) options.map.clear();
  // A cell is about twice as tall as it is wide.
  const Size pixels{std::clamp(kUsualPixels.height * view_.width / (2 * view_.height), 90, 1440),
                    kUsualPixels.height};
  const Size cells{std::max(view_.width / cell_columns_, 1), view_.height};
  return stages_[kind] = make_stage(options, space, space == Space::Cells ? cells : pixels, takes_text);
}

void Playback::rebuild_at_same_tick() {
  uint32_t ticks = resting() ? 1 : player_->ticks();
  if (player_->endless() && !paused_)
    ticks = std::min(ticks, kSecondsToFillLoop * static_cast<uint32_t>(player_->tick_rate()));
  load();
  player_->seek(ticks);
}

void Playback::reload() {
  Source fresh = load_source(what_.path, plan_);
  if (fresh.files) watcher_.watch(fresh.files->on_disk());
  if (!fresh.ok()) throw Fault::from_report(text_of(fresh.remarks));
  // One that was picked from the list may since have been renamed.
  if (find_effect(fresh, what_.effect) == nullptr) what_.effect = parse_what(options_.what).effect;
  const bool scripted = means_script(what_, fresh);
  if (!scripted) require_effect(fresh, what_.effect);
  source_ = std::move(fresh);
  ++source_version_;
  problem_.clear();
  fault_.reset();
  if (scripted && script_ != nullptr) {
    running([&] { script_->reload(source_); });
  } else if (paused_ || player_->endless()) {
    rebuild_at_same_tick();
  } else {
    load();
  }
}

void Playback::advance(double seconds) {
  if (watcher_.changed()) loading([&] { reload(); });
  const std::string missing = watcher_.missing() != nullptr ? *watcher_.missing() : "";
  if (std::exchange(missing_file_, missing) != missing) ++frame_version_;
  if (paused_ || fault_) return;
  if (!player_->ended()) {
    run_ticks(std::min(seconds, kMostCatchUpSeconds) * speed_);
  } else if (script_ == nullptr) {
    length_ = player_->ticks();
    rested_ += seconds * std::min(speed_, 1.0);
    ++frame_version_;
    if (rested_ > 1.0 / player_->tick_rate() + kRestSeconds * std::min(speed_, 1.0)) restart();
  }
}

std::string Playback::notices() const {
  std::string lines;
  const auto add = [&](const std::string& line) { lines += line.empty() ? line : printable(line) + '\n'; };
  if (!missing_file_.empty())
    add(fmt::format("`{}` has been deleted or moved; its last version plays until it is back",
                    missing_file_));
  for (const std::string& hint : player_->stage().hints) add(hint);
  for (const std::string& notice : player_->notices()) add(notice);
  if (!resting()) add(player_->left_out());
  return lines;
}

void Playback::run_ticks(double seconds) {
  using Clock = std::chrono::steady_clock;
  ticks_due_ += seconds * player_->tick_rate();
  const Clock::time_point deadline = Clock::now() + kMostWorkAFrame;
  while (ticks_due_ >= 1 && !player_->ended() && !fault_ && !finished()) {
    const Clock::time_point start = Clock::now();
    running([&] { player_->step(); });
    const std::chrono::duration<double, std::milli> took = Clock::now() - start;
    milliseconds_a_tick_ += (took.count() - milliseconds_a_tick_) / 8;
    ++ticks_played_;
    ticks_due_ = Clock::now() < deadline ? ticks_due_ - 1 : 0;
  }
}

double Playback::seconds_to_next_tick() const {
  if (paused_ || fault_ || player_->ended()) return kRestSeconds;
  return (1 - ticks_due_) / (player_->tick_rate() * speed_);
}

void Playback::step_by(int ticks) {
  paused_ = true;
  rested_ = 0;
  if (fault_ && ticks > 0) return;
  fault_.reset();
  if (ticks < 0) printed_.clear();
  running(
      [&] { player_->seek(static_cast<uint32_t>(std::max<int64_t>(int64_t{player_->ticks()} + ticks, 1))); });
  if (player_->ended()) length_ = player_->ticks();
}

void Playback::scale_speed(double factor) { speed_ = std::clamp(speed_ * factor, 1.0 / 16, 4.0); }

void Playback::restart() {
  fault_.reset();
  printed_.clear();
  const std::optional<uint32_t> length = length_;
  running([&] {
    // A new player has forgotten the moves, stops and keys of the last showing.
    what_.is_recording() ? player_->restart() : load();
    if (paused_) player_->seek(1);
  });
  if (!player_->endless()) length_ = length;
  rested_ = 0;
  ticks_due_ = 1;
}

void Playback::stop_effect() {
  if (effect_ != nullptr && effect_->endless()) effect_->stop();
}

void Playback::set_seed(uint32_t seed) {
  if (what_.is_recording()) return;
  options_.seed = seed;
  length_.reset();
  running([&] { paused_&& effect_ != nullptr ? rebuild_at_same_tick() : restart(); });
}

void Playback::select(const std::string& effect) {
  if (effect == player_->name()) return;
  what_.effect = effect;
  paused_ = false;
  ticks_due_ = 1;
  loading([&] { load(); });
}

void Playback::fit(Size view) {
  view = {std::max(view.width, 1), std::max(view.height, 1)};
  if (view == view_) return;
  view_ = view;
  restage();
}

void Playback::toggle_square_cells() {
  cell_columns_ = 3 - cell_columns_;
  restage();
}

void Playback::restage() {
  stages_.clear();
  if (effect_ != nullptr) loading([&] { rebuild_at_same_tick(); });
}

void Playback::aim(Vec2 origin, Vec2 target) {
  const StageKind kind = stage_kind(effect_->effect());
  loading([&] {
    Stage& stage = stage_for(kind);
    aims_[kind] = {origin, target};
    stage.origin = origin;
    stage.target = target;
    // The path that was given leads to the old target.
    stage.path.clear();
    options_.path.clear();
    // A loop follows as it would in a game. Anything else shows at once what the new aim would have given.
    player_->endless() && !paused_ ? effect_->move(origin, target) : rebuild_at_same_tick();
    ++stage_version_;
  });
}

void Playback::toggle_map() {
  if (!options_.map.empty())
    aims_[stage_kind(effect_->effect())] = {player_->stage().origin, player_->stage().target};
  map_shown_ = !map_shown_;
  restage();
}

void Playback::set_parameter(const std::string& name, const std::optional<std::string>& value) {
  Tuning& tuning = tunings_[player_->name()];
  std::erase_if(tuning.settings, [&](const Setting& setting) { return setting.name == name; });
  if (value) tuning.settings.push_back({name, *value});
  tuning.kept = !tuning.settings.empty();
  loading([&] { rebuild_at_same_tick(); });
}

std::string Playback::variant(const Effect& effect) const {
  std::vector<Setting> settings = tunings_.find(effect.name)->second.settings;
  std::erase_if(settings, [&](const Setting& setting) { return !still_applies(setting, effect); });
  const std::vector<Parameter> parameters = apply_settings(effect, settings);
  std::vector<Parameter> changed;
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (format_value(parameters[i].value) != format_value(effect.parameters[i].value))
      changed.push_back(parameters[i]);
  }
  return variant_line("my_" + effect.name, effect.name, changed);
}

std::vector<std::string> Playback::tuned_variants() const {
  std::vector<std::string> lines;
  for (const auto& [name, tuning] : tunings_) {
    const Effect* effect = find_effect(source_, name);
    if (effect != nullptr && tuning.kept) lines.push_back(variant(*effect));
  }
  return lines;
}

}  // namespace mote::tool
