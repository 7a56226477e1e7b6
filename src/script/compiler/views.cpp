#include "script/compiler/views.h"

#include <algorithm>
#include <utility>

namespace mote::script {
namespace {

constexpr int64_t kMostNodesForAView = 4000;

bool same_variable(const Node& a, const Node& b) {
  return a.kind == NodeKind::Variable && b.kind == NodeKind::Variable && a.variable == b.variable;
}

class ViewWalk {
 public:
  ViewWalk(Compilation& compilation, const lang::Variable& variable, const Node* source)
      : compilation_(compilation),
        variable_(variable),
        source_(source),
        fuel_(std::min(compilation.analysis_fuel, kMostNodesForAView)) {}

  bool holds_through(Nodes statements) {
    for (const Node* statement : statements) {
      visit(*statement);
      if (compilation_.facts.definition(*statement) != nullptr && statement->kind == NodeKind::Assign &&
          is_view(*statement->children[0]))
        break;
    }
    return holds_;
  }

  std::vector<const Node*> write_backs;

 private:
  struct State {
    bool stale = false;  // The element may have changed or moved.
    bool lost = false;   // The source's array or index may name another.

    void add(State other) { *this = {stale || other.stale, lost || other.lost}; }
  };

  bool is_view(const Node& node) const {
    return node.kind == NodeKind::Variable && node.variable == &variable_;
  }

  bool writes_back(const Node& assignment) const {
    const Node& place = *assignment.children[0];
    if (source_ == nullptr || assignment.op != Operator::None || place.kind != NodeKind::Index ||
        !same_variable(*place.children[0], *source_->children[0]) ||
        !same_variable(*place.children[1], *source_->children[1]) || !is_local(*place.children[1])) {
      return false;
    }
    const Node* value = assignment.children[1];
    for (; value->kind == NodeKind::With; value = value->children[0]) {
      if (!compilation_.shape(*value->children[1]).handles.empty()) return false;
    }
    return is_view(*value);
  }

  void note_assigned(const lang::Variable* variable) {
    const auto names_it = [variable](const Node* part) { return part->variable == variable; };
    if (source_ != nullptr && std::ranges::any_of(source_->children, names_it)) state_.lost = true;
  }

  void visit_assignment(const Node& node) {
    const Node& root = root_of(*node.children[0]);
    if (root.kind == NodeKind::Index) visit(root);
    visit(*node.children[1]);
    if (root.kind == NodeKind::Variable) note_assigned(root.variable);
    std::erase(write_backs, &node);
    if (!state_.stale && !state_.lost && writes_back(node)) write_backs.push_back(&node);
  }

  void visit_branches(const Node& node) {
    visit(*node.children[0]);
    const State before = state_;
    visit(*node.children[1]);
    const State after_first = std::exchange(state_, before);
    if (node.children.size() > 2) visit(*node.children[2]);
    state_.add(after_first);
  }

  // The second time round sees what the first left behind.
  void visit_loop(const Node& node) {
    if (node.variable != nullptr) note_assigned(node.variable);
    for (int round = 0; round < 2; ++round) {
      const State before = state_;
      for (const Node* child : node.children) {
        visit(*child);
        left_loop_.add(state_);
      }
      state_.add(before);
      state_.add(left_loop_);
    }
  }

  void visit(const Node& node) {
    holds_ = holds_ && --fuel_ > 0 && !(is_view(node) && state_.stale);
    if (!holds_) return;
    --compilation_.analysis_fuel;
    const bool short_circuits =
        node.kind == NodeKind::Binary && (node.op == Operator::And || node.op == Operator::Or);
    if (node.kind == NodeKind::Assign) {
      visit_assignment(node);
    } else if (node.kind == NodeKind::If || short_circuits) {
      visit_branches(node);
    } else if (node.kind == NodeKind::While || node.kind == NodeKind::ForRange ||
               node.kind == NodeKind::ForEach) {
      visit_loop(node);
    } else {
      for (const Node* child : node.children) visit(*child);
    }
    if (compilation_.facts.disturbs_heap(node)) state_.stale = true;
    if (node.kind == NodeKind::Break || node.kind == NodeKind::Continue) left_loop_.add(state_);
    if (node.kind == NodeKind::Break || node.kind == NodeKind::Continue || node.kind == NodeKind::Return)
      state_ = {};
  }

  Compilation& compilation_;
  const lang::Variable& variable_;
  const Node* source_;
  int64_t fuel_;
  State state_;
  State left_loop_;  // All states in which an inner loop may have ended a pass.
  bool holds_ = true;
};

}  // namespace

std::optional<std::vector<const Node*>> plan_view(Compilation& compilation, const lang::Variable& variable,
                                                  const Node* source, Nodes statements) {
  ViewWalk walk(compilation, variable, source);
  if (!walk.holds_through(statements)) return std::nullopt;
  return std::move(walk.write_backs);
}

}  // namespace mote::script
