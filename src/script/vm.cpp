#include <algorithm>
#include <cmath>

#include "script/arithmetic.h"
#include "script/costs.h"
#include "script/runtime.h"

namespace mote::script {
namespace {

[[noreturn]] void trap_division(int64_t divisor) {
  if (divisor == 0)
    throw Trap("integer division by zero").with_hint("check the divisor first, or use floats");
  throw Trap("integer overflow: the smallest int divided by -1 has no int result");
}

[[noreturn]] void trap_too_deep(const Limits& limits) {
  throw Trap("calls nest too deep: more than ", int64_t{limits.depth}, " levels")
      .with_hint("look for a recursion that never ends");
}

const Instruction* jump_of(const Instruction* ip) {
  return reinterpret_cast<const Instruction*>(reinterpret_cast<const char*>(ip) + ip->x);
}

// Rows are short, so a plain loop beats a call to memmove.
void move_slots(Slots to, Slots from, size_t count, int64_t& work) {
  work -= static_cast<int64_t>(count / 2);
  for (size_t i = 0; i < count; ++i) to[i] = from[i];
}

constexpr int64_t kOpcodeWork[]{
#define MOTE_OPCODE(name, work) work,
#include "script/opcodes.def"
#undef MOTE_OPCODE
};

Slot charged(Slot a, Slot b, double result, int64_t& work) {
  if (is_denormal(a) || is_denormal(b) || is_denormal(slot_of(result))) [[unlikely]] {
    work -= kDenormalWork;
  }
  return slot_of(result);
}

Slot product(Slot a, Slot b, int64_t& work) { return charged(a, b, as_float(a) * as_float(b), work); }
Slot quotient(Slot a, Slot b, int64_t& work) { return charged(a, b, as_float(a) / as_float(b), work); }

void note_bytes_in_use(Runtime& runtime) {
  const Heap& heap = runtime.heap;
  runtime.reads.set_bytes_in_use(heap.bytes_in_use(Lifetime::Script) +
                                 heap.bytes_in_use(Lifetime::Persistent));
}

}  // namespace

#define MOTE_WORK(name) work -= kOpcodeWork[static_cast<size_t>(Opcode::name)];
#if defined(__GNUC__)
#define MOTE_HANDLE(name) handle_##name : MOTE_WORK(name)
#define MOTE_DISPATCH() goto* kHandlers[static_cast<size_t>(ip->op)]
#else
#define MOTE_HANDLE(name) \
  case Opcode::name: MOTE_WORK(name)
#define MOTE_DISPATCH() goto dispatch
#endif

// A handler that does one thing and goes on to the next instruction.
#define MOTE_DO(name, ...) \
  MOTE_HANDLE(name) {      \
    __VA_ARGS__;           \
    ++ip;                  \
    MOTE_DISPATCH();       \
  }

// Two dispatches keep this a branch, which the processor can run ahead of, instead of a conditional move.
#define MOTE_JUMP_IF(condition) \
  if (condition) {              \
    ip = jump_of(ip);           \
    MOTE_DISPATCH();            \
  }                             \
  ++ip;                         \
  MOTE_DISPATCH()

#define MOTE_COMPARE(name, comparison) \
  MOTE_HANDLE(name) { MOTE_JUMP_IF(static_cast<Register>(comparison) == ip->d); }

#define MOTE_CHARGE()                    \
  steps -= as_int(ip->k);                \
  if ((steps | work) < 0) [[unlikely]] { \
    goto too_long;                       \
  }

// Declares `name`, the place in the heap of element `c` of an array.
#define MOTE_LOCATE(name, handle, offset)        \
  const Object& array = object_at(heap, handle); \
  if (r[ip->c] >= array.length) [[unlikely]] {   \
    bad_length = array.length;                   \
    goto bad_index;                              \
  }                                              \
  const size_t name = size_t{array.data} * kUnitSlots + (offset)

#define MOTE_READ(slot) \
  if (runtime.reads.matter()) work -= runtime.reads.work_of_read(slot)

#define MOTE_SAVE() \
  (runtime.at = ip, runtime.caller = caller, runtime.budget.left = steps, runtime.budget.work_left = work)
#define MOTE_F(field) as_float(r[ip->field])
#define MOTE_I(field) as_int(r[ip->field])
#define MOTE_ELEMENT_SLOT() heap[r[ip->b] + static_cast<size_t>(ip->x) * kTile]

// One function, so that its state stays in the processor's registers.
void execute(Runtime& runtime, const Routine& routine) {
  const Instruction* ip = &runtime.program().code[routine.entry];
  Slot* r = runtime.stack.data();
  Slot* const heap = runtime.heap.memory();
  Slot* const globals = runtime.running.globals.data();
  Caller* caller = runtime.callers.data();
  int64_t steps = runtime.budget.left;
  int64_t work = runtime.budget.work_left;
  uint32_t bad_length = 0;
  note_bytes_in_use(runtime);
  runtime.reads.forget();

#if defined(__GNUC__)
  static const void* const kHandlers[] = {
#define MOTE_OPCODE(name, work) &&handle_##name,
#include "script/opcodes.def"
#undef MOTE_OPCODE
  };
  MOTE_DISPATCH();
#else
dispatch:
  switch (ip->op)
#endif
  // clang-format off
  {
    MOTE_DO(Move, r[ip->a] = r[ip->b])
    MOTE_DO(Moves, move_slots({r + ip->a}, {r + ip->b}, ip->c, work))
    MOTE_DO(Constant, r[ip->a] = ip->k)
    MOTE_DO(Zeros, std::fill_n(r + ip->a, ip->c, 0); work -= ip->c / 4)
    MOTE_DO(LoadGlobal, r[ip->a] = globals[ip->x])
    MOTE_DO(LoadGlobals, move_slots({r + ip->a}, {globals + ip->x}, ip->c, work))
    MOTE_DO(StoreGlobal, globals[ip->x] = r[ip->a])
    MOTE_DO(StoreGlobals, move_slots({globals + ip->x}, {r + ip->a}, ip->c, work))

    MOTE_DO(AddInt, r[ip->a] = r[ip->b] + r[ip->c])
    MOTE_DO(SubtractInt, r[ip->a] = r[ip->b] - r[ip->c])
    MOTE_DO(MultiplyInt, r[ip->a] = r[ip->b] * r[ip->c])
    MOTE_DO(DivideInt,
      if (!can_divide(MOTE_I(b), MOTE_I(c))) goto bad_division;
      r[ip->a] = slot_of(MOTE_I(b) / MOTE_I(c)))
    MOTE_DO(RemainderInt,
      if (!can_divide(MOTE_I(b), MOTE_I(c))) goto bad_division;
      r[ip->a] = slot_of(MOTE_I(b) % MOTE_I(c)))
    MOTE_DO(BitAnd, r[ip->a] = r[ip->b] & r[ip->c])
    MOTE_DO(BitOr, r[ip->a] = r[ip->b] | r[ip->c])
    MOTE_DO(BitXor, r[ip->a] = r[ip->b] ^ r[ip->c])
    MOTE_DO(AddIntK, r[ip->a] = r[ip->b] + ip->k)
    MOTE_DO(MultiplyIntK, r[ip->a] = r[ip->b] * ip->k)
    MOTE_DO(DivideIntK, r[ip->a] = slot_of(MOTE_I(b) / as_int(ip->k)))
    MOTE_DO(RemainderIntK, r[ip->a] = slot_of(MOTE_I(b) % as_int(ip->k)))
    MOTE_DO(BitAndK, r[ip->a] = r[ip->b] & ip->k)
    MOTE_DO(BitXorK, r[ip->a] = r[ip->b] ^ ip->k)

    MOTE_DO(Add, r[ip->a] = slot_of(MOTE_F(b) + MOTE_F(c)))
    MOTE_DO(Subtract, r[ip->a] = slot_of(MOTE_F(b) - MOTE_F(c)))
    MOTE_DO(Multiply, r[ip->a] = product(r[ip->b], r[ip->c], work))
    MOTE_DO(Divide, r[ip->a] = quotient(r[ip->b], r[ip->c], work))
    MOTE_DO(Min, r[ip->a] = slot_of(smaller(MOTE_F(b), MOTE_F(c))))
    MOTE_DO(Max, r[ip->a] = slot_of(larger(MOTE_F(b), MOTE_F(c))))
    MOTE_DO(AddK, r[ip->a] = slot_of(MOTE_F(b) + as_float(ip->k)))
    MOTE_DO(SubtractK, r[ip->a] = slot_of(MOTE_F(b) - as_float(ip->k)))
    MOTE_DO(MultiplyK, r[ip->a] = product(r[ip->b], ip->k, work))
    MOTE_DO(DivideK, r[ip->a] = quotient(r[ip->b], ip->k, work))
    MOTE_DO(AddField, r[ip->a] = slot_of(as_float(MOTE_ELEMENT_SLOT()) + MOTE_F(c)))
    MOTE_DO(SubtractField, r[ip->a] = slot_of(as_float(MOTE_ELEMENT_SLOT()) - MOTE_F(c)))
    MOTE_DO(MultiplyField, r[ip->a] = product(MOTE_ELEMENT_SLOT(), r[ip->c], work))
    MOTE_DO(AddProduct, r[ip->a] = slot_of(MOTE_F(b) + as_float(product(r[ip->c], r[ip->d], work))))
    MOTE_DO(AddProductField,
      r[ip->a] = slot_of(as_float(MOTE_ELEMENT_SLOT()) + as_float(product(r[ip->c], r[ip->d], work))))
    MOTE_DO(Sqrt, r[ip->a] = charged(r[ip->b], 0, std::sqrt(MOTE_F(b)), work))
    MOTE_DO(ToFloat, r[ip->a] = slot_of(static_cast<double>(MOTE_I(b))))
    MOTE_DO(ToInt, r[ip->a] = slot_of(to_int64(MOTE_F(b))))
    MOTE_DO(Pure,
      const Slot result = ip->pure(r[ip->b], r[ip->c], r[ip->d], r[ip->e]);
      work -= work_of_call(std::bit_cast<CallCost>(ip->x), r[ip->b], r[ip->c], result, runtime.progress.touched);
      if (work < 0) goto too_long;
      r[ip->a] = result)

    MOTE_DO(Length, r[ip->a] = object_at(heap, r[ip->b]).length)
    MOTE_DO(Byte,
      MOTE_LOCATE(text, r[ip->b], 0); MOTE_READ(text + r[ip->c] / sizeof(Slot));
      r[ip->a] = reinterpret_cast<const unsigned char*>(heap + text)[r[ip->c]])
    MOTE_DO(Element,
      MOTE_LOCATE(at, r[ip->b], element_offset(r[ip->c], ip->d)); MOTE_READ(at); r[ip->a] = at)
    MOTE_DO(GlobalElement,
      MOTE_LOCATE(at, globals[ip->x], element_offset(r[ip->c], ip->d)); MOTE_READ(at); r[ip->a] = at)
    MOTE_DO(Get, MOTE_LOCATE(at, r[ip->b], r[ip->c]); MOTE_READ(at); r[ip->a] = heap[at])
    MOTE_DO(GlobalGet, MOTE_LOCATE(at, globals[ip->x], r[ip->c]); MOTE_READ(at); r[ip->a] = heap[at])
    MOTE_DO(Set, MOTE_LOCATE(at, r[ip->b], r[ip->c]); heap[at] = r[ip->a])
    MOTE_DO(GlobalSet, MOTE_LOCATE(at, globals[ip->x], r[ip->c]); heap[at] = r[ip->a])
    MOTE_DO(LoadField, r[ip->a] = MOTE_ELEMENT_SLOT())
    MOTE_DO(LoadFields, move_slots({r + ip->a}, {&MOTE_ELEMENT_SLOT(), kTile}, ip->c, work))
    MOTE_DO(StoreField, MOTE_ELEMENT_SLOT() = r[ip->a])
    MOTE_DO(StoreFields, move_slots({&MOTE_ELEMENT_SLOT(), kTile}, {r + ip->a}, ip->c, work))
    MOTE_DO(StoreThree,
      Slot* const element = heap + r[ip->b];
      const Slot offsets = ip->k;
      element[offsets & 0xffff] = r[ip->a];
      element[(offsets >> 16) & 0xffff] = r[ip->c];
      element[offsets >> 32] = r[ip->d])

    MOTE_HANDLE(Jump) { ip = jump_of(ip); MOTE_DISPATCH(); }
    MOTE_COMPARE(IfEqualInt, r[ip->a] == r[ip->b])
    MOTE_COMPARE(IfLessInt, MOTE_I(a) < MOTE_I(b))
    MOTE_COMPARE(IfEqualIntK, r[ip->a] == ip->k)
    MOTE_COMPARE(IfLessIntK, MOTE_I(a) < as_int(ip->k))
    MOTE_COMPARE(IfEqualField, heap[r[ip->a] + size_t{ip->b} * kTile] == ip->k)
    MOTE_COMPARE(IfEqual, MOTE_F(a) == MOTE_F(b))
    MOTE_COMPARE(IfLess, MOTE_F(a) < MOTE_F(b))
    MOTE_COMPARE(IfLessEqual, MOTE_F(a) <= MOTE_F(b))
    MOTE_COMPARE(IfLessK, MOTE_F(a) < as_float(ip->k))
    MOTE_COMPARE(IfLessEqualK, MOTE_F(a) <= as_float(ip->k))
    MOTE_COMPARE(IfGreaterK, MOTE_F(a) > as_float(ip->k))
    MOTE_COMPARE(IfGreaterEqualK, MOTE_F(a) >= as_float(ip->k))

    MOTE_HANDLE(Loop) { MOTE_CHARGE() ip = jump_of(ip); MOTE_DISPATCH(); }
    MOTE_HANDLE(Count) { MOTE_CHARGE() ++r[ip->a]; ip = jump_of(ip); MOTE_DISPATCH(); }
    MOTE_HANDLE(CountTo) { MOTE_CHARGE() ++r[ip->a]; MOTE_JUMP_IF(MOTE_I(a) < MOTE_I(b)); }
    MOTE_HANDLE(CountToLength) {
      MOTE_CHARGE() MOTE_JUMP_IF(as_int(++r[ip->a]) < object_at(heap, r[ip->b]).length);
    }
    MOTE_HANDLE(CountToGlobalLength) {
      MOTE_CHARGE() MOTE_JUMP_IF(as_int(++r[ip->a]) < object_at(heap, globals[ip->b]).length);
    }
    MOTE_DO(Lanes,
      if ((r[ip->a] & (kSignBit | (kTile - 1))) == 0) {
        const LaneLoop& loop = runtime.program().lane_loops[ip->k];
        const LaneMachine machine{&runtime.lane_kernels, runtime.lane_scratch, heap, globals, r,
                                  &runtime.budget.work_left, &runtime.progress.touched};
        runtime.budget.work_left = work;
        const uint64_t passes = run_lane_loop(loop, machine, r[ip->a], slot_of(steps));
        work = runtime.budget.work_left;
        r[ip->a] += passes;
        steps -= as_int(passes * loop.steps);
        runtime.progress.lane_passes += passes;
      })

    MOTE_HANDLE(Call) {
      MOTE_CHARGE()
      if (runtime.callers.data() + runtime.callers.size() - caller <= ip->d) goto too_deep;
      if (runtime.reached - r < ip->a + ip->b) [[unlikely]] {
        MOTE_SAVE();
        runtime.reach(r, size_t{ip->a} + ip->b);
      }
      caller += ip->d;
      *caller = {ip, r};
      r += ip->a;
      ip = jump_of(ip);
      MOTE_DISPATCH();
    }
    MOTE_HANDLE(Return) {
      r[0] = r[ip->a];
      if (ip->c > 1) move_slots({r + 1}, {r + ip->a + 1}, ip->c - 1U, work);
      if (caller->call == nullptr) {
        MOTE_SAVE();
        return;
      }
      ip = caller->call;
      r = caller->registers;
      caller -= ip->d;
      ++ip;
      MOTE_DISPATCH();
    }
    MOTE_DO(Native,
      work -= ip->e - ip->b;
      MOTE_SAVE();
      runtime.heap.set_roots({runtime.stack.data(), r + ip->e});
      Call call{runtime, runtime.heap, runtime.budget, *ip, r};
      ip->native(call);
      note_bytes_in_use(runtime);
      steps = runtime.budget.left;
      work = runtime.budget.work_left)
  }
  // clang-format on

bad_index:
  MOTE_SAVE();
  trap_bad_index(MOTE_I(c), bad_length);
bad_division:
  MOTE_SAVE();
  trap_division(MOTE_I(c));
too_deep:
  MOTE_SAVE();
  trap_too_deep(runtime.limits);
too_long:
  MOTE_SAVE();
  runtime.budget.trap();
}

}  // namespace mote::script
