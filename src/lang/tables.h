#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "lang/types.h"

namespace mote::lang {

enum class ScopeKind : uint8_t { Effect, Emitter, Particle };
enum class Access : uint8_t { Read, Set, Constant };
enum class Where : uint8_t { Both, Effects, Scripts };

enum class Field : uint8_t {
#define MOTE_FIELD(id, ...) id,
#include "lang/fields.def"
#undef MOTE_FIELD
};

struct FieldRow {
  Field id;
  std::string_view name;
  ScopeKind owner;
  TypeKind type;
  Access access;
  std::string_view default_text;
  std::string_view help;
};

inline constexpr std::array kFields{
#define MOTE_FIELD(id, name, owner, type, access, default_text, help) \
  FieldRow{Field::id, name, ScopeKind::owner, TypeKind::type, Access::access, default_text, help},
#include "lang/fields.def"
#undef MOTE_FIELD
};

enum class Builtin : uint16_t {
#define MOTE_BUILTIN(id, ...) id,
#include "lang/builtins.def"
#include "lang/script_builtins.def"
#undef MOTE_BUILTIN
};

struct BuiltinRow {
  Builtin id;
  Where where;
  std::string_view name;
  std::string_view signature;
  std::string_view help;
};

inline constexpr std::array kBuiltins{
#define MOTE_BUILTIN(id, where, name, signature, help) \
  BuiltinRow{Builtin::id, Where::where, name, signature, help},
#include "lang/builtins.def"
#include "lang/script_builtins.def"
#undef MOTE_BUILTIN
};

constexpr const FieldRow& row(Field field) { return kFields[static_cast<size_t>(field)]; }
constexpr const BuiltinRow& row(Builtin builtin) { return kBuiltins[static_cast<size_t>(builtin)]; }

// The group of a field such as `light.color`, or nothing. All fields added since 0.1.0 are in groups.
constexpr std::string_view group_of(const FieldRow& field) {
  const size_t dot = field.name.find('.');
  const std::string_view group = field.name.substr(0, dot == std::string_view::npos ? 0 : dot);
  return group == "bounds" || group == "parent" ? std::string_view() : group;
}

}  // namespace mote::lang
