// Functions that were meant to be the host's hooks, and so never run.
#include <algorithm>

#include "base/ascii.h"
#include "lang/check/hints.h"
#include "lang/check/lints/lints.h"
#include "lang/check/names/definitions.h"
#include "lang/check/reports.h"

namespace mote::lang {
namespace {

struct Hook {
  Name name;
  std::string_view letters;
  std::string_view other_engines_letters;
};

constexpr std::array kHooks{Hook{Name::OnInit, "oninit", "onstart"}, Hook{Name::OnTick, "ontick", "onupdate"},
                            Hook{Name::OnDraw, "ondraw", "onrender"},
                            Hook{Name::OnUnload, "onunload", "onunload"}};

// In lower case, with no underscores.
std::string letters_of(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase(letters, '_');
  return letters;
}

// Stricter than a Suggester, since a host may call an `on_click` or an `on_drop` by name.
bool is_within_one_slip(std::string_view a, std::string_view b) {
  for (; !a.empty() && !b.empty() && a.front() == b.front(); b.remove_prefix(1)) a.remove_prefix(1);
  for (; !a.empty() && !b.empty() && a.back() == b.back(); b.remove_suffix(1)) a.remove_suffix(1);
  const bool swapped = a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0];
  return swapped || std::max(a.size(), b.size()) <= 1;
}

bool is_own_function(const Definition& definition) {
  return definition.syntax->form == Form::Function && definition.file->kind == FileKind::Root;
}

bool is_called(const Definition& function) {
  const auto [in_script, in_effect] = function.by_dialect;
  return in_effect != nullptr || (in_script != nullptr && !in_script->callers.empty());
}

}  // namespace

void Lints::advise_on_hooks() {
  const auto is_defined = [&](Name name) {
    const Definition* definition = definitions_.meanings(name).definitions;
    while (definition != nullptr && !is_own_function(*definition)) definition = definition->next;
    return definition != nullptr;
  };
  for (const Definition* function : definitions_.all()) {
    if (!is_own_function(*function) || is_called(*function)) continue;
    const std::string letters = letters_of(names_[function->name]);
    for (const Hook& hook : kHooks) {
      const bool is_near = letters == hook.other_engines_letters || is_within_one_slip(letters, hook.letters);
      if (!is_near || is_defined(hook.name)) continue;
      reports_.warning(Code::NeverRuns, name_range(*function->syntax),
                       join({"`", names_[function->name], "` is not a hook, and nothing here calls it"}),
                       did_you_mean(name_range(*function->syntax), std::string(names_[hook.name])));
    }
  }
}

}  // namespace mote::lang
