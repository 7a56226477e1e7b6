#include "lang/check/names/variables.h"

#include "lang/check/builder.h"
#include "lang/check/lifetimes.h"
#include "lang/check/reports.h"

namespace mote::lang {

Context Variables::context_for(CodePiece& piece) {
  return {.piece = &piece, .file = piece.file, .namespace_id = ++namespaces_};
}

Binding* Variables::binding_of(Name name) const {
  Binding* binding = current_[static_cast<size_t>(name)];
  return binding != nullptr && binding->namespace_id == here_.namespace_id ? binding : nullptr;
}

Binding* Variables::binding_in(const OpenScope& scope, Name name) const {
  for (Binding* binding = binding_of(name); binding != nullptr; binding = binding->shadowed) {
    if (binding->scope == &scope && binding->variable != nullptr) return binding;
  }
  return nullptr;
}

Binding* Variables::bind(Name name, VariableFacts* variable) {
  Binding*& current = current_[static_cast<size_t>(name)];
  current = scratch_.make(Binding{name, variable, current, here_.namespace_id, here_.scope, here_.block});
  mention(variable->range, variable);
  return bound_.emplace_back(current);
}

void Variables::unbind_to(size_t mark) {
  for (; bound_.size() > mark; bound_.pop_back()) unbind(bound_.back());
}

void Variables::unbind(Binding* binding) {
  if (binding->variable == nullptr) return;
  binding->variable = nullptr;
  Binding*& current = current_[static_cast<size_t>(binding->name)];
  while (current != nullptr && current->variable == nullptr) current = current->shadowed;
}

void Variables::suggest_variables(Suggester& suggester) const {
  for (const Binding* binding : bound_) {
    if (binding_of(binding->name) == binding) suggester.consider(names_[binding->name]);
  }
}

VariableFacts* Variables::new_variable(Name name, const Type* type, Storage storage, Range range) {
  auto* variable = tree_.make<VariableFacts>();
  variable->name = names_[name];
  variable->type = type;
  variable->storage = storage;
  variable->range = range;
  return variable;
}

VariableFacts* Variables::new_local(Name name, const Type* type, Range range) {
  VariableFacts* variable = new_variable(name, type, Storage::Local, range);
  if (here_.locals == nullptr) {
    reports_.error(Code::NotConstant, range, "a parameter's default cannot use `case` or variables",
                   "move that into a function");
    return variable;
  }
  variable->index = static_cast<uint32_t>(here_.locals->size());
  here_.locals->push_back(variable);
  return variable;
}

const Node* Variables::keep_in_local(const Node* value, std::vector<const Node*>& statements) {
  if (is_faulty(value)) return value;
  VariableFacts* local = new_local(Name::None, value->type, value->range);
  if (!in_lanes()) local->value_lifetime = Lifetimes::lifetime_of(value);
  const Node* place = nodes_.variable_node(local, value->range);
  statements.push_back(nodes_.assign_node(place, value, value->range));
  return place;
}

}  // namespace mote::lang
