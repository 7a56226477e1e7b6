// One function for each kind of file. They throw OutputError, and leave committing the file to the caller.
#pragma once

#include "output/film.h"
#include "output/pending_file.h"

namespace mote::output {

void write_gif(Film& film, const Wishes& wishes, GlyphSource& glyphs, PendingFile& file);
// A PNG of chosen frames, each under its tick.
void write_sheet(Film& film, const Wishes& wishes, GlyphSource& glyphs, PendingFile& file);
// Version 2 of asciinema's format.
void write_cast(Film& film, const Wishes& wishes, GlyphSource& glyphs, PendingFile& file);
void write_text(Film& film, const Wishes& wishes, GlyphSource& glyphs, PendingFile& file);

}  // namespace mote::output
