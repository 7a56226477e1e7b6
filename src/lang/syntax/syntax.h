// The syntax tree: a file as it was written, before names and types mean anything.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "lang/syntax/names.h"
#include "lang/tree.h"

namespace mote::lang {

// The comments give `children`.
enum class Form : uint8_t {
  Missing,  // Stands where a syntax error was.

  Int,
  Float,
  Bool,
  Atom,           // `name`.
  String,         // `text`, with escapes decoded.
  Interpolation,  // [Strings and expressions].
  Identifier,     // `name`.
  ModuleName,     // `name`.
  Member,         // [value].`name`.
  Index,          // [value, index].
  Call,           // `name`([arguments]).
  MethodCall,     // [receiver, arguments], with `name`.
  Unary,          // [value].
  Binary,         // [left, right].
  List,           // [elements].
  Tuple,          // [values]: `a, b`.
  StructLiteral,  // `name`{[Labelled]}.
  With,           // [value, Labelled...].
  Labelled,       // `name`: [value].
  If,             // [condition, Block]... and then perhaps [the else Block].
  Case,           // [subject] and then [pattern, Block]... A pattern has the form of an expression.

  Block,     // [statements].
  Assign,    // [target or Tuple of them, value], with `op`, `type` and `lifetime`.
  While,     // [condition, Block].
  ForRange,  // `name` in [first, end, Block].
  ForEach,   // `name` in [array, Block].
  Break,
  Continue,
  Return,  // [] or [value].

  Shared,    // `name` :: `type` = [value].
  Emitter,   // [Block], perhaps with `name`.
  Particle,  // [Block].
  Each,      // [Block]. `when` is an Each around an If.
  Once,      // [condition, Block].
  OnDeath,   // [Block].
  Start,     // [Calls].
  Signal,    // `name`, and [] or [number].
  Die,

  NamedType,  // `name`.
  ArrayType,  // [element].
  TupleType,  // [members].

  Import,       // `text`.
  Parameter,    // `name` :: `type`, and [] or [default]. A struct's field too.
  Function,     // [Parameters..., Block], with the result in `type` and the `##` lines in `text`.
  Extern,       // [Parameters], with the result in `type` and the host's name for it in `text`.
  Struct,       // [Parameters].
  Enum,         // [Alternatives].
  Alternative,  // `name`([types]).
  Effect,       // [Parameters..., Block], with the `##` lines in `text`.
  Variant,      // `name` = [Call], likewise.
};

struct Syntax;
using Syntaxes = std::span<const Syntax* const>;

struct Syntax {
  Form form = Form::Missing;
  Operator op = Operator::None;
  std::optional<Lifetime> lifetime;
  uint8_t hex_digits = 0;  // Of an Int written in hex.
  bool is_private = false;
  uint16_t depth = 1;
  Name name = Name::None;
  uint32_t name_at = 0;  // Where `name` is in the file.
  Range range;
  Syntaxes children;
  const Syntax* type = nullptr;
  std::string_view text;
  union {
    int64_t integer = 0;
    double real;
  };

  const Syntax& operator[](size_t child) const { return *children[child]; }
  const Syntax& last() const { return *children.back(); }
  Syntaxes all_but_last() const { return children.first(children.size() - 1); }
};

// `name = value`, perhaps with a type: at file level, the form of a constant.
inline bool is_plain_assignment(const Syntax& syntax) {
  return syntax.form == Form::Assign && syntax.op == Operator::None && syntax[0].form == Form::Identifier;
}

}  // namespace mote::lang
