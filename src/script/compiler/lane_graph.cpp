#include "script/compiler/lane_graph.h"

#include <algorithm>

namespace mote::script {
namespace {

// A shorter branch costs less to run than to test.
constexpr size_t kShortestSkipped = 3;

// Where the item is in the list, which it joins if none there is `same`.
template <class Item, class Same>
uint32_t place_in(std::vector<Item>& list, const Item& item, Same same) {
  const auto index = static_cast<uint32_t>(std::ranges::find_if(list, same) - list.begin());
  if (index == list.size()) list.push_back(item);
  return index;
}

}  // namespace

std::vector<LaneGraph::Id> LaneGraph::Step::inputs() const {
  if (role == Role::Removed) return {};
  std::vector<Id> all = operands;
  if (mask != kNone) all.push_back(mask);
  return all;
}

LaneGraph::Id LaneGraph::add(Item item) {
  items_.push_back(item);
  return static_cast<Id>(items_.size() - 1);
}

LaneGraph::Id LaneGraph::input(Place place, bool length) {
  const uint32_t index = place_in(inputs_, {place, length}, [&](const LaneInput& known) {
    return known.place == place && known.length == length;
  });
  if (index == input_ids_.size()) input_ids_.push_back(add({Kind::Input, index}));
  return input_ids_[index];
}

const LaneInput* LaneGraph::input_of(Id value) const {
  return items_[value].kind == Kind::Input ? &inputs_[items_[value].index] : nullptr;
}

bool LaneGraph::reads(Place place) const {
  return std::ranges::find(inputs_, place, &LaneInput::place) != inputs_.end();
}

LaneGraph::Id LaneGraph::compute(LaneCode code, std::vector<Id> operands, PureFunction pure) {
  // Kernels are fastest with their uniforms last.
  if (code == LaneCode::AddProduct && is_uniform(operands[1]) && is_uniform(operands[2])) {
    return compute(LaneCode::Add, {operands[0], compute(LaneCode::Multiply, {operands[1], operands[2]})});
  }
  const bool last_two_commute =
      code == LaneCode::Add || code == LaneCode::Multiply || code == LaneCode::AddProduct;
  if (last_two_commute && !is_uniform(operands.back()))
    std::swap(operands.back(), operands[operands.size() - 2]);

  const bool uniform =
      !operands.empty() && std::ranges::all_of(operands, [this](Id id) { return is_uniform(id); });
  const Id value =
      add({uniform ? Kind::Uniform : Kind::Value, static_cast<uint32_t>(steps_.size()), 0, mask_});
  steps_.push_back({Role::Compute, code, value, code == LaneCode::Pure && !uniform ? mask_ : kNone,
                    std::move(operands), pure});
  steps_.push_back({Role::Removed});  // Room for `store_early` to put a load.
  return value;
}

LaneGraph::Id LaneGraph::temporary() { return add({Kind::Temporary}); }

LaneGraph::Id LaneGraph::column(Place array, uint32_t width, uint32_t slot) {
  const uint32_t owner =
      place_in(arrays_, {array, width}, [&](const LaneArray& known) { return known.place == array; });
  const uint32_t index = place_in(columns_, {owner, slot}, [&](const LaneColumn& known) {
    return known.array == owner && known.slot == slot;
  });
  if (index == column_ids_.size()) column_ids_.push_back(add({Kind::Column, index}));
  return column_ids_[index];
}

LaneGraph::Id LaneGraph::load(Id holder) {
  const Id value = add({Kind::Value, static_cast<uint32_t>(steps_.size()), items_[holder].stores});
  steps_.push_back({Role::Load, LaneCode::Copy, value, kNone, {holder}});
  return value;
}

bool LaneGraph::holds(Id holder, Id value) const {
  if (items_[value].kind != Kind::Value) return false;
  const Step& source = steps_[items_[value].index];
  return source.role == Role::Load && source.operands[0] == holder &&
         items_[value].stores == items_[holder].stores;
}

void LaneGraph::store(Id holder, Id value) {
  ++items_[holder].stores;
  if (items_[holder].kind == Kind::Column) arrays_[columns_[items_[holder].index].array].written = true;
  steps_.push_back({Role::Store, LaneCode::Copy, holder, mask_, {value}});
}

bool LaneGraph::add_to(Place sum, LaneCode code, Id value) {
  const size_t known = sums_.size();
  const uint32_t index = place_in(sums_, sum, [&](const Place& other) { return other == sum; });
  steps_.push_back({Role::Sum, code, index, mask_, {value}});
  return index == known || code == LaneCode::SumInt;
}

LaneGraph::Id LaneGraph::begin_branch(Id condition, bool outcome) {
  const Id outer = mask_;
  if (outer != kNone) {
    mask_ = compute(outcome ? LaneCode::And : LaneCode::AndNot, {condition, outer});
  } else {
    mask_ = outcome ? condition : compute(LaneCode::Xor, {condition, constant(1)});
  }
  steps_.push_back({Role::Begin, LaneCode::SkipIfNone, kNone, mask_});
  return outer;
}

void LaneGraph::end_branch(Id outer) {
  steps_.push_back({Role::End});
  mask_ = outer;
}

// Gives the items that are still used.
std::vector<bool> LaneGraph::remove_unused(Id end) {
  std::vector<bool> used(items_.size());
  used[end] = true;
  std::vector<size_t> kept_at_branch_end;
  size_t kept = 0;
  for (size_t i = steps_.size(); i-- > 0;) {
    Step& step = steps_[i];
    if (step.role == Role::Removed) continue;
    if (step.role == Role::End) {
      kept_at_branch_end.push_back(kept);
      continue;
    }
    if (step.role == Role::Begin) {
      if (kept - kept_at_branch_end.back() < kShortestSkipped) step.mask = kNone;
      kept_at_branch_end.pop_back();
    } else if (step.role == Role::Sum || items_[step.target].kind == Kind::Column || used[step.target]) {
      if (step.role != Role::Sum) used[step.target] = true;
      kept += step.code >= LaneCode::Pure ? kShortestSkipped : 1;
    } else {
      step.role = Role::Removed;
    }
    for (const Id id : step.inputs()) used[id] = true;
  }
  return used;
}

// A value that is only stored is worked out straight into its holder.
void LaneGraph::compute_in_stores() {
  std::vector<uint32_t> uses(items_.size());
  for (const Step& step : steps_) {
    for (const Id id : step.inputs()) ++uses[id];
  }
  for (Step& step : steps_) {
    if (step.role != Role::Store) continue;
    const Id value = step.operands[0];
    if (items_[value].kind != Kind::Value || uses[value] != 1) continue;
    Step& source = steps_[items_[value].index];
    if (source.role != Role::Compute) continue;
    step.code = source.code;
    step.operands = source.operands;
    step.pure = source.pure;
    source.role = Role::Removed;
  }
}

// Whether nothing would notice if the store were made as soon as its value is worked out.
bool LaneGraph::can_store_early(size_t position) const {
  const Step& store = steps_[position];
  const Item& value = items_[store.operands[0]];
  if (store.code != LaneCode::Copy || value.kind != Kind::Value || steps_[value.index].role != Role::Compute)
    return false;
  const auto is_old_value = [&](Id id) {
    const Item& item = items_[id];
    return item.kind == Kind::Value && item.index < position && steps_[item.index].role == Role::Load &&
           steps_[item.index].operands[0] == store.target;
  };
  for (size_t i = value.index + 1; i < steps_.size(); ++i) {
    const Step& step = steps_[i];
    if (i < position && step.role == Role::Store && step.target == store.target) return false;
    if (std::ranges::any_of(step.inputs(), is_old_value)) return false;
  }
  return value.mask == store.mask;
}

// A value that is stored and also used goes straight into its holder, and is read from there.
void LaneGraph::store_early() {
  for (size_t i = 0; i < steps_.size(); ++i) {
    Step& store = steps_[i];
    if (store.role != Role::Store || items_[store.target].kind != Kind::Column || !can_store_early(i))
      continue;
    const Id value = store.operands[0];
    Step& source = steps_[items_[value].index];
    source = {Role::Store, source.code, store.target, store.mask, source.operands, source.pure};
    steps_[++items_[value].index] = {Role::Load, LaneCode::Copy, value, kNone, {store.target}};
    store.role = Role::Removed;
  }
}

// A load need not copy, for those who read it before the holder's next store.
void LaneGraph::read_holders_in_place() {
  std::vector<uint32_t> stores(items_.size());
  const auto bypass = [&](Id& id) {
    if (id == kNone || items_[id].kind != Kind::Value) return;
    const Step& source = steps_[items_[id].index];
    if (source.role == Role::Load && stores[source.operands[0]] == stores[id]) id = source.operands[0];
  };
  for (Step& step : steps_) {
    if (step.role == Role::Load) {
      stores[step.target] = stores[step.operands[0]];
      continue;
    }
    std::ranges::for_each(step.operands, bypass);
    bypass(step.mask);
    if (step.role == Role::Store) ++stores[step.target];
  }
}

// Numbers the streams, reusing each temporary after its last use.
class LaneGraph::Layout {
 public:
  Layout(const LaneGraph& graph, const std::vector<bool>& used)
      : graph_(graph), streams_(used.size(), kNoStream), last_use_(used.size()) {
    for (const Kind kind : {Kind::Input, Kind::Uniform, Kind::Column}) {
      for (Id id = 0; id < used.size(); ++id) {
        const Item& item = graph.items_[id];
        if (!used[id] || item.kind != kind) continue;
        streams_[id] = next_++;
        if (kind == Kind::Input) inputs.push_back(graph.inputs_[item.index]);
        if (kind == Kind::Column) columns.push_back(graph.columns_[item.index]);
      }
    }
    uniforms = next_ - static_cast<uint32_t>(columns.size());
    for (size_t i = 0; i < graph.steps_.size(); ++i) {
      for (const Id id : graph.steps_[i].inputs()) last_use_[id] = i;
    }
    for (size_t i = 0; i < graph.steps_.size(); ++i) add(i);
  }

