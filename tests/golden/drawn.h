#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace mote::golden {

// For each way to draw, a hash of some frames of every library effect of its space.
std::vector<std::pair<std::string_view, uint64_t>> hashes_of_drawing(const char* instruction_set);

}  // namespace mote::golden
