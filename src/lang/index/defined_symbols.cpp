// The symbols that files define. Most of the library is never checked, so they are read from the syntax.
#include <algorithm>

#include "lang/index/symbol_table.h"

namespace mote::lang {
namespace {

constexpr size_t kLongestBrief = 120;

std::string with_arguments(std::string heading, std::span<const std::string> arguments,
                           std::string_view brackets = "()") {
  heading += brackets[0];
  for (const std::string& argument : arguments)
    heading.append(&argument == arguments.data() ? "" : ", ").append(argument);
  return heading += brackets[1];
}

// As an effect sees it. Empty unless it is a literal.
std::string_view type_of_literal(const Syntax& value) {
  switch (value.form) {
    case Form::Int: return value.hex_digits == 6 || value.hex_digits == 8 ? "color" : "int";
    case Form::Float: return "float";
    case Form::Bool: return "bool";
    case Form::Atom: return "atom";
    case Form::String: return "glyphs";
    default: return {};
  }
}

std::string_view name_if_known(const Type* type) {
  return type == nullptr || type->kind <= TypeKind::Void ? std::string_view() : type->name;
}

}  // namespace

// The text on one line, and not much of it.
std::string SymbolTable::brief(Range range) const {
  std::string text;
  bool after_break = false;
  for (const char c : files_.file_text(range.file).substr(range.begin, range.end - range.begin)) {
    const bool starts_character = (static_cast<uint8_t>(c) & 0xc0U) != 0x80;
    if (text.size() >= kLongestBrief && starts_character) return text + "...";
    if (after_break && (c == ' ' || c == '\t' || c == '\n')) continue;
    after_break = c == '\n';
    text += after_break ? ' ' : c;
  }
  return text;
}

SymbolId SymbolTable::add_defined(SymbolKind kind, const Syntax& named, Range extent, Origin origin) {
  const std::string_view name = names_[named.name];
  return add(
      {.kind = kind,
       .origin = origin,
       .name = std::string(name),
       .definition = Range{extent.file, named.name_at, named.name_at + static_cast<uint32_t>(name.size())},
       .extent = extent});
}

void SymbolTable::add_definition(const Definition& definition) {
  constexpr std::array kKinds{SymbolKind::Function, SymbolKind::Struct, SymbolKind::Effect,
                              SymbolKind::ModuleVariable, SymbolKind::Constant};
  const Syntax& syntax = *definition.syntax;
  const SymbolKind kind =
      syntax.form == Form::Enum ? SymbolKind::Enum : kKinds[static_cast<size_t>(definition.sort)];
  const SymbolId id = add_defined(kind, syntax.form == Form::Assign ? syntax[0] : syntax, syntax.range,
                                  origin_of(*definition.file));
  by_definition_[&definition] = id;
  if (syntax.form == Form::Assign) {
    symbols_[id].signature = brief(syntax.range);
    symbols_[id].type =
        name_if_known(definition.variable != nullptr ? definition.variable->type : definition.type);
    return;
  }
  containers_[{syntax.range.file, syntax.range.begin}] = id;
  if (syntax.form != Form::Extern) symbols_[id].doc = syntax.text;
  if (definition.sort == Sort::Function) describe_function(id, definition);
  if (definition.sort == Sort::Type) describe_type(id, definition);
  if (definition.sort == Sort::Effect) effects_[definition.name].push_back(&definition);
  if (syntax.form == Form::Effect) add_parameters(id, syntax);
}

void SymbolTable::describe_function(SymbolId id, const Definition& definition) {
  const Syntax& syntax = *definition.syntax;
  for (const Syntax* parameter : syntax.form == Form::Extern ? syntax.children : syntax.all_but_last()) {
    if (parameter->name == Name::None) continue;
    const SymbolId part =
        add_defined(SymbolKind::Parameter, *parameter, parameter->range, symbols_[id].origin);
    Symbol& symbol = symbols_[part];
    if (parameter->type != nullptr) symbol.type = brief(parameter->type->range);
    symbol.signature = join({symbol.name, symbol.type.empty() ? "" : ": ", symbol.type});
    symbol.container = id;
    symbols_[id].arguments.push_back(symbol.signature);
    symbols_[id].parts.push_back(part);
  }
  Symbol& function = symbols_[id];
  if (syntax.type != nullptr) function.type = brief(syntax.type->range);
  for (const CheckedFunction* checked : definition.by_dialect) {
    if (syntax.type == nullptr && checked != nullptr && (checked->needed || function.type.empty()))
      function.type = name_if_known(checked->function->result);
  }
  function.signature = with_arguments(function.name, function.arguments);
  if (!function.type.empty()) function.signature += " -> " + function.type;
}

void SymbolTable::describe_type(SymbolId id, const Definition& definition) {
  const bool is_struct = definition.syntax->form == Form::Struct;
  for (const Syntax* written : definition.syntax->children) {
    if (written->name == Name::None) continue;
    const SymbolId part = add_defined(is_struct ? SymbolKind::Member : SymbolKind::Variant, *written,
                                      written->range, symbols_[id].origin);
    Symbol& symbol = symbols_[part];
    symbol.container = id;
    if (is_struct) {
      if (written->type != nullptr) symbol.type = brief(written->type->range);
      symbol.signature = join({symbol.name, ": ", symbol.type});
      symbols_[id].arguments.push_back(symbol.signature);
    } else {
      symbol.type = symbols_[id].name.substr(0, kLongestBrief);
      for (const Syntax* held : written->children) symbol.arguments.push_back(brief(held->range));
      symbol.signature = join({symbol.type, ".", symbol.name});
      if (!symbol.arguments.empty()) symbol.signature = with_arguments(symbol.signature, symbol.arguments);
    }
    symbols_[id].parts.push_back(part);
  }
  Symbol& type = symbols_[id];
  type.signature = is_struct ? with_arguments(type.name, type.arguments, "{}") : "enum " + type.name;
}

void SymbolTable::add_parameters(SymbolId id, const Syntax& effect) {
  for (const Syntax* parameter : effect.all_but_last()) {
    if (parameter->name == Name::None) continue;
    const SymbolId part =
        add_defined(SymbolKind::Parameter, *parameter, parameter->range, symbols_[id].origin);
    Symbol& symbol = symbols_[part];
    symbol.container = id;
    symbol.signature = brief(parameter->range);
    if (parameter->type != nullptr) {
      symbol.type = brief(parameter->type->range);
    } else if (!parameter->children.empty()) {
      symbol.type = type_of_literal((*parameter)[0]);
    }
    symbols_[id].parts.push_back(part);
  }
}

const Definition* SymbolTable::base_of(const Definition& variant) const {
  const auto named = effects_.find((*variant.syntax)[0].name);
  if (named == effects_.end()) return nullptr;
  for (auto other = named->second.rbegin(); other != named->second.rend(); ++other) {
    if (*other != &variant && is_visible_in(*variant.file, **other)) return *other;
  }
  return nullptr;
}

// A variant has the parameters of the effect at the end of its chain, with the nearest default for each.
void SymbolTable::describe_effect(SymbolId id, const Definition& definition) {
  Symbol& effect = symbols_[id];
  std::vector<const Syntax*> overrides;
  const Definition* base = &definition;
  for (uint32_t depth = 0; base != nullptr && base->syntax->form == Form::Variant; ++depth) {
    const Syntaxes given = (*base->syntax)[0].children;
    overrides.insert(overrides.end(), given.begin(),
                     given.begin() + std::min<ptrdiff_t>(std::ssize(given), kMostMembers));
    base = depth < kMostEffectDepth ? base_of(*base) : nullptr;
    if (base != nullptr && effect.doc.empty()) effect.doc = base->syntax->text.substr(0, 4 * kLongestBrief);
  }
  effect.signature = "effect " + effect.name;
  // Variants could multiply a long list of parameters far beyond the size of the source.
  if (base == nullptr || base->syntax->children.size() + overrides.size() > arguments_left_) return;
  arguments_left_ -= base->syntax->children.size() + overrides.size();
  if (base != &definition) effect.parts = symbols_[by_definition_.at(base)].parts;
  for (const Syntax* parameter : base->syntax->all_but_last()) {
    if (parameter->name == Name::None) continue;
    const auto given = std::ranges::find_if(overrides, [&](const Syntax* argument) {
      return argument->form == Form::Labelled && argument->name == parameter->name;
    });
    const Syntax& source = given != overrides.end() ? **given : *parameter;
    effect.arguments.push_back(
        join({names_[parameter->name], source.children.empty() ? "" : ": " + brief(source[0].range)}));
  }
  effect.signature = with_arguments(effect.signature, effect.arguments);
}

}  // namespace mote::lang
