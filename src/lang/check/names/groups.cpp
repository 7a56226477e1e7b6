// Fields in groups, such as `light.color`. A group's name is looked up after every name of the user's, so a
// new group changes the meaning of no program.
#include "lang/check/hints.h"
#include "lang/check/names/definitions.h"
#include "lang/check/names/fields.h"
#include "lang/check/names/name_hints.h"
#include "lang/check/names/variables.h"
#include "lang/check/reports.h"

namespace mote::lang {

bool Fields::names_group(const Syntax& syntax) const {
  if (syntax.form != Form::Identifier || !definitions_.meanings(syntax.name).is_group ||
      variables_.binding_of(syntax.name) != nullptr)
    return false;
  for (const OpenScope* scope = here_.scope; scope != nullptr; scope = scope->outer) {
    if (scope->name == syntax.name) return false;
  }
  for (const Definition* other = definitions_.meanings(syntax.name).definitions; other != nullptr;
       other = other->next) {
    if ((other->sort == Sort::Constant || other->syntax->form == Form::Enum) && is_visible(*other))
      return false;
  }
  return true;
}

const Node* Fields::check_grouped_field(const Syntax& syntax) {
  const Syntax& group = syntax[0];
  if (here_.scope == nullptr || !definitions_.meanings(group.name).is_group) return nullptr;
  const std::optional<ScopePath> path = group.form == Form::Member ? scope_named_by(group[0], group.name)
                                        : names_group(group)       ? std::optional(ScopePath{here_.scope})
                                                                   : std::nullopt;
  if (!path) return nullptr;
  if (path->scope == nullptr) return reports_.faulty(syntax.range);
  if (variables_.binding_in(*path->scope, group.name) != nullptr) return nullptr;

  mention(name_range(group), Word{Word::As::Group, group.name});
  note_access(group, {.scope = path->scope->scope, .group = group.name});
  if (group.form == Form::Member)
    note_access(group[0], {.scope = path->scope->scope, .is_parent = path->through != nullptr});
  const std::optional<Field> field =
      definitions_.field_in_group(path->scope->kind(), group.name, syntax.name);
  if (!field) return refuse_grouped_field(*path->scope, syntax);
  mention(syntax, *field);
  if (row(*field).access == Access::Constant && !is_being_written(syntax))
    return reports_.error(Code::Misplaced, syntax.range, join({"`", row(*field).name, "` can only be set"}),
                          "to use its value twice, name it at file level");
  const Node* node = field_node(*path->scope, *field, syntax.range);
  if (row(*field).access == Access::Constant) {
    note_field_write(node);
    return reports_.faulty(syntax.range);
  }
  if (path->through != nullptr) return capture(*path->through, node);
  return is_being_written(syntax) ? node : note_read(node);
}

const Node* Fields::refuse_grouped_field(const OpenScope& scope, const Syntax& syntax) {
  const Name group = syntax[0].name;
  const std::string written = join({names_[group], ".", names_[syntax.name]});
  for (const ScopeKind owner : {ScopeKind::Particle, ScopeKind::Emitter}) {
    if (!definitions_.field_in_group(owner, group, syntax.name)) continue;
    const OpenScope* emitter = nearest(here_.scope, ScopeKind::Emitter);
    const bool reachable = emitter != nullptr && !is_being_written(syntax) &&
                           (owner == ScopeKind::Emitter || emitter->outer->kind() == owner);
    return reports_.error(
        Code::UnknownMember, syntax.range,
        join({"the ", scope_word(scope.kind()), " has no `", written, "`"}),
        reachable ? did_you_mean(syntax.range,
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
  return reports_.error(
      Code::UnknownMember, name_range(syntax),
      join({"`", names_[group], "` has no `", names_[syntax.name], "`"}),
      suggester.nearest().empty()
          ? hints_.hint_for_group(owner, group)
          : hint_from(suggester, {syntax.range.file, syntax[0].name_at, name_range(syntax).end},
                      join({names_[group], "."})));
}

}  // namespace mote::lang
