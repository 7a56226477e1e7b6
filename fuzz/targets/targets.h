// Each takes any bytes, and throws Broken if Mote does not keep a promise. It returns whether the input got
// past being refused, so that a test can tell that it reaches the engine.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mote::fuzz {

// A .mote file: compiled, played, drawn, rewound and reloaded.
bool try_source(std::string_view text);
// A .mote file, formatted twice.
bool try_format(std::string_view bytes);
// A map: text, Moving AI, or a REXPaint picture with or without its gzip.
bool try_map(std::string_view bytes);
// A .moterec file without its checksum, which is added.
bool try_recording(std::string_view body);
// Another tool's particle file, and the source that comes of it.
bool try_import(std::string_view bytes);
// For the language server: a framed stream, lines of JSON, or else a source to ask everything about.
bool try_server(std::string_view bytes);
// Choices for a Game.
bool try_calls(std::string_view choices);
// Choices for a well-typed program, which the plain evaluator, each vector target and the VM must agree on.
bool try_programs(std::string_view choices);

// A short input for try_recording. With an even seed it starts in mid-play.
std::string random_recording(uint32_t seed);

}  // namespace mote::fuzz
