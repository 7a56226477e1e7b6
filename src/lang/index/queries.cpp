// What an Analysis can say of one place.
#include <algorithm>
#include <unordered_set>
#include <utility>

#include "lang/bounds.h"
#include "lang/index/details.h"
#include "lang/syntax/nesting.h"

namespace mote::lang {
namespace {

bool is_name_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

const Block* around(const Analysis& analysis, const Block* block) {
  return block->parent ? &analysis.blocks[*block->parent] : nullptr;
}

const Block* nearest_scope(const Analysis& analysis, const Block* block) {
  while (block != nullptr && (block->kind < BlockKind::Effect || block->kind > BlockKind::Particle))
    block = around(analysis, block);
  return block;
}

bool is_available(GlobalName name, Where where) {
  return name.where == Where::Both || where == Where::Both || name.where == where;
}

Where dialect_in(const Analysis& analysis, const Analysis::Details& details, const Block* block) {
  return block == nullptr ? Where::Both
                          : details.dialects[static_cast<size_t>(block - analysis.blocks.data())];
}

bool is_in_reach(const Analysis& analysis, const VisibleVariable& variable, const Block* block,
                 uint32_t offset) {
  const Block* home = variable.block ? &analysis.blocks[*variable.block] : nullptr;
  bool is_run_later = false;
  for (; block != home; block = around(analysis, block)) {
    if (block == nullptr || block->kind <= BlockKind::Effect) return false;
    is_run_later |= block->kind <= BlockKind::Trigger;
  }
  return offset <= variable.to &&
         (offset >= variable.from || (is_run_later && variable.is_seen_from_inner_blocks));
}

// Keeps the first symbol of each name. An effect or a type may share its name with a value or a function.
class NameList {
 public:
  explicit NameList(const std::vector<Symbol>& symbols) : symbols_(symbols) {}

  void add(SymbolId id) {
    const SymbolKind kind = symbols_[id].kind;
    const bool is_type = kind == SymbolKind::Struct || kind == SymbolKind::Enum || kind == SymbolKind::Type;
    const size_t space = kind == SymbolKind::Effect ? 0 : kind == SymbolKind::Function ? 1 : is_type ? 2 : 3;
    if (seen_[space].insert(symbols_[id].name).second) ids_.push_back(id);
  }
  std::vector<SymbolId> take() { return std::move(ids_); }

