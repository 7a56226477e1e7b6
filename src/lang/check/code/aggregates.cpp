#include "lang/check/code/aggregates.h"

#include <algorithm>

#include "lang/check/builder.h"
#include "lang/check/conversions.h"
#include "lang/check/hints.h"
#include "lang/check/names/definitions.h"
#include "lang/check/names/name_hints.h"
#include "lang/check/names/variables.h"
#include "lang/check/reports.h"
#include "lang/check/type_table.h"
#include "lang/check/types.h"
#include "lang/check/walker.h"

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

bool Aggregates::has_members(const Type* type) { return !members_of(type).empty(); }

std::optional<size_t> Aggregates::member_named_by(const Type* type, const Syntax& named) {
  const std::optional<size_t> index = position_of(names_[named.name], members_of(type));
  if (index) mention(named, PartOf{type, *index});
  return index;
}

void Aggregates::refuse_member(const Type* type, const Syntax& named, Hint hint) {
  if (type->kind == TypeKind::Error) return;
  const std::string_view name = names_[named.name];
  if (std::string hidden = hints_.hint_for_hidden_group(named); !hidden.empty()) hint = std::move(hidden);
  if (hint.empty() && reports_.hints_wanted()) hint = hint_among(name, members_of(type), name_range(named));
  reports_.error(Code::UnknownMember, name_range(named),
                 join({a_value_of(type), " has no field `", name, "`"}), std::move(hint));
}

std::optional<size_t> Aggregates::find_member(const Type* type, const Syntax& named) {
  const std::optional<size_t> index = member_named_by(type, named);
  if (!index) refuse_member(type, named, {});
  return index;
}

std::optional<size_t> Aggregates::find_variant(const Type* enumeration, const Syntax& named) {
  const std::string_view name = names_[named.name];
  const std::optional<size_t> index = position_of(name, enumeration->variants);
  if (!index && enumeration->kind != TypeKind::Error) {
    reports_.error(
        Code::UnknownMember, name_range(named),
        join({"`", enumeration->name, "` has no variant `", name, "`"}),
        reports_.hints_wanted() ? hint_among(name, enumeration->variants, name_range(named)) : Hint());
  }
  if (index) mention(named, PartOf{enumeration, *index});
  return index;
}

const Node* Aggregates::check_list(const Syntax& syntax) {
  if (syntax.children.empty()) {
    if (in_lanes())
      return reports_.error(Code::BadLiteral, syntax.range, "a list in an effect needs at least one item");
    return nodes_.make(NodeKind::Construct, type_table_.open_array(), syntax.range);
  }
  const std::span<const Node*> items = walker_.check_values(syntax.children);
  if (std::any_of(items.begin(), items.end(), is_faulty)) return reports_.faulty(syntax.range);
  const Type* element = conversions_.common_type(items);
  if (element == nullptr) element = items[0]->type;
  if (element->by_handle)
    return reports_.error(Code::BadType, items[0]->range, "a list parameter cannot be an item of a list",
                          "choose among them with `if`");
  for (const Node*& item : items) item = conversions_.convert(item, element, "this list's items");
  const Type* type =
      type_table_.array_of(types_.settled(element), in_lanes() ? static_cast<uint32_t>(items.size()) : 0);
  return nodes_.make(NodeKind::Construct, types_.within_bounds(type, syntax.range), syntax.range, items);
}

const Node* Aggregates::check_tuple(const Syntax& syntax) {
  const Nodes values = walker_.check_values(syntax.children);
  std::vector<const Type*> members;
  for (const Node* value : values) {
    if (is_faulty(value)) return value;
    members.push_back(types_.settled(value->type));
  }
  return nodes_.make(NodeKind::Construct, types_.within_bounds(type_table_.tuple_of(members), syntax.range),
                     syntax.range, values);
}

