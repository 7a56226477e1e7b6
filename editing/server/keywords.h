// The words of the language: where each may stand, what completing it types, and its help.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace mote::editing::lsp {

// Bits. The first seven are where a statement starts.
enum Site : uint16_t {
  kInFile = 1,
  kInFunction = 2,
  kInEffect = 4,
  kInEmitter = 8,
  kInParticle = 16,
  kInTrigger = 32,
  kInStruct = 64,
  kAsValue = 128,
  kAfterValue = 256,
  kAsType = 512,
};

struct Keyword {
  std::string_view words;
  unsigned sites;
  std::string_view snippet;  // Empty if it is the words alone.
  std::string_view help;
};

std::span<const Keyword> keywords();
// By any of its words. Null if there is none.
const Keyword* keyword_with(std::string_view word);

}  // namespace mote::editing::lsp
