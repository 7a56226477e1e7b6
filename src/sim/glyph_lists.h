#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "base/vector.h"

namespace mote::sim {

// A program's glyph lists, and those that the host has passed as parameters. Particles hold a list's offset,
// so a list never moves, and equal lists have one offset.
class GlyphLists {
 public:
  // A list takes two words more than it has glyphs.
  static constexpr uint32_t kHostWords = 4096;

  GlyphLists(std::span<const uint32_t> program_lists, Memory* memory);
  void reserve();

  // As kernel::Context::glyphs describes them.
  std::span<const uint32_t> words() const { return words_; }

  // `text` is valid UTF-8. Nothing if there is no room.
  std::optional<uint32_t> intern(std::string_view text);
  // It is no longer an instance's parameter, but that instance's particles may still hold it.
  void note_replaced(uint32_t list);

  // `sweep` frees the host's lists that were not marked since the last one.
  void mark(uint32_t list);
  void sweep(bool keep_replaced);

 private:
  struct HostList {
    uint32_t offset;
    bool marked = false;
    bool replaced = false;
  };

  uint32_t end_of(uint32_t list) const { return list + words_[list] + 2; }
  bool holds(uint32_t list, std::string_view text) const;
  HostList* find_host_list(uint32_t list);

  uint32_t program_words_;
  Vector<uint32_t> words_;
  Vector<HostList> host_lists_;  // By offset.
};

}  // namespace mote::sim
