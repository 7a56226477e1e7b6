#include "kernel/schedule.h"

#include <algorithm>

#include "kernel/guards.h"
#include "kernel/prologue.h"

namespace mote::kernel {
namespace {

// The fused operation takes the inner one's inputs, then the outer one's other input.
struct Fusion {
  Op outer;
  size_t position;
  Op inner;
  Op fused;
};

constexpr std::array kFusions{
    Fusion{Op::Add, 0, Op::Multiply, Op::MultiplyAdd},
    Fusion{Op::Add, 1, Op::Multiply, Op::MultiplyAdd},
    Fusion{Op::MultiplyAdd, 2, Op::Multiply, Op::AddProducts},
    Fusion{Op::Subtract, 0, Op::Multiply, Op::MultiplySubtract},
    Fusion{Op::Subtract, 1, Op::Multiply, Op::SubtractProduct},
    Fusion{Op::Multiply, 0, Op::Add, Op::AddMultiply},
    Fusion{Op::Multiply, 1, Op::Add, Op::AddMultiply},
    Fusion{Op::Multiply, 0, Op::Subtract, Op::SubtractMultiply},
    Fusion{Op::Multiply, 1, Op::Subtract, Op::SubtractMultiply},
    Fusion{Op::Min, 0, Op::Max, Op::Clamp},
    Fusion{Op::Multiply, 0, Op::Clamp, Op::ClampMultiply},
    Fusion{Op::Multiply, 1, Op::Clamp, Op::ClampMultiply},
    Fusion{Op::Divide, 0, Op::Subtract, Op::SubtractDivide},
    Fusion{Op::Add, 0, Op::Divide, Op::DivideAdd},
    Fusion{Op::Add, 1, Op::Divide, Op::DivideAdd},
    Fusion{Op::Subtract, 1, Op::Divide, Op::SubtractQuotient},
    Fusion{Op::Clamp, 0, Op::Subtract, Op::SubtractClamp},
    Fusion{Op::Clamp, 0, Op::Multiply, Op::MultiplyClamp},
    Fusion{Op::Clamp, 0, Op::Divide, Op::DivideClamp},
    Fusion{Op::Clamp, 0, Op::SubtractDivide, Op::SubtractDivideClamp},
    Fusion{Op::Fade, 0, Op::Clamp, Op::ClampFade},
    Fusion{Op::Select, 0, Op::Less, Op::SelectIfLess},
    Fusion{Op::Select, 0, Op::LessInt, Op::SelectIfLessInt},
    Fusion{Op::Select, 0, Op::EqualInt, Op::SelectIfEqualInt},
    Fusion{Op::SubtractMultiply, 1, Op::LifeDone, Op::Wane},
};

constexpr auto kMayFuse = [] {
  std::array<bool, static_cast<size_t>(Op::Output) + 1> outers{};
  for (const Fusion& fusion : kFusions) outers[static_cast<size_t>(fusion.outer)] = true;
  return outers;
}();

// The inner result is wanted elsewhere too, as a new speed is, and becomes the fused operation's second.
constexpr std::array kFusionsThatKeep{
    Fusion{Op::MultiplyAdd, 0, Op::Multiply, Op::MultiplyThenMove},
    Fusion{Op::MultiplyAdd, 0, Op::Add, Op::AddThenMove},
    Fusion{Op::MultiplyAdd, 0, Op::AddMultiply, Op::AddMultiplyThenMove},
};

GraphNode fused(const Fusion& fusion, const GraphNode& outer, const GraphNode& inner) {
  GraphNode node{fusion.fused, outer.varies, 0, inner.in};
  for (size_t i = 0, next = inner.inputs(); i < outer.inputs(); ++i) {
    if (i != fusion.position) node.in[next++] = outer.in[i];
  }
  return node;
}

// Testing a condition costs about as much as this many additions.
constexpr uint32_t kCostWorthSkipping = 4;
// Finding out whether a lane takes an action.
constexpr size_t kCostOfAsking = 4;
// So many steps that depend on the owner alone lead the code. That bears on a kernel's length, and so on its
// price.
constexpr uint32_t kMostLeadingSteps = 24;
constexpr size_t kFarthestSelect = 16;
constexpr uint32_t kUnknownGuard = UINT32_MAX;
constexpr uint32_t kAfterTheEnd = UINT32_MAX;

// A look that glides is selected into its `previous` column, and copied into its own at the end. One
// operation does both, if it is the last to read the old value.
void store_while_selecting(std::vector<Instruction>& code, size_t first, uint32_t columns) {
  for (size_t copy = code.size(); copy > first && code[copy - 1].op == Op::Copy;) {
    const Register column = code[--copy].out[0];
    const Register value = code[copy].in[0];
    if (column >= columns || value < columns) continue;
    for (size_t at = copy, left = kFarthestSelect; at-- > first && left-- > 0;) {
      Instruction& reader = code[at];
      const auto inputs = std::span(reader.in).first(row(reader.op).inputs);
      const auto outputs = std::span(reader.out).first(row(reader.op).outputs);
      if (outputs.empty() || std::ranges::count(outputs, value) != 0) break;
      if (std::ranges::count(inputs, column) == 0) continue;
      const bool selects = reader.op == Op::Select || reader.op == Op::SelectIfEqualInt;
      if (selects && reader.fills_lanes && inputs.back() == column && inputs[inputs.size() - 2] == value) {
        reader.op = reader.op == Op::Select ? Op::SelectAndKeep : Op::SelectIfEqualAndKeep;
        reader.out[1] = column;
        code.erase(code.begin() + static_cast<ptrdiff_t>(copy));
      }
      break;
    }
  }
}

class Scheduler {
 public:
  Scheduler(Plan& plan, Arena& arena) : plan_(plan), nodes_(plan.graph.nodes()), arena_(arena) {}

