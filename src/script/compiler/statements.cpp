#include "script/compiler/function_compiler.h"
#include "script/compiler/refusal.h"
#include "script/compiler/views.h"
#include "script/operators.h"

namespace mote::script {
namespace {

// The arena of the variable that a place is in, however deep. What is stored there is best made there.
Lifetime arena_of(const Node& place) {
  if (place.kind == NodeKind::Variable) return place.variable->lifetime;
  return place.kind == NodeKind::Member || place.kind == NodeKind::Index ? arena_of(*place.children[0])
                                                                         : Lifetime::Frame;
}

}  // namespace

void FunctionCompiler::run(const Node& node) {
  const Within within(*this, node);
  switch (node.kind) {
    case NodeKind::Block: return run_all(node.children);
    case NodeKind::Assign: return assign(node);
    case NodeKind::Declare: return declare(node);
    case NodeKind::While: return while_loop(node);
    case NodeKind::ForRange: return range_loop(node);
    case NodeKind::ForEach: return each_loop(node);
    case NodeKind::Break:
    case NodeKind::Continue: return leave_pass(node);
    case NodeKind::Return: return give_back(node.children.empty() ? nullptr : node.children[0]);
    case NodeKind::Field:
    case NodeKind::Pick:
    case NodeKind::Die:
    case NodeKind::Signal:
    case NodeKind::Start:
    case NodeKind::Emit: throw Refusal{Code::OnlyInEffects, node.range, "only an effect can do this", {}};
    default: push(node);
  }
}

template <class Finish>
void FunctionCompiler::block(Nodes statements, Finish finish) {
  const Emitter::Temporaries temporaries(out_);
  std::vector<uint32_t> views;
  for (size_t i = 0; i + 1 < statements.size(); ++i) {
    if (open_view(*statements[i], statements.subspan(i + 1))) {
      views.push_back(statements[i]->children[0]->variable->index);
    } else {
      run(*statements[i]);
    }
  }
  finish(statements.empty() ? nullptr : statements.back());
  for (const uint32_t local : views) active_->locals[local] = active_->homes[local];
}

void FunctionCompiler::run_all(Nodes statements) {
  block(statements, [this](const Node* last) {
    if (last != nullptr) run(*last);
  });
}

void FunctionCompiler::evaluate_block(const Node& node, Register to, Lifetime arena) {
  if (node.type->kind == TypeKind::Void || node.children.empty()) return run(node);
  block(node.children, [&](const Node* last) { evaluate(*last, to, arena); });
}

bool FunctionCompiler::may_be_view(const Node& defining, const lang::Variable& variable) {
  const Definition* definition = compilation_.facts.definition(defining);
  return definition != nullptr && !definition->reassigned && !definition->escapes() &&
         compilation_.shapes[compilation_.shapes.of(variable.type, variable.range)].width > 1;
}

bool FunctionCompiler::open_view(const Node& statement, Nodes rest) {
  if (statement.kind != NodeKind::Assign || !is_local(*statement.children[0])) return false;
  const lang::Variable& variable = *statement.children[0]->variable;
  const Node& source = *statement.children[1];
  if (source.kind != NodeKind::Index || !may_be_view(statement, variable)) return false;
  const std::optional<std::vector<const Node*>> write_backs =
      plan_view(compilation_, variable, &source, rest);
  if (!write_backs) return false;
  const Place view = active_->locals[variable.index] = locate(source);
  for (const Node* assignment : *write_backs) write_backs_[assignment] = view.element;
  return true;
}

void FunctionCompiler::write_back(const Node& value, Register element) {
  std::vector<const Node*> members;
  std::vector<uint32_t> offsets;
  for (const Node* with = &value; with->kind == NodeKind::With; with = with->children[0]) {
    members.insert(members.begin(), with->children[1]);
    offsets.insert(offsets.begin(), compilation_.offset(*with));
  }
  // All are read before any is written, since they may be the element's own fields.
  std::vector<std::pair<Slot, Register>> stores;
  const std::vector<Place> values = hold_all(members);
  for (size_t i = 0; i < values.size(); ++i) {
    const uint32_t width = compilation_.width(*members[i]);
    const Register first = out_.in_registers(values[i], width);
    for (uint32_t slot = 0; slot < width; ++slot)
      stores.emplace_back((offsets[i] + slot) * kTile, after(first, slot));
  }
  while (stores.size() % 3 != 0) stores.push_back(stores.back());
  for (size_t i = 0; i < stores.size(); i += 3) {
    out_.emit({.op = Opcode::StoreThree,
               .a = stores[i].second,
               .b = element,
               .c = stores[i + 1].second,
               .d = stores[i + 2].second,
               .k = stores[i].first | stores[i + 1].first << 16 | stores[i + 2].first << 32});
  }
}

void FunctionCompiler::assign(const Node& node) {
  const Node& place = *node.children[0];
  const Node& value = *node.children[1];
  if (auto planned = write_backs_.extract(&node)) return write_back(value, planned.mapped());

  const Target target = target_of(place, value);
  const Shape& shape = compilation_.shape(place);
  const Lifetime arena = arena_of(place);
  // A value of several parts is built aside, since a later part may read what an earlier one replaces.
  const bool in_place = is_local(*target.root) && shape.width == 1 && shape.parts.empty();
  const Register result = in_place ? static_cast<Register>(target.place.index) : out_.take(shape.width);
  Place stored = Place::of_register(result);
  if (node.op != Operator::None) {
    Place before = look_up(target);
    if (!compilation_.facts.calm(value)) {
      const Register copy = out_.take(shape.width);
      out_.load(copy, before, shape.width);
      before = Place::of_register(copy);
    }
    arithmetic(node.op, place, result, before, locate(value), arena);
  } else if (value.kind == NodeKind::Variable) {
    stored = locate(value);
  } else {
    evaluate(value, result, arena);
  }
  write(target, place, stored);
  if (is_local(place)) active_->locals[place.variable->index] = active_->homes[place.variable->index];
}

FunctionCompiler::Target FunctionCompiler::target_of(const Node& place, const Node& value) {
  Target target{.root = &place};
  for (; target.root->kind == NodeKind::Member; target.root = target.root->children[0]) {
    target.offset += compilation_.offset(*target.root);
  }
  const Node& root = *target.root;
  if (root.kind == NodeKind::Variable) {
    target.place = (is_local(root) ? active_->homes[root.variable->index] : locate(root)).plus(target.offset);
    return target;
  }
  const std::array later{root.children[1], &value};
  target.place = hold(*root.children[0], later);
  target.index = out_.in_registers(hold(*root.children[1], Nodes(later).subspan(1)));
  return target;
}

Place FunctionCompiler::look_up(const Target& target) {
  if (target.root->kind == NodeKind::Variable) return target.place;
  return element(*target.root, target.place, target.index).plus(target.offset);
}

void FunctionCompiler::write(const Target& target, const Node& typed, Place value) {
  const Node& root = *target.root;
  const Shape& shape = compilation_.shape(typed);
  const bool owns = !shape.handles.empty() && !is_local(root);
  const bool is_element = root.kind == NodeKind::Index;
  if (owns && !is_element) {
    return write_global(target.place.index, typed, value, kCallable<store_in_global>.native,
                        root.variable->lifetime);
  }
  const Within within(*this, root);
  if (owns) {
    const Register arguments = out_.take(2 + shape.width);
    out_.load(arguments, target.place);
    out_.load(after(arguments, 1), Place::of_register(target.index));
    out_.load(after(arguments, 2), value, shape.width);
    out_.call(kCallable<store_in_element>.native, 0, arguments, compilation_.shape_id(typed), Lifetime::Frame,
              static_cast<Register>(target.offset));
  } else if (is_element && compilation_.width(root) == 1) {
    const bool global = target.place.is(Place::Kind::Global);
    out_.emit({.op = global ? Opcode::GlobalSet : Opcode::Set,
               .a = out_.in_registers(value),
               .b = global ? Register{0} : out_.in_registers(target.place),
               .c = target.index,
               .x = static_cast<int32_t>(target.place.index)});
  } else {
    out_.store(look_up(target), value, shape.width);
  }
}

void FunctionCompiler::write_global(uint32_t slot, const Node& typed, Place value, NativeFunction store,
                                    Lifetime arena) {
  const Register arguments = out_.take(1 + compilation_.width(typed));
  out_.load(arguments, Place::of_constant(slot));
  out_.load(after(arguments, 1), value, compilation_.width(typed));
  out_.call(store, 0, arguments, compilation_.shape_id(typed), arena);
}

void FunctionCompiler::declare(const Node& node) {
  const Global& global = compilation_.globals[node.variable->index];
  const Node& value = *node.children[0];
  const Place companion = Place::of_global(global.companion);
  Label kept;
  if (global.lifetime == Lifetime::Persistent) jump_if_equal(companion, Place::of_constant(1), true, kept);
  const Place first = Place::of_register(push(value, global.lifetime));
  write_global(global.slot, value, first, kCallable<store_in_global>.native, global.lifetime);
  if (global.lifetime == Lifetime::Frame) {
    write_global(global.companion, value, first, kCallable<store_copy_in_global>.native, Lifetime::Script);
  }
  if (global.lifetime == Lifetime::Persistent) out_.store(companion, Place::of_constant(1), 1);
  out_.bind(kept);
}

// Each branch returns for itself, which saves a move and a jump.
void FunctionCompiler::give_back(const Node* value) {
  if (active_->outer != nullptr) {
    if (value != nullptr) evaluate(*value, active_->result);
    return out_.jump({.op = Opcode::Jump}, active_->end);
  }
  if (value == nullptr || value->type->kind == TypeKind::Void ||
      active_->function->result->kind == TypeKind::Void) {
    if (value != nullptr) run(*value);
    out_.emit({.op = Opcode::Return});
    return;
  }
  const Within within(*this, *value);
  if (value->kind == NodeKind::Block)
    return block(value->children, [this](const Node* last) { give_back(last); });
  if (value->kind == NodeKind::If && value->children.size() == 3) {
    Label otherwise;
    jump_if(*value->children[0], false, otherwise);
    give_back(value->children[1]);
    out_.bind(otherwise);
    return give_back(value->children[2]);
  }
  const uint32_t width = compilation_.width(*value);
  out_.emit({.op = Opcode::Return,
             .a = out_.in_registers(locate(*value), width),
             .c = static_cast<Register>(width)});
}

}  // namespace mote::script
