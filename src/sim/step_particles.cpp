#include <algorithm>
#include <atomic>
#include <utility>

#include "sim/step.h"

namespace mote::sim {

using namespace kernel;

namespace {

// Waking another thread costs about as much as this many lane operations.
constexpr uint64_t kLeastWorkToShare = 400'000;
constexpr size_t kMostPagesToAHelping = 32;
constexpr uint32_t kLanesToAHole = 5;
constexpr uint32_t kFewestToFetchFor = 16'000;  // Fewer particles stay in the cache.
constexpr uint32_t kNowhere = std::bit_cast<uint32_t>(std::numeric_limits<float>::quiet_NaN());

Columns columns_from(uint32_t first, const Pages& pages, const Pool& pool, uint32_t page) {
  return {pages.column(pool, page, first), pool.type->lanes,
          static_cast<uint32_t>(pool.type->columns.size()) - first};
}

}  // namespace

void Step::run_pool(Pool& pool) {
  const ProfileTimer timer(state_, pool);
  if (!std::exchange(pool.updated, false)) update_pages(pool);
  if (pool.type->territorial()) settle_territory(pool);
  if (!pool.type->death.empty()) run_death_triggers(pool);
  if (pool.type->source(Trait::Tether).stored()) update_tethers(pool);
  if (scope_.reports_cells) report_reached_cells(pool);
  pages_.tidy(pool, false, [&](uint32_t page) { release_dying(pool, page); });
}

// An update that logs nothing and walks nowhere touches only its own pages, so those of all such pools are
// dealt out together, however small each is.
void Step::update_quiet_pools_in_parallel() {
  const auto for_each_quiet_pool = [&](auto visit) {
    generation_.busy_pools.for_each([&](uint32_t number) {
      Pool& pool = generation_.pools[number];
      const Kernel& update = pool.type->update;
      const bool walks = update.walks != 0 && state_.terrain.walls.bytes != nullptr;
      if (takes_part(pool.type->body) && !walks && update.actions.empty()) visit(number, pool);
    });
  };
  uint64_t cost = 0;
  for_each_quiet_pool(
      [&](uint32_t, const Pool& pool) { cost += uint64_t{pool.living} * pool.type->update.cost; });
  if (cost < kLeastWorkToShare) return;

  Vector<QueuedPage>& queue = state_.page_queue;
  queue.clear();
  for_each_quiet_pool([&](uint32_t number, Pool& pool) {
    for (uint32_t page = pool.first; page != 0; page = pages_[page].next) queue.push_back({number, page});
    pool.updated = pool.first != 0;
  });
  context_.record_count = records_.ever_used();
  const size_t shares = std::min<size_t>(state_.config.tasks.threads, queue.size());
  const size_t helping = std::clamp<size_t>(queue.size() / (shares * 16), 1, kMostPagesToAHelping);
  std::atomic<size_t> dealt = 0;
  state_.config.tasks.share_out(shares, [&](uint32_t share) {
    Worker& worker = state_.workers[share];
    const Pool* bound = nullptr;
    for (size_t first = 0; (first = dealt.fetch_add(helping, std::memory_order_relaxed)) < queue.size();) {
      for (size_t at = first, end = std::min(first + helping, queue.size()); at < end; ++at) {
        const Pool& pool = generation_.pools[queue[at].pool];
        if (std::exchange(bound, &pool) != &pool)
          worker.bind(pool.type->update, context_, pool.type->lanes, state_.simd);
        const bool goes_on = at + 1 < end && queue[at + 1].pool == queue[at].pool;
        update_page(worker, pool, queue[at].page, goes_on ? queue[at + 1].page : 0);
      }
    }
  });
}

void Step::update_pages(Pool& pool) {
  const Metering metering(*this, pool.type->update, pool.living, [&] { add_lanes_of(pool, false); });
  if (state_.workers.size() > 1 && update_pages_in_parallel(pool)) return;
  Worker& worker = state_.workers[0];
  bind(worker, pool.type->update, pool.type->lanes);
  for (uint32_t page = pool.first; page != 0; page = pages_[page].next) {
    update_page(worker, pool, page, pages_[page].next);
    if (!worker.log().empty()) apply_log(worker, pool.type->update, &pool);
  }
}

// Each worker takes a run of pages. One whose log fills up stops early, and the rest of its run is done here.
bool Step::update_pages_in_parallel(Pool& pool) {
  Vector<uint32_t>& pages = state_.page_list;
  pages.clear();
  uint64_t particles = 0;
  for (uint32_t page = pool.first; page != 0; page = pages_[page].next) {
    pages.push_back(page);
    particles += pages_[page].count;
  }
  if (particles * pool.type->update.cost < kLeastWorkToShare) return false;

  const size_t shares = std::min(state_.workers.size(), pages.size());
  const auto share_of = [&](size_t share) {
    const size_t first = pages.size() * share / shares;
    return std::span(pages).subspan(first, pages.size() * (share + 1) / shares - first);
  };
  for (size_t share = 0; share < shares; ++share)
    bind(state_.workers[share], pool.type->update, pool.type->lanes);
  state_.config.tasks.share_out(shares, [&](uint32_t share) {
    Worker& worker = state_.workers[share];
    const std::span<const uint32_t> mine = share_of(share);
    for (worker.pages_done = 0; worker.pages_done < mine.size() && worker.log_has_room();
         ++worker.pages_done) {
      const uint32_t page = mine[worker.pages_done];
      update_page(worker, pool, page, page == mine.back() ? 0 : pages_[page].next);
    }
  });

  for (size_t share = 0; share < shares; ++share) {
    Worker& worker = state_.workers[share];
    apply_log(worker, pool.type->update, &pool);
    for (const uint32_t page : share_of(share).subspan(worker.pages_done)) {
      update_page(worker, pool, page, pages_[page].next);
      apply_log(worker, pool.type->update, &pool);
    }
  }
  return true;
}

Columns Step::columns_after(const Pool& pool, uint32_t page, uint32_t following) const {
  if (state_.living < kFewestToFetchFor) return {};
  if (following != 0)
    return columns_from(pages_[page].owner != 0 ? pool.type->first_worked : 0, pages_, pool, following);
  if (next_pool_ == nullptr || next_pool_->first == 0) return {};
  pages_.prefetch_header(next_pool_->first);
  return columns_from(0, pages_, *next_pool_, next_pool_->first);
}

void Step::update_page(Worker& worker, const Pool& pool, uint32_t page, uint32_t following) {
  Page& header = pages_[page];
  const ParticleType& type = *pool.type;
  pages_.prefetch_header(following);
  if (header.dying.count != 0) header.dying = {};
  header.ticked = 0;
  if (!scope_.everyone && header.owner == 0) return update_some_lanes(worker, pool, page);
  if (!steps(header.owner)) return;

  // The last tick's dead were kept to be drawn. They go now, while the page is wanted in the cache anyway,
  // unless they are so few that running their lanes is cheaper. An emitter's record outlasts such lanes only
  // if they share the page with its living.
  const bool worth_closing_up = header.owner == 0 || header.dead.count >= header.count / kLanesToAHole;
  if (header.dead.count != 0 && worth_closing_up)
    pages_.remove(pool, page, header.dead, type.carried, state_.simd);
  if (header.count == 0) return;

  worker.update(pages_.column(pool, page, 0), header, header.dead, columns_after(pool, page, following));
  worker.log_actions(page * kMostLanes, header.dead);
  if (header.dead.count != 0) {
    state_.simd.fill(pages_.column(pool, page, type.source(Trait::X).column), header.count, header.dead.bits,
                     kNowhere);
  }
  if (header.dying.count != 0) header.dead.add(header.dying);
}

// Runs the whole page and then puts back the lanes that sit this step out, so that kernels need no mask.
void Step::update_some_lanes(Worker& worker, const Pool& pool, uint32_t page) {
  Page& header = pages_[page];
  LaneSet idle = idle_lanes(pool, page);
  const auto columns = static_cast<uint32_t>(pool.type->columns.size());
  if (const LaneSet gone = header.dead.without(idle); gone.count != 0) {
    pages_.remove(pool, page, gone, columns, state_.simd);
    idle = idle_lanes(pool, page);
  }
  if (idle.count == header.count) return;

  uint32_t* storage = pages_.column(pool, page, 0);
  const size_t lanes = pool.type->lanes;
  std::copy_n(storage, columns * lanes, worker.spare.words.data());
  worker.update(storage, header, idle);
  worker.log_actions(page * kMostLanes, idle);
  idle.for_each([&](uint32_t lane) {
    for (size_t at = lane; at < columns * lanes; at += lanes) storage[at] = worker.spare.words[at];
  });
  header.dead.add(header.dying);
}

void Step::run_death_triggers(Pool& pool) {
  const Metering metering(*this, pool.type->death, pool.living, [&] { add_lanes_of(pool, true); });
  Worker& worker = state_.workers[0];
  bind(worker, pool.type->death, pool.type->lanes);
  for (uint32_t page = pool.first; page != 0; page = pages_[page].next) {
    const Page& header = pages_[page];
    if (header.dying.count == 0) continue;
    uint32_t* dying = worker.extra_column();
    std::fill_n(dying, header.count, 0);
    header.dying.for_each([&](uint32_t lane) { dying[lane] = kTrue; });
    worker.run_on_page(pages_.column(pool, page, 0), header.count, header.owner);
    worker.log_actions(page * kMostLanes);
    apply_log(worker, pool.type->death, &pool);
  }
}

void Step::update_tethers(const Pool& pool) {
  for (uint32_t page = pool.first; page != 0; page = pages_[page].next) {
    const Page& header = pages_[page];
    uint32_t* tethers = pages_.column(pool, page, pool.type->source(Trait::Tether).column);
    const View x = pages_.view(pool, page, Trait::X);
    const View y = pages_.view(pool, page, Trait::Y);
    for (uint32_t lane = 0; lane < header.count; ++lane) {
      if (tethers[lane] == 0) continue;
      const Record tether = records_[tethers[lane]];
      tether[kX] = x[lane];
      tether[kY] = y[lane];
      if (!header.dead.has(lane)) continue;
      tether[kActive] = 0;
      release_tether(state_, std::exchange(tethers[lane], 0));
    }
  }
}

void Step::release_dying(Pool& pool, uint32_t page) {
  const Page& header = pages_[page];
  pool.particle_ticks += header.ticked;
  state_.totals.particle_ticks += header.ticked;
  if (header.dying.count == 0) return;
  state_.living -= header.dying.count;
  pool.living -= header.dying.count;
  const auto lose = [&](uint32_t emitter, uint32_t particles) {
    records_[emitter][kAlive] -= particles;
    release(emitter, particles);
  };
  if (header.owner != 0) return lose(header.owner, header.dying.count);
  const uint32_t* owners = pages_.column(pool, page, 0);
  header.dying.for_each([&](uint32_t lane) { lose(owners[lane], 1); });
}

}  // namespace mote::sim
