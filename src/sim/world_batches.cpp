// What a world shows to drawing.
#include <algorithm>
#include <tuple>

#include "base/sorting.h"
#include "sim/state.h"

namespace mote::sim {

using namespace kernel;

namespace {

// Faster than this, a straight line from the last tick is no guess at where a particle is.
constexpr float kFastestForeseen = 4;

// An instance steps only when its clock ticks, so with a time scale it may be owed more than a whole tick.
float ticks_since_step(Flicks now, const Root& root) {
  const auto phase =
      static_cast<double>(now % kFlicksPerSecond * root.tick_rate % kFlicksPerSecond) / kFlicksPerSecond;
  return static_cast<float>(root.time_scale > kFastestForeseen ? phase
                                                               : root.ticks_owed + phase * root.time_scale);
}

// Some lanes of one page.
struct Run {
  const Pages& pages;
  const Pool& pool;
  uint32_t page;
  uint32_t first;

  template <class T>
  Column<T> at(const TraitSource& source) const {
    return source.stored() ? Column<T>{pages.column(pool, page, source.column) + first, 1}
                           : Column<T>{&source.constant, 0};
  }
};

// Goes two pages ahead of a tour. Pages lie anywhere, so the processor cannot guess which is next, and to
// find whose a page is takes three reads that each wait for the one before.
class Scout {
 public:
  explicit Scout(const State& state) : state_(state), pools_(state.drawn) {
    go_on();
    go_on();
  }

  void go_on() {
    if (page_ != 0) {
      const uint32_t owner = *state_.pages.column(*pool_, page_, 0);
      prefetch(state_.records.data() + size_t{owner} * state_.records.width() + kRoot);
      page_ = state_.pages[page_].next;
    }
    for (; page_ == 0; pools_ = pools_.subspan(1)) {
      if (pools_.empty()) return;
      pool_ = pools_.front().pool;
      page_ = pool_->first;
      const auto* traits = reinterpret_cast<const char*>(&pool_->type->traits);
      for (size_t at = 0; at < sizeof(ParticleType::traits) + 64; at += 64) prefetch(traits + at);
    }
    prefetch(&state_.pages[page_]);
    prefetch(state_.pages.column(*pool_, page_, 0));
  }

 private:
  const State& state_;
  std::span<const DrawnPool> pools_;  // Those to come.
  const Pool* pool_ = nullptr;
  uint32_t page_ = 0;
};

// Takes a visitor through pools.
class Tour {
 public:
  Tour(const State& state, const Root* wanted, Moment moment, BatchVisitor& visitor)
      : state_(state), wanted_(wanted), moment_(moment), visitor_(visitor), scout_(state) {
    for (const uint32_t slot : state.playing) {
      const Root& root = state.roots[slot];
      any_off_beat_ |= root.time_scale != 1 || root.ticks_owed != 0;
      any_posed_ |= root.posture.posed && moment != Moment::Hashed;
    }
  }

  void visit_pool(const Generation& generation, const Pool& pool) {
    const ParticleType& type = *pool.type;
    interpolates_ = generation.program->interpolates;
    rides_ = interpolates_ && type.rides && moment_ == Moment::Now;
    batch_.space = type.space;
    batch_.layer = type.layer;
    batch_.effect = type.effect;
    batch_.image = type.image;
    batch_.image_number = 0;
    find_columns(type);
    if (type.image != nullptr && !type.image->file.empty())
      batch_.image_number = generation.image_numbers[type.image->file_number];
    for (uint32_t page = pool.first; page != 0; page = state_.pages[page].next) visit_page(pool, page);
    if (weaves(type) && type.trail.empty()) state_.showing.weaver.weave_beads(visitor_);
  }

 private:
  bool weaves(const ParticleType& type) const { return type.may_be_ribbon && moment_ == Moment::Now; }

  void fetch_page(const Pool& pool, uint32_t page) const {
    // Drawing's vector loops fetch their own columns, as they go.
    if (page == 0 || (moment_ == Moment::Now && !weaves(*pool.type))) return;
    const uint32_t* words = state_.pages.column(pool, page, 0);
    const uint32_t lanes = std::min(state_.pages[page].count, 96U);
    for (const Stored& stored : std::span(stored_).first(stored_count_)) {
      for (uint32_t lane = 0; lane < lanes; lane += 16) prefetch(words + stored.offset + lane);
    }
  }

