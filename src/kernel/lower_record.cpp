#include "kernel/lower_record.h"

#include <algorithm>

#include "kernel/lowering.h"

namespace mote::kernel {
namespace {

using lang::Field;

constexpr std::array kRecordFields{
    Field::EmitterLifetime, Field::Delay,      Field::Every,  Field::Count,      Field::Rate,
    Field::Spacing,         Field::EmitterPos, Field::Active, Field::EmitterAge, Field::LimitAlive};

std::optional<AmountKind> amount_kind_of(Field field) {
  if (field == Field::Count) return AmountKind::Count;
  if (field == Field::Rate) return AmountKind::Rate;
  if (field == Field::Spacing) return AmountKind::Spacing;
  return std::nullopt;
}

// The kernels of an effect's body or an emitter. They load what they need from the record and store what
// they change.
class RecordLowering final : public Lowering {
 public:
  RecordLowering(Unit& unit, const lang::Scope& scope)
      : Lowering(unit, unit.plans[0], scope, kOwnBoxes + static_cast<uint32_t>(scope.triggers.size())),
        layout_(unit.layouts.at(&scope)),
        self_(graph_.column(0)) {
    if (scope.kind == lang::ScopeKind::Emitter) list_emitter_boxes();
    for (const lang::Variable* variable : scope.variables) {
      const bool given =
          variable->storage == lang::Storage::Parameter || variable->storage == lang::Storage::Captured;
      homes_.push_back(
          {box_of(*variable), layout_.word_of[variable->index], width_of(*variable->type), given});
    }
  }

  // An emitter with a delay runs this twice: when it is made, to learn the delay, and when it starts. Its
  // random numbers do not depend on the tick, so that both runs draw the same ones.
  Kernel setup(const RecordType& type) {
    for (const Home& home : homes_) {
      write(home.box, home.given ? load(self_, home.word, home.width) : zeros(home.width));
    }
    key_ = graph_.load(self_, kIdentity);
    if (type.is_emitter) write_emitter_defaults(type);
    lower(*scope_.setup);
    if (type.is_emitter) hold_actions_until_start();
    note_constants();
    for (const Home& home : homes_) {
      if (!home.given) store(home);
    }
    return unit_.finish(plan_, scope_.range);
  }

  // The plain statements again, but only those that assign the amount.
  Kernel amount() {
    begin_tick();
    only_amounts_ = true;
    when(graph_.opposite(read_word(kAmountFixedBox)), [&] {
      write(box_of(Field::Count), graph_.real(1));
      write(box_of(Field::Rate), Ref::Zero);
      write(box_of(Field::Spacing), Ref::Zero);
      write(kAmountKindBox, graph_.name(AmountKind::Count));
      lower(*scope_.setup);
    });
    for (const Home& home : homes_) {
      const bool is_amount =
          home.word == kCount || home.word == kRate || home.word == kSpacing || home.word == kAmountKind;
      if (is_amount) store(home);
    }
    std::erase_if(plan_.record_stores, [&](PlannedStore store) { return stays_as_set_up(store); });
    return unit_.finish(plan_, scope_.range);
  }

  Kernel tick() {
    begin_tick();
    lower_triggers(kFirstFlagBox);
    const Ref age = graph_.apply(Op::AddInt, {read_word(box_of(Field::EmitterAge)), graph_.integer(1)});
    write(box_of(Field::EmitterAge), age);
    const Ref lives_on = graph_.apply(Op::LessInt, {age, read_word(box_of(Field::EmitterLifetime))});
    const Ref told_to_end = graph_.either(read_word(kDiesBox), graph_.load(self_, kEnding));
    write(box_of(Field::Done), graph_.either(told_to_end, graph_.opposite(lives_on)));
    when(read_word(box_of(Field::Done)), [&] { lower_death_triggers(); });
    for (const Home& home : homes_) store(home);
    return unit_.finish(plan_, scope_.range);
  }

  std::vector<uint32_t> constants_of(std::span<const lang::Node* const> values) {
    std::vector<uint32_t> words;
    key_ = self_;
    for (size_t i = 0; i < values.size(); ++i) {
      const lang::Node* value = values[i];
      for (const Ref ref : lower_argument(*value, *scope_.variables[i])) {
        const std::optional<uint32_t> word = graph_.known(ref);
        if (!word) {
          throw LoweringError{Code::NotConstant, value->range, "a parameter's default must be a constant",
                              "work the value out in the effect's body instead"};
        }
        words.push_back(*word);
      }
    }
    return words;
  }

