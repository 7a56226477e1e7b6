#include "kernel/prologue.h"

#include <algorithm>
#include <utility>

#include "kernel/record.h"

namespace mote::kernel {
namespace {

// Each may keep a register for the whole kernel.
constexpr uint32_t kMostSharedValues = 96;
// In additions, for each lane: telling runs apart by one more column, and spreading one result over them.
constexpr int32_t kCostOfAKey = 3;
constexpr int32_t kCostOfSpreading = 4;
constexpr int32_t kLeastGainOfCohorts = 12;

// The widest set of lanes in which a value is the same.
enum class Sharing : uint8_t { Owner, Cohort, Lane };

class Hoister {
 public:
  Hoister(Kernel& kernel, const std::vector<Instruction>& code, std::span<const Register> cohort)
      : kernel_(kernel),
        code_(code),
        first_temporary_(kernel.columns + static_cast<uint32_t>(kernel.constants.size())),
        holder_(kernel.registers),
        steps_(code.size()) {
    values_.reserve(kernel.registers + code.size() + 8);
    for (uint32_t place = 0; place < kernel.registers; ++place) {
      const bool is_constant = place >= kernel.columns && place < first_temporary_;
      holder_[place] = place;
      values_.push_back(
          {place == 0 || is_constant ? Sharing::Owner : Sharing::Lane, static_cast<Register>(place)});
    }
    for (const Register column : cohort) values_[column].sharing = Sharing::Cohort;
    for (size_t at = 0; at < code.size(); ++at) trace(code[at], steps_[at]);
  }

  // It is read when the kernel has run.
  void keep(Register result) { values_[holder_[result]].widest_reader = Sharing::Lane; }

  std::vector<Instruction> arrange(Arena& arena) {
    shared_ = cohorts_pay() ? Sharing::Cohort : Sharing::Owner;
    renamed_.assign(kernel_.registers - first_temporary_, kNoRegister);
    kernel_.registers = first_temporary_;
    front_.reserve(code_.size() + 8);
    back_.reserve(code_.size());
    choose_keys();
    for (size_t at = 0; at < code_.size(); ++at) {
      close_skips(at);
      is_skip(code_[at].op) ? open_skip(at) : place(at);
    }
    close_skips(code_.size());
    kernel_.prologue.length = static_cast<uint32_t>(front_.size());
    kernel_.prologue.results = arena.copy(results_);
    for (const Instruction& instruction : back_) kernel_.lane_cost += row(instruction.op).cost + 1U;
    front_.insert(front_.end(), back_.begin(), back_.end());
    return std::move(front_);
  }

  Register home_of(Register result) const { return values_[holder_[result]].home; }

 private:
  // What a register holds from one write to the next.
  struct Value {
    Sharing sharing = Sharing::Lane;
    Register home = kNoRegister;
    Sharing widest_reader = Sharing::Owner;
    bool read_by_cohort = false;
    uint32_t readers = 0;
  };

  struct Step {
    Sharing sharing = Sharing::Owner;
    uint32_t first_output = 0;
    std::array<uint32_t, kMostInputs> inputs{};
  };

  struct OpenSkip {
    size_t end;
    size_t in_front;  // SIZE_MAX if its condition is not known there.
    size_t in_back;
    uint32_t condition;
  };

  static bool may_share(const Instruction& instruction) {
    const Op op = instruction.op;
    if (op == Op::Fate || op == Op::Copy || is_walk(op)) return false;
    // Its column is then filled by a copy.
    return !instruction.fills_lanes || (row(op).outputs == 1 && row(op).cost >= kCostOfSpreading);
  }

