#include "script/trap.h"

#include <charconv>

namespace mote::script {

void Trap::Text::add(std::string_view text) {
  size_ += text.copy(bytes_.data() + size_, bytes_.size() - size_);
}

void Trap::Text::add(int64_t number) {
  std::array<char, 24> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  add(std::string_view(digits.data(), static_cast<size_t>(end - digits.data())));
}

void trap_bad_index(int64_t index, int64_t length) {
  throw Trap("index ", index, " is out of range: the length is ", length)
      .with_hint(length == 0
                     ? "it is empty; `push` adds to an array, and `array_fixed(n, value)` makes a full one"
                     : "an index goes from 0 to one less than `.len`");
}

void Budget::trap() const {
  const bool steps = left < 0;
  throw Trap("this call ran too long: more than ", steps ? limit : work_limit,
             steps ? " steps" : " units of work")
      .with_hint("look for a loop that never ends, or spread the work over several ticks");
}

}  // namespace mote::script
