// Writes docs/reference.md from the tables of fields and built-ins and from the `##` lines of the prelude and
// the library.
// With --check, it only says whether the file is current.
#include <cstdio>
#include <fstream>
#include <sstream>

#include "lang/check/type_table.h"
#include "lang/color_names.h"
#include "lang/intrinsics.h"
#include "lang/syntax/loader.h"

namespace {

using namespace mote;
using namespace mote::lang;

std::string table_row(std::initializer_list<std::string_view> entries) {
  std::string row = "|";
  for (const std::string_view entry : entries) {
    row += ' ';
    for (const char c : entry) row.append(c == '|' ? "\\" : "") += c;
    row += " |";
  }
  return row + "\n";
}

std::string code(std::string_view text) { return join({"`", text, "`"}); }

std::string_view where_word(Where where) {
  return where == Where::Both ? "both" : where == Where::Effects ? "effects" : "scripts";
}

std::string function_table(std::string_view title) {
  return join({"\n### ", title, "\n\n| function | for | what it does |\n|---|---|---|\n"});
}

std::string field_table(std::string_view title, ScopeKind owner) {
  constexpr std::array<std::string_view, 3> kAccess{"read", "set", "constant"};
  std::string text =
      join({"\n### ", title, "\n\n| field | type | access | default | meaning |\n|---|---|---|---|---|\n"});
  for (const FieldRow& field : kFields) {
    if (field.owner == owner)
      text += table_row({code(field.name), simple_type(field.type)->name,
                         kAccess[static_cast<size_t>(field.access)], field.default_text, field.help});
  }
  return text;
}

std::string builtin_table(std::string_view title, bool only_for_scripts) {
  std::string text = function_table(title);
  for (const IntrinsicRow& row : kIntrinsics) {
    if ((row.where == Where::Scripts) == only_for_scripts)
      text += table_row({code(join({row.name, row.signature})), where_word(row.where), row.help});
  }
  for (const BuiltinRow& row : kBuiltins) {
    if ((row.where == Where::Scripts) == only_for_scripts)
      text += table_row({code(join({row.name, row.signature})), where_word(row.where), row.help});
  }
  return text;
}

// Asks the checker: a function that calls it is listed in a script's Module only if scripts can run it.
bool scripts_can_call(std::string_view name, std::string_view parameters, std::string_view arguments,
                      bool in_library) {
  const std::string text = join({in_library ? "import \"std\"\n" : "", "def probe(", parameters, ") do ",
                                 name, "(", arguments, ") end"});
  Arena arena;
  Diagnostics diagnostics;
  const Module* module = check_source({"probe", text}, {}, arena, diagnostics);
  return module != nullptr && !module->functions.empty();
}

std::string_view text_of(const Syntax& syntax, const Diagnostics& files) {
  return files.file_text(syntax.range.file).substr(syntax.range.begin, syntax.range.end - syntax.range.begin);
}

std::string function_row(const Syntax& function, FileKind kind, const Names& names,
                         const Diagnostics& files) {
  const auto written = [&](const Syntax* type) { return text_of(*type, files); };
  std::string parameters;
  std::string arguments;
  for (const Syntax* parameter : function.all_but_last()) {
    const std::string_view comma = arguments.empty() ? "" : ", ";
    parameters += join({comma, names[parameter->name], ": ", written(parameter->type)});
    arguments += join({comma, names[parameter->name]});
  }
  const std::string_view name = names[function.name];
  const std::string result = function.type != nullptr ? join({" -> ", written(function.type)}) : "";
  return table_row(
      {code(join({name, "(", parameters, ")", result})),
       where_word(scripts_can_call(name, parameters, arguments, kind == FileKind::Library) ? Where::Both
                                                                                           : Where::Effects),
       function.text});
}

std::string prelude_tables() {
  const Source none;
  const Limits limits;
  Names names;
  Arena arena;
  Diagnostics files;
  Loader loader(none, limits, names, arena, arena, files);
  loader.load_prelude();
  std::string text;
  for (const ParsedFile* file : loader.files()) {
    std::string topic = file->path.substr(file->path.find('/') + 1);
    topic.resize(topic.find('.'));
    topic[0] = static_cast<char>(topic[0] - 'a' + 'A');
    text += function_table(topic);
    for (const Syntax* item : file->items) {
      if (item->form == Form::Function && !item->is_private)
        text += function_row(*item, file->kind, names, files);
    }
  }
  return text;
}

std::string template_row(const Syntax& effect, const Names& names, const Diagnostics& files) {
  std::string heading(names[effect.name]);
  if (effect.form == Form::Variant) {
    heading += join({" = ", text_of(effect[0], files)});
  } else {
    std::string parameters;
    for (const Syntax* parameter : effect.all_but_last())
      parameters += join(
          {parameters.empty() ? "" : ", ", names[parameter->name], ": ", text_of((*parameter)[0], files)});
    heading += join({"(", parameters, ")"});
  }
  return table_row(
      {code(heading), code(files.file_name(effect.range.file).substr(std::size("std"))), effect.text});
}

std::string library_tables() {
  const Source none;
  const Limits limits;
  Names names;
  Arena arena;
  Diagnostics files;
  Loader loader(none, limits, names, arena, arena, files);
  loader.load_library();
  std::string functions = function_table("Helper functions");
  std::string templates =
      "\n### Templates\n\n| template, with its defaults | file | what it shows |\n|---|---|---|\n";
  for (const ParsedFile* file : loader.files()) {
    for (const Syntax* item : file->items) {
      if (item->form == Form::Function && !item->is_private)
        functions += function_row(*item, file->kind, names, files);
      const bool is_effect = item->form == Form::Effect || item->form == Form::Variant;
      if (is_effect && names[item->name].starts_with('_')) templates += template_row(*item, names, files);
    }
  }
  return functions + templates;
}

std::string color_list() {
  constexpr size_t kNamesInLine = 8;
  std::string text;
  size_t count = 0;
  for (const NamedColor& color : named_colors())
    text += join({count++ % kNamesInLine == 0 ? "\n" : " ", "`:", color.name, "`"});
  return text + "\n";
}

std::string code_table() {
  std::string text = "| code | what is wrong |\n|---|---|\n";
  for (const CodeRow& row : std::span(kCodes).subspan(1)) text += table_row({code(row.name), row.meaning});
  return text;
}

std::string reference() {
  return "# Reference\n\n"
         "Every field, function, colour name and diagnostic code. The manuals are [language.md](language.md) "
         "for effects and\n"
         "[scripts.md](scripts.md) for scripts. The build target `reference` writes this page from the "
         "tables in\n"
         "`src/lang/` and the `##` lines in `effects/`, so edit those.\n\n"
         "## Fields\n\n"
         "A *read* field is worked out by the engine. A *constant* one is set once, directly in its "
         "block.\n" +
         field_table("Of an effect", ScopeKind::Effect) + field_table("Of an emitter", ScopeKind::Emitter) +
         field_table("Of a particle", ScopeKind::Particle) +
         "\n## Functions\n\n"
         "`f(a, b)` may also be written `a.f(b)` or `a |> f(b)`. An int serves wherever a float is wanted. "
         "`T` is any\n"
         "type, and `[]T` an array or a list of it.\n" +
         builtin_table("Basics", false) + prelude_tables() + builtin_table("Only in scripts", true) +
         "\n## The library's parts\n\n"
         "`import \"std\"` brings in these as well as the effects of the [gallery](gallery.md). A template "
         "is an\n"
         "effect for others to `start`; `mote show _halo` prints one.\n" +
         library_tables() + "\n## Colour names\n" + color_list() +
         "\n## Diagnostic codes\n\n"
         "Each error and warning has one, in `mote_diagnostic`, in `mote check --json` and in editors. A "
         "code's name\n"
         "never changes, though a message's wording may. Later versions may add codes.\n\n" +
         code_table();
}

}  // namespace

int main(int count, char** arguments) {
  const bool only_check = count == 3 && std::string_view(arguments[1]) == "--check";
  if (count != 2 && !only_check) {
    std::fputs("usage: write_reference [--check] FILE\n", stderr);
    return 2;
  }
  const char* path = arguments[count - 1];
  if (!only_check) return (std::ofstream(path, std::ios::binary) << reference()).flush() ? 0 : 1;
  std::stringstream present;
  present << std::ifstream(path).rdbuf();
  if (present.str() == reference()) return 0;
  std::fprintf(stderr, "%s is out of date: build the target `reference`\n", path);
  return 1;
}