  std::optional<Kernel> run() {
    for (const PlannedAction& action : plan_.actions)
      any_action_ = plan_.graph.either(any_action_, action.mask);
    rescue_overwritten_columns();
    facts_.resize(nodes_.size());
    steps_.reserve(nodes_.size());
    inputs_.reserve(nodes_.size());
    count_uses();
    fuse_pairs();
    find_guards_and_last_uses();
    fuse_and_keep();
    choose_leading_steps();
    place_inputs();
    if (!emit_code()) return std::nullopt;
    return finish();
  }

 private:
  struct Facts {
    uint32_t uses = 0;
    uint32_t guard = kUnknownGuard;
    uint32_t first_use = kAfterTheEnd;
    uint32_t last_use = 0;
    Ref second_result = Ref::Zero;  // If it is not the next node.
    Register home = kNoRegister;
    Register final_column = kNoRegister;
    bool leads = false;
  };

  struct OpenGuard {
    uint32_t guard;
    size_t skip_at;
    uint32_t cost_before;
  };

  Facts& facts(Ref ref) { return facts_[number(ref)]; }

  // Calls visit(value, mask) for each value that is read after the kernel has run, in the lanes of `mask`.
  template <class Visit>
  void for_each_result(Visit visit) {
    for (PlannedStore& store : plan_.column_stores) visit(store.value, Ref::True);
    for (PlannedStore& store : plan_.record_stores) visit(store.value, Ref::True);
    for (PlannedAction& action : plan_.actions) {
      visit(action.mask, Ref::True);
      for (Ref& argument : action.arguments) visit(argument, action.mask);
    }
    if (!plan_.actions.empty()) visit(any_action_, Ref::True);
    if (plan_.fate) visit(*plan_.fate, Ref::True);
  }

  std::optional<uint32_t> column_read_by(Ref ref) const {
    const GraphNode& node = nodes_[number(ref)];
    return node.op == Op::Column ? std::optional(plan_.column_of[node.immediate]) : std::nullopt;
  }

  // A result that is the old value of a column must be copied out before the column gets its new one.
  void rescue_overwritten_columns() {
    std::erase_if(plan_.column_stores,
                  [&](PlannedStore store) { return column_read_by(store.value) == store.place; });
    std::vector<bool> overwritten(plan_.columns);
    for (const PlannedStore& store : plan_.column_stores) overwritten[store.place] = true;
    for_each_result([&](Ref& value, Ref) {
      const std::optional<uint32_t> column = column_read_by(value);
      if (column && overwritten[*column]) value = plan_.graph.apply(Op::Copy, {value});
    });
  }

