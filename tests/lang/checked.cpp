#include "lang/checked.h"

#include <array>
#include <cstdio>

namespace mote::lang::testing {
namespace {

std::string formatted(const char* format, auto value) {
  std::array<char, 40> text{};
  std::snprintf(text.data(), text.size(), format, value);
  return text.data();
}

std::string spell_literal(const Node* node) {
  switch (node->type->kind) {
    case TypeKind::Float: return formatted("%gf", node->real);
    case TypeKind::Color: return formatted("#%08x", static_cast<unsigned>(node->integer));
    case TypeKind::Glyph: return formatted("U+%04X", static_cast<unsigned>(node->integer));
    case TypeKind::Atom: return "atom";
    case TypeKind::Bool: return node->integer != 0 ? "true" : "false";
    case TypeKind::Int: return std::to_string(node->integer);
    default: return '"' + std::string(node->text) + '"';
  }
}

std::string head_of(const Node* node) {
  constexpr std::array kSigns{"",   "-",  "not", "+",  "-", "*",  "/",   "%",
                              "==", "!=", "<",   "<=", ">", ">=", "and", "or"};
  std::string sign = kSigns[static_cast<size_t>(node->op)];
  const std::string index = std::to_string(node->index);
  switch (node->kind) {
    case NodeKind::Unary:
    case NodeKind::Binary: return sign;
    case NodeKind::Assign: return sign + "=";
    case NodeKind::Member: return "." + index;
    case NodeKind::With: return "with." + index;
    case NodeKind::IsVariant: return "is." + index;
    case NodeKind::Payload: return "payload." + std::to_string(node->integer);
    case NodeKind::Convert: return "to-" + std::string(node->type->name);
    case NodeKind::Construct: return std::string(node->type->name);
    case NodeKind::Call: return std::string(node->function->name) + ":" + std::string(node->type->name);
    case NodeKind::CallBuiltin:
      return std::string(row(node->builtin).name) + ":" + std::string(node->type->name);
    case NodeKind::Declare: return "declare " + std::string(node->variable->name);
    case NodeKind::Index: return "index";
    case NodeKind::Length: return "len";
    case NodeKind::Interpolate: return "text";
    case NodeKind::Pick: return "pick";
    case NodeKind::Block: return "do";
    case NodeKind::If: return "if";
    case NodeKind::Return: return "return";
    case NodeKind::Emit: return "emit";
    default: return "statement";
  }
}

}  // namespace

std::string spell(const Node* node) {
  if (node->kind == NodeKind::Literal) return spell_literal(node);
  if (node->kind == NodeKind::Field) {
    const FieldRow& field = row(node->field);
    return (field.owner == ScopeKind::Emitter ? "$emitter." : "$") + std::string(field.name);
  }
  if (node->kind == NodeKind::Variable) {
    const std::string name(node->variable->name);
    return node->variable->storage == Storage::Captured ? "^" + name : name.empty() ? "tmp" : name;
  }
  std::string text = "(" + head_of(node);
  for (const Node* child : node->children) text += " " + spell(child);
  return text + ")";
}

Checked::Checked(const std::string& text, const Files& imports, const Limits& limits) {
  const auto read = [&](const std::string& path, std::string& why_not) -> std::optional<std::string> {
    if (path.starts_with("../")) why_not = "it is outside the root";
    const auto found = imports.find(path);
    return found == imports.end() ? std::nullopt : std::optional(found->second);
  };
  run({"fx.mote", text, read}, limits);
}

Checked::Checked(const Source& source, const Limits& limits) { run(source, limits); }

void Checked::run(const Source& source, const Limits& limits) {
  module = check_source(source, limits, arena, diagnostics);
  if (module == nullptr) return;
  for (const Node* statement : verify_tree(*module)) {
    if (diagnostics.file_name(statement->range.file) == source.name)
      statements.emplace(diagnostics.line_of(statement->range), statement);
  }
}

std::string Checked::output() const {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics.all()) text += format_diagnostic(diagnostic);
  return text;
}

}  // namespace mote::lang::testing
