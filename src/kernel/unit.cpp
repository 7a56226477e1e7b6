#include "kernel/unit.h"

#include <algorithm>

#include "base/utf8.h"

namespace mote::kernel {

uint32_t Unit::intern_glyphs(std::string_view text) {
  if (text.empty()) return 0;
  const auto [entry, is_new] = glyph_lists.try_emplace(text);
  if (!is_new) return entry->second;
  std::vector<uint32_t> items;
  while (!text.empty()) {
    const Decoded next = decode_utf8(text);
    items.push_back(next.code_point);
    text.remove_prefix(next.bytes);
  }
  return entry->second = intern_list(items);
}

uint32_t Unit::intern_list(const std::vector<uint32_t>& items) {
  const auto [entry, is_new] = item_lists.try_emplace(items, static_cast<uint32_t>(glyphs.size()));
  if (!is_new) return entry->second;
  const std::span<const uint32_t> lent =
      options.library ? options.library->glyphs : std::span<const uint32_t>();
  for (uint32_t list = 0; list < lent.size(); list += lent[list] + 2) {
    if (std::ranges::equal(lent.subspan(list + 1, lent[list]), items)) return entry->second = list;
  }
  glyphs.push_back(static_cast<uint32_t>(items.size()));
  glyphs.insert(glyphs.end(), items.begin(), items.end());
  glyphs.push_back(0);
  return entry->second;
}

std::optional<uint32_t> Unit::atom_named(std::string_view name) {
  const auto [entry, is_new] = atoms_sought.try_emplace(name);
  if (is_new) {
    const auto found = std::find(module.atoms.begin(), module.atoms.end(), name);
    if (found != module.atoms.end()) entry->second = static_cast<uint32_t>(found - module.atoms.begin());
  }
  return entry->second;
}

Kernel Unit::finish(Plan& plan, Range range) {
  const std::optional<Kernel> kernel = schedule(plan, arena);
  if (!kernel) throw too_large(range, "values in use at once", kMostTemporaries);
  if (kernel->log_words > kMostLogWords) {
    throw too_large(range, "words of signals, emitters, starts and shared writes", kMostLogWords);
  }
  instructions += kernel->length + kernel->log_words;
  if (instructions > kMostProgramInstructions)
    throw too_large(range, "operations in all", kMostProgramInstructions);
  return *kernel;
}

uint32_t width_of(const lang::Type& type) {
  if (type.by_handle) return 1;
  uint64_t width = 0;
  switch (type.kind) {
    case lang::TypeKind::Void: return 0;
    case lang::TypeKind::Vec2: return 2;
    case lang::TypeKind::Array: width = uint64_t{type.length} * width_of(*type.element); break;
    case lang::TypeKind::Struct:
    case lang::TypeKind::Tuple:
      for (size_t i = 0; i < type.members.size() && width <= kMostValueWords; ++i) {
        width += width_of(*type.members[i].type);
      }
      // Even an empty one takes a word, or a tower of them would take exponential time to measure.
      width = std::max<uint64_t>(width, 1);
      break;
    default: return 1;
  }
  return static_cast<uint32_t>(std::min<uint64_t>(width, kMostValueWords + 1));
}

LoweringError too_large(Range range, std::string_view what, uint64_t limit) {
  return {
      Code::Limit, range,
      "this is too large to compile: it needs more than " + std::to_string(limit) + " " + std::string(what),
      "each call is inlined and each `for` unrolled; use fewer, or split the effect"};
}

}  // namespace mote::kernel
