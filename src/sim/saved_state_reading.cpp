// Reading a stored state, which may come from a stranger. Every number that the simulation would trust, as a
// link, a count or an index, is either checked here or worked out afresh.
#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "sim/saved_state.h"
#include "sim/saved_state_words.h"

namespace mote::sim {

using namespace kernel;

namespace {

constexpr size_t kMostStoredWords = 4096;  // Of one type.
constexpr Flicks kLatestStoredTime = Flicks{1} << 60;

bool is_code_point(uint32_t glyph) { return glyph <= 0x10ffff; }

bool is_sound(const Course& course) {
  const auto finite = [](const Ends& ends) { return is_finite(ends.origin) && is_finite(ends.target); };
  return course.begin >= 0 && course.begin <= course.end && course.end < 2 * kLatestStoredTime &&
         std::ranges::all_of(std::array{course.from, course.to, course.at_tick, course.tick_before}, finite);
}

bool is_sound(const Posture& posture) {
  const Pose& pose = posture.pose;
  return std::abs(pose.rotation) <= kMostCoordinate && std::abs(pose.scale.x) <= Pose::kMostScale &&
         std::abs(pose.scale.y) <= Pose::kMostScale && is_in_range(posture.turn) && is_finite(posture.shift);
}

}  // namespace

class SavedState::Reading {
 public:
  Reading(State& state, ByteReader& reader)
      : state_(state),
        in_(reader),
        scratch_(state.memory),
        of_all_(scratch_.memory()),
        of_instances_(scratch_.memory()),
        of_emitters_(scratch_.memory()),
        records_(scratch_.memory()),
        tethers_(scratch_.memory()),
        origins_(scratch_.memory()),
        program_lists_(scratch_.memory()),
        not_glyphs_(scratch_.memory()),
        items_(scratch_.memory()) {}

  void run() {
    in_(state_.now, state_.plays);
    in_.require(state_.now >= 0 && state_.now < kLatestStoredTime);
    of_all_ = read_names(kStoredOfAll);
    of_instances_ = read_names(kStoredOfInstances);
    of_emitters_ = read_names(kStoredOfEmitters);
    for (uint32_t i = 0; i < state_.generations.size() && ok(); ++i) read_generation(i);
    if (ok()) read_roots();
    for (size_t i = 0; i < state_.generations.size() && ok(); ++i) link_generation(state_.generations[i]);
    if (ok()) check_references();
    if (ok()) read_reached_cells();
  }

 private:
  // A word of the file, and the word of ours that has its name, if any.
  struct MatchedWord {
    const NamedWord* ours = nullptr;
    bool is_list = false;
    bool stored = false;
    uint32_t constant = 0;
  };
  using MatchedWords = std::pmr::vector<MatchedWord>;

  // What is known of a record until it is linked. Names are the file's numbers for records.
  struct Origin {
    uint32_t generation = 0;
    uint32_t type = 0;
    uint32_t parent_name = 0;
    uint32_t then_name = 0;
    bool awaits_another = false;
    bool has_slot = false;
  };

  bool ok() const { return !in_.failed(); }
  const Program& program() const { return *generation_->program; }
  const RecordType& type_of(uint32_t record) const {
    return state_.generations[origins_[record].generation].program->record_types[origins_[record].type];
  }
  // 0, having failed, if there is none of that name.
  uint32_t record_named(uint32_t name) {
    const auto found = records_.find(name);
    return in_.require(found != records_.end()) ? found->second : 0;
  }

  // Words

