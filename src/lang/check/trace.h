// What the names of a source turned out to mean, kept for an editor's index. A plain load has no Trace.
#pragma once

#include <variant>
#include <vector>

#include "lang/check/state.h"
#include "lang/intrinsics.h"

namespace mote::lang {

// A member of a struct, a vec2 or a colour, or a variant of an enum.
struct PartOf {
  const Type* type = nullptr;
  size_t index = 0;
};

// A word whose meaning is fixed.
struct Word {
  enum class As : uint8_t { Intrinsic, Group, Prefix, StartOption };

  As as = As::Intrinsic;
  Name name = Name::None;
};

// A Type is one with no parts, and a Scope an emitter with a name.
using Meaning = std::variant<const Variable*, const Definition*, const BuiltinRow*, const Type*, const Scope*,
                             Field, PartOf, Word>;

// What stands before a `.`: a value, an enum, a scope or a group.
struct Receiver {
  const Type* type = nullptr;
  bool is_enum_itself = false;
  const Scope* scope = nullptr;
  bool is_parent = false;
  Name group = Name::None;  // In `scope`.
};

// Code may be checked several times, and in both dialects. `piece` tells which attempt an entry is from.
struct Trace {
  struct Mention {
    Range range;
    Meaning meaning;
    bool writes = false;
    const CodePiece* piece = nullptr;
  };
  struct Access {
    Range before_dot;
    Receiver receiver;
    const CodePiece* piece = nullptr;
  };
  struct Swatch {
    Range range;
    std::optional<int64_t> color;  // None if it looked like a colour, and became an int.
    const CodePiece* piece = nullptr;
  };

  std::vector<Mention> mentions;
  std::vector<Access> accesses;
  std::vector<Swatch> swatches;
};

}  // namespace mote::lang
