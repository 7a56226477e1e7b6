// File-level constants. An effect that reads one gets its value written out in that place, so the compilers
// never see them. To a script they stay the variables of its file-level statements.
#include <algorithm>

#include "lang/check/checker.h"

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

// Whether its result depends on its arguments alone, and on the effect's tick rate.
bool is_steady(Builtin builtin) {
  return builtin == Builtin::Seconds || (row(builtin).where == Where::Both && builtin != Builtin::Rand);
}

void collect_names(const Syntax& syntax, std::set<Name>& names) {
  if (syntax.form == Form::Identifier) names.insert(syntax.name);
  for (const Syntax* child : syntax.children) collect_names(*child, names);
}

}  // namespace

std::optional<int64_t> constant_of(const Node* value) {
  if (value->kind == NodeKind::Literal) return value->integer;
  if (value->kind != NodeKind::Unary && value->kind != NodeKind::Binary) return std::nullopt;
  const std::optional<int64_t> left = value->kind == NodeKind::Unary ? 0 : constant_of(value->children[0]);
  const std::optional<int64_t> right = constant_of(value->children.back());
  if (!left || !right) return std::nullopt;
  switch (value->op) {
    case Operator::Add: return static_cast<int32_t>(*left + *right);
    case Operator::Negate:
    case Operator::Subtract: return static_cast<int32_t>(*left - *right);
    case Operator::Multiply: return static_cast<int32_t>(*left * *right);
    case Operator::Divide:
      return *right == 0 ? std::nullopt : std::optional<int64_t>(static_cast<int32_t>(*left / *right));
    default: return std::nullopt;
  }
}

// Each name that the file assigns may be one. Whether it is shows when an effect reads it.
void Checker::define_constants(const ParsedFile& file) {
  for (const Syntax* item : file.items) {
    if (is_plain_assignment(*item) && constant_in(file, (*item)[0].name) == nullptr)
      define(Sort::Constant, *item, (*item)[0], file);
  }
  for (const Syntax* item : file.items) {
    if (item->form < Form::NamedType) note_changes(*item, file);
  }
}

void Checker::note_changes(const Syntax& syntax, const ParsedFile& file) {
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

Definition* Checker::constant_in(const ParsedFile& file, Name name) const {
  for (Definition* other = meanings(name).definitions; other != nullptr; other = other->next) {
    if (other->sort == Sort::Constant && other->file == &file) return other;
  }
  return nullptr;
}

bool Checker::sees_constant(Name name) const {
  for (const Definition* other = meanings(name).definitions; other != nullptr; other = other->next) {
    if (other->sort == Sort::Constant && is_visible(*other)) return true;
  }
  return false;
}

// Null if there is none of that name.
const Node* Checker::read_constant(const Syntax& syntax) {
  Definition* constant = in_lanes() ? find(Sort::Constant, syntax.name, syntax.range) : nullptr;
  if (constant == nullptr) return nullptr;
  const std::string_view name = names_[syntax.name];
  mention(syntax, constant);
  here_.piece->reads_constants = true;
  users_constant_was_read_ |= constant->file->is_users();
  if (is_being_written(syntax))
    return error(Code::NotAssignable, syntax.range,
                 join({"`", name, "` is a constant, so it cannot be assigned"}),
                 "give the new value a name of its own");
  if (constant->resolving)
    return error(Code::Cycle, syntax.range, join({"the value of `", name, "` depends on itself"}));
  if (constant->changed_at != nullptr) {
    error(Code::NotConstant, syntax.range, join({"`", name, "` changes, so an effect cannot read it"}),
          "assign it only once, or make it a parameter");
    add_note(constant->changed_at->range, "it changes here");
    return faulty(syntax.range);
  }
  const Node* value = value_of_constant(*constant);
  if (is_faulty(value)) return value;
  constant->type = value->type;
  NodeFacts* here = remake(value, value->type, value->children);
  here->range = syntax.range;
  return here;
}

const Node* Checker::value_of_constant(Definition& constant) {
  const Syntax& syntax = *constant.syntax;
  const Override resolving(constant.resolving, true);
  const Override file(here_.file, constant.file);
  const Override names(here_.namespace_id, ++namespaces_);
  const Override scope(here_.scope, nullptr);
  const Override function(here_.function, nullptr);
  const Override loop(here_.loop, nullptr);
  // How it is written must not change the random numbers of the effect that reads it.
  const Override sites(here_.sites, here_.sites);
  const size_t mark = bound_.size();
  const size_t errors_before = here_.piece->errors;
  const Node* value = check_value(syntax[1]);
  unbind_to(mark);
  if (syntax.type != nullptr)
    value = convert(value, usable_here(resolve_value_type(*syntax.type), syntax.type->range),
                    names_[constant.name]);
  if (here_.piece->errors > errors_before) return faulty(value->range);
  if (const Node* varying = varying_part_of(value, true)) {
    error(Code::NotConstant, syntax[1].range,
          join({"`", names_[constant.name], "` is not a constant, so an effect cannot read it"}),
          "work it out inside the effect, or in a function");
    add_note(varying->range, "this is not the same every time");
    return faulty(value->range);
  }
  return value;
}

// What keeps a value in lanes from being a constant, or null.
const Node* Checker::varying_part_of(const Node* value, bool sets_its_locals) {
  if (!spend(1, value->range)) return nullptr;
  if (value->kind == NodeKind::Field || value->kind == NodeKind::Pick ||
      (value->kind == NodeKind::Variable && !sets_its_locals) ||
      (value->kind == NodeKind::CallBuiltin && !is_steady(value->builtin)))
    return value;
  if (value->kind == NodeKind::Call && value->function->body != nullptr) {
    const auto [known, fresh] = varying_parts_.try_emplace(value->function);
    if (fresh) known->second = varying_part_of(value->function->body, true);
    if (known->second != nullptr) return value;
  }
  for (const Node* child : value->children) {
    if (const Node* varying = varying_part_of(child, sets_its_locals)) return varying;
  }
  return nullptr;
}

// By itself. What is wrong with it shows only if the result is needed.
CodePiece& Checker::check_constant(Definition& constant) {
  CheckedFunction& piece = functions_.emplace_back();
  piece.dialect = Dialect::Effect;
  piece.file = constant.file;
  std::vector<const Variable*> locals;
  const Override context(here_, context_for(piece));
  here_.locals = &locals;
  value_of_constant(constant);
  return piece;
}

// Takes the constants that no statement names out of the script, so that they alone do not make one.
void Checker::set_constants_aside() {
  for (const ParsedFile* file : files_) {
    std::set<Name> named;
    for (size_t i = file->items.size(); i-- > 0;) {
      const Syntax& item = *file->items[i];
      if (!is_script_statement(item, *file)) continue;
      Definition* constant = is_plain_assignment(item) ? constant_in(*file, item[0].name) : nullptr;
      if (constant != nullptr && constant->changed_at == nullptr && !named.contains(constant->name) &&
          !check_constant(*constant).broken) {
        constant->set_aside = true;
      } else {
        collect_names(item, named);
      }
    }
  }
}

bool Checker::is_script_statement(const Syntax& item, const ParsedFile& file) const {
  return item.form < Form::NamedType && file.is_users() &&
         !(is_plain_assignment(item) && constant_in(file, item[0].name)->set_aside);
}

}  // namespace mote::lang