  MatchedWords read_names(std::span<const NamedWord> ours, const ParticleType* type = nullptr) {
    MatchedWords words(scratch_.memory());
    for (auto name = in_.next<std::string_view>();
         !name.empty() && in_.require(words.size() < kMostStoredWords); name = in_.next<std::string_view>()) {
      MatchedWord& word = words.emplace_back();
      in_(word.is_list, word.stored);
      if (!in_.require(!word.is_list || generation_ != nullptr)) break;
      if (!word.stored) word.constant = read_value(word, 0);
      const auto found = std::ranges::find(ours, name, &NamedWord::name);
      if (found == ours.end() || !found->source.stored() || (type != nullptr && is_link(*type, *found)))
        continue;
      const auto is_same = [&](const MatchedWord& other) { return other.ours == &*found; };
      in_.require(word.is_list == holds_list(*found) && std::ranges::none_of(words, is_same));
      word.ours = &*found;
    }
    // What is neither read nor set would only cost time.
    std::erase_if(words, [](const MatchedWord& word) { return word.ours == nullptr && !word.stored; });
    return words;
  }

  uint32_t read_value(const MatchedWord& word, uint32_t before) {
    if (!word.is_list) return in_.next<uint32_t>();
    const GlyphLists& lists = generation_->glyphs;
    const auto kind = in_.next<StoredList>();
    if (kind == StoredList::AsBefore) return before;
    if (kind == StoredList::OfHost) return lists.host_list_at(in_.next<uint32_t>()).value_or(0);
    in_(items_);
    const auto found = program_lists_.find(text_of(items_));
    in_.require(kind == StoredList::OfProgram);
    // One that this program lacks can only be in a word that nothing reads.
    return found != program_lists_.end() ? found->second : 0;
  }

  static std::string_view text_of(std::span<const uint32_t> items) {
    return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
  }

  uint32_t made_safe(const NamedWord& word, uint32_t value) const {
    switch (word.holds) {
      case Holds::Truth: return truth(value != 0);
      case Holds::Glyph: return is_code_point(value) ? value : 0;
      case Holds::Glyphs: return not_glyphs_.contains(value) ? 0 : value;
      case Holds::Atom: return value < program().atoms.size() ? value : 0;
      default: return value;
    }
  }

  void read_words(const MatchedWords& words, Record record) {
    for (const MatchedWord& word : words) {
      const uint32_t value = word.stored ? read_value(word, 0) : word.constant;
      if (word.ours != nullptr) record[word.ours->source.column] = made_safe(*word.ours, value);
    }
  }

  // Records

  void read_generation(uint32_t number) {
    generation_ = &state_.generations[number];
    generation_->instances = 0;
    in_(generation_->source_order);
    GlyphLists& lists = generation_->glyphs;
    const auto note_kind = [&](uint32_t list) {
      if (!std::ranges::all_of(lists.items_of(list), is_code_point)) not_glyphs_.insert(list);
    };
    program_lists_.clear();
    not_glyphs_.clear();
    for (uint32_t list = 0; list < lists.program_words(); list = lists.end_of(list)) {
      program_lists_.emplace(text_of(lists.items_of(list)), list);
      note_kind(list);
    }
    while (in_.next<bool>() && ok()) {
      uint32_t place = 0;
      bool replaced = false;
      in_(place, replaced, items_);
      if (in_.require(lists.add_host_list(place, items_, replaced))) note_kind(lists.program_words() + place);
    }

    std::pmr::map<std::string_view, uint32_t> unread(scratch_.memory());
    for (uint32_t i = 0; i < program().record_types.size(); ++i)
      unread.emplace(program().record_types[i].name, i);
    for (auto name = in_.next<std::string_view>(); !name.empty(); name = in_.next<std::string_view>()) {
      const auto found = unread.extract(name);
      if (!in_.require(!found.empty())) return;
      read_type(number, found.mapped());
    }
  }

  void read_type(uint32_t generation, uint32_t number) {
    const RecordType& type = program().record_types[number];
    const MatchedWords variables = read_names(type.named_words);
    for (auto name = in_.next<uint32_t>(); name != 0; name = in_.next<uint32_t>()) {
      const uint32_t record = take_record(type.words, {generation, number, in_.next<uint32_t>()});
      if (!in_.require(record != 0 && records_.emplace(name, record).second)) return;
      state_.records.append(generation_->lists[number], record);
      generation_->busy_lists.set(number, true);
      read_record(type, variables, record);
    }
    for (uint32_t i = 0; i < type.particle_types && ok(); ++i) read_pool(type, type.first_particle + i);
  }

