#include "editing/server/help.h"

#include <algorithm>

#include "base/utf8.h"
#include "editing/server/colors.h"
#include "editing/server/cursor.h"
#include "editing/server/keywords.h"
#include "editing/server/uri.h"
#include "kernel/program.h"

namespace mote::editing::lsp {
namespace {

// The length of the `code` that `text` starts with, or 0. Longer runs of backquotes pair up otherwise.
size_t code_span_length(std::string_view text) {
  const size_t end = text.starts_with('`') ? text.find_first_of("`\n", 1) : std::string_view::npos;
  const bool is_closed = end != std::string_view::npos && end > 1 && text[end] == '`';
  return is_closed && !text.substr(end + 1).starts_with('`') ? end + 1 : 0;
}

std::string escaped_for_markdown(std::string_view prose) {
  std::string text;
  while (!prose.empty()) {
    const size_t code = code_span_length(prose);
    if (code == 0 && std::string_view("\\`*[<&#~").find(prose[0]) != std::string_view::npos) text += '\\';
    text += prose.substr(0, std::max<size_t>(code, 1));
    prose.remove_prefix(std::max<size_t>(code, 1));
  }
  return text;
}

void add_paragraph(std::string& prose, std::string_view paragraph) {
  if (!prose.empty() && !paragraph.empty()) prose += "\n\n";
  prose += paragraph;
}

std::string printable_lines(std::string_view text) {
  std::string safe;
  for (size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1))
    safe += printable(text.substr(0, end)) + '\n';
  return safe + printable(text);
}

std::string counted(size_t count, std::string_view noun) {
  return (std::to_string(count) + " ").append(noun).append(count == 1 ? "" : "s");
}

const kernel::ParticleType* compiled_type(Program& program, const lang::Block& particle) {
  const lang::Block* outermost = &particle;
  while (outermost->parent) outermost = program.parent_of(*outermost);
  const kernel::Program* compiled = program.compiled();
  if (compiled == nullptr || !outermost->symbol) return nullptr;
  for (const kernel::EffectInfo& effect : compiled->effects) {
    if (effect.imported || effect.name != program.symbol(*outermost->symbol).name) continue;
    for (const kernel::ParticleType& type : compiled->particle_types) {
      if (type.body == effect.body && type.offset == particle.range.begin) return &type;
    }
  }
  return nullptr;
}

// The figures of `mote bench --profile`.
std::string cost_of(Program& program, const lang::Block& particle) {
  const kernel::ParticleType* type = compiled_type(program, particle);
  if (type == nullptr)
    return program.compiled() == nullptr ? "Its cost shows once the file has no errors." : "";
  std::string text = "Each costs " + counted(type->update.code.size(), "operation") + " a tick and " +
                     counted(type->columns.size() * sizeof(uint32_t), "byte") + ". Its birth takes " +
                     counted(type->birth.code.size(), "operation");
  if (!type->death.empty()) text += ", and its death " + std::to_string(type->death.code.size());
  text += ".\n\nStored:";
  for (const std::string_view& column : type->columns)
    text.append(&column == type->columns.data() ? " `" : ", `").append(column) += '`';
  return text + ".";
}

std::optional<Hover> hover_on_keyword(Program& program, int index) {
  const Tokens& tokens = program.tokens();
  const Keyword* keyword =
      tokens.is(index, lang::TokenKind::Word) ? keyword_with(tokens.text_of(index)) : nullptr;
  if (keyword == nullptr || keyword->help.empty()) return std::nullopt;
  Hover hover{program.text().span_of(tokens[index].begin, tokens[index].end),
              {std::string(keyword->words), ""}};
  const lang::Block* block = program.analysis().block_at(tokens[index].end);
  if (block != nullptr && block->kind == lang::BlockKind::Particle &&
      block->range.begin == tokens[index].begin)
    hover.help.prose = cost_of(program, *block);
  add_paragraph(hover.help.prose, keyword->help);
  return hover;
}

// What a variable is, which its signature does not say.
std::string role_of(const Program& program, const lang::Symbol& symbol) {
  using enum lang::SymbolKind;
  if (symbol.origin == lang::Origin::BuiltIn) return "";
  if (symbol.kind == Parameter && symbol.container) {
    const std::string type = symbol.type.empty() ? "" : ", of type `" + symbol.type + "`";
    return "A parameter of `" + program.symbol(*symbol.container).name + "`" + type + ".";
  }
  if (symbol.kind == OwnField) return "Not built in: its block keeps it from tick to tick.";
  return symbol.kind == Shared ? "A write shows on the next tick." : "";
}

Help help_for_occurrence(Program& program, const lang::Occurrence& occurrence) {
  const lang::Symbol& symbol = program.symbol(occurrence.symbol);
  Help help = help_for(symbol);
  add_paragraph(help.prose, role_of(program, symbol));
  if (symbol.kind == lang::SymbolKind::Atom) {
    const Expected expected =
        expected_after(program, program.tokens().at(occurrence.range.begin) - 1, occurrence.range.begin);
    if (expected.field)
      help.prose = "A choice of `" + std::string(row(*expected.field).name) + "`. " +
                   std::string(row(*expected.field).help);
  }
  if (symbol.definition && !program.in_root(*symbol.definition) && symbol.origin != lang::Origin::Prelude) {
    const std::string& path = program.file(symbol.definition->file).path;
    const std::string name = printable(path.substr(folder_part(path).size()));
    add_paragraph(help.prose,
                  (symbol.origin == lang::Origin::Library ? "From the library's `" : "From `") + name + "`.");
  }
  return help;
}

Signature signature_of(const Program& program, const lang::Symbol& callee, const lang::CallPlace& call) {
  Signature signature{.help = help_for(callee), .active = call.argument};
  const std::string& code = signature.help.code;
  size_t searched = code.find_first_of("({");
  for (const std::string& argument : callee.arguments) {
    const std::string shown = printable(argument);
    const size_t begin = code.find(shown, searched);
    if (begin == std::string::npos) break;
    searched = begin + shown.size();
    signature.parameters.push_back({static_cast<uint32_t>(begin), static_cast<uint32_t>(searched)});
  }
  if (call.labels.empty()) return signature;
  const auto is_named = [&](const std::string& argument) {
    return argument.substr(0, argument.find_first_of(" :=")) == call.label;
  };
  signature.active =
      static_cast<uint32_t>(std::ranges::find_if(callee.arguments, is_named) - callee.arguments.begin());
  for (const lang::SymbolId label : call.labels) {
    const lang::Symbol& parameter = program.symbol(label);
    if (parameter.name == call.label && parameter.origin == lang::Origin::BuiltIn)
      add_paragraph(signature.help.prose, "`" + parameter.name + ":` " + parameter.doc);
  }
  return signature;
}

}  // namespace

