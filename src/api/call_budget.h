#pragma once

#include <cstdint>

namespace mote::api {

// Says when a call that runs tick after tick must stop. The totals are those of Engine::work.
class CallBudget {
 public:
  CallBudget(uint64_t limit, uint64_t total) : limit_(limit), start_(total), seen_(total) {}

  // Ask before each tick. It is false once a tick as dear as the last would pass the limit.
  bool allows_another(uint64_t total) {
    const uint64_t used = total - start_;
    const uint64_t last = total - seen_;
    seen_ = total;
    return used <= limit_ && last <= limit_ - used;
  }

 private:
  uint64_t limit_;
  uint64_t start_;
  uint64_t seen_;
};

}  // namespace mote::api
