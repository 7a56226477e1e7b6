#include "kernel/compile.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "base/float_mode.h"
#include "base/sorting.h"
#include "base/utf8.h"
#include "kernel/borrowing.h"
#include "kernel/looping.h"
#include "kernel/lower_particle.h"
#include "kernel/lower_record.h"
#include "kernel/walk.h"
#include "kernel/word_names.h"

namespace mote::kernel {
namespace {

bool is_tethered(const lang::Scope& emitter) {
  return emitter.parent->kind == lang::ScopeKind::Particle &&
         (!emitter.made_in_trigger || emitter.reads(lang::Field::ParentAlive));
}

// Its place is the origin's, or one that its triggers keep working out from the origin.
bool goes_with_origin(const lang::Scope& emitter) {
  if (emitter.parent->kind != lang::ScopeKind::Effect) return false;
  bool reads_origin = false;
  for (const lang::Trigger& trigger : emitter.triggers) {
    walk(*trigger.body, [&](const lang::Node& node) {
      reads_origin |= node.kind == lang::NodeKind::Field && node.field == lang::Field::Origin;
      return true;
    });
  }
  return !emitter.assigns(lang::Field::EmitterPos) ||
         (emitter.trigger_assigns(lang::Field::EmitterPos) && reads_origin);
}

class ProgramBuilder {
 public:
  ProgramBuilder(const lang::Module& module, const CompileOptions& options, Program& program,
                 Diagnostics& diagnostics)
      : unit_(module, options, program.arena),
        program_(program),
        diagnostics_(diagnostics),
        library_(options.library.get()),
        borrowing_(module, library_, diagnostics) {}

  // False after an error, or if the library does not fit.
  bool run() {
    if (!borrowing_.fits()) return false;
    if (library_ != nullptr) make_room_for_library();
    const std::vector<Body> bodies = starters_first();
    if (!for_all(bodies, [&](Body body) { lay_out(body); })) return false;
    if (!for_all(unit_.module.effects, [&](const lang::Effect* effect) { work_out_defaults(*effect); }))
      return false;
    if (!agrees_with_library_ || !for_all(bodies, [&](Body body) { lower(body); })) return false;

    order_drawing();
    for (auto body = bodies.rbegin(); body != bodies.rend(); ++body) {
      if (body->own != nullptr) inherit_takes(*body->own);
    }
    program_.translates_choices = unit_.translates_choices;
    Arena& arena = program_.arena;
    program_.record_types = arena.copy(record_types_);
    program_.particle_types = arena.copy(particle_types_);
    program_.image_files = arena.copy(image_files_);
    program_.lowered_nodes = unit_.steps;
    program_.glyphs = arena.copy(unit_.glyphs);
    const std::span<std::string_view> atoms = arena.copy(unit_.module.atoms);
    for (std::string_view& atom : atoms) atom = arena.text(atom);
    program_.atoms = atoms;
    describe_effects();
    return true;
  }

 private:
  void make_room_for_library() {
    constexpr size_t kUsualOwnTypes = 64;
    unit_.glyphs.assign(library_->glyphs.begin(), library_->glyphs.end());
    record_types_.reserve(library_->record_types.size() + kUsualOwnTypes);
    particle_types_.reserve(library_->particle_types.size() + kUsualOwnTypes);
  }

  std::vector<Body> started_by(Body body) {
    std::vector<Body> bodies;
    if (body.own != nullptr) {
      for (const lang::Started* started : starts_.of(*body.own).started)
        bodies.push_back(borrowing_.body_of(*started->effect));
    } else {
      for (const uint32_t lent : library_->record_types[body.lent].starts) bodies.push_back({.lent = lent});
    }
    return bodies;
  }

  // Each body once, and before all that it starts.
  std::vector<Body> starters_first() {
    struct Visit {
      Body body;
      std::vector<Body> next;
    };
    std::vector<Body> order;
    std::set<Body> seen;
    std::vector<Visit> path(1);
    for (const lang::Effect* effect : unit_.module.effects)
      path[0].next.push_back(borrowing_.body_of(*effect));
    while (path.size() > 1 || !path[0].next.empty()) {
      if (path.back().next.empty()) {
        order.push_back(path.back().body);
        path.pop_back();
        continue;
      }
      const Body body = path.back().next.back();
      path.back().next.pop_back();
      if (seen.insert(body).second) path.push_back({body, started_by(body)});
    }
    std::reverse(order.begin(), order.end());
    return order;
  }

  uint32_t type_of(Body body) const {
    return body.own != nullptr ? unit_.layouts.at(body.own).type : borrowing_.moved(body.lent);
  }

