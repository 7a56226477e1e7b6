// What stands between the stored particles and what is drawn of them: gliding, poses and ribbons.
#pragma once

#include <array>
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
// As `color_lerp`, but `t` may pass 1.
Color mix_colors(Color a, Color b, float t);

// Makes the ribbons of one particle type.
class Weaver {
 public:
  static constexpr size_t kMostTrail = 33;
  using Trail = std::span<const Column<Vec2>>;

  explicit Weaver(Memory* memory) : beads_(memory), points_(memory) {}

  void reserve(size_t beads);

  // A ribbon for each lane, through where it was 1, 2... ticks ago.
  void weave_trails(const Batch& batch, Trail trail, const Posture& posture, const Terrain& terrain,
                    BatchVisitor& visitor);
  // A ribbon for each emitter, through its particles: add all the type's batches, then weave.
  void add_beads(const Batch& batch, const Terrain& terrain);
  void weave_beads(BatchVisitor& visitor);

 private:
  struct Bead {
    uint32_t owner;
    uint32_t age_rank;
    RibbonPoint point;
    Atom blend;
    int32_t frame;
    bool drawn;
  };

  void add_point(const RibbonPoint& point);
  void hand_over(const Bead& head, BatchVisitor& visitor);

  Batch type_;
  Vector<Bead> beads_;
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
