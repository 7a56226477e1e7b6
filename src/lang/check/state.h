// The checker's working records. None of them is part of the checked tree.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lang/check/type_table.h"
#include "lang/syntax/loader.h"
#include "lang/tree.h"

namespace mote::lang {

using Nodes = std::span<const Node* const>;

// Every Node that the checker makes is one of these.
struct NodeFacts : Node {
  uint32_t depth = 1;
  uint8_t hex_digits = 0;                  // Of a literal written in hex.
  bool was_int = false;                    // A float that was converted from one.
  bool diverges = false;                   // Control never leaves it at its end.
  const ParsedFile* written_in = nullptr;  // Of text in quotes, which may be a path from that file.
};
inline const NodeFacts& facts(const Node* node) { return *static_cast<const NodeFacts*>(node); }
inline bool is_faulty(const Node* node) { return node->type->kind == TypeKind::Error; }
inline bool has_type(const Node* node, TypeKind kind) { return node->type->kind == kind; }

// And every Variable one of these.
struct VariableFacts : Variable {
  Lifetime value_lifetime = Lifetime::Frame;  // What E008 goes by.
  bool lifetime_is_fixed = false;
  bool type_is_inferred = false;
  bool is_counter = false;
  mutable bool is_read = false;
  mutable bool holds_rgb_int = false;  // Of the value last assigned; see is_rgb_int.
};
inline const VariableFacts& facts(const Variable* variable) {
  return *static_cast<const VariableFacts*>(variable);
}

// Whether a script's int, or each int of its array, was written as six hex digits.
inline bool is_rgb_int(const Node* value) {
  switch (value->kind) {
    case NodeKind::Literal: return facts(value).hex_digits == 6 && has_type(value, TypeKind::Int);
    case NodeKind::Variable: return facts(value->variable).holds_rgb_int;
    case NodeKind::Index: return is_rgb_int(value->children[0]);
    case NodeKind::Construct:
      return has_type(value, TypeKind::Array) && !value->children.empty() &&
             std::ranges::all_of(value->children, is_rgb_int);
    default: return false;
  }
}

// The value of a literal, or of plain arithmetic on literals.
std::optional<int64_t> constant_of(const Node* value);

// What becomes of the value of a piece of code. Offered: it is a function's result, if it has one.
enum class Use : uint8_t { Discarded, Needed, Offered };

struct Report {
  Severity severity = Severity::Error;
  Code code = Code::None;
  Range range;
  std::string message;
  Hint hint;
  Range note_range;
  std::string_view note;
};

struct CheckedFunction;

struct CallSite {
  CheckedFunction* callee = nullptr;
  Range range;
};

// Code that is checked as one piece. Its reports are shown only if the program turns out to need it, since a
// function may be wrong for scripts and right for effects.
struct CodePiece {
  Dialect dialect = Dialect::Script;
  const ParsedFile* file = nullptr;
  std::vector<Report> reports;
  std::vector<CallSite> calls;
  std::vector<CodePiece*> callers;
  size_t errors = 0;
  bool broken = false;  // It has an error, or calls something that has.
  bool needed = false;
  bool reads_constants = false;
};

enum class Progress : uint8_t { NotStarted, Queued, Underway, Waiting, Done };

// A function in one dialect.
struct CheckedFunction : CodePiece {
  const Definition* definition = nullptr;  // Null for the top level.
  Function* function = nullptr;            // Its result is null until known.
  std::vector<VariableFacts*> parameters;
  Progress progress = Progress::NotStarted;
};

struct EffectRecord;

enum class Sort : uint8_t { Function, Type, Effect, Variable, Constant };

// Something that a file names at its top level.
struct Definition {
  Sort sort = Sort::Function;
  Name name = Name::None;
  const Syntax* syntax = nullptr;
  const ParsedFile* file = nullptr;
  Definition* next = nullptr;  // With the same name.
  bool resolving = false;
  const Syntax* changed_at = nullptr;  // Constant: the statement that makes it none.
  bool set_aside = false;              // Constant: its assignment is no part of the script.