 private:
  enum OwnBox : uint32_t {
    kAmountKindBox = kFirstHiddenBox,
    kAmountFixedBox,
    kPosAssignedBox,
    kFirstFlagBox
  };
  static constexpr uint32_t kOwnBoxes = kFirstFlagBox - kFirstHiddenBox;

  // A box that is kept in the record.
  struct Home {
    uint32_t box;
    uint32_t word;
    uint32_t width = 1;
    bool given = false;  // By the record's maker.
  };

  void list_emitter_boxes() {
    for (const Field field : kRecordFields)
      homes_.push_back({box_of(field), word_of(field), width_of(field)});
    homes_.push_back({box_of(Field::Done), kDone});
    homes_.push_back({kAmountKindBox, kAmountKind});
    homes_.push_back({kAmountFixedBox, kAmountFixed});
    homes_.push_back({kPosAssignedBox, kPosAssigned});
    auto word = static_cast<uint32_t>(layout_.constants.size());
    for (uint32_t i = 0; i < scope_.triggers.size(); ++i) {
      if (scope_.triggers[i].kind == lang::TriggerKind::Once) homes_.push_back({kFirstFlagBox + i, --word});
    }
  }

  void write_emitter_defaults(const RecordType& type) {
    write(box_of(Field::EmitterLifetime),
          graph_.integer(type.follows == Follows::Particle ? lang::kForever : 1));
    write(box_of(Field::Every), graph_.integer(1));
    write(box_of(Field::Count), graph_.real(1));
    write(box_of(Field::Active), Ref::True);
    write(box_of(Field::LimitAlive), graph_.integer(lang::kForever));
    write(box_of(Field::EmitterPos), load(self_, kSourceX, 2));
  }

  void hold_actions_until_start() {
    const Ref delayed = graph_.apply(Op::LessInt, {Ref::Zero, read_word(box_of(Field::Delay))});
    const Ref starts = graph_.either(graph_.opposite(delayed), graph_.load(self_, kWaited));
    for (PlannedAction& planned : plan_.actions) {
      if (planned.action.kind != ActionKind::Touch) planned.mask = graph_.both(planned.mask, starts);
    }
    write(box_of(Field::Done), read_word(kDiesBox));
  }

  void note_constants() {
    const auto note = [&](uint32_t box, uint32_t word) {
      for (const Ref ref : read(box)) layout_.constants[word++] = graph_.known(ref);
    };
    for (const lang::Variable* variable : scope_.variables) {
      if (variable->storage == lang::Storage::Own && !variable->assigned_in_trigger) {
        note(box_of(*variable), layout_.word_of[variable->index]);
      }
    }
    const bool amount_changes = scope_.trigger_assigns(Field::Count) || scope_.trigger_assigns(Field::Rate) ||
                                scope_.trigger_assigns(Field::Spacing);
    if (scope_.kind == lang::ScopeKind::Effect || amount_changes) return;
    for (const Field field : {Field::Count, Field::Rate, Field::Spacing}) note(box_of(field), word_of(field));
    note(kAmountKindBox, kAmountKind);
    note(kAmountFixedBox, kAmountFixed);
  }

  void begin_tick() {
    for (const Home& home : homes_) {
      Words value;
      for (uint32_t word = home.word; word < home.word + home.width; ++word) {
        const std::optional<uint32_t> constant = layout_.constants[word];
        // An amount that setup left constant may still depend on `age`, which was 0 then.
        const bool trusted = constant && (word >= kFirstVariable || word == kAmountFixed);
        value = join(value, make({trusted ? graph_.constant(*constant) : graph_.load(self_, word)}));
      }
      write(home.box, value);
    }
    key_ = key_for_tick(graph_.load(self_, kIdentity));
    ticking_ = true;
  }

  bool stays_as_set_up(PlannedStore store) const {
    return layout_.constants[store.place] && layout_.constants[store.place] == graph_.known(store.value);
  }

