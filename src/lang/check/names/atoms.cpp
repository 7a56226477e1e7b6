#include "lang/check/names/atoms.h"

namespace mote::lang {

Atoms::Atoms(Names& names, Arena& tree, std::span<const std::string_view> lent) : names_(names), tree_(tree) {
  for (const std::string_view atom : kKnownAtoms) number_of(names.intern(atom));
  for (const std::string_view atom : lent) number_of(names.intern(atom));
}

uint32_t Atoms::number_of(Name name) {
  if (static_cast<size_t>(name) >= numbers_.size()) numbers_.resize(names_.size(), kNone);
  uint32_t& number = numbers_[static_cast<size_t>(name)];
  if (number == kNone) {
    number = static_cast<uint32_t>(all_.size());
    all_.push_back(tree_.text(names_[name]));
  }
  return number;
}

}  // namespace mote::lang
