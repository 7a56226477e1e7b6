// Functions: one CheckedFunction for each dialect that calls them, and results that are inferred.
#include <algorithm>

#include "lang/check/checker.h"

namespace mote::lang {
namespace {

// Each round checks again the functions that waited for a type. Ordinary programs take one or two.
constexpr int kMostRounds = 12;

}  // namespace

CheckedFunction& Checker::function_in(Definition& definition, Dialect dialect) {
  CheckedFunction*& known = definition.by_dialect[static_cast<size_t>(dialect)];
  if (known != nullptr) return *known;
  CheckedFunction& checked = *(known = &functions_.emplace_back());
  checked.dialect = dialect;
  checked.file = definition.file;
  checked.definition = &definition;
  const bool in_prelude = definition.file->kind == FileKind::Prelude;
  checked.function = tree_.make(Function{
      .name = names_[definition.name],
      .range = name_range(*definition.syntax),
      .is_public = !definition.syntax->is_private && !in_prelude && !is_hidden(definition),
      .in_prelude = in_prelude,
  });
  check_heading(checked);
  return checked;
}

void Checker::check_heading(CheckedFunction& checked) {
  const Override context(here_, context_for(checked));
  const Syntax& syntax = *checked.definition->syntax;
  const bool is_extern = syntax.form == Form::Extern;
  const Syntaxes parameters = is_extern ? syntax.children : syntax.all_but_last();
  has_sound_members(parameters, "parameter");
  for (const Syntax* parameter : parameters) {
    const std::string_view name = names_[parameter->name];
    if (!parameter->children.empty())
      error(Code::Misplaced, (*parameter)[0].range, "only an effect's parameters have defaults");
    const Type* type =
        parameter->type != nullptr
            ? usable_here(resolve_value_type(*parameter->type), parameter->type->range)
            : error(Code::Incomplete, name_range(*parameter),
                    join({"the parameter `", name, "` needs a type"}), join({"as in `", name, " :: float`"}))
                  ->type;
    VariableFacts* variable = new_variable(parameter->name, type, Storage::Local, name_range(*parameter));
    mention(*parameter, variable);
    variable->index = static_cast<uint32_t>(checked.parameters.size());
    variable->value_lifetime = parameter->lifetime.value_or(Lifetime::Frame);
    variable->lifetime_is_fixed = true;
    checked.parameters.push_back(variable);
  }
  Function& function = *checked.function;
  function.parameter_count = static_cast<uint32_t>(parameters.size());
  if (syntax.type != nullptr) function.result = usable_here(resolve_type(*syntax.type), syntax.type->range);
  if (!is_extern) return;
  if (in_lanes()) not_in_lanes(function.range, "an `extern fn`");
  if (function.result == nullptr) function.result = simple_type(TypeKind::Void);
  function.extern_name = tree_.text(syntax.text);
}

void Checker::check_function(CheckedFunction& checked) {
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

void Checker::check_once(CheckedFunction& checked, bool infers) {
  if (checked.progress == Progress::Waiting) {
    checked.reports.clear();
    checked.calls.clear();
  }
  checked.progress = Progress::Underway;
  std::vector<const Variable*> locals(checked.parameters.begin(), checked.parameters.end());
  const Override recursion(recursion_, recursion_ + 1);
  const Override context(here_, context_for(checked));
  here_.function = &checked;
  here_.locals = &locals;
  const size_t mark = bound_.size();
  checked.function->body =
      checked.definition == nullptr ? check_top_level() : check_function_body(checked, infers);
  checked.function->locals = tree_.copy(locals);
  unbind_to(mark);
  checked.progress = here_.waiting && checked.errors == 0 ? Progress::Waiting : Progress::Done;
}

const Node* Checker::check_function_body(CheckedFunction& checked, bool infers) {
  const Syntax& syntax = *checked.definition->syntax;
  if (syntax.form == Form::Extern) return nullptr;
  Function& function = *checked.function;
  for (size_t i = 0; i < checked.parameters.size(); ++i) bind(syntax[i].name, checked.parameters[i]);
  if (infers) return infer_result(function, syntax.last());
  if (function.result->kind == TypeKind::Void) return check_block(syntax.last(), Use::Discarded);
  return give_result(check_block(syntax.last(), Use::Needed), function);
}

const Node* Checker::give_result(const Node* body, const Function& function) {
  if (!body->children.empty() && body->children.back()->kind == NodeKind::Return) return body;
  if (has_type(body, TypeKind::Void) && !facts(body).diverges && function.result->kind != TypeKind::Error) {
    return error(Code::NoValue, body->children.empty() ? function.range : body->children.back()->range,
                 join({"`", function.name, "` can end here without giving ", a_value_of(function.result)}),
                 "end it with a value or a `return`; an `if` needs an `else`");
  }
  return convert(body, function.result, "the result");
}

const Node* Checker::infer_result(Function& function, const Syntax& block) {
  std::vector<NodeFacts*> returns;
  const Override collecting(here_.returns, &returns);
  const Node* body = check_block(block, Use::Offered);
  std::vector<const Node*> results;
  for (const Node* exit : returns)
    results.insert(results.end(), exit->children.begin(), exit->children.end());
  const bool returns_value = !results.empty();
  const bool returns_nothing = results.size() < returns.size();
  if (!has_type(body, TypeKind::Void) && !facts(body).diverges && !returns_nothing) results.push_back(body);

  const Type* result = results.empty() ? simple_type(TypeKind::Void) : common_type(results);
  if (result == nullptr) result = results[0]->type;
  // Its last line may have been meant as its result.
  if (result->kind == TypeKind::Void && damage_.touches(block.range)) result = simple_type(TypeKind::Error);
  const bool unknown = result->kind == TypeKind::Error || is_open(result);
  if (unknown && here_.waiting && here_.piece->errors == 0) return body;
  function.result = settled(result);
  ++discoveries_;
  if (result->kind == TypeKind::Void) return remake(body, result, body->children);
  for (NodeFacts* exit : returns) {
    if (!returns_value) break;
    if (exit->children.empty()) {
      error(Code::TypeMismatch, exit->range,
            join({"this `return` needs ", a_value_of(result), ", as the others give"}));
    } else {
      exit->children = tree_.copy(std::array{convert(exit->children[0], result, "the result")});
    }
  }
  return give_result(body, function);
}

// Checks the queued functions, and then again those that met a type not yet known: the result of a recursive
// function, a module variable declared later, or the elements of an array that another function fills.
void Checker::check_until_settled() {
  for (int round = 0; !queued_.empty(); ++round) {
    const size_t discoveries_before = discoveries_;
    for (size_t next = 0; next < queued_.size(); ++next)
      check_function(*queued_[next]);  // It grows meanwhile.
    queued_.clear();
    // Callees tend to come after their callers, so the last go first.
    if (top_level_.progress == Progress::Waiting) queued_.push_back(&top_level_);
    for (auto checked = functions_.rbegin(); checked != functions_.rend(); ++checked) {
      if (checked->progress == Progress::Waiting) queued_.push_back(&*checked);
    }
    if (discoveries_ > discoveries_before && round < kMostRounds) continue;
    if (!arrays_closed_) {
      arrays_closed_ = true;
      types_.close_all();
      continue;
    }
    last_chance_ = true;
    for (CheckedFunction* checked : queued_) {
      if (checked->function->result == nullptr) checked->function->result = simple_type(TypeKind::Void);
    }
  }
}

const Node* Checker::call_checked(CheckedFunction& callee, Nodes arguments, Range range) {
  Function& function = *callee.function;
  if (in_lanes() && callee.progress == Progress::Underway)
    return not_in_lanes(range, "recursion", "write it as a `for` over a constant range");
  const bool room_to_recurse = recursion_ < most_depth_ / 2;
  const bool unchecked = callee.progress < Progress::Underway;
  if (in_lanes() || (unchecked && function.result == nullptr && (room_to_recurse || last_chance_))) {
    check_function(callee);
  } else if (callee.progress == Progress::NotStarted) {
    callee.progress = Progress::Queued;
    queued_.push_back(&callee);
  }
  here_.piece->calls.push_back({&callee, range});
  if (!in_lanes()) callee.callers.push_back(here_.piece);
  if (callee.broken) break_piece(*here_.piece);
  if (function.result == nullptr && last_chance_) function.result = simple_type(TypeKind::Void);
  if (function.result == nullptr) return wait(range);

  NodeFacts* node = make(NodeKind::Call, function.result, range, arguments);
  node->function = &function;
  node->site = ++here_.sites;
  if (in_lanes() && function.body != nullptr) deepen(*node, facts(function.body).depth);
  return node;
}

const Node* Checker::check_return(const Syntax& syntax) {
  if (here_.function == nullptr)
    return error(Code::Misplaced, syntax.range, "`return` is only for functions",
                 "put the rest under an `if`");
  const Function& function = *here_.function->function;
  const Node* value = syntax.children.empty() ? nullptr : check_value(syntax[0]);
  if (here_.returns == nullptr && function.result->kind != TypeKind::Error) {
    if ((value == nullptr) != (function.result->kind == TypeKind::Void)) {
      error(Code::TypeMismatch, syntax.range,
            join({"`", function.name, "` gives ", a_value_of(function.result), ", but this `return` gives ",
                  value == nullptr ? "none" : "one"}));
    } else if (value != nullptr) {
      value = convert(value, function.result, "the result");
    }
  }
  const Type* nothing = simple_type(TypeKind::Void);
  NodeFacts* node = value == nullptr ? make(NodeKind::Return, nothing, syntax.range)
                                     : make(NodeKind::Return, nothing, syntax.range, {value});
  node->diverges = true;
  if (here_.returns != nullptr) here_.returns->push_back(node);
  return node;
}

}  // namespace mote::lang
