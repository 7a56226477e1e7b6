#include <hwy/aligned_allocator.h>
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include <array>
#include <cstring>
#include <numbers>

#include "draw/atlas.h"
#include "peers/by_hand.h"

HWY_BEFORE_NAMESPACE();
namespace mote::bench::MOTE_PEER_SET {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#ifdef MOTE_PEER_TARGET
static_assert(HWY_TARGET == MOTE_PEER_TARGET,
              "the compiler's flags do not give the peers their instruction set");
#endif

template <bool kWritesQuads>
class HighwayFountain final : public Native {
 public:
  explicit HighwayFountain(int alive) : per_tick_(alive / 90.0) {
    for (auto& column : columns_) column = hwy::AllocateAligned<float>(static_cast<size_t>(alive) * 2 + 256);
    if constexpr (kWritesQuads) {
      quads_.resize(static_cast<size_t>(alive) * 2 + 256);
      const auto steps = [](float share) { return static_cast<uint16_t>(std::lround(share * UINT16_MAX)); };
      for (size_t size = 0; size < blanks_.size(); ++size) {
        const auto [least, most] = draw::kStockSheet.sizes(draw::Stock::Disc)[size];
        const draw::Rgba white = draw::to_bytes(kWhite);
        blanks_[size] = {
            {}, {}, {steps(least.x), steps(least.y), steps(most.x), steps(most.y)}, white, white};
      }
    }
  }

  Census census() override {
    if constexpr (kWritesQuads) return census_of(std::span(quads_).first(count_));
    Census census;
    for (size_t i = 0; i < count_; ++i) census.add(columns_[kX][i], columns_[kY][i]);
    return census;
  }

 private:
  enum Column { kX, kY, kVx, kVy, kDone, kStep, kSize, kColumns };
  using Floats = hn::ScalableTag<float>;
  using Words = hn::RebindToUnsigned<Floats>;
  using Vector = hn::Vec<Floats>;

  static Vector all(float value) { return hn::Set(Floats(), value); }

  Vector random(float low, float high) {
    const Words words;
    auto x = hn::Iota(words, counter_);
    counter_ += static_cast<uint32_t>(hn::Lanes(words));
    x = hn::Mul(hn::Xor(x, hn::ShiftRight<16>(x)), hn::Set(words, 0x7feb352dU));
    x = hn::Mul(hn::Xor(x, hn::ShiftRight<15>(x)), hn::Set(words, 0x846ca68bU));
    const Vector unit =
        hn::ConvertTo(Floats(), hn::BitCast(hn::RebindToSigned<Floats>(), hn::ShiftRight<8>(x)));
    return hn::MulAdd(unit, all((high - low) * 0x1p-24F), all(low));
  }

  void spawn() {
    const Floats d;
    constexpr float kDegree = std::numbers::pi_v<float> / 180;
    owed_ += per_tick_;
    const auto born = static_cast<size_t>(owed_);
    owed_ -= static_cast<double>(born);
    for (size_t i = count_; i < count_ + born; i += hn::Lanes(d)) {
      const Vector speed = random(300, 900);
      const Vector angle = random(250 * kDegree, 290 * kDegree);
      for (const Column column : {kX, kY, kDone}) hn::StoreU(all(0), d, &columns_[column][i]);
      hn::StoreU(hn::Mul(speed, hn::Cos(d, angle)), d, &columns_[kVx][i]);
      hn::StoreU(hn::Mul(speed, hn::Sin(d, angle)), d, &columns_[kVy][i]);
      hn::StoreU(hn::Div(all(1), hn::Round(random(60, 120))), d, &columns_[kStep][i]);
    }
    count_ += born;
    hn::StoreU(all(1), d, &columns_[kDone][count_]);
  }