  std::array<CheckedFunction*, 2> by_dialect{};
  const Type* type = nullptr;  // Of a constant too, once an effect has read it.
  EffectRecord* effect = nullptr;
  VariableFacts* variable = nullptr;  // Its type is null until known.
};

// Whether the code of `file` may name it.
inline bool is_visible_in(const ParsedFile& file, const Definition& definition) {
  const ParsedFile& home = *definition.file;
  if (&home == &file || (home.kind == FileKind::Prelude && file.kind == FileKind::Prelude)) return true;
  return !definition.syntax->is_private && (home.kind == FileKind::Prelude || file.sees(home));
}

inline bool is_host_entry(const Definition& definition) {
  return definition.sort == Sort::Function && definition.file->kind == FileKind::Root &&
         definition.name >= Name::Main && definition.name <= Name::OnUnload;
}

inline bool exists_in(Where where, Dialect dialect) {
  return where == Where::Both || (where == Where::Effects) == (dialect == Dialect::Effect);
}

inline std::string_view member_name(const FieldRow& field) {
  return field.name.substr(group_of(field).size() + 1);
}

// A row of the tables, or a function of the prelude.
struct Overload {
  const BuiltinRow* row = nullptr;
  Definition* definition = nullptr;
  Overload* next = nullptr;
  // Filled at first use. kAnyType and its kin stand for a row's `any`, `T` and `[]T`.
  std::span<const Type* const> parameters;
  const Type* result = nullptr;
  std::array<bool, 2> exists{};  // By dialect.
  bool resolved = false;
};

struct StartSite {
  EffectRecord* started = nullptr;
  Range range;
};

struct EffectRecord : CodePiece {
  const Definition* definition = nullptr;
  Effect* effect = nullptr;  // Its body is null if its heading is faulty.
  Scope* scope = nullptr;
  EffectRecord* template_effect = nullptr;  // The one with the body: itself, unless it is a variant.
  std::span<VariableFacts* const> parameters;
  std::vector<StartSite> starts;
  uint32_t sites = 0;  // Taken by its defaults.
  uint32_t variant_depth = 0;
  uint32_t start_depth = 0;
  Progress start_search = Progress::NotStarted;
};

struct Capture {
  const Variable* copy = nullptr;
  const Node* value = nullptr;
};

// The setting of a constant field in a group, such as `image.grid`.
struct GroupConstant {
  Field field{};
  Range range;  // Of its name.
  const Node* value = nullptr;
};

// An effect, emitter or particle whose code is being checked.
struct OpenScope {
  Scope* scope = nullptr;
  OpenScope* outer = nullptr;
  Name name = Name::None;
  bool in_trigger = false;
  uint32_t depth = 0;  // Of its deepest code.
  std::vector<const Variable*> variables;
  std::vector<const Variable*> locals;
  std::vector<const Variable*> must_be_read;
  std::vector<const Node*> first_writes;  // A Field node for each built-in field that it assigns.
  std::vector<const Scope*> emitters;
  std::vector<Capture> captures;
  std::vector<GroupConstant> group_constants;

  ScopeKind kind() const { return scope->kind; }
};

inline OpenScope* nearest(OpenScope* scope, ScopeKind kind) {
  while (scope != nullptr && scope->kind() != kind) scope = scope->outer;
  return scope;
}

inline std::string_view scope_word(ScopeKind kind) {
  return kind == ScopeKind::Effect ? "effect" : kind == ScopeKind::Emitter ? "emitter" : "particle";
}

// The scope that `emitter`, `parent`, `effect` or an emitter's name stands for.
struct ScopePath {
  OpenScope* scope = nullptr;    // Null after an error.
  OpenScope* through = nullptr;  // For `parent`: the emitter that keeps the copies.
};

struct BlockMark {
  bool open = true;
};

// What a bare name means, for as long as the code that bound it is being checked.
struct Binding {
  Name name = Name::None;
  VariableFacts* variable = nullptr;
  Binding* shadowed = nullptr;
  uint32_t namespace_id = 0;
  OpenScope* scope = nullptr;
  const BlockMark* block = nullptr;
  bool confined = false;  // It took the name from a variable of another type, so it ends with its block.
};

struct Loop {
  bool breaks = false;
};

// Where the checker is.
struct Context {
  CodePiece* piece = nullptr;
  const ParsedFile* file = nullptr;
  uint32_t namespace_id = 0;  // Bindings with another are out of sight.
  CheckedFunction* function = nullptr;
  EffectRecord* effect = nullptr;
  OpenScope* scope = nullptr;
  std::vector<const Variable*>* locals = nullptr;
  std::vector<NodeFacts*>* returns = nullptr;  // Collected while the result is to be inferred.
  const BlockMark* block = nullptr;
  Loop* loop = nullptr;
  const Syntax* place = nullptr;  // The target of the assignment being checked.
  uint32_t sites = 0;
  size_t unread_errors = 0;
  bool waiting = false;  // It used something whose type is not known yet, and must be checked again.
};

// Sets a variable until the end of the C++ scope.
template <class T>
class Override {
 public:
  Override(T& place, std::type_identity_t<T> value) : place_(place), old_(std::exchange(place, value)) {}
  ~Override() { place_ = old_; }
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;

 private:
  T& place_;
  T old_;
};

}  // namespace mote::lang
