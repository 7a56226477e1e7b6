#include "script/compiler/facts.h"

#include <algorithm>

#include "script/builtins.h"
#include "script/compiler/refusal.h"

namespace mote::script {
namespace {

// The tree shares nodes, such as a field's default, so walking it can take far longer than it is large.
constexpr size_t kMostNodes = 4'000'000;
constexpr uint32_t kDeepestCallsFollowed = 16;

bool is_plain(const lang::Type& type) {
  switch (type.kind) {
    case TypeKind::String:
    case TypeKind::StrBuild:
    case TypeKind::Array:
    case TypeKind::Struct:
    case TypeKind::Enum:
    case TypeKind::Tuple: return false;
    default: return true;
  }
}

bool disturbs_without_calling(const Node& node) {
  switch (node.kind) {
    case NodeKind::Assign: {
      const Node& root = root_of(*node.children[0]);
      const bool joins = node.op != Operator::None && node.children[0]->type->kind == TypeKind::String;
      return root.kind == NodeKind::Index || joins || (!is_local(root) && !is_plain(*node.children[0]->type));
    }
    case NodeKind::Binary: return node.type->kind == TypeKind::String;
    case NodeKind::Construct: return node.type->kind == TypeKind::Array;
    case NodeKind::CallBuiltin: return callable(node.builtin).disturbs_heap;
    case NodeKind::Declare:
    case NodeKind::Interpolate: return true;
    default: return false;
  }
}

bool acts(const Node& node) {
  switch (node.kind) {
    case NodeKind::Assign:
    case NodeKind::Call:
    case NodeKind::While:
    case NodeKind::ForRange:
    case NodeKind::ForEach:
    case NodeKind::Break:
    case NodeKind::Continue:
    case NodeKind::Return: return true;
    case NodeKind::CallBuiltin: return callable(node.builtin).pure == nullptr;
    default: return disturbs_without_calling(node);
  }
}

}  // namespace

// One walk through a function, in the order that it runs.
class Facts::Survey {
 public:
  Survey(Facts& facts, const lang::Function& function, FunctionFacts& found) : facts_(facts), found_(found) {
    found.entry.resize(function.locals.size());
    for (Definition& entry : found.entry) covers_.push_back({&entry, nullptr});
    if (function.body != nullptr) visit(*function.body, nullptr);
  }

 private:
  struct Cover {
    Definition* definition;
    const Node* block;
  };

  struct Effects {
    bool any = false;
    bool assigns = false;

    void add(Effects other) { *this = {any || other.any, assigns || other.assigns}; }
  };

  void define(const Node& statement, uint32_t local, const Node& block) {
    Cover& cover = covers_[local];
    const bool replaces = cover.block == &block;
    if (!replaces) {
      cover.definition->reassigned = true;
      hidden_.emplace_back(local, cover);
    }
    Definition& definition = facts_.storage_.emplace_back();
    definition.outer = replaces ? cover.definition->outer : cover.definition;
    definition.repeated = !facts_.definitions_.insert_or_assign(&statement, &definition).second;
    cover = {&definition, &block};
  }

  void visit_assignment(const Node& node, const Node* block, Effects& effects) {
    const Node& place = *node.children[0];
    const Node& root = root_of(place);
    const bool defines = block != nullptr && is_local(place) && node.op == Operator::None;
    if (!defines) effects.add(visit(place, nullptr));
    effects.add(visit(*node.children[1], nullptr));
    if (!is_local(root)) return;
    effects.assigns = true;
    if (defines) return define(node, root.variable->index, *block);
    covers_[root.variable->index].definition->reassigned = true;
  }

  void visit_scope(const Node& node, Effects& effects) {
    const size_t hidden_before = hidden_.size();
    const bool is_block = node.kind == NodeKind::Block;
    for (const Node* const& child : node.children) {
      if (!is_block && &child == &node.children.back()) {
        define(node, node.variable->index, node);
        effects.assigns = true;
      }
      effects.add(visit(*child, is_block ? &node : nullptr));
    }
    for (; hidden_.size() > hidden_before; hidden_.pop_back())
      covers_[hidden_.back().first] = hidden_.back().second;
  }

  // `block` is the Block that the node is a statement of, if any.
  Effects visit(const Node& node, const Node* block) {
    ++found_.nodes;
    if (++facts_.nodes_seen_ > kMostNodes) {
      throw Refusal{Code::Limit, node.range, "the script is too large to compile",
                    "split this up, or keep its data in an array"};
    }
    const bool counts = node.kind == NodeKind::ForRange || node.kind == NodeKind::ForEach;
    found_.loops = found_.loops || counts || node.kind == NodeKind::While;
    found_.disturbs_heap = found_.disturbs_heap || disturbs_without_calling(node);
    if (node.kind == NodeKind::Call) found_.callees.push_back(node.function);
    if (is_local(node)) covers_[node.variable->index].definition->read = true;

    Effects effects{acts(node)};
    if (node.kind == NodeKind::Assign) {
      visit_assignment(node, block, effects);
    } else if (counts || node.kind == NodeKind::Block) {
      visit_scope(node, effects);
    } else {
      for (const Node* child : node.children) effects.add(visit(*child, nullptr));
    }
    if (effects.any) facts_.effects_[&node] = effects.assigns;
    return effects;
  }

  Facts& facts_;
  FunctionFacts& found_;
  std::vector<Cover> covers_;
  std::vector<std::pair<uint32_t, Cover>> hidden_;
};

const FunctionFacts& Facts::of(const lang::Function& function) {
  const auto [entry, is_new] = functions_.try_emplace(&function);
  if (is_new) const Survey survey(*this, function, entry->second);
  return entry->second;
}

const Definition* Facts::definition(const Node& node) const {
  const auto found = definitions_.find(&node);
  return found == definitions_.end() ? nullptr : found->second;
}

bool Facts::assigns_locals(const Node& node) const {
  const auto found = effects_.find(&node);
  return found != effects_.end() && found->second;
}

bool Facts::disturbs_heap(const Node& node) {
  return node.kind == NodeKind::Call ? disturbs_heap(*node.function) : disturbs_without_calling(node);
}

// Recursion, and a chain of calls too long to follow, count as disturbing.
bool Facts::disturbs_heap(const lang::Function& function) {
  if (function.body == nullptr) return function.result->kind == TypeKind::String;
  if (call_depth_ == kDeepestCallsFollowed) return true;
  if (const auto [known, is_new] = disturbing_.try_emplace(&function, true); !is_new) return known->second;
  const FunctionFacts& found = of(function);
  ++call_depth_;
  const bool disturbs =
      found.disturbs_heap || std::ranges::any_of(found.callees, [this](const lang::Function* callee) {
        return disturbs_heap(*callee);
      });
  --call_depth_;
  return disturbing_[&function] = disturbs;
}

const Node* step_of(const Node& assignment, Operator op) {
  if (assignment.kind != NodeKind::Assign || assignment.children[0]->kind != NodeKind::Variable)
    return nullptr;
  const Node& value = *assignment.children[1];
  if (assignment.op != Operator::None) return assignment.op == op ? &value : nullptr;
  const bool steps = value.kind == NodeKind::Binary && value.op == op &&
                     value.children[0]->kind == NodeKind::Variable &&
                     value.children[0]->variable == assignment.children[0]->variable;
  return steps ? value.children[1] : nullptr;
}

}  // namespace mote::script
