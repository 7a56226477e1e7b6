#include "script/compiler/lane_compiler.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "script/builtins.h"
#include "script/compiler/lane_graph.h"
#include "script/compiler/primitives.h"
#include "script/operators.h"

namespace mote::script {
namespace {

constexpr size_t kMostLaneSteps = 1000;
constexpr size_t kMostLaneNodes = 2000;
constexpr uint32_t kWidestInLanes = 64;
constexpr uint32_t kDeepestLaneCalls = 8;

using Id = LaneGraph::Id;
using Row = std::vector<Id>;  // A value for each slot.

// Thrown at the first thing that lanes cannot do.
struct NotForLanes {};

void require(bool condition) {
  if (!condition) throw NotForLanes();
}

const Node* only_statement(const Node& body) {
  if (body.kind != NodeKind::Block) return &body;
  return body.children.size() == 1 ? body.children[0] : nullptr;
}

bool leaves(const Node& body) {
  if (body.kind == NodeKind::Block) return !body.children.empty() && leaves(*body.children.back());
  return body.kind == NodeKind::Continue || body.kind == NodeKind::Return;
}

// Runs a pass on symbols instead of numbers. Both sides of an `if` run, each under a mask.
class LaneCompiler {
 public:
  LaneCompiler(Compilation& compilation, const LoopOutline& outline)
      : compilation_(compilation), outline_(outline) {}

  std::optional<LaneLoop> compile() {
    counter_ = graph_.compute(LaneCode::Counter, {});
    const Id end = bind_loop();
    block(outline_.body, nullptr, true);
    return graph_.finish(end, compilation_.arena);
  }

 private:
  struct Local {
    Row known;    // Empty once a branch has assigned it; then it is in `holders`.
    Row holders;  // Only for one that is assigned again.
    Id mask = LaneGraph::kNone;
    bool fixed = false;
  };

  Id bind_loop() {
    if (outline_.element != nullptr) {
      const uint32_t width =
          compilation_.shapes[compilation_.shapes.of(outline_.element->type, outline_.element->range)].width;
      locals_[outline_.element] = {.known = load(columns(outline_.end, width)), .fixed = true};
      return graph_.input(outline_.end, true);
    }
    locals_[outline_.counter] = {.known = {counter_}, .fixed = true};
    if (outline_.is_for) return graph_.input(outline_.end);
    require(compilation_.facts.calm(*outline_.bound));
    const Id bound = one(*outline_.bound);
    return outline_.inclusive ? graph_.compute(LaneCode::AddInt, {bound, graph_.constant(1)}) : bound;
  }

  void spend() {
    require(++nodes_ < kMostLaneNodes && graph_.size() < kMostLaneSteps && --compilation_.analysis_fuel > 0);
  }

  // Places

  Row columns(Place array, uint32_t width) {
    require(width <= kWidestInLanes);
    Row holders;
    for (uint32_t slot = 0; slot < width; ++slot) holders.push_back(graph_.column(array, width, slot));
    return holders;
  }

  Row temporaries(size_t count) {
    Row holders(count);
    std::ranges::generate(holders, [this] { return graph_.temporary(); });
    return holders;
  }

  Row load(Row holders) {
    for (Id& holder : holders) holder = graph_.load(holder);
    return holders;
  }

  Place array_place(const Node& array) {
    const LaneInput* input = graph_.input_of(one(array));
    require(input != nullptr);
    return input->place;
  }

  Row element_holders(const Node& index) {
    require(index.children[0]->type->kind == TypeKind::Array);
    const Place array = array_place(*index.children[0]);
    require(one(*index.children[1]) == counter_);
    return columns(array, compilation_.width(index));
  }

  // Of a variable that lives outside the loop.
  Place outer_place(const lang::Variable& variable) const {
    if (variable.storage != lang::Storage::Local)
      return Place::of_global(compilation_.globals[variable.index].slot);
    require(calls_ == 0);
    return outline_.locals[variable.index];
  }

  Row read(const Node& node) {
    if (const auto local = locals_.find(node.variable); local != locals_.end()) {
      return local->second.known.empty() ? load(local->second.holders) : local->second.known;
    }
    Row row;
    for (uint32_t slot = 0; slot < compilation_.width(node); ++slot)
      row.push_back(graph_.input(outer_place(*node.variable).plus(slot)));
    return row;
  }

  Row part_of(const Row& whole, uint32_t offset, const Node& typed) {
    return {whole.begin() + offset, whole.begin() + offset + compilation_.width(typed)};
  }

  // Expressions

  Id one(const Node& node) { return value(node)[0]; }

  Row values(Nodes nodes) {
    Row row;
    for (const Node* node : nodes) std::ranges::copy(value(*node), std::back_inserter(row));
    return row;
  }

