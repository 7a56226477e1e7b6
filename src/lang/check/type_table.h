#pragma once

#include <array>
#include <map>
#include <vector>

#include "base/arena.h"
#include "lang/syntax/names.h"
#include "lang/types.h"

namespace mote::lang {

enum class Dialect : uint8_t { Script, Effect };

struct Definition;

// Every Type that the checker makes is one of these.
struct TypeFacts : Type {
  uint32_t values = 1;  // How many numbers, atoms and the like it holds; an array of a script is one.
  uint32_t depth = 0;
  bool in_scripts = true;
  bool in_effects = true;
  bool comparable = true;
  bool open_until_any_use = false;         // An open array that other functions can reach.
  const Definition* definition = nullptr;  // Struct, Enum.
};

inline const TypeFacts& facts(const Type* type) { return *static_cast<const TypeFacts*>(type); }
inline bool exists_in(const Type* type, Dialect dialect) {
  return dialect == Dialect::Script ? facts(type).in_scripts : facts(type).in_effects;
}
inline bool is_number(const Type* type) {
  return type->kind == TypeKind::Int || type->kind == TypeKind::Float;
}
// An array whose element type will come from its first use.
inline bool is_open(const Type* type) { return type->kind == TypeKind::Array && type->element == nullptr; }
bool same_type(const Type* a, const Type* b);
// "an int", "a vec2", "no value".
std::string a_value_of(const Type* type);

struct SimpleTypeName {
  std::string_view name;
  TypeKind kind;
};
// The names of the types that have no parts.
std::span<const SimpleTypeName> simple_type_names();
const Type* simple_type(TypeKind kind);
// Null if there is none.
const Type* simple_type_called(std::string_view name);

class TypeTable {
 public:
  explicit TypeTable(Arena& arena) : arena_(arena) {}

  const Type* array_of(const Type* element, uint32_t length = 0);
  const Type* list_parameter_of(const Type* element);
  const Type* tuple_of(std::span<const Type* const> members);
  // Empty until its parts are added.
  TypeFacts* compound(TypeKind kind, std::string_view name);
  static void add_part(TypeFacts& whole, const Type* part);

  const Type* open_array();
  void close(const Type* array, const Type* element);
  // Gives each array that is still open the element type int.
  void close_all();
  static void share_with_all_functions(const Type* array);

 private:
  void describe_array(TypeFacts& array, const Type* element, uint32_t length);

  Arena& arena_;
  std::map<std::pair<const Type*, uint32_t>, const Type*> arrays_;
  std::map<std::vector<const Type*>, const Type*> tuples_;
  std::vector<const Type*> opened_;
};

}  // namespace mote::lang
