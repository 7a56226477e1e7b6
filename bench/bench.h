// One run over the workloads, on one instruction set, and what they all need to race and to report.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game_library.h"
#include "kernel/isa.h"
#include "peers/peers.h"
#include "report.h"

namespace mote::bench {

inline const std::string kMote = "Mote";
inline const std::string kPlain = "plain C++";

struct Bench {
  // Small sizes and few laps: enough to check that everything runs and agrees, not to measure.
  bool brief = false;
  bool outside_peers = true;
  kernel::Isa isa = kernel::best_isa();  // Mote is held to it.
  const Peers* peers = nullptr;          // They are built for it.
  GameLibrary mote = GameLibrary::linked();
  std::optional<GameLibrary> other;  // The build to race against.
  Report report;

  // Lanes with no name are left out.
  template <class... Lanes>
  Race measure(std::string title, std::string item, Rules rules, Lanes... lanes) const {
    std::vector<Lane> field;
    (field.push_back(std::move(lanes)), ...);
    std::erase_if(field, [](const Lane& lane) { return lane.name.empty(); });
    rules.laps = brief ? 3 : 15;
    return run_race(std::move(title), std::move(item), field, rules);
  }

  // Likewise, and it goes into the report.
  template <class... Lanes>
  const Race& race(std::string title, std::string item, Rules rules, Lanes... lanes) {
    return report.races.emplace_back(measure(std::move(title), std::move(item), rules, std::move(lanes)...));
  }

  // For a world that is made through mote.h.
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the name is a literal.
  mote_options options() const { return {.instruction_set = isa.name.data()}; }
  int size_for(int size) const;
  // Laps of a few hundredths of a second, for a contender that takes about `nanoseconds` an item.
  int ticks_for(int items, double nanoseconds) const;

  // Of the race's first contender. A target of 0 is none.
  void claim_time(const std::string& label, const Race& race, const std::string& peer, double most);
  void claim_speed(const std::string& label, const Race& race, const std::string& peer, double least);
  void claim_milliseconds(const Timing& timing, double most);
};

// With commas.
std::string grouped(int number);

}  // namespace mote::bench
