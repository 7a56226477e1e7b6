#pragma once

#include <vector>

#include "base/arena.h"
#include "lang/syntax/names.h"
#include "lang/tree.h"

namespace mote::lang {

// Numbers a program's atoms: the known ones, then those of a lent library, then its own as they are met.
class Atoms {
 public:
  Atoms(Names& names, Arena& tree, std::span<const std::string_view> lent);

  uint32_t number_of(Name name);
  bool has(Name name) const {
    return static_cast<size_t>(name) < numbers_.size() && numbers_[static_cast<size_t>(name)] != kNone;
  }
  std::string_view name_of(const Node* literal) const { return all_[static_cast<size_t>(literal->integer)]; }
  std::span<const std::string_view> all() const { return all_; }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  const Names& names_;
  Arena& tree_;
  std::vector<uint32_t> numbers_;  // By name.
  std::vector<std::string_view> all_;
};

}  // namespace mote::lang
