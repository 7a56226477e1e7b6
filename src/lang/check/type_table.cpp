#include "lang/check/type_table.h"

#include <algorithm>

#include "lang/bounds.h"

namespace mote::lang {
namespace {

constexpr TypeFacts simple_facts(TypeKind kind, std::string_view name) {
  TypeFacts type;
  type.kind = kind;
  type.name = name;
  type.in_scripts = kind != TypeKind::Glyph && kind != TypeKind::Glyphs;
  type.in_effects = kind != TypeKind::String && kind != TypeKind::StrBuild;
  type.comparable = kind != TypeKind::StrBuild && kind != TypeKind::Void;
  return type;
}

constexpr std::array<SimpleTypeName, 15> kSimpleTypeNames{{
    {"?", TypeKind::Error},
    {"void", TypeKind::Void},
    {"int", TypeKind::Int},
    {"float", TypeKind::Float},
    {"bool", TypeKind::Bool},
    {"atom", TypeKind::Atom},
    {"color", TypeKind::Color},
    {"vec2", TypeKind::Vec2},
    {"glyph", TypeKind::Glyph},
    {"glyphs", TypeKind::Glyphs},
    {"string", TypeKind::String},
    {"strbuild", TypeKind::StrBuild},
    {"f32", TypeKind::Float},
    {"f64", TypeKind::Float},
    {"str", TypeKind::String},
}};

constexpr auto kSimpleTypes = [] {
  std::array<TypeFacts, static_cast<size_t>(TypeKind::Struct)> types;
  for (size_t i = 0; i < types.size(); ++i)
    types[i] = simple_facts(kSimpleTypeNames[i].kind, kSimpleTypeNames[i].name);
  return types;
}();

// Only types that the table itself made, in its arena, are ever changed.
TypeFacts& editable(const Type* type) { return const_cast<TypeFacts&>(facts(type)); }

}  // namespace

std::span<const SimpleTypeName> simple_type_names() { return std::span(kSimpleTypeNames).subspan(1); }

const Type* simple_type(TypeKind kind) { return &kSimpleTypes[static_cast<size_t>(kind)]; }

const Type* simple_type_called(std::string_view name) {
  for (const SimpleTypeName& entry : simple_type_names()) {
    if (entry.name == name) return simple_type(entry.kind);
  }
  return nullptr;
}

bool same_type(const Type* a, const Type* b) {
  if (a == b) return true;
  if (a->kind != b->kind || is_open(a) || is_open(b)) return false;
  if (a->kind == TypeKind::Array)
    return a->length == b->length && a->by_handle == b->by_handle && same_type(a->element, b->element);
  const auto same_member = [](const Member& x, const Member& y) { return same_type(x.type, y.type); };
  return a->kind == TypeKind::Tuple &&
         std::equal(a->members.begin(), a->members.end(), b->members.begin(), b->members.end(), same_member);
}

std::string a_value_of(const Type* type) {
  if (type->kind == TypeKind::Void) return "no value";
  if (type->kind == TypeKind::Glyphs) return "glyphs";
  if (is_open(type)) return "an array";
  if (type->by_handle) return join({"a list parameter of ", type->element->name});
  if (type->length > 0)
    return join({"a list of ", std::to_string(type->length), " of ", type->element->name});
  const bool vowel_first = std::string_view("aeiouAEIOU").find(type->name[0]) != std::string_view::npos;
  return join({vowel_first ? "an " : "a ", type->name});
}

TypeFacts* TypeTable::compound(TypeKind kind, std::string_view name) {
  auto* type = arena_.make<TypeFacts>();
  type->kind = kind;
  type->name = name;
  type->values = kind == TypeKind::Enum ? 1 : 0;
  type->comparable = kind == TypeKind::Struct || kind == TypeKind::Enum;
  return type;
}

void TypeTable::add_part(TypeFacts& whole, const Type* part) {
  // An empty struct counts, or structs of them could double without bound.
  whole.values = std::min(whole.values + std::max(facts(part).values, 1U), kMostValuesInType + 1);
  whole.depth = std::max(whole.depth, facts(part).depth + 1);
  whole.in_scripts &= facts(part).in_scripts;
  whole.in_effects &= facts(part).in_effects && part->kind != TypeKind::Array && whole.kind != TypeKind::Enum;
  whole.comparable &= facts(part).comparable;
}

void TypeTable::describe_array(TypeFacts& array, const Type* element, uint32_t length) {
  array.name = arena_.text(join({"[]", element->name}));
  array.element = element;
  array.length = length;
  array.depth = facts(element).depth + 1;
  array.in_scripts = facts(element).in_scripts;
  array.in_effects = facts(element).in_effects;
  const uint64_t values = length == 0 ? 1 : uint64_t{length} * facts(element).values;
  array.values = static_cast<uint32_t>(std::min<uint64_t>(values, kMostValuesInType + 1));
}

const Type* TypeTable::array_of(const Type* element, uint32_t length) {
  if (element->kind == TypeKind::Error) return element;
  const Type*& known = arrays_[{element, length}];
  if (known != nullptr) return known;
  TypeFacts* array = compound(TypeKind::Array, {});
  describe_array(*array, element, length);
  return known = array;
}

const Type* TypeTable::list_parameter_of(const Type* element) {
  TypeFacts* list = compound(TypeKind::Array, {});
  describe_array(*list, element, 0);
  list->by_handle = true;
  return list;
}

const Type* TypeTable::tuple_of(std::span<const Type* const> members) {
  const Type*& known = tuples_[std::vector(members.begin(), members.end())];
  if (known != nullptr) return known;
  TypeFacts* tuple = compound(TypeKind::Tuple, {});
  const std::span<Member> parts = arena_.array<Member>(members.size());
  std::string name;
  for (size_t i = 0; i < members.size(); ++i) {
    parts[i].type = members[i];
    add_part(*tuple, members[i]);
    name = join({name, i > 0 ? ", " : "", members[i]->name});
  }
  tuple->members = parts;
  tuple->name = arena_.text(join({"(", name, ")"}));
  return known = tuple;
}

const Type* TypeTable::open_array() { return opened_.emplace_back(compound(TypeKind::Array, "[]?")); }

void TypeTable::close(const Type* array, const Type* element) {
  if (is_open(element)) close(element, simple_type(TypeKind::Int));
  if (is_open(array) && element->kind != TypeKind::Error) describe_array(editable(array), element, 0);
}

void TypeTable::close_all() {
  for (const Type* array : opened_) close(array, simple_type(TypeKind::Int));
  opened_.clear();
}

void TypeTable::share_with_all_functions(const Type* array) { editable(array).open_until_any_use = true; }

}  // namespace mote::lang
