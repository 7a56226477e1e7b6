#include "kernel/ops.h"

#include <type_traits>
#include <utility>

#include "kernel/one_lane.h"

namespace mote::kernel {
namespace {

template <class T>
T from_word(uint32_t word) {
  if constexpr (std::is_same_v<T, one_lane::F>) {
    return std::bit_cast<float>(word);
  } else {
    return one_lane::wrapped(word);
  }
}

void to_words(float value, uint32_t* words) { words[0] = std::bit_cast<uint32_t>(value); }
void to_words(one_lane::I value, uint32_t* words) { words[0] = value.word(); }
void to_words(one_lane::M value, uint32_t* words) { words[0] = value ? ~0U : 0U; }
void to_words(one_lane::Point value, uint32_t* words) {
  to_words(value.x, words);
  to_words(value.y, words + 1);
}

template <class Result, class... Inputs>
void call_formula(Result (*formula)(Inputs...), const uint32_t* inputs, uint32_t* outputs) {
  [&]<size_t... kAt>(std::index_sequence<kAt...>) {
    to_words(formula(from_word<Inputs>(inputs[kAt])...), outputs);
  }(std::index_sequence_for<Inputs...>());
}

}  // namespace

bool evaluate(Op op, const uint32_t* inputs, uint32_t* outputs) {
  switch (op) {
#define MOTE_FORMULA(id, ...) \
  case Op::id: call_formula(one_lane::id, inputs, outputs); return true;
#define MOTE_LOOKUP(...)
#define MOTE_STEP(...)
#include "kernel/ops.def"
#undef MOTE_FORMULA
#undef MOTE_LOOKUP
#undef MOTE_STEP
    default: return false;
  }
}

}  // namespace mote::kernel
