#pragma once

#include <algorithm>
#include <initializer_list>
#include <memory_resource>
#include <span>
#include <vector>

#include "kernel/unit.h"

namespace mote::kernel {

// A value of any type, flattened. It never changes once made. Empty stands for "not assigned yet".
using Words = std::span<const Ref>;

// Turns the statements of one scope into one graph, by running them with nodes for values: calls are inlined,
// loops unrolled, and both arms of a branch run and then merged with selects.
//
// Each variable is a box. The scope's built-in fields come first, by their number, then the hidden boxes of
// the kind of scope, then its variables, then the frames of its locals and of the calls under way.
class Lowering {
 public:
  virtual ~Lowering() = default;
  Lowering(const Lowering&) = delete;
  Lowering& operator=(const Lowering&) = delete;

  Words lower(const lang::Node& node);
  // The same, as a value for `parameter`.
  Words lower_argument(const lang::Node& node, const lang::Variable& parameter);

 protected:
  Lowering(Unit& unit, Plan& plan, const lang::Scope& scope, uint32_t hidden_boxes);

  // What the kinds of scope do differently.
  virtual Words read_field(lang::Field field) = 0;
  virtual void write_field(lang::Field field, Words value) { write(box_of(field), value); }
  virtual Words position() = 0;
  virtual Ref birth_tick() = 0;
  virtual Ref owner() = 0;  // The record of this scope, or of a particle's emitter.
  virtual bool skips(const lang::Node& /*statement*/) { return false; }

  static constexpr uint32_t kDiesBox = lang::kFields.size();
  static constexpr uint32_t kFirstHiddenBox = kDiesBox + 1;
  static constexpr uint32_t box_of(lang::Field field) { return static_cast<uint32_t>(field); }
  uint32_t box_of(const lang::Variable& variable) const;

  Words read(uint32_t box) const { return boxes_[box]; }
  Ref read_word(uint32_t box) const { return boxes_[box].empty() ? Ref::Zero : boxes_[box][0]; }
  void write(uint32_t box, Words value);
  void write(uint32_t box, Ref value) { write(box, make({value})); }
  Words make(std::initializer_list<Ref> refs) {
    Ref* words = allot(refs.size());
    std::copy(refs.begin(), refs.end(), words);
    return {words, refs.size()};
  }
  Words join(Words first, Words second);
  Words zeros(size_t width);
  Words select(Ref which, Words yes, Words no);
  Words apply(Op op, Words inputs);
  Words each_word(Op op, Words a, Words b);

  // Runs `then` for the lanes where the condition holds and `otherwise` for the rest.
  template <class Then, class Otherwise>
  Words branch(Ref condition, Then then, Otherwise otherwise) {
    if (condition == Ref::True) return then();
    if (condition == Ref::Zero) return otherwise();
    const Fork fork = begin_branch(condition);
    const Words yes = then();
    const size_t middle = switch_arm(fork);
    const Words no = otherwise();
    end_branch(fork, middle);
    return yes.empty() ? no : no.empty() ? yes : select(condition, yes, no);
  }
  template <class Then>
  void when(Ref condition, Then then) {
    branch(condition, [&] { return then(), Words(); }, [] { return Words(); });
  }

  // `first_flag` is the first of the boxes that remember which `once` triggers have fired.
  void lower_triggers(uint32_t first_flag);
  void lower_death_triggers();

  // The lanes that this code runs for.
  Ref lanes_here() { return graph_.both(mask_, goes_on()); }
  Words walk_map(Op op, Words inputs) { return apply(op, join(inputs, make({lanes_here()}))); }
  // A replay wants to know where a corrected rule gives other results than it did.
  bool watches(Rule rule) const { return (unit_.options.watched & bit_of(rule)) != 0; }
  void note_difference(Rule rule, Ref differs);
  Ref any_differ(Words a, Words b);

  Ref record_of(const lang::Scope& scope);
  Ref root() { return graph_.load(owner(), kRootRecord); }
  Ref instance() { return record_of(effect_); }
  Words load(Ref record, uint32_t word, uint32_t width);
  Words read_instance_field(lang::Field field);
  Words read_emitter_field(const lang::Scope& emitter, lang::Field field);
  Ref key_for_tick(Ref identity);

  Unit& unit_;
  Plan& plan_;
  Graph& graph_;
  const lang::Scope& scope_;
  const lang::Scope& effect_;
  Ref key_ = Ref::Zero;   // Of random numbers.
  Ref mask_ = Ref::True;  // The lanes in which actions happen.
  bool in_trigger_ = false;