  void count_uses() {
    for_each_result([&](Ref value, Ref) { ++facts(value).uses; });
    for (size_t at = nodes_.size(); at-- > 0;) {
      if (facts_[at].uses == 0) continue;
      for (const Ref input : nodes_[at].operands()) ++facts(input).uses;
      (is_instruction(nodes_[at].op) || nodes_[at].op == Op::Output ? steps_ : inputs_)
          .push_back(static_cast<uint32_t>(at));
    }
    std::reverse(steps_.begin(), steps_.end());
  }

  // Then its condition is worth keeping, to skip that arm by.
  bool has_dear_arm(const GraphNode& select) {
    return std::any_of(select.in.begin() + 1, select.in.begin() + 3, [&](Ref arm) {
      const GraphNode& node = nodes_[number(arm)];
      const bool is_select = node.op == Op::Select || node.op == Op::SelectIfLessInt;
      return node.varies && facts(arm).uses == 1 && node.op != Op::Column && !is_select;
    });
  }

  void fuse_pairs() {
    for (const uint32_t at : steps_) {
      GraphNode& node = nodes_[at];
      if (!kMayFuse[static_cast<size_t>(node.op)]) continue;
      for (const Fusion& fusion : kFusions) {
        if (node.op != fusion.outer) continue;
        const Ref part = node.in[fusion.position];
        const GraphNode& inner = nodes_[number(part)];
        // What is the same for all lanes is cheaper left alone, to be worked out once.
        if (inner.op != fusion.inner || facts(part).uses != 1 || inner.varies != node.varies) continue;
        if (node.op == Op::Select && (!inner.varies || has_dear_arm(node))) continue;
        facts(part).uses = 0;
        node = fused(fusion, node, inner);
      }
    }
    std::erase_if(steps_, [&](uint32_t at) { return facts_[at].uses == 0; });
  }

  void fuse_and_keep() {
    for (const uint32_t at : steps_) {
      GraphNode& node = nodes_[at];
      for (const Fusion& fusion : kFusionsThatKeep) {
        if (node.op != fusion.outer) continue;
        const Ref part = node.in[fusion.position];
        GraphNode& inner = nodes_[number(part)];
        const bool can_wait = facts(part).first_use == at && facts(part).guard == facts_[at].guard &&
                              std::count(node.in.begin(), node.in.end(), part) == 1;
        if (inner.op != fusion.inner || !inner.varies || !can_wait) continue;
        for (const Ref input : inner.operands()) use(input, facts_[at].guard, at);
        node = fused(fusion, node, inner);
        inner = {Op::Output, true, 1, {Ref{at}}};
        facts_[at].second_result = part;
      }
    }
  }

  void use(Ref value, uint32_t guard, uint32_t at) {
    Facts& known = facts(value);
    known.guard = known.guard == kUnknownGuard ? guard : guards_.common(known.guard, guard);
    known.first_use = std::min(known.first_use, at);
    known.last_use = std::max(known.last_use, at);
  }

  void find_guards_and_last_uses() {
    for_each_result([&](Ref value, Ref mask) {
      use(value, mask == Ref::True ? 0 : guards_.narrowed(0, mask, true), kAfterTheEnd);
    });
    for (size_t step = steps_.size(); step-- > 0;) {
      const uint32_t at = steps_[step];
      const GraphNode& node = nodes_[at];
      if (is_walk(node.op)) {
        // Its own mask alone may skip it, so that what it costs does not depend on the other lanes.
        const Ref mask = node.operands().back();
        use(mask, 0, at);
        facts_[at].guard = mask == Ref::True ? 0 : guards_.narrowed(0, mask, true);
      }
      const uint32_t guard = facts_[at].guard = guards_.known_before(facts_[at].guard, Ref{at});
      for (size_t i = 0, inputs = node.inputs(); i < inputs; ++i) {
        const bool is_arm = node.op == Op::Select && i > 0;
        use(node.in[i], is_arm ? guards_.narrowed(guard, node.in[0], i == 1) : guard,
            node.op == Op::Output ? 0 : at);
      }
    }
  }

