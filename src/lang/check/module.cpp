// The order in which a program is checked, and what of it goes into the Module.
#include <algorithm>

#include "lang/check/checker.h"

namespace mote::lang {
namespace {

bool is_host_entry(const Definition& definition) {
  return definition.sort == Sort::Function && definition.file->kind == FileKind::Root &&
         definition.name >= Name::Main && definition.name <= Name::OnUnload;
}

}  // namespace

Checker::Checker(const Loader& loader, const Limits& limits, Names& names, Arena& tree, Arena& scratch,
                 Diagnostics& diagnostics, Trace* trace)
    : files_(loader.files()),
      damage_(loader.damage()),
      trace_(trace),
      // However low the host sets the nesting, the prelude and the library must fit.
      most_depth_(std::max(most_tree_depth(limits), most_tree_depth({}))),
      names_(names),
      tree_(tree),
      scratch_(scratch),
      diagnostics_(diagnostics),
      types_(tree) {}

const Module* Checker::check(Subject subject, const Reach& reach) {
  checking_prelude_ = subject == Subject::Prelude;
  here_.piece = &declarations_;
  for (const std::string_view atom : reach.lent_atoms) names_.intern(atom);
  learn_tables();
  for (const std::string_view atom : reach.lent_atoms) atom_number(names_.intern(atom));
  for (const ParsedFile* file : files_) define_all(*file);
  for (Definition* definition : definitions_) {
    if (definition->sort == Sort::Type) type_of(*definition);
  }
  check_effects(reach);
  for (EffectRecord& effect : effects_) follow_starts(effect, 0);
  for (EffectRecord& effect : effects_) need(effect);
  if (subject == Subject::Source) {
    if (users_constant_was_read_) set_constants_aside();
    check_script_candidates();
    advise_on_hooks();
  }
  const bool has_script = subject != Subject::PartOfLibrary && check_unreached_functions(subject);
  need(declarations_);
  show_reports();
  return diagnostics_.failed() ? nullptr : assemble(subject, has_script, reach.lends());
}

void Checker::check_effects(const Reach& reach) {
  const bool checks_all = !reach.is_partial;
  for (Definition* definition : definitions_) {
    if (definition->sort != Sort::Effect) continue;
    if (checks_all || definition->file->is_users()) {
      check_effect_body(effect_of(*definition));
    } else if (std::ranges::count(reach.wanted, definition->name) > 0) {
      effect_of(*definition);
    }
  }
  // Each may reach more.
  for (size_t i = 0; !checks_all && i < effects_.size(); ++i) {
    if (!effects_[i].file->is_users()) check_effect_body(effects_[i]);
  }
}

Context Checker::context_for(CodePiece& piece) {
  return {.piece = &piece, .file = piece.file, .namespace_id = ++namespaces_};
}

// The top level, and each of the user's functions as a script would see it.
void Checker::check_script_candidates() {
  top_level_.file = files_.back();
  top_level_.function = tree_.make(Function{.name = "top level", .result = simple_type(TypeKind::Void)});
  for (const ParsedFile* file : files_) {
    if (file->kind == FileKind::Root && !file->items.empty())
      top_level_.function->range = file->items[0]->range;
  }
  queued_.push_back(&top_level_);
  for (Definition* definition : definitions_) {
    if (definition->sort == Sort::Function && definition->file->is_users())
      queued_.push_back(&function_in(*definition, Dialect::Script));
  }
  check_until_settled();
  // A file of nothing but constants need not be a valid script.
  const auto is_for_effects = [](const Report& report) { return report.code == Code::OnlyInEffects; };
  if (std::ranges::any_of(top_level_.reports, is_for_effects) && only_assigns()) set_constants_aside();
  if (has_script_entry()) {
    need(top_level_);
  } else {
    top_level_.function->body = block_node(simple_type(TypeKind::Void), top_level_.function->range, {});
    top_level_.function->locals = {};
  }
  for (Definition* definition : definitions_) {
    if (is_host_entry(*definition)) need(function_in(*definition, Dialect::Script));
  }
}

bool Checker::has_script_entry() const {
  const auto has_statement = [&](const ParsedFile* file) {
    return std::ranges::any_of(file->items, [&](const Syntax* item) {
      return is_script_statement(*item, *file) && !is_wreck(*item);
    });
  };
  return std::any_of(files_.begin(), files_.end(), has_statement) ||
         std::any_of(definitions_.begin(), definitions_.end(),
                     [](const Definition* d) { return is_host_entry(*d); });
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
         std::ranges::none_of(definitions_, [](const Definition* d) { return is_host_entry(*d); });
}

// A function that nothing calls must be right in one dialect or the other. Gives whether there is a script:
// one with an entry, or with a public function that is no effect's helper.
bool Checker::check_unreached_functions(Subject subject) {
  const bool has_entry = subject == Subject::Source && has_script_entry();
  const bool has_effects =
      std::any_of(effects_.begin(), effects_.end(), [](const CodePiece& e) { return e.file->is_users(); });
  const FileKind own_kind = subject == Subject::Prelude ? FileKind::Prelude : FileKind::Library;
  const bool assigns_only = only_assigns();
  bool has_script = has_entry;
  for (Definition* definition : definitions_) {
    if (subject == Subject::Source ? !definition->file->is_users() : definition->file->kind != own_kind)
      continue;
    if (definition->syntax->form == Form::Struct) check_struct_defaults(*definition);
    if (definition->sort == Sort::Constant && subject == Subject::Library) need(check_constant(*definition));
    if (definition->sort != Sort::Function) continue;
    const auto [in_script, in_effect] = definition->by_dialect;
    const bool helps_effect = in_effect != nullptr && in_effect->needed;
    if (in_script != nullptr && subject == Subject::Source && (in_script->needed || !in_script->broken)) {
      has_script |=
          !helps_effect && !definition->syntax->is_private && definition->file->kind == FileKind::Root;
      if (!helps_effect || has_entry) need(*in_script);
    } else if (!helps_effect) {
      CheckedFunction& as_helper = function_in(*definition, Dialect::Effect);
      check_function(as_helper);
      const bool meant_for_effects = in_script == nullptr || (has_effects && !has_entry);
      const bool wants_module_variable =
          as_helper.reads_constants && has_entry && !has_effects && !assigns_only;
      need((!as_helper.broken && !wants_module_variable) || meant_for_effects ? as_helper : *in_script);
    }
  }
  return has_script;
}

// They are checked wherever a struct is built. This finds the faults of those that nothing builds.
void Checker::check_struct_defaults(const Definition& definition) {
  const Type* type = definition.type;
  const auto attempt = [&](Dialect dialect) -> CodePiece& {
    CheckedFunction& piece = functions_.emplace_back();
    piece.dialect = dialect;
    piece.file = definition.file;
    std::vector<const Variable*> locals;
    const Override context(here_, context_for(piece));
    here_.locals = &locals;
    for (size_t i = 0; i < type->members.size(); ++i) {
      if (!(*definition.syntax)[i].children.empty()) default_of(type, i, definition.syntax->range);
    }
    piece.calls.clear();
    return piece;
  };
  CodePiece& first = attempt(facts(type).in_scripts ? Dialect::Script : Dialect::Effect);
  if (first.errors == 0 || !facts(type).in_effects || attempt(Dialect::Effect).errors > 0) need(first);
}

const Node* Checker::check_top_level() {
  const Definition* main = nullptr;
  for (const Definition* other = meanings(Name::Main).definitions; other != nullptr; other = other->next) {
    if (is_host_entry(*other)) main = other;
  }
  std::vector<const Node*> statements;
  for (const ParsedFile* file : files_) {
    here_.file = file;
    here_.namespace_id = ++namespaces_;
    bool warned = false;
    for (const Syntax* item : file->items) {
      if (!is_script_statement(*item, *file)) continue;
      const bool sets_module_variable = item->form == Form::Assign && (*item)[0].form == Form::ModuleName;
      Definition* variable =
          sets_module_variable ? find(Sort::Variable, (*item)[0].name, item->range) : nullptr;
      if (variable != nullptr && variable->syntax == item) {
        statements.push_back(declare_module_variable(*item, *variable));
        continue;
      }
      const Node* statement = check_statement(*item);
      // A plain local may feed a module variable's first value, so it is set even beside a `main`.
      if (main == nullptr || (item->form == Form::Assign && (*item)[0].form == Form::Identifier)) {
        statements.push_back(statement);
      } else if (!std::exchange(warned, true)) {
        warning(Code::NeverRuns, item->range, "this never runs, since `main` is the program",
                "move it into `main`");
      }
    }
  }
  return block_node(simple_type(TypeKind::Void), top_level_.function->range, statements);
}

const Node* Checker::declare_module_variable(const Syntax& syntax, Definition& definition) {
  const Node* value = check_value(syntax[1]);
  if (definition.variable == nullptr) {
    const Type* type = syntax.type != nullptr
                           ? usable_here(resolve_value_type(*syntax.type), syntax.type->range)
                           : value->type;
    if (type->kind == TypeKind::Error && here_.waiting && !last_chance_) return value;
    if (is_open(type)) TypeTable::share_with_all_functions(type);
    VariableFacts* variable = new_variable(definition.name, type, Storage::Module, syntax[0].range);
    variable->lifetime = variable->value_lifetime = syntax.lifetime.value_or(Lifetime::Script);
    variable->type_is_inferred = syntax.type == nullptr;
    variable->holds_rgb_int = is_rgb_int(value);
    definition.variable = variable;
    ++discoveries_;
  }
  check_outlives(*definition.variable, value);
  Node* node = make(NodeKind::Declare, simple_type(TypeKind::Void), syntax.range,
                    {convert(value, definition.variable->type)});
  node->variable = definition.variable;
  return node;
}

const Module* Checker::assemble(Subject subject, bool has_script, bool lends) {
  types_.close_all();
  std::vector<const Effect*> effects;
  std::vector<const Variable*> variables;
  for (const Definition* definition : definitions_) {
    if (definition->variable != nullptr) {
      definition->variable->index = static_cast<uint32_t>(variables.size());
      variables.push_back(definition->variable);
    }
    const bool is_lent = lends && definition->sort == Sort::Effect && !definition->file->is_users();
    if (definition->effect != nullptr || is_lent) {
      Effect& effect =
          definition->effect != nullptr
              ? *definition->effect->effect
              : *tree_.make(Effect{.name = names_[definition->name], .range = definition->syntax->range});
      effect.is_lent = is_lent;
      effect.imported = subject == Subject::Source && definition->file->kind != FileKind::Root;
      // Other imported effects may still start a hidden one, so it stays, as a template.
      if (is_hidden(*definition)) effect.name = tree_.text(join({"_", effect.name}));
      effects.push_back(&effect);
    }
    CheckedFunction* in_script = definition->by_dialect[static_cast<size_t>(Dialect::Script)];
    if (has_script && in_script != nullptr && definition->file->is_users() && !in_script->broken)
      need(*in_script);
  }
  Module module{.effects = tree_.copy(effects), .atoms = tree_.copy(atoms_)};
  if (!has_script) return tree_.make(module);

  // The root file's come first, so that a search by name finds them before an import's private ones.
  std::vector<const Function*> functions;
  for (const bool of_root : {true, false}) {
    for (const CheckedFunction& checked : functions_) {
      if (checked.dialect == Dialect::Script && checked.needed && checked.function != nullptr &&
          (checked.file->kind == FileKind::Root) == of_root)
        functions.push_back(checked.function);
    }
  }
  module.functions = tree_.copy(functions);
  module.variables = tree_.copy(variables);
  module.top_level = top_level_.function;
  return tree_.make(module);
}

}  // namespace mote::lang