  // Where instances are drawn differently, or only one is wanted, each one's lanes go in batches of their
  // own.
  void visit_page(const Pool& pool, uint32_t page) {
    scout_.go_on();
    fetch_page(pool, state_.pages[page].next);
    const uint32_t count = state_.pages[page].count;
    const uint32_t* owners = state_.pages.column(pool, page, 0);
    const bool apart = wanted_ != nullptr || any_posed_ || rides_ || (interpolates_ && any_off_beat_);
    const auto instance = [&](uint32_t lane) { return state_.records.word(owners[lane], kInstance); };
    for (uint32_t first = 0, end = 0; first < count; first = end) {
      end = apart && state_.pages[page].owner == 0 ? first + 1 : count;
      while (end < count && (owners[end] == owners[end - 1] || instance(end) == instance(first))) ++end;
      const Root& root = state_.root_of(owners[first]);
      if (wanted_ == nullptr || wanted_ == &root)
        visit_run({state_.pages, pool, page, first}, end - first, root);
    }
  }

  void visit_run(const Run& run, uint32_t count, const Root& root) {
    batch_.count = count;
    batch_.between = interpolates_ ? ticks_since_step(state_.now, root) : 1;
    const uint32_t* words = state_.pages.column(run.pool, run.page, 0) + run.first;
    for (const auto [start, offset] : std::span(stored_).first(stored_count_)) *start = words + offset;
    const EarlierLooks earlier = earlier_looks(run);
    const Vec2 shift = rides_ ? ride_of(root) : Vec2{};
    const bool posed = any_posed_ && root.posture.posed;
    const bool as_stored = moment_ == Moment::Now && shift == Vec2{} && !posed && !weaves(*run.pool.type);
    if (as_stored && visitor_.visit_stored(batch_, earlier)) return;

    if (moment_ != Moment::Now && !posed) return visitor_.visit(batch_);
    Batch shown = batch_;
    Wardrobe& wardrobe = state_.showing.wardrobe;
    wardrobe.begin();
    glide_looks(shown, earlier, wardrobe);
    if (shift != Vec2{}) shift_attached(shown, shift, wardrobe);
    if (posed) apply_pose(shown, root.posture, wardrobe);
    visitor_.visit(shown);
    if (weaves(*run.pool.type)) weave(shown, run, root);
  }

  EarlierLooks earlier_looks(const Run& run) const {
    EarlierLooks earlier{batch_.size, batch_.rotation, batch_.fg};
    if (moment_ != Moment::Now || batch_.between == 1) return earlier;
    const auto fill = [&]<class T>(Column<T>& column, Trait trait) {
      const TraitSource& source = run.pool.type->source(trait);
      if (!column.constant() && source.stored()) column = run.at<T>(source);
    };
    fill(earlier.size, Trait::PreviousSize);
    fill(earlier.rotation, Trait::PreviousRotation);
    fill(earlier.fg, Trait::PreviousFg);
    return earlier;
  }

  // From where what is attached would be drawn, to where the host has its instance.
  Vec2 ride_of(const Root& root) const {
    if (!goes_with_root(state_.records, state_.records.word(batch_.owner[0], kInstance))) return {};
    const Vec2 drawn = lerp(root.origin_before, root.origin_at_step, batch_.between);
    const Vec2 present = present_origin(state_, root);
    return {present.x - drawn.x, present.y - drawn.y};
  }

