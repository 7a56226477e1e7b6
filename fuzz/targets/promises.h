// What must hold whatever the input.
#pragma once

#include <stdexcept>
#include <string_view>

#include "mote/mote.h"

namespace mote::fuzz {

class Broken : public std::logic_error {
 public:
  using logic_error::logic_error;
};

void require(bool holds, std::string_view promise, std::string_view detail = {});

// Valid UTF-8, with no control character but newlines.
void require_plain_text(std::string_view text);

// A failure has a known code and a message that is safe to print. Returns `result`.
mote_result checked(mote_world* world, mote_result result);

// These read all that Mote hands out, to its end.
void read_value(const mote_value* value);
void read_instance(mote_world* world, mote_instance instance);
void read_all(mote_world* world);

uint64_t hash_of(mote_world* world);

}  // namespace mote::fuzz
