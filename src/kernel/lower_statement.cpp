#include <utility>

#include "base/random.h"
#include "kernel/lowering.h"

namespace mote::kernel {

// Lanes cannot jump. `return`, `break` and `continue` set the frame's `halted` box instead, and each later
// statement is a branch on it.
Words Lowering::lower_block(const lang::Node& node) {
  Words value;
  for (const lang::Node* statement : node.children) {
    if (skips(*statement)) continue;
    const Ref halted = read_word(frame_ + kHalted);
    value = branch(
        halted, [] { return Words(); },
        [&] {
          if (halted != Ref::Zero) write(frame_ + kHalted, Ref::Zero);
          return lower(*statement);
        });
  }
  return node.type->kind == lang::TypeKind::Void ? Words() : value;
}

Words Lowering::lower_if(const lang::Node& node) {
  const auto arm = [&](size_t i) {
    const Words value =
        i < node.children.size() && !skips(*node.children[i]) ? lower(*node.children[i]) : Words();
    return node.type->kind == lang::TypeKind::Void ? Words() : value;
  };
  return branch(lower(*node.children[0])[0], [&] { return arm(1); }, [&] { return arm(2); });
}

Words Lowering::lower_call(const lang::Node& node) {
  const lang::Function& function = *node.function;
  const auto frame = static_cast<uint32_t>(boxes_.size());
  boxes_.resize(frame + kFrameBoxes + function.locals.size());
  charge(blamed_, static_cast<uint32_t>(function.locals.size() / 4));
  for (size_t i = 0; i < node.children.size(); ++i) {
    const Words argument = lower_argument(*node.children[i], *function.locals[i]);
    boxes_[frame + kFrameBoxes + i] = argument;
  }

  const uint32_t caller_frame = std::exchange(frame_, frame);
  const uint32_t caller_path = std::exchange(path_, derive(path_, node.site));
  prelude_depth_ += function.in_prelude ? 1 : 0;
  Words value = lower(*function.body);
  const Words returned = read(frame + kResult);
  if (!returned.empty())
    value = value.empty() ? returned : select(read_word(frame + kReturned), returned, value);
  prelude_depth_ -= function.in_prelude ? 1 : 0;
  path_ = caller_path;
  frame_ = caller_frame;

  boxes_.resize(frame);
  return function.result->kind == lang::TypeKind::Void ? Words() : value;
}

void Lowering::lower_exit(const lang::Node& node) {
  const Words result = node.children.empty() ? Words() : lower(*node.children[0]);
  when(goes_on(), [&] {
    if (!result.empty()) write(frame_ + kResult, result);
    if (node.kind == lang::NodeKind::Return) write(frame_ + kReturned, Ref::True);
    if (node.kind == lang::NodeKind::Break) write(frame_ + kBroke, Ref::True);
  });
  write(frame_ + kHalted, Ref::True);
}

void Lowering::lower_loop(const lang::Node& node) {
  const bool over_list = node.kind == lang::NodeKind::ForEach;
  const lang::Type& type = *node.children[0]->type;
  const Words subject = lower(*node.children[0]);
  if (over_list && type.kind == lang::TypeKind::Array && handle_of(type, subject)) {
    throw LoweringError{Code::NotConstant, prelude_depth_ == 0 ? node.range : blamed_,
                        "a `for` cannot go through a list parameter, whose length is not known",
                        "read it with `[i]` and `.len`"};
  }
  const auto first = graph_.known(over_list ? Ref::Zero : subject[0]);
  const auto end = graph_.known(over_list ? length(type, subject) : lower(*node.children[1])[0]);
  if (!first || !end) {
    throw LoweringError{Code::NotConstant, prelude_depth_ == 0 ? node.range : blamed_,
                        "in an effect, a `for` needs a constant range, since it is unrolled",
                        "loop up to a number, and test against the parameter inside"};
  }
  when(goes_on(), [&] { unroll(node, subject, static_cast<int32_t>(*first), static_cast<int32_t>(*end)); });
}

void Lowering::unroll(const lang::Node& node, Words subject, int32_t first, int32_t end) {
  const bool over_list = node.kind == lang::NodeKind::ForEach;
  const lang::Type& type = *node.children[0]->type;
  const uint32_t outer_path = path_;
  const Ref outer_broke = read_word(frame_ + kBroke);
  write(frame_ + kBroke, Ref::Zero);
  for (int32_t i = first; i < end; ++i) {
    const Ref finished = graph_.either(read_word(frame_ + kReturned), read_word(frame_ + kBroke));
    if (finished == Ref::True) break;
    path_ = derive(derive(outer_path, node.site), static_cast<uint32_t>(i));
    when(graph_.opposite(finished), [&] {
      write(frame_ + kHalted, Ref::Zero);
      write(box_of(*node.variable),
            over_list ? element(type, subject, graph_.integer(i)) : make({graph_.integer(i)}));
      lower(*node.children.back());
    });
  }
  path_ = outer_path;
  write(frame_ + kBroke, outer_broke);
  write(frame_ + kHalted, read_word(frame_ + kReturned));
}

void Lowering::lower_assignment(const lang::Node& node) {
  const Words value = lower(*node.children[1]);
  when(goes_on(), [&] { complete_assignment(node, value); });
}

void Lowering::complete_assignment(const lang::Node& node, Words value) {
  const lang::Node& place = *node.children[0];
  if (place.kind == lang::NodeKind::Variable && place.variable->storage == lang::Storage::Shared) {
    lower_shared_write(node, value);
  } else if (node.op == lang::Operator::None) {
    assign(place, value);
  } else {
    assign(place, arithmetic(node.op, *place.type, lower(place), value));
  }
}

void Lowering::assign(const lang::Node& place, Words value) {
  switch (place.kind) {
    case lang::NodeKind::Variable:
      if (place.variable->storage != lang::Storage::Local && value.size() != width_of(*place.type)) {
        throw LoweringError{Code::TypeMismatch, place.range, "a field that holds a list keeps its length"};
      }
      return write(box_of(*place.variable), value);
    case lang::NodeKind::Field: return write_field(place.field, value);
    case lang::NodeKind::Member: {
      const lang::Node& whole = *place.children[0];
      return assign(whole, with_member(*whole.type, lower(whole), place.index, value));
    }
    default: throw LoweringError{Code::NotInLanes, place.range, "a list that changes cannot run in lanes"};
  }
}

void Lowering::lower_triggers(uint32_t first_flag) {
  in_trigger_ = true;
  for (uint32_t i = 0; i < scope_.triggers.size(); ++i) {
    const lang::Trigger& trigger = scope_.triggers[i];
    if (trigger.kind == lang::TriggerKind::Each) lower(*trigger.body);
    if (trigger.kind != lang::TriggerKind::Once) continue;
    const Ref fired = read_word(first_flag + i);
    const Ref holds = lower(*trigger.condition)[0];
    when(graph_.unless(holds, fired), [&] { lower(*trigger.body); });
    write(first_flag + i, graph_.either(fired, holds));
  }
}

void Lowering::lower_death_triggers() {
  in_trigger_ = true;
  for (const lang::Trigger& trigger : scope_.triggers) {
    if (trigger.kind == lang::TriggerKind::Death) lower(*trigger.body);
  }
}

}  // namespace mote::kernel
