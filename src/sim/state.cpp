#include "sim/state.h"

#include <algorithm>

namespace mote::sim {

using namespace kernel;

namespace {

// Several shares a thread even out pages that cost more than others.
constexpr uint32_t kSharesPerThread = 8;
constexpr size_t kSharedLogWords = 65536;
// Each type in use has a page that is partly filled.
constexpr size_t kMostSparePages = 96;

struct Needs {
  WorkerNeeds worker{1, 0, 0};
  uint32_t record_words = kFirstVariable;
  uint32_t fewest_lanes = kMostLanes;
  size_t particle_types = 0;
  size_t longest_text = GlyphLists::kHostWords;
  bool territorial = false;
  bool strands = false;

  void add(const Kernel& kernel) {
    worker.registers = std::max(worker.registers, kernel.registers);
    const auto temporaries =
        static_cast<uint32_t>(kernel.registers - kernel.columns - kernel.constants.size());
    worker.temporaries = std::max(worker.temporaries, temporaries);
    worker.log_words = std::max(worker.log_words, size_t{kernel.log_words} * kMostLanes);
  }

  void add(const Program& program) {
    for (const RecordType& type : program.record_types) {
      record_words = std::max(record_words, type.words);
      for (const Kernel* kernel : {&type.setup, &type.amount, &type.tick}) add(*kernel);
    }
    for (const ParticleType& type : program.particle_types) {
      fewest_lanes = std::min(fewest_lanes, type.lanes);
      territorial |= type.territorial();
      strands |= type.may_be_ribbon && type.trail.empty();
      for (const Kernel* kernel : {&type.birth, &type.update, &type.death}) add(*kernel);
    }
    for (size_t list = 0; list < program.glyphs.size(); list += program.glyphs[list] + 2)
      longest_text = std::max<size_t>(longest_text, program.glyphs[list]);
    particle_types += program.particle_types.size();
  }

  size_t pages(uint32_t particles) const {
    if (particle_types == 0) return 1;
    const size_t full = (size_t{particles} + fewest_lanes - 1) / fewest_lanes;
    return 1 + full + full / 4 + std::min(particle_types, kMostSparePages);
  }
};

}  // namespace

Generation::Generation(std::string_view source, uint32_t order, std::shared_ptr<const Program> code,
                       Memory* memory)
    : program(std::move(code)),
      name(source.begin(), source.end(), memory),
      source_order(order),
      lists(program->record_types.size(), memory),
      pools(program->particle_types.size(), memory),
      busy_lists(lists.size(), memory),
      busy_pools(pools.size(), memory),
      glyphs(program->glyphs, memory),
      image_numbers(memory) {
  for (size_t i = 0; i < pools.size(); ++i) pools[i].type = &program->particle_types[i];
}

Contents::Contents(const Config& config, Memory* memory)
    : generations(memory),
      by_name(memory),
      effects(memory),
      images(memory),
      roots(memory),
      playing(memory),
      free_roots(memory),
      clocks(memory),
      records(config.instances + config.emitters, memory),
      pages(memory),
      places(memory),
      reached(memory),
      events(config.events, memory) {}

State::State(const Config& chosen, Memory* source)
    : Contents(chosen, source),
      config(chosen),
      memory(source),
      simd(lane_functions(chosen.isa)),
      workers(source),
      turn(source),
      due(source),
      ending(source),
      cleared(source),
      page_list(source),
      page_queue(source),
      territory(source),
      budget(chosen.work, chosen.instances, source),
      drawn(source),
      parameter_text(source),
      showing(source) {
  const bool threaded = config.tasks.run != nullptr && config.tasks.threads > 1;
  const size_t shares = threaded ? size_t{config.tasks.threads} * kSharesPerThread : 1;
  workers.reserve(shares);
  while (workers.size() < shares) workers.emplace_back(source);
  for (Vector<uint32_t>* list : {&turn, &due, &ending, &cleared}) list->reserve(records.capacity());
  reserve_memory(*this, *this, nullptr);
}

void reserve_memory(State& state, Contents& contents, const Program* added) {
  const Config& config = state.config;
  Needs needs;
  for (Generation& generation : contents.generations) {
    needs.add(*generation.program);
    generation.glyphs.reserve();
  }
  if (added != nullptr) needs.add(*added);
  if (state.workers.size() > 1 && needs.worker.log_words > 0) needs.worker.log_words += kSharedLogWords;

  contents.roots.reserve(config.instances);
  contents.playing.reserve(config.instances);
  contents.free_roots.reserve(config.instances);
  contents.clocks.reserve(config.instances);
  contents.places.reserve(size_t{config.area_cells} * 2);
  contents.reached.reserve(config.reached_cells);
  contents.events.reserve();
  contents.records.reserve(needs.record_words);
  for (Worker& worker : state.workers) worker.reserve(needs.worker);
  state.drawn.reserve(needs.particle_types);
  state.parameter_text.reserve(4 * needs.longest_text + 1);
  // The last tick's dead are drawn too.
  state.showing.reserve(needs.strands ? size_t{config.particles} * 2 : 0);
  if (needs.territorial) state.territory.reserve(config.particles);
  const size_t pages = std::max(needs.pages(config.particles), contents.pages.capacity());
  if (state.workers.size() > 1) {
    state.page_list.reserve(pages);
    state.page_queue.reserve(pages);
  }
  contents.pages.reserve(pages);
}

void State::raise(uint32_t slot, Event event) {
  if (roots[slot].quiet && (event.kind == EventKind::Signal || event.kind == EventKind::Reached)) return;
  event.position = roots[slot].posture.show(event.position);
  event.instance = handle_of(slot);
  event.tag = roots[slot].tag;
  event.tick = records[roots[slot].record].integer(kAge);
  if (event.name.empty()) event.name = "";
  events.push(event);
}

}  // namespace mote::sim
