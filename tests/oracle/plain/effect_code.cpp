// How an effect's code reads, writes and acts on the world.
#include "oracle/plain/effect_code.h"

#include "base/random.h"
#include "kernel/one_lane.h"

namespace mote::oracle {

using lang::Field;
using lang::Node;
using lang::NodeKind;
using lang::ScopeKind;

namespace {

bool is_amount(Field field) {
  return field == Field::Count || field == Field::Rate || field == Field::Spacing;
}

float finite_or_zero(double number) { return std::isfinite(number) ? static_cast<float>(number) : 0; }

}  // namespace

EffectCode::EffectCode(PlainWorld& world, std::shared_ptr<Entity> self)
    : world_(world), self_(std::move(self)), scope_(*self_->scope), key_(self_->identity) {
  clear_locals(scope_.locals.size());
}

void EffectCode::run_setup(bool acts) {
  acts_ = acts;
  evaluate(*scope_.setup);
}

void EffectCode::begin_tick() {
  key_ = derive(self_->identity, static_cast<uint32_t>(instance()->integer(Field::Tick)));
}

void EffectCode::run_amounts() {
  begin_tick();
  only_amounts_ = true;
  evaluate(*scope_.setup);
}

void EffectCode::run_triggers() {
  begin_tick();
  in_trigger_ = true;
  for (size_t i = 0; i < scope_.triggers.size(); ++i) {
    const lang::Trigger& trigger = scope_.triggers[i];
    if (trigger.kind == lang::TriggerKind::Each) evaluate(*trigger.body);
    if (trigger.kind != lang::TriggerKind::Once || self_->fired[i] || !evaluate(*trigger.condition).truth())
      continue;
    self_->fired[i] = true;
    evaluate(*trigger.body);
  }
}

void EffectCode::run_death_triggers() {
  begin_tick();
  in_trigger_ = true;
  for (const lang::Trigger& trigger : scope_.triggers) {
    if (trigger.kind == lang::TriggerKind::Death) evaluate(*trigger.body);
  }
}

// At a spawn, the plain statements change nothing but the amount and their functions' locals.
bool EffectCode::skips(const Node& statement) {
  if (!only_amounts_) return false;
  if (statement.kind != NodeKind::Assign)
    return statement.kind == NodeKind::Declare || statement.kind >= NodeKind::Die;
  const Node* place = statement.children[0];
  while (place->kind == NodeKind::Member) place = place->children[0];
  return place->kind == NodeKind::Field ? !is_amount(place->field)
                                        : place->variable->storage != lang::Storage::Local;
}

Entity& EffectCode::entity_of(const lang::Scope& scope) const {
  Entity* entity = self_.get();
  while (entity->scope != &scope) entity = entity->parent.get();
  return *entity;
}

std::shared_ptr<Actor> EffectCode::nearest_actor() const {
  return scope_.kind == ScopeKind::Particle ? self_->parent : std::static_pointer_cast<Actor>(self_);
}

std::shared_ptr<Actor> EffectCode::instance() const {
  std::shared_ptr<Actor> actor = nearest_actor();
  while (actor->is_emitter()) actor = actor->parent;
  return actor;
}

Vec2 EffectCode::position() const {
  return self_->point(scope_.kind == ScopeKind::Particle  ? Field::Pos
                      : scope_.kind == ScopeKind::Emitter ? Field::EmitterPos
                                                          : Field::Origin);
}

Value EffectCode::instance_field(Field field) const {
  const Rect bounds = world_.bounds_.width > 0 ? world_.bounds_ : Rect{0, 0, 80, 24};
  const auto pair = [](int32_t x, int32_t y) {
    return value_of({static_cast<float>(x), static_cast<float>(y)});
  };
  switch (field) {
    case Field::Dt: return Value::of_real(1 / static_cast<float>(scope_.tick_rate));
    case Field::BoundsMin: return pair(bounds.x, bounds.y);
    case Field::BoundsMax: return pair(bounds.x + bounds.width - 1, bounds.y + bounds.height - 1);
    case Field::BoundsSize: return pair(bounds.width, bounds.height);
    case Field::AreaSize: return {std::ssize(self_->root->area)};
    case Field::TargetCount: return {std::ssize(self_->root->targets)};
    default: return (*instance())[field];
  }
}

Value EffectCode::read(const Node& place) {
  if (place.kind == NodeKind::Variable)
    return entity_of(*place.variable->owner).variables[place.variable->index];
  const ScopeKind owner = lang::row(place.field).owner;
  if (owner == ScopeKind::Effect) return instance_field(place.field);
  if (owner == ScopeKind::Particle) return static_cast<const Particle&>(*self_).field(place.field);
  const Entity& emitter = entity_of(*place.scope);
  if (place.field != Field::EmitterLifeDone) return emitter[place.field];
  return Value::of_real(kernel::one_lane::LifeDone(emitter.integer(Field::EmitterAge),
                                                   emitter.integer(Field::EmitterLifetime)));
}

void EffectCode::write(const Node& place, const Value& value) {
  if (place.kind == NodeKind::Variable) {
    self_->variables[place.variable->index] = value;
    return;
  }
  (*self_)[place.field] = value;
  self_->assigned.set(static_cast<size_t>(place.field));
  if (place.field == Field::To) static_cast<Particle&>(*self_).stopped = false;
  if (is_amount(place.field)) {
    auto& emitter = static_cast<Actor&>(*self_);
    emitter.amount = place.field;
    emitter.amount_fixed |= in_trigger_;
  }
}

void EffectCode::assign(const Node& assignment, const Value& value) {
  const Node& place = *assignment.children[0];
  if (place.kind != NodeKind::Variable || place.variable->storage != lang::Storage::Shared)
    return Evaluator::assign(assignment, value);
  if (!acts_) return;
  SharedWrite& write = static_cast<Actor&>(entity_of(*place.variable->owner)).writes[place.variable->index];
  const lang::Operator op = assignment.op;
  if (place.type->kind == lang::TypeKind::Int &&
      (op == lang::Operator::Add || op == lang::Operator::Subtract)) {
    write.sum += static_cast<uint32_t>(whole(op, 0, value.integer));
  } else if (!write.value || self_->born >= write.writer_born) {
    write.value = op == lang::Operator::None ? value : combine(op, *place.type, read(place), value);
    write.writer_born = self_->born;
  }
}

Value EffectCode::perform(const Node& node, Values arguments) {
  switch (node.kind) {
    case NodeKind::CallBuiltin: return builtin(node, arguments);
    case NodeKind::Pick:
      return element(*node.type, arguments[0],
                     to_int32(unit_float(draw(node)) * static_cast<float>(arguments[0].size())));
    case NodeKind::Declare: self_->variables[node.variable->index] = arguments[0]; return {};
    case NodeKind::Die: self_->dies = true; return {};
    default: break;
  }
  if (!acts_) return {};
  if (node.kind == NodeKind::Emit) emit(node, arguments);
  if (node.kind == NodeKind::Start) start(node);
  if (node.kind == NodeKind::Signal) {
    world_.raise(*self_->root, {.name = world_.module_.atoms[static_cast<size_t>(node.integer)],
                                .position = {finite_or_zero(position().x), finite_or_zero(position().y)},
                                .value = arguments.empty() ? 0 : finite_or_zero(arguments[0].x)});
  }
  return {};
}

std::shared_ptr<Actor> EffectCode::make(const lang::Scope& scope, std::shared_ptr<Actor> parent,
                                        uint32_t identity) {
  std::shared_ptr<Actor> actor = world_.add_actor(scope, self_->root);
  actor->scheduled = scope_.kind == ScopeKind::Effect && parent->scheduled;
  actor->parent = std::move(parent);
  actor->identity = identity;
  actor->sits_out = in_trigger_;
  return actor;
}

void EffectCode::emit(const Node& node, Values captured) {
  Actor& emitter = *make(*node.scope, nearest_actor(), draw(node));
  emitter.source = position();
  if (scope_.kind == ScopeKind::Particle) emitter.maker = std::static_pointer_cast<Particle>(self_);
  for (size_t i = 0; i < captured.size(); ++i)
    emitter.variables[node.scope->captured[i]->index] = captured[i];
}

void EffectCode::start(const Node& node) {
  std::shared_ptr<Actor> before;
  for (uint32_t link = 0; link < node.chain.size(); ++link) {
    const lang::Started& started = node.chain[link];
    const std::shared_ptr<Actor> next = make(*started.effect->body, instance(), derive(draw(node), link));
    for (size_t i = 0; i < started.arguments.size(); ++i) {
      const Node* argument =
          started.arguments[i] != nullptr ? started.arguments[i] : started.effect->defaults[i];
      next->variables[i] = evaluate(*argument);
    }
    next->follows_origin = started.origin == nullptr;
    next->follows_target = started.target == nullptr;
    if (started.origin != nullptr) (*next)[Field::Origin] = evaluate(*started.origin);
    if (started.target != nullptr) (*next)[Field::Target] = evaluate(*started.target);
    if (started.delay != nullptr) next->wait = static_cast<int32_t>(evaluate(*started.delay).integer);
    if (before != nullptr) {
      before->then = next;
      next->stage = Stage::Blocked;
    }
    before = next;
  }
}

}  // namespace mote::oracle