  // An error ends the work on one item, and the others still get theirs.
  template <class Items, class Work>
  bool for_all(const Items& items, Work work) {
    for (const auto& item : items) {
      try {
        work(item);
      } catch (const LoweringError& error) {
        diagnostics_.error(error.code, error.range, error.message, error.hint);
        const bool spent = unit_.steps > kMostProgramSteps || unit_.instructions > kMostProgramInstructions;
        if (spent || diagnostics_.error_count() >= Diagnostics::kMostShown) break;
      }
    }
    return !diagnostics_.failed();
  }

  void lay_out(Body body) {
    if (body.own != nullptr) return for_each_scope(*body.own, [&](const auto& scope) { lay_out(scope); });
    const auto number = static_cast<uint32_t>(record_types_.size());
    const std::span<const RecordType> types = borrowing_.types_of(body.lent);
    borrowing_.place(body.lent, number);
    record_types_.insert(record_types_.end(), types.begin(), types.end());
    // Its variants and its starters need to know where its parameters are.
    if (const lang::Scope* tree = borrowing_.tree_of(body.lent)) {
      RecordType again;
      ScopeLayout& layout = unit_.layouts[tree] = lay_out_record(unit_, *tree, again);
      layout.type = number;
      agrees_with_library_ &= again.words == types[0].words;
    }
  }

  void lay_out(const lang::Scope& scope) {
    if (scope.kind == lang::ScopeKind::Particle) return;
    RecordType type{.is_emitter = scope.kind == lang::ScopeKind::Emitter, .tick_rate = scope.tick_rate};
    const auto number = static_cast<uint32_t>(record_types_.size());
    type.body = type.is_emitter ? record_types_.back().body : number;
    if (type.is_emitter) {
      const lang::ScopeKind maker = scope.parent->kind;
      if (maker == lang::ScopeKind::Effect) type.follows = Follows::Origin;
      if (maker == lang::ScopeKind::Particle && !scope.made_in_trigger) type.follows = Follows::Particle;
      type.ends_with_particle =
          type.follows == Follows::Particle && !scope.assigns(lang::Field::EmitterLifetime);
      type.tethered = is_tethered(scope);
      type.made_by_emitter = maker == lang::ScopeKind::Emitter;
      type.carries = std::ranges::any_of(
          scope.particles, [](const lang::Scope* block) { return block->assigns(lang::Field::Attached); });
      type.follows_when_done = type.carries || scope.reads(lang::Field::ParentAlive);
    }
    record_types_.push_back(type);
    ScopeLayout& layout = unit_.layouts[&scope] = lay_out_record(unit_, scope, record_types_.back());
    layout.type = number;
  }

  void work_out_defaults(const lang::Effect& effect) {
    const std::optional<uint32_t> lent = borrowing_.number_of(effect);
    unit_.defaults[&effect] =
        lent ? library_->defaults[*lent] : program_.arena.copy(evaluate_defaults(unit_, effect));
    if (!lent || effect.body == nullptr) return;
    const EffectInfo& info = library_->effects[*lent];
    size_t words = 0;
    for (size_t i = 0; i < effect.defaults.size(); ++i) words += width_of(*effect.body->variables[i]->type);
    agrees_with_library_ &= words == library_->defaults[*lent].size();
    unit_.takes[effect.body] = {info.takes_path, info.takes_area, info.takes_text};
  }

  void lower(Body body) {
    const uint32_t number = type_of(body);
    if (body.own != nullptr) {
      for_each_scope(*body.own, [&](const auto& scope) { lower(scope); });
    } else {
      for (size_t i = 0; i < borrowing_.types_of(body.lent).size(); ++i)
        adopt(record_types_[number + i], number);
    }
    std::vector<uint32_t> starts;
    for (const Body started : started_by(body)) starts.push_back(type_of(started));
    record_types_[number].starts = program_.arena.copy(starts);
  }

  // `type` is a copy of the library's.
  void adopt(RecordType& type, uint32_t body) {
    const auto blocks = library_->particle_types.subspan(type.first_particle, type.particle_types);
    type.body = body;
    type.first_particle = static_cast<uint32_t>(particle_types_.size());
    for (Kernel* kernel : {&type.setup, &type.amount, &type.tick})
      *kernel = borrowing_.moved(*kernel, program_.arena);
    if (unit_.options.names_words) {
      type.name = name_of(type);
      if (type.is_emitter) type.parent = borrowing_.moved(type.parent);
    }
    for (const ParticleType& block : blocks) {
      ParticleType& particle = particle_types_.emplace_back(block);
      particle.body = body;
      for (Kernel* kernel : {&particle.birth, &particle.update, &particle.death})
        *kernel = borrowing_.moved(*kernel, program_.arena);
    }
  }

