// What a particle keeps only so that it can be drawn: its past, and the way that it faces.
#include "kernel/particle_rules.h"

namespace mote::kernel {

using lang::Field;

std::array<ParticleRules::Look, 3> ParticleRules::looks_of(const lang::Scope& scope,
                                                           const CompileOptions& options) {
  const bool glides = options.interpolate && scope.space == Atom::Pixels;
  const bool turns = scope.trigger_assigns(Field::Rotation) || scope.assigns(Field::Align);
  return {
      Look{Trait::PreviousSize, kPreviousSizeBox, box_of(Field::Size),
           glides && scope.trigger_assigns(Field::Size)},
      Look{Trait::PreviousRotation, kPreviousTurnBox, turn_box(scope), glides && turns},
      Look{Trait::PreviousFg, kPreviousFgBox, box_of(Field::Fg), glides && scope.trigger_assigns(Field::Fg)}};
}

// A newborn has no earlier looks: those of its birth are often only the defaults.
void ParticleRules::remember_looks(const std::array<Ref, 3>& before, Ref newborn) {
  const std::array<Look, 3> looks = looks_of(scope_, unit_.options);
  for (size_t i = 0; i < looks.size(); ++i) {
    if (looks[i].kept)
      write(looks[i].earlier_box, graph_.select(newborn, read_word(looks[i].box), before[i]));
  }
}

// The last word first, so that columns can be shifted along in place.
Words ParticleRules::copy_of(Words value) {
  Words copy;
  for (size_t i = value.size(); i-- > 0;) copy = join(apply(Op::Copy, value.subspan(i, 1)), copy);
  return copy;
}

void ParticleRules::extend_trail() {
  const Words trail = read(kTrailBox);
  if (!trail.empty()) write(kTrailBox, copy_of(join(position(), trail.first(trail.size() - 2))));
}

void ParticleRules::face_the_way(Words start) {
  if (!scope_.assigns(Field::Align)) return;
  if (has_moved(start)) {
    const Words way = each_word(Op::Subtract, position(), start);
    write(kFacingBox,
          graph_.select(at_rest(way), read_word(kFacingBox), graph_.apply(Op::Atan2, {way[1], way[0]})));
  }
  const Ref rotation = read_word(box_of(Field::Rotation));
  write(kTurnBox, graph_.select(read_word(box_of(Field::Align)),
                                graph_.apply(Op::Add, {rotation, read_word(kFacingBox)}), rotation));
}

}  // namespace mote::kernel
