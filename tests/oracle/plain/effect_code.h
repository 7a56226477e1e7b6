#pragma once

#include "oracle/plain/world.h"

namespace mote::oracle {

// From 0 up to, and never, 1.
constexpr float unit_float(uint32_t bits) { return static_cast<float>(bits >> 8) * 0x1p-24F; }

// Runs one piece of an instance's, emitter's or particle's code, in 32-bit numbers.
class EffectCode final : public Evaluator {
 public:
  EffectCode(PlainWorld& world, std::shared_ptr<Entity> self);

  // Without `acts` nothing reaches beyond the entity itself.
  void run_setup(bool acts = true);
  void run_amounts();
  void run_triggers();
  void run_death_triggers();

 private:
  Value literal(const lang::Node& node) override;
  int64_t whole(lang::Operator op, int64_t a, int64_t b) override;
  double real(lang::Operator op, double a, double b) override;
  double to_real(int64_t number) override { return static_cast<float>(number); }
  int64_t to_whole(double number) override { return to_int32(static_cast<float>(number)); }
  int64_t with_channel(int64_t color, int32_t shift, double channel) override;
  Value element(const lang::Type& type, const Value& list, int64_t index) override;
  Value read(const lang::Node& place) override;
  void write(const lang::Node& place, const Value& value) override;
  Value perform(const lang::Node& node, Values arguments) override;
  void assign(const lang::Node& assignment, const Value& value) override;
  bool skips(const lang::Node& statement) override;

  void begin_tick();
  Entity& entity_of(const lang::Scope& scope) const;
  std::shared_ptr<Actor> nearest_actor() const;
  std::shared_ptr<Actor> instance() const;
  Value instance_field(lang::Field field) const;
  Vec2 position() const;
  uint32_t draw(const lang::Node& node) const;
  Value builtin(const lang::Node& node, Values arguments);
  Value corner_of_text(bool last) const;
  Value ask_the_text(lang::Builtin builtin, const Value& index) const;
  Value ask_the_map(lang::Builtin builtin, Values arguments) const;
  std::shared_ptr<Actor> make(const lang::Scope& scope, std::shared_ptr<Actor> parent, uint32_t identity);
  void emit(const lang::Node& node, Values captured);
  void start(const lang::Node& node);

  PlainWorld& world_;
  std::shared_ptr<Entity> self_;
  const lang::Scope& scope_;
  uint32_t key_;
  bool acts_ = true;
  bool in_trigger_ = false;
  bool only_amounts_ = false;
};

}  // namespace mote::oracle
