// The names that files and tables define, and which file sees which.
#include "lang/check/checker.h"
#include "lang/intrinsics.h"
#include "lang/library_names.h"

namespace mote::lang {
namespace {

bool exists_in(Where where, Dialect dialect) {
  return where == Where::Both || (where == Where::Effects) == (dialect == Dialect::Effect);
}

// A file's own definition hides an imported one, and a user's hides the library's.
bool hides(const Definition& a, const Definition& b) {
  return a.file->sees(*b.file) || (a.file->is_users() && !b.file->is_users());
}

}  // namespace

void Checker::learn_tables() {
  const auto meanings_of = [&](std::string_view text) -> Meanings& {
    const Name name = names_.intern(text);
    meanings_.resize(names_.size());
    return meanings(name);
  };
  meanings_.reserve(names_.size() + kFields.size() + kBuiltins.size() + kKnownAtoms.size());
  for (const std::string_view atom : kKnownAtoms) {
    meanings_of(atom).atom = static_cast<uint32_t>(atoms_.size());
    atoms_.push_back(atom);
  }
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

void Checker::define_all(const ParsedFile& file) {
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

void Checker::define(Sort sort, const Syntax& item, const Syntax& named, const ParsedFile& file) {
  if (named.name == Name::None) return;
  Meanings& known = meanings(named.name);
  const bool overloads = item.form == Form::Function && file.kind == FileKind::Prelude;
  for (const Definition* other = known.definitions; other != nullptr && !overloads; other = other->next) {
    const bool plain_assignment = sort == Sort::Variable && item.type == nullptr && !item.lifetime;
    if (plain_assignment && is_visible(*other)) return;
    // Module variables are one set for the whole program, since a reload matches them by name.
    if (other->sort != sort || (other->file != &file && sort != Sort::Variable)) continue;
    error(Code::Duplicate, name_range(named), join({"`", names_[named.name], "` is defined twice"}),
          "rename or remove one of them");
    add_note(name_range(sort == Sort::Variable ? (*other->syntax)[0] : *other->syntax),
             "the first definition is here");
    return;
  }
  Definition* definition = scratch_.make(Definition{sort, named.name, &item, &file});
  definitions_.push_back(definition);
  if (overloads) {
    Overload** last = &known.overloads;
    while (*last != nullptr && spend(1, item.range)) last = &(*last)->next;
    *last = scratch_.make(Overload{.definition = definition});
  } else {
    definition->next = std::exchange(known.definitions, definition);
  }
}

bool Checker::is_visible(const Definition& definition) const {
  return is_visible_in(*here_.file, definition);
}

// Whether the host, asking for this name, gets another definition.
bool Checker::is_hidden(const Definition& definition) const {
  for (const Definition* other = meanings(definition.name).definitions; other != nullptr;
       other = other->next) {
    const bool host_sees = !other->syntax->is_private || other->file->kind == FileKind::Root;
    if (other != &definition && other->sort == definition.sort && host_sees && hides(*other, definition))
      return true;
  }
  return false;
}

Definition* Checker::find(Sort sort, Name name, Range used_at, const Definition* excluded) {
  Definition* found = nullptr;
  // The latest loaded comes first, and no file imports a later one.
  for (Definition* other = meanings(name).definitions; other != nullptr; other = other->next) {
    ++steps_;
    if (other->sort != sort || other == excluded || !is_visible(*other)) continue;
    if (other->file == here_.file) return other;
    if (found == nullptr || hides(*other, *found)) {
      found = other;
    } else if (!hides(*found, *other)) {
      error(
          Code::Ambiguous, used_at,
          join({"two imports define `", names_[name], "`: ", other->file->path, " and ", found->file->path}),
          sort == Sort::Constant ? "rename one of them"
                                 : "rename one of them, or make it private with `defp`");
      break;
    }
  }
  return found;
}

void Checker::suggest_definitions(Sort sort, Suggester& suggester) const {
  for (const Definition* definition : definitions_) {
    // An effect can neither start itself nor be its own variant.
    const bool is_this_effect = definition->effect != nullptr && definition->effect == here_.piece;
    if (definition->sort == sort && is_visible(*definition) && !is_this_effect)
      suggester.consider(names_[definition->name]);
  }
  if (sort == Sort::Type) {
    for (const SimpleTypeName& type : simple_type_names()) suggester.consider(type.name);
  }
  if (sort != Sort::Function) return;
  for (const BuiltinRow& builtin : kBuiltins) {
    if (exists_in(builtin.where, here_.piece->dialect)) suggester.consider(builtin.name);
  }
  for (const IntrinsicRow& intrinsic : kIntrinsics) {
    if (exists_in(intrinsic.where, here_.piece->dialect) && !intrinsic.signature.empty())
      suggester.consider(intrinsic.name);
  }
}

Hint Checker::hint_for_unknown(Sort sort, const Syntax& named) {
  if (!hints_wanted()) return {};
  const Name name = named.name;
  for (const Definition* other = meanings(name).definitions; other != nullptr; other = other->next) {
    if (other->sort == Sort::Effect && sort == Sort::Function)
      return join({"it is an effect: write `start ", names_[name],
                   "(...)` in an effect, or `play(:", names_[name], ", ...)` in a script"});
    if (other->sort == Sort::Type && sort == Sort::Function)
      return join({"a struct is built as `", names_[name], "{...}`"});
    if (other->sort != sort || is_visible(*other)) continue;
    return join(
        {other->syntax->is_private ? "it is private to " : "this file does not import ", other->file->path});
  }
  if (Hint hint = hint_for_import(sort, name); !hint.empty()) return hint;
  Suggester suggester(names_[name]);
  suggest_definitions(sort, suggester);
  return hint_from(suggester, name_range(named));
}

Hint Checker::hint_for_import(Sort sort, Name name) const {
  const bool in_library = sort == Sort::Effect ? library_has_effect(names_[name])
                                               : sort == Sort::Function && library_has_function(names_[name]);
  if (!in_library || here_.file->imports_library) return {};
  const Range first = here_.file->items[0]->range;
  const std::string_view before = diagnostics_.file_text(first.file).substr(0, first.begin);
  const auto line = static_cast<uint32_t>(before.rfind('\n') + 1);
  return Hint("it is in the library: add `import \"std\"`")
      .with_fix({first.file, line, line}, "import \"std\"\n", "Add `import \"std\"`");
}

// Fields, variants or parameters: not too many, and each name once.
bool Checker::has_sound_members(Syntaxes members, std::string_view what) {
  if (members.size() > kMostMembers) {
    error(Code::Limit, members[kMostMembers]->range,
          join({"there may be at most ", std::to_string(kMostMembers), " ", what, "s"}));
    return false;
  }
  for (size_t i = 0; i < members.size(); ++i) {
    for (size_t earlier = 0; earlier < i; ++earlier) {
      if (members[earlier]->name != members[i]->name) continue;
      error(Code::Duplicate, name_range(*members[i]),
            join({"the ", what, " `", names_[members[i]->name], "` is given twice"}));
      add_note(name_range(*members[earlier]), "the first is here");
      return false;
    }
  }
  return true;
}

}  // namespace mote::lang