  void choose_leading_steps() {
    const auto is_ready = [&](Ref input) {
      const Op op = nodes_[number(input)].op;
      return facts(input).leads || !(is_instruction(op) || op == Op::Output);
    };
    uint32_t chosen = 0;
    for (const uint32_t at : steps_) {
      const GraphNode& node = nodes_[at];
      if (node.op == Op::Output) {
        facts_[at].leads = facts(node.in[0]).leads;
      } else if (node.op != Op::Fate && !is_walk(node.op) && !node.varies && facts_[at].guard == 0 &&
                 std::all_of(node.operands().begin(), node.operands().end(), is_ready)) {
        facts_[at].leads = ++chosen <= kMostLeadingSteps;
      }
      if (facts_[at].leads || chosen == 0) continue;
      for (const Ref input : node.operands()) {
        if (facts(input).leads) facts(input).last_use = kAfterTheEnd;
      }
    }
  }

  void place_inputs() {
    column_last_use_.assign(plan_.columns, 0);
    constants_.reserve(inputs_.size());
    for (const uint32_t at : inputs_) {
      const GraphNode& node = nodes_[at];
      if (node.op == Op::Column) {
        facts_[at].home = static_cast<Register>(plan_.column_of[node.immediate]);
        column_last_use_[facts_[at].home] = facts_[at].last_use;
      } else {
        facts_[at].home = static_cast<Register>(plan_.columns + constants_.size());
        constants_.push_back({node.immediate, node.op == Op::Uniform});
      }
    }
    for (const PlannedStore& store : plan_.column_stores) {
      if (!facts(store.value).leads) facts(store.value).final_column = static_cast<Register>(store.place);
    }
    first_temporary_ = registers_ = plan_.columns + static_cast<uint32_t>(constants_.size());
  }

  bool emit_code() {
    code_.reserve(steps_.size() + plan_.column_stores.size());
    free_.reserve(steps_.size());
    for (const uint32_t at : steps_) {
      if (facts_[at].leads && is_instruction(nodes_[at].op)) emit(at);
    }
    for (const uint32_t at : steps_) {
      if (facts_[at].leads || !is_instruction(nodes_[at].op)) continue;
      enter_guard(facts_[at].guard);
      emit(at);
      if (registers_ - first_temporary_ > kMostTemporaries) return false;
    }
    enter_guard(0);
    for (const PlannedStore& store : plan_.column_stores) {
      const Register from = facts(store.value).home;
      if (from != store.place)
        code_.push_back({Op::Copy, true, {static_cast<Register>(store.place)}, {from}});
    }
    return true;
  }

  void emit(uint32_t at) {
    const GraphNode& node = nodes_[at];
    Instruction instruction{node.op};
    Register* next = instruction.in.data();
    for (const Ref input : node.operands()) {
      *next++ = facts(input).home;
      release_if_last(facts(input), at);
    }
    // Output nodes come straight after their operation.
    const auto output = [&](size_t i) -> Facts& {
      return i == 1 && facts_[at].second_result != Ref::Zero ? facts(facts_[at].second_result)
                                                             : facts_[at + i];
    };
    for (size_t i = 0; i < row(node.op).outputs; ++i) {
      const Register column = output(i).final_column;
      const bool in_place = column != kNoRegister && column_last_use_[column] <= at;
      instruction.out[i] = output(i).home = in_place ? column : take_temporary();
      instruction.fills_lanes |= in_place;
    }
    for (size_t i = 0; i < row(node.op).outputs; ++i) release_if_last(output(i), 0);
    code_.push_back(instruction);
    cost_ += row(node.op).cost;
  }

  Register take_temporary() {
    if (free_.empty()) return static_cast<Register>(registers_++);
    const Register warmest = free_.back();
    free_.pop_back();
    return warmest;
  }

  void release_if_last(Facts& value, uint32_t at) {
    if (value.last_use != at || value.home < first_temporary_) return;
    free_.push_back(value.home);
    value.last_use = kAfterTheEnd;
  }

  void enter_guard(uint32_t guard) {
    if (guard == 0 && open_.empty()) return;
    while (!open_.empty() && guards_.common(open_.back().guard, guard) != open_.back().guard) close_guard();
    open_down_to(guard);
  }

