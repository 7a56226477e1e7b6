// The checked tree: what the front end hands to the lane compiler, the script compiler and the plain
// evaluator. Names are resolved, every node has a type and every conversion is a node. `case`, pipes,
// methods, file-level constants and defaults are already spelled out in the nodes below.
#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/atoms.h"
#include "base/diagnostics.h"
#include "lang/tables.h"
#include "lang/types.h"

namespace mote::lang {

struct Effect;
struct Function;
struct Scope;

inline constexpr int32_t kForever = INT32_MAX;

enum class Lifetime : uint8_t { Frame, Script, Persistent };

enum class Storage : uint8_t {
  Local,      // Of a function, or a trigger's temporary, or a loop's counter. Zero until assigned.
  Module,     // @name
  Parameter,  // Of an effect.
  Own,        // An effect's value, or an emitter's or particle's own field. Zero until assigned.
  Shared,     // Of an effect or an emitter.
  Captured,   // An emitter's copy of something that its maker saw, such as `parent.pos`.
};

struct Variable {
  std::string_view name;
  const Type* type = nullptr;
  Storage storage = Storage::Local;
  // Local: its place among the locals of its Function or Scope. Module: in Module::variables.
  // Otherwise: in owner->variables.
  uint32_t index = 0;
  // Null for Local and Module. Code reads the variables of its own scope and of the emitters and the effect
  // around it; of those around it, it assigns only Shared ones. It never reaches into an outer particle.
  const Scope* owner = nullptr;
  bool assigned_in_trigger = false;     // Own.
  Lifetime lifetime = Lifetime::Frame;  // Scripts.
  Range range;
};

// clang-format off
enum class Operator : uint8_t {
  None,
  Negate, Not,
  Add, Subtract, Multiply, Divide, Remainder,
  Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual,
  And, Or,
};
// clang-format on

// The comments give `children`, which are evaluated in order.
enum class NodeKind : uint8_t {
  // Int, Bool, Atom, Color and Glyph in `integer`; Float in `real`; String and Glyphs in `text`, as UTF-8.
  Literal,
  Variable,  // `variable`.
  Field,     // The built-in `field` of `scope`, which is this scope or an emitter or the effect around it.
  Member,    // [value]: its member `index`. Struct; Tuple; Vec2 (x, y); Color (r, g, b, a, as ints).
  Index,     // [Array, String or Glyphs; int]. `.get` too. Effects clamp the index.
  Length,    // [Array, String or Glyphs].
  Unary,     // [value], with `op`. Negate: Int, Float, Vec2.
  // [left, right], with `op`. Both have one type: a float beside a vec2 is converted to a vec2 first. Add
  // also
  // joins Strings. Equal and NotEqual take all but arrays, tuples and builders. And and Or short-circuit.
  Binary,
  // [value] to `type`: Int to Float; Float to Int (truncates, saturates, NaN is 0); Bool to Int; Float to
  // Vec2;
  // Glyphs to Glyph (the first, or none). In scripts also Int to and from Color.
  Convert,
  Construct,  // [all members or elements]: Struct, Tuple, Vec2, Array; or Enum variant `index` with its
              // payload.
  // [value, new member]: a copy with member `index` replaced; several members nest. A channel of a Color
  // takes
  // a Float, which is rounded and clamped.
  With,
  IsVariant,    // [enum]: whether it is variant `index`.
  Payload,      // [enum]: value `integer` of the payload of variant `index`.
  Interpolate,  // [values of any type], joined as text. Scripts only.
  Call,         // [arguments] of `function`.
  CallBuiltin,  // [arguments] of `builtin`.
  Pick,         // [Array]: one element, at random. Effects only.
  Block,        // [statements]. Unless the type is Void, the last one is its value.
  If,           // [condition, then] or [condition, then, else]. Unless the type is Void, it has a value.
  // [place, value]. A place is a Variable, a Field, or a Member or Index of a place; in scripts an Index of
  // any
  // array, which is also what `.set` becomes. A place is never a colour's channel: that becomes a With.
  // `op` is None, or what `+=`, `-=`, `*=` and `/=` apply to the place and a value of the place's type.
  Assign,
  Declare,   // [value]: the first value of the Shared or Module `variable`. A shared one shows at once.
  While,     // [condition, body]. Scripts only.
  ForRange,  // [first, end, body], counting in `variable`. In effects the lane compiler insists on constants.
  ForEach,   // [array, body], with each element in `variable`.
  Break,
  Continue,
  Return,  // [] or [value].
  Die,
  Signal,  // [] or [Float]: raises the atom `integer`.
  Start,   // `chain`.
  Emit,    // [the values of scope->captured]: makes an emitter of `scope`.
};

// One effect of `start a() then b()`. All arguments of a chain are evaluated when the statement runs.
struct Started {
  const Effect* effect = nullptr;
  std::span<const Node* const> arguments;  // One for each parameter; null where it keeps its default.
  const Node* origin = nullptr;            // Each null if left out.
  const Node* target = nullptr;
  const Node* delay = nullptr;
};

struct Node {
  NodeKind kind = NodeKind::Literal;
  Operator op = Operator::None;
  Field field{};
  Builtin builtin{};
  uint32_t index = 0;
  // Tells apart the Call, CallBuiltin, Pick, ForRange, ForEach, Start and Emit nodes of one function or
  // effect, counting from 1. Random numbers depend on it, so nothing outside that function or effect may
  // change it.
  uint32_t site = 0;
  Range range;
  const Type* type = nullptr;
  std::span<const Node* const> children;
  int64_t integer = 0;
  double real = 0;
  std::string_view text;
  const Variable* variable = nullptr;
  const Function* function = nullptr;
  const Scope* scope = nullptr;
  std::span<const Started> chain;
};

// A function that both scripts and effects call is checked once for each, and so is two Functions.
struct Function {
  std::string_view name;
  Range range;
  uint32_t parameter_count = 0;
  std::span<const Variable* const> locals;  // The parameters come first.
  const Type* result = nullptr;
  const Node* body = nullptr;  // A Block that gives the result, unless it returns. Null for an `extern fn`.
  std::string_view extern_name;
  bool is_public = false;
  bool in_prelude = false;
};

enum class TriggerKind : uint8_t { Each, Once, Death };  // `when` is an Each around an If.

struct Trigger {
  TriggerKind kind = TriggerKind::Each;
  const Node* condition = nullptr;  // Once.
  const Node* body = nullptr;
};

enum class StockImage : uint8_t { None, Smoke, Spark, Flare, Ring, Star };

// What the constant `image.` fields of a particle block say. It has a file or a stock image, never both.
struct Image {
  std::string_view file;  // Beside the source that names it, in the form that `read_import` is asked in.
  StockImage stock = StockImage::None;
  int32_t x = 0;  // The region, in pixels. A width and a height of 0 reach to the image's edges.
  int32_t y = 0;
  int32_t width = 0;
  int32_t height = 0;
  int32_t columns = 1;  // Of frames in the region.
  int32_t rows = 1;
  bool smooth = true;
  Range range;  // Where it is named.
};

using FieldSet = std::bitset<kFields.size()>;

// The body of an effect, an emitter or a particle.
struct Scope {
  ScopeKind kind = ScopeKind::Effect;
  std::string_view name;  // The effect's, or the emitter's if it has one.
  Range range;
  const Scope* parent = nullptr;
  std::span<const Variable* const> variables;  // An effect's parameters come first.
  std::span<const Variable* const> captured;   // The Captured ones among them.
  std::span<const Variable* const> locals;
  const Node* setup = nullptr;  // A Block of the plain statements. Constant fields are not assigned in it.
  std::span<const Trigger> triggers;
  std::span<const Scope* const> particles;  // An emitter's `particle` blocks.
  std::span<const Scope* const> emitters;   // Those that Emit nodes of this scope make, in the order written.
  bool made_in_trigger = false;             // Emitter.
  FieldSet assigned_in_setup;
  FieldSet assigned_in_trigger;
  FieldSet read;  // By any code, in this scope or inside it.
  int32_t layer = 0;
  const Image* image = nullptr;  // Particle.
  int32_t ribbon_length = 0;     // Particle: in ticks, or 0 if `ribbon.length` is not set.
  int32_t tick_rate = 20;        // This and `space` are the effect's, in each of its scopes.
  Atom space = Atom::Cells;

