// Turns one function into instructions. Its parts are in expressions.cpp, conditions.cpp, statements.cpp,
// loops.cpp and calls.cpp.
#pragma once

#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "script/compiler/emitter.h"
#include "script/compiler/lane_compiler.h"
#include "script/compiler/primitives.h"

namespace mote::script {

class FunctionCompiler {
 public:
  explicit FunctionCompiler(Compilation& compilation) : compilation_(compilation), out_(compilation) {}

  Routine compile(const lang::Function& function);

 private:
  // The function, or one that is being inlined into it.
  struct Activation {
    const lang::Function* function = nullptr;
    const Activation* outer = nullptr;
    std::vector<Place> homes;   // Each local's registers, or the argument that it stands for.
    std::vector<Place> locals;  // The same, or the element that it is a view of.
    uint32_t depth = 0;         // Of inlined calls that the user can see.
    Register result = 0;        // If inlined.
    Label end;
  };

  struct Loop {
    Label exit;
    Label next;  // The `continue`s.
    bool counts = false;
  };

  // What an assignment writes: a place, or part of an element that is yet to be looked up.
  struct Target {
    const Node* root = nullptr;
    Place place;  // For an element, the array.
    Register index = 0;
    uint32_t offset = 0;  // Within an element.
  };

  // While it lives, instructions come from the node, and registers taken are temporary.
  class Within {
   public:
    Within(FunctionCompiler& compiler, const Node& node)
        : out_(compiler.out_), temporaries_(out_), before_(std::exchange(out_.origin.range, node.range)) {}
    ~Within() { out_.origin.range = before_; }
    Within(const Within&) = delete;
    Within& operator=(const Within&) = delete;

   private:
    Emitter& out_;
    Emitter::Temporaries temporaries_;
    Range before_;
  };

  // expressions.cpp
  std::optional<Slot> constant(const Node& node, int depth = 0);
  // Where the value is, with as little copying as will do. It stays there until something changes.
  Place locate(const Node& node);
  // The same, but it also stays there while the `later` nodes are evaluated.
  Place hold(const Node& node, Nodes later);
  std::vector<Place> hold_all(Nodes nodes);
  // If the value has more than one part, nothing in the node may read `to`. New objects go to `arena`.
  void evaluate(const Node& node, Register to, Lifetime arena = Lifetime::Frame);
  // Into new registers, side by side.
  Register push(const Node& node, Lifetime arena = Lifetime::Frame);
  Register push_all(Nodes nodes);
  Place element(const Node& index_node, Place array, Register index);
  void read_index(const Node& node, Register to);
  void negate(const Node& node, Register to);
  void binary(const Node& node, Register to, Lifetime arena);
  bool add_product(const Node& addend, const Node& product, Register to);
  void arithmetic(Operator op, const Node& typed, Register to, Place left, Place right, Lifetime arena);
  void apply(const Primitive& primitive, Register to, std::vector<Place> operands);
  void convert(const Node& node, Register to);
  void construct(const Node& node, Register to, Lifetime arena);
  void construct_array(const Node& node, Register to, Lifetime arena);
  void replace_member(const Node& node, Register to, Lifetime arena);
  void interpolate(const Node& node, Register to, Lifetime arena);

  // conditions.cpp
  void jump_if(const Node& condition, bool outcome, Label& label);
  void jump_if_compared(const Node& comparison, bool outcome, Label& label);
  void jump_if_equal(Place left, Place right, bool outcome, Label& label);
  void jump_if_less(Place left, Place right, bool outcome, Label& label);
  void jump_if_floats(Operator op, Place left, Place right, bool outcome, Label& label);
  void truth_value(const Node& condition, Register to);
  void choose(const Node& node, Register to, Lifetime arena);

  // statements.cpp
  void run(const Node& node);
  // `finish` takes the last statement.
  template <class Finish>
  void block(Nodes statements, Finish finish);
  void run_all(Nodes statements);
  void evaluate_block(const Node& node, Register to, Lifetime arena);
  bool open_view(const Node& statement, Nodes rest);
  bool may_be_view(const Node& defining, const lang::Variable& variable);
  void write_back(const Node& value, Register element);
  void assign(const Node& node);
  Target target_of(const Node& place, const Node& value);
  Place look_up(const Target& target);
  void write(const Target& target, const Node& typed, Place value);
  void write_global(uint32_t slot, const Node& typed, Place value, NativeFunction store, Lifetime arena);
  void declare(const Node& node);
  void give_back(const Node* value);

  // loops.cpp
  void while_loop(const Node& node);
  void range_loop(const Node& node);
  void each_loop(const Node& node);
  void leave_pass(const Node& node);
  Instruction count_toward(const Node& bound, Register counter);
  template <class Test, class Body>
  void counted_loop(LoopOutline outline, Instruction count, bool continue_counts, Test test, Body body);
  void charge_passes(const Label& ends, size_t head, uint32_t steps);

  // calls.cpp
  void enter(Activation& activation);
  void call(const Node& node, Register to, Lifetime arena);
  bool should_inline(const lang::Function& function);
  void call_inline(const Node& node, Register to, Lifetime arena);
  void call_builtin(const Node& node, Register to, Lifetime arena);

  Compilation& compilation_;
  Emitter out_;
  Activation* active_ = nullptr;
  Loop* loop_ = nullptr;
  std::unordered_map<const Node*, Register> write_backs_;  // With the register that locates the element.
  uint32_t nodes_inlined_ = 0;                             // Into the outermost call that is being inlined.
};

}  // namespace mote::script
