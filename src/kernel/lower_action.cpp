#include "base/random.h"
#include "kernel/lowering.h"

namespace mote::kernel {

using lang::Field;
using lang::ScopeKind;

Word word_of(Field emitter_field) {
  switch (emitter_field) {
    case Field::EmitterLifetime: return kLifetime;
    case Field::Delay: return kDelay;
    case Field::Every: return kEvery;
    case Field::Count: return kCount;
    case Field::Rate: return kRate;
    case Field::Spacing: return kSpacing;
    case Field::EmitterPos: return kX;
    case Field::Active: return kActive;
    case Field::LimitAlive: return kMostAlive;
    case Field::EmitterAge: return kAge;
    case Field::Done: return kDone;
    case Field::ParentAlive: return kParentAlive;
    default: return kNext;
  }
}

uint32_t width_of(Field field) { return lang::row(field).type == lang::TypeKind::Vec2 ? 2 : 1; }

Ref Lowering::record_of(const lang::Scope& scope) {
  Ref record = owner();
  if (scope.kind == ScopeKind::Effect)
    return scope_.kind == ScopeKind::Effect ? record : graph_.load(record, kInstance);
  for (const lang::Scope* inner = &scope_; inner != &scope; inner = inner->parent) {
    if (inner->kind == ScopeKind::Emitter) record = graph_.load(record, kParent);
  }
  return record;
}

Words Lowering::load(Ref record, uint32_t word, uint32_t width) {
  Ref* refs = allot(width);
  for (uint32_t i = 0; i < width; ++i) refs[i] = graph_.load(record, word + i);
  return {refs, width};
}

// derive(identity, tick)
Ref Lowering::key_for_tick(Ref identity) {
  const Ref next = graph_.apply(Op::AddInt, {graph_.load(instance(), kAge), graph_.integer(1)});
  return graph_.apply(Op::Mix,
                      {identity, graph_.apply(Op::MultiplyInt, {next, graph_.constant(kGoldenRatio32)})});
}

Words Lowering::read_variable(const lang::Variable& variable) {
  if (variable.storage == lang::Storage::Local || variable.owner == &scope_) return read(box_of(variable));
  const ScopeLayout& layout = unit_.layouts.at(variable.owner);
  const uint32_t first = layout.word_of[variable.index];
  const uint32_t width = width_of(*variable.type);
  Ref* refs = allot(width);
  for (uint32_t i = 0; i < width; ++i) {
    const std::optional<uint32_t> constant = layout.constants[first + i];
    refs[i] = constant ? graph_.constant(*constant) : graph_.load(record_of(*variable.owner), first + i);
  }
  return {refs, width};
}

Words Lowering::read_any_field(const lang::Node& node) {
  if (lang::row(node.field).owner == ScopeKind::Effect) return read_instance_field(node.field);
  return node.scope == &scope_ ? read_field(node.field) : read_emitter_field(*node.scope, node.field);
}

Words Lowering::read_instance_field(Field field) {
  const auto uniforms = [&](Uniform x, Uniform y) { return make({graph_.uniform(x), graph_.uniform(y)}); };
  switch (field) {
    case Field::Origin: return load(instance(), kX, 2);
    case Field::Target: return load(instance(), kTargetX, 2);
    case Field::Tick: return load(instance(), kAge, 1);
    case Field::Stopping: return load(instance(), kStopping, 1);
    case Field::Dt: return make({graph_.real(1.0F / static_cast<float>(scope_.tick_rate))});
    case Field::BoundsMin: return uniforms(Uniform::MinX, Uniform::MinY);
    case Field::BoundsMax: return uniforms(Uniform::MaxX, Uniform::MaxY);
    case Field::BoundsSize: return uniforms(Uniform::Width, Uniform::Height);
    case Field::AreaSize: unit_.takes[&effect_].area = true; return load(root(), kAreaSize, 1);
    case Field::TargetCount: return load(root(), kTargetCount, 1);
    case Field::TickRate: return make({graph_.integer(scope_.tick_rate)});
    default: return make({graph_.name(scope_.space)});
  }
}

Words Lowering::read_emitter_field(const lang::Scope& emitter, Field field) {
  const Ref record = record_of(emitter);
  if (field != Field::EmitterLifeDone) return load(record, word_of(field), width_of(field));
  return apply(Op::LifeDone, make({graph_.load(record, kAge), graph_.load(record, kLifetime)}));
}

void Lowering::act(Action action, std::initializer_list<Words> arguments) {
  const Ref mask = lanes_here();
  if (mask == Ref::Zero) return;
  action.in_trigger = in_trigger_;
  PlannedAction& planned = plan_.actions.emplace_back(PlannedAction{action, mask});
  for (const Words part : arguments)
    planned.arguments.insert(planned.arguments.end(), part.begin(), part.end());
  charge(blamed_, static_cast<uint32_t>(planned.arguments.size()));
}

// One action a rule, however many places ask.
void Lowering::note_difference(Rule rule, Ref differs) {
  const Action touch{ActionKind::Touch, static_cast<uint32_t>(rule)};
  const Ref mask = graph_.both(lanes_here(), differs);
  if (mask == Ref::Zero) return;
  for (PlannedAction& planned : plan_.actions) {
    if (planned.action.kind != touch.kind || planned.action.subject != touch.subject) continue;
    planned.mask = graph_.either(planned.mask, mask);
    return;
  }
  plan_.actions.push_back({touch, mask});
}

Ref Lowering::any_differ(Words a, Words b) {
  Ref same = Ref::True;
  for (size_t i = 0; i < a.size(); ++i) {
    if (a[i] != b[i]) same = graph_.both(same, graph_.apply(Op::EqualInt, {a[i], b[i]}));
  }
  return graph_.opposite(same);
}

void Lowering::lower_shared_write(const lang::Node& node, Words value) {
  const lang::Node& place = *node.children[0];
  const lang::Variable& variable = *place.variable;
  const uint32_t word = unit_.layouts.at(variable.owner).word_of[variable.index];
  const Words record = make({record_of(*variable.owner)});
  const bool sums = node.op == lang::Operator::Add || node.op == lang::Operator::Subtract;
  if (sums && variable.type->kind == lang::TypeKind::Int) {
    return act({ActionKind::AddShared, word, 1}, {record, arithmetic(node.op, *place.type, zeros(1), value)});
  }
  if (node.op != lang::Operator::None) value = arithmetic(node.op, *place.type, lower(place), value);
  if (value.size() != width_of(*variable.type))
    throw LoweringError{Code::TypeMismatch, node.range, "a shared list keeps its length"};
  act({ActionKind::SetShared, word, width_of(*variable.type)}, {record, make({birth_tick()}), value});
}

void Lowering::lower_signal(const lang::Node& node) {
  const Words number = node.children.empty() ? zeros(1) : lower(*node.children[0]);
  act({ActionKind::Signal, static_cast<uint32_t>(node.integer)}, {position(), number});
}

void Lowering::lower_emit(const lang::Node& node) {
  const Words identity = apply(Op::Mix, make({key_, random_offset(node)}));
  const Words captured = lower_children(node);
  act({ActionKind::Emit, unit_.layouts.at(node.scope).type}, {identity, position(), captured});
}

void Lowering::lower_start(const lang::Node& node) {
  const Ref chain_key = graph_.apply(Op::Mix, {key_, random_offset(node)});
  for (uint32_t link = 0; link < node.chain.size(); ++link) {
    const lang::Started& started = node.chain[link];
    const auto given = [&](const lang::Node* value, size_t width) {
      return value != nullptr ? lower(*value) : zeros(width);
    };
    Words parameters;
    const std::span<const uint32_t> defaults = unit_.defaults.at(started.effect);
    for (size_t i = 0; i < started.arguments.size(); ++i) {
      if (started.arguments[i] != nullptr) {
        parameters =
            join(parameters, lower_argument(*started.arguments[i], *started.effect->body->variables[i]));
        continue;
      }
      for (uint32_t k = 0; k < width_of(*started.effect->body->variables[i]->type); ++k) {
        parameters = join(parameters, make({graph_.constant(defaults[parameters.size()])}));
      }
    }
    const Words identity = apply(Op::Mix, make({chain_key, graph_.constant((link + 1) * kGoldenRatio32)}));
    const Action action{.kind = ActionKind::Start,
                        .subject = unit_.layouts.at(started.effect->body).type,
                        .follows_origin = started.origin == nullptr,
                        .follows_target = started.target == nullptr,
                        .chained = link > 0};
    act(action,
        {identity, given(started.origin, 2), given(started.target, 2), given(started.delay, 1), parameters});
  }
}

}  // namespace mote::kernel
