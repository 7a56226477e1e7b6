#include "stage.h"

namespace mote::bench {

Hall::Hall() {
  for (int32_t y = 0; y < kHeight; ++y) {
    for (int32_t x = 0; x < kWidth; ++x) {
      const bool wall =
          x == 0 || y == 0 || x == kWidth - 1 || y == kHeight - 1 || (x % 10 >= 8 && y % 8 >= 6);
      walls.push_back(wall ? 1 : 0);
      sight.push_back(x + y < 112 ? 1 : 0);
      tiles.push_back({wall ? U'#' : U'.', {90, 90, 90, 255}, {16, 16, 20, 255}});
    }
  }
}

const Hall& hall() {
  static const Hall kHall;
  return kHall;
}

}  // namespace mote::bench
