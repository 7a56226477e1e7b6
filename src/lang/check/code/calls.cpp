#include "lang/check/code/calls.h"

#include <algorithm>

#include "lang/check/budget.h"
#include "lang/check/builder.h"
#include "lang/check/code/aggregates.h"
#include "lang/check/code/functions.h"
#include "lang/check/conversions.h"
#include "lang/check/lints/lints.h"
#include "lang/check/names/definitions.h"
#include "lang/check/names/name_hints.h"
#include "lang/check/names/variables.h"
#include "lang/check/reports.h"
#include "lang/check/type_table.h"
#include "lang/check/types.h"
#include "lang/check/walker.h"
#include "lang/first_functions.h"
#include "lang/intrinsics.h"

namespace mote::lang {
namespace {

// Stand for `any`, `T` and `[]T` in a row's signature.
constexpr TypeFacts kAnyType;
constexpr TypeFacts kItemType;
constexpr TypeFacts kItemsType;

bool is_generic(const Type* type) { return type == &kAnyType || type == &kItemType || type == &kItemsType; }

const Type* type_in_signature(std::string_view name, TypeTable& types) {
  if (name == "any") return &kAnyType;
  if (name == "T") return &kItemType;
  if (name == "[]T") return &kItemsType;
  if (name.starts_with("[]")) return types.array_of(type_in_signature(name.substr(2), types));
  return simple_type_called(name);
}

Meaning meaning_of(const Overload& overload) {
  return overload.row != nullptr ? Meaning(overload.row) : Meaning(overload.definition);
}

std::string count_of_arguments(size_t count) {
  return join({std::to_string(count), count == 1 ? " argument" : " arguments"});
}

}  // namespace

const Node* Calls::check_call(const Syntax& syntax) {
  if (syntax.form == Form::MethodCall) {
    if (const Type* enumeration = aggregates_.enum_named_by(syntax[0]))
      return aggregates_.check_variant(enumeration, syntax, syntax.children.subspan(1));
  } else if (const Node* array = check_typed_array_new(syntax)) {
    return array;
  }
  const Nodes arguments = walker_.check_values(syntax.children);
  if (syntax.form == Form::MethodCall) note_access(syntax[0], {arguments[0]->type});
  return call_by_name(syntax, arguments);
}

const Node* Calls::call_by_name(const Syntax& call, Nodes arguments) {
  Definition* own = definitions_.find(Sort::Function, call.name, name_range(call));
  if (own == nullptr || (call.form != Form::Call && is_first_function(names_[call.name]))) {
    if (const Node* node = call_intrinsic(call.name, arguments, call.range)) {
      mention(call, Word{Word::As::Intrinsic, call.name});
      return node;
    }
    if (const Node* node = call_builtin(call.name, arguments, call.range, &call)) return node;
  }
  if (own != nullptr) mention(call, own);
  return own != nullptr ? call_function(*own, arguments, call.range) : refuse_call(call, arguments);
}

Hint Calls::hint_for_method(const Syntax& member, const Node* value) {
  if (Hint hint = hints_.hint_for_length(member, value->type); !hint.empty()) return hint;
  const Range range = name_range(member);
  for (Overload* overload = overloads_of(member.name); overload != nullptr && budget_.spend(1, range);
       overload = overload->next) {
    resolve_overload(*overload);
    if (cost_of_call(*overload, std::array{value}) < kNoFit)
      return Hint("to call it, add `()`").with_fix(range, join({names_[member.name], "()"}));
  }
  return {};
}

const Node* Calls::call_function(Definition& definition, Nodes arguments, Range range) {
  if (in_lanes() && definition.syntax->form == Form::Extern)
    return reports_.not_in_lanes(range, "an `extern fn`");
  CheckedFunction& callee = functions_.function_in(definition, here_.piece->dialect);
  if (arguments.size() != callee.parameters.size()) {
    if (damage_.touches(callee.function->range)) return reports_.faulty(range);
    reports_.error(Code::BadArguments, range,
                   join({"`", callee.function->name, "` takes ", count_of_arguments(callee.parameters.size()),
                         ", not ", std::to_string(arguments.size())}));
    reports_.add_note(callee.function->range, "it is defined here");
    return reports_.faulty(range);
  }
  const std::span<const Node*> converted = nodes_.node_array(arguments.size());
  for (size_t i = 0; i < converted.size(); ++i)
    converted[i] = conversions_.convert(arguments[i], callee.parameters[i]->type, callee.parameters[i]->name);
  return functions_.call_checked(callee, converted, range);
}

// The tables' rows come first in the list. A function of the prelude hides them, so that an older prelude
// keeps its meaning when a later row takes its name.
Overload* Calls::overloads_of(Name name) {
  Overload* first = definitions_.meanings(name).overloads;
  Overload* written = first;
  while (written != nullptr && written->row != nullptr) written = written->next;
  return written != nullptr && is_visible(*written->definition) ? written : first;
}

// Null if no overload fits. `call` is null for one that is not written.
const Node* Calls::call_builtin(Name name, Nodes arguments, Range range, const Syntax* call) {
  const Overload* best = nullptr;
  int least = kNoFit;
  bool rivals = false;
  for (Overload* overload = overloads_of(name); overload != nullptr && budget_.spend(1, range);
       overload = overload->next) {
    resolve_overload(*overload);
    const int cost = cost_of_call(*overload, arguments);
    rivals |= cost < kNoFit && best != nullptr;
    if (cost >= least) continue;
    least = cost;
    best = overload;
  }
  if (best == nullptr) return nullptr;
  if (call != nullptr) mention(*call, meaning_of(*best));
  if (rivals && std::any_of(arguments.begin(), arguments.end(), is_faulty)) return reports_.faulty(range);
  lints_.advise_on_call(*best, name, arguments, range);
  return best->row != nullptr ? call_row(*best, arguments, range)
                              : call_function(*best->definition, arguments, range);
}

int Calls::cost_of_call(const Overload& overload, Nodes arguments) {
  if (!overload.exists[static_cast<size_t>(here_.piece->dialect)] ||
      overload.parameters.size() != arguments.size() ||
      (overload.definition != nullptr && !is_visible(*overload.definition)))
    return kNoFit;
  int cost = 0;
  for (size_t i = 0; i < arguments.size() && cost < kNoFit; ++i) {
    const Type* parameter = overload.parameters[i];
    if (parameter == &kItemsType && !has_type(arguments[i], TypeKind::Array) && !is_faulty(arguments[i]))
      return kNoFit;
    if (!is_generic(parameter)) cost += conversions_.conversion_cost(arguments[i], parameter);
  }
  return std::min(cost, kNoFit);
}

const Node* Calls::call_row(const Overload& overload, Nodes arguments, Range range) {
  const std::span<const Node*> converted = nodes_.node_array(arguments.size());
  const auto rounding = lints_.rounding_down(overload.row->id == Builtin::Floor);
  const Node* array = nullptr;
  const Type* item = nullptr;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Type* parameter = overload.parameters[i];
    const Node* argument = converted[i] = arguments[i];
    if (!is_generic(parameter)) {
      converted[i] = conversions_.convert(argument, parameter, overload.row->name);
    } else if (is_faulty(argument)) {
      return overload.result->kind == TypeKind::Void ? nodes_.block_node(overload.result, range, {})
                                                     : argument;
    } else if (parameter == &kItemsType) {
      array = argument;
    } else if (parameter == &kItemType && array != nullptr) {
      types_.learn_element(array, argument);
      converted[i] = conversions_.convert(argument, array->type->element, "the array's items");
    } else if (parameter == &kItemType) {
      item = argument->type;
    }
  }
  const Type* result = overload.result;
  if (result == &kItemType) result = array != nullptr ? types_.element_of(array) : item;
  if (result == &kItemsType)
    result = item != nullptr ? types_.within_bounds(type_table_.array_of(types_.settled(item)), range)
                             : type_table_.open_array();
  return nodes_.builtin_node(overload.row->id, result, range, converted);
}

