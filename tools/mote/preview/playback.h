#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "input/fault.h"
#include "input/watcher.h"
#include "session/effect_player.h"
#include "session/script_player.h"
#include "session/thread_pool.h"

namespace mote::tool {

// What the previewer plays, and its clock. Only the constructor throws: later faults become `problem`, and
// the last good effect plays on.
class Playback {
 public:
  explicit Playback(const Options& options);

  const Player& player() const { return *player_; }
  // Null unless that is what plays.
  const EffectPlayer* effect() const { return effect_; }
  ScriptPlayer* script() { return script_; }
  const Source& source() const { return source_; }
  // Each counts up: when anything to be shown changes, when the stage does, and when the source does.
  uint64_t frame_version() const { return frame_version_; }
  uint64_t stage_version() const { return stage_version_; }
  uint64_t source_version() const { return source_version_; }

  // Also reloads what has been saved.
  void advance(double seconds);
  double seconds_to_next_tick() const;
  // Between one showing and the next.
  bool resting() const { return rested_ > 1.0 / player_->tick_rate(); }
  // Whether --ticks have run.
  bool finished() const { return options_.ticks && ticks_played_ >= *options_.ticks; }
  // In ticks, once it has been seen to end.
  std::optional<uint32_t> length() const { return length_; }
  double milliseconds_a_tick() const { return milliseconds_a_tick_; }

  bool paused() const { return paused_; }
  void toggle_pause() { paused_ = !paused_; }
  void step_by(int ticks);
  double speed() const { return speed_; }
  void scale_speed(double factor);
  void restart();
  void stop_effect();
  uint32_t seed() const { return options_.seed; }
  void set_seed(uint32_t seed);

  void select(const std::string& effect);
  // The cells that there are to play in.
  void fit(Size view);
  // Columns to a cell. With 2, a circle is round on a terminal.
  int32_t cell_columns() const { return cell_columns_; }
  void toggle_square_cells();
  void aim(Vec2 origin, Vec2 target);
  void toggle_map();
  // With no value, back to the default.
  void set_parameter(const std::string& name, const std::optional<std::string>& value);
  // The line that keeps the effect's parameters as they are now.
  std::string variant(const Effect& effect) const;
  void keep_variant() { tunings_[player_->name()].kept = true; }
  // Those of all effects that have been tuned or kept.
  std::vector<std::string> tuned_variants() const;

  // Lines to show over the stage, or nothing.
  std::string_view problem() const {
    return problem_.empty() && fault_ ? std::string_view(fault_->what()) : problem_;
  }
  // Those of the source that plays, with their notes.
  std::span<const Remark> warnings() const { return source_.remarks; }
  // Lines on why what shows is not all that was written or recorded, or nothing.
  std::string notices() const;
  // One at run time, which holds the clock until a restart or a reload.
  const std::optional<Fault>& fault() const { return fault_; }
  // The latest lines that a script has printed.
  const std::deque<std::string>& printed() const { return printed_; }
  std::deque<std::string> take_printed() { return std::exchange(printed_, {}); }

 private:
  struct Aim {
    std::optional<Vec2> origin;
    std::optional<Vec2> target;
  };
  // Effects share a stage if they have the same space, and all or none of them take text.
  using StageKind = std::pair<Space, bool>;
  struct Tuning {
    std::vector<Setting> settings;
    bool kept = false;
  };

  void load();
  void load_effect(const Effect& effect);
  void adopt(std::unique_ptr<Player> player);
  static StageKind stage_kind(const Effect& effect) { return {effect.space, effect.takes_text}; }
  Stage& stage_for(StageKind kind);
  void restage();
  void rebuild_at_same_tick();
  void reload();
  void run_ticks(double seconds);
  template <class Action>
  void loading(Action action);
  template <class Action>
  void running(Action action);
  Printer printer();

  Options options_;
  What what_;
  ThreadPool threads_;
  WorldPlan plan_;
  Source source_;
  Watcher watcher_;
  std::unique_ptr<Player> player_;
  EffectPlayer* effect_ = nullptr;
  ScriptPlayer* script_ = nullptr;

  Size view_ = kUsualCells;
  int32_t cell_columns_ = 1;
  bool map_shown_ = true;
  std::map<StageKind, Aim> aims_;
  std::map<StageKind, Stage> stages_;
  std::map<std::string, Tuning, std::less<>> tunings_;

  bool paused_ = false;
  double speed_ = 1;
  double ticks_due_ = 1;
  double rested_ = 0;
  uint32_t ticks_played_ = 0;
  std::optional<uint32_t> length_;
  double milliseconds_a_tick_ = 0;

  std::string problem_;
  std::string missing_file_;
  std::optional<Fault> fault_;
  std::deque<std::string> printed_;
  uint64_t frame_version_ = 1;
  uint64_t stage_version_ = 1;
  uint64_t source_version_ = 1;
};

}  // namespace mote::tool
