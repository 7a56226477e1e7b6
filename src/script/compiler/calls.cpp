#include <algorithm>

#include "script/builtins.h"
#include "script/compiler/function_compiler.h"
#include "script/operators.h"

namespace mote::script {
namespace {

// Sizes in nodes. Past the last two, calls stay calls, so a program cannot grow by doubling.
constexpr uint32_t kLargestInlined = 80;
constexpr uint32_t kLargestInlinedFromPrelude = 200;
constexpr uint32_t kMostInlinedAtOneCall = 600;
constexpr size_t kMostInstructionsToInlineInto = 200'000;
constexpr uint32_t kMostRegistersToInline = 64;

// The shape that a native is told of: `T` if its signature has an array of them, else its first argument's.
ShapeId shape_for_builtin(Compilation& compilation, const Node& call) {
  const std::string_view signature = lang::row(call.builtin).signature;
  if (signature.ends_with("-> []T")) return compilation.shape(call).element;
  if (signature.starts_with("(array: []T")) return compilation.shape(*call.children[0]).element;
  return call.children.empty() ? kByteShape : compilation.shape_id(*call.children[0]);
}

// Whether it is a new array that shares nothing which can change.
bool is_fresh(const Node& node) {
  return node.kind == NodeKind::CallBuiltin && lang::row(node.builtin).signature.ends_with("-> []T");
}

}  // namespace

Routine FunctionCompiler::compile(const lang::Function& function) {
  const bool is_top_level = &function == compilation_.module.top_level;
  const std::string_view name = is_top_level ? "the top level" : compilation_.arena.text(function.name);
  const size_t entry = out_.here();
  out_.origin = {function.range, static_cast<uint32_t>(compilation_.sites.size())};
  compilation_.sites.push_back({.function = name, .in_prelude = function.in_prelude});

  Activation activation{.function = &function};
  enter(activation);
  give_back(function.body);
  return {.name = name,
          .entry = static_cast<uint32_t>(entry),
          .registers = out_.most_registers(),
          .steps = compilation_.steps_between(entry, out_.here())};
}

// Gives registers to the locals that have no home yet.
void FunctionCompiler::enter(Activation& activation) {
  const lang::Function& function = *activation.function;
  const FunctionFacts& facts = compilation_.facts.of(function);
  for (const lang::Variable* local : function.locals.subspan(activation.homes.size())) {
    const uint32_t width = compilation_.shapes[compilation_.shapes.of(local->type, local->range)].width;
    const Register home = out_.take(width);
    if (local->index >= function.parameter_count && facts.entry[local->index].read) {
      out_.load(home, Place::of_constant(0), width);
    }
    activation.homes.push_back(Place::of_register(home));
  }
  activation.locals = activation.homes;
  active_ = &activation;
}

void FunctionCompiler::call(const Node& node, Register to, Lifetime arena) {
  const lang::Function& function = *node.function;
  if (function.body == nullptr) {
    const auto index = static_cast<Register>(compilation_.extern_indices.at(&function));
    return out_.call(kCallable<call_extern>.native, to, push_all(node.children), kByteShape, arena, index);
  }
  if (should_inline(function)) return call_inline(node, to, arena);

  const Register frame = push_all(node.children);
  out_.emit({.op = Opcode::Call,
             .a = frame,
             .d = static_cast<Register>(active_->depth + 1),
             .k = compilation_.routine_index(function)});
  out_.take(compilation_.width(node));
  out_.load(to, Place::of_register(frame), compilation_.width(node));
}

bool FunctionCompiler::should_inline(const lang::Function& function) {
  const FunctionFacts& facts = compilation_.facts.of(function);
  if (active_->outer == nullptr) nodes_inlined_ = 0;
  if (facts.loops || facts.nodes > (function.in_prelude ? kLargestInlinedFromPrelude : kLargestInlined) ||
      nodes_inlined_ + facts.nodes > kMostInlinedAtOneCall || out_.here() > kMostInstructionsToInlineInto ||
      std::ranges::count(facts.callees, &function) > 0) {
    return false;
  }
  for (const Activation* activation = active_; activation != nullptr; activation = activation->outer) {
    if (activation->function == &function) return false;
  }
  uint32_t registers = 0;
  for (const lang::Variable* local : function.locals)
    registers += compilation_.shapes[compilation_.shapes.of(local->type, local->range)].width;
  nodes_inlined_ += facts.nodes;
  return registers <= kMostRegistersToInline;
}

void FunctionCompiler::call_inline(const Node& node, Register to, Lifetime arena) {
  const lang::Function& function = *node.function;
  Activation* const caller = active_;
  Activation activation{.function = &function,
                        .outer = caller,
                        .homes = hold_all(node.children),
                        .depth = caller->depth + (function.in_prelude ? 0 : 1),
                        .result = to};
  // A parameter is just another name for its argument, unless either may change.
  for (size_t i = 0; i < activation.homes.size(); ++i) {
    Place& home = activation.homes[i];
    if (compilation_.facts.of(function).entry[i].reassigned || home.is(Place::Kind::Global) ||
        (home.is(Place::Kind::Field) && compilation_.facts.disturbs_heap(function))) {
      const uint32_t width = compilation_.width(*node.children[i]);
      const Register copy = out_.take(width);
      out_.load(copy, home, width);
      home = Place::of_register(copy);
    }
  }

  const uint32_t site = std::exchange(out_.origin.site, static_cast<uint32_t>(compilation_.sites.size()));
  compilation_.sites.push_back(
      {compilation_.arena.text(function.name), function.in_prelude, site, node.range});
  enter(activation);
  if (function.result->kind == TypeKind::Void) {
    run(*function.body);
  } else {
    evaluate(*function.body, to, arena);
  }
  out_.bind(activation.end);
  out_.origin.site = site;
  active_ = caller;
}

void FunctionCompiler::call_builtin(const Node& node, Register to, Lifetime arena) {
  const Callable& function = callable(node.builtin);
  if (node.builtin == lang::Builtin::Abs) {
    return apply(builtin_primitive(lang::Builtin::BitAnd), to,
                 {locate(*node.children[0]), Place::of_constant(~kSignBit)});
  }
  if (function.pure != nullptr) return apply(builtin_primitive(node.builtin), to, hold_all(node.children));

  // A new array that is to be copied is made where the copy would go, since the frame arena may be too small.
  const bool persists = node.builtin == lang::Builtin::PersistCopy;
  if ((persists || node.builtin == lang::Builtin::CopyToScript) && is_fresh(*node.children[0])) {
    return evaluate(*node.children[0], to,
                    std::max(arena, persists ? Lifetime::Persistent : Lifetime::Script));
  }
  const Register arguments = push_all(node.children);
  out_.call(function.native, to, arguments, shape_for_builtin(compilation_, node), arena);
}

}  // namespace mote::script
