// What writing and reading a stored state share. A new word of kernel::Word is one row here, under a name
// that it then keeps for ever. A state that lacks it gives it 0.
#pragma once

#include "kernel/program.h"
#include "sim/saved_state.h"
#include "sim/state.h"

namespace mote::sim {

constexpr kernel::NamedWord stored_word(std::string_view name, kernel::Word word,
                                        kernel::Holds holds = kernel::Holds::Number) {
  return {name, holds, {word}};
}
constexpr kernel::NamedWord stored_truth(std::string_view name, kernel::Word word) {
  return stored_word(name, word, kernel::Holds::Truth);
}

// Words that link records are not here: they are worked out again from parents, `then`s and tethers. So are
// those that tell of the host's lists, from the lists.
inline constexpr std::array kStoredOfAll{
    stored_word("phase", kernel::kPhase),
    stored_word("identity", kernel::kIdentity),
    stored_word("born", kernel::kBorn),
    stored_word("wait", kernel::kWait),
    stored_word("age", kernel::kAge),
    stored_word("x", kernel::kX),
    stored_word("y", kernel::kY),
    stored_truth("shared written", kernel::kSharedWritten),
    stored_truth("scheduled", kernel::kScheduled),
};

inline constexpr std::array kStoredOfInstances{
    stored_word("target x", kernel::kTargetX),
    stored_word("target y", kernel::kTargetY),
    stored_truth("stopping", kernel::kStopping),
    stored_truth("follows origin", kernel::kFollowsOrigin),
    stored_truth("follows target", kernel::kFollowsTarget),
};

inline constexpr std::array kStoredOfEmitters{
    stored_word("lifetime", kernel::kLifetime),
    stored_truth("active", kernel::kActive),
    stored_word("every", kernel::kEvery),
    stored_word("countdown", kernel::kCountdown),
    stored_word("amount kind", kernel::kAmountKind),
    stored_word("count", kernel::kCount),
    stored_word("rate", kernel::kRate),
    stored_word("spacing", kernel::kSpacing),
    stored_truth("amount fixed", kernel::kAmountFixed),
    stored_word("carry", kernel::kCarry),
    stored_word("step carry", kernel::kStepCarry),
    stored_word("delay", kernel::kDelay),
    stored_truth("waited", kernel::kWaited),
    stored_truth("pos assigned", kernel::kPosAssigned),
    stored_word("source x", kernel::kSourceX),
    stored_word("source y", kernel::kSourceY),
    stored_word("previous x", kernel::kPreviousX),
    stored_word("previous y", kernel::kPreviousY),
    stored_word("index", kernel::kIndex),
    stored_word("path last", kernel::kPathLast),
    stored_word("path step", kernel::kPathStep),
    stored_truth("parent alive", kernel::kParentAlive),
    stored_truth("ending", kernel::kEnding),
    stored_truth("done", kernel::kDone),
    stored_word("most alive", kernel::kMostAlive),
    stored_word("velocity x", kernel::kVelocityX),
    stored_word("velocity y", kernel::kVelocityY),
    stored_truth("jumped", kernel::kJumped),
};

// kSpawning means nothing between ticks, kTether is a link, and kAlive is counted again.
static_assert(kernel::kFirstVariable == kernel::kKindWords + kStoredOfEmitters.size() + 3,
              "a new word of records needs its row above");

// A word that holds a list is stored as one of these, since offsets depend on the compiler.
enum class StoredList : uint8_t {
  AsBefore,   // The same as the particle's before it.
  OfProgram,  // Its items follow.
  OfHost,     // Its place among the host's lists follows.
};

inline bool holds_list(const kernel::NamedWord& word) {
  return word.holds == kernel::Holds::Glyphs || word.holds == kernel::Holds::Items;
}

// The columns that name records are stored as links, and not as words.
inline bool is_link(const kernel::ParticleType& type, const kernel::NamedWord& word) {
  const auto is = [&](kernel::Trait trait) { return word.source.column == type.source(trait).column; };
  return word.source.stored() && (is(kernel::Trait::Owner) || is(kernel::Trait::Tether));
}

template <class Archive, class AnyRoot>
void transfer_root(Archive& archive, AnyRoot& root) {
  archive(root.generation, root.effect, root.tag, root.time_scale, root.ticks_owed);
  archive(root.teleported, root.reports_cells, root.replaced_text, root.follows_reloads);
  archive(root.origin_at_step, root.origin_before, root.velocity);
  auto& course = root.course;
  archive(course.begin, course.end, course.gliding);
  for (auto* ends : {&course.from, &course.to, &course.at_tick, &course.tick_before})
    archive(ends->origin, ends->target);
  auto& posture = root.posture;
  archive(posture.posed);
  if (posture.posed) archive(posture.pose, posture.turn, posture.shift);
}

}  // namespace mote::sim
