#pragma once

#include "base/suggest.h"
#include "lang/check/part.h"

namespace mote::lang {

class Builder;
class Reports;

// Variables, and which of them a bare name is bound to.
class Variables : Part {
 public:
  Variables(const Part& base, Reports& reports, Builder& nodes)
      : Part(base), reports_(reports), nodes_(nodes) {
    current_.resize(names_.size());
  }

  Context context_for(CodePiece& piece);
  Binding* binding_of(Name name) const;
  Binding* binding_in(const OpenScope& scope, Name name) const;
  Binding* bind(Name name, VariableFacts* variable);
  void unbind_to(size_t mark);
  // A loop's counter ends with its loop, though the variables first assigned in that loop live on.
  void unbind(Binding* binding);
  void suggest_variables(Suggester& suggester) const;
  VariableFacts* new_variable(Name name, const Type* type, Storage storage, Range range);
  VariableFacts* new_local(Name name, const Type* type, Range range);
  // Gives a node that reads the value again without evaluating it again.
  const Node* keep_in_local(const Node* value, std::vector<const Node*>& statements);
  // For `unbind_to`.
  size_t mark() const { return bound_.size(); }
  uint32_t fresh_namespace() { return ++namespaces_; }

 private:
  Reports& reports_;
  Builder& nodes_;

  std::vector<Binding*> current_;  // By name.
  std::vector<Binding*> bound_;    // In the order bound.
  uint32_t namespaces_ = 0;
};

}  // namespace mote::lang