  void open_down_to(uint32_t guard) {
    if (guard == (open_.empty() ? 0 : open_.back().guard)) return;
    open_down_to(guards_[guard].parent);
    open_.push_back({guard, code_.size(), cost_});
    code_.push_back({guards_[guard].wanted ? Op::SkipIfNone : Op::SkipIfAll,
                     false,
                     {},
                     {facts(guards_[guard].condition).home}});
  }

  void close_guard() {
    const OpenGuard open = open_.back();
    open_.pop_back();
    if (cost_ - open.cost_before < kCostWorthSkipping) {
      code_.erase(code_.begin() + static_cast<ptrdiff_t>(open.skip_at));
    } else {
      code_[open.skip_at].out[0] =
          static_cast<Register>(std::min<size_t>(code_.size() - open.skip_at - 1, UINT16_MAX));
    }
  }

  Kernel finish() {
    Kernel kernel{.constants = arena_.copy(constants_)};
    kernel.length = static_cast<uint32_t>(code_.size());
    kernel.cost =
        cost_ + static_cast<uint32_t>(plan_.column_stores.size() + kCostOfAsking * plan_.actions.size());
    kernel.walks = static_cast<uint32_t>(std::ranges::count_if(code_, is_walk, &Instruction::op));
    kernel.columns = plan_.columns;
    kernel.registers = registers_;
    const std::span<Action> actions = arena_.array<Action>(plan_.actions.size());
    std::vector<Register*> results;
    for (size_t i = 0; i < actions.size(); ++i) {
      const PlannedAction& planned = plan_.actions[i];
      const std::span<Register> arguments = arena_.array<Register>(planned.arguments.size());
      for (size_t k = 0; k < arguments.size(); ++k) arguments[k] = facts(planned.arguments[k]).home;
      actions[i] = planned.action;
      actions[i].mask = facts(planned.mask).home;
      actions[i].arguments = arguments;
      results.push_back(&actions[i].mask);
      for (Register& argument : arguments) results.push_back(&argument);
      kernel.log_words += kLogHeaderWords + static_cast<uint32_t>(arguments.size());
    }
    kernel.actions = actions;
    const std::span<RecordStore> stores = arena_.array<RecordStore>(plan_.record_stores.size());
    for (size_t i = 0; i < stores.size(); ++i) {
      stores[i] = {plan_.record_stores[i].place, facts(plan_.record_stores[i].value).home};
    }
    kernel.stores = stores;
    if (!actions.empty()) results.push_back(&(kernel.any_action = facts(any_action_).home));

    if (plan_.of_particles) {
      form_prologue(kernel, code_, results, plan_.cohort_columns, arena_);
      store_while_selecting(code_, kernel.prologue.length, plan_.columns);
    }
    kernel.code = arena_.copy(code_);
    return kernel;
  }

  Plan& plan_;
  std::vector<GraphNode>& nodes_;
  Arena& arena_;
  Ref any_action_ = Ref::Zero;
  std::vector<Facts> facts_;
  std::vector<uint32_t> inputs_;  // The constants and columns that are used,
  std::vector<uint32_t> steps_;   // and the other nodes, in order.
  Guards guards_;
  std::vector<uint32_t> column_last_use_;
  std::vector<Constant> constants_;
  std::vector<Instruction> code_;
  std::vector<OpenGuard> open_;
  std::vector<Register> free_;
  uint32_t first_temporary_ = 0;
  uint32_t registers_ = 0;
  uint32_t cost_ = 0;
};

}  // namespace

void Plan::clear() {
  graph.clear();
  columns = 1;
  column_of.assign(1, 0);
  column_stores.clear();
  record_stores.clear();
  actions.clear();
  fate.reset();
  of_particles = false;
  cohort_columns.clear();
}

std::optional<Kernel> schedule(Plan& plan, Arena& arena) {
  if (plan.column_stores.empty() && plan.record_stores.empty() && plan.actions.empty() && !plan.fate)
    return Kernel{};
  return Scheduler(plan, arena).run();
}

}  // namespace mote::kernel