  void trace(const Instruction& instruction, Step& step) {
    const OpRow& op = row(instruction.op);
    const bool has_room = shared_values_ + op.outputs <= kMostSharedValues;
    step.sharing = may_share(instruction) && has_room ? Sharing::Owner : Sharing::Lane;
    for (size_t i = 0; i < op.inputs; ++i) {
      step.inputs[i] = holder_[instruction.in[i]];
      step.sharing = std::max(step.sharing, values_[step.inputs[i]].sharing);
    }
    for (size_t i = 0; i < op.inputs; ++i) {
      Value& input = values_[step.inputs[i]];
      input.widest_reader = std::max(input.widest_reader, step.sharing);
      input.read_by_cohort |= step.sharing == Sharing::Cohort;
      ++input.readers;
    }
    step.first_output = static_cast<uint32_t>(values_.size());
    for (size_t i = 0; i < op.outputs; ++i) {
      holder_[instruction.out[i]] = static_cast<uint32_t>(values_.size());
      values_.push_back(
          {step.sharing, kNoRegister, instruction.fills_lanes ? Sharing::Lane : Sharing::Owner});
    }
    if (step.sharing != Sharing::Lane) shared_values_ += op.outputs;
  }

  bool cohorts_pay() const {
    int32_t gain = 0;
    for (size_t at = 0; at < code_.size(); ++at) {
      if (steps_[at].sharing == Sharing::Cohort) gain += row(code_[at].op).cost + 1;
    }
    for (size_t i = 0; i < values_.size(); ++i) {
      if (values_[i].sharing != Sharing::Cohort) continue;
      if (i < kernel_.columns) {
        gain -= values_[i].read_by_cohort ? kCostOfAKey : 0;
      } else {
        gain -= values_[i].widest_reader == Sharing::Lane ? kCostOfSpreading : 0;
      }
    }
    return gain >= kLeastGainOfCohorts;
  }

  // The word that the step reads from its lanes' owners, if it does that.
  uint32_t word_of_owner(size_t at) const {
    if (code_[at].op != Op::LoadRecord || steps_[at].inputs[0] != 0) return UINT32_MAX;
    return kernel_.constants[code_[at].in[1] - kernel_.columns].value;
  }

  // Most updates want their emitter only for its instance, whose runs are longer.
  void choose_keys() {
    Prologue& prologue = kernel_.prologue;
    bool wants_emitter = false;
    for (size_t at = 0; at < code_.size(); ++at) {
      const auto inputs = std::span(steps_[at].inputs).first(row(code_[at].op).inputs);
      if (steps_[at].sharing > shared_ || std::ranges::count(inputs, 0U) == 0) continue;
      if (word_of_owner(at) == kInstance && !code_[at].fills_lanes) lead_ = at;
      wants_emitter |= word_of_owner(at) != kInstance && word_of_owner(at) != kRootRecord;
      prologue.key_count = 1;
    }
    if (wants_emitter) lead_ = SIZE_MAX;
    if (lead_ != SIZE_MAX) {
      Instruction load = code_[lead_];
      instance_ = load.out[0] = values_[steps_[lead_].first_output].home = fresh_register();
      prologue.keeps_instance = values_[steps_[lead_].first_output].widest_reader > shared_;
      values_[steps_[lead_].first_output].widest_reader = Sharing::Lane;
      front_.push_back(load);
      prologue.by_instance = true;
    }
    for (Register column = 1; shared_ == Sharing::Cohort && column < kernel_.columns; ++column) {
      if (values_[column].sharing == Sharing::Cohort && values_[column].read_by_cohort)
        prologue.keys[prologue.key_count++] = column;
    }
    prologue.by_cohort = shared_ == Sharing::Cohort;
  }

  Register fresh_register() { return static_cast<Register>(kernel_.registers++); }

  Instruction with_homes(size_t at) const {
    Instruction instruction = code_[at];
    for (size_t i = 0; i < row(instruction.op).inputs; ++i)
      instruction.in[i] = values_[steps_[at].inputs[i]].home;
    return instruction;
  }

  void place(size_t at) {
    if (at == lead_) return;
    steps_[at].sharing <= shared_ ? place_in_front(at) : place_at_back(at);
  }