  Id apply(const Primitive& primitive, Row operands) {
    if (primitive.may_fault) {
      const LaneInput* divisor = graph_.input_of(operands[1]);
      require(divisor != nullptr && divisor->place.is(Place::Kind::Constant) && !divisor->length &&
              as_int(divisor->place.constant) > 0);
    }
    return graph_.compute(primitive.lanes, std::move(operands), primitive.pure);
  }

  Id flip(Id value, Slot bits) { return graph_.compute(LaneCode::Xor, {value, graph_.constant(bits)}); }

  Row negated(Row row, TypeKind kind) {
    for (Id& id : row) {
      id = kind == TypeKind::Int ? graph_.compute(LaneCode::SubtractInt, {graph_.constant(0), id})
                                 : flip(id, kind == TypeKind::Bool ? 1 : kSignBit);
    }
    return row;
  }

  Row arithmetic(Operator op, TypeKind kind, Row left, const Row& right) {
    require(kind != TypeKind::String);
    for (size_t i = 0; i < left.size(); ++i)
      left[i] = apply(arithmetic_primitive(op, kind), {left[i], right[i]});
    return left;
  }

  Id compare(const Node& node) {
    const Shape& shape = compilation_.shape(*node.children[0]);
    const bool floats = shape.kind == TypeKind::Float;
    require(floats || compares_as_int(shape));
    Row sides = values(node.children);
    if (node.op == Operator::Equal || node.op == Operator::NotEqual) {
      const Id equal = graph_.compute(floats ? LaneCode::Equal : LaneCode::EqualInt, sides);
      return node.op == Operator::Equal ? equal : flip(equal, 1);
    }
    if (node.op == Operator::Greater || node.op == Operator::GreaterEqual) std::swap(sides[0], sides[1]);
    const bool strict = node.op == Operator::Less || node.op == Operator::Greater;
    if (floats) return graph_.compute(strict ? LaneCode::Less : LaneCode::LessEqual, sides);
    return strict ? graph_.compute(LaneCode::LessInt, sides)
                  : flip(graph_.compute(LaneCode::LessInt, {sides[1], sides[0]}), 1);
  }

  Row binary(const Node& node) {
    if (is_comparison(node.op)) return {compare(node)};
    const Node& right = *node.children[1];
    const Row left = value(*node.children[0]);
    if (node.op == Operator::And || node.op == Operator::Or) {
      const bool is_and = node.op == Operator::And;
      if (compilation_.facts.calm(right))
        return {graph_.compute(is_and ? LaneCode::And : LaneCode::Or, {left[0], one(right)})};
      const Row holders = temporaries(1);
      graph_.store(holders[0], left[0]);
      branch(left[0], is_and, [&] { graph_.store(holders[0], one(right)); });
      return load(holders);
    }
    if (node.op == Operator::Add && node.type->kind == TypeKind::Float && right.kind == NodeKind::Binary &&
        right.op == Operator::Multiply) {
      const Row factors = values(right.children);
      return {graph_.compute(LaneCode::AddProduct, {left[0], factors[0], factors[1]})};
    }
    return arithmetic(node.op, node.type->kind, left, value(right));
  }

  Row construct(const Node& node) {
    const Shape& shape = compilation_.shape(node);
    require(shape.kind != TypeKind::Array);
    if (!shape.parts.empty()) return values(node.children);
    Row row(shape.width, graph_.constant(0));
    if (shape.kind != TypeKind::Enum) return row;
    row[0] = graph_.constant(node.index);
    if (!node.children.empty())
      std::ranges::copy(values(node.children), row.begin() + shape.variants[node.index].payload[0].offset);
    return row;
  }

  Row select(Id condition, const Row& yes, Row no) {
    for (size_t i = 0; i < no.size(); ++i) {
      if (yes[i] != no[i]) no[i] = graph_.compute(LaneCode::Select, {condition, yes[i], no[i]});
    }
    return no;
  }

  Row call(const Node& node) {
    const lang::Function& function = *node.function;
    require(function.body != nullptr);
    const FunctionFacts& facts = compilation_.facts.of(function);
    std::vector<Row> arguments;
    for (const Node* argument : node.children) arguments.push_back(value(*argument));
    require(++calls_ < kDeepestLaneCalls);
    for (size_t i = 0; i < arguments.size(); ++i) define(*function.locals[i], arguments[i], facts.entry[i]);
    Row result = through_holders(node, *function.body, true);
    --calls_;
    return result;
  }

  Row call_builtin(const Node& node) {
    require(callable(node.builtin).pure != nullptr);
    if (node.builtin == lang::Builtin::Abs)
      return {graph_.compute(LaneCode::And, {one(*node.children[0]), graph_.constant(~kSignBit)})};
    return {apply(builtin_primitive(node.builtin), values(node.children))};
  }

