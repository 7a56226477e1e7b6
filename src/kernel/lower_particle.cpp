#include "kernel/lower_particle.h"

#include <algorithm>

#include "kernel/particle_rules.h"
#include "kernel/word_names.h"

namespace mote::kernel {
namespace {

struct TraitBox {
  Trait trait;
  uint32_t box;
  uint32_t word = 0;
};

constexpr uint32_t kPosBox = ParticleRules::box_of(lang::Field::Pos);

constexpr std::array kEngineTraits{
    TraitBox{Trait::Owner, ParticleRules::kOwnerBox},
    TraitBox{Trait::Identity, ParticleRules::kIdentityBox},
    TraitBox{Trait::Tether, ParticleRules::kTetherBox},
    TraitBox{Trait::X, kPosBox, 0},
    TraitBox{Trait::Y, kPosBox, 1},
    TraitBox{Trait::PreviousX, ParticleRules::kPreviousBox, 0},
    TraitBox{Trait::PreviousY, ParticleRules::kPreviousBox, 1},
};

// A kernel that runs on stored particles.
struct Pass {
  Plan& plan;
  std::vector<Ref> final_words;
  std::vector<bool> reached;
  // For each word of the state.
  std::vector<bool> reads;
  std::vector<bool> computes_with;
};

class ParticleCompiler {
 public:
  ParticleCompiler(Unit& unit, const lang::Scope& scope)
      : unit_(unit), scope_(scope), update_{unit.plans[1]}, death_{unit.plans[2]} {}

  ParticleType run(bool tethered) {
    const std::vector<Ref> newborn = ParticleRules(unit_, unit_.plans[0], scope_).birth(state_, tethered);
    const uint32_t shape = place_of(ParticleRules::box_of(lang::Field::Shape));
    keeps_previous_ =
        unit_.options.interpolate || state_[shape].constant.value_or(static_cast<uint32_t>(Atom::Streak)) ==
                                         static_cast<uint32_t>(Atom::Streak);
    lower_until_constants_hold();
    find_stored_words();
    // An emitter that follows it reads its birthplace, even if no tick does.
    bool keeps_birthplace = false;
    for (uint32_t word = place_of(kPosBox); tethered && word < place_of(kPosBox) + 2; ++word) {
      keeps_birthplace |= !update_.reads[word];
      update_.reads[word] = true;
    }
    ParticleType type = lay_out_columns();
    type.corrected_at_birth = keeps_birthplace ? bit_of(Rule::Follow) : 0;
    if (unit_.options.names_words)
      type.named_words = name_particle_words(scope_, state_, column_of_, unit_.arena);
    update_.plan.cohort_columns = cohort_columns(newborn);
    type.birth = finish(unit_.plans[0], newborn, type.carried);
    type.update = finish(update_.plan, update_.final_words, type.columns.size());
    type.death = finish(death_.plan, death_.final_words, type.columns.size());
    return type;
  }

 private:
  uint32_t place_of(uint32_t box) const {
    const auto word =
        std::find_if(state_.begin(), state_.end(), [&](const StateWord& w) { return w.box == box; });
    return static_cast<uint32_t>(word - state_.begin());
  }

  // Takes each word that birth leaves constant to stay so, and tries again without those that do not.
  void lower_until_constants_hold() {
    for (bool holds = false; !holds;) {
      update_.final_words = ParticleRules(unit_, update_.plan, scope_).update(state_, keeps_previous_);
      death_.final_words =
          has_death_trigger() ? ParticleRules(unit_, death_.plan, scope_).death(state_) : no_death();
      holds = true;
      for (const Pass* pass : {&update_, &death_}) {
        for (size_t i = 0; i < pass->final_words.size(); ++i) {
          if (!state_[i].constant || pass->plan.graph.known(pass->final_words[i]) == state_[i].constant)
            continue;
          state_[i].constant.reset();
          holds = false;
        }
      }
    }
  }

  bool has_death_trigger() const {
    return std::any_of(scope_.triggers.begin(), scope_.triggers.end(),
                       [](const lang::Trigger& trigger) { return trigger.kind == lang::TriggerKind::Death; });
  }

  std::vector<Ref> no_death() {
    death_.plan.clear();
    return {};
  }

  // Calls visit(trait, which of its words, that word's place in the state).
  template <class Visit>
  void for_each_trait(Visit visit) const {
    for (const TraitBox trait : kEngineTraits) {
      const bool same_as_now = trait.box == ParticleRules::kPreviousBox && !keeps_previous_;
      visit(trait.trait, 0U, place_of(same_as_now ? kPosBox : trait.box) + trait.word);
    }
    for (const ParticleRules::Look look : ParticleRules::looks_of(scope_, unit_.options))
      visit(look.earlier, 0U, place_of(look.kept ? look.earlier_box : look.box));
    for (const DrawnField drawn : kDrawnFields) {
      const bool turn = drawn.trait == Trait::Rotation;
      const uint32_t place =
          place_of(turn ? ParticleRules::turn_box(scope_) : ParticleRules::box_of(drawn.field));
      for (uint32_t word = 0; word < width_of(drawn.field); ++word) visit(drawn.trait, word, place + word);
    }
  }