  Stream stream(Id id) const { return id == kNone ? kNoStream : streams_[id]; }

  std::vector<LaneInput> inputs;
  std::vector<LaneColumn> columns;
  std::vector<LaneOp> setup;
  std::vector<LaneOp> body;
  uint32_t uniforms = 0;
  uint32_t temporaries = 0;

 private:
  Stream take_temporary() {
    if (free_.empty()) {
      ++temporaries;
      return next_++;
    }
    const Stream stream = free_.back();
    free_.pop_back();
    return stream;
  }

  void close_branch() {
    const std::optional<size_t> skip = branches_.back();
    branches_.pop_back();
    if (skip) body[*skip].target = static_cast<Stream>(body.size() - *skip - 1);
  }

  void add(size_t position) {
    const Step& step = graph_.steps_[position];
    if (step.role == Role::Removed) return;
    if (step.role == Role::End) return close_branch();
    if (step.role == Role::Begin) {
      branches_.push_back(step.mask == kNone ? std::nullopt : std::optional(body.size()));
      if (step.mask == kNone) return;
    }

    LaneOp op{.code = step.code,
              .target = static_cast<Stream>(step.target),
              .mask = stream(step.mask),
              .pure = step.pure,
              .cost = step.code == LaneCode::Pure ? cost_of(step.pure) : CallCost{}};
    std::ranges::transform(step.operands, op.operands.begin(), [this](Id id) { return stream(id); });
    for (const Id id : step.inputs()) {
      const Kind kind = graph_.items_[id].kind;
      const bool ends = last_use_[id] == position && (kind == Kind::Value || kind == Kind::Temporary);
      if (ends && std::ranges::count(free_, streams_[id]) == 0) free_.push_back(streams_[id]);
    }
    const bool has_target = step.role != Role::Sum && step.role != Role::Begin;
    if (has_target && streams_[step.target] == kNoStream) streams_[step.target] = take_temporary();
    if (has_target) op.target = streams_[step.target];
    (has_target && graph_.is_uniform(step.target) ? setup : body).push_back(op);
  }

