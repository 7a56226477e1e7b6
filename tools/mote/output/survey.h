#pragma once

#include <vector>

#include "output/film.h"

namespace mote::output {

// Where and when a film has something to see.
struct Survey {
  struct Moment {
    int32_t tick = 0;
    int64_t presence = 0;  // How far the picture is from the empty one.
    int64_t change = 0;    // How far from the one before.
  };

  Rect action;  // With a margin. The whole film if nothing is ever drawn.
  std::vector<Moment> moments;
};

Survey survey_film(Film& film, GlyphSource& glyphs);

// For formats that show the whole film unless asked otherwise.
Rect wished_crop(Film& film, const Wishes& wishes, GlyphSource& glyphs);

// At most `count` ticks, in order, from the first that shows something to the last. They lie closer where the
// picture changes faster, and the fullest is among them.
std::vector<int32_t> telling_ticks(const Survey& survey, int32_t count);

}  // namespace mote::output
