// Lists, tuples, structs and enums: building them and reaching into them.
#include <algorithm>

#include "lang/check/checker.h"

namespace mote::lang {
namespace {

constexpr std::array<Member, 2> kVec2Members{{{"x"}, {"y"}}};
constexpr std::array<Member, 4> kColorMembers{{{"r"}, {"g"}, {"b"}, {"a"}}};

std::span<const Member> members_of(const Type* type) {
  if (type->kind == TypeKind::Vec2) return kVec2Members;
  if (type->kind == TypeKind::Color) return kColorMembers;
  return type->kind == TypeKind::Struct ? type->members : std::span<const Member>();
}

// A colour's channel is read as an int, but given as a float.
const Type* type_to_store(const Type* whole, size_t member) {
  return whole->kind == TypeKind::Struct ? whole->members[member].type : simple_type(TypeKind::Float);
}

// The place of a name among members or variants. Names are interned, so equal ones mostly share their text.
template <class Entry>
std::optional<size_t> position_of(std::string_view name, std::span<const Entry> entries) {
  for (size_t i = 0; i < entries.size(); ++i) {
    if (entries[i].name.data() == name.data() || (name.size() == 1 && entries[i].name == name)) return i;
  }
  return std::nullopt;
}

template <class Entry>
Hint hint_among(std::string_view name, std::span<const Entry> entries, Range range) {
  Suggester suggester(name);
  std::string all;
  for (const Entry& entry : entries) {
    suggester.consider(entry.name);
    if (entries.size() <= 8) all += join({all.empty() ? "it has `" : ", `", entry.name, "`"});
  }
  return suggester.nearest().empty() ? Hint(all) : hint_from(suggester, range);
}

}  // namespace

std::optional<size_t> Checker::find_member(const Type* type, const Syntax& named) {
  const std::string_view name = names_[named.name];
  const std::optional<size_t> index = position_of(name, members_of(type));
  if (!index && type->kind != TypeKind::Error) {
    const std::string hidden = hint_for_hidden_group(named);
    error(Code::UnknownMember, name_range(named), join({a_value_of(type), " has no field `", name, "`"}),
          !hidden.empty() ? Hint(hidden)
          : meanings(named.name).overloads != nullptr && members_of(type).empty()
              ? Hint("to call it, add `()`").with_fix(name_range(named), join({name, "()"}))
          : hints_wanted() ? hint_among(name, members_of(type), name_range(named))
                           : Hint());
  }
  if (index) mention(named, PartOf{type, *index});
  return index;
}

std::optional<size_t> Checker::find_variant(const Type* enumeration, const Syntax& named) {
  const std::string_view name = names_[named.name];
  const std::optional<size_t> index = position_of(name, enumeration->variants);
  if (!index && enumeration->kind != TypeKind::Error) {
    error(Code::UnknownMember, name_range(named),
          join({"`", enumeration->name, "` has no variant `", name, "`"}),
          hints_wanted() ? hint_among(name, enumeration->variants, name_range(named)) : Hint());
  }
  if (index) mention(named, PartOf{enumeration, *index});
  return index;
}

const Node* Checker::check_list(const Syntax& syntax) {
  if (syntax.children.empty()) {
    if (in_lanes())
      return error(Code::BadLiteral, syntax.range, "a list in an effect needs at least one item");
    return make(NodeKind::Construct, types_.open_array(), syntax.range);
  }
  const std::span<const Node*> items = check_values(syntax.children);
  if (std::any_of(items.begin(), items.end(), is_faulty)) return faulty(syntax.range);
  const Type* element = common_type(items);
  if (element == nullptr) element = items[0]->type;
  if (element->by_handle)
    return error(Code::BadType, items[0]->range, "a list parameter cannot be an item of a list",
                 "choose among them with `if`");
  for (const Node*& item : items) item = convert(item, element, "this list's items");
  const Type* type = types_.array_of(settled(element), in_lanes() ? static_cast<uint32_t>(items.size()) : 0);
  return make(NodeKind::Construct, within_bounds(type, syntax.range), syntax.range, items);
}

const Node* Checker::check_tuple(const Syntax& syntax) {
  const Nodes values = check_values(syntax.children);
  std::vector<const Type*> members;
  for (const Node* value : values) {
    if (is_faulty(value)) return value;
    members.push_back(settled(value->type));
  }
  return make(NodeKind::Construct, within_bounds(types_.tuple_of(members), syntax.range), syntax.range,
              values);
}

const Node* Checker::check_struct_literal(const Syntax& syntax) {
  const Type* type = find_type(syntax.name, name_range(syntax));
  if (type != nullptr && type->kind == TypeKind::Error) return faulty(syntax.range);
  if (type == nullptr || type->kind != TypeKind::Struct)
    return error(Code::UnknownType, name_range(syntax),
                 join({"there is no struct `", names_[syntax.name], "`"}),
                 hint_for_unknown(Sort::Type, syntax));
  if (usable_here(type, name_range(syntax)) != type || !has_sound_members(syntax.children, "field"))
    return faulty(syntax.range);
  const std::span<const Node*> members = node_array(type->members.size());
  for (const Syntax* given : syntax.children) {
    const Node* value = check_value((*given)[0]);
    if (const std::optional<size_t> index = find_member(type, *given))
      members[*index] = convert(value, type->members[*index].type, names_[given->name]);
  }
  for (size_t i = 0; i < members.size(); ++i) {
    if (members[i] == nullptr) members[i] = default_of(type, i, syntax.range);
  }
  return make(NodeKind::Construct, type, syntax.range, members);
}

// A default is evaluated where the struct is built, but sees only the names of the struct's own file.
const Node* Checker::default_of(const Type* structure, size_t member, Range range) {
  const Definition& definition = *facts(structure).definition;
  const Syntax& field = (*definition.syntax)[member];
  const Type* type = structure->members[member].type;
  if (field.children.empty()) return zero_of(type, range);
  const Override file(here_.file, definition.file);
  const Override names(here_.namespace_id, ++namespaces_);
  const Override scope(here_.scope, nullptr);
  const Override function(here_.function, nullptr);
  const Override loop(here_.loop, nullptr);
  const size_t mark = bound_.size();
  const Node* value = convert(check_value(field[0]), type, names_[field.name]);
  unbind_to(mark);
  return value;
}

const Node* Checker::check_with(const Syntax& syntax) {
  const Node* value = check_value(syntax[0]);
  const Syntaxes changes = syntax.children.subspan(1);
  if (!has_sound_members(changes, "field")) return faulty(syntax.range);
  for (const Syntax* change : changes) {
    const Node* member = check_value((*change)[0]);
    if (const std::optional<size_t> index = find_member(value->type, *change))
      value =
          with_node(value, *index, convert(member, type_to_store(value->type, *index), names_[change->name]),
                    syntax.range);
  }
  return value;
}

const Node* Checker::check_member(const Syntax& syntax) {
  if (here_.scope != nullptr) {
    if (const std::optional<ScopePath> path = scope_named_by(syntax[0], syntax.name))
      return member_of_scope(*path, syntax);
    if (const Node* bounds = check_bounds(syntax)) return bounds;
  }
  if (const Type* enumeration = enum_named_by(syntax[0])) return check_variant(enumeration, syntax, {});
  if (const Node* field = check_grouped_field(syntax)) return field;
  const Node* value = check_value(syntax[0]);
  if (is_faulty(value)) return value;
  note_access(syntax[0], {value->type});
  if ((syntax.name == Name::Len || syntax.name == Name::Cap) && members_of(value->type).empty())
    return call_by_name(syntax, tree_.copy(std::array{value}));
  const std::optional<size_t> index = find_member(value->type, syntax);
  return index ? member_node(value, *index, syntax.range) : faulty(syntax.range);
}

// Null unless the syntax is the bare name of an enum.
const Type* Checker::enum_named_by(const Syntax& syntax) {
  if (syntax.form != Form::Identifier || binding_of(syntax.name) != nullptr) return nullptr;
  const Definition* definition = find(Sort::Type, syntax.name, syntax.range);
  if (definition == nullptr || definition->syntax->form != Form::Enum) return nullptr;
  mention(syntax, definition);
  note_access(syntax, {definition->type, true});
  return definition->type;
}

const Node* Checker::check_variant(const Type* enumeration, const Syntax& syntax, Syntaxes payload) {
  const std::span<const Node*> values = check_values(payload);
  const std::optional<size_t> index = find_variant(usable_here(enumeration, syntax.range), syntax);
  if (!index || !has_payload_of(enumeration->variants[*index], values.size(), syntax.range))
    return faulty(syntax.range);
  const Variant& variant = enumeration->variants[*index];
  for (size_t i = 0; i < values.size(); ++i) values[i] = convert(values[i], variant.payload[i], variant.name);
  Node* node = make(NodeKind::Construct, enumeration, syntax.range, values);
  node->index = static_cast<uint32_t>(*index);
  return node;
}

bool Checker::has_payload_of(const Variant& variant, size_t count, Range range) {
  const size_t held = variant.payload.size();
  if (held != count)
    error(Code::BadArguments, range,
          join({"`", variant.name, "` holds ", std::to_string(held), held == 1 ? " value" : " values",
                ", not ", std::to_string(count)}));
  return held == count;
}

const Node* Checker::index_into(const Node* items, const Node* index, Range range) {
  const Type* type = nullptr;
  switch (items->type->kind) {
    case TypeKind::Error: return items;
    case TypeKind::Array: type = element_of(items); break;
    case TypeKind::String: type = simple_type(TypeKind::Int); break;
    case TypeKind::Glyphs: type = simple_type(TypeKind::Glyph); break;
    default:
      return error(Code::TypeMismatch, items->range,
                   join({a_value_of(items->type), " has no items to index"}));
  }
  return make(NodeKind::Index, type, range, {items, convert(index, simple_type(TypeKind::Int), "an index")});
}

}  // namespace mote::lang
