// A lane loop before it is optimised and its values are given streams.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "base/arena.h"
#include "script/lanes.h"

namespace mote::script {

class LaneGraph {
 public:
  // A value, which is worked out once; or a holder, which is a column or a temporary that stores change.
  using Id = uint32_t;
  static constexpr Id kNone = UINT32_MAX;

  Id input(Place place, bool length = false);
  Id constant(Slot value) { return input(Place::of_constant(value)); }
  const LaneInput* input_of(Id value) const;
  bool reads(Place place) const;

  // In lanes outside the current mask, a value may be anything.
  Id compute(LaneCode code, std::vector<Id> operands, PureFunction pure = nullptr);
  Id temporary();
  Id column(Place array, uint32_t width, uint32_t slot);
  Id load(Id holder);
  // Whether the value is what the holder holds now.
  bool holds(Id holder, Id value) const;
  void store(Id holder, Id value);
  // False if that would change the order in which floats are added.
  bool add_to(Place sum, LaneCode code, Id value);
  // Narrows the mask, and gives the one to go back to. A branch that no lane takes is skipped.
  Id begin_branch(Id condition, bool outcome);
  void end_branch(Id outer);
  Id mask() const { return mask_; }

  size_t size() const { return steps_.size(); }

  // Nothing if it is too large, or touches no array, or reads what it sums.
  std::optional<LaneLoop> finish(Id end, Arena& arena);

 private:
  enum class Kind : uint8_t { Input, Uniform, Value, Temporary, Column };

  struct Item {
    Kind kind = Kind::Value;
    uint32_t index = 0;   // In `inputs_` or `columns_`; for a Uniform or a Value, in `steps_`.
    uint32_t stores = 0;  // To a holder so far; for a load, to its holder by then.
    Id mask = kNone;      // That a value was worked out under.
  };

  enum class Role : uint8_t { Compute, Load, Store, Sum, Begin, End, Removed };

  struct Step {
    Role role = Role::Compute;
    LaneCode code = LaneCode::Copy;
    Id target = kNone;  // For a Sum, its place in `sums_`.
    Id mask = kNone;
    std::vector<Id> operands;
    PureFunction pure = nullptr;

    std::vector<Id> inputs() const;
  };

  class Layout;

  Id add(Item item);
  bool is_uniform(Id id) const { return items_[id].kind <= Kind::Uniform; }
  std::vector<bool> remove_unused(Id end);
  void compute_in_stores();
  bool can_store_early(size_t position) const;
  void store_early();
  void read_holders_in_place();

  std::vector<Item> items_;
  std::vector<Step> steps_;
  std::vector<LaneInput> inputs_;
  std::vector<LaneArray> arrays_;
  std::vector<LaneColumn> columns_;
  std::vector<Id> input_ids_;
  std::vector<Id> column_ids_;
  std::vector<Place> sums_;
  Id mask_ = kNone;
};

}  // namespace mote::script
