#include "script/runtime.h"

#include <algorithm>

#include "base/random.h"

namespace mote::script {
namespace {

constexpr uint32_t kMostDepth = 1'000'000;
constexpr size_t kLeastStackBytes = 4096;
constexpr size_t kBlockAlignment = 64;

Limits within_reason(Limits limits) {
  limits.steps = std::min<uint64_t>(limits.steps, INT64_MAX);
  limits.work = std::min<uint64_t>(limits.work, INT64_MAX);
  limits.depth = std::min(limits.depth, kMostDepth);
  limits.stack_bytes = std::max(limits.stack_bytes, kLeastStackBytes);
  for (size_t* bytes :
       {&limits.stack_bytes, &limits.frame_bytes, &limits.script_bytes, &limits.persistent_bytes}) {
    *bytes = std::min(*bytes, Limits::kMostBytes);
  }
  return limits;
}

}  // namespace

Runtime::Runtime(Host& host, const Config& config, Memory* memory)
    : host(host),
      limits(within_reason(config.limits)),
      memory(memory),
      lane_kernels(script::lane_kernels(config.isa)),
      running{nullptr, std::pmr::vector<Slot>(memory)},
      next{nullptr, std::pmr::vector<Slot>(memory)},
      progress{.random = mix64(config.seed)},
      callers(memory),
      trapped_at(memory) {}

Runtime::~Runtime() {
  if (!block.empty()) memory->deallocate(block.data(), block.size_bytes(), kBlockAlignment);
}

void Runtime::take_memory() {
  if (!block.empty()) return;
  callers.resize(limits.depth + 1);
  trapped_at.reserve(limits.depth + 1);
  const Heap::Sizes sizes{limits.frame_bytes, limits.script_bytes, limits.persistent_bytes};
  const size_t heap_slots = Heap::slots_for(sizes);
  const size_t slots = LaneLoop::kScratchSlots + heap_slots + limits.stack_bytes / sizeof(Slot);
  // Where an address has 32 bits, the limits can add up to more than there is.
  if (slots > SIZE_MAX / sizeof(Slot)) throw std::bad_alloc();
  block = {static_cast<Slot*>(memory->allocate(slots * sizeof(Slot), kBlockAlignment)), slots};

  lane_scratch = block.data();
  std::fill_n(lane_scratch, LaneLoop::kScratchSlots, 0);
  heap.attach(block.data() + LaneLoop::kScratchSlots, sizes);
  stack = block.subspan(LaneLoop::kScratchSlots + heap_slots);
}

void Runtime::reach(const Slot* first, size_t count) {
  const size_t end = static_cast<size_t>(first - stack.data()) + count;
  if (end > stack.size()) {
    throw Trap("calls nest too deep: their locals need more than ", static_cast<int64_t>(stack.size_bytes()),
               " bytes")
        .with_hint("look for a recursion that never ends, or keep large structs in arrays");
  }
  for (; reached < stack.data() + end; ++reached) *reached = 0;
}

}  // namespace mote::script
