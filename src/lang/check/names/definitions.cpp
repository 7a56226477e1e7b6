#include "lang/check/names/definitions.h"

#include "lang/check/budget.h"
#include "lang/check/reports.h"

namespace mote::lang {
namespace {

// The variable that a write to `place` changes, or None.
Name variable_under(const Syntax* place) {
  while (place->form == Form::Member || place->form == Form::Index) place = &(*place)[0];
  return place->form == Form::Identifier ? place->name : Name::None;
}

bool changes_its_array(std::string_view function) {
  return function == "push" || function == "pop" || function == "clear" || function == "set";
}

// A file's own definition hides an imported one, and a user's hides the library's.
bool hides(const Definition& a, const Definition& b) {
  return a.file->sees(*b.file) || (a.file->is_users() && !b.file->is_users());
}

}  // namespace

void Definitions::learn_tables() {
  const auto meanings_of = [&](std::string_view text) -> Meanings& {
    const Name name = names_.intern(text);
    meanings_.resize(names_.size());
    return meanings_[static_cast<size_t>(name)];
  };
  meanings_.reserve(names_.size() + kFields.size() + kBuiltins.size());
  for (const FieldRow& field : kFields) {
    meanings_of(field.name).fields[static_cast<size_t>(field.owner)] = field.id;
    if (!group_of(field).empty()) meanings_of(group_of(field)).is_group = true;
  }
  for (auto builtin = kBuiltins.rbegin(); builtin != kBuiltins.rend(); ++builtin) {
    Overload*& first = meanings_of(builtin->name).overloads;
    first = scratch_.make(Overload{.row = &*builtin, .next = first});
    first->exists = {exists_in(builtin->where, Dialect::Script), exists_in(builtin->where, Dialect::Effect)};
  }
}

void Definitions::define_all(const ParsedFile& file) {
  here_.file = &file;
  for (const Syntax* item : file.items) {
    switch (item->form) {
      case Form::Function:
      case Form::Extern: define(Sort::Function, *item, *item, file); break;
      case Form::Struct:
      case Form::Enum: define(Sort::Type, *item, *item, file); break;
      case Form::Effect:
      case Form::Variant: define(Sort::Effect, *item, *item, file); break;
      case Form::Assign:
        if ((*item)[0].form == Form::ModuleName && item->op == Operator::None)
          define(Sort::Variable, *item, (*item)[0], file);
        break;
      default: break;
    }
  }
  define_constants(file);
}

void Definitions::define(Sort sort, const Syntax& item, const Syntax& named, const ParsedFile& file) {
  if (named.name == Name::None) return;
  Meanings& known = meanings_[static_cast<size_t>(named.name)];
  const bool overloads = item.form == Form::Function && file.kind == FileKind::Prelude;
  for (const Definition* other = known.definitions; other != nullptr && !overloads; other = other->next) {
    const bool plain_assignment = sort == Sort::Variable && item.type == nullptr && !item.lifetime;
    if (plain_assignment && is_visible(*other)) return;
    // Module variables are one set for the whole program, since a reload matches them by name.
    if (other->sort != sort || (other->file != &file && sort != Sort::Variable)) continue;
    reports_.error(Code::Duplicate, name_range(named), join({"`", names_[named.name], "` is defined twice"}),
                   "rename or remove one of them");
    reports_.add_note(name_range(sort == Sort::Variable ? (*other->syntax)[0] : *other->syntax),
                      "the first definition is here");
    return;
  }
  Definition* definition = scratch_.make(Definition{sort, named.name, &item, &file});
  all_.push_back(definition);
  if (overloads) {
    Overload** last = &known.overloads;
    while (*last != nullptr && budget_.spend(1, item.range)) last = &(*last)->next;
    *last = scratch_.make(Overload{.definition = definition});
  } else {
    definition->next = std::exchange(known.definitions, definition);
  }
}

// Each name that the file assigns may be one. Whether it is shows when an effect reads it.
void Definitions::define_constants(const ParsedFile& file) {
  for (const Syntax* item : file.items) {
    if (is_plain_assignment(*item) && constant_in(file, (*item)[0].name) == nullptr)
      define(Sort::Constant, *item, (*item)[0], file);
  }
  for (const Syntax* item : file.items) {
    if (item->form < Form::NamedType) note_changes(*item, file);
  }
}

void Definitions::note_changes(const Syntax& syntax, const ParsedFile& file) {
  const auto note = [&](const Syntax* place) {
    Definition* constant = constant_in(file, variable_under(place));
    if (constant != nullptr && constant->syntax != &syntax) constant->changed_at = &syntax;
  };
  if (syntax.form == Form::Assign) {
    for (const Syntax* place : syntax[0].form == Form::Tuple ? syntax[0].children : syntax.children.first(1))
      note(place);
  } else if ((syntax.form == Form::Call || syntax.form == Form::MethodCall) && !syntax.children.empty() &&
             changes_its_array(names_[syntax.name])) {
    note(&syntax[0]);
  }
  for (const Syntax* child : syntax.children) note_changes(*child, file);
}

Definition* Definitions::find(Sort sort, Name name, Range used_at, const Definition* excluded) {
  Definition* found = nullptr;
  // The latest loaded comes first, and no file imports a later one.
  for (Definition* other = meanings(name).definitions; other != nullptr; other = other->next) {
    budget_.count(1);
    if (other->sort != sort || other == excluded || !is_visible(*other)) continue;
    if (other->file == here_.file) return other;
    if (found == nullptr || hides(*other, *found)) {
      found = other;
    } else if (!hides(*found, *other)) {
      reports_.error(
          Code::Ambiguous, used_at,
          join({"two imports define `", names_[name], "`: ", other->file->path, " and ", found->file->path}),
          sort == Sort::Constant ? "rename one of them"
                                 : "rename one of them, or make it private with `defp`");
      break;
    }
  }
  return found;
}

bool Definitions::is_hidden(const Definition& definition) const {
  for (const Definition* other = meanings(definition.name).definitions; other != nullptr;
       other = other->next) {
    const bool host_sees = !other->syntax->is_private || other->file->kind == FileKind::Root;
    if (other != &definition && other->sort == definition.sort && host_sees && hides(*other, definition))
      return true;
  }
  return false;
}

Definition* Definitions::constant_in(const ParsedFile& file, Name name) const {
  for (Definition* other = meanings(name).definitions; other != nullptr; other = other->next) {
    if (other->sort == Sort::Constant && other->file == &file) return other;
  }
  return nullptr;
}

bool Definitions::sees_constant(Name name) const {
  for (const Definition* other = meanings(name).definitions; other != nullptr; other = other->next) {
    if (other->sort == Sort::Constant && is_visible(*other)) return true;
  }
  return false;
}

std::optional<Field> Definitions::field_of(ScopeKind kind, Name name) const {
  return meanings(name).fields[static_cast<size_t>(kind)];
}

std::optional<Field> Definitions::field_in_group(ScopeKind kind, Name group, Name member) const {
  for (const FieldRow& field : kFields) {
    if (field.owner == kind && group_of(field) == names_[group] && member_name(field) == names_[member])
      return field.id;
  }
  return std::nullopt;
}

bool Definitions::has_sound_members(Syntaxes members, std::string_view what) {
  if (members.size() > kMostMembers) {
    reports_.error(Code::Limit, members[kMostMembers]->range,
                   join({"there may be at most ", std::to_string(kMostMembers), " ", what, "s"}));
    return false;
  }
  for (size_t i = 0; i < members.size(); ++i) {
    for (size_t earlier = 0; earlier < i; ++earlier) {
      if (members[earlier]->name != members[i]->name) continue;
      reports_.error(Code::Duplicate, name_range(*members[i]),
                     join({"the ", what, " `", names_[members[i]->name], "` is given twice"}));
      reports_.add_note(name_range(*members[earlier]), "the first is here");
      return false;
    }
  }
  return true;
}

}  // namespace mote::lang
