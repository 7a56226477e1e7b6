#pragma once

#include <vector>

#include "script/compiler/compilation.h"
#include "script/native.h"

namespace mote::script {

// A place in the code that jumps go forward to.
struct Label {
  std::vector<size_t> jumps;
};

// Writes one function's instructions, and hands out its registers like a stack.
class Emitter {
 public:
  // Gives back the registers taken while it lived.
  class Temporaries {
   public:
    explicit Temporaries(Emitter& emitter) : emitter_(emitter), top_(emitter.top_) {}
    ~Temporaries() { emitter_.top_ = top_; }
    Temporaries(const Temporaries&) = delete;
    Temporaries& operator=(const Temporaries&) = delete;

   private:
    Emitter& emitter_;
    uint32_t top_;
  };

  explicit Emitter(Compilation& compilation) : compilation_(compilation) {}

  Origin origin;  // Of what is emitted next.

  Register take(uint32_t count);
  Register top() const { return static_cast<Register>(top_); }
  uint32_t most_registers() const { return most_; }

  size_t here() const { return compilation_.code.size(); }
  size_t emit(const Instruction& instruction);
  void jump(const Instruction& instruction, Label& label) { label.jumps.push_back(emit(instruction)); }
  void aim(size_t jump, size_t target);
  void bind(const Label& label);
  // Holds a place that may be filled later. It costs no steps.
  size_t reserve();

  void load(Register to, Place from, uint32_t width = 1);
  void store(Place to, Place from, uint32_t width);
  // Copies only if it is not in registers already.
  Register in_registers(Place place, uint32_t width = 1);
  // Calls a native whose arguments are the registers from `arguments` up to the top.
  void call(NativeFunction native, Register result, Register arguments, ShapeId shape,
            Lifetime arena = Lifetime::Frame, Register extra = 0);
  void call(PureFunction pure, Register result, std::span<const Place> arguments);

 private:
  Compilation& compilation_;
  uint32_t top_ = 0;
  uint32_t most_ = 1;
};

constexpr Register after(Register first, uint32_t slots) { return static_cast<Register>(first + slots); }

}  // namespace mote::script
