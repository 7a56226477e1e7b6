#pragma once

#include <memory>

#include "api/record_format.h"
#include "base/vector.h"

namespace mote::api {

// The text of what a world runs, for a recording that starts after it was loaded. A stored state names a
// source by its number.
class KeptSources {
 public:
  // The entry that loads it: a Load or a Library.
  using Text = std::shared_ptr<const Vector<uint8_t>>;

  explicit KeptSources(Memory* memory) : sources_(memory) {}

  // All that can fail, for an `add` that follows.
  template <class... Values>
  Text prepare(const Values&... entry) {
    if (sources_.size() == sources_.capacity()) sources_.reserve(2 * sources_.size() + 4);
    const auto text =
        std::allocate_shared<Vector<uint8_t>>(sources_.get_allocator(), sources_.get_allocator());
    encode(*text, entry...);
    return text;
  }
  // Returns its number, which is never 0.
  uint64_t add(Text text, const std::shared_ptr<const kernel::Program>& program);
  uint64_t number_of(const kernel::Program* program) const;

  // A stretch of the recording begins, which needs all that runs now. `script` is the source of the script.
  void hold_for(uint64_t stretch, uint64_t script);
  // Forgets what neither runs nor is needed by `stretch` or a later one.
  void prune(uint64_t stretch, uint64_t script);
  // Those that the stretch needs, each as its number and its text.
  void write(ByteWriter& writer, uint64_t stretch) const;

 private:
  struct Source {
    uint64_t number = 0;
    Text text;
    std::weak_ptr<const kernel::Program> program;
    uint64_t first_stretch = UINT64_MAX;
    uint64_t last_stretch = 0;

    bool runs(uint64_t script) const { return number == script || !program.expired(); }
    bool serves(uint64_t stretch) const { return first_stretch <= stretch && stretch <= last_stretch; }
  };

  Vector<Source> sources_;
  uint64_t last_number_ = 0;
};

}  // namespace mote::api
