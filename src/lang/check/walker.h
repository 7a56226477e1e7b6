#pragma once

#include "lang/check/part.h"

namespace mote::lang {

class Budget;
class Builder;
class Conversions;
class Reports;

// Hands each form of code to the part whose job it is.
class Dispatcher {
 public:
  virtual const Node* check_form(const Syntax& syntax, Use use) = 0;

 protected:
  ~Dispatcher() = default;
};

// The way into any piece of code. Parts check the code inside theirs only through it, so none needs to know
// those that come after it.
class Walker : Part {
 public:
  Walker(const Part& base, Budget& budget, Dispatcher& dispatcher, Reports& reports, Builder& nodes,
         Conversions& conversions)
      : Part(base),
        budget_(budget),
        dispatcher_(dispatcher),
        reports_(reports),
        nodes_(nodes),
        conversions_(conversions) {}

  const Node* check(const Syntax& syntax, Use use);
  const Node* check_statement(const Syntax& syntax);
  const Node* check_value(const Syntax& syntax);
  const Node* refuse_void(const Node* value);
  const Node* check_as(const Syntax& syntax, TypeKind kind, std::string_view purpose = {});
  std::span<const Node*> check_values(Syntaxes values);

 private:
  Budget& budget_;
  Dispatcher& dispatcher_;
  Reports& reports_;
  Builder& nodes_;
  Conversions& conversions_;
};

}  // namespace mote::lang
