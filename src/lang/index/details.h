// What an Analysis keeps for its queries, besides what it shows.
#pragma once

#include "lang/analysis.h"

namespace mote::lang {

// A name that does not depend on the place, but for the dialect there.
struct GlobalName {
  SymbolId symbol = 0;
  Where where = Where::Both;
};

struct VisibleVariable {
  SymbolId symbol = 0;
  std::optional<uint32_t> block;  // None at file level.
  uint32_t from = 0;
  uint32_t to = 0;
  bool is_seen_from_inner_blocks = false;  // Even from those above it, since they are run later.
};

// What may follow a `.`.
struct MemberList {
  std::vector<SymbolId> symbols;
  std::string value_type;  // Empty unless it is a value, which functions can take.
};

struct Dot {
  uint32_t after = 0;  // Where the thing before it ends.
  uint32_t list = 0;
};

struct Analysis::Details {
  Arena arena;
  std::vector<GlobalName> globals;              // What hides comes before what it hides.
  std::array<std::vector<SymbolId>, 3> fields;  // By ScopeKind, with a group in place of its fields.
  std::vector<SymbolId> start_options;
  SymbolId effect_prefix = 0;
  SymbolId emitter_prefix = 0;
  SymbolId parent_prefix = 0;
  std::vector<VisibleVariable> variables;  // In the order of the source.
  std::vector<Where> dialects;             // By block.
  std::vector<MemberList> member_lists;
  std::vector<Dot> dots;  // In order.
};

}  // namespace mote::lang
