// What walls do to a particle's moves.
#include "kernel/particle_rules.h"
#include "kernel/sweep.h"

namespace mote::kernel {

using lang::Field;

// A particle that stands still in a wall cell stops or dies too.
void ParticleRules::meet_walls(Words start, Ref lanes, bool by_speed) {
  const bool moved = has_moved(start);
  const bool on_a_line = by_speed && scope_.space == Atom::Cells;
  const Ref flown = read_word(kFlownBox);
  // Any move but a flight takes it off its line.
  if (moved)
    write(kFlownBox,
          graph_.select(by_speed ? Ref::Zero : same_place(start, position()), flown, graph_.real(-1)));

  const Ref has_walls = graph_.both(graph_.uniform(Uniform::HasWalls), lanes);
  const Ref stops = is(Field::Walls, Atom::Stop);
  const Ref dies = is(Field::Walls, Atom::Die);
  when(graph_.both(has_walls, graph_.either(stops, dies)), [&] {
    const Words swept = on_a_line ? fly(start, flown) : walk_map(Op::Sweep, join(start, position()));
    if (on_a_line && watches(Rule::Line))
      note_difference(Rule::Line, any_differ(swept, walk_map(Op::Sweep, join(start, position()))));
    const Ref hit = graph_.apply(Op::LessInt, {Ref::Zero, swept[2]});
    if (moved) write(box_of(Field::Pos), swept.first(2));
    write(kStoppedBox, graph_.either(read_word(kStoppedBox), graph_.both(hit, stops)));
    write(kDiesBox, graph_.either(read_word(kDiesBox), graph_.both(hit, dies)));
  });
  if (moved) when(graph_.both(has_walls, is(Field::Walls, Atom::Bounce)), [&] { bounce(start); });
}

// Keeps the move that `speed` made to the cells of its line. Gives the place, and whether a wall ended it.
Words ParticleRules::fly(Words start, Ref flown) {
  const Words goal = read_field(Field::To);
  Ref fresh = graph_.apply(Op::Less, {flown, Ref::Zero});
  if (scope_.trigger_assigns(Field::To) || read_word(kToAssignedBox) != Ref::True) {
    fresh = graph_.either(fresh, graph_.opposite(same_place(goal, read(kAimBox))));
    write(kAimBox, goal);
  }
  write(kLaunchBox, select(fresh, start, read(kLaunchBox)));
  const Ref before = graph_.select(fresh, Ref::Zero, flown);
  const Ref after = graph_.apply(Op::Add, {before, read_word(box_of(Field::Speed))});
  const Words flight = walk_map(Op::Fly, join(join(read(kLaunchBox), goal), make({before, after})));
  const Words cell = flight.first(2);
  const Ref hit = graph_.apply(Op::LessInt, {Ref::Zero, flight[2]});
  const Ref stuck = graph_.apply(Op::LessInt, {graph_.constant(Swept::kHit), flight[2]});
  write(kFlownBox, graph_.select(hit, graph_.real(-1), after));
  const Words stop = select(stuck, start, apply(Op::Leave, join(join(cell, start), position())));
  return join(select(hit, stop, each_word(Op::KeepIn, position(), cell)),
              make({graph_.both(hit, graph_.constant(Swept::kHit))}));
}

void ParticleRules::bounce(Words start) {
  const Words swept = walk_map(Op::Bounce, join(start, position()));
  const auto mirrored = [&](Words vector) {
    const auto axis = [&](size_t i, uint32_t flag) {
      const Ref flips = graph_.apply(Op::LessInt, {Ref::Zero, graph_.both(swept[2], graph_.constant(flag))});
      return graph_.select(flips, graph_.apply(Op::Negate, {vector[i]}), vector[i]);
    };
    return make({axis(0, Swept::kMirroredX), axis(1, Swept::kMirroredY)});
  };
  when(graph_.apply(Op::LessInt, {Ref::Zero, swept[2]}), [&] {
    const Words rest_of_way = each_word(Op::Subtract, read_field(Field::To), position());
    write_field(Field::To, each_word(Op::Add, swept.first(2), mirrored(rest_of_way)));
    if (velocity_ != nullptr) write(box_of(*velocity_), mirrored(read(box_of(*velocity_))));
  });
  write(box_of(Field::Pos), swept.first(2));
}

}  // namespace mote::kernel