  uint32_t take_record(uint32_t words, const Origin& origin) {
    const uint32_t record = state_.records.take(words);
    origins_.resize(state_.records.ever_used());
    origins_[record] = origin;
    return record;
  }

  void read_record(const RecordType& type, const MatchedWords& variables, uint32_t number) {
    const Record record = state_.records[number];
    read_words(of_all_, record);
    read_words(type.is_emitter ? of_emitters_ : of_instances_, record);
    read_words(variables, record);
    in_.require(phase_of(record) <= Phase::Retired);
    record[kReferences] = phase_of(record) < Phase::Done ? 1 : 0;
    if (type.tethered) {
      const uint32_t tether = read_tether();
      in_.require(tether != 0);
      record[kTether] = tether;
    }
    if (type.is_emitter) {
      in_.require(std::abs(record.real(kStepCarry)) <= 1);
    } else {
      in_(origins_[number].then_name);
    }
  }

  // It has a reference more.
  uint32_t read_tether() {
    const auto name = in_.next<uint32_t>();
    if (name == 0) return 0;
    uint32_t& number = tethers_[name];
    if (number == 0) number = take_record(kFirstVariable, {});
    if (!in_.require(number != 0)) return 0;
    const Record tether = state_.records[number];
    in_(tether[kX], tether[kY]);
    tether[kActive] = truth(in_.next<bool>());
    ++tether[kReferences];
    return number;
  }

  // Particles

  template <class Visit>
  void for_each_lane(const Pool& pool, Visit visit) {
    for (uint32_t page = pool.first; page != 0; page = state_.pages[page].next) {
      for (uint32_t lane = 0; lane < state_.pages[page].count && ok(); ++lane) visit(page, lane);
    }
  }

  void read_pool(const RecordType& emitter, uint32_t number) {
    Pool& pool = generation_->pools[number];
    Pages& pages = state_.pages;
    const size_t particles = in_.count(INT32_MAX);
    if (particles == 0) return;
    add_empty_lanes(pool, static_cast<uint32_t>(particles));
    generation_->busy_pools.set(number, true);
    read_owners(emitter, pool);
    if (in_.next<bool>() && in_.require(pool.type->source(Trait::Tether).stored())) {
      for_each_lane(pool, [&](uint32_t page, uint32_t lane) {
        if (!pages[page].dead.has(lane))
          pages.column(pool, page, pool.type->source(Trait::Tether).column)[lane] = read_tether();
      });
    }
    for (const MatchedWord& word : read_names(pool.type->named_words, pool.type)) {
      uint32_t value = word.constant;
      for_each_lane(pool, [&](uint32_t page, uint32_t lane) {
        if (word.stored) value = word.is_list ? read_value(word, value) : in_.word();
        if (word.ours != nullptr)
          pages.column(pool, page, word.ours->source.column)[lane] = made_safe(*word.ours, value);
      });
    }
  }

  void add_empty_lanes(Pool& pool, uint32_t particles) {
    Pages& pages = state_.pages;
    while (particles > 0) {
      const uint32_t count = std::min(particles, pool.type->lanes);
      if (pages.room(pool, count) < count) pages.reserve(pages.capacity() + pages.capacity() / 4 + 1);
      pages[Pages::kNursery].count = count;
      pages.adopt_newborns(pool);
      std::fill_n(pages.column(pool, pool.last, 0), pool.type->columns.size() * pool.type->lanes, 0);
      particles -= count;
    }
  }

