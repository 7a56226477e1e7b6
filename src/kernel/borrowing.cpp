#include "kernel/borrowing.h"

#include <algorithm>

namespace mote::kernel {
namespace {

// Kernels that set a shape or a blend know only the later choices that their program names.
bool knows_the_same_choices(const lang::Module& module, const Program& library) {
  const std::span<const std::string_view> added = module.atoms.subspan(library.atoms.size());
  return std::ranges::find_first_of(added, kLaterChoices) == added.end() || !library.translates_choices;
}

bool makes_record(const Action& action) {
  return action.kind == ActionKind::Emit || action.kind == ActionKind::Start;
}

}  // namespace

Borrowing::Borrowing(const lang::Module& module, const Program* library, const Diagnostics& diagnostics)
    : library_(library) {
  if (library == nullptr) return;
  trees_.resize(library->record_types.size());
  places_.resize(library->record_types.size());
  // The files may be in another order, but not the effects in each.
  std::unordered_map<std::string_view, uint32_t> next_in_file;
  for (uint32_t i = 0; i < library->effects.size(); ++i)
    next_in_file.try_emplace(library->effects[i].file, i);
  for (const lang::Effect* effect : module.effects) {
    if (!effect->is_lent) continue;
    const std::string_view file = diagnostics.file_name(effect->range.file);
    const uint32_t number = next_in_file[file]++;
    fits_ = number < library->effects.size() && library->effects[number].file == file;
    if (!fits_) return;
    numbers_[effect] = number;
    if (effect->body == nullptr) continue;
    const uint32_t lent = library->effects[number].body;
    fits_ = bodies_.try_emplace(effect->body, lent).first->second == lent &&
            (trees_[lent] == nullptr || trees_[lent] == effect->body) &&
            effect->body->tick_rate == library->record_types[lent].tick_rate;
    if (!fits_) return;
    trees_[lent] = effect->body;
  }
  fits_ = numbers_.size() == library->effects.size() && library->image_files.empty() &&
          module.atoms.size() >= library->atoms.size() && knows_the_same_choices(module, *library);
}

std::optional<uint32_t> Borrowing::number_of(const lang::Effect& effect) const {
  const auto found = numbers_.find(&effect);
  return found != numbers_.end() ? std::optional(found->second) : std::nullopt;
}

Body Borrowing::body_of(const lang::Effect& effect) const {
  if (const std::optional<uint32_t> number = number_of(effect))
    return {.lent = library_->effects[*number].body};
  const auto found = bodies_.find(effect.body);
  return found != bodies_.end() ? Body{.lent = found->second} : Body{effect.body};
}

const lang::Scope* Borrowing::tree_of(uint32_t lent) const { return trees_[lent]; }

std::span<const RecordType> Borrowing::types_of(uint32_t lent) const {
  const std::span<const RecordType> rest = library_->record_types.subspan(lent);
  const auto end = std::ranges::find_if(rest, [&](const RecordType& type) { return type.body != lent; });
  return {rest.begin(), end};
}

uint32_t Borrowing::moved(uint32_t type) const {
  const uint32_t body = library_->record_types[type].body;
  return places_[body] + (type - body);
}

Kernel Borrowing::moved(Kernel kernel, Arena& arena) const {
  if (std::ranges::none_of(kernel.actions, makes_record)) return kernel;
  const std::span<Action> actions = arena.copy(kernel.actions);
  for (Action& action : actions) {
    if (makes_record(action)) action.subject = moved(action.subject);
  }
  kernel.actions = actions;
  return kernel;
}

}  // namespace mote::kernel