  bool assigns(Field field) const {
    return (assigned_in_setup | assigned_in_trigger)[static_cast<size_t>(field)];
  }
  bool trigger_assigns(Field field) const { return assigned_in_trigger[static_cast<size_t>(field)]; }
  bool reads(Field field) const { return read[static_cast<size_t>(field)]; }
};

// A variant shares the body of the effect that it is made from, and differs in its defaults.
struct Effect {
  std::string_view name;
  std::string_view description;
  Range range;  // All of its text, from the description on.
  const Scope* body = nullptr;
  // One for each parameter, which is an Int, Float, Bool, Atom, Color, Vec2, Glyphs or a list (see
  // Type::by_handle). They read no variable and no field; the lane compiler works them out.
  std::span<const Node* const> defaults;
  bool imported = false;  // From a file other than the one compiled.
  // It is the library's, which is compiled already; see Source::compiled_library. Unless the program's own
  // effects reach it, it has only a name and a range.
  bool is_lent = false;
};

struct Module {
  // A starter may come before or after what it starts; there are no cycles. Imports come first.
  std::span<const Effect* const> effects;
  std::span<const std::string_view> atoms;  // By number, starting with kKnownAtoms.

  // The script. All are empty or null when the files hold only effects and functions for them.
  std::span<const Function* const> functions;  // All that a script can call or the host can reach.
  std::span<const Variable* const> variables;
  const Function* top_level =
      nullptr;  // The Declares of `variables` and the file-level statements, in order.
};

}  // namespace mote::lang
