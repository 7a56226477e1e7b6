#include "lang/syntax/names.h"

#include <cstring>

#include "base/random.h"

namespace mote::lang {

Names::Names() : slots_(4096) {
#define MOTE_WORD(id, text) text,
  for (const char* word : {
#include "lang/syntax/words.def"
       })
    intern(word);
#undef MOTE_WORD
}

uint32_t& Names::slot_of(std::string_view text) {
  // The table's own address seeds the hash, so that a file cannot be crafted to make its names collide.
  uint64_t hash = reinterpret_cast<uintptr_t>(slots_.data());
  const auto add = [&](uint32_t bytes) { hash = (hash ^ (hash >> 29) ^ bytes) * 0x9e3779b97f4a7c15ULL; };
  const auto four_at = [&](size_t at) {
    uint32_t bytes = 0;
    std::memcpy(&bytes, text.data() + at, sizeof bytes);
    return bytes;
  };
  add(static_cast<uint32_t>(text.size()));
  if (text.size() < 4) {
    for (const char c : text) add(static_cast<uint8_t>(c));
  } else {
    for (size_t at = 0; at + 4 < text.size(); at += 4) add(four_at(at));
    add(four_at(text.size() - 4));
  }
  for (auto at = static_cast<size_t>(mix64(hash));; ++at) {
    uint32_t& slot = slots_[at & (slots_.size() - 1)];
    if (slot == 0 || texts_[slot - 1] == text) return slot;
  }
}

Name Names::intern(std::string_view text) {
  if (texts_.size() * 2 >= slots_.size()) {
    slots_.assign(slots_.size() * 4, 0);
    for (uint32_t i = 0; i < texts_.size(); ++i) slot_of(texts_[i]) = i + 1;
  }
  uint32_t& slot = slot_of(text);
  if (slot == 0) {
    texts_.push_back(text);
    slot = static_cast<uint32_t>(texts_.size());
  }
  return static_cast<Name>(slot - 1);
}

std::string join(std::initializer_list<std::string_view> parts) {
  // A name can be as long as its file, and a message quotes only its start.
  constexpr size_t kLongestPart = 400;
  std::string text;
  for (const std::string_view part : parts) text += part.substr(0, kLongestPart);
  return text;
}

}  // namespace mote::lang
