#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "lang/check/type_table.h"
#include "lang/checked.h"

namespace mote::lang::testing {
namespace {

bool fits(const Type* given, const Type* wanted) {
  if (given->kind == TypeKind::Array && wanted->kind == TypeKind::Array && wanted->length == 0)
    return fits(given->element, wanted->element);
  return same_type(given, wanted);
}

class Verifier {
 public:
  explicit Verifier(const Module& module) : module_(module) {}

  std::vector<const Node*> run() {
    for (const Effect* effect : module_.effects) {
      for (size_t i = 0; i < effect->defaults.size(); ++i) {
        visit(effect->defaults[i]);
        hold(fits(effect->defaults[i]->type, effect->body->variables[i]->type),
             "a default has its parameter's type");
      }
      visit_scope(*effect->body);
    }
    in_effect_ = false;
    for (const Function* function : module_.functions) visit_function(*function);
    if (module_.top_level != nullptr) visit_function(*module_.top_level);
    return statements_;
  }

 private:
  void hold(bool kept, const char* promise) {
    if (!kept) ADD_FAILURE() << "broken promise: " << promise << "\n" << (at_ != nullptr ? spell(at_) : "");
  }

  void visit_scope(const Scope& scope) {
    if (!seen_.insert(&scope).second) return;
    const Scope* outer = std::exchange(scope_, &scope);
    const auto outer_locals = std::exchange(locals_, scope.locals);
    visit(scope.setup);
    for (const Trigger& trigger : scope.triggers) {
      if (trigger.kind == TriggerKind::Once) visit(trigger.condition);
      visit(trigger.body);
    }
    for (const Scope* particle : scope.particles) visit_scope(*particle);
    scope_ = outer;
    locals_ = outer_locals;
  }

  void visit_function(const Function& function) {
    if (!seen_.insert(&function).second) return;
    hold((function.body == nullptr) == !function.extern_name.empty(), "only an extern has no body");
    if (function.body == nullptr) return;
    const Scope* outer = std::exchange(scope_, nullptr);
    const Function* caller = std::exchange(function_, &function);
    const auto outer_locals = std::exchange(locals_, function.locals);
    visit(function.body);
    const bool returns =
        !function.body->children.empty() && function.body->children.back()->kind == NodeKind::Return;
    hold(returns || fits(function.body->type, function.result), "a body gives the result");
    scope_ = outer;
    function_ = caller;
    locals_ = outer_locals;
  }

  void visit(const Node* node) {
    at_ = node;
    hold(node->type->kind != TypeKind::Error && !is_open(node->type), "every type is known");
    hold(exists_in(node->type, in_effect_ ? Dialect::Effect : Dialect::Script),
         "types keep to their dialect");
    if (node->variable != nullptr) verify_variable(*node->variable);
    verify_types(*node);
    for (const Node* child : node->children) {
      if (node->kind == NodeKind::Block) statements_.push_back(child);
      visit(child);
    }
    for (const Started& started : node->chain) {
      for (const Node* argument : started.arguments) {
        if (argument != nullptr) visit(argument);
      }
    }
    if (node->kind == NodeKind::Emit) visit_scope(*node->scope);
    if (node->kind == NodeKind::Call && in_effect_) visit_function(*node->function);
    if (node->kind == NodeKind::Call && !in_effect_)
      hold(std::find(module_.functions.begin(), module_.functions.end(), node->function) !=
               module_.functions.end(),
           "a script's callees are listed");
  }

  bool in_reach(const Scope* owner) const {
    const Scope* scope = scope_;
    while (scope != nullptr && scope != owner) scope = scope->parent;
    return scope != nullptr && (scope == scope_ || scope->kind != ScopeKind::Particle);
  }

  void verify_variable(const Variable& variable) {
    const auto list = variable.storage == Storage::Local    ? locals_
                      : variable.storage == Storage::Module ? module_.variables
                                                            : variable.owner->variables;
    hold(variable.index < list.size() && list[variable.index] == &variable, "a variable is at its index");
    hold(variable.owner == nullptr || in_reach(variable.owner), "no code reaches into an outer particle");
  }

  void verify_place(const Node* place) {
    const Node* root = place;
    for (; root->kind == NodeKind::Member; root = root->children[0])
      hold(root->children[0]->type->kind != TypeKind::Color, "a place is no channel");
    if (root->kind == NodeKind::Field)
      hold(root->scope == scope_ && scope_->assigns(root->field), "an assigned field is marked");
    if (root->kind != NodeKind::Variable || root->variable->owner == nullptr) return;
    hold(root->variable->storage == Storage::Shared
             ? root == place
             : root->variable->storage == Storage::Own && root->variable->owner == scope_,
         "only own fields and whole shared variables are assigned");
  }

  void verify_types(const Node& node) {
    const std::span<const Node* const> parts = node.children;
    const bool has_value = node.type->kind != TypeKind::Void;
    switch (node.kind) {
      case NodeKind::Field:
        return hold(
            in_reach(node.scope) && (node.scope->reads(node.field) || node.scope->assigns(node.field)),
            "a field is in reach, and marked");
      case NodeKind::Binary: return hold(same_type(parts[0]->type, parts[1]->type), "operands have one type");
      case NodeKind::Block:
        return hold(!has_value || (!parts.empty() && fits(parts.back()->type, node.type)),
                    "a block ends in its value");
      case NodeKind::If:
        return hold(parts[0]->type->kind == TypeKind::Bool &&
                        (!has_value || (parts.size() == 3 && fits(parts[1]->type, node.type) &&
                                        fits(parts[2]->type, node.type))),
                    "both arms give the value");
      case NodeKind::Assign:
        verify_place(parts[0]);
        return hold(fits(parts[1]->type, parts[0]->type), "a value has its place's type");
      case NodeKind::Declare:
        return hold(fits(parts[0]->type, node.variable->type), "a first value has its variable's type");
      case NodeKind::Return:
        return hold(function_ != nullptr && (parts.empty() ? function_->result->kind == TypeKind::Void
                                                           : fits(parts[0]->type, function_->result)),
                    "a return gives the result");
      case NodeKind::Emit:
        return hold(parts.size() == node.scope->captured.size() && node.scope->parent == scope_,
                    "an Emit gives each capture");
      case NodeKind::Call:
        hold(parts.size() == node.function->parameter_count && same_type(node.type, node.function->result),
             "a call matches its function");
        for (size_t i = 0; i < parts.size(); ++i)
          hold(fits(parts[i]->type, node.function->locals[i]->type), "an argument has its parameter's type");
        return;
      default: return;
    }
  }

  const Module& module_;
  std::set<const void*> seen_;
  std::vector<const Node*> statements_;
  std::span<const Variable* const> locals_;
  const Scope* scope_ = nullptr;
  const Function* function_ = nullptr;
  const Node* at_ = nullptr;
  bool in_effect_ = true;
};

}  // namespace

std::vector<const Node*> verify_tree(const Module& module) { return Verifier(module).run(); }

}  // namespace mote::lang::testing
