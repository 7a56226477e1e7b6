// What an editor wants to know of a source, which is broken most of the time: its faults, and all that could
// still be learned of its names, types and places.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/color.h"
#include "lang/front_end.h"

namespace mote::lang {

// A place in Analysis::symbols.
using SymbolId = uint32_t;

enum class SymbolKind : uint8_t {
  Effect,
  Function,  // One for each overload.
  Struct,
  Enum,
  Variant,         // Of an enum.
  Member,          // Of a struct, a vec2 or a colour.
  Type,            // `int` and its like.
  Constant,        // Of a file; and `pi`, `tau` and `forever`.
  ModuleVariable,  // Its name has the `@`.
  Parameter,       // Of an effect or a function; and `origin:`, `target:` and `delay:` of a `start`.
  Local,           // Also a temporary, a loop's counter and a pattern's name.
  OwnField,        // Also a value of an effect.
  Shared,
  Field,    // Built in. One of a group has its whole name, `light.color`, and occurs as the `color`.
  Group,    // `light`, `bounds`.
  Prefix,   // `effect`, `emitter` or `parent` before a `.`.
  Emitter,  // One that has a name.
  Atom,     // Its name and its occurrences leave out the `:`.
};

// Only the user's symbols can be renamed.
enum class Origin : uint8_t { User, Library, Prelude, BuiltIn };

struct Symbol {
  SymbolKind kind = SymbolKind::Local;
  Origin origin = Origin::User;
  std::string name;
  std::string type;                   // Of a value, or a function's result. Empty if it is not known.
  std::string signature;              // One line to show for it, such as `fade(c: color, t: float) -> color`.
  std::string doc;                    // From the tables, or the `##` lines.
  std::optional<Range> definition;    // Of its name. None for what is built in, nor for an atom.
  Range extent;                       // Of the whole definition, if it has one.
  std::optional<SymbolId> container;  // The effect, function, struct or enum that it is in.
  std::vector<std::string> arguments;  // Of what can be called: each parameter as `signature` spells it.
  std::vector<SymbolId> parts;         // Its parameters, members, variants or fields.
  std::optional<Field> field;          // For `choices_of`, and its row.
};

enum class Role : uint8_t { Definition, Write, Read };

struct Occurrence {
  Range range;
  SymbolId symbol = 0;
  Role role = Role::Read;
};

// A literal that is used as a colour: `0xff6a00`, `:orange` or `"#ff6a00"`.
struct ColorLiteral {
  Range range;
  Color color = 0;
};

enum class BlockKind : uint8_t { Function, Struct, Enum, Effect, Emitter, Particle, Trigger, Branch, Loop };

struct Block {
  BlockKind kind = BlockKind::Function;
  Range range;                     // From its first word, or a definition's `##` lines, to its `end`.
  const Scope* scope = nullptr;    // Of an effect, an emitter or a particle, if there is a module.
  std::optional<uint32_t> parent;  // A place in Analysis::blocks.
  std::optional<SymbolId> symbol;  // Of a definition, or an emitter with a name.
};

struct Import {
  Range range;                   // Of the quoted name.
  std::optional<uint32_t> file;  // None for "std", and for one that was not found.
};

struct AnalysedFile {
  std::string name;  // Mote's own are `std/NAME.mote` and `prelude/NAME.mote`.
  Origin origin = Origin::User;
  // What ranges count bytes of. It is `plain_text` of what was given: the same lines, but with "\n" between
  // them and no byte order mark.
  std::string_view text;
};

struct CallPlace {
  std::vector<SymbolId> callees;  // A function's overloads, an effect, a struct or a variant. Never empty.
  uint32_t chosen = 0;            // The one among them that fits best.
  uint32_t argument = 0;          // Counts what stands before a `.` or a `|>` as the first.
  std::string label;              // Of that argument, if it has one.
  std::vector<SymbolId> labels;   // All that its arguments may be named after.
};

// Offsets count bytes of `files[root].text`. One at the end of a name is still on it.
class Analysis {
 public:
  Analysis();
  Analysis(Analysis&&) noexcept;
  Analysis& operator=(Analysis&&) noexcept;
  ~Analysis();

  std::vector<AnalysedFile> files;  // By Range::file.
  uint32_t root = 0;
  // It knows the files, so the compilers can add what they find in `module`.
  Diagnostics diagnostics;
  // Null if there is an error. Of the library it has only the effects that the program reaches.
  const Module* module = nullptr;

  std::vector<Symbol> symbols;
  std::vector<Occurrence> occurrences;  // In the root and the user's files that it imports, in order.
  // These three are of the root alone, in order.
  std::vector<ColorLiteral> colors;
  std::vector<Block> blocks;
  std::vector<Import> imports;

  const Occurrence* occurrence_at(uint32_t offset) const;
  // The innermost. Null at file level.
  const Block* block_at(uint32_t offset) const;
  // What a bare name can mean there, the nearest first: variables, fields, groups, prefixes, constants,
  // functions, types and effects. What is hidden, and all overloads but one, are left out.
  std::vector<SymbolId> visible_at(uint32_t offset) const;
  // What can follow the `.` that the offset, or the name at it, comes after: members and fields, and then the
  // functions that take such a value first. Empty if there is no `.`, or what is before it is unknown.
  std::vector<SymbolId> members_at(uint32_t offset) const;
  // The innermost call or struct literal whose brackets are open there, whether or not they are ever closed.
  std::optional<CallPlace> call_at(uint32_t offset) const;

  struct Details;

 private:
  friend Analysis analyse(const Source& source, const Limits& limits);

  std::unique_ptr<Details> details_;
};

// Never fails, and keeps nothing of `source`. One named as a file of the prelude, `.../prelude/NAME.mote`, is
// checked in that file's place.
Analysis analyse(const Source& source, const Limits& limits = {});

}  // namespace mote::lang
