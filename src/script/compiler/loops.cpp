#include <algorithm>

#include "script/compiler/function_compiler.h"
#include "script/compiler/refusal.h"
#include "script/compiler/views.h"

namespace mote::script {
namespace {

Nodes statements_of(const Node* const& body) {
  return body->kind == NodeKind::Block ? body->children : Nodes(&body, 1);
}

// Whether it has the form `while i < bound do ...; i = i + 1 end`.
bool counts_up(const Node& condition, Nodes body) {
  const bool is_bound = condition.kind == NodeKind::Binary &&
                        (condition.op == Operator::Less || condition.op == Operator::LessEqual) &&
                        is_local(*condition.children[0]) &&
                        condition.children[0]->type->kind == TypeKind::Int;
  const Node* step = is_bound && !body.empty() ? step_of(*body.back(), Operator::Add) : nullptr;
  return step != nullptr && step->kind == NodeKind::Literal && step->integer == 1 &&
         body.back()->children[0]->variable == condition.children[0]->variable;
}

}  // namespace

// `count` ends a pass. Unless it is a plain Count, which goes back to the test, it makes the test itself.
template <class Test, class Body>
void FunctionCompiler::counted_loop(LoopOutline outline, Instruction count, bool continue_counts, Test test,
                                    Body body) {
  Loop loop{.counts = continue_counts};
  const size_t head = out_.reserve();
  test(loop.exit);
  const size_t first = out_.here();
  Loop* const outer = std::exchange(loop_, &loop);
  body();
  loop_ = outer;
  const uint32_t steps = compilation_.steps_between(head, out_.here());

  // A call is charged only when it is made, which lanes could not match.
  const auto calls = [](const Instruction& instruction) { return instruction.op == Opcode::Call; };
  outline.locals = active_->locals;
  std::optional<LaneLoop> lanes = compile_lane_loop(compilation_, outline);
  if (lanes && std::ranges::none_of(std::span(compilation_.code).subspan(head), calls)) {
    lanes->steps = steps;
    compilation_.code[head] = {.op = Opcode::Lanes, .a = count.a, .k = compilation_.lane_loops.size()};
    compilation_.lane_loops.push_back(*lanes);
    count.op = Opcode::Count;
  }

  const size_t again = compilation_.code[head].op == Opcode::Lanes ? head : head + 1;
  if (continue_counts) {
    out_.bind(loop.next);
  } else {
    charge_passes(loop.next, again, steps);
  }
  count.k = steps;
  out_.aim(out_.emit(count), count.op == Opcode::Count ? again : first);
  out_.bind(loop.exit);
}

void FunctionCompiler::charge_passes(const Label& ends, size_t head, uint32_t steps) {
  for (const size_t end : ends.jumps) {
    compilation_.code[end].k = steps;
    out_.aim(end, head);
  }
}

Instruction FunctionCompiler::count_toward(const Node& bound, Register counter) {
  const Node& source = bound.kind == NodeKind::Length ? *bound.children[0] : bound;
  if (constant(bound)) return {.op = Opcode::CountTo, .a = counter, .b = push(bound)};
  if (source.kind == NodeKind::Variable) {
    const Place place = locate(source);
    const auto index = static_cast<Register>(place.index);
    if (place.is(Place::Kind::Register))
      return {.op = &source == &bound ? Opcode::CountTo : Opcode::CountToLength, .a = counter, .b = index};
    if (&source != &bound && place == Place::of_global(index))
      return {.op = Opcode::CountToGlobalLength, .a = counter, .b = index};
  }
  return {.op = Opcode::Count, .a = counter};
}

void FunctionCompiler::while_loop(const Node& node) {
  const Node& condition = *node.children[0];
  const Nodes body = statements_of(node.children[1]);
  if (counts_up(condition, body)) {
    const LoopOutline outline{.body = body.first(body.size() - 1),
                              .counter = condition.children[0]->variable,
                              .bound = condition.children[1],
                              .inclusive = condition.op == Operator::LessEqual};
    const Register counter = out_.in_registers(locate(*condition.children[0]));
    return counted_loop(
        outline,
        outline.inclusive ? Instruction{.op = Opcode::Count, .a = counter}
                          : count_toward(*outline.bound, counter),
        false, [&](Label& exit) { jump_if(condition, false, exit); }, [&] { run_all(outline.body); });
  }

  Loop loop;
  const size_t head = out_.here();
  jump_if(condition, false, loop.exit);
  Loop* const outer = std::exchange(loop_, &loop);
  run_all(body);
  loop_ = outer;
  out_.jump({.op = Opcode::Loop}, loop.next);
  charge_passes(loop.next, head, compilation_.steps_between(head, out_.here()));
  out_.bind(loop.exit);
}

void FunctionCompiler::range_loop(const Node& node) {
  const Definition& definition = *compilation_.facts.definition(node);
  const bool is_counter = !definition.reassigned && !definition.escapes();
  const Register first = push(*node.children[0]);
  const Register end = push(*node.children[1]);
  const Place variable = active_->locals[node.variable->index] = active_->homes[node.variable->index];
  const Register counter = is_counter ? out_.in_registers(variable) : first;
  out_.load(counter, Place::of_register(first));

  const LoopOutline outline{.body = statements_of(node.children[2]),
                            .counter = node.variable,
                            .end = Place::of_register(end),
                            .is_for = true,
                            .exposes_variable = !is_counter};
  counted_loop(
      outline, {.op = Opcode::CountTo, .a = counter, .b = end}, true,
      [&](Label& exit) { jump_if_less(Place::of_register(counter), outline.end, false, exit); },
      [&] {
        out_.store(variable, Place::of_register(counter), 1);
        run_all(outline.body);
      });
}

void FunctionCompiler::each_loop(const Node& node) {
  const Definition& definition = *compilation_.facts.definition(node);
  const Register array = push(*node.children[0]);
  const Register counter = out_.in_registers(Place::of_constant(0));
  const uint32_t local = node.variable->index;
  const LoopOutline outline{.body = statements_of(node.children[1]),
                            .element = node.variable,
                            .end = Place::of_register(array),
                            .is_for = true,
                            .exposes_variable = definition.reassigned || definition.escapes()};
  const auto test = [&](Label& exit) {
    const Register length = out_.take(1);
    out_.emit({.op = Opcode::Length, .a = length, .b = array});
    jump_if_less(Place::of_register(counter), Place::of_register(length), false, exit);
  };
  counted_loop(outline, {.op = Opcode::CountToLength, .a = counter, .b = array}, true, test, [&] {
    const Place found = element(node, outline.end, counter);
    const bool is_view =
        may_be_view(node, *node.variable) && plan_view(compilation_, *node.variable, nullptr, outline.body);
    if (!is_view)
      out_.store(active_->homes[local], found,
                 compilation_.shapes[compilation_.shape(*node.children[0]).element].width);
    active_->locals[local] = is_view ? found : active_->homes[local];
    run_all(outline.body);
    active_->locals[local] = active_->homes[local];
  });
}

void FunctionCompiler::leave_pass(const Node& node) {
  if (loop_ == nullptr) throw Refusal{Code::Misplaced, node.range, "this is not in the body of a loop", {}};
  if (node.kind == NodeKind::Break) return out_.jump({.op = Opcode::Jump}, loop_->exit);
  out_.jump({.op = loop_->counts ? Opcode::Jump : Opcode::Loop}, loop_->next);
}

}  // namespace mote::script