  // A word is stored if it is drawn, or if something that is wanted depends on it.
  void find_stored_words() {
    stored_.resize(state_.size());
    for (Pass* pass : {&update_, &death_}) {
      pass->reached.resize(pass->plan.graph.size());
      pass->reads.resize(state_.size());
      pass->computes_with.resize(state_.size() + 1);
      if (pass->plan.fate) wanted_.emplace_back(pass, *pass->plan.fate);
      for (const PlannedAction& action : pass->plan.actions) {
        wanted_.emplace_back(pass, action.mask);
        for (const Ref argument : action.arguments) wanted_.emplace_back(pass, argument);
      }
    }
    for_each_trait([&](Trait, uint32_t, uint32_t place) { store(place); });
    for (uint32_t place = place_of(ParticleRules::kTrailBox); place < state_.size(); ++place) store(place);
    while (!wanted_.empty()) {
      const auto [pass, ref] = wanted_.back();
      wanted_.pop_back();
      if (pass->reached[number(ref)]) continue;
      pass->reached[number(ref)] = true;
      const GraphNode& node = pass->plan.graph[ref];
      for (size_t i = 0; i < node.inputs(); ++i) {
        const GraphNode& input = pass->plan.graph[node.in[i]];
        if (input.op == Op::Column) pass->computes_with[input.immediate] = true;
        wanted_.emplace_back(pass, node.in[i]);
      }
      if (node.op == Op::Column && node.immediate < state_.size()) {
        pass->reads[node.immediate] = true;
        store(node.immediate);
      }
    }
  }

  void store(uint32_t word) {
    if (stored_[word] || state_[word].constant) return;
    stored_[word] = true;
    for (Pass* pass : {&update_, &death_}) {
      if (!pass->final_words.empty()) wanted_.emplace_back(pass, pass->final_words[word]);
    }
  }

  // What the update does with a stored word.
  enum class Role { Kept, Worked, Rewritten };

  Role role_of(size_t word) const {
    if (!update_.reads[word]) return Role::Rewritten;
    const GraphNode& result = update_.plan.graph[update_.final_words[word]];
    const bool unchanged = result.op == Op::Column && result.immediate == word;
    return word == 0 || (unchanged && !update_.computes_with[word]) ? Role::Kept : Role::Worked;
  }

  ParticleType lay_out_columns() {
    ParticleType type;
    std::vector<std::string_view> names;
    column_of_.assign(state_.size() + 1, TraitSource::kNotStored);
    for (const Role role : {Role::Kept, Role::Worked, Role::Rewritten}) {
      if (role == Role::Worked) type.first_worked = static_cast<uint32_t>(names.size());
      if (role == Role::Rewritten) type.carried = static_cast<uint32_t>(names.size());
      for (size_t i = 0; i < state_.size(); ++i) {
        if (!stored_[i] || role_of(i) != role) continue;
        column_of_[i] = static_cast<uint32_t>(names.size());
        names.push_back(unit_.arena.text(std::string(state_[i].name).append(state_[i].suffix)));
      }
    }
    if (names.size() > kMostColumns) throw too_large(scope_.range, "numbers in a particle", kMostColumns);
    column_of_.back() = static_cast<uint32_t>(names.size());
    type.columns = unit_.arena.copy(names);
    type.lanes = std::min(kMostLanes, kPageWords / column_of_.back() / kGroupLanes * kGroupLanes);
    type.space = scope_.space;
    type.layer = scope_.layer;
    for_each_trait([&](Trait trait, uint32_t word, uint32_t place) {
      type.traits[static_cast<size_t>(trait)][word] = {column_of_[place], state_[place].constant.value_or(0)};
    });
    std::vector<TraitSource> trail;
    for (uint32_t place = place_of(ParticleRules::kTrailBox); place < state_.size(); ++place)
      trail.push_back({column_of_[place]});
    type.trail = unit_.arena.copy(trail);
    const TraitSource shape = type.source(Trait::Shape);
    type.may_be_ribbon =
        shape.stored() ? unit_.atom_named("ribbon").has_value() : shape.constant == to_word(Atom::Ribbon);
    return type;
  }

  // Those that one spawn fills alike, and that then stay as they are or, like `age`, change alike.
  std::vector<Register> cohort_columns(const std::vector<Ref>& newborn) const {
    std::vector<Register> columns;
    for (size_t word = 1; word < state_.size(); ++word) {
      if (!stored_[word] || !update_.computes_with[word] || unit_.plans[0].graph[newborn[word]].varies)
        continue;
      const GraphNode& next = update_.plan.graph[update_.final_words[word]];
      const auto column = static_cast<Register>(column_of_[word]);
      if (next.op == Op::Fate) columns.insert(columns.begin(), column);
      if (next.op == Op::Column && next.immediate == word) columns.push_back(column);
    }
    return columns;
  }

  // The kernel writes the first `columns` columns.
  Kernel finish(Plan& plan, const std::vector<Ref>& final_words, size_t columns) {
    plan.of_particles = true;
    plan.column_of = column_of_;
    plan.columns = column_of_.back() + 1;
    for (size_t i = 0; i < final_words.size(); ++i) {
      if (column_of_[i] < columns) plan.column_stores.push_back({column_of_[i], final_words[i]});
    }
    return unit_.finish(plan, scope_.range);
  }

  Unit& unit_;
  const lang::Scope& scope_;
  Pass update_;
  Pass death_;
  std::vector<StateWord> state_;
  std::vector<bool> stored_;
  std::vector<uint32_t> column_of_;
  std::vector<std::pair<Pass*, Ref>> wanted_;
  bool keeps_previous_ = false;
};

}  // namespace

ParticleType lower_particle(Unit& unit, const lang::Scope& scope, bool tethered) {
  return ParticleCompiler(unit, scope).run(tethered);
}

}  // namespace mote::kernel