  // The first half of a quad is made in lanes, and the second is one of two.
  void write_quads(Vector x, Vector y, Vector size, draw::Quad* HWY_RESTRICT quads) const {
    const Words words;
    constexpr size_t kMostLanes = HWY_MAX_BYTES / sizeof(float);
    constexpr size_t kHalf = sizeof(draw::Quad) / 2;
    const auto half_float =
        hn::ShiftRight<13>(hn::Sub(hn::BitCast(words, size), hn::Set(words, (112U << 23) - 0x1000)));
    HWY_ALIGN std::array<uint32_t, 4 * kMostLanes> heads;
    HWY_ALIGN std::array<uint32_t, kMostLanes> pictures;
    hn::StoreInterleaved4(hn::BitCast(words, hn::Sub(x, all(kFountainCamera.x))),
                          hn::BitCast(words, hn::Sub(y, all(kFountainCamera.y))), half_float,
                          hn::ShiftLeft<16>(half_float), words, heads.data());
    hn::Store(hn::IfThenElseZero(hn::RebindMask(words, hn::Gt(size, all(2.5F))), hn::Set(words, 1)), words,
              pictures.data());
    for (size_t lane = 0; lane < hn::Lanes(words); ++lane) {
      auto* bytes = reinterpret_cast<char*>(quads + lane);
      std::memcpy(bytes, &heads[4 * lane], kHalf);
      std::memcpy(bytes + kHalf, reinterpret_cast<const char*>(&blanks_[pictures[lane]]) + kHalf, kHalf);
    }
  }

  uint64_t tick() override {
    spawn();
    const Floats d;
    std::array<float * HWY_RESTRICT, kColumns> at{};
    for (size_t c = 0; c < kColumns; ++c) at[c] = columns_[c].get();
    [[maybe_unused]] draw::Quad* const quads = quads_.data();
    size_t kept = 0;
    for (size_t i = 0, count = count_; i < count; i += hn::Lanes(d)) {
      const Vector done = hn::Load(d, at[kDone] + i);
      const Vector step = hn::Load(d, at[kStep] + i);
      const Vector vx = hn::Mul(hn::Load(d, at[kVx] + i), all(0.95F));
      const Vector vy = hn::Mul(hn::Add(hn::Load(d, at[kVy] + i), all(200.0F / 60)), all(0.95F));
      const Vector x = hn::MulAdd(vx, all(1.0F / 60), hn::Load(d, at[kX] + i));
      const Vector y = hn::MulAdd(vy, all(1.0F / 60), hn::Load(d, at[kY] + i));
      const auto store_all = [&](auto arranged) {
        hn::StoreU(arranged(x), d, at[kX] + kept);
        hn::StoreU(arranged(y), d, at[kY] + kept);
        hn::StoreU(arranged(vx), d, at[kVx] + kept);
        hn::StoreU(arranged(vy), d, at[kVy] + kept);
        hn::StoreU(arranged(hn::Add(done, step)), d, at[kDone] + kept);
        hn::StoreU(arranged(step), d, at[kStep] + kept);
        const Vector size = arranged(hn::NegMulAdd(done, all(3), all(3)));
        if constexpr (kWritesQuads) {
          write_quads(arranged(x), arranged(y), size, quads + kept);
        } else {
          hn::StoreU(size, d, at[kSize] + kept);
        }
      };
      const auto lives = hn::Lt(done, all(0.9999F));
      if (hn::AllTrue(d, lives)) {
        store_all([](Vector lanes) { return lanes; });
        kept += hn::Lanes(d);
      } else {
        const auto order =
            hn::IndicesFromVec(d, hn::Compress(hn::Iota(Words(), 0), hn::RebindMask(Words(), lives)));
        store_all([&](Vector lanes) { return hn::TableLookupLanes(lanes, order); });
        kept += hn::CountTrue(d, lives);
      }
    }
    return count_ = kept;
  }

  std::array<hwy::AlignedFreeUniquePtr<float[]>, kColumns> columns_;
  std::vector<draw::Quad> quads_;
  std::array<draw::Quad, 2> blanks_;
  size_t count_ = 0;
  double per_tick_;
  double owed_ = 0;
  uint32_t counter_ = 1;
};

}  // namespace

Entrant highway_fountain(int alive) { return std::make_unique<HighwayFountain<false>>(alive); }
Entrant highway_fountain_to_quads(int alive) { return std::make_unique<HighwayFountain<true>>(alive); }

}  // namespace mote::bench::MOTE_PEER_SET
HWY_AFTER_NAMESPACE();
