#include "lang/library_names.h"

#include "lang/embedded.h"

namespace mote::lang {
namespace {

constexpr std::string_view kEffectOpener = "\neffect ";
constexpr std::string_view kFunctionOpener = "\ndef ";

// The library's definitions all start a line, so they can be found with no parsing.
template <class Visit>
void for_each_name_after(std::string_view opener, Visit visit) {
  for (const EmbeddedFile& file : library_files()) {
    std::string_view rest = file.text;
    for (size_t at = rest.find(opener); at != std::string_view::npos; at = rest.find(opener)) {
      rest.remove_prefix(at + opener.size());
      visit(rest.substr(0, rest.find_first_of(" (")));
    }
  }
}

bool has_name_after(std::string_view opener, std::string_view wanted) {
  bool found = false;
  for_each_name_after(opener, [&](std::string_view name) { found |= name == wanted; });
  return found;
}

}  // namespace

bool library_has_effect(std::string_view name) { return has_name_after(kEffectOpener, name); }
bool library_has_function(std::string_view name) { return has_name_after(kFunctionOpener, name); }

void suggest_library_effects(Suggester& suggester) {
  for_each_name_after(kEffectOpener, [&](std::string_view name) {
    if (!name.starts_with('_')) suggester.consider(name);
  });
}

}  // namespace mote::lang
