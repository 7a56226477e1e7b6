#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace mote::lang {

// An interned identifier. The words that the front end itself looks for have fixed numbers.
enum class Name : uint32_t {
#define MOTE_WORD(id, text) id,
#include "lang/syntax/words.def"
#undef MOTE_WORD
};

constexpr bool is_reserved(Name name) { return name >= Name::And && name <= Name::While; }

class Names {
 public:
  Names();

  // `text` must outlive the table.
  Name intern(std::string_view text);
  bool has(std::string_view text) { return slot_of(text) != 0; }
  std::string_view operator[](Name name) const { return texts_[static_cast<size_t>(name)]; }
  size_t size() const { return texts_.size(); }

 private:
  uint32_t& slot_of(std::string_view text);

  std::vector<std::string_view> texts_;
  std::vector<uint32_t> slots_;  // Open addressing: a name's number plus one, or 0.
};

// Builds a message. One call is much less code than a chain of `+`.
std::string join(std::initializer_list<std::string_view> parts);

}  // namespace mote::lang
