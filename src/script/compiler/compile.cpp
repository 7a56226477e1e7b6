#include <algorithm>

#include "base/float_mode.h"
#include "script/compiler/function_compiler.h"
#include "script/compiler/refusal.h"
#include "script/machine.h"

namespace mote::script {
namespace {

struct HookRow {
  std::string_view name;
  const Routine* Hooks::* hook;
};

constexpr std::array<HookRow, 5> kHooks{{{"main", &Hooks::main},
                                         {"on_init", &Hooks::on_init},
                                         {"on_tick", &Hooks::on_tick},
                                         {"on_draw", &Hooks::on_draw},
                                         {"on_unload", &Hooks::on_unload}}};

const HookRow* hook_of(const lang::Function& function) {
  if (function.in_prelude || function.body == nullptr) return nullptr;
  for (const HookRow& row : kHooks) {
    if (row.name == function.name) return &row;
  }
  return nullptr;
}

bool passes_to_host(TypeKind kind) {
  return kind == TypeKind::Int || kind == TypeKind::Float || kind == TypeKind::Bool ||
         kind == TypeKind::Color || kind == TypeKind::Vec2 || kind == TypeKind::String ||
         kind == TypeKind::Atom;
}

bool passes_to_host(const Signature& signature) {
  const auto all_pass = [](std::span<const TypeKind> kinds) {
    return kinds.size() <= kMostHostValues &&
           std::ranges::all_of(kinds, [](TypeKind kind) { return passes_to_host(kind); });
  };
  return all_pass(signature.parameters) && all_pass(signature.results);
}

Signature signature_of(const lang::Function& function, Arena& arena) {
  std::vector<TypeKind> parameters;
  std::vector<TypeKind> results;
  for (const lang::Variable* parameter : function.locals.first(function.parameter_count)) {
    parameters.push_back(parameter->type->kind);
  }
  if (function.result->kind == TypeKind::Tuple) {
    for (const lang::Member& member : function.result->members) results.push_back(member.type->kind);
  } else if (function.result->kind != TypeKind::Void) {
    results.push_back(function.result->kind);
  }
  return {arena.copy(parameters), arena.copy(results)};
}

void lay_out_globals(Compilation& compilation) {
  for (const lang::Variable* variable : compilation.module.variables) {
    const ShapeId shape = compilation.shapes.of(variable->type, variable->range);
    const uint32_t width = compilation.shapes[shape].width;
    const uint32_t companions = variable->lifetime == Lifetime::Frame ? width : 1;
    const uint32_t slot = compilation.take_global_slots(width + companions, variable->range);
    compilation.globals.push_back(
        {compilation.arena.text(variable->name), shape, variable->lifetime, slot, slot + width});
  }
}

std::span<const ExternUse> list_externs(Compilation& compilation) {
  std::vector<ExternUse> externs;
  for (const lang::Function* function : compilation.module.functions) {
    if (function->body != nullptr) continue;
    const Signature signature = signature_of(*function, compilation.arena);
    if (!passes_to_host(signature) || signature.results.size() > 1) {
      throw Refusal{Code::HostFunction, function->range, "the host cannot take these types",
                    "an `extern fn` takes up to 16, and gives up to one, of int, float, bool, color, vec2, "
                    "string and atom"};
    }
    if (externs.size() == UINT16_MAX)
      throw Refusal{Code::Limit, function->range, "there are more than 65535 `extern fn`s", {}};
    compilation.extern_indices[function] = static_cast<uint32_t>(externs.size());
    const std::string_view name = function->extern_name.empty() ? function->name : function->extern_name;
    externs.push_back({compilation.arena.text(name), function->range, signature});
  }
  return compilation.arena.copy(externs);
}

std::span<Routine> compile_routines(Compilation& compilation, const lang::Function& top_level) {
  compilation.routine_index(top_level);
  for (const lang::Function* function : compilation.module.functions) {
    const bool is_public = function->is_public && !function->in_prelude && function->body != nullptr;
    if (is_public || hook_of(*function) != nullptr) compilation.routine_index(*function);
  }
  // Compiling one adds those that it calls.
  std::vector<Routine> routines;
  while (routines.size() < compilation.functions.size()) {
    const lang::Function& function = *compilation.functions[routines.size()];
    Routine& routine = routines.emplace_back(FunctionCompiler(compilation).compile(function));
    routine.signature = signature_of(function, compilation.arena);
    routine.for_host = function.is_public && !function.in_prelude && passes_to_host(routine.signature);
  }
  return compilation.arena.copy(routines);
}

void link_calls(Compilation& compilation, std::span<const Routine> routines) {
  for (size_t i = 0; i < compilation.code.size(); ++i) {
    Instruction& instruction = compilation.code[i];
    if (instruction.op != Opcode::Call) continue;
    const Routine& callee = routines[instruction.k];
    instruction.b = static_cast<Register>(callee.registers);
    instruction.k = callee.steps;
    Emitter(compilation).aim(i, callee.entry);
  }
}

Hooks find_hooks(const Compilation& compilation, std::span<const Routine> routines) {
  Hooks hooks{.top_level = routines.data()};
  for (size_t i = 1; i < routines.size(); ++i) {
    const lang::Function& function = *compilation.functions[i];
    const HookRow* row = hook_of(function);
    if (row == nullptr) continue;
    const std::span<const TypeKind> parameters = routines[i].signature.parameters;
    const bool ticks = row->hook == &Hooks::on_tick;
    if (!parameters.empty() && !(ticks && parameters.size() == 1 && parameters[0] == TypeKind::Float)) {
      const std::string name(row->name);
      throw Refusal{Code::BadArguments, function.range,
                    "the host cannot call `" + name + "` with these parameters",
                    "write `def " + name + (ticks ? "(dt :: float)`" : "()`")};
    }
    hooks.*row->hook = &routines[i];
  }
  return hooks;
}

std::span<const SourceFile> keep_sources(const Program& program, Arena& arena,
                                         const Diagnostics& diagnostics) {
  std::vector<SourceFile> files;
  const auto keep = [&](Range range) {
    files.resize(std::max<size_t>(files.size(), range.file + 1));
    if (files[range.file].name.data() != nullptr) return;
    files[range.file] = {arena.text(diagnostics.file_name(range.file)),
                         arena.text(diagnostics.file_text(range.file))};
  };
  for (const Origin& origin : program.origins) {
    if (!program.sites[origin.site].in_prelude) keep(origin.range);
  }
  for (const Site& site : program.sites) {
    if (site.inlined_into != Site::kNone && !program.sites[site.inlined_into].in_prelude) keep(site.call);
  }
  for (const ExternUse& use : program.externs) keep(use.range);
  return arena.copy(files);
}

void build(Compilation& compilation, Program& program, const Diagnostics& diagnostics) {
  const lang::Type nothing{.kind = TypeKind::Void};
  const lang::Function no_statements{.result = &nothing};
  Arena& arena = program.arena;
  lay_out_globals(compilation);
  program.externs = list_externs(compilation);
  program.routines = compile_routines(
      compilation, compilation.module.top_level != nullptr ? *compilation.module.top_level : no_statements);
  link_calls(compilation, program.routines);
  program.hooks = find_hooks(compilation, program.routines);

  program.code = arena.copy(compilation.code);
  program.origins = arena.copy(compilation.origins);
  program.sites = arena.copy(compilation.sites);
  program.lane_loops = arena.copy(compilation.lane_loops);
  program.shapes = compilation.shapes.finish();
  program.globals = arena.copy(compilation.globals);
  program.literals = arena.copy(compilation.literals);
  program.global_slots = compilation.global_slots;
  std::vector<std::string_view> atoms{kKnownAtoms[0]};
  for (const std::string_view atom : compilation.module.atoms) atoms.push_back(arena.text(atom));
  program.atoms = arena.copy(atoms);
  std::vector<std::string_view> effects;
  effects.reserve(compilation.module.effects.size());
  for (const lang::Effect* effect : compilation.module.effects) effects.push_back(arena.text(effect->name));
  program.effects = arena.copy(effects);
  program.files = keep_sources(program, arena, diagnostics);
}

}  // namespace

bool has_script(const lang::Module& module) {
  return module.top_level != nullptr || !module.functions.empty();
}

std::shared_ptr<const Program> compile(const lang::Module& module, const CompileOptions& options,
                                       Memory* memory, Diagnostics& diagnostics) {
  const FloatMode mode(FloatMode::Denormals::Keep);
  const auto program = std::allocate_shared<Program>(std::pmr::polymorphic_allocator<>(memory), memory);
  try {
    Compilation compilation(module, options, program->arena);
    build(compilation, *program, diagnostics);
  } catch (Refusal& refusal) {
    diagnostics.error(refusal.code, refusal.range, std::move(refusal.message), std::move(refusal.hint));
    return nullptr;
  }
  return program;
}

}  // namespace mote::script
