// What kernels log: signals, new emitters and instances, and writes to shared variables.
#include <algorithm>
#include <utility>

#include "sim/step.h"

namespace mote::sim {

using namespace kernel;

namespace {

// The sign and payload of a NaN differ between processors.
float finite_or_zero(uint32_t word) {
  const auto value = std::bit_cast<float>(word);
  return std::isfinite(value) ? value : 0;
}

}  // namespace

// `pool` is null for the kernel of a record.
void Step::apply_log(Worker& worker, const Kernel& kernel, const Pool* pool) {
  uint32_t last_started = 0;
  for (std::span<const uint32_t> rest = worker.log(); !rest.empty();) {
    const Action& action = kernel.actions[rest[0]];
    const Logged logged{action, rest[1], rest[2], rest.subspan(kLogHeaderWords, action.arguments.size())};
    rest = rest.subspan(kLogHeaderWords + action.arguments.size());
    if (context_.meters.empty()) state_.budget.spend(records_[logged.owner][kRoot], kActionWork);
    switch (action.kind) {
      case ActionKind::Touch: state_.touched |= bit_of(static_cast<Rule>(action.subject)); break;
      case ActionKind::Signal:
        state_.raise(records_[logged.owner][kRoot],
                     {.name = program_.atoms[action.subject],
                      .position = {finite_or_zero(logged.arguments[0]), finite_or_zero(logged.arguments[1])},
                      .value = finite_or_zero(logged.arguments[2])});
        break;
      case ActionKind::Emit: make_emitter(logged, pool); break;
      case ActionKind::Start: last_started = start_instance(logged, last_started, pool != nullptr); break;
      case ActionKind::SetShared:
      case ActionKind::AddShared: write_shared(logged); break;
    }
  }
  worker.log().clear();
}

// Gives 0 if there is no room. The rest of the records are kept for the host's instances.
uint32_t Step::take_record(uint32_t words) {
  return records_.in_use() - state_.playing.size() < state_.config.emitters ? records_.take(words) : 0;
}

uint32_t Step::make_record(const Logged& logged, uint32_t parent_number, bool by_particle) {
  const RecordType& type = program_.record_types[logged.action.subject];
  const uint32_t number = take_record(type.words);
  if (number == 0) {
    ++state_.totals.dropped_emitters;
    return 0;
  }
  const Record record = records_[number];
  const Record parent = records_[parent_number];
  ++parent[kReferences];
  record[kReferences] = 1;
  record[kParent] = parent_number;
  record[kRoot] = parent[kRoot];
  record[kRootRecord] = parent[kRootRecord];
  record[kInstance] = type.is_emitter ? parent[kInstance] : number;
  record[kIdentity] = logged.arguments[0];
  record[kBorn] = records_[parent[kRootRecord]][kAge];
  record[kScheduled] = !by_particle && logged.owner == parent[kInstance] ? parent[kScheduled] : 0;
  // A particle's triggers run after all records have had their turn, but an emitter's do not.
  set_phase(record, logged.action.in_trigger && !by_particle ? Phase::Deferred : Phase::New);
  records_.append(generation_.lists[logged.action.subject], number);
  generation_.busy_lists.set(logged.action.subject, true);
  state_.roots[record[kRoot]].bodies |= body_bit(type.body);
  scope_.bodies |= body_bit(type.body);
  return number;
}

void Step::make_emitter(const Logged& logged, const Pool* pool) {
  const bool tethered = pool != nullptr && program_.record_types[logged.action.subject].tethered;
  const uint32_t tether = tethered ? tether_for(logged, *pool) : 0;
  if (tethered && tether == 0) {
    ++state_.totals.dropped_emitters;
    return;
  }
  const uint32_t number = make_record(logged, logged.owner, pool != nullptr);
  if (number == 0) return;
  const Record emitter = records_[number];
  emitter[kSourceX] = logged.arguments[1];
  emitter[kSourceY] = logged.arguments[2];
  emitter[kParentAlive] = kTrue;
  emitter[kTether] = tether;
  if (tethered) ++records_[tether][kReferences];
  std::copy(logged.arguments.begin() + 3, logged.arguments.end(), &emitter[kFirstVariable]);
}

// Particles move about in their pool, so emitters watch one through a record that it keeps up to date.
uint32_t Step::tether_for(const Logged& logged, const Pool& pool) {
  const uint32_t page = logged.place / kMostLanes;
  const uint32_t lane = logged.place % kMostLanes;
  uint32_t& number = pages_.column(pool, page, pool.type->source(Trait::Tether).column)[lane];
  if (number != 0) return number;
  number = take_record(kFirstVariable);
  if (number == 0) return 0;
  const Record tether = records_[number];
  tether[kReferences] = 1;
  tether[kActive] = kTrue;
  tether[kX] = pages_.view(pool, page, Trait::X)[lane];
  tether[kY] = pages_.view(pool, page, Trait::Y)[lane];
  return number;
}

uint32_t Step::start_instance(const Logged& logged, uint32_t before, bool by_particle) {
  const uint32_t number = make_record(logged, records_[logged.owner][kInstance], by_particle);
  if (number == 0) return 0;
  const Record instance = records_[number];
  instance[kX] = logged.arguments[1];
  instance[kY] = logged.arguments[2];
  instance[kTargetX] = logged.arguments[3];
  instance[kTargetY] = logged.arguments[4];
  instance[kWait] = logged.arguments[5];
  instance[kFollowsOrigin] = truth(logged.action.follows_origin);
  instance[kFollowsTarget] = truth(logged.action.follows_target);
  std::copy(logged.arguments.begin() + 6, logged.arguments.end(), &instance[kFirstVariable]);
  if (logged.action.chained && before != 0) {
    records_[before][kThen] = number;
    set_phase(instance, Phase::Blocked);
  }
  return number;
}

void Step::write_shared(const Logged& logged) {
  const Record record = records_[logged.arguments[0]];
  const uint32_t width = logged.action.width;
  uint32_t* pending = &record[logged.action.subject + width];
  record[kSharedWritten] = kTrue;
  if (logged.action.kind == ActionKind::AddShared) {
    pending[width + 1] += logged.arguments[1];
  } else if (logged.arguments[1] + 1 >= pending[width]) {
    // Writers born in one tick come here in birth order.
    pending[width] = logged.arguments[1] + 1;
    std::copy(logged.arguments.begin() + 2, logged.arguments.end(), pending);
  }
}

void Step::publish_shared(const RecordType& type, Record record) {
  record[kSharedWritten] = 0;
  for (const SharedVariable variable : type.shared) {
    uint32_t* value = &record[variable.word];
    uint32_t* pending = value + variable.width;
    if (std::exchange(pending[variable.width], 0) != 0) std::copy_n(pending, variable.width, value);
    value[0] += std::exchange(pending[variable.width + 1], 0);
  }
}

}  // namespace mote::sim