std::string Help::as_markdown() const {
  std::string text = code.empty() ? "" : "```mote\n" + code + "\n```";
  add_paragraph(text, escaped_for_markdown(prose));
  return text;
}

std::string Help::as_plain_text() const {
  std::string text = code;
  add_paragraph(text, prose);
  return text;
}

Help help_for(const lang::Symbol& symbol) {
  if (symbol.field) return {symbol.signature, help_for(row(*symbol.field)).prose};
  return {printable(symbol.signature.empty() ? symbol.name : symbol.signature), printable_lines(symbol.doc)};
}

Help help_for(const lang::FieldRow& field) {
  constexpr std::string_view kOwners[] = {"An effect's field", "An emitter's field", "A particle's field"};
  std::string facts(kOwners[static_cast<size_t>(field.owner)]);
  if (field.access == lang::Access::Read) facts += ", which the engine works out";
  if (field.access == lang::Access::Constant) facts += ", set once to a constant";
  if (!field.default_text.empty()) {
    const std::string_view quote =
        field.default_text.find_first_of(' ') < field.default_text.find('(') ? "" : "`";
    facts.append(". Default: ").append(quote).append(field.default_text).append(quote);
  }
  Help help{std::string(field.name), std::string(field.help)};
  add_paragraph(help.prose, facts + ".");
  return help;
}

std::optional<Hover> hover_at(Program& program, uint32_t offset) {
  const lang::Analysis& analysis = program.analysis();
  for (const lang::ColorLiteral& literal : analysis.colors) {
    if (literal.range.begin <= offset && offset <= literal.range.end)
      return Hover{program.span_of(literal.range), {describe_color(literal.color), ""}};
  }
  const int token = program.tokens().at(offset);
  const bool on_colon =
      program.tokens().is(token, lang::TokenKind::Atom) && program.tokens()[token].begin == offset;
  if (const lang::Occurrence* occurrence = analysis.occurrence_at(on_colon ? offset + 1 : offset))
    return Hover{program.span_of(occurrence->range), help_for_occurrence(program, *occurrence)};
  return hover_on_keyword(program, token);
}

std::optional<Signatures> signatures_at(Program& program, uint32_t offset) {
  const std::optional<lang::CallPlace> call = program.analysis().call_at(offset);
  if (!call || program.tokens().in_comment(offset)) return std::nullopt;
  Signatures signatures{.active = call->chosen};
  for (const lang::SymbolId callee : call->callees)
    signatures.overloads.push_back(signature_of(program, program.symbol(callee), *call));
  return signatures;
}

}  // namespace mote::editing::lsp
