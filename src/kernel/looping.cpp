#include "kernel/looping.h"

#include <algorithm>
#include <vector>

#include "kernel/walk.h"

namespace mote::kernel {
namespace {

using lang::Field;
using lang::Node;
using lang::NodeKind;

bool asks_if_stopping(const Node& condition) {
  bool found = false;
  walk(condition, [&](const Node& node) {
    found |= node.kind == NodeKind::Field && node.field == Field::Stopping;
    return !found;
  });
  return found;
}

bool assigns(const Node& node, Field field) {
  return node.kind == NodeKind::Assign && node.children[0]->kind == NodeKind::Field &&
         node.children[0]->field == field;
}

// One effect's body, given which of its parameters are `forever`.
class BodyLoops {
 public:
  explicit BodyLoops(const std::vector<bool>& endless_parameters) : endless_(endless_parameters) {}

  static std::vector<bool> endless_defaults(const lang::Effect& effect) {
    std::vector<bool> endless;
    endless.reserve(effect.defaults.size());
    for (const Node* value : effect.defaults) endless.push_back(is_forever_literal(*value));
    return endless;
  }

  // By its own emitters and particles.
  bool check(const lang::Scope& body) const {
    bool loops = false;
    for_each_scope(body, [&](const lang::Scope& scope) {
      loops = loops || (scope.kind == lang::ScopeKind::Emitter && emitter_loops(scope)) ||
              (scope.kind == lang::ScopeKind::Particle && particle_loops(scope));
    });
    return loops;
  }

  std::vector<bool> endless_arguments(const lang::Started& started) const {
    std::vector<bool> endless = endless_defaults(*started.effect);
    for (size_t i = 0; i < endless.size(); ++i) {
      if (started.arguments[i] != nullptr) endless[i] = is_forever(*started.arguments[i]);
    }
    return endless;
  }

 private:
  static bool is_forever_literal(const Node& value) {
    return value.kind == NodeKind::Literal && value.integer == lang::kForever;
  }

  bool is_forever(const Node& value) const {
    const bool is_parameter =
        value.kind == NodeKind::Variable && value.variable->storage == lang::Storage::Parameter;
    return is_parameter ? endless_[value.variable->index] : is_forever_literal(value);
  }

  // The value of the last plain statement that assigns the field, if any does.
  static const Node* set_up(const lang::Scope& scope, Field field) {
    const Node* value = nullptr;
    walk(*scope.setup, [&](const Node& node) {
      if (assigns(node, field)) value = node.children[1];
      return true;
    });
    return value;
  }

  static bool ends_itself(const lang::Scope& scope, Field lifetime) {
    bool ends = false;
    for (const lang::Trigger& trigger : scope.triggers) {
      if (trigger.condition != nullptr && asks_if_stopping(*trigger.condition)) continue;
      walk(*trigger.body, [&](const Node& node) {
        ends |= node.kind == NodeKind::Die || assigns(node, lifetime);
        return node.kind != NodeKind::If || !asks_if_stopping(*node.children[0]);
      });
    }
    return ends;
  }

  bool emitter_loops(const lang::Scope& emitter) const {
    const Node* lifetime = set_up(emitter, Field::EmitterLifetime);
    return lifetime != nullptr && is_forever(*lifetime) && !ends_itself(emitter, Field::EmitterLifetime);
  }

  bool particle_loops(const lang::Scope& particle) const {
    const Node* lifetime = set_up(particle, Field::Lifetime);
    if ((lifetime != nullptr && !is_forever(*lifetime)) || ends_itself(particle, Field::Lifetime))
      return false;
    if (particle.assigns(Field::Speed) && !particle.assigns(Field::Arrival)) return false;
    bool minds_stopping = false;
    walk(particle, [&](const Node& code) {
      minds_stopping |= asks_if_stopping(code);
      return false;
    });
    // In cells, one that its triggers move is taken to leave the bounds in the end.
    return minds_stopping || !particle.trigger_assigns(Field::Pos) || particle.space == Atom::Pixels;
  }

  const std::vector<bool>& endless_;
};

}  // namespace

bool LoopFinder::loops(const lang::Effect& effect) {
  return loops(*effect.body, BodyLoops::endless_defaults(effect));
}

bool LoopFinder::loops(const lang::Scope& body, const std::vector<bool>& endless) {
  // Enough for any real program, and a bound on memory for one that tries every mix of parameters.
  constexpr size_t kMostKnown = 4096;
  if (steps_left_ <= 0) return false;
  std::pair question(&body, endless);
  if (const auto answer = known_.find(question); answer != known_.end()) return answer->second;
  const Starts::OfBody& starts = starts_.of(body);
  steps_left_ -= starts.nodes;
  const BodyLoops own(endless);
  const bool found =
      own.check(body) || std::ranges::any_of(starts.started, [&](const lang::Started* started) {
        return loops(*started->effect->body, own.endless_arguments(*started));
      });
  if (known_.size() < kMostKnown) known_.emplace(std::move(question), found);
  return found;
}

}  // namespace mote::kernel
