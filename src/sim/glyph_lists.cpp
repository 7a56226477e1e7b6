#include "sim/glyph_lists.h"

#include <algorithm>

#include "base/utf8.h"

namespace mote::sim {
namespace {

char32_t take_glyph(std::string_view& text) {
  const Decoded next = decode_utf8(text);
  text.remove_prefix(next.bytes);
  return next.code_point;
}

}  // namespace

GlyphLists::GlyphLists(std::span<const uint32_t> program_lists, Memory* memory)
    : program_words_(static_cast<uint32_t>(program_lists.size())), words_(memory), host_lists_(memory) {
  reserve();
  words_.assign(program_lists.begin(), program_lists.end());
}

void GlyphLists::reserve() {
  words_.reserve(size_t{program_words_} + kHostWords);
  host_lists_.reserve(kHostWords / 3);
}

bool GlyphLists::holds(uint32_t list, std::string_view text) const {
  for (const uint32_t glyph : words().subspan(list + 1, words_[list])) {
    if (text.empty() || take_glyph(text) != glyph) return false;
  }
  return text.empty();
}

std::optional<uint32_t> GlyphLists::intern(std::string_view text) {
  for (uint32_t list = 0; list < program_words_; list = end_of(list)) {
    if (holds(list, text)) return list;
  }
  for (const HostList& list : host_lists_) {
    if (holds(list.offset, text)) return list.offset;
  }

  size_t needed = 2;
  for (std::string_view rest = text; !rest.empty(); take_glyph(rest)) ++needed;
  uint32_t list = program_words_;
  auto next = host_lists_.begin();
  for (; next != host_lists_.end() && next->offset - list < needed; ++next) list = end_of(next->offset);
  if (list + needed > size_t{program_words_} + kHostWords) return std::nullopt;

  host_lists_.insert(next, {list});
  words_.resize(std::max(words_.size(), list + needed));
  uint32_t* word = &words_[list];
  *word++ = static_cast<uint32_t>(needed - 2);
  while (!text.empty()) *word++ = take_glyph(text);
  *word = 0;
  return list;
}

GlyphLists::HostList* GlyphLists::find_host_list(uint32_t list) {
  const auto found = std::ranges::lower_bound(host_lists_, list, {}, &HostList::offset);
  return found != host_lists_.end() && found->offset == list ? &*found : nullptr;
}

void GlyphLists::note_replaced(uint32_t list) {
  if (HostList* found = find_host_list(list)) found->replaced = true;
}

void GlyphLists::mark(uint32_t list) {
  if (HostList* found = find_host_list(list)) found->marked = true;
}

void GlyphLists::sweep(bool keep_replaced) {
  std::erase_if(host_lists_,
                [&](HostList list) { return !list.marked && !(keep_replaced && list.replaced); });
  for (HostList& list : host_lists_) list.marked = false;
}

}  // namespace mote::sim
