#include "lang/check/code/constants.h"

#include <set>

#include "lang/check/budget.h"
#include "lang/check/builder.h"
#include "lang/check/conversions.h"
#include "lang/check/names/definitions.h"
#include "lang/check/names/variables.h"
#include "lang/check/reports.h"
#include "lang/check/types.h"
#include "lang/check/walker.h"

namespace mote::lang {
namespace {

// Whether its result depends on its arguments alone, and on the effect's tick rate.
bool is_steady(Builtin builtin) {
  return builtin == Builtin::Seconds || (row(builtin).where == Where::Both && builtin != Builtin::Rand);
}

void collect_names(const Syntax& syntax, std::set<Name>& names) {
  if (syntax.form == Form::Identifier) names.insert(syntax.name);
  for (const Syntax* child : syntax.children) collect_names(*child, names);
}

}  // namespace

const Node* Constants::read_constant(const Syntax& syntax) {
  Definition* constant = in_lanes() ? definitions_.find(Sort::Constant, syntax.name, syntax.range) : nullptr;
  if (constant == nullptr) return nullptr;
  const std::string_view name = names_[syntax.name];
  mention(syntax, constant);
  here_.piece->reads_constants = true;
  users_constant_was_read_ |= constant->file->is_users();
  if (is_being_written(syntax))
    return reports_.error(Code::NotAssignable, syntax.range,
                          join({"`", name, "` is a constant, so it cannot be assigned"}),
                          "give the new value a name of its own");
  if (constant->resolving)
    return reports_.error(Code::Cycle, syntax.range, join({"the value of `", name, "` depends on itself"}));
  if (constant->changed_at != nullptr) {
    reports_.error(Code::NotConstant, syntax.range,
                   join({"`", name, "` changes, so an effect cannot read it"}),
                   "assign it only once, or make it a parameter");
    reports_.add_note(constant->changed_at->range, "it changes here");
    return reports_.faulty(syntax.range);
  }
  const Node* value = value_of_constant(*constant);
  if (is_faulty(value)) return value;
  constant->type = value->type;
  NodeFacts* here = nodes_.remake(value, value->type, value->children);
  here->range = syntax.range;
  return here;
}

const Node* Constants::value_of_constant(Definition& constant) {
  const Syntax& syntax = *constant.syntax;
  const Override resolving(constant.resolving, true);
  const Override file(here_.file, constant.file);
  const Override names(here_.namespace_id, variables_.fresh_namespace());
  const Override scope(here_.scope, nullptr);
  const Override function(here_.function, nullptr);
  const Override loop(here_.loop, nullptr);
  // How it is written must not change the random numbers of the effect that reads it.
  const Override sites(here_.sites, here_.sites);
  const size_t mark = variables_.mark();
  const size_t errors_before = here_.piece->errors;
  const Node* value = walker_.check_value(syntax[1]);
  variables_.unbind_to(mark);
  if (syntax.type != nullptr)
    value = conversions_.convert(
        value, types_.usable_here(types_.resolve_value_type(*syntax.type), syntax.type->range),
        names_[constant.name]);
  if (here_.piece->errors > errors_before) return reports_.faulty(value->range);
  if (const Node* varying = varying_part_of(value, true)) {
    reports_.error(Code::NotConstant, syntax[1].range,
                   join({"`", names_[constant.name], "` is not a constant, so an effect cannot read it"}),
                   "work it out inside the effect, or in a function");
    reports_.add_note(varying->range, "this is not the same every time");
    return reports_.faulty(value->range);
  }
  return value;
}

const Node* Constants::varying_part_of(const Node* value, bool sets_its_locals) {
  if (!budget_.spend(1, value->range)) return nullptr;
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

CodePiece& Constants::check_constant(Definition& constant) {
  CodePiece& piece = pieces_.emplace_back();
  piece.dialect = Dialect::Effect;
  piece.file = constant.file;
  std::vector<const Variable*> locals;
  const Override context(here_, variables_.context_for(piece));
  here_.locals = &locals;
  value_of_constant(constant);
  return piece;
}

void Constants::set_constants_aside() {
  for (const ParsedFile* file : files_) {
    std::set<Name> named;
    for (size_t i = file->items.size(); i-- > 0;) {
      const Syntax& item = *file->items[i];
      if (!is_script_statement(item, *file)) continue;
      Definition* constant =
          is_plain_assignment(item) ? definitions_.constant_in(*file, item[0].name) : nullptr;
      if (constant != nullptr && constant->changed_at == nullptr && !named.contains(constant->name) &&
          !check_constant(*constant).broken) {
        constant->set_aside = true;
      } else {
        collect_names(item, named);
      }
    }
  }
}

bool Constants::is_script_statement(const Syntax& item, const ParsedFile& file) const {
  return item.form < Form::NamedType && file.is_users() &&
         !(is_plain_assignment(item) && definitions_.constant_in(file, item[0].name)->set_aside);
}

}  // namespace mote::lang
