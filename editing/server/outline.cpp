#include "editing/server/outline.h"

#include <algorithm>

#include "base/utf8.h"

namespace mote::editing::lsp {
namespace {

std::optional<OutlineKind> outline_kind(const Program& program, const lang::Symbol& symbol) {
  using enum lang::SymbolKind;
  switch (symbol.kind) {
    case Effect: return OutlineKind::Class;
    case Function: return OutlineKind::Function;
    case Struct: return OutlineKind::Struct;
    case Enum: return OutlineKind::Enum;
    case Variant: return OutlineKind::EnumMember;
    case Member: return OutlineKind::Field;
    case Constant: return OutlineKind::Constant;
    case ModuleVariable:
    case Shared: return OutlineKind::Variable;
    case Parameter:
      if (symbol.container && program.symbol(*symbol.container).kind == Effect) return OutlineKind::Property;
      [[fallthrough]];
    default: return std::nullopt;
  }
}

std::vector<OutlineEntry> flat_outline(Program& program) {
  std::vector<OutlineEntry> entries;
  for (const lang::Symbol& symbol : program.analysis().symbols) {
    const std::optional<OutlineKind> kind = outline_kind(program, symbol);
    if (!kind || !symbol.definition || !program.in_root(*symbol.definition) || symbol.name.empty()) continue;
    const Span head = program.span_of(*symbol.definition);
    const Span extent = symbol.extent.end > symbol.extent.begin ? program.span_of(symbol.extent) : head;
    const Span whole{std::min(extent.start, head.start), std::max(extent.end, head.end)};
    entries.push_back({symbol.name, printable(symbol.type), *kind, whole, head});
  }
  for (const lang::Block& block : program.analysis().blocks) {
    const bool is_emitter = block.kind == lang::BlockKind::Emitter;
    if (!is_emitter && block.kind != lang::BlockKind::Particle) continue;
    std::string name = is_emitter ? "emitter" : "particle";
    const uint32_t head_end =
        std::min(block.range.begin + static_cast<uint32_t>(name.size()), block.range.end);
    if (block.symbol) name += " " + program.symbol(*block.symbol).name;
    entries.push_back({std::move(name), "", is_emitter ? OutlineKind::Namespace : OutlineKind::Object,
                       program.span_of(block.range), program.text().span_of(block.range.begin, head_end)});
  }
  return entries;
}

}  // namespace

std::vector<OutlineEntry> outline_of(Program& program) {
  std::vector<OutlineEntry> entries = flat_outline(program);
  std::ranges::sort(entries, [](const OutlineEntry& a, const OutlineEntry& b) {
    return a.whole.start != b.whole.start ? a.whole.start < b.whole.start : a.whole.end > b.whole.end;
  });
  std::vector<OutlineEntry> outline;
  for (OutlineEntry& entry : entries) {
    std::vector<OutlineEntry>* siblings = &outline;
    while (!siblings->empty() && entry.whole.end <= siblings->back().whole.end &&
           entry.whole != siblings->back().whole)
      siblings = &siblings->back().children;
    siblings->push_back(std::move(entry));
  }
  return outline;
}

}  // namespace mote::editing::lsp
