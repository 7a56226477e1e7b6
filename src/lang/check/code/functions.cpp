#include "lang/check/code/functions.h"

#include "lang/check/budget.h"
#include "lang/check/builder.h"
#include "lang/check/code/control.h"
#include "lang/check/code/top_level.h"
#include "lang/check/conversions.h"
#include "lang/check/names/definitions.h"
#include "lang/check/names/variables.h"
#include "lang/check/reports.h"
#include "lang/check/type_table.h"
#include "lang/check/types.h"
#include "lang/check/walker.h"

namespace mote::lang {
namespace {

// Each round checks again the functions that waited for a type. Ordinary programs take one or two.
constexpr int kMostRounds = 12;

}  // namespace

CheckedFunction& Functions::function_in(Definition& definition, Dialect dialect) {
  CheckedFunction*& known = definition.by_dialect[static_cast<size_t>(dialect)];
  if (known != nullptr) return *known;
  CheckedFunction& checked = *(known = &all_.emplace_back());
  checked.dialect = dialect;
  checked.file = definition.file;
  checked.definition = &definition;
  const bool in_prelude = definition.file->kind == FileKind::Prelude;
  checked.function = tree_.make(Function{
      .name = names_[definition.name],
      .range = name_range(*definition.syntax),
      .is_public = !definition.syntax->is_private && !in_prelude && !definitions_.is_hidden(definition),
      .in_prelude = in_prelude,
  });
  check_heading(checked);
  return checked;
}

void Functions::check_heading(CheckedFunction& checked) {
  const Override context(here_, variables_.context_for(checked));
  const Syntax& syntax = *checked.definition->syntax;
  const bool is_extern = syntax.form == Form::Extern;
  const Syntaxes parameters = is_extern ? syntax.children : syntax.all_but_last();
  definitions_.has_sound_members(parameters, "parameter");
  for (const Syntax* parameter : parameters) {
    const std::string_view name = names_[parameter->name];
    if (!parameter->children.empty())
      reports_.error(Code::Misplaced, (*parameter)[0].range, "only an effect's parameters have defaults");
    const Type* type =
        parameter->type != nullptr
            ? types_.usable_here(types_.resolve_value_type(*parameter->type), parameter->type->range)
            : reports_
                  .error(Code::Incomplete, name_range(*parameter),
                         join({"the parameter `", name, "` needs a type"}),
                         join({"as in `", name, " :: float`"}))
                  ->type;
    VariableFacts* variable =
        variables_.new_variable(parameter->name, type, Storage::Local, name_range(*parameter));
    mention(*parameter, variable);
    variable->index = static_cast<uint32_t>(checked.parameters.size());
    variable->value_lifetime = parameter->lifetime.value_or(Lifetime::Frame);
    variable->lifetime_is_fixed = true;
    checked.parameters.push_back(variable);
  }
  Function& function = *checked.function;
  function.parameter_count = static_cast<uint32_t>(parameters.size());
  if (syntax.type != nullptr)
    function.result = types_.usable_here(types_.resolve_type(*syntax.type), syntax.type->range);
  if (!is_extern) return;
  if (in_lanes()) reports_.not_in_lanes(function.range, "an `extern fn`");
  if (function.result == nullptr) function.result = simple_type(TypeKind::Void);
  function.extern_name = tree_.text(syntax.text);
}

void Functions::check_function(CheckedFunction& checked) {
  if (checked.progress == Progress::Underway || checked.progress == Progress::Done) return;
  const bool infers = checked.function->result == nullptr;
  check_once(checked, infers);
  // An int from the arms that do not recurse may yet meet a float in those that do.
  const Type* result = checked.function->result;
  if (infers && checked.progress == Progress::Waiting && result != nullptr && result->kind == TypeKind::Int) {
    check_once(checked, true);
    if (checked.errors == 0) checked.progress = Progress::Waiting;
  }
}

void Functions::check_once(CheckedFunction& checked, bool infers) {
  if (checked.progress == Progress::Waiting) {
    checked.reports.clear();
    checked.calls.clear();
  }
  checked.progress = Progress::Underway;
  std::vector<const Variable*> locals(checked.parameters.begin(), checked.parameters.end());
  const auto deeper = budget_.descend(1);
  const Override context(here_, variables_.context_for(checked));
  here_.function = &checked;
  here_.locals = &locals;
  const size_t mark = variables_.mark();
  checked.function->body =
      checked.definition == nullptr ? top_level_.check_top_level() : check_function_body(checked, infers);
  checked.function->locals = tree_.copy(locals);
  variables_.unbind_to(mark);
  checked.progress = here_.waiting && checked.errors == 0 ? Progress::Waiting : Progress::Done;
}

const Node* Functions::check_function_body(CheckedFunction& checked, bool infers) {
  const Syntax& syntax = *checked.definition->syntax;
  if (syntax.form == Form::Extern) return nullptr;
  Function& function = *checked.function;
  for (size_t i = 0; i < checked.parameters.size(); ++i)
    variables_.bind(syntax[i].name, checked.parameters[i]);
  if (infers) return infer_result(function, syntax.last());
  if (function.result->kind == TypeKind::Void) return control_.check_block(syntax.last(), Use::Discarded);
  return give_result(control_.check_block(syntax.last(), Use::Needed), function);
}

const Node* Functions::give_result(const Node* body, const Function& function) {
  if (!body->children.empty() && body->children.back()->kind == NodeKind::Return) return body;
  if (has_type(body, TypeKind::Void) && !facts(body).diverges && function.result->kind != TypeKind::Error) {
    return reports_.error(
        Code::NoValue, body->children.empty() ? function.range : body->children.back()->range,
        join({"`", function.name, "` can end here without giving ", a_value_of(function.result)}),
        "end it with a value or a `return`; an `if` needs an `else`");
  }
  return conversions_.convert(body, function.result, "the result");
}

const Node* Functions::infer_result(Function& function, const Syntax& block) {
  std::vector<NodeFacts*> returns;
  const Override collecting(here_.returns, &returns);
  const Node* body = control_.check_block(block, Use::Offered);
  std::vector<const Node*> results;
  for (const Node* exit : returns)
    results.insert(results.end(), exit->children.begin(), exit->children.end());
  const bool returns_value = !results.empty();
  const bool returns_nothing = results.size() < returns.size();
  if (!has_type(body, TypeKind::Void) && !facts(body).diverges && !returns_nothing) results.push_back(body);

  const Type* result = results.empty() ? simple_type(TypeKind::Void) : conversions_.common_type(results);
  if (result == nullptr) result = results[0]->type;
  // Its last line may have been meant as its result.
  if (result->kind == TypeKind::Void && damage_.touches(block.range)) result = simple_type(TypeKind::Error);
  const bool unknown = result->kind == TypeKind::Error || is_open(result);
  if (unknown && here_.waiting && here_.piece->errors == 0) return body;
  function.result = types_.settled(result);
  types_.note_discovery();
  if (result->kind == TypeKind::Void) return nodes_.remake(body, result, body->children);
  for (NodeFacts* exit : returns) {
    if (!returns_value) break;
    if (exit->children.empty()) {
      reports_.error(Code::TypeMismatch, exit->range,
                     join({"this `return` needs ", a_value_of(result), ", as the others give"}));
    } else {
      exit->children = tree_.copy(std::array{conversions_.convert(exit->children[0], result, "the result")});
    }
  }
  return give_result(body, function);
}

void Functions::check_until_settled() {
  for (int round = 0; !queued_.empty(); ++round) {
    const size_t discoveries_before = types_.discoveries();
    for (size_t next = 0; next < queued_.size(); ++next)
      check_function(*queued_[next]);  // It grows meanwhile.
    queued_.clear();
    // Callees tend to come after their callers, so the last go first.
    if (top_level_.piece().progress == Progress::Waiting) queue(top_level_.piece());
    for (auto checked = all_.rbegin(); checked != all_.rend(); ++checked) {
      if (checked->progress == Progress::Waiting) queued_.push_back(&*checked);
    }
    if (types_.discoveries() > discoveries_before && round < kMostRounds) continue;
    if (!arrays_closed_) {
      arrays_closed_ = true;
      type_table_.close_all();
      continue;
    }
    types_.give_last_chance();
    for (CheckedFunction* checked : queued_) {
      if (checked->function->result == nullptr) checked->function->result = simple_type(TypeKind::Void);
    }
  }
}

const Node* Functions::call_checked(CheckedFunction& callee, Nodes arguments, Range range) {
  Function& function = *callee.function;
  if (in_lanes() && callee.progress == Progress::Underway)
    return reports_.not_in_lanes(range, "recursion", "write it as a `for` over a constant range");
  const bool room_to_recurse = budget_.depth() < budget_.most_depth() / 2;
  const bool unchecked = callee.progress < Progress::Underway;
  if (in_lanes() ||
      (unchecked && function.result == nullptr && (room_to_recurse || types_.is_last_chance()))) {
    check_function(callee);
  } else if (callee.progress == Progress::NotStarted) {
    callee.progress = Progress::Queued;
    queued_.push_back(&callee);
  }
  here_.piece->calls.push_back({&callee, range});
  if (!in_lanes()) callee.callers.push_back(here_.piece);
  if (callee.broken) reports_.break_piece(*here_.piece);
  if (function.result == nullptr && types_.is_last_chance()) function.result = simple_type(TypeKind::Void);
  if (function.result == nullptr) return types_.wait(range);

  NodeFacts* node = nodes_.make(NodeKind::Call, function.result, range, arguments);
  node->function = &function;
  node->site = ++here_.sites;
  if (in_lanes() && function.body != nullptr) nodes_.deepen(*node, facts(function.body).depth);
  return node;
}

const Node* Functions::check_return(const Syntax& syntax) {
  if (here_.function == nullptr)
    return reports_.error(Code::Misplaced, syntax.range, "`return` is only for functions",
                          "put the rest under an `if`");
  const Function& function = *here_.function->function;
  const Node* value = syntax.children.empty() ? nullptr : walker_.check_value(syntax[0]);
  if (here_.returns == nullptr && function.result->kind != TypeKind::Error) {
    if ((value == nullptr) != (function.result->kind == TypeKind::Void)) {
      reports_.error(Code::TypeMismatch, syntax.range,
                     join({"`", function.name, "` gives ", a_value_of(function.result),
                           ", but this `return` gives ", value == nullptr ? "none" : "one"}));
    } else if (value != nullptr) {
      value = conversions_.convert(value, function.result, "the result");
    }
  }
  const Type* nothing = simple_type(TypeKind::Void);
  NodeFacts* node = value == nullptr ? nodes_.make(NodeKind::Return, nothing, syntax.range)
                                     : nodes_.make(NodeKind::Return, nothing, syntax.range, {value});
  node->diverges = true;
  if (here_.returns != nullptr) here_.returns->push_back(node);
  return node;
}

}  // namespace mote::lang
