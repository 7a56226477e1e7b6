// Fields in groups, such as `light.color`. A group's name is looked up after every name of the user's, so a
// new group changes the meaning of no program.
#include "lang/check/checker.h"

namespace mote::lang {
namespace {

std::string_view member_name(const FieldRow& field) { return field.name.substr(group_of(field).size() + 1); }

}  // namespace

// Whether the syntax is a bare name that stands for a group here.
bool Checker::names_group(const Syntax& syntax) const {
  if (syntax.form != Form::Identifier || !meanings(syntax.name).is_group ||
      binding_of(syntax.name) != nullptr)
    return false;
  for (const OpenScope* scope = here_.scope; scope != nullptr; scope = scope->outer) {
    if (scope->name == syntax.name) return false;
  }
  for (const Definition* other = meanings(syntax.name).definitions; other != nullptr; other = other->next) {
    if ((other->sort == Sort::Constant || other->syntax->form == Form::Enum) && is_visible(*other))
      return false;
  }
  return true;
}

std::optional<Field> Checker::field_in_group(ScopeKind kind, Name group, Name member) const {
  for (const FieldRow& field : kFields) {
    if (field.owner == kind && group_of(field) == names_[group] && member_name(field) == names_[member])
      return field.id;
  }
  return std::nullopt;
}

// `light.color`, `parent.light.color` and their like. Null for any other member.
const Node* Checker::check_grouped_field(const Syntax& syntax) {
  const Syntax& group = syntax[0];
  if (here_.scope == nullptr || !meanings(group.name).is_group) return nullptr;
  const std::optional<ScopePath> path = group.form == Form::Member ? scope_named_by(group[0], group.name)
                                        : names_group(group)       ? std::optional(ScopePath{here_.scope})
                                                                   : std::nullopt;
  if (!path) return nullptr;
  if (path->scope == nullptr) return faulty(syntax.range);
  if (binding_in(*path->scope, group.name) != nullptr) return nullptr;

  mention(name_range(group), Word{Word::As::Group, group.name});
  note_access(group, {.scope = path->scope->scope, .group = group.name});
  if (group.form == Form::Member)
    note_access(group[0], {.scope = path->scope->scope, .is_parent = path->through != nullptr});
  const std::optional<Field> field = field_in_group(path->scope->kind(), group.name, syntax.name);
  if (!field) return refuse_grouped_field(*path->scope, syntax);
  mention(syntax, *field);
  if (row(*field).access == Access::Constant && !is_being_written(syntax))
    return error(Code::Misplaced, syntax.range, join({"`", row(*field).name, "` can only be set"}),
                 "to use its value twice, name it at file level");
  const Node* node = field_node(*path->scope, *field, syntax.range);
  if (row(*field).access == Access::Constant) {
    note_field_write(node);
    return faulty(syntax.range);
  }
  if (path->through != nullptr) return capture(*path->through, node);
  return is_being_written(syntax) ? node : note_read(node);
}

const Node* Checker::refuse_grouped_field(const OpenScope& scope, const Syntax& syntax) {
  const Name group = syntax[0].name;
  const std::string written = join({names_[group], ".", names_[syntax.name]});
  for (const ScopeKind owner : {ScopeKind::Particle, ScopeKind::Emitter}) {
    if (!field_in_group(owner, group, syntax.name)) continue;
    const OpenScope* emitter = nearest(here_.scope, ScopeKind::Emitter);
    const bool reachable = emitter != nullptr && !is_being_written(syntax) &&
                           (owner == ScopeKind::Emitter || emitter->outer->kind() == owner);
    return error(Code::UnknownMember, syntax.range,
                 join({"the ", scope_word(scope.kind()), " has no `", written, "`"}),
                 reachable
                     ? did_you_mean(syntax.range,
                                    join({owner == ScopeKind::Emitter ? "emitter." : "parent.", written}))
                     : join({"it belongs directly inside `", scope_word(owner), " do ... end`"}));
  }
  Suggester suggester(names_[syntax.name]);
  ScopeKind owner = scope.kind();
  for (const FieldRow& field : kFields) {
    if (group_of(field) != names_[group]) continue;
    suggester.consider(member_name(field));
    owner = field.owner;
  }
  return error(Code::UnknownMember, name_range(syntax),
               join({"`", names_[group], "` has no `", names_[syntax.name], "`"}),
               suggester.nearest().empty()
                   ? hint_for_group(owner, group)
                   : hint_from(suggester, {syntax.range.file, syntax[0].name_at, name_range(syntax).end},
                               join({names_[group], "."})));
}

// Whether the statement sets a constant field of a group. Only the statements before it can tell, since one
// of them may have made the group's name the user's own.
bool Checker::set_group_constant(OpenScope& open, const Syntax& statement) {
  if (statement.form != Form::Assign || statement.op != Operator::None || statement[0].form != Form::Member ||
      !names_group(statement[0][0]))
    return false;
  const Syntax& target = statement[0];
  const std::optional<Field> field = field_in_group(open.kind(), target[0].name, target.name);
  if (!field || row(*field).access != Access::Constant) return false;

  mention(name_range(target[0]), Word{Word::As::Group, target[0].name});
  note_access(target[0], {.scope = open.scope, .group = target[0].name});
  mention(name_range(target), *field, true);
  const std::string_view name = row(*field).name;
  if (std::ranges::count(open.group_constants, *field, &GroupConstant::field) > 0) {
    error(Code::Duplicate, target.range, join({"`", name, "` is set twice"}));
    return true;
  }
  const bool is_text = row(*field).type == TypeKind::String;
  const Node* value = is_text ? check_value(statement[1]) : check_as(statement[1], row(*field).type, name);
  if (!is_faulty(value) && varying_part_of(value) != nullptr)
    value = error(Code::NotConstant, value->range, join({"`", name, "` must be a constant"}),
                  "write the value itself; it cannot be a parameter");
  const size_t errors_before = errors_;
  check_choice(*field, value);
  if (errors_ > errors_before) value = faulty(value->range);
  open.group_constants.push_back({*field, target.range, value});
  return true;
}

// Empty unless that kind of block has such a group.
std::string Checker::hint_for_group(ScopeKind kind, Name group) const {
  std::string all;
  for (const FieldRow& field : kFields) {
    if (field.owner == kind && group_of(field) == names_[group])
      all += join({all.empty() ? "the group has `" : ", `", field.name, "`"});
  }
  return all;
}

// For `light.color` where `light` is the user's. Empty for any other member.
std::string Checker::hint_for_hidden_group(const Syntax& member) const {
  if (here_.scope == nullptr || member.form != Form::Member || member[0].form != Form::Identifier ||
      !field_in_group(here_.scope->kind(), member[0].name, member.name))
    return {};
  const std::string_view group = names_[member[0].name];
  return join({"your own `", group, "` hides the field `", group, ".", names_[member.name], "`: rename it"});
}

std::string Checker::hint_for_member_of_group(ScopeKind kind, std::string_view member) {
  for (const FieldRow& field : kFields) {
    if (field.owner == kind && !group_of(field).empty() && member_name(field) == member)
      return join({"remove it, or use it; the built-in field is `", field.name, "`"});
  }
  return {};
}

}  // namespace mote::lang
