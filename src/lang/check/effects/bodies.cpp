#include "lang/check/effects/bodies.h"

#include <algorithm>

#include "base/sorting.h"
#include "lang/check/budget.h"
#include "lang/check/builder.h"
#include "lang/check/code/control.h"
#include "lang/check/conversions.h"
#include "lang/check/effects/effects.h"
#include "lang/check/effects/settings.h"
#include "lang/check/lints/lints.h"
#include "lang/check/names/atoms.h"
#include "lang/check/names/definitions.h"
#include "lang/check/names/fields.h"
#include "lang/check/names/variables.h"
#include "lang/check/reports.h"
#include "lang/check/types.h"
#include "lang/check/walker.h"

namespace mote::lang {
namespace {

bool is_trigger(const Syntax& statement) {
  return statement.form >= Form::Each && statement.form <= Form::OnDeath;
}

}  // namespace

void Bodies::check_effect_body(EffectRecord& record) {
  if (record.scope == nullptr) return;
  const Syntax& syntax = *record.definition->syntax;
  OpenScope open{.scope = record.scope};
  const Override context(here_, variables_.context_for(record));
  here_.effect = &record;
  here_.scope = &open;
  here_.sites = record.sites;
  const size_t mark = variables_.mark();
  for (size_t i = 0; i < record.parameters.size(); ++i) {
    open.variables.push_back(record.parameters[i]);
    variables_.bind(syntax[i].name, record.parameters[i]);
  }
  check_scope(open, syntax.last());
  variables_.unbind_to(mark);
}

// Setup comes first, then triggers, then particles, so that each sees the own fields of those before.
void Bodies::check_scope(OpenScope& open, const Syntax& block) {
  const Override scope(here_.scope, &open);
  const Override locals(here_.locals, &open.locals);
  const Override loop(here_.loop, nullptr);
  const size_t mark = variables_.mark();
  Scope& result = *open.scope;
  settings_.set_constant_fields(open, block);
  result.setup = check_setup(open, block);
  open.depth = facts(result.setup).depth;
  settings_.apply_group_constants(open);

  std::vector<Trigger> triggers;
  for (const Syntax* statement : block.children) {
    if (is_trigger(*statement) && open.kind() != ScopeKind::Effect)
      triggers.push_back(check_trigger(open, *statement));
  }
  std::vector<const Scope*> particles;
  for (const Syntax* statement : block.children) {
    if (statement->form != Form::Particle || open.kind() != ScopeKind::Emitter) continue;
    OpenScope inner;
    particles.push_back(check_inner_scope(inner, ScopeKind::Particle, *statement));
    open.depth = std::max(open.depth, inner.depth + 1);
  }
  lints_.report_unread(open);
  lints_.advise_on_scope(open);
  variables_.unbind_to(mark);

  sort_few(open.emitters.begin(), open.emitters.end(),
           [](const Scope* a, const Scope* b) { return a->range.begin < b->range.begin; });
  result.variables = tree_.copy(open.variables);
  result.locals = tree_.copy(open.locals);
  result.triggers = tree_.copy(triggers);
  result.particles = tree_.copy(particles);
  result.emitters = tree_.copy(open.emitters);
}

// The emitters of an effect or an emitter are checked last, so that they see all of its values.
const Node* Bodies::check_setup(OpenScope& open, const Syntax& block) {
  std::vector<const Node*> statements;
  std::vector<std::pair<size_t, const Syntax*>> emitters;
  for (const Syntax* statement : block.children) {
    const bool is_part = is_trigger(*statement)
                             ? open.kind() != ScopeKind::Effect
                             : statement->form == Form::Particle && open.kind() == ScopeKind::Emitter;
    if (is_part || settings_.constant_field_set_by(*statement) ||
        settings_.set_group_constant(open, *statement))
      continue;
    if (statement->form == Form::Emitter && open.kind() != ScopeKind::Particle) {
      emitters.emplace_back(statements.size(), statement);
      statements.push_back(nullptr);
    } else {
      statements.push_back(statement->form == Form::Shared ? check_shared(*statement)
                                                           : walker_.check_statement(*statement));
    }
  }
  for (const auto& [place, emitter] : emitters) statements[place] = walker_.check_statement(*emitter);
  return nodes_.block_node(simple_type(TypeKind::Void), block.range, statements);
}

Trigger Bodies::check_trigger(OpenScope& open, const Syntax& syntax) {
  const Override in_trigger(open.in_trigger, true);
  const size_t mark = variables_.mark();
  Trigger trigger;
  trigger.kind = syntax.form == Form::Each   ? TriggerKind::Each
                 : syntax.form == Form::Once ? TriggerKind::Once
                                             : TriggerKind::Death;
  if (syntax.form == Form::Once)
    trigger.condition = walker_.check_as(syntax[0], TypeKind::Bool, "a condition");
  trigger.body = control_.check_block(syntax.last(), Use::Discarded);
  variables_.unbind_to(mark);
  open.depth = std::max({open.depth, facts(trigger.body).depth,
                         trigger.condition != nullptr ? facts(trigger.condition).depth : 0});
  return trigger;
}

const Scope* Bodies::check_inner_scope(OpenScope& inner, ScopeKind kind, const Syntax& syntax) {
  const auto deeper = budget_.descend(2);
  OpenScope& outer = *here_.scope;
  inner.outer = &outer;
  inner.name = syntax.name;
  inner.scope = tree_.make(Scope{
      .kind = kind,
      .name = names_[syntax.name],
      .range = syntax.range,
      .parent = outer.scope,
      .made_in_trigger = outer.in_trigger,
      .tick_rate = outer.scope->tick_rate,
      .space = outer.scope->space,
  });
  if (syntax.name != Name::None) mention(syntax, inner.scope);
  if (budget_.spend(64, syntax.range)) check_scope(inner, syntax[0]);
  return inner.scope;
}

const Node* Bodies::check_effect_statement(const Syntax& syntax) {
  const Range word{
      syntax.range.file, syntax.range.begin,
      syntax.range.begin + static_cast<uint32_t>(diagnostics_.file_text(syntax.range.file)
                                                     .substr(syntax.range.begin)
                                                     .find_first_not_of("abcdefghijklmnopqrstuvwxyz"))};
  if (here_.scope == nullptr)
    return reports_.error(Code::Misplaced, word, "this belongs in the body of an effect",
                          here_.function != nullptr && !at_top_level()
                              ? "a function can only compute a value for an effect"
                              : "put it inside `effect NAME do ... end`");
  const ScopeKind kind = here_.scope->kind();
  const Type* nothing = simple_type(TypeKind::Void);
  switch (syntax.form) {
    case Form::Emitter: return check_emitter(syntax);
    case Form::Start: return effects_.check_start(syntax);
    case Form::Signal: {
      Node* node = syntax.children.empty()
                       ? nodes_.make(NodeKind::Signal, nothing, syntax.range)
                       : nodes_.make(NodeKind::Signal, nothing, syntax.range,
                                     {walker_.check_as(syntax[0], TypeKind::Float, "a signal's number")});
      node->integer = atoms_.number_of(syntax.name);
      return node;
    }
    case Form::Die:
      return kind != ScopeKind::Effect
                 ? nodes_.make(NodeKind::Die, nothing, syntax.range)
                 : reports_.error(Code::Misplaced, word, "only a particle or an emitter can `die`");
    case Form::Shared:
      return reports_.error(Code::Misplaced, word,
                            "a `shared` variable is declared directly in an effect or an emitter",
                            "move it out of this block");
    case Form::Particle:
      return reports_.error(Code::Misplaced, word, "a `particle` block belongs directly in an emitter",
                            "put `emitter do ... end` around it");
    default:
      return reports_.error(
          Code::Misplaced, word, "a trigger belongs directly in a particle or an emitter",
          kind == ScopeKind::Effect ? "move it into an emitter" : "inside another block, write `if`");
  }
}

const Node* Bodies::check_emitter(const Syntax& syntax) {
  const uint32_t site = ++here_.sites;
  OpenScope inner;
  here_.scope->emitters.push_back(check_inner_scope(inner, ScopeKind::Emitter, syntax));
  const std::span<const Node*> values = nodes_.node_array(inner.captures.size());
  const std::span<const Variable*> captured = tree_.array<const Variable*>(values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = inner.captures[i].value;
    captured[i] = inner.captures[i].copy;
  }
  inner.scope->captured = captured;
  NodeFacts* node = nodes_.make(NodeKind::Emit, simple_type(TypeKind::Void), syntax.range, values);
  node->scope = inner.scope;
  node->site = site;
  nodes_.deepen(*node, inner.depth);
  return node;
}

const Node* Bodies::check_shared(const Syntax& syntax) {
  const std::string_view name = names_[syntax.name];
  const Node* value = walker_.check_value(syntax[0]);
  if (syntax.type != nullptr)
    value = conversions_.convert(
        value, types_.usable_here(types_.resolve_value_type(*syntax.type), syntax.type->range), name);
  if (here_.scope->kind() == ScopeKind::Particle) {
    reports_.error(Code::Misplaced, name_range(syntax), "a particle cannot have a `shared` variable",
                   "declare it in the emitter or the effect");
  } else if (variables_.binding_in(*here_.scope, syntax.name) != nullptr ||
             definitions_.field_of(here_.scope->kind(), syntax.name) ||
             definitions_.field_of(ScopeKind::Effect, syntax.name)) {
    reports_.error(Code::Duplicate, name_range(syntax), join({"there is already a `", name, "` here"}),
                   "choose another name");
  } else if (has_type(value, TypeKind::Array)) {
    value = reports_.not_in_lanes(value->range, "an array that changes", "leave out `shared`");
  }
  VariableFacts* variable = fields_.new_scope_variable(syntax, value->type, Storage::Shared);
  variable->type_is_inferred = syntax.type == nullptr;
  Node* node = nodes_.make(NodeKind::Declare, simple_type(TypeKind::Void), syntax.range, {value});
  node->variable = variable;
  return node;
}

}  // namespace mote::lang