  void store(const Home& home) {
    const Words value = read(home.box);
    for (uint32_t i = 0; i < value.size(); ++i) {
      const uint32_t word = home.word + i;
      const GraphNode& node = graph_[value[i]];
      const bool as_loaded =
          node.op == Op::LoadRecord && node.in[0] == self_ && graph_.known(node.in[1]) == word;
      // A record is made full of zeros, and nothing reads the word of a variable that is constant.
      const bool needless =
          (word >= kFirstVariable && layout_.constants[word]) || (!ticking_ && value[i] == Ref::Zero);
      if (!as_loaded && !needless) plan_.record_stores.push_back({word, value[i]});
    }
  }

  Words read_field(Field field) override {
    if (field == Field::ParentAlive) return load(self_, kParentAlive, 1);
    if (field != Field::EmitterLifeDone) return read(box_of(field));
    return apply(Op::LifeDone, join(read(box_of(Field::EmitterAge)), read(box_of(Field::EmitterLifetime))));
  }

  void write_field(Field field, Words value) override {
    write(box_of(field), value);
    if (field == Field::EmitterPos) write(kPosAssignedBox, Ref::True);
    if (const std::optional<AmountKind> kind = amount_kind_of(field)) {
      write(kAmountKindBox, graph_.name(*kind));
      if (in_trigger_) write(kAmountFixedBox, Ref::True);
    }
  }

  bool skips(const lang::Node& statement) override {
    if (!only_amounts_) return false;
    switch (statement.kind) {
      case lang::NodeKind::Declare:
      case lang::NodeKind::Die:
      case lang::NodeKind::Signal:
      case lang::NodeKind::Start:
      case lang::NodeKind::Emit: return true;
      case lang::NodeKind::Assign: break;
      default: return false;
    }
    const lang::Node* place = statement.children[0];
    while (place->kind == lang::NodeKind::Member) place = place->children[0];
    if (place->kind == lang::NodeKind::Field) return !amount_kind_of(place->field);
    return place->kind != lang::NodeKind::Variable || place->variable->storage != lang::Storage::Local;
  }

  Words position() override {
    return scope_.kind == lang::ScopeKind::Emitter ? read(box_of(Field::EmitterPos)) : load(self_, kX, 2);
  }
  Ref birth_tick() override { return graph_.load(self_, kBorn); }
  Ref owner() override { return self_; }

  ScopeLayout& layout_;
  Ref self_;
  std::vector<Home> homes_;
  bool only_amounts_ = false;
  bool ticking_ = false;
};

}  // namespace

ScopeLayout lay_out_record(Unit& unit, const lang::Scope& scope, RecordType& type) {
  ScopeLayout layout;
  layout.word_of.resize(scope.variables.size());
  std::vector<SharedVariable> shared;
  uint32_t next = kFirstVariable;
  const auto place = [&](const lang::Variable& variable) {
    const uint32_t width = width_of(*variable.type);
    if (width > kMostValueWords) throw too_large(variable.range, "numbers in one value", kMostValueWords);
    layout.word_of[variable.index] = next;
    if (variable.storage == lang::Storage::Shared) shared.push_back({next, width});
    next += variable.storage == lang::Storage::Shared ? 2 * width + 2 : width;
  };
  // What the maker gives comes first, in the order that it gives it.
  for (const lang::Variable* variable : scope.captured) place(*variable);
  for (const lang::Variable* variable : scope.variables) {
    if (variable->storage != lang::Storage::Captured) place(*variable);
  }
  // The last words remember which `once` triggers have fired.
  for (const lang::Trigger& trigger : scope.triggers) next += trigger.kind == lang::TriggerKind::Once ? 1 : 0;
  if (next > kMostRecordWords)
    throw too_large(scope.range, "numbers in its variables", kMostRecordWords - kFirstVariable);
  layout.constants.resize(next);
  type.words = next;
  type.shared = unit.arena.copy(shared);
  return layout;
}

void lower_record(Unit& unit, const lang::Scope& scope, RecordType& type) {
  type.setup = RecordLowering(unit, scope).setup(type);
  if (scope.assigns(Field::Count) || scope.assigns(Field::Rate) || scope.assigns(Field::Spacing)) {
    type.amount = RecordLowering(unit, scope).amount();
  }
  if (!scope.triggers.empty()) type.tick = RecordLowering(unit, scope).tick();
}

std::vector<uint32_t> evaluate_defaults(Unit& unit, const lang::Effect& effect) {
  return RecordLowering(unit, *effect.body).constants_of(effect.defaults);
}

}  // namespace mote::kernel