  // Only those that are stored differ from one run of a pool to the next.
  void find_columns(const ParticleType& type) {
    size_t count = 0;
    const auto find_word = [&](auto& column, const TraitSource& source) {
      column = {&source.constant, source.stored() ? 1U : 0U};
      stored_[count] = {&column.words, size_t{source.column} * type.lanes};
      count += column.step;
    };
    const auto find = [&]<class T>(Column<T>& column, Trait trait) {
      if constexpr (std::is_same_v<T, Vec2>) {
        find_word(column.x, type.source(trait, 0));
        find_word(column.y, type.source(trait, 1));
      } else {
        find_word(column, type.source(trait));
      }
    };
    find(batch_.owner, Trait::Owner);
    find(batch_.identity, Trait::Identity);
    find(batch_.x, Trait::X);
    find(batch_.y, Trait::Y);
    find(batch_.previous_x, Trait::PreviousX);
    find(batch_.previous_y, Trait::PreviousY);
#define MOTE_FIELD(...)
#define MOTE_DRAWN(id, name, type, default_text, column, ...) find(batch_.column, Trait::id);
#include "lang/fields.def"
#undef MOTE_FIELD
    stored_count_ = count;
  }

  void weave(const Batch& shown, const Run& run, const Root& root) {
    Weaver& weaver = state_.showing.weaver;
    const std::span<const TraitSource> sources = run.pool.type->trail;
    if (sources.empty()) return weaver.add_beads(shown, state_.terrain);
    std::array<Column<Vec2>, Weaver::kMostTrail> trail;
    for (size_t i = 0; i < sources.size(); i += 2)
      trail[i / 2] = {run.at<float>(sources[i]), run.at<float>(sources[i + 1])};
    weaver.weave_trails(shown, std::span(trail).first(sources.size() / 2), root.posture, state_.terrain,
                        visitor_);
  }

  const State& state_;
  const Root* wanted_;
  Moment moment_;
  BatchVisitor& visitor_;
  Scout scout_;
  Batch batch_;
  struct Stored {
    const uint32_t** start;
    size_t offset;  // In a page.
  };
  std::array<Stored, sizeof(Batch) / sizeof(Column<float>)> stored_;
  size_t stored_count_ = 0;
  bool any_off_beat_ = false;
  bool any_posed_ = false;
  bool interpolates_ = false;
  bool rides_ = false;
};

void list_drawn_pools(const State& state, const Selection& selection, const Root* wanted) {
  state.drawn.clear();
  for (uint32_t g = 0; g < state.generations.size(); ++g) {
    if (wanted != nullptr && wanted->generation != g) continue;
    const Generation& generation = state.generations[g];
    generation.busy_pools.for_each([&](uint32_t number) {
      const Pool& pool = generation.pools[number];
      const ParticleType& type = *pool.type;
      if (type.layer < selection.lowest_layer || type.layer > selection.highest_layer) return;
      if (selection.lights_only && !type.casts_light()) return;
      if (wanted == nullptr || (wanted->bodies & body_bit(type.body)) != 0) state.drawn.push_back({g, &pool});
    });
  }
}

}  // namespace

void World::visit_batches(BatchVisitor& visitor, const Selection& selection, Moment moment) const {
  const State& state = *state_;
  const Root* wanted = nullptr;
  if (selection.instance != Handle::None) {
    const auto slot = static_cast<uint32_t>(selection.instance);
    if (slot >= state.roots.size() || state.handle_of(slot) != selection.instance) return;
    wanted = &state.roots[slot];
  }
  list_drawn_pools(state, selection, wanted);
  const auto height = [&](DrawnPool drawn) {
    return std::tuple(drawn.pool->type->layer, state.generations[drawn.generation].source_order,
                      drawn.generation, drawn.pool->type->height);
  };
  sort_few(state.drawn.begin(), state.drawn.end(),
           [&](DrawnPool a, DrawnPool b) { return height(a) < height(b); });
  Tour tour(state, wanted, moment, visitor);
  for (const DrawnPool drawn : state.drawn) tour.visit_pool(state.generations[drawn.generation], *drawn.pool);
}

bool World::casts_light() const {
  bool any = false;
  for (const Generation& generation : state_->generations)
    generation.busy_pools.for_each(
        [&](uint32_t number) { any |= generation.pools[number].type->casts_light(); });
  return any;
}

Handle World::instance_of(const Batch& batch, size_t lane) const {
  return state_->handle_of(state_->records.word(batch.owner[lane], kRoot));
}

}  // namespace mote::sim
