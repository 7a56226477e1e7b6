#include "lang/check/checker.h"

#include <algorithm>

namespace mote::lang {

Checker::Checker(Session& session, const Limits& limits, Reach reach)
    : Part(session), reach_(std::move(reach)), budget_(diagnostics_, limits) {
  here_.piece = &declarations_;
}

const Module* Checker::run() {
  for (const ParsedFile* file : files_) definitions_.define_all(*file);
  for (Definition* definition : definitions_.all()) {
    if (definition->sort == Sort::Type) types_.type_of(*definition);
  }
  check_effects();
  for (EffectRecord& effect : effects_.all()) effects_.follow_starts(effect, 0);
  for (EffectRecord& effect : effects_.all()) reports_.need(effect);
  if (subject_ == Subject::Source) {
    if (constants_.any_of_users_was_read()) constants_.set_constants_aside();
    check_script_candidates();
    lints_.advise_on_hooks();
  }
  const bool has_script = subject_ != Subject::PartOfLibrary && check_unreached_functions();
  reports_.need(declarations_);
  reports_.show_reports();
  return diagnostics_.failed() ? nullptr : assemble(has_script);
}

void Checker::check_effects() {
  const bool checks_all = !reach_.is_partial;
  for (Definition* definition : definitions_.all()) {
    if (definition->sort != Sort::Effect) continue;
    if (checks_all || definition->file->is_users()) {
      bodies_.check_effect_body(effects_.effect_of(*definition));
    } else if (std::ranges::count(reach_.wanted, definition->name) > 0) {
      effects_.effect_of(*definition);
    }
  }
  // Each may reach more.
  for (size_t i = 0; !checks_all && i < effects_.all().size(); ++i) {
    EffectRecord& reached = effects_.all()[i];
    if (!reached.file->is_users()) bodies_.check_effect_body(reached);
  }
}

// The top level, and each of the user's functions as a script would see it.
void Checker::check_script_candidates() {
  CheckedFunction& statements = top_level_.open_top_level();
  functions_.queue(statements);
  for (Definition* definition : definitions_.all()) {
    if (definition->sort == Sort::Function && definition->file->is_users())
      functions_.queue(functions_.function_in(*definition, Dialect::Script));
  }
  functions_.check_until_settled();
  // A file of nothing but constants need not be a valid script.
  const auto is_for_effects = [](const Report& report) { return report.code == Code::OnlyInEffects; };
  if (std::ranges::any_of(statements.reports, is_for_effects) && only_assigns())
    constants_.set_constants_aside();
  if (has_script_entry()) {
    reports_.need(statements);
  } else {
    statements.function->body =
        nodes_.block_node(simple_type(TypeKind::Void), statements.function->range, {});
    statements.function->locals = {};
  }
  for (Definition* definition : definitions_.all()) {
    if (is_host_entry(*definition)) reports_.need(functions_.function_in(*definition, Dialect::Script));
  }
}

bool Checker::has_script_entry() const {
  const auto has_statement = [&](const ParsedFile* file) {
    return std::ranges::any_of(file->items, [&](const Syntax* item) {
      return constants_.is_script_statement(*item, *file) && !is_wreck(*item);
    });
  };
  return std::any_of(files_.begin(), files_.end(), has_statement) ||
         std::ranges::any_of(definitions_.all(), [](const Definition* d) { return is_host_entry(*d); });
}

// What is left of a line with a syntax error must not make a script of a file of effects.
bool Checker::is_wreck(const Syntax& item) const { return damage_.touches(item.range); }

// Whether all that could make the program a script is statements such as `name = value`.
bool Checker::only_assigns() const {
  const auto does_more = [&](const Syntax* item) {
    return item->form < Form::NamedType && !is_plain_assignment(*item) && !is_wreck(*item);
  };
  return std::ranges::none_of(
             files_, [&](const ParsedFile* file) { return std::ranges::any_of(file->items, does_more); }) &&
         std::ranges::none_of(definitions_.all(), [](const Definition* d) { return is_host_entry(*d); });
}

// A function that nothing calls must be right in one dialect or the other. Gives whether there is a script:
// one with an entry, or with a public function that is no effect's helper.
bool Checker::check_unreached_functions() {
  const bool has_entry = subject_ == Subject::Source && has_script_entry();
  const bool has_effects =
      std::ranges::any_of(effects_.all(), [](const CodePiece& e) { return e.file->is_users(); });
  const FileKind own_kind = subject_ == Subject::Prelude ? FileKind::Prelude : FileKind::Library;
  const bool assigns_only = only_assigns();
  bool has_script = has_entry;
  for (Definition* definition : definitions_.all()) {
    if (subject_ == Subject::Source ? !definition->file->is_users() : definition->file->kind != own_kind)
      continue;
    if (definition->syntax->form == Form::Struct) check_struct_defaults(*definition);
    if (definition->sort == Sort::Constant && subject_ == Subject::Library)
      reports_.need(constants_.check_constant(*definition));
    if (definition->sort != Sort::Function) continue;
    const auto [in_script, in_effect] = definition->by_dialect;
    const bool helps_effect = in_effect != nullptr && in_effect->needed;
    if (in_script != nullptr && subject_ == Subject::Source && (in_script->needed || !in_script->broken)) {
      has_script |=
          !helps_effect && !definition->syntax->is_private && definition->file->kind == FileKind::Root;
      if (!helps_effect || has_entry) reports_.need(*in_script);
    } else if (!helps_effect) {
      CheckedFunction& as_helper = functions_.function_in(*definition, Dialect::Effect);
      functions_.check_function(as_helper);
      const bool meant_for_effects = in_script == nullptr || (has_effects && !has_entry);
      const bool wants_module_variable =
          as_helper.reads_constants && has_entry && !has_effects && !assigns_only;
      reports_.need((!as_helper.broken && !wants_module_variable) || meant_for_effects ? as_helper
                                                                                       : *in_script);
    }
  }
  return has_script;
}

// They are checked wherever a struct is built. This finds the faults of those that nothing builds.
void Checker::check_struct_defaults(const Definition& definition) {
  const Type* type = definition.type;
  const auto attempt = [&](Dialect dialect) -> CodePiece& {
    CodePiece& piece = struct_defaults_.emplace_back();
    piece.dialect = dialect;
    piece.file = definition.file;
    std::vector<const Variable*> locals;
    const Override context(here_, variables_.context_for(piece));
    here_.locals = &locals;
    for (size_t i = 0; i < type->members.size(); ++i) {
      if (!(*definition.syntax)[i].children.empty())
        aggregates_.default_of(type, i, definition.syntax->range);
    }
    piece.calls.clear();
    return piece;
  };
  CodePiece& first = attempt(facts(type).in_scripts ? Dialect::Script : Dialect::Effect);
  if (first.errors == 0 || !facts(type).in_effects || attempt(Dialect::Effect).errors > 0)
    reports_.need(first);
}

const Module* Checker::assemble(bool has_script) {
  type_table_.close_all();
  std::vector<const Effect*> effects;
  std::vector<const Variable*> variables;
  for (const Definition* definition : definitions_.all()) {
    if (definition->variable != nullptr) {
      definition->variable->index = static_cast<uint32_t>(variables.size());
      variables.push_back(definition->variable);
    }
    const bool is_lent = reach_.lends() && definition->sort == Sort::Effect && !definition->file->is_users();
    if (definition->effect != nullptr || is_lent) {
      Effect& effect =
          definition->effect != nullptr
              ? *definition->effect->effect
              : *tree_.make(Effect{.name = names_[definition->name], .range = definition->syntax->range});
      effect.is_lent = is_lent;
      effect.imported = subject_ == Subject::Source && definition->file->kind != FileKind::Root;
      // Other imported effects may still start a hidden one, so it stays, as a template.
      if (definitions_.is_hidden(*definition)) effect.name = tree_.text(join({"_", effect.name}));
      effects.push_back(&effect);
    }
    CheckedFunction* in_script = definition->by_dialect[static_cast<size_t>(Dialect::Script)];
    if (has_script && in_script != nullptr && definition->file->is_users() && !in_script->broken)
      reports_.need(*in_script);
  }
  Module module{.effects = tree_.copy(effects), .atoms = tree_.copy(atoms_.all())};
  if (!has_script) return tree_.make(module);

  // The root file's come first, so that a search by name finds them before an import's private ones.
  std::vector<const Function*> functions;
  for (const bool of_root : {true, false}) {
    for (const CheckedFunction& checked : functions_.all()) {
      if (checked.dialect == Dialect::Script && checked.needed && checked.function != nullptr &&
          (checked.file->kind == FileKind::Root) == of_root)
        functions.push_back(checked.function);
    }
  }
  module.functions = tree_.copy(functions);
  module.variables = tree_.copy(variables);
  module.top_level = top_level_.piece().function;
  return tree_.make(module);
}

const Node* Checker::check_form(const Syntax& syntax, Use use) {
  switch (syntax.form) {
    case Form::Missing: return reports_.faulty(syntax.range);
    case Form::Int: return operands_.check_int(syntax);
    case Form::Float: return operands_.check_float(syntax);
    case Form::Bool: return nodes_.literal(TypeKind::Bool, syntax.range, syntax.integer);
    case Form::Atom: return nodes_.literal(TypeKind::Atom, syntax.range, atoms_.number_of(syntax.name));
    case Form::String: return operands_.check_string(syntax);
    case Form::Interpolation: return operands_.check_interpolation(syntax);
    case Form::Identifier: return operands_.check_identifier(syntax);
    case Form::ModuleName: return top_level_.check_module_name(syntax);
    case Form::Member: return operands_.check_member(syntax);
    case Form::Index: {
      const Node* items = walker_.check_value(syntax[0]);
      return operators_.index_into(items, walker_.check_value(syntax[1]), syntax.range);
    }
    case Form::Call:
    case Form::MethodCall: return calls_.check_call(syntax);
    case Form::Unary: return operators_.check_unary(syntax);
    case Form::Binary: {
      if (syntax.op >= Operator::And) return operators_.check_logic(syntax);
      const Node* left = walker_.check_value(syntax[0]);
      return operators_.apply(syntax.op, left, walker_.check_value(syntax[1]), syntax.range);
    }
    case Form::List: return aggregates_.check_list(syntax);
    case Form::Tuple: return aggregates_.check_tuple(syntax);
    case Form::StructLiteral: return aggregates_.check_struct_literal(syntax);
    case Form::With: return aggregates_.check_with(syntax);
    case Form::Labelled:
      return reports_.error(Code::BadArguments, name_range(syntax), "only an effect's arguments have names",
                            "give a function's in order");
    case Form::If: return control_.check_if(syntax, use);
    case Form::Case: return control_.check_case(syntax, use);
    case Form::Block: return control_.check_block(syntax, use);
    case Form::Assign: return assignments_.check_assign(syntax);
    case Form::While: return control_.check_while(syntax);
    case Form::ForRange:
    case Form::ForEach: return control_.check_for(syntax);
    case Form::Break:
    case Form::Continue: return control_.check_jump(syntax);
    case Form::Return: return functions_.check_return(syntax);
    default: return bodies_.check_effect_statement(syntax);
  }
}

}  // namespace mote::lang
