// A program that imports the library takes its kernels from the library's own program, which is compiled
// once. The result is the program that compiling it all again would give, type for type.
#pragma once

#include <compare>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/diagnostics.h"
#include "kernel/program.h"
#include "lang/tree.h"

namespace mote::kernel {

// An effect's body: one of the module's own, or else this record type of the library.
struct Body {
  const lang::Scope* own = nullptr;
  uint32_t lent = 0;
  friend auto operator<=>(const Body&, const Body&) = default;
};

class Borrowing {
 public:
  // With no library, every body is the module's own.
  Borrowing(const lang::Module& module, const Program* library, const Diagnostics& diagnostics);

  // False if the module's view of the library is not what was compiled, or its kernels would not serve.
  bool fits() const { return fits_; }

  // Its place among the library's effects.
  std::optional<uint32_t> number_of(const lang::Effect& effect) const;
  Body body_of(const lang::Effect& effect) const;
  // The module's tree of a lent body, which it has if its own effects reach that one.
  const lang::Scope* tree_of(uint32_t lent) const;
  std::span<const RecordType> types_of(uint32_t lent) const;

  // The lent body's types begin at this number in the new program.
  void place(uint32_t lent, uint32_t number) { places_[lent] = number; }
  uint32_t moved(uint32_t type) const;
  // A copy whose actions name the new program's types.
  Kernel moved(Kernel kernel, Arena& arena) const;

 private:
  const Program* library_;
  bool fits_ = true;
  std::unordered_map<const lang::Effect*, uint32_t> numbers_;
  std::unordered_map<const lang::Scope*, uint32_t> bodies_;
  std::vector<const lang::Scope*> trees_;  // These two are by the library's record types.
  std::vector<uint32_t> places_;
};

}  // namespace mote::kernel