 private:
  const std::vector<Symbol>& symbols_;
  std::array<std::unordered_set<std::string_view>, 4> seen_;
  std::vector<SymbolId> ids_;
};

bool takes_first(const Symbol& function, std::string_view type) {
  if (function.kind != SymbolKind::Function || function.arguments.empty()) return false;
  const std::string_view argument = function.arguments[0];
  const size_t colon = argument.find(": ");
  if (colon == std::string_view::npos) return false;
  for (std::string_view rest = argument.substr(colon + 2); !rest.empty();) {
    const std::string_view wanted = rest.substr(0, rest.find(" or "));
    const bool is_number = type == "int" || type == "float";
    if (wanted == type || wanted == "any" || (wanted == "[]T" && type.starts_with("[]")) ||
        (is_number && (wanted == "float" || wanted == "number")))
      return true;
    rest.remove_prefix(std::min(wanted.size() + 4, rest.size()));
  }
  return false;
}

// Whether a line that follows this token is more of the same statement.
bool leaves_line_open(const Token& token) {
  return brackets_opened_by(token) > 0 || token.kind >= TokenKind::Comma || is_word(token, Name::And) ||
         is_word(token, Name::Or);
}

struct OpenBrackets {
  size_t name = 0;  // Tokens.
  size_t argument_start = 0;
  uint32_t commas = 0;
};

// The innermost that follow a name and are open after the last of the tokens.
std::optional<OpenBrackets> open_brackets(std::span<const Token> tokens) {
  OpenBrackets open{.argument_start = tokens.size()};
  int depth = 0;
  for (size_t at = tokens.size(); at-- > 1;) {
    const Token& token = tokens[at];
    const Token& before = tokens[at - 1];
    if (depth == 0 && open.commas == 0 && token.kind != TokenKind::Comma && brackets_opened_by(token) <= 0)
      open.argument_start = at;
    if (depth == 0 && token.kind == TokenKind::Comma) ++open.commas;
    depth -= brackets_opened_by(token);
    if (depth < 0) {
      if (token.kind != TokenKind::OpenBracket && before.kind == TokenKind::Word && !token.starts_line &&
          !is_reserved(before.name)) {
        open.name = at - 1;
        if (open.commas == 0) open.argument_start = at + 1;
        return open;
      }
      depth = 0;
      open.commas = 0;
    }
    if (depth == 0 && token.starts_line && !leaves_line_open(before)) break;
  }
  return std::nullopt;
}

}  // namespace

const Occurrence* Analysis::occurrence_at(uint32_t offset) const {
  const auto after = std::ranges::upper_bound(
      occurrences, std::pair(root, offset), {},
      [](const Occurrence& one) { return std::pair(one.range.file, one.range.begin); });
  if (after == occurrences.begin()) return nullptr;
  const Occurrence& found = *std::prev(after);
  return found.range.file == root && offset <= found.range.end ? &found : nullptr;
}

const Block* Analysis::block_at(uint32_t offset) const {
  const auto after =
      std::ranges::upper_bound(blocks, offset, {}, [](const Block& one) { return one.range.begin; });
  const Block* block = after == blocks.begin() ? nullptr : &*std::prev(after);
  // The end of the text is inside the blocks that are still open there.
  const auto holds = [&](const Block& one) {
    return offset < one.range.end || (offset == one.range.end && offset == files[root].text.size());
  };
  while (block != nullptr && !holds(*block)) block = around(*this, block);
  return block;
}

std::vector<SymbolId> Analysis::visible_at(uint32_t offset) const {
  const Block* block = block_at(offset);
  const Block* scope = nearest_scope(*this, block);
  NameList names(symbols);
  const auto add_variables = [&](bool locals) {
    for (auto variable = details_->variables.rbegin(); variable != details_->variables.rend(); ++variable) {
      if (variable->is_seen_from_inner_blocks != locals && is_in_reach(*this, *variable, block, offset))
        names.add(variable->symbol);
    }
  };
  const auto add_fields = [&](SymbolKind kind) {
    if (scope == nullptr) return;
    for (const size_t owner :
         {static_cast<size_t>(scope->kind) - static_cast<size_t>(BlockKind::Effect), size_t{0}}) {
      for (const SymbolId field : details_->fields[owner]) {
        if (symbols[field].kind == kind) names.add(field);
      }
    }
  };
  add_variables(true);
  add_fields(SymbolKind::Field);
  add_variables(false);
  add_fields(SymbolKind::Group);
  bool is_nearest_emitter = true;
  for (const Block* outer = scope; outer != nullptr; outer = nearest_scope(*this, around(*this, outer))) {
    if (outer->kind == BlockKind::Effect) names.add(details_->effect_prefix);
    if (outer->kind != BlockKind::Emitter) continue;
    names.add(details_->emitter_prefix);
    if (outer->symbol) names.add(*outer->symbol);
    const Block* maker = nearest_scope(*this, around(*this, outer));
    if (std::exchange(is_nearest_emitter, false) && maker != nullptr && maker->kind != BlockKind::Effect)
      names.add(details_->parent_prefix);
  }
  const Where where = dialect_in(*this, *details_, block);
  for (const GlobalName global : details_->globals) {
    const Symbol& symbol = symbols[global.symbol];
    const bool is_files_own = symbol.kind == SymbolKind::Constant && symbol.origin != Origin::BuiltIn;
    if (is_available(global, where) && !(is_files_own && where == Where::Scripts)) names.add(global.symbol);
  }
  return names.take();
}

std::vector<SymbolId> Analysis::members_at(uint32_t offset) const {
  const std::string_view text = files[root].text;
  size_t dot = std::min<size_t>(offset, text.size());
  while (dot > 0 && is_name_character(text[dot - 1])) --dot;
  if (dot < 2 || text[dot - 1] != '.') return {};
  --dot;
  const auto after = static_cast<uint32_t>(text.find_last_not_of(" \t\n", dot - 1) + 1);
  const auto found = std::ranges::lower_bound(details_->dots, after, {}, &Dot::after);
  if (found == details_->dots.end() || found->after != after) return {};

  const MemberList& list = details_->member_lists[found->list];
  NameList names(symbols);
  for (const SymbolId member : list.symbols) names.add(member);
  const Where where = dialect_in(*this, *details_, block_at(static_cast<uint32_t>(dot)));
  for (const GlobalName global : list.value_type.empty() ? std::span<GlobalName>() : details_->globals) {
    if (is_available(global, where) && takes_first(symbols[global.symbol], list.value_type))
      names.add(global.symbol);
  }
  return names.take();
}

std::optional<CallPlace> Analysis::call_at(uint32_t offset) const {
  const std::string_view text = files[root].text;
  offset = std::min(offset, static_cast<uint32_t>(text.size()));
  const Block* block = block_at(offset);
  const size_t from = block == nullptr ? 0 : text.substr(0, block->range.begin).rfind('\n') + 1;
  Diagnostics unheard;
  Names words;
  std::vector<Token> tokens =
      lex({unheard.add_file({}, text), static_cast<uint32_t>(from), offset}, kMostTokens, words, unheard);
  tokens.pop_back();
  const std::optional<OpenBrackets> open = open_brackets(tokens);
  if (!open) return std::nullopt;

  const Token& name = tokens[open->name];
  const Token before = open->name > 0 ? tokens[open->name - 1] : Token();
  const bool starts = is_word(before, Name::Start) || is_word(before, Name::Then);
  const Occurrence* meant = occurrence_at(name.begin);
  if (meant != nullptr && (meant->role == Role::Definition || meant->range.begin != name.begin))
    return std::nullopt;
  const SymbolKind kind = meant != nullptr ? symbols[meant->symbol].kind
                          : starts         ? SymbolKind::Effect
                                           : SymbolKind::Function;
  CallPlace call;
  const Where where = dialect_in(*this, *details_, block);
  if (meant == nullptr ||
      (kind == SymbolKind::Function && symbols[meant->symbol].origin >= Origin::Prelude)) {
    for (const GlobalName global : details_->globals) {
      const Symbol& symbol = symbols[global.symbol];
      if (symbol.kind != kind || symbol.name != words[name.name] || !is_available(global, where)) continue;
      if (meant != nullptr && global.symbol == meant->symbol)
        call.chosen = static_cast<uint32_t>(call.callees.size());
      call.callees.push_back(global.symbol);
      if (meant == nullptr && symbol.origin < Origin::Prelude) break;
    }
  }
  if (call.callees.empty() && meant != nullptr) call.callees.push_back(meant->symbol);
  const bool has_labels = kind == SymbolKind::Effect || kind == SymbolKind::Struct;
  if (call.callees.empty() || (!has_labels && kind != SymbolKind::Function && kind != SymbolKind::Variant))
    return std::nullopt;

  const bool has_receiver =
      kind == SymbolKind::Function && (before.kind == TokenKind::Dot || before.kind == TokenKind::Pipe);
  call.argument = open->commas + (has_receiver ? 1 : 0);
  const auto has_room = [&](SymbolId callee) { return symbols[callee].arguments.size() > call.argument; };
  const auto roomy = std::ranges::find_if(call.callees, has_room);
  if (!has_room(call.callees[call.chosen]) && roomy != call.callees.end())
    call.chosen = static_cast<uint32_t>(roomy - call.callees.begin());
  if (!has_labels) return call;

  call.labels = symbols[call.callees[0]].parts;
  if (starts)
    call.labels.insert(call.labels.end(), details_->start_options.begin(), details_->start_options.end());
  const size_t first = open->argument_start;
  if (first + 1 < tokens.size() && tokens[first].kind == TokenKind::Word &&
      tokens[first + 1].kind == TokenKind::Colon)
    call.label = words[tokens[first].name];
  return call;
}

}  // namespace mote::lang
