// Variables, and what a bare name means.
#include <algorithm>

#include "lang/check/checker.h"
#include "lang/color_names.h"
#include "lang/intrinsics.h"

namespace mote::lang {

Binding* Checker::binding_of(Name name) const {
  Binding* binding = meanings(name).binding;
  return binding != nullptr && binding->namespace_id == here_.namespace_id ? binding : nullptr;
}

Binding* Checker::bind(Name name, VariableFacts* variable) {
  Binding*& current = meanings(name).binding;
  current = scratch_.make(Binding{name, variable, current, here_.namespace_id, here_.scope, here_.block});
  mention(variable->range, variable);
  return bound_.emplace_back(current);
}

void Checker::unbind_to(size_t mark) {
  for (; bound_.size() > mark; bound_.pop_back()) unbind(bound_.back());
}

// A loop's counter ends with its loop, though the variables first assigned in that loop live on.
void Checker::unbind(Binding* binding) {
  if (binding->variable == nullptr) return;
  binding->variable = nullptr;
  Binding*& current = meanings(binding->name).binding;
  while (current != nullptr && current->variable == nullptr) current = current->shadowed;
}

VariableFacts* Checker::new_variable(Name name, const Type* type, Storage storage, Range range) {
  auto* variable = tree_.make<VariableFacts>();
  variable->name = names_[name];
  variable->type = type;
  variable->storage = storage;
  variable->range = range;
  return variable;
}

VariableFacts* Checker::new_local(Name name, const Type* type, Range range) {
  VariableFacts* variable = new_variable(name, type, Storage::Local, range);
  if (here_.locals == nullptr) {
    error(Code::NotConstant, range, "a parameter's default cannot use `case` or variables",
          "move that into a function");
    return variable;
  }
  variable->index = static_cast<uint32_t>(here_.locals->size());
  here_.locals->push_back(variable);
  return variable;
}

const Node* Checker::check_identifier(const Syntax& syntax) {
  if (here_.scope != nullptr) {
    if (const Node* node = name_in_effect(syntax)) return node;
  } else if (const Binding* binding = binding_of(syntax.name)) {
    mention(syntax, binding->variable);
    if (!binding->confined || binding->block->open) return variable_node(binding->variable, syntax.range);
    error(Code::Ambiguous, syntax.range,
          join({"`", names_[syntax.name], "` has different types in the blocks above"}),
          "give it a first value, of the one type it should have, before them");
    add_note(binding->variable->range, "this is the last");
    return faulty(syntax.range);
  }
  const Node* constant = constant_called(syntax.name, syntax.range);
  if (constant != nullptr) mention(syntax, Word{Word::As::Intrinsic, syntax.name});
  if (constant == nullptr) constant = read_constant(syntax);
  return constant != nullptr ? constant : refuse_name(syntax);
}

const Node* Checker::check_module_name(const Syntax& syntax) {
  const std::string_view name = names_[syntax.name];
  if (in_lanes()) return not_in_lanes(syntax.range, "a module variable", "pass the value as a parameter");
  const Definition* definition = find(Sort::Variable, syntax.name, syntax.range);
  if (definition == nullptr) {
    const Hint hint = hint_for_unknown(Sort::Variable, syntax);
    return error(Code::UnknownName, syntax.range, join({"there is no module variable `", name, "`"}),
                 hint.empty() ? join({"declare it outside all functions, as in `", name, " = 0`"}) : hint);
  }
  mention(syntax, definition);
  const Range declared = definition->syntax->range;
  if (here_.function == &top_level_ && syntax.range.file == declared.file &&
      syntax.range.begin < declared.end) {
    error(Code::Misplaced, syntax.range, join({"`", name, "` has no value yet"}),
          "move its declaration above this line");
    return faulty(syntax.range);
  }
  if (definition->variable != nullptr) return variable_node(definition->variable, syntax.range);
  if (top_level_.errors > 0) return faulty(syntax.range);
  if (!last_chance_) return wait(syntax.range);
  return error(Code::Cycle, syntax.range, join({"the type of `", name, "` depends on itself"}),
               join({"declare it, as in `", name, " :: int = ...`"}));
}

const Node* Checker::refuse_name(const Syntax& syntax) {
  return error(Code::UnknownName, syntax.range, join({"there is no `", names_[syntax.name], "` here"}),
               hints_wanted() ? hint_for_name(syntax) : Hint());
}

// For a name that the file's own statements assign, and that a function of the script then uses.
std::string Checker::hint_for_file_local(Name name) const {
  const auto assigns_it = [&](const Syntax* item) {
    return item->form == Form::Assign && (*item)[0].form == Form::Identifier && (*item)[0].name == name;
  };
  if (here_.function == &top_level_ || here_.file == nullptr ||
      std::ranges::none_of(here_.file->items, assigns_it))
    return {};
  return join({"functions share only module variables: write `@", names_[name], "`, here and at file level"});
}

Hint Checker::hint_for_name(const Syntax& syntax) const {
  const Name name = syntax.name;
  const Range range = name_range(syntax);
  const std::string_view text = names_[name];
  if (Hint hint = hint_for_outer_field(syntax); !hint.empty()) return hint;
  for (const Definition* definition : definitions_) {
    if (definition->sort == Sort::Variable && names_[definition->name].substr(1) == text)
      return did_you_mean(range, join({"@", text}));
    if (definition->sort == Sort::Function && definition->name == name && is_visible(*definition))
      return join({"to call it, write `", text, "(...)`"});
    if (definition->syntax->form != Form::Enum) continue;
    for (const Syntax* variant : definition->syntax->children) {
      if (variant->name == name) return did_you_mean(range, join({names_[definition->name], ".", text}));
    }
  }
  if (std::string hint = hint_for_file_local(name); !hint.empty()) return hint;
  if (const Overload* builtin = meanings(name).overloads;
      builtin != nullptr && builtin->row != nullptr &&
      builtin->exists[static_cast<size_t>(here_.piece->dialect)])
    return join({"to call it, write `", text, "(...)`"});
  if (here_.scope != nullptr) {
    if (Hint hint = hint_for_synonym(here_.scope->kind(), text, range); !hint.empty()) return hint;
  }
  if (color_from_name(text) || meanings(name).atom) return did_you_mean(range, join({":", text}));

  Suggester suggester(text);
  for (const Binding* binding : bound_) {
    if (binding_of(binding->name) == binding) suggester.consider(names_[binding->name]);
  }
  if (in_lanes()) suggest_definitions(Sort::Constant, suggester);
  if (here_.scope != nullptr) {
    suggest_fields(here_.scope->kind(), suggester);
    suggest_fields(ScopeKind::Effect, suggester);
  }
  for (const IntrinsicRow& intrinsic : kIntrinsics) {
    if (intrinsic.signature.empty()) suggester.consider(intrinsic.name);
  }
  suggester.consider("true");
  suggester.consider("false");
  return hint_from(suggester, range);
}

}  // namespace mote::lang