// Says why no overload fits.
const Node* Calls::refuse_call(const Syntax& call, Nodes arguments) {
  const std::string_view name = names_[call.name];
  std::vector<const Overload*> here;
  bool elsewhere = false;
  for (Overload* overload = overloads_of(call.name); overload != nullptr && budget_.spend(1, call.range);
       overload = overload->next) {
    resolve_overload(*overload);
    if (overload->definition != nullptr && !is_visible(*overload->definition)) continue;
    const bool exists = overload->exists[static_cast<size_t>(here_.piece->dialect)];
    if (exists) here.push_back(overload);
    elsewhere |= !exists;
  }
  std::string signatures;
  for (const Overload* overload : here)
    signatures += join({signatures.empty() ? "" : " or ", signature_of(*overload, call.name)});
  for (const IntrinsicRow& intrinsic : kIntrinsics) {
    if (intrinsic.name != name || intrinsic.signature.empty()) continue;
    const bool exists = intrinsic.where != (in_lanes() ? Where::Scripts : Where::Effects);
    if (exists) signatures += join({signatures.empty() ? "" : " or ", name, intrinsic.signature});
    elsewhere |= !exists;
  }

  if (!signatures.empty())
    mention(call, here.empty() ? Meaning(Word{Word::As::Intrinsic, call.name}) : meaning_of(*here[0]));
  if (signatures.empty() && elsewhere) {
    return in_lanes() ? reports_.not_in_lanes(
                            name_range(call), join({"`", name, "`"}),
                            call.name == Name::Set ? "an effect's lists never change" : "it is for scripts")
                      : reports_.error(Code::OnlyInEffects, name_range(call),
                                       join({"`", name, "` is only for effects"}));
  }
  if (signatures.empty()) {
    const bool is_value = variables_.binding_of(call.name) != nullptr ||
                          (here_.scope != nullptr && (definitions_.field_of(here_.scope->kind(), call.name) ||
                                                      definitions_.field_of(ScopeKind::Effect, call.name)));
    Hint hint = is_value ? Hint("it is a value: leave out the brackets")
                         : hints_.hint_for_unknown(Sort::Function, call);
    if (is_value && arguments.empty()) hint = std::move(hint).with_fix(call.range, std::string(name));
    if (Hint length = arguments.size() == 1 ? hints_.hint_for_length(call, arguments[0]->type) : Hint();
        !length.empty())
      hint = std::move(length);
    return reports_.error(Code::UnknownFunction, name_range(call),
                          join({"there is no function `", name, "`"}), std::move(hint));
  }
  if (here.size() == 1 && here[0]->parameters.size() == arguments.size()) {
    for (size_t i = 0; i < arguments.size(); ++i) {
      const Type* parameter = here[0]->parameters[i];
      if (!is_generic(parameter) && conversions_.conversion_cost(arguments[i], parameter) >= kNoFit)
        return conversions_.convert(arguments[i], parameter, name);
    }
  }
  std::string given;
  for (const Node* argument : arguments.first(std::min<size_t>(arguments.size(), 12)))
    given += join({given.empty() ? "" : ", ", argument->type->name});
  return reports_.error(Code::BadArguments, call.range, join({"`", name, "` does not take (", given, ")"}),
                        join({"it is ", signatures}));
}

