// What stands between the stored particles and what is drawn of them: gliding, poses and ribbons.
#pragma once

#include <array>
#include <cstring>
#include <span>

#include "base/vector.h"
#include "kernel/program.h"
#include "sim/batch.h"
#include "sim/steering.h"

namespace mote::sim {

// Room for the columns of one batch that are not drawn as they are stored.
class Wardrobe {
 public:
  explicit Wardrobe(Memory* memory) : columns_(memory) {}

  void reserve() { columns_.resize(kColumns); }
  // Whatever it was last used for is forgotten.
  void begin() { used_ = 0; }

  // Replaces each of `count` lanes by `change(lane)`. With `same`, the first serves for all.
  template <class T, class Change>
  void alter(Column<T>& column, uint32_t count, bool same, Change change) {
    uint32_t* __restrict words = columns_[used_++].data();
    for (size_t lane = 0, lanes = same ? 1 : count; lane < lanes; ++lane)
      words[lane] = std::bit_cast<uint32_t>(static_cast<T>(change(lane)));
    column = {words, same ? 0U : 1U};
  }

  // The same for `change(before, now)` of two stored columns. Whole groups let the compiler use vectors.
  template <class T, class Change>
  void blend(Column<T> before, Column<T>& now, uint32_t count, Change change) {
    uint32_t* words = columns_[used_++].data();
    for (size_t first = 0; first < count; first += kernel::kGroupLanes) {
      std::array<uint32_t, kernel::kGroupLanes> group;
      for (size_t i = 0; i < group.size(); ++i)
        group[i] = std::bit_cast<uint32_t>(
            change(std::bit_cast<T>(before.words[first + i]), std::bit_cast<T>(now.words[first + i])));
      std::memcpy(words + first, group.data(), sizeof group);
    }
    now = {words, 1};
  }

 private:
  // Three looks that glide, four coordinates that ride, and fourteen columns that a pose changes.
  static constexpr size_t kColumns = 21;

  Vector<std::array<uint32_t, kernel::kMostLanes + kernel::kGroupLanes>> columns_;
  size_t used_ = 0;
};

void glide_looks(Batch& batch, const EarlierLooks& earlier, Wardrobe& wardrobe);
// Moves the lanes that are attached.
void shift_attached(Batch& batch, Vec2 shift, Wardrobe& wardrobe);
void apply_pose(Batch& batch, const Posture& posture, Wardrobe& wardrobe);

// Makes the ribbons of one particle type.
class Weaver {
 public:
  static constexpr size_t kMostTrail = 33;
  using Trail = std::span<const Column<Vec2>>;

  explicit Weaver(Memory* memory) : beads_(memory), strands_(memory), points_(memory) {}

  void reserve(size_t beads);

  // A ribbon for each lane, through where it was 1, 2... ticks ago.
  void weave_trails(const Batch& batch, Trail trail, const Posture& posture, const Terrain& terrain,
                    BatchVisitor& visitor);
  // A ribbon for each emitter, through its particles: add all the type's batches, then weave.
  void add_beads(const Batch& batch, const Terrain& terrain);
  void weave_beads(BatchVisitor& visitor);

 private:
  // What a ribbon takes from its first point.
  struct Head {
    uint32_t owner;
    Atom blend;
    int32_t frame;
  };
  struct Bead {
    RibbonPoint point;
    Atom blend;
    int32_t frame;
    bool drawn;
  };
  // Beads in a row that have one owner.
  struct Strand {
    uint32_t owner;
    uint32_t first;
    uint32_t end;
  };

  void take_type(const Batch& batch);
  void add_point(Vec2 position, float radius, Color color);
  void hand_over(const Head& head, BatchVisitor& visitor);

  Batch head_;
  Vector<Bead> beads_;
  Vector<Strand> strands_;
  Vector<RibbonPoint> points_;
};

struct ShowingRoom {
  explicit ShowingRoom(Memory* memory) : wardrobe(memory), weaver(memory) {}

  void reserve(size_t beads) {
    wardrobe.reserve();
    weaver.reserve(beads);
  }

  Wardrobe wardrobe;
  Weaver weaver;
};

}  // namespace mote::sim
