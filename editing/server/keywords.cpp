#include "editing/server/keywords.h"

namespace mote::editing::lsp {
namespace {

constexpr unsigned kInScript = kInFile | kInFunction;
constexpr unsigned kWithTriggers = kInEmitter | kInParticle;
constexpr unsigned kInAnyOfEffect = kInEffect | kWithTriggers | kInTrigger;
constexpr unsigned kInCode = kInScript | kInAnyOfEffect;

// clang-format off
constexpr Keyword kKeywords[] = {
  {"effect", kInFile, "effect ${1:name} do\n\temitter do\n\t\tparticle do\n\t\t\t${0:glyph = \"*\"}\n\t\tend\n\tend\nend", "Defines an effect, which is played from an origin to a target. `effect NAME = OTHER(name: value)` is another effect with new defaults."},
  {"particle", kInEmitter, "particle do\n\t$0\nend", "A kind of particle that the emitter spawns. Its plain statements run at each one's birth."},
  {"emitter", kInAnyOfEffect, "emitter do\n\t$0\nend", "Spawns particles for `lifetime` ticks: `count` on every `every`th, or by `rate` or `spacing`."},
  {"each", kWithTriggers, "each do\n\t$0\nend", "A trigger that runs every tick."},
  {"when", kWithTriggers, "when ${1:condition} do\n\t$0\nend", "A trigger that runs while its condition holds. In a `case`, it opens an arm."},
  {"once", kWithTriggers, "once ${1:condition} do\n\t$0\nend", "A trigger that runs the first time that its condition holds."},
  {"on death", kWithTriggers, "on death do\n\t$0\nend", "A trigger that runs on the tick of death, unless the host killed the effect."},
  {"start", kInAnyOfEffect, "", "Plays another effect as a part of this one. Besides its parameters it takes `origin:`, `target:` and `delay:`."},
  {"shared", kInEffect | kInEmitter, "shared ${1:name} = ${0:0}", "A variable that everything inside may change. Readers see a write on the next tick."},
  {"signal", kInTrigger | kWithTriggers, "signal :${0:name}", "Sends the host an event with the place where it happened, and a number if one follows a comma."},
  {"die", kInTrigger, "", "Ends the particle or emitter in this tick. The statements after it still run."},
  {"import", kInFile, "import \"$0\"", "Brings in the public names of a file beside this one or in the library. `import \"std\"` brings in the whole library."},
  {"def", kInFile, "def ${1:name}($2) do\n\t$0\nend", "Defines a function that importers and the host can see. It gives its last expression."},
  {"defp", kInFile, "defp ${1:name}($2) do\n\t$0\nend", "Defines a function that only this file can see."},
  {"defstruct", kInFile, "defstruct ${1:Name} do\n\t${2:field} :: ${0:float}\nend", "Defines a value with named fields."},
  {"enum", kInFile, "enum ${1:Name} { $0 }", "Defines a value that is one of several variants."},
  {"extern fn", kInFile, "extern fn ${1:name}($2) -> ${0:void}", "Declares a function that the host registers."},
  {"if", kInCode | kAsValue, "if ${1:condition} do $0 end", "Runs its first part if the condition holds, and otherwise its `else`. It can give a value."},
  {"case", kInCode | kAsValue, "case ${1:value} do\n\twhen ${2:pattern} -> $0\nend", "Takes the first arm whose pattern fits the value. `_` fits any."},
  {"match", 0, "", "Another spelling of `case`."},
  {"for", kInCode, "for ${1:i} in ${2:0}..${3:4} do\n\t$0\nend", "Counts through `a..b`, which stops before `b`, or goes through a list. In an effect the range is constant."},
  {"while", kInScript, "while ${1:condition} do\n\t$0\nend", "Repeats while the condition holds. Scripts only."},
  {"return", kInFunction, "", "Leaves the function, with the values that follow."},
  {"break", kInCode, "", "Leaves the loop."},
  {"continue", kInCode, "", "Goes on to the loop's next pass."},
  {"do", kAfterValue, "", ""},
  {"end", kInCode | kInStruct | kAfterValue, "", ""},
  {"else", kInCode | kAfterValue, "", ""},
  {"and", kAfterValue, "", "Whether both hold."},
  {"or", kAfterValue, "", "Whether either holds."},
  {"in", kAfterValue, "", ""},
  {"then", kAfterValue, "", "Starts the next effect when the one before it has ended."},
  {"with", kAfterValue, "with { $0 }", "A copy of a struct with some fields changed."},
  {"true", kAsValue, "", ""},
  {"false", kAsValue, "", ""},
  {"not", kAsValue, "", "Whether it does not hold."},
  {"frame", kAsType, "", "A lifetime: until the tick has been drawn."},
  {"script", kAsType, "", "A lifetime: until a reload."},
  {"persistent", kAsType, "", "A lifetime: until the world ends, through reloads."},
};
// clang-format on

}  // namespace

std::span<const Keyword> keywords() { return kKeywords; }

const Keyword* keyword_with(std::string_view word) {
  for (const Keyword& keyword : kKeywords) {
    const size_t space = keyword.words.find(' ');
    if (keyword.words.substr(0, space) == word || keyword.words.substr(space + 1) == word) return &keyword;
  }
  return nullptr;
}

}  // namespace mote::editing::lsp