  void lower(const lang::Scope& scope) {
    if (scope.kind == lang::ScopeKind::Particle) return;
    RecordType& type = record_types_[unit_.layouts.at(&scope).type];
    lower_record(unit_, scope, type);
    type.first_particle = static_cast<uint32_t>(particle_types_.size());
    type.particle_types = static_cast<uint32_t>(scope.particles.size());
    if (!type.is_emitter) effect_name_ = program_.arena.text(scope.name);
    type.effect = effect_name_;
    if (unit_.options.names_words) name_record(scope, type);
    for (const lang::Scope* block : scope.particles) {
      const bool tethered = std::any_of(block->emitters.begin(), block->emitters.end(),
                                        [](const lang::Scope* emitter) { return is_tethered(*emitter); });
      ParticleType& particle = particle_types_.emplace_back(lower_particle(unit_, *block, tethered));
      particle.effect = effect_name_;
      particle.line = diagnostics_.line_of(block->range);
      particle.offset = block->range.begin;
      particle.body = type.body;
      particle.rides = block->assigns(lang::Field::Attached) && goes_with_origin(scope);
      if (block->image != nullptr) particle.image = describe_image(*block->image);
    }
  }

  std::string_view name_of(const RecordType& type) {
    return type_names_.add(std::string(type.effect).append(type.is_emitter ? " emitter" : ""));
  }

  void name_record(const lang::Scope& scope, RecordType& type) {
    type.name = name_of(type);
    type.named_words = name_variables(scope, unit_.layouts.at(&scope), program_.arena);
    if (!type.is_emitter) return;
    const bool by_particle = scope.parent->kind == lang::ScopeKind::Particle;
    type.parent = unit_.layouts.at(by_particle ? scope.parent->parent : scope.parent).type;
  }

  const Image* describe_image(const lang::Image& named) {
    Arena& arena = program_.arena;
    Image& image =
        arena.array<Image>(1)[0] = {.file = arena.text(named.file),
                                    .stock = named.stock,
                                    .region = {named.x, named.y, named.width, named.height},
                                    .columns = named.columns,
                                    .rows = named.rows,
                                    .smooth = named.smooth,
                                    .named_in = arena.text(diagnostics_.file_name(named.range.file)),
                                    .line = diagnostics_.line_of(named.range)};
    if (image.file.empty()) return &image;
    const auto known = std::ranges::find(image_files_, image.file, &Image::file);
    image.file_number = static_cast<uint32_t>(known - image_files_.begin());
    if (known != image_files_.end()) return &image;
    if (image_files_.size() == kMostImageFiles) {
      throw LoweringError{Code::Limit, named.range,
                          "a source can name at most " + std::to_string(kMostImageFiles) + " image files",
                          "put several in one, and choose with `image.corner` and `image.size`"};
    }
    image_files_.push_back(&image);
    return &image;
  }

  // Those that it starts have inherited theirs already.
  void inherit_takes(const lang::Scope& body) {
    Takes takes = unit_.takes[&body];
    for (const lang::Started* started : starts_.of(body).started) {
      const Takes more = unit_.takes[started->effect->body];
      takes = {takes.path || more.path, takes.area || more.area, takes.text || more.text};
    }
    unit_.takes[&body] = takes;
  }

  void order_drawing() {
    std::vector<size_t> written_at(record_types_.size(), SIZE_MAX);
    for (size_t i = unit_.module.effects.size(); i-- > 0;) {
      const lang::Effect& effect = *unit_.module.effects[i];
      const uint32_t body = type_of(borrowing_.body_of(effect));
      if (effect.name == record_types_[body].effect) written_at[body] = i;
    }
    const auto height = [&](uint32_t type) {
      return std::tuple(written_at[particle_types_[type].body], particle_types_[type].offset, type);
    };
    std::vector<uint32_t> order(particle_types_.size());
    std::iota(order.begin(), order.end(), 0U);
    sort_few(order.begin(), order.end(), [&](uint32_t a, uint32_t b) { return height(a) < height(b); });
    for (uint32_t i = 0; i < order.size(); ++i) particle_types_[order[i]].height = i;
  }

