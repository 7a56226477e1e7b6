#include "lang/check/effects/effects.h"

#include <algorithm>

#include "lang/check/budget.h"
#include "lang/check/builder.h"
#include "lang/check/code/constants.h"
#include "lang/check/conversions.h"
#include "lang/check/hints.h"
#include "lang/check/names/definitions.h"
#include "lang/check/names/name_hints.h"
#include "lang/check/names/variables.h"
#include "lang/check/reports.h"
#include "lang/check/type_table.h"
#include "lang/check/types.h"
#include "lang/check/walker.h"

namespace mote::lang {
namespace {

bool can_be_parameter(const Type* type) {
  return type->kind < TypeKind::String && type->kind != TypeKind::Void && type->kind != TypeKind::Glyph;
}

const Node** start_option(Started* started, Name name) {
  if (started == nullptr) return nullptr;
  return name == Name::Origin   ? &started->origin
         : name == Name::Target ? &started->target
         : name == Name::Delay  ? &started->delay
                                : nullptr;
}

std::string deeper_than_limit(std::string_view what) {
  return join({what, " more than ", std::to_string(kMostEffectDepth), " deep"});
}

}  // namespace

EffectRecord& Effects::effect_of(Definition& definition) {
  if (definition.effect != nullptr) return *definition.effect;
  const Syntax& syntax = *definition.syntax;
  EffectRecord& record = *(definition.effect = &all_.emplace_back());
  record.dialect = Dialect::Effect;
  record.file = definition.file;
  record.definition = &definition;
  record.template_effect = &record;
  record.effect = tree_.make(Effect{.name = tree_.text(names_[syntax.name]),
                                    .description = tree_.text(syntax.text),
                                    .range = syntax.range});
  const Override context(here_, variables_.context_for(record));
  const Override resolving(definition.resolving, true);
  const size_t mark = variables_.mark();
  syntax.form == Form::Variant ? check_variant_heading(record) : check_effect_heading(record);
  variables_.unbind_to(mark);
  record.sites = here_.sites;
  return record;
}

void Effects::check_effect_heading(EffectRecord& record) {
  const Syntax& syntax = *record.definition->syntax;
  const Syntaxes written = syntax.all_but_last();
  if (!definitions_.has_sound_members(written, "parameter")) return;
  record.effect->body = record.scope = tree_.make(Scope{.name = record.effect->name, .range = syntax.range});
  const std::span<VariableFacts*> parameters = scratch_.array<VariableFacts*>(written.size());
  const std::span<const Node*> defaults = nodes_.node_array(written.size());
  for (size_t i = 0; i < written.size(); ++i) {
    const Syntax& parameter = *written[i];
    const std::string_view name = names_[parameter.name];
    const Node* value = !parameter.children.empty()
                            ? walker_.check_value(parameter[0])
                            : reports_.error(Code::Incomplete, name_range(parameter),
                                             join({"the parameter `", name, "` needs a default"}),
                                             join({"as in `", name, " = 1.0`"}));
    const Type* type =
        parameter.type != nullptr
            ? types_.usable_here(types_.resolve_value_type(*parameter.type), parameter.type->range)
            : value->type;
    if (type->kind == TypeKind::Glyph && value->kind == NodeKind::Literal)
      type = simple_type(TypeKind::Glyphs);
    parameters[i] = variables_.new_variable(parameter.name, parameter_type(type, parameter.range),
                                            Storage::Parameter, name_range(parameter));
    mention(parameter, parameters[i]);
    parameters[i]->index = static_cast<uint32_t>(i);
    parameters[i]->owner = record.scope;
    parameters[i]->type_is_inferred = parameter.type == nullptr;
    defaults[i] = parameters[i]->type->by_handle ? convert_for_parameter(parameters[i], value)
                                                 : conversions_.convert(value, parameters[i]->type, name);
  }
  record.parameters = parameters;
  record.effect->defaults = defaults;
}

const Type* Effects::parameter_type(const Type* type, Range range) {
  if (can_be_parameter(type)) return type;
  if (type->kind != TypeKind::Array)
    return reports_
        .error(Code::BadType, range, join({"a parameter cannot be ", a_value_of(type)}),
               "it is an int, float, bool, atom, color, vec2, glyphs or a list")
        ->type;
  if (is_number(type->element) || type->element->kind == TypeKind::Color)
    return type_table_.list_parameter_of(type->element);
  return reports_
      .error(Code::BadType, range, join({"a parameter cannot be a list of ", type->element->name}),
             type->element->kind == TypeKind::Atom ? "for colours, add `:: []color` after the name"
                                                   : "its items are ints, floats or colours")
      ->type;
}

const Node* Effects::convert_for_parameter(const Variable* parameter, const Node* value) {
  if (!parameter->type->by_handle || value->type->by_handle || is_faulty(value))
    return conversions_.convert_for_variable(*parameter, value);
  const Type* element = parameter->type->element;
  if (!has_type(value, TypeKind::Array))
    return conversions_.convert(value, type_table_.array_of(element), parameter->name);
  if (const Node* varying = value->kind == NodeKind::Construct ? constants_.varying_part_of(value) : value)
    return reports_.error(Code::NotConstant, varying->range,
                          join({"the list for `", parameter->name, "` must be a constant"}),
                          "write it out in `[...]`, or pass on a list parameter");
  if (value->children.size() > kMostListItems)
    return reports_.error(Code::Limit, value->range,
                          join({"a list parameter has at most ", std::to_string(kMostListItems), " items"}));
  return conversions_.convert(value, type_table_.array_of(element), parameter->name);
}

void Effects::check_variant_heading(EffectRecord& record) {
  const Syntax& call = (*record.definition->syntax)[0];
  const Override chain(variants_underway_, variants_underway_ + 1);
  if (variants_underway_ > kMostEffectDepth) {
    reports_.error(Code::Limit, call.range, deeper_than_limit("variants of variants go"));
    return;
  }
  // `effect fire = fire(...)` makes a variant of the imported one.
  const EffectRecord* base = find_effect(call, record.definition);
  if (base == nullptr) return;
  record.variant_depth = base->variant_depth + 1;
  if (record.variant_depth > kMostEffectDepth) {
    reports_.error(Code::Limit, call.range, deeper_than_limit("variants of variants go"));
    return;
  }
  record.template_effect = base->template_effect;
  record.parameters = base->parameters;
  const std::span<const Node*> defaults = nodes_.node_array(base->parameters.size());
  std::copy(base->effect->defaults.begin(), base->effect->defaults.end(), defaults.begin());
  check_effect_arguments(call, *base, defaults, nullptr);
  record.effect->body = base->effect->body;
  record.effect->defaults = defaults;
  if (record.effect->description.empty()) record.effect->description = base->effect->description;
}

// Null after an error, here or in that effect's heading.
EffectRecord* Effects::find_effect(const Syntax& call, const Definition* excluded) {
  const std::string_view name = names_[call.name];
  Definition* definition = definitions_.find(Sort::Effect, call.name, name_range(call), excluded);
  if (definition != nullptr) mention(call, definition);
  if (definition != nullptr ? definition->resolving : excluded != nullptr && excluded->name == call.name) {
    const Hint hint = definition == nullptr && reports_.hints_wanted()
                          ? hints_.hint_for_import(Sort::Effect, call.name)
                          : Hint();
    reports_.error(Code::Cycle, name_range(call), join({"`", name, "` is a variant of itself"}),
                   hint.empty() ? "a chain of variants must end at an effect with a body" : hint);
  } else if (definition == nullptr) {
    const Hint hint = hints_.hint_for_unknown(Sort::Effect, call);
    reports_.error(Code::UnknownEffect, name_range(call), join({"there is no effect `", name, "`"}),
                   hint.empty() && !here_.file->imports_library
                       ? "for the library's effects, add `import \"std\"`"
                       : hint);
  } else if (EffectRecord& record = effect_of(*definition);
             record.effect->body != nullptr && budget_.spend(record.parameters.size(), call.range)) {
    return &record;
  }
  return nullptr;
}

void Effects::check_effect_arguments(const Syntax& call, const EffectRecord& callee,
                                     std::span<const Node*> arguments, Started* started) {
  for (const Syntax* argument : call.children) {
    if (argument->form == Form::Labelled || damage_.touches(argument->range)) continue;
    reports_.error(
        Code::BadArguments, argument->range, "an effect's arguments are given by name",
        callee.parameters.empty() ? "" : join({"as in `", callee.parameters[0]->name, ": value`"}));
    return;
  }
  if (!definitions_.has_sound_members(call.children, "argument")) return;
  for (const Syntax* argument : call.children) {
    if (argument->form != Form::Labelled) {
      walker_.check_value(*argument);
      continue;
    }
    const std::string_view name = names_[argument->name];
    const Node* value = walker_.check_value((*argument)[0]);
    const auto parameter = std::find_if(callee.parameters.begin(), callee.parameters.end(),
                                        [&](const Variable* p) { return p->name.data() == name.data(); });
    if (const Node** option = start_option(started, argument->name)) {
      mention(*argument, Word{Word::As::StartOption, argument->name});
      *option = conversions_.convert(
          value, simple_type(argument->name == Name::Delay ? TypeKind::Int : TypeKind::Vec2), name);
    } else if (parameter != callee.parameters.end()) {
      mention(*argument, *parameter);
      arguments[(*parameter)->index] = convert_for_parameter(*parameter, value);
    } else {
      Suggester suggester(name);
      for (const Variable* known :
           callee.parameters.first(reports_.hints_wanted() ? callee.parameters.size() : 0))
        suggester.consider(known->name);
      for (const Name option_name : {Name::Origin, Name::Target, Name::Delay})
        suggester.consider(started != nullptr ? names_[option_name] : name);
      reports_.error(Code::UnknownParameter, name_range(*argument),
                     join({"`", callee.effect->name, "` has no parameter `", name, "`"}),
                     hint_from(suggester, name_range(*argument)));
    }
  }
}

const Node* Effects::check_start(const Syntax& syntax) {
  const std::span<Started> chain = tree_.array<Started>(syntax.children.size());
  NodeFacts* node = nodes_.make(NodeKind::Start, simple_type(TypeKind::Void), syntax.range);
  node->chain = chain;
  node->site = ++here_.sites;
  if (chain.size() > kMostEffectDepth)
    return reports_.error(Code::Limit, syntax[kMostEffectDepth].range,
                          join({"a `start` chains at most ", std::to_string(kMostEffectDepth), " effects"}));
  for (size_t i = 0; i < chain.size(); ++i) {
    EffectRecord* callee = find_effect(syntax[i]);
    if (callee == nullptr) {
      for (const Syntax* argument : syntax[i].children)
        walker_.check_value(argument->form == Form::Labelled ? (*argument)[0] : *argument);
      continue;
    }
    const std::span<const Node*> arguments = nodes_.node_array(callee->parameters.size());
    chain[i] = {callee->effect, arguments};
    check_effect_arguments(syntax[i], *callee, arguments, &chain[i]);
    here_.effect->starts.push_back({callee, name_range(syntax[i])});
    for (const Nodes values :
         {Nodes(arguments),
          Nodes(tree_.copy(std::array{chain[i].origin, chain[i].target, chain[i].delay}))}) {
      for (const Node* value : values) nodes_.deepen(*node, value != nullptr ? facts(value).depth : 0);
    }
  }
  return node;
}

uint32_t Effects::follow_starts(EffectRecord& record, uint32_t depth) {
  if (record.start_search == Progress::Done) return record.start_depth;
  record.start_search = Progress::Underway;
  const Override context(here_, variables_.context_for(record));
  for (const auto& [started, range] : record.starts) {
    EffectRecord& body = *started->template_effect;
    const std::string_view name = started->effect->name;
    const bool rates_are_known = !damage_.mentions(row(Field::TickRate).name);
    if (body.scope->tick_rate != record.scope->tick_rate && rates_are_known) {
      reports_.error(
          Code::TickRate, range,
          join({"`", name, "` runs at ", std::to_string(body.scope->tick_rate), " ticks a second, and `",
                record.effect->name, "` at ", std::to_string(record.scope->tick_rate)}),
          "an effect can start only effects of its own `tick_rate`");
    } else if (body.start_search == Progress::Underway) {
      reports_.error(
          Code::Cycle, range,
          join({"starting `", name, "` makes a cycle: it leads back to `", record.effect->name, "`"}),
          "to repeat something, use an emitter with `every`");
    } else if (const uint32_t below = depth < kMostEffectDepth ? follow_starts(body, depth + 1) : depth;
               below >= kMostEffectDepth) {
      reports_.error(Code::Limit, range, deeper_than_limit("effects start each other"));
    } else {
      record.start_depth = std::max(record.start_depth, below + 1);
    }
  }
  record.start_search = Progress::Done;
  return record.start_depth;
}

}  // namespace mote::lang