const Node* Aggregates::check_struct_literal(const Syntax& syntax) {
  const Type* type = types_.find_type(syntax.name, name_range(syntax));
  if (type != nullptr && type->kind == TypeKind::Error) return reports_.faulty(syntax.range);
  if (type == nullptr || type->kind != TypeKind::Struct)
    return reports_.error(Code::UnknownType, name_range(syntax),
                          join({"there is no struct `", names_[syntax.name], "`"}),
                          hints_.hint_for_unknown(Sort::Type, syntax));
  if (types_.usable_here(type, name_range(syntax)) != type ||
      !definitions_.has_sound_members(syntax.children, "field"))
    return reports_.faulty(syntax.range);
  const std::span<const Node*> members = nodes_.node_array(type->members.size());
  for (const Syntax* given : syntax.children) {
    const Node* value = walker_.check_value((*given)[0]);
    if (const std::optional<size_t> index = find_member(type, *given))
      members[*index] = conversions_.convert(value, type->members[*index].type, names_[given->name]);
  }
  for (size_t i = 0; i < members.size(); ++i) {
    if (members[i] == nullptr) members[i] = default_of(type, i, syntax.range);
  }
  return nodes_.make(NodeKind::Construct, type, syntax.range, members);
}

const Node* Aggregates::default_of(const Type* structure, size_t member, Range range) {
  const Definition& definition = *facts(structure).definition;
  const Syntax& field = (*definition.syntax)[member];
  const Type* type = structure->members[member].type;
  if (field.children.empty()) return nodes_.zero_of(type, range);
  const Override file(here_.file, definition.file);
  const Override names(here_.namespace_id, variables_.fresh_namespace());
  const Override scope(here_.scope, nullptr);
  const Override function(here_.function, nullptr);
  const Override loop(here_.loop, nullptr);
  const size_t mark = variables_.mark();
  const Node* value = conversions_.convert(walker_.check_value(field[0]), type, names_[field.name]);
  variables_.unbind_to(mark);
  return value;
}

const Node* Aggregates::check_with(const Syntax& syntax) {
  const Node* value = walker_.check_value(syntax[0]);
  const Syntaxes changes = syntax.children.subspan(1);
  if (!definitions_.has_sound_members(changes, "field")) return reports_.faulty(syntax.range);
  for (const Syntax* change : changes) {
    const Node* member = walker_.check_value((*change)[0]);
    if (const std::optional<size_t> index = find_member(value->type, *change))
      value = nodes_.with_node(
          value, *index,
          conversions_.convert(member, type_to_store(value->type, *index), names_[change->name]),
          syntax.range);
  }
  return value;
}

const Type* Aggregates::enum_named_by(const Syntax& syntax) {
  if (syntax.form != Form::Identifier || variables_.binding_of(syntax.name) != nullptr) return nullptr;
  const Definition* definition = definitions_.find(Sort::Type, syntax.name, syntax.range);
  if (definition == nullptr || definition->syntax->form != Form::Enum) return nullptr;
  mention(syntax, definition);
  note_access(syntax, {definition->type, true});
  return definition->type;
}

const Node* Aggregates::check_variant(const Type* enumeration, const Syntax& syntax, Syntaxes payload) {
  const std::span<const Node*> values = walker_.check_values(payload);
  const std::optional<size_t> index = find_variant(types_.usable_here(enumeration, syntax.range), syntax);
  if (!index || !has_payload_of(enumeration->variants[*index], values.size(), syntax.range))
    return reports_.faulty(syntax.range);
  const Variant& variant = enumeration->variants[*index];
  for (size_t i = 0; i < values.size(); ++i)
    values[i] = conversions_.convert(values[i], variant.payload[i], variant.name);
  Node* node = nodes_.make(NodeKind::Construct, enumeration, syntax.range, values);
  node->index = static_cast<uint32_t>(*index);
  return node;
}

bool Aggregates::has_payload_of(const Variant& variant, size_t count, Range range) {
  const size_t held = variant.payload.size();
  if (held != count)
    reports_.error(Code::BadArguments, range,
                   join({"`", variant.name, "` holds ", std::to_string(held),
                         held == 1 ? " value" : " values", ", not ", std::to_string(count)}));
  return held == count;
}

}  // namespace mote::lang
