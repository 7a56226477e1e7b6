#include <fmt/format.h>

#include <algorithm>

#include "base/utf8.h"
#include "commands/commands.h"
#include "editing/format/format.h"
#include "input/fault.h"
#include "input/files.h"
#include "input/text.h"
#include "session/parameters.h"
#include "session/source.h"

namespace mote::tool {
namespace {

constexpr std::string_view kStarter = R"(## A spark that flies to the target and bursts there.
effect {}(tint :: color = 0x9fefff, radius = 4.0, sparks = 24) do
  emitter do
    particle do
      speed = 1.0                 # cells a tick, toward the target
      glyph = "*"
      fg = :white
      bg = tint
      bg_mix = 0.3

      once arrived do
        signal :impact
        emitter do                # starts where the spark is
          count = sparks
          particle do
            to = on_circle(pos, radius)
            speed = rand_range(0.3, 0.7)
            each do
              glyph = ramp("*+:·", journey_done)
              fg = gradient([:white, tint, brighten(tint, 0.3)], journey_done)
            end
          end
        end
      end
    end
  end
end
)";

void replace_part(std::string& copy, std::string_view original, std::string_view part,
                  const std::string& with) {
  copy.replace(static_cast<size_t>(part.data() - original.data()), part.size(), with);
}

// A variant alone would leave little to edit, so its templates come too. All get new names.
std::string renamed_copy(const Source& source, const Effect& effect, const std::string& name) {
  const std::vector<const Effect*> chain = with_templates(source, effect);
  const auto new_name = [&](size_t i) {
    return i == 0 ? name : fmt::format("_{}{}", name, i == 1 ? "" : std::to_string(i));
  };
  std::string text;
  for (size_t i = 0; i < chain.size(); ++i) {
    std::string copy(chain[i]->source);
    if (i + 1 < chain.size())
      replace_part(copy, chain[i]->source, template_in_source(*chain[i]), new_name(i + 1));
    replace_part(copy, chain[i]->source, name_in_source(*chain[i]), new_name(i));
    text += fmt::format("{}{}\n", i == 0 ? "" : "\n", trimmed(copy));
  }
  return text;
}

// Best first. A copy may lean on other parts of its source, and some of those may be private.
std::vector<std::string> drafts_from(const std::string& from, const std::string& name) {
  const What what = parse_what(from);
  const Source source = require_source(what.path);
  if (source.foreign) {
    throw file_fault(
        what.path, "this is another tool's file",
        fmt::format("`mote import {} -o {}.mote` converts it, with its images", what.path, name));
  }
  const Effect& effect = require_effect(source, what.effect);
  const std::string copy = renamed_copy(source, effect, name);
  const std::string import = fmt::format("import \"{}\"\n\n", what.path.empty() ? "std" : stem_of(what.path));
  return {copy, "import \"std\"\n\n" + copy, import + copy,
          import + variant_line(name, effect.name, effect.parameters) + "\n"};
}

}  // namespace

void new_command(const std::string& name, const std::string& from) {
  const std::string path = has_extension(name, ".mote") ? name : name + ".mote";
  std::string effect = stem_of(path);
  std::ranges::replace(effect, '-', '_');
  const std::string starter = fmt::format(kStarter, effect);
  if (!is_identifier(effect) || !load_text(path, starter).ok()) {
    throw Fault(fmt::format("`{}` cannot be an effect's name", name),
                "use letters, digits and `_`, starting with a letter, and no keyword", kExitUsage);
  }
  const std::vector<std::string> drafts = from.empty() ? std::vector{starter} : drafts_from(from, effect);
  const auto draft =
      std::ranges::find_if(drafts, [&](const std::string& text) { return load_text(path, text).ok(); });
  if (draft == drafts.end()) {
    throw Fault(fmt::format("a copy of `{}` named `{}` would not compile here", from, effect),
                "choose a name that is not taken, in the folder of any file that it comes from");
  }
  write_new_file(path, editing::format_source(path, *draft).text.value_or(*draft));
  fmt::print("Wrote {0}. To see it change as you edit: mote play {0}\n", printable(path));
}

}  // namespace mote::tool
