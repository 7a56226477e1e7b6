#include "sim/step.h"

namespace mote::sim {

using namespace kernel;

// An instance has nothing to run after its setup. It lives on in what that made.
void Step::run_instances(const RecordType& type) {
  state_.due.clear();
  for (const uint32_t number : state_.turn) {
    const Record instance = records_[number];
    if (instance[kParent] != 0) follow_parent(instance);
    if (phase_of(instance) == Phase::Done) {
      instance[kAge] = (instance[kAge] + 1) & INT32_MAX;
    } else if (instance[kStopping] != 0 && instance[kScheduled] != 0) {
      finish(number);
    } else if (instance.integer(kWait) > 0) {
      --instance[kWait];
    } else {
      state_.due.push_back(number);
    }
  }
  run_on_records(type.setup, state_.due);
  for (const uint32_t number : state_.due) finish(number);
}

void Step::follow_parent(Record instance) {
  const Record parent = records_[instance[kParent]];
  if (instance[kFollowsOrigin] != 0) instance.set(kX, parent.point(kX));
  if (instance[kFollowsTarget] != 0) instance.set(kTargetX, parent.point(kTargetX));
  instance[kStopping] = parent[kStopping];
}

}  // namespace mote::sim