  // The value of code whose branches each store their own.
  Row through_holders(const Node& typed, const Node& body, bool is_function) {
    const Node* only = only_statement(body);
    if (only != nullptr && only != &typed && compilation_.facts.calm(*only) && compilation_.width(typed) > 0)
      return value(*only);
    const Row holders = temporaries(compilation_.width(typed));
    const Row* const outer = is_function ? std::exchange(result_, &holders) : result_;
    statement(body, holders.empty() ? nullptr : &holders, is_function);
    result_ = outer;
    return load(holders);
  }

  Row value(const Node& node) {
    spend();
    require(compilation_.width(node) <= kWidestInLanes);
    const Nodes parts = node.children;
    const bool of_color = !parts.empty() && parts[0]->type->kind == TypeKind::Color;
    switch (node.kind) {
      case NodeKind::Literal:
        require(node.type->kind != TypeKind::String);
        return {graph_.constant(compilation_.literal(node))};
      case NodeKind::Variable: return read(node);
      case NodeKind::Member:
      case NodeKind::Payload:
        if (of_color)
          return {apply({kCallable<channel_of>.pure}, {one(*parts[0]), graph_.constant(node.index)})};
        return part_of(value(*parts[0]), compilation_.offset(node), node);
      case NodeKind::Index: return load(element_holders(node));
      case NodeKind::Length: return {graph_.input(array_place(*parts[0]), true)};
      case NodeKind::Unary: return negated(value(*parts[0]), node.type->kind);
      case NodeKind::Binary: return binary(node);
      case NodeKind::Convert:
        if (node.type->kind == TypeKind::Vec2) return Row(2, one(*parts[0]));
        return {apply(conversion_primitive(parts[0]->type->kind, node.type->kind), value(*parts[0]))};
      case NodeKind::Construct: return construct(node);
      case NodeKind::With: {
        Row row = value(*parts[0]);
        const Row member = value(*parts[1]);
        if (of_color)
          return {apply({kCallable<with_channel>.pure}, {row[0], member[0], graph_.constant(node.index)})};
        std::ranges::copy(member, row.begin() + compilation_.offset(node));
        return row;
      }
      case NodeKind::IsVariant:
        return {graph_.compute(LaneCode::EqualInt, {one(*parts[0]), graph_.constant(node.index)})};
      case NodeKind::Call: return call(node);
      case NodeKind::CallBuiltin: return call_builtin(node);
      case NodeKind::If:
        if (compilation_.facts.calm(node) && compilation_.width(node) > 0) {
          const Id condition = one(*parts[0]);
          const Row yes = value(*parts[1]);
          return select(condition, yes, value(*parts[2]));
        }
        [[fallthrough]];
      case NodeKind::Block: return through_holders(node, node, false);
      default: throw NotForLanes();
    }
  }

  // Statements. With `holders`, the value goes there. In `last` place nothing follows, so leaving is no jump.

  template <class Body>
  void branch(Id condition, bool outcome, Body body) {
    const Id outer = graph_.begin_branch(condition, outcome);
    body();
    graph_.end_branch(outer);
  }

  void define(const lang::Variable& variable, const Row& row, const Definition& definition) {
    Local& local = locals_[&variable] = {
        .known = row, .holders = temporaries(definition.reassigned ? row.size() : 0), .mask = graph_.mask()};
    for (size_t i = 0; i < local.holders.size(); ++i) graph_.store(local.holders[i], row[i]);
  }

  void write_local(Local& local, uint32_t offset, const Row& row) {
    for (size_t i = 0; i < row.size(); ++i) graph_.store(local.holders[offset + i], row[i]);
    if (graph_.mask() != local.mask) local.known.clear();
    if (!local.known.empty()) std::ranges::copy(row, local.known.begin() + offset);
  }

  void write_element(const Node& root, const Row& holders, uint32_t offset, const Row& row) {
    const std::span<const uint32_t> handles = compilation_.shape(root).handles;
    for (uint32_t slot = offset; slot < offset + row.size(); ++slot) {
      if (graph_.holds(holders[slot], row[slot - offset])) continue;
      require(std::ranges::count(handles, slot) == 0);
      graph_.store(holders[slot], row[slot - offset]);
    }
  }

  // The only way that a pass may change a variable from outside the loop.
  void add_to_sum(const Node& node) {
    const TypeKind kind = node.children[0]->type->kind;
    const Node* added = step_of(node, Operator::Add);
    const Node* taken = step_of(node, Operator::Subtract);
    require((kind == TypeKind::Int || kind == TypeKind::Float) && (added != nullptr || taken != nullptr));
    const Id step = added != nullptr ? one(*added) : negated(value(*taken), kind)[0];
    require(graph_.add_to(outer_place(*node.children[0]->variable),
                          kind == TypeKind::Int ? LaneCode::SumInt : LaneCode::Sum, step));
  }