  void read_owners(const RecordType& emitter, Pool& pool) {
    uint32_t owner = 0;
    bool dead = false;
    uint32_t left = 0;
    for_each_lane(pool, [&](uint32_t page, uint32_t lane) {
      if (left == 0) {
        owner = record_named(in_.next<uint32_t>());
        in_(dead, left);
        if (!in_.require(left > 0 && owner != 0 && &type_of(owner) == &emitter)) return;
      }
      --left;
      Page& header = state_.pages[page];
      state_.pages.column(pool, page, 0)[lane] = owner;
      header.owner = lane == 0 || header.owner == owner ? owner : 0;
      if (dead) return header.dead.add(lane);
      ++state_.records[owner][kReferences];
      ++state_.records[owner][kAlive];
      ++pool.living;
      ++state_.living;
    });
    in_.require(left == 0 && state_.living <= state_.config.particles);
  }

  // Instances

  void read_roots() {
    state_.roots.resize(in_.count(state_.config.instances));
    for (Root& root : state_.roots) in_.require((root.serial = in_.next<uint32_t>()) != 0);
    std::pmr::vector<bool> listed(state_.roots.size(), false, scratch_.memory());
    const auto next_slot = [&] {
      const auto slot = in_.next<uint32_t>();
      if (!in_.require(slot < listed.size() && !listed[slot])) return 0U;
      listed[slot] = true;
      return slot;
    };
    for (size_t left = in_.count(listed.size()); left > 0 && ok(); --left)
      state_.free_roots.push_back(next_slot());
    for (size_t left = listed.size() - state_.free_roots.size(); left > 0 && ok(); --left) {
      const uint32_t slot = next_slot();
      if (ok()) read_root(slot);
    }
  }

  void read_root(uint32_t slot) {
    Root& root = state_.roots[slot];
    root.record = record_named(in_.next<uint32_t>());
    transfer_root(in_, root);
    if (!ok()) return;
    Origin& origin = origins_[root.record];
    Generation& generation = state_.generations[origin.generation];
    const std::span<const EffectInfo> effects = generation.program->effects;
    in_.require(!std::exchange(origin.has_slot, true) && origin.parent_name == 0 &&
                root.generation == origin.generation);
    in_.require(root.time_scale >= 0 && root.time_scale <= World::kMostTimeScale && root.ticks_owed >= 0 &&
                root.ticks_owed <= 1 + World::kMostTimeScale);
    in_.require(is_sound(root.course) && is_sound(root.posture));
    if (!in_.require(root.effect < effects.size() && effects[root.effect].body == origin.type)) return;

    const Record record = state_.records[root.record];
    in_.require(is_finite(record.point(kX)) && is_finite(record.point(kTargetX)));
    record[kRoot] = slot;
    record[kRootRecord] = root.record;
    root.tick_rate = effects[root.effect].tick_rate;
    root.ended = phase_of(record) == Phase::Retired;
    read_places(root);
    if (root.reports_cells && !state_.reached.ready()) state_.reached.reset(state_.config.reached_cells);
    state_.playing.push_back(slot);
    ++generation.instances;
    join_clock(state_, root.tick_rate);
  }

  void read_places(Root& root) {
    std::pmr::vector<Cell> area(state_.memory);
    std::pmr::vector<Vec2> targets(state_.memory);
    std::pmr::vector<Cell> path(state_.memory);
    std::pmr::vector<TextCell> text(state_.memory);
    in_(area, targets, path, text);
    const auto in_range = [](Cell cell) { return is_in_range(middle_of(cell)); };
    const auto is_text = [&](const TextCell& cell) {
      return in_range(cell.cell) && is_code_point(cell.glyph);
    };
    const uint64_t places =
        2 * uint64_t{area.size()} + targets.size() + path.size() + uint64_t{kPlacesOfText} * text.size();
    in_.require(places <= size_t{state_.config.area_cells} * 2 - state_.places.size());
    in_.require(std::ranges::all_of(area, in_range) && std::ranges::all_of(targets, is_in_range) &&
                std::ranges::all_of(path, in_range) && std::ranges::all_of(text, is_text));
    if (ok()) store_places(state_, {.area = area, .targets = targets, .path = path, .text = text}, root);
  }