  void place_in_front(size_t at) {
    Instruction instruction = with_homes(at);
    const OpRow& op = row(instruction.op);
    // An instance has its emitters' root.
    if (lead_ != SIZE_MAX && steps_[at].inputs[0] == 0) instruction.in[0] = instance_;
    for (size_t i = 0; i < op.inputs; ++i) {
      Value& input = values_[steps_[at].inputs[i]];
      if (--input.readers == 0 && input.home >= first_temporary_ && input.widest_reader <= shared_)
        free_.push_back(input.home);
    }
    for (size_t i = 0; i < op.outputs; ++i) {
      Value& output = values_[steps_[at].first_output + i];
      output.home = instruction.out[i] = free_.empty() ? fresh_register() : free_.back();
      if (!free_.empty()) free_.pop_back();
      if (output.widest_reader > shared_) results_.push_back(output.home);
    }
    if (std::exchange(instruction.fills_lanes, false))
      back_.push_back({Op::Copy, true, {code_[at].out[0]}, {instruction.out[0]}});
    front_.push_back(instruction);
  }

  void place_at_back(size_t at) {
    Instruction instruction = with_homes(at);
    for (size_t i = 0; i < row(instruction.op).outputs; ++i) {
      Register& out = instruction.out[i];
      if (out >= first_temporary_) {
        Register& renamed = renamed_[out - first_temporary_];
        if (renamed == kNoRegister) renamed = fresh_register();
        out = renamed;
      }
      values_[steps_[at].first_output + i].home = out;
    }
    back_.push_back(instruction);
  }

  void open_skip(size_t at) {
    const bool known_in_front = steps_[at].sharing <= shared_;
    open_.push_back({at + 1 + code_[at].out[0], known_in_front ? front_.size() : SIZE_MAX, back_.size(),
                     steps_[at].inputs[0]});
    if (known_in_front) front_.push_back(with_homes(at));
    back_.push_back(with_homes(at));
  }

  void close_skips(size_t at) {
    const auto close = [](std::vector<Instruction>& code, size_t skip) {
      code[skip].out[0] = static_cast<Register>(std::min<size_t>(code.size() - skip - 1, UINT16_MAX));
      if (skip + 1 == code.size()) code.pop_back();
    };
    for (; !open_.empty() && open_.back().end <= at; open_.pop_back()) {
      const OpenSkip& skip = open_.back();
      close(back_, skip.in_back);
      if (skip.in_front == SIZE_MAX) continue;
      close(front_, skip.in_front);
      // Its register is still its own, since a skip never counts as done with reading.
      Value& condition = values_[skip.condition];
      if (back_.size() > skip.in_back && condition.home >= first_temporary_ &&
          std::exchange(condition.widest_reader, Sharing::Lane) <= shared_)
        results_.push_back(condition.home);
    }
  }

  Kernel& kernel_;
  const std::vector<Instruction>& code_;
  uint32_t first_temporary_;
  std::vector<uint32_t> holder_;  // Each register's latest value.
  std::vector<Step> steps_;
  std::vector<Value> values_;  // First those that the registers start with.
  uint32_t shared_values_ = 0;
  Sharing shared_ = Sharing::Owner;
  size_t lead_ = SIZE_MAX;  // The step that finds the instance.
  Register instance_ = kNoRegister;
  std::vector<Register> renamed_;
  std::vector<Register> free_;
  std::vector<Register> results_;
  std::vector<OpenSkip> open_;
  std::vector<Instruction> front_;
  std::vector<Instruction> back_;
};

}  // namespace

void form_prologue(Kernel& kernel, std::vector<Instruction>& code, std::span<Register* const> results,
                   std::span<const Register> cohort, Arena& arena) {
  Hoister hoister(kernel, code, cohort.first(std::min(cohort.size(), kernel.prologue.keys.size() - 1)));
  for (const Register* result : results) hoister.keep(*result);
  std::vector<Instruction> arranged = hoister.arrange(arena);
  for (Register* result : results) *result = hoister.home_of(*result);
  code = std::move(arranged);
}

}  // namespace mote::kernel
