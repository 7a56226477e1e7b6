// Walks the checked tree with real branches, loops and calls. Effects and scripts add their own numbers.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "lang/tree.h"

namespace mote::oracle {

// The node's type says which members count. An effect's 32-bit numbers are held exactly.
struct Value {
  int64_t integer = 0;                        // Int, Bool, Atom, Color, Glyph and an enum's variant.
  double x = 0;                               // Float, Vec2.
  double y = 0;                               // Vec2.
  std::shared_ptr<std::vector<Value>> items;  // Members or elements. Null stands for all zeros.

  static Value of_real(double real) { return {0, real}; }
  static Value of_truth(bool truth) { return {truth ? 1 : 0}; }
  static Value of_items(std::vector<Value> items);
  bool truth() const { return integer != 0; }
  size_t size() const { return items ? items->size() : 0; }
  Value item(size_t index) const { return items ? (*items)[index] : Value{}; }
};

class Evaluator {
 public:
  virtual ~Evaluator() = default;

  Value evaluate(const lang::Node& node);

 protected:
  using Values = std::span<const Value>;

  virtual Value literal(const lang::Node& node) = 0;
  virtual int64_t whole(lang::Operator op, int64_t a, int64_t b) = 0;
  virtual double real(lang::Operator op, double a, double b) = 0;
  virtual double to_real(int64_t number) = 0;
  virtual int64_t to_whole(double number) = 0;
  virtual int64_t with_channel(int64_t color, int32_t shift, double channel) = 0;
  virtual Value element(const lang::Type& type, const Value& list, int64_t index) = 0;
  // A Variable that is no Local, or a Field.
  virtual Value read(const lang::Node& place) = 0;
  virtual void write(const lang::Node& place, const Value& value) = 0;
  // Nodes that only one half of the language has, with their children evaluated.
  virtual Value perform(const lang::Node& node, Values arguments) = 0;
  virtual void assign(const lang::Node& assignment, const Value& value);
  virtual bool skips(const lang::Node& /*statement*/) { return false; }

  Value combine(lang::Operator op, const lang::Type& type, const Value& a, const Value& b);
  Value call(const lang::Function& function, uint32_t site, Values arguments);
  void clear_locals(size_t count) { stack_.assign(count, {}); }
  // Whether a `return`, `break` or `continue` is on its way out.
  bool leaving() const { return flow_ != Flow::Onward; }

  uint32_t path_ = 0;  // The calls and loop passes that led here, which effects draw random numbers by.

 private:
  enum class Flow : uint8_t { Onward, Continue, Break, Return };

  Value& local(const lang::Variable& variable) { return stack_[frame_ + variable.index]; }
  Value operate(const lang::Node& node, Values arguments);
  Value block(const lang::Node& node);
  Value convert(const lang::Node& node, const Value& value);
  Value with_member(const lang::Type& type, Value whole, uint32_t index, const Value& part);
  void store(const lang::Node& place, const Value& value);
  void count(const lang::Node& loop, Values bounds);
  bool pass_goes_on(const lang::Node& body);

  std::vector<Value> stack_;
  size_t frame_ = 0;
  Flow flow_ = Flow::Onward;
  Value returned_;
};

}  // namespace mote::oracle
