#include "lang/analysis.h"

namespace mote::lang {

struct Analysis::Details {
  Arena arena;
};

Analysis::Analysis() = default;
Analysis::Analysis(Analysis&&) noexcept = default;
Analysis& Analysis::operator=(Analysis&&) noexcept = default;
Analysis::~Analysis() = default;

const Occurrence* Analysis::occurrence_at(uint32_t) const { return nullptr; }
const Block* Analysis::block_at(uint32_t) const { return nullptr; }
std::vector<SymbolId> Analysis::visible_at(uint32_t) const { return {}; }
std::vector<SymbolId> Analysis::members_at(uint32_t) const { return {}; }
std::optional<CallPlace> Analysis::call_at(uint32_t) const { return std::nullopt; }

Analysis analyse(const Source& source, const Limits& limits) {
  Analysis analysis;
  analysis.details_ = std::make_unique<Analysis::Details>();
  analysis.module = check_source(source, limits, analysis.details_->arena, analysis.diagnostics);
  analysis.root = static_cast<uint32_t>(source.standard.prelude.size());
  for (uint32_t i = 0; i < analysis.diagnostics.file_count(); ++i) {
    const std::string_view name = analysis.diagnostics.file_name(i);
    const Origin origin = i < analysis.root          ? Origin::Prelude
                          : name.starts_with("std/") ? Origin::Library
                                                     : Origin::User;
    analysis.files.push_back({std::string(name), origin, analysis.diagnostics.file_text(i)});
  }
  return analysis;
}

}  // namespace mote::lang
