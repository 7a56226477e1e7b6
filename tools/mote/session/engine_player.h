#pragma once

#include "api/engine.h"
#include "session/player.h"

namespace mote::tool {

// What playing a script and playing a recording have in common.
class EnginePlayer : public Player, protected api::Client {
 public:
  bool runs_script() const override { return engine_->machine().started(); }
  const sim::World& world() const override { return engine_->world(); }
  draw::Scene scene() const override { return engine_->scene(); }
  std::optional<sim::Event> poll_event() override { return engine_->poll_event(); }
  void set_profile_clock(uint64_t (*nanoseconds)()) override { engine_->set_profile_clock(nanoseconds); }
  uint64_t hash(const sim::Digest& digest) const override {
    return runs_script() ? engine_->hash() : digest.hash;
  }

 protected:
  void print(std::string_view line) override {
    if (printer_) printer_(line);
  }

  api::Engine* engine_ = nullptr;
  Printer printer_;
};

}  // namespace mote::tool
