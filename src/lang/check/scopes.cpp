// The bodies of effects, emitters and particles: setup, triggers and the scopes inside.
#include <algorithm>

#include "base/sorting.h"
#include "lang/check/checker.h"

namespace mote::lang {
namespace {

constexpr int64_t kMostTicksASecond = 1000;

bool is_trigger(const Syntax& statement) {
  return statement.form >= Form::Each && statement.form <= Form::OnDeath;
}

// The engine itself reads an own field named `vel`.
bool engine_reads(const Variable& variable, const Scope& scope) {
  return variable.name == "vel" && variable.storage == Storage::Own &&
         variable.type->kind == TypeKind::Vec2 &&
         (scope.reads(Field::Heading) || scope.assigns(Field::Walls) || scope.assigns(Field::Shape) ||
          scope.assigns(Field::Align));
}

}  // namespace

// Setup comes first, then triggers, then particles, so that each sees the own fields of those before.
void Checker::check_scope(OpenScope& open, const Syntax& block) {
  const Override scope(here_.scope, &open);
  const Override locals(here_.locals, &open.locals);
  const Override loop(here_.loop, nullptr);
  const size_t mark = bound_.size();
  Scope& result = *open.scope;
  set_constant_fields(open, block);
  result.setup = check_setup(open, block);
  open.depth = facts(result.setup).depth;
  apply_group_constants(open);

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
  report_unread(open);
  advise_on_scope(open);
  unbind_to(mark);

  sort_few(open.emitters.begin(), open.emitters.end(),
           [](const Scope* a, const Scope* b) { return a->range.begin < b->range.begin; });
  result.variables = tree_.copy(open.variables);
  result.locals = tree_.copy(open.locals);
  result.triggers = tree_.copy(triggers);
  result.particles = tree_.copy(particles);
  result.emitters = tree_.copy(open.emitters);
}

std::optional<Field> Checker::constant_field_set_by(const Syntax& statement) const {
  if (statement.form != Form::Assign || statement.op != Operator::None ||
      statement[0].form != Form::Identifier)
    return std::nullopt;
  const std::optional<Field> field = field_of(here_.scope->kind(), statement[0].name);
  return field && row(*field).access == Access::Constant ? field : std::nullopt;
}

void Checker::set_constant_fields(OpenScope& open, const Syntax& block) {
  FieldSet already_set;
  for (const Syntax* statement : block.children) {
    const std::optional<Field> field = constant_field_set_by(*statement);
    if (!field) continue;
    const std::string_view name = row(*field).name;
    mention(name_range((*statement)[0]), *field, true);
    const Node* value = check_as((*statement)[1], row(*field).type, name);
    const std::optional<int64_t> constant = constant_of(value);
    if (is_faulty(value)) continue;
    if (already_set[static_cast<size_t>(*field)]) {
      error(Code::Duplicate, (*statement)[0].range, join({"`", name, "` is set twice"}));
    } else if (!constant) {
      error(Code::NotConstant, value->range, join({"`", name, "` must be a constant"}),
            "write the value itself; it cannot be a parameter");
    } else if (*field == Field::Layer) {
      open.scope->layer = static_cast<int32_t>(*constant);
    } else if (*field == Field::Space) {
      check_choice(*field, value);
      open.scope->space = static_cast<Atom>(*constant);
    } else if (*constant < 1 || *constant > kMostTicksASecond) {
      error(Code::BadSetting, value->range, "`tick_rate` must be from 1 to 1000");
    } else {
      open.scope->tick_rate = static_cast<int32_t>(*constant);
    }
    already_set.set(static_cast<size_t>(*field));
  }
}

// The emitters of an effect or an emitter are checked last, so that they see all of its values.
const Node* Checker::check_setup(OpenScope& open, const Syntax& block) {
  std::vector<const Node*> statements;
  std::vector<std::pair<size_t, const Syntax*>> emitters;
  for (const Syntax* statement : block.children) {
    const bool is_part = is_trigger(*statement)
                             ? open.kind() != ScopeKind::Effect
                             : statement->form == Form::Particle && open.kind() == ScopeKind::Emitter;
    if (is_part || constant_field_set_by(*statement) || set_group_constant(open, *statement)) continue;
    if (statement->form == Form::Emitter && open.kind() != ScopeKind::Particle) {
      emitters.emplace_back(statements.size(), statement);
      statements.push_back(nullptr);
    } else {
      statements.push_back(statement->form == Form::Shared ? check_shared(*statement)
                                                           : check_statement(*statement));
    }
  }
  for (const auto& [place, emitter] : emitters) statements[place] = check_statement(*emitter);
  return block_node(simple_type(TypeKind::Void), block.range, statements);
}

Trigger Checker::check_trigger(OpenScope& open, const Syntax& syntax) {
  const Override in_trigger(open.in_trigger, true);
  const size_t mark = bound_.size();
  Trigger trigger;
  trigger.kind = syntax.form == Form::Each   ? TriggerKind::Each
                 : syntax.form == Form::Once ? TriggerKind::Once
                                             : TriggerKind::Death;
  if (syntax.form == Form::Once) trigger.condition = check_as(syntax[0], TypeKind::Bool, "a condition");
  trigger.body = check_block(syntax.last(), Use::Discarded);
  unbind_to(mark);
  open.depth = std::max({open.depth, facts(trigger.body).depth,
                         trigger.condition != nullptr ? facts(trigger.condition).depth : 0});
  return trigger;
}

const Scope* Checker::check_inner_scope(OpenScope& inner, ScopeKind kind, const Syntax& syntax) {
  const Override recursion(recursion_, recursion_ + 2);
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
  if (spend(64, syntax.range)) check_scope(inner, syntax[0]);
  return inner.scope;
}

void Checker::report_unread(const OpenScope& open) {
  // Faulty code may have meant to read it.
  if (here_.piece->errors > here_.unread_errors || gave_up_ || here_.file->lacks_import) return;
  for (const Variable* variable : open.must_be_read) {
    if (here_.piece->errors > Diagnostics::kMostShown) return;
    if (facts(variable).is_read || variable->name.starts_with('_') || engine_reads(*variable, *open.scope) ||
        (variable->name == "vel" && damage_.touches(open.scope->range)))
      continue;
    const bool is_local = variable->storage == Storage::Local;
    const std::string_view what = is_local                           ? "temporary"
                                  : open.kind() == ScopeKind::Effect ? "value"
                                                                     : "field";
    std::string message = join({"nothing reads the ", what, " `", variable->name, "`"});
    Hint hint = hints_wanted() ? hint_for_unread(*variable) : Hint();
    if (open.kind() == ScopeKind::Effect) {
      warning(Code::Unread, variable->range, std::move(message), std::move(hint));
    } else {
      const size_t errors_before = here_.piece->errors;
      error(Code::Unread, variable->range, std::move(message), std::move(hint));
      here_.unread_errors += here_.piece->errors - errors_before;
    }
  }
}

Hint Checker::hint_for_unread(const Variable& variable) {
  const OpenScope& open = *here_.scope;
  const Name name = names_.intern(variable.name);
  for (const OpenScope* outer = open.outer; outer != nullptr; outer = outer->outer) {
    const Binding* binding = binding_in(*outer, name);
    if (binding != nullptr && outer->kind() != ScopeKind::Particle &&
        binding->variable->storage == Storage::Own)
      return join({"to change the outer `", variable.name, "`, declare that with `shared`"});
  }
  if (field_of(ScopeKind::Particle, name))
    return "that is a particle's field: set it inside `particle do ... end`";
  if (field_of(ScopeKind::Emitter, name))
    return "that is an emitter's field: set it directly inside `emitter do ... end`";
  if (Hint hint = hint_for_synonym(open.kind(), variable.name, variable.range); !hint.empty()) return hint;
  if (std::string hint = hint_for_group(open.kind(), name); !hint.empty()) return hint;
  if (std::string hint = hint_for_member_of_group(open.kind(), variable.name); !hint.empty()) return hint;
  if (name == Name::Vel) return "to move by it, add `each do pos += vel end`";
  Suggester suggester(variable.name);
  suggest_fields(open.kind(), suggester);
  for (const Variable* other : open.variables) suggester.consider(other->name);
  if (!suggester.nearest().empty()) return hint_from(suggester, variable.range);
  return variable.storage == Storage::Local
             ? "a temporary ends with its trigger; to keep it, give it a first value outside the triggers"
             : "remove it, or use it";
}

const Node* Checker::check_effect_statement(const Syntax& syntax) {
  const Range word{
      syntax.range.file, syntax.range.begin,
      syntax.range.begin + static_cast<uint32_t>(diagnostics_.file_text(syntax.range.file)
                                                     .substr(syntax.range.begin)
                                                     .find_first_not_of("abcdefghijklmnopqrstuvwxyz"))};
  if (here_.scope == nullptr)
    return error(Code::Misplaced, word, "this belongs in the body of an effect",
                 here_.function != nullptr && here_.function != &top_level_
                     ? "a function can only compute a value for an effect"
                     : "put it inside `effect NAME do ... end`");
  const ScopeKind kind = here_.scope->kind();
  const Type* nothing = simple_type(TypeKind::Void);
  switch (syntax.form) {
    case Form::Emitter: return check_emitter(syntax);
    case Form::Start: return check_start(syntax);
    case Form::Signal: {
      Node* node = syntax.children.empty()
                       ? make(NodeKind::Signal, nothing, syntax.range)
                       : make(NodeKind::Signal, nothing, syntax.range,
                              {check_as(syntax[0], TypeKind::Float, "a signal's number")});
      node->integer = atom_number(syntax.name);
      return node;
    }
    case Form::Die:
      return kind != ScopeKind::Effect
                 ? make(NodeKind::Die, nothing, syntax.range)
                 : error(Code::Misplaced, word, "only a particle or an emitter can `die`");
    case Form::Shared:
      return error(Code::Misplaced, word,
                   "a `shared` variable is declared directly in an effect or an emitter",
                   "move it out of this block");
    case Form::Particle:
      return error(Code::Misplaced, word, "a `particle` block belongs directly in an emitter",
                   "put `emitter do ... end` around it");
    default:
      return error(
          Code::Misplaced, word, "a trigger belongs directly in a particle or an emitter",
          kind == ScopeKind::Effect ? "move it into an emitter" : "inside another block, write `if`");
  }
}

const Node* Checker::check_emitter(const Syntax& syntax) {
  const uint32_t site = ++here_.sites;
  OpenScope inner;
  here_.scope->emitters.push_back(check_inner_scope(inner, ScopeKind::Emitter, syntax));
  const std::span<const Node*> values = node_array(inner.captures.size());
  const std::span<const Variable*> captured = tree_.array<const Variable*>(values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = inner.captures[i].value;
    captured[i] = inner.captures[i].copy;
  }
  inner.scope->captured = captured;
  NodeFacts* node = make(NodeKind::Emit, simple_type(TypeKind::Void), syntax.range, values);
  node->scope = inner.scope;
  node->site = site;
  deepen(*node, inner.depth);
  return node;
}

const Node* Checker::check_shared(const Syntax& syntax) {
  const std::string_view name = names_[syntax.name];
  const Node* value = check_value(syntax[0]);
  if (syntax.type != nullptr)
    value = convert(value, usable_here(resolve_value_type(*syntax.type), syntax.type->range), name);
  if (here_.scope->kind() == ScopeKind::Particle) {
    error(Code::Misplaced, name_range(syntax), "a particle cannot have a `shared` variable",
          "declare it in the emitter or the effect");
  } else if (binding_in(*here_.scope, syntax.name) != nullptr || field_of(here_.scope->kind(), syntax.name) ||
             field_of(ScopeKind::Effect, syntax.name)) {
    error(Code::Duplicate, name_range(syntax), join({"there is already a `", name, "` here"}),
          "choose another name");
  } else if (has_type(value, TypeKind::Array)) {
    value = not_in_lanes(value->range, "an array that changes", "leave out `shared`");
  }
  VariableFacts* variable = new_scope_variable(syntax, value->type, Storage::Shared);
  variable->type_is_inferred = syntax.type == nullptr;
  Node* node = make(NodeKind::Declare, simple_type(TypeKind::Void), syntax.range, {value});
  node->variable = variable;
  return node;
}

}  // namespace mote::lang