  const LaneGraph& graph_;
  std::vector<Stream> streams_;
  std::vector<size_t> last_use_;
  std::vector<Stream> free_;
  std::vector<std::optional<size_t>> branches_;
  Stream next_ = 0;
};

std::optional<LaneLoop> LaneGraph::finish(Id end, Arena& arena) {
  if (arrays_.empty() || arrays_.size() > LaneLoop::kMostArrays || !is_uniform(end) ||
      std::ranges::any_of(sums_, [this](Place sum) { return reads(sum); })) {
    return std::nullopt;
  }
  remove_unused(end);
  compute_in_stores();
  store_early();
  read_holders_in_place();
  const Layout layout(*this, remove_unused(end));
  if (layout.uniforms > LaneLoop::kMostUniforms || layout.columns.size() > LaneLoop::kMostColumns ||
      layout.temporaries > LaneLoop::kMostTemporaries) {
    return std::nullopt;
  }
  return LaneLoop{.inputs = arena.copy(layout.inputs),
                  .setup = arena.copy(layout.setup),
                  .body = arena.copy(layout.body),
                  .arrays = arena.copy(arrays_),
                  .columns = arena.copy(layout.columns),
                  .sums = arena.copy(sums_),
                  .uniforms = layout.uniforms,
                  .temporaries = layout.temporaries,
                  .end = layout.stream(end)};
}

}  // namespace mote::script