  void describe_effects() {
    Arena& arena = program_.arena;
    const auto& effects = unit_.module.effects;
    const std::span<EffectInfo> infos = arena.array<EffectInfo>(effects.size());
    const auto defaults = arena.array<std::span<const uint32_t>>(effects.size());
    LoopFinder loop_finder(starts_, kMostProgramSteps);
    for (size_t i = 0; i < effects.size(); ++i) {
      const lang::Effect& effect = *effects[i];
      const Range range = effect.range;
      defaults[i] = unit_.defaults.at(&effect);
      if (const std::optional<uint32_t> lent = borrowing_.number_of(effect)) {
        infos[i] = library_->effects[*lent];
        infos[i].name = arena.text(effect.name);
        infos[i].imported = true;
        infos[i].body = borrowing_.moved(infos[i].body);
        continue;
      }
      infos[i] = {.name = arena.text(effect.name),
                  .description = arena.text(effect.description),
                  .file = arena.text(diagnostics_.file_name(range.file)),
                  .source = arena.text(
                      diagnostics_.file_text(range.file).substr(range.begin, range.end - range.begin)),
                  .parameters = describe_parameters(effect, defaults[i].data()),
                  .tick_rate = effect.body->tick_rate,
                  .space = effect.body->space,
                  .looping = loop_finder.loops(effect),
                  .imported = effect.imported,
                  .takes_path = unit_.takes[effect.body].path,
                  .takes_area = unit_.takes[effect.body].area,
                  .takes_text = unit_.takes[effect.body].text,
                  .body = unit_.layouts.at(effect.body).type};
    }
    program_.effects = infos;
    program_.defaults = defaults;
  }

  std::span<const Parameter> describe_parameters(const lang::Effect& effect, const uint32_t* words) {
    const std::span<Parameter> parameters = program_.arena.array<Parameter>(effect.defaults.size());
    for (size_t i = 0; i < parameters.size(); ++i) {
      const lang::Variable& variable = *effect.body->variables[i];
      parameters[i] = {program_.arena.text(variable.name), describe_value(*variable.type, words)};
      words += width_of(*variable.type);
    }
    return parameters;
  }

  Value describe_value(const lang::Type& type, const uint32_t* words) {
    Value value = value_of_words(program_, type.kind, words);
    if (type.kind == lang::TypeKind::Glyphs) value.text = text_of_glyphs(words[0]);
    if (type.by_handle) {
      value.element = type.element->kind;
      value.items = program_.glyphs.subspan(words[0] + 1, program_.glyphs[words[0]]);
    }
    return value;
  }

  std::string_view text_of_glyphs(uint32_t list) {
    const auto [entry, is_new] = glyph_texts_.try_emplace(list);
    if (is_new) {
      std::string text;
      for (const uint32_t glyph : program_.glyphs.subspan(list + 1, program_.glyphs[list]))
        append_utf8(text, glyph);
      entry->second = program_.arena.text(text);
    }
    return entry->second;
  }

  Unit unit_;
  Program& program_;
  Diagnostics& diagnostics_;
  const Program* library_;
  Borrowing borrowing_;
  Starts starts_;
  bool agrees_with_library_ = true;
  std::vector<RecordType> record_types_;
  std::vector<ParticleType> particle_types_;
  std::unordered_map<uint32_t, std::string_view> glyph_texts_;
  std::vector<const Image*> image_files_;
  std::string_view effect_name_;
  UniqueNames type_names_{program_.arena};
};

}  // namespace

std::shared_ptr<const Program> compile(const lang::Module& module, const CompileOptions& options,
                                       Memory* memory, Diagnostics& diagnostics) {
  const FloatMode mode;
  auto program = std::allocate_shared<Program>(std::pmr::polymorphic_allocator<Program>(memory), memory);
  program->interpolates = options.interpolate;
  program->lender = options.library;
  return ProgramBuilder(module, options, *program, diagnostics).run() ? program : nullptr;
}

std::span<const EffectInfo> effects_of(const Program& program) { return program.effects; }

Atom find_atom(const Program& program, std::string_view name) {
  const auto found = std::find(program.atoms.begin(), program.atoms.end(), name);
  return found == program.atoms.end() ? Atom::None : static_cast<Atom>(found - program.atoms.begin());
}

Value value_of_words(const Program& program, lang::TypeKind type, const uint32_t* words) {
  Value value{.type = type, .text = ""};
  switch (type) {
    case lang::TypeKind::Float: value.real = std::bit_cast<float>(words[0]); break;
    case lang::TypeKind::Bool: value.integer = words[0] != 0 ? 1 : 0; break;
    case lang::TypeKind::Color: value.color = words[0]; break;
    case lang::TypeKind::Vec2:
      value.vec2 = {std::bit_cast<float>(words[0]), std::bit_cast<float>(words[1])};
      break;
    case lang::TypeKind::Atom: value.text = program.atoms[words[0]]; break;
    case lang::TypeKind::Glyphs:
    case lang::TypeKind::Array: break;
    default: value.integer = static_cast<int32_t>(words[0]);
  }
  return value;
}

}  // namespace mote::kernel
