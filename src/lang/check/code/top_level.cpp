#include "lang/check/code/top_level.h"

#include "lang/check/builder.h"
#include "lang/check/code/constants.h"
#include "lang/check/conversions.h"
#include "lang/check/lifetimes.h"
#include "lang/check/names/definitions.h"
#include "lang/check/names/name_hints.h"
#include "lang/check/names/variables.h"
#include "lang/check/reports.h"
#include "lang/check/type_table.h"
#include "lang/check/types.h"
#include "lang/check/walker.h"

namespace mote::lang {

CheckedFunction& TopLevel::open_top_level() {
  piece_.file = files_.back();
  piece_.function = tree_.make(Function{.name = "top level", .result = simple_type(TypeKind::Void)});
  for (const ParsedFile* file : files_) {
    if (file->kind == FileKind::Root && !file->items.empty()) piece_.function->range = file->items[0]->range;
  }
  return piece_;
}

const Node* TopLevel::check_top_level() {
  const Definition* main = nullptr;
  for (const Definition* other = definitions_.meanings(Name::Main).definitions; other != nullptr;
       other = other->next) {
    if (is_host_entry(*other)) main = other;
  }
  std::vector<const Node*> statements;
  for (const ParsedFile* file : files_) {
    here_.file = file;
    here_.namespace_id = variables_.fresh_namespace();
    bool warned = false;
    for (const Syntax* item : file->items) {
      if (!constants_.is_script_statement(*item, *file)) continue;
      const bool sets_module_variable = item->form == Form::Assign && (*item)[0].form == Form::ModuleName;
      Definition* variable =
          sets_module_variable ? definitions_.find(Sort::Variable, (*item)[0].name, item->range) : nullptr;
      if (variable != nullptr && variable->syntax == item) {
        statements.push_back(declare_module_variable(*item, *variable));
        continue;
      }
      const Node* statement = walker_.check_statement(*item);
      // A plain local may feed a module variable's first value, so it is set even beside a `main`.
      if (main == nullptr || (item->form == Form::Assign && (*item)[0].form == Form::Identifier)) {
        statements.push_back(statement);
      } else if (!std::exchange(warned, true)) {
        reports_.warning(Code::NeverRuns, item->range, "this never runs, since `main` is the program",
                         "move it into `main`");
      }
    }
  }
  return nodes_.block_node(simple_type(TypeKind::Void), piece_.function->range, statements);
}

const Node* TopLevel::declare_module_variable(const Syntax& syntax, Definition& definition) {
  const Node* value = walker_.check_value(syntax[1]);
  if (definition.variable == nullptr) {
    const Type* type = syntax.type != nullptr
                           ? types_.usable_here(types_.resolve_value_type(*syntax.type), syntax.type->range)
                           : value->type;
    if (type->kind == TypeKind::Error && here_.waiting && !types_.is_last_chance()) return value;
    if (is_open(type)) TypeTable::share_with_all_functions(type);
    VariableFacts* variable =
        variables_.new_variable(definition.name, type, Storage::Module, syntax[0].range);
    variable->lifetime = variable->value_lifetime = syntax.lifetime.value_or(Lifetime::Script);
    variable->type_is_inferred = syntax.type == nullptr;
    variable->holds_rgb_int = is_rgb_int(value);
    definition.variable = variable;
    types_.note_discovery();
  }
  lifetimes_.check_outlives(*definition.variable, value);
  Node* node = nodes_.make(NodeKind::Declare, simple_type(TypeKind::Void), syntax.range,
                           {conversions_.convert(value, definition.variable->type)});
  node->variable = definition.variable;
  return node;
}

const Node* TopLevel::check_module_name(const Syntax& syntax) {
  const std::string_view name = names_[syntax.name];
  if (in_lanes())
    return reports_.not_in_lanes(syntax.range, "a module variable", "pass the value as a parameter");
  const Definition* definition = definitions_.find(Sort::Variable, syntax.name, syntax.range);
  if (definition == nullptr) {
    const Hint hint = hints_.hint_for_unknown(Sort::Variable, syntax);
    return reports_.error(
        Code::UnknownName, syntax.range, join({"there is no module variable `", name, "`"}),
        hint.empty() ? join({"declare it outside all functions, as in `", name, " = 0`"}) : hint);
  }
  mention(syntax, definition);
  const Range declared = definition->syntax->range;
  if (at_top_level() && syntax.range.file == declared.file && syntax.range.begin < declared.end) {
    reports_.error(Code::Misplaced, syntax.range, join({"`", name, "` has no value yet"}),
                   "move its declaration above this line");
    return reports_.faulty(syntax.range);
  }
  if (definition->variable != nullptr) return nodes_.variable_node(definition->variable, syntax.range);
  if (piece_.errors > 0) return reports_.faulty(syntax.range);
  if (!types_.is_last_chance()) return types_.wait(syntax.range);
  return reports_.error(Code::Cycle, syntax.range, join({"the type of `", name, "` depends on itself"}),
                        join({"declare it, as in `", name, " :: int = ...`"}));
}

}  // namespace mote::lang
