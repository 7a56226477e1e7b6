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
  for (const uint32_t glyph : items(list)) {
    if (text.empty() || take_glyph(text) != glyph) return false;
  }
  return text.empty();
}

template <class Same>
std::optional<uint32_t> GlyphLists::find(Same same) const {
  for (uint32_t list = 0; list < program_words_; list = end_of(list)) {
    if (same(list)) return list;
  }
  for (const HostList& list : host_lists_) {
    if (same(list.offset)) return list.offset;
  }
  return std::nullopt;
}

std::optional<uint32_t> GlyphLists::make(size_t length) {
  const size_t needed = length + 2;
  uint32_t list = program_words_;
  auto next = host_lists_.begin();
  for (; next != host_lists_.end() && next->offset - list < needed; ++next) list = end_of(next->offset);
  if (list + needed > size_t{program_words_} + kHostWords) return std::nullopt;

  host_lists_.insert(next, {list});
  words_.resize(std::max(words_.size(), list + needed));
  words_[list] = static_cast<uint32_t>(length);
  words_[list + needed - 1] = 0;
  return list;
}

std::optional<uint32_t> GlyphLists::intern(std::string_view text) {
  if (const auto known = find([&](uint32_t list) { return holds(list, text); })) return known;
  size_t length = 0;
  for (std::string_view rest = text; !rest.empty(); take_glyph(rest)) ++length;
  const std::optional<uint32_t> list = make(length);
  for (size_t i = 0; list && i < length; ++i) words_[*list + 1 + i] = take_glyph(text);
  return list;
}

std::optional<uint32_t> GlyphLists::intern(std::span<const uint32_t> wanted) {
  if (const auto known = find([&](uint32_t list) { return std::ranges::equal(items(list), wanted); }))
    return known;
  const std::optional<uint32_t> list = make(wanted.size());
  if (list) std::ranges::copy(wanted, &words_[*list + 1]);
  return list;
}

GlyphLists::HostList* GlyphLists::find_host_list(uint32_t list) {
  const auto found = std::ranges::lower_bound(host_lists_, list, {}, &HostList::offset);
  return found != host_lists_.end() && found->offset == list ? &*found : nullptr;
}

std::optional<uint32_t> GlyphLists::host_list_at(uint32_t place) const {
  const uint32_t list = program_words_ + std::min(place, kHostWords);
  return std::ranges::binary_search(host_lists_, list, {}, &HostList::offset) ? std::optional(list)
                                                                              : std::nullopt;
}

bool GlyphLists::add_host_list(uint32_t place, std::span<const uint32_t> items, bool replaced) {
  if (place > kHostWords || items.size() + 2 > kHostWords - place || program_words_ + place < words_.size())
    return false;
  host_lists_.push_back({.offset = program_words_ + place, .replaced = replaced});
  words_.resize(program_words_ + place);
  words_.push_back(static_cast<uint32_t>(items.size()));
  words_.insert(words_.end(), items.begin(), items.end());
  words_.push_back(0);
  return true;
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