void Calls::resolve_overload(Overload& overload) {
  if (std::exchange(overload.resolved, true)) return;
  std::vector<const Type*> parameters;
  if (overload.row != nullptr) {
    std::string_view rest = overload.row->signature;
    for (size_t colon = 0; (colon = rest.find(": ")) != std::string_view::npos;) {
      rest.remove_prefix(colon + 2);
      parameters.push_back(type_in_signature(rest.substr(0, rest.find_first_of(",)")), type_table_));
    }
    const size_t arrow = rest.find("-> ");
    overload.result =
        type_in_signature(arrow == std::string_view::npos ? "void" : rest.substr(arrow + 3), type_table_);
  } else {
    const Override context(here_, Context{.piece = &declarations_, .file = overload.definition->file});
    overload.exists = {true, true};
    for (const Syntax* parameter : overload.definition->syntax->all_but_last()) {
      parameters.push_back(parameter->type != nullptr ? types_.resolve_type(*parameter->type)
                                                      : simple_type(TypeKind::Error));
      overload.exists = {overload.exists[0] && facts(parameters.back()).in_scripts,
                         overload.exists[1] && facts(parameters.back()).in_effects};
    }
  }
  overload.parameters = scratch_.copy(parameters);
}

std::string Calls::signature_of(const Overload& overload, Name name) const {
  if (overload.row != nullptr)
    return join({names_[name], overload.row->signature.substr(0, overload.row->signature.find(" ->"))});
  std::string text;
  for (size_t i = 0; i < overload.parameters.size(); ++i)
    text += join({i > 0 ? ", " : "", names_[(*overload.definition->syntax)[i].name], ": ",
                  overload.parameters[i]->name});
  return join({names_[name], "(", text, ")"});
}

}  // namespace mote::lang
