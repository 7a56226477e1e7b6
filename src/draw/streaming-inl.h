// Writing memory past the caches. It is included once for each instruction set.
#if defined(MOTE_DRAW_STREAMING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_DRAW_STREAMING_INL_H
#undef MOTE_DRAW_STREAMING_INL_H
#else
#define MOTE_DRAW_STREAMING_INL_H
#endif

#include <bit>
#include <cstring>

#include "draw/vector_columns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mote::draw::HWY_NAMESPACE {

// Elsewhere Highway's Stream is a plain store.
inline constexpr bool kCanStream = HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128;

inline constexpr size_t kLineWords = 16;

HWY_INLINE size_t words_into_line(const uint32_t* place) {
  return std::bit_cast<uintptr_t>(place) / 4 % kLineWords;
}

// Words that wait here go out in whole cache lines, which then need not be read first. Only the ragged ends
// are stored as usual.
template <size_t kMostWords>
class Spout {
 public:
  explicit Spout(uint32_t* out) : out_(out), begin_(words_into_line(out)), end_(begin_) {}

  // Room for kMostWords.
  uint32_t* next() { return words_.data() + end_; }

  // So many have been written there.
  HWY_INLINE void pour(size_t count) {
    end_ += count;
    const size_t whole = end_ - end_ % kLineWords;
    if (whole == 0) return;
    size_t at = 0;
    uint32_t* out = out_;
    if (begin_ != 0) {
      at = kLineWords;
      out = std::copy(words_.data() + begin_, words_.data() + at, out);
    }
    for (; at < whole; at += kLineWords, out += kLineWords) {
      HWY_UNROLL(4)
      for (size_t i = 0; i < kLineWords; i += kVectorLanes)
        hn::Stream(hn::Load(kWords, &words_[at + i]), kWords, out + i);
    }
    std::memcpy(words_.data(), &words_[whole], 4 * kLineWords);
    out_ = out;
    begin_ = 0;
    end_ -= whole;
  }

  void finish() const { std::copy(words_.data() + begin_, words_.data() + end_, out_); }

 private:
  alignas(64) std::array<uint32_t, kMostWords + 2 * kLineWords> words_;
  uint32_t* out_;
  size_t begin_;
  size_t end_;
};

}  // namespace mote::draw::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
