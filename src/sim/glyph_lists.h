#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "base/vector.h"

namespace mote::sim {

// A program's lists of glyphs or items, and those that the host has passed as parameters. Particles hold a
// list's offset, so a list never moves, and equal lists have one offset.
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
  std::optional<uint32_t> intern(std::span<const uint32_t> items);
  std::span<const uint32_t> items(uint32_t list) const { return words().subspan(list + 1, words_[list]); }
  // It is no longer an instance's parameter, but that instance's particles may still hold it.
  void note_replaced(uint32_t list);

  // `sweep` frees the host's lists that were not marked since the last one.
  void mark(uint32_t list);
  void sweep(bool keep_replaced);

  // For a stored state. A host's list is at a place that counts from the end of the program's.
  uint32_t program_words() const { return program_words_; }
  uint32_t end_of(uint32_t list) const { return list + words_[list] + 2; }
  std::span<const uint32_t> items_of(uint32_t list) const { return words().subspan(list + 1, words_[list]); }
  template <class Visit>
  void for_each_host_list(Visit visit) const {
    for (const HostList& list : host_lists_)
      visit(list.offset - program_words_, items_of(list.offset), list.replaced);
  }
  std::optional<uint32_t> host_list_at(uint32_t place) const;
  // False unless it comes after the others, and fits.
  bool add_host_list(uint32_t place, std::span<const uint32_t> items, bool replaced);

 private:
  struct HostList {
    uint32_t offset;
    bool marked = false;
    bool replaced = false;
  };

  bool holds(uint32_t list, std::string_view text) const;
  template <class Same>
  std::optional<uint32_t> find(Same same) const;
  // A new list of this length, for the caller to fill.
  std::optional<uint32_t> make(size_t length);
  HostList* find_host_list(uint32_t list);

  uint32_t program_words_;
  Vector<uint32_t> words_;
  Vector<HostList> host_lists_;  // By offset.
};

}  // namespace mote::sim
