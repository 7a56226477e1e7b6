// Loading and reloading: externs, atoms and the persistent variables that carry over.
#include <algorithm>
#include <map>

#include "script/runtime.h"
#include "script/values.h"

namespace mote::script {
namespace {

std::string_view host_type_name(lang::TypeKind kind) {
  switch (kind) {
    case lang::TypeKind::Int: return "int";
    case lang::TypeKind::Float: return "float";
    case lang::TypeKind::Bool: return "bool";
    case lang::TypeKind::Color: return "color";
    case lang::TypeKind::Vec2: return "vec2";
    case lang::TypeKind::String: return "string";
    case lang::TypeKind::Atom: return "atom";
    default: return "?";
  }
}

std::string spell_signature(const Signature& signature) {
  std::string text = "(";
  for (const lang::TypeKind& parameter : signature.parameters) {
    if (&parameter != signature.parameters.data()) text += ", ";
    text += host_type_name(parameter);
  }
  return text.append(") -> ").append(signature.results.empty() ? "void"
                                                               : host_type_name(signature.results[0]));
}

bool bind_externs(Host& host, Binding& binding, Diagnostics& diagnostics) {
  bool bound = true;
  for (const ExternUse& use : binding.program->externs) {
    const std::optional<Extern> found = host.find_extern(use.name);
    if (found && std::ranges::equal(found->signature.parameters, use.signature.parameters) &&
        std::ranges::equal(found->signature.results, use.signature.results)) {
      binding.extern_ids.push_back(found->id);
      continue;
    }
    bound = false;
    if (diagnostics.full()) break;
    const Range range = add_source(*binding.program, use.range, diagnostics);
    const std::string name = "`" + std::string(use.name) + "`";
    if (found) {
      diagnostics.error(Code::HostFunction, range, name + " is declared as " + spell_signature(use.signature),
                        "the host's is " + spell_signature(found->signature));
    } else {
      diagnostics.error(Code::HostFunction, range, "the host has no function " + name,
                        "a game registers each `extern fn` before it loads the script");
    }
  }
  return bound;
}

void gather_atoms(const Binding* before, Binding& binding, Memory* memory) {
  std::map<Slot, std::string_view> names;
  for (const std::string_view name : binding.program->atoms) names.emplace(atom_of(name), name);
  if (before != nullptr && !binding.kept.empty()) {
    for (const AtomEntry& entry : before->atoms) names.emplace(entry.atom, entry.name);
  }
  binding.atoms.reserve(names.size());
  for (const auto& [atom, name] : names) {
    binding.atoms.push_back({atom, std::pmr::string(name, memory), key_number(name).value_or(-1),
                             mouse_button_number(name).value_or(-1)});
  }
}

// Tells whether a type is the same in two programs, down to the names of its fields, and notes those that
// are.
class ShapeMatcher {
 public:
  ShapeMatcher(const Program& before, const Program& now, std::span<ShapeId> new_ids)
      : before_(before), now_(now), new_ids_(new_ids) {}

  bool match(ShapeId before_id, ShapeId now_id) {
    if (before_id == kByteShape || now_id == kByteShape) return before_id == now_id;
    if (new_ids_[before_id] == now_id) return true;
    const Shape& before = before_.shapes[before_id];
    const Shape& now = now_.shapes[now_id];
    const bool same = before.kind == now.kind && before.name == now.name &&
                      match(before.element, now.element) && match(before.parts, now.parts) &&
                      std::ranges::equal(before.variants, now.variants,
                                         [this](const VariantShape& a, const VariantShape& b) {
                                           return a.name == b.name && match(a.payload, b.payload);
                                         });
    if (same) new_ids_[before_id] = now_id;
    return same;
  }

 private:
  bool match(std::span<const Part> before, std::span<const Part> now) {
    return std::ranges::equal(before, now, [this](const Part& a, const Part& b) {
      return a.name == b.name && match(a.shape, b.shape);
    });
  }

  const Program& before_;
  const Program& now_;
  std::span<ShapeId> new_ids_;
};

void match_persistent(const Program& before, Binding& binding) {
  // Private variables of two files may share a name; they pair up in order.
  std::multimap<std::string_view, const Global*> earlier;
  for (const Global& global : before.globals) {
    if (global.lifetime == Lifetime::Persistent) earlier.emplace(global.name, &global);
  }
  binding.new_shapes.resize(before.shapes.size());
  ShapeMatcher matcher(before, *binding.program, binding.new_shapes);
  for (const Global& global : binding.program->globals) {
    const auto found = earlier.lower_bound(global.name);
    if (global.lifetime != Lifetime::Persistent || found == earlier.end() || found->first != global.name)
      continue;
    if (matcher.match(found->second->shape, global.shape)) binding.kept.push_back({found->second, &global});
    earlier.erase(found);
  }
}

void carry_over(Heap& heap, Loaded& before, Loaded& now) {
  for (const auto& [from, to] : now.binding->kept) {
    initialise(heap, {&now.globals[to->slot]}, {&before.globals[from->slot]}, heap.shape(from->shape));
    now.globals[to->companion] = before.globals[from->companion];
  }
}

void release_globals(Heap& heap, Loaded& loaded) {
  const Program& program = *loaded.binding->program;
  for (const Global& global : program.globals) {
    heap.release({&loaded.globals[global.slot]}, heap.shape(global.shape));
    if (global.lifetime == Lifetime::Frame)
      heap.release({&loaded.globals[global.companion]}, heap.shape(global.shape));
  }
  for (const StringLiteral& literal : program.literals) heap.release(loaded.globals[literal.slot]);
}

}  // namespace

Slot atom_of(std::string_view name) { return name == kKnownAtoms[0] ? 0 : hash_text(0, name); }

const AtomEntry& Binding::atom(Slot atom) const {
  const auto found = std::ranges::lower_bound(atoms, atom, {}, &AtomEntry::atom);
  // A host may pass an atom that the program never names. It reads as `:none`, which sorts first.
  return found != atoms.end() && found->atom == atom ? *found : atoms.front();
}

std::shared_ptr<const Binding> bind_program(const Runtime& runtime, std::shared_ptr<const Program> program,
                                            Diagnostics& diagnostics) {
  const auto binding =
      std::allocate_shared<Binding>(std::pmr::polymorphic_allocator<>(runtime.memory), runtime.memory);
  binding->program = std::move(program);
  if (!bind_externs(runtime.host, *binding, diagnostics)) return nullptr;
  const Binding* before = runtime.running.binding.get();
  if (before != nullptr) match_persistent(*before->program, *binding);
  gather_atoms(before, *binding, runtime.memory);
  return binding;
}

void switch_program(Runtime& runtime) {
  Heap& heap = runtime.heap;
  if (runtime.running.binding) {
    carry_over(heap, runtime.running, runtime.next);
    release_globals(heap, runtime.running);
    heap.set_roots({});
    heap.tidy();
    heap.rename_shapes(runtime.next.binding->new_shapes);
  }
  runtime.running.binding = std::move(runtime.next.binding);
  runtime.running.globals.swap(runtime.next.globals);
  runtime.next.globals.clear();
  heap.set_shapes(runtime.program().shapes);
}

}  // namespace mote::script