  void assign(const Node& node) {
    const Node& place = *node.children[0];
    const Node& root = root_of(place);
    uint32_t offset = 0;
    for (const Node* part = &place; part != &root; part = part->children[0])
      offset += compilation_.offset(*part);
    const auto new_value = [&] {
      if (node.op == Operator::None) return value(*node.children[1]);
      const Row before = value(place);
      return arithmetic(node.op, place.type->kind, before, value(*node.children[1]));
    };
    if (root.kind == NodeKind::Index) {
      require(compilation_.facts.calm(root) &&
              (node.op == Operator::None || compilation_.shape(place).handles.empty()));
      const Row holders = element_holders(root);
      return write_element(root, holders, offset, new_value());
    }

    const auto local = locals_.find(root.variable);
    const Definition* definition = compilation_.facts.definition(node);
    if (local != locals_.end() && !local->second.holders.empty()) {
      const Row row = new_value();
      write_local(locals_.at(root.variable), offset, row);
    } else if (local != locals_.end() || (definition != nullptr && !definition->escapes())) {
      require(definition != nullptr && (local == locals_.end() || !local->second.fixed));
      if (local == locals_.end()) defined_.push_back(root.variable);
      define(*root.variable, new_value(), *definition);
    } else {
      add_to_sum(node);
    }
  }

  // `if c do x = y end` needs no mask of its own.
  bool assign_if(const Node& node, Id condition) {
    const Node* only = node.children.size() == 2 ? only_statement(*node.children[1]) : nullptr;
    if (only == nullptr || only->kind != NodeKind::Assign || only->op != Operator::None ||
        !is_local(*only->children[0]) || !compilation_.facts.calm(*only->children[1])) {
      return false;
    }
    const auto local = locals_.find(only->children[0]->variable);
    if (local == locals_.end() || local->second.holders.empty()) return false;
    const Row chosen = value(*only->children[1]);
    write_local(local->second, 0, select(condition, chosen, read(*only->children[0])));
    return true;
  }

  void block(Nodes statements, const Row* holders, bool last) {
    const size_t defined_before = defined_.size();
    for (size_t i = 0; i < statements.size(); ++i) {
      const Node& node = *statements[i];
      const Nodes rest = statements.subspan(i + 1);
      // After an `if` that leaves, the rest of the block is its `else`.
      if (last && node.kind == NodeKind::If && node.children.size() == 2 && leaves(*node.children[1])) {
        const Id condition = one(*node.children[0]);
        branch(condition, true, [&] { statement(*node.children[1], nullptr, true); });
        branch(condition, false, [&] { block(rest, holders, true); });
        break;
      }
      statement(node, rest.empty() ? holders : nullptr, last && rest.empty());
    }
    for (; defined_.size() > defined_before; defined_.pop_back()) locals_.erase(defined_.back());
  }

  void statement(const Node& node, const Row* holders, bool last) {
    spend();
    if (node.type->kind == TypeKind::Void) holders = nullptr;
    switch (node.kind) {
      case NodeKind::Block: return block(node.children, holders, last);
      case NodeKind::Assign: return assign(node);
      case NodeKind::Continue: return require(last && calls_ == 0 && outline_.is_for);
      case NodeKind::Return:
        require(last && calls_ > 0);
        if (!node.children.empty()) statement(*node.children[0], result_, true);
        return;
      case NodeKind::If: {
        const Id condition = one(*node.children[0]);
        if (assign_if(node, condition)) return;
        branch(condition, true, [&] { statement(*node.children[1], holders, last); });
        if (node.children.size() > 2)
          branch(condition, false, [&] { statement(*node.children[2], holders, last); });
        return;
      }
      default: break;
    }
    const Row row = value(node);
    for (size_t i = 0; holders != nullptr && i < holders->size(); ++i) graph_.store((*holders)[i], row[i]);
  }

  Compilation& compilation_;
  const LoopOutline& outline_;
  LaneGraph graph_;
  std::unordered_map<const lang::Variable*, Local> locals_;
  std::vector<const lang::Variable*> defined_;  // By the blocks that are open.
  Id counter_ = LaneGraph::kNone;
  const Row* result_ = nullptr;  // Of the function being inlined.
  uint32_t calls_ = 0;
  size_t nodes_ = 0;
};

}  // namespace

std::optional<LaneLoop> compile_lane_loop(Compilation& compilation, const LoopOutline& outline) {
  if (!compilation.options.lane_loops || outline.exposes_variable) return std::nullopt;
  try {
    return LaneCompiler(compilation, outline).compile();
  } catch (const NotForLanes&) {
    return std::nullopt;
  }
}

}  // namespace mote::script
