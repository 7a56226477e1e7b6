#pragma once

#include <optional>
#include <vector>

#include "kernel/lowering.h"

namespace mote::kernel {

// One word of a particle's state. Most turn out to be constant or unread, and so are not stored.
struct StateWord {
  uint32_t box = 0;
  std::string_view name;
  std::string_view suffix;
  std::optional<uint32_t> constant;
};

// Lowers one of a particle type's three kernels: the designer's statements, with the rules of a tick around
// them. A Column node's number is a place in the state; the one past the last is the kernel's extra column.
class ParticleRules final : public Lowering {
 public:
  // What a particle remembers besides its fields.
  enum HiddenBox : uint32_t {
    kOwnerBox = kFirstHiddenBox,
    kIdentityBox,
    kBornBox,
    kTetherBox,
    kPreviousBox,
    kAnchorBox,  // Where its emitter was when it last moved with it.
    kToAssignedBox,
    kFromAssignedBox,
    kStoppedBox,
    kLaunchBox,   // Where the line that it flies along began,
    kAimBox,      // where it ends,
    kFlownBox,    // and how far along it is. Negative if its next move starts a new line.
    kLastWayBox,  // Its last `vel` that was not zero.
    kFacingBox,   // The angle of its last move.
    kTurnBox,     // The rotation that it is drawn with, if it may be aligned.
    kTickedBox,
    kPreviousSizeBox,
    kPreviousTurnBox,
    kPreviousFgBox,
    kTrailBox,
    kFirstFlagBox,
  };
  using Lowering::box_of;

  // A look that glides between ticks, if it is `kept`.
  struct Look {
    Trait earlier;
    uint32_t earlier_box;
    uint32_t box;
    bool kept;
  };
  static std::array<Look, 3> looks_of(const lang::Scope& scope, const CompileOptions& options);
  static uint32_t turn_box(const lang::Scope& scope) {
    return scope.assigns(lang::Field::Align) ? kTurnBox : box_of(lang::Field::Rotation);
  }

  ParticleRules(Unit& unit, Plan& plan, const lang::Scope& scope);

  // Each gives the state's final words. Birth lists the state first; its first word is the owner.
  std::vector<Ref> birth(std::vector<StateWord>& state, bool tethered);
  std::vector<Ref> update(const std::vector<StateWord>& state, bool keeps_previous);
  std::vector<Ref> death(const std::vector<StateWord>& state);

 private:
  void write_defaults();
  void list_state(std::vector<StateWord>& state, bool tethered);
  void load_state(const std::vector<StateWord>& state);
  std::vector<Ref> final_words(const std::vector<StateWord>& state) const;

  void be_born(Ref nth, Words place);
  Ref attached_at_birth(Ref nth);
  Words place_on_way(Ref nth);
  Words anchor();
  void follow_emitter();
  void move_toward_goal();
  bool has_moved(Words start);
  Ref dies_early(Words start);
  Ref waits_for_ever();
  Ref arrived();
  Ref same_place(Words a, Words b);
  Ref heading();
  Ref is(lang::Field field, Atom atom);
  Ref moving() { return graph_.apply(Op::Less, {Ref::Zero, read_word(box_of(lang::Field::Speed))}); }

  Ref at_rest(Words velocity);
  Words last_way();
  Ref translate_choice(Ref atom, bool to_field);

  // particle_walls.cpp
  void meet_walls(Words start, Ref lanes, bool by_speed);
  Words fly(Words start, Ref flown);
  void bounce(Words start);

  // particle_looks.cpp
  Words copy_of(Words value);
  void extend_trail();
  void face_the_way(Words start);
  void remember_looks(const std::array<Ref, 3>& before, Ref newborn);

  Words read_field(lang::Field field) override;
  void write_field(lang::Field field, Words value) override;
  Words position() override { return read(box_of(lang::Field::Pos)); }
  Ref birth_tick() override { return read_word(kBornBox); }
  Ref owner() override { return owner_; }

  Ref owner_;
  Words tick_start_;  // Its place before this tick's moves. Empty at birth and at death.
  const lang::Variable* velocity_ = nullptr;
};

}  // namespace mote::kernel