  void read_reached_cells() {
    for (auto owner = in_.next<uint32_t>(); owner != 0; owner = in_.next<uint32_t>()) {
      if (!in_.require(owner <= state_.roots.size() && state_.roots[owner - 1].reports_cells)) return;
      if (!in_.require(state_.reached.add(owner, in_.next<Cell>()) == CellSet::Added::New)) return;
    }
  }

  // Links

  // A maker's type comes before that of what it makes, so each parent is linked before its children.
  void link_generation(const Generation& generation) {
    for (const RecordList& list : generation.lists) {
      for (uint32_t record = list.first; record != 0 && ok(); record = state_.records.word(record, kNext))
        link(record);
    }
  }

  void link(uint32_t number) {
    const Origin& origin = origins_[number];
    const RecordType& type = type_of(number);
    const Record record = state_.records[number];
    record[kInstance] = number;
    if (!origin.has_slot) {
      record[kParent] = record_named(origin.parent_name);
      if (!ok() || !in_.require(may_make(record[kParent], number))) return;
      const Record parent = state_.records[record[kParent]];
      record[kRoot] = parent[kRoot];
      record[kRootRecord] = parent[kRootRecord];
      if (type.is_emitter) record[kInstance] = parent[kInstance];
      if (phase_of(record) != Phase::Retired) ++parent[kReferences];
    }
    state_.roots[record[kRoot]].bodies |= body_bit(type.body);
    if (origin.then_name != 0) link_then(number);
  }

  bool may_make(uint32_t parent, uint32_t child) const {
    const RecordType& made = type_of(child);
    const Origin& maker = origins_[parent];
    if (maker.generation != origins_[child].generation || maker.type >= origins_[child].type) return false;
    if (made.is_emitter) return maker.type == made.parent;
    return !type_of(parent).is_emitter && type_of(parent).tick_rate == made.tick_rate;
  }

  // The end of an instance wakes the next in its chain, which must then still be there, and asleep.
  void link_then(uint32_t number) {
    const uint32_t next = record_named(origins_[number].then_name);
    const uint32_t parent_name = origins_[number].parent_name;
    if (!ok()) return;
    in_.require(parent_name != 0 && origins_[next].parent_name == parent_name &&
                phase_of(state_.records[next]) == Phase::Blocked &&
                !std::exchange(origins_[next].awaits_another, true));
    state_.records[number][kThen] = next;
  }

  void check_references() {
    for (const auto& [name, number] : records_) {
      const Record record = state_.records[number];
      in_.require((record[kReferences] == 0) == (phase_of(record) == Phase::Retired));
    }
    in_.require(state_.records.in_use() - state_.playing.size() <= state_.config.emitters);
  }

  State& state_;
  ByteReader& in_;
  Arena scratch_;
  Generation* generation_ = nullptr;
  MatchedWords of_all_;
  MatchedWords of_instances_;
  MatchedWords of_emitters_;
  // By the file's names for them.
  std::pmr::map<uint32_t, uint32_t> records_;
  std::pmr::map<uint32_t, uint32_t> tethers_;
  std::pmr::vector<Origin> origins_;                         // By record.
  std::pmr::map<std::string_view, uint32_t> program_lists_;  // By their items.
  std::pmr::set<uint32_t> not_glyphs_;                       // Lists that cannot be of glyphs.
  std::pmr::vector<uint32_t> items_;
};

void SavedState::read(World& world, std::span<const Source> sources, ByteReader& reader) {
  State& state = *world.state_;
  for (const Source& source : sources) {
    world.load(source.name, source.program, source.yields);
    // Or the next version of its source would take it away.
    state.generations.back().instances = 1;
  }
  Reading(state, reader).run();
  if (reader.failed()) return;
  index_effects(state);
  reserve_memory(state, state, nullptr);
}

}  // namespace mote::sim