 private:
  struct Change {
    uint32_t box;
    Words value;
  };
  struct Fork {
    Ref condition;
    Ref mask;
    size_t boxes;
    size_t trail;
    size_t changes;
  };
  // A frame has these boxes before its locals.
  enum FrameBox : uint32_t { kHalted, kReturned, kBroke, kResult, kFrameBoxes };

  // lowering.cpp: boxes and branches
  Fork begin_branch(Ref condition);
  size_t switch_arm(const Fork& fork);
  void end_branch(const Fork& fork, size_t middle);
  void take_changes(const Fork& fork);
  void charge(Range range, uint32_t steps) {
    steps_ += steps;
    unit_.steps += steps;
    if (steps_ > kMostKernelSteps || graph_.size() > kMostGraphNodes || unit_.steps > kMostProgramSteps)
        [[unlikely]]
      refuse_size(range);
  }
  [[noreturn]] void refuse_size(Range range) const;
  Ref* allot(size_t width) {
    if (width > 4) charge_for_value(width);
    return static_cast<Ref*>(values_.allocate((width + 1) * sizeof(Ref), alignof(Ref)));
  }
  void charge_for_value(size_t width);

  // lower_expression.cpp
  Words lower_node(const lang::Node& node);
  Words lower_literal(const lang::Node& node);
  Words lower_children(const lang::Node& node);
  Words lower_unary(const lang::Node& node);
  Words lower_binary(const lang::Node& node);
  Words lower_conversion(const lang::Node& node);
  Words lower_pick(const lang::Node& node);
  Words arithmetic(lang::Operator op, const lang::Type& type, Words a, Words b);
  Ref compare(lang::Operator op, const lang::Type& type, Words a, Words b);
  Words member(const lang::Type& type, Words value, uint32_t index);
  Words with_member(const lang::Type& type, Words value, uint32_t index, Words part);
  Words element(const lang::Type& type, Words list, Ref index);
  Ref length(const lang::Type& type, Words list);
  Ref load_glyph(Ref offset);
  Ref random_offset(const lang::Node& node);

  // A list parameter that a function was given for its `[]T` is this, which no kernel runs, and the handle.
  Ref handle_mark() { return graph_.column(UINT32_MAX); }
  std::optional<Ref> handle_of(const lang::Type& type, Words list);

  // lower_builtin.cpp
  Words lower_builtin(const lang::Node& node);
  Words lower_reach(Words ends);
  Words lower_color_lerp(Words arguments);
  Words read_host_list(Op op, Words arguments);

  // lower_statement.cpp
  // The lanes that no `return`, `break` or `continue` has taken out of this statement's own expressions.
  Ref goes_on() { return graph_.opposite(read_word(frame_ + kHalted)); }
  Words lower_block(const lang::Node& node);
  Words lower_if(const lang::Node& node);
  Words lower_call(const lang::Node& node);
  void lower_assignment(const lang::Node& node);
  void complete_assignment(const lang::Node& node, Words value);
  void assign(const lang::Node& place, Words value);
  void lower_loop(const lang::Node& node);
  void unroll(const lang::Node& node, Words subject, int32_t first, int32_t end);
  void lower_exit(const lang::Node& node);

  // lower_action.cpp: all that reaches beyond the lane
  Words read_variable(const lang::Variable& variable);
  Words read_any_field(const lang::Node& node);
  void lower_shared_write(const lang::Node& node, Words value);
  void lower_signal(const lang::Node& node);
  void lower_emit(const lang::Node& node);
  void lower_start(const lang::Node& node);
  void act(Action action, std::initializer_list<Words> arguments);

  std::pmr::monotonic_buffer_resource values_;
  std::vector<Words> boxes_;
  std::vector<Change> trail_;    // The old values of boxes written inside branches.
  std::vector<Change> changes_;  // The new ones, of arms that wait to be merged.
  uint32_t first_variable_;
  uint32_t frame_;
  uint32_t path_ = 0;  // A hash of the calls and loop passes that led here, which numbers call sites.
  uint32_t open_branches_ = 0;
  uint32_t depth_ = 0;
  uint32_t steps_ = 0;
  Range blamed_;  // The last place in the user's own text.
  uint32_t prelude_depth_ = 0;
};

// An emitter's field as it is kept in its record; kNext for one that is worked out.
Word word_of(lang::Field emitter_field);
uint32_t width_of(lang::Field field);

}  // namespace mote::kernel
