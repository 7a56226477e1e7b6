// The places of an index: where symbols occur, the blocks, and where each variable can be named.
#include "lang/index/indexer.h"

#include <algorithm>
#include <tuple>

#include "lang/index/symbol_table.h"

namespace mote::lang {
namespace {

// Of the attempts at one piece of code, the one that the program needs says what it means.
int rank_of(const CodePiece* piece) {
  return (piece->needed ? 2 : 0) + (piece->dialect == Dialect::Effect ? 1 : 0);
}

// Keeps one entry for each place, in order: the last of those of the highest rank.
template <class Entry, class PlaceOf>
std::vector<const Entry*> best_by_place(const std::vector<Entry>& entries, PlaceOf place_of) {
  std::vector<std::tuple<uint64_t, int, const Entry*>> sorted;
  sorted.reserve(entries.size());
  for (const Entry& entry : entries) {
    if (const std::optional<uint64_t> place = place_of(entry))
      sorted.emplace_back(*place, rank_of(entry.piece), &entry);
  }
  std::sort(sorted.begin(), sorted.end());
  std::vector<const Entry*> best;
  for (size_t i = 0; i < sorted.size(); ++i) {
    if (i + 1 == sorted.size() || std::get<0>(sorted[i + 1]) != std::get<0>(sorted[i]))
      best.push_back(std::get<2>(sorted[i]));
  }
  return best;
}

uint64_t place_of(Range range) { return uint64_t{range.file} << 32 | range.begin; }

std::optional<BlockKind> block_kind_of(Form form) {
  switch (form) {
    case Form::Function: return BlockKind::Function;
    case Form::Struct: return BlockKind::Struct;
    case Form::Enum: return BlockKind::Enum;
    case Form::Effect: return BlockKind::Effect;
    case Form::Emitter: return BlockKind::Emitter;
    case Form::Particle: return BlockKind::Particle;
    case Form::Each:
    case Form::Once:
    case Form::OnDeath: return BlockKind::Trigger;
    case Form::If:
    case Form::Case: return BlockKind::Branch;
    case Form::While:
    case Form::ForRange:
    case Form::ForEach: return BlockKind::Loop;
    default: return std::nullopt;
  }
}

bool lacks_end(const Syntax& syntax) {
  if (syntax.children.empty() || syntax.last().form != Form::Block) return false;
  const Syntax& body = syntax.last();
  const bool is_when =
      syntax.form == Form::Each && !body.children.empty() && body[0].range.begin == syntax.range.begin;
  return is_when ? lacks_end(body[0]) : body.range.end >= syntax.range.end;
}

class Indexer {
 public:
  Indexer(std::span<Definition* const> definitions, const ParsedFile& root, const Names& names,
          Analysis& analysis, Analysis::Details& details)
      : names_(names),
        analysis_(analysis),
        details_(details),
        text_(analysis.files[analysis.root].text),
        table_(definitions, root, names, analysis, details) {
    for (const Definition* definition : definitions) {
      if (definition->file == &root && definition->sort == Sort::Function)
        functions_[definition->syntax] = definition;
    }
  }

  void run(const Trace& trace, std::span<const ParsedFile* const> files, const ParsedFile& root) {
    const std::vector<const Trace::Mention*> mentions =
        best_by_place(trace.mentions, [&](const Trace::Mention& mention) {
          return mention.range.begin < mention.range.end ? std::optional(place_of(mention.range))
                                                         : std::nullopt;
        });
    add_mentions(mentions);
    for (const ParsedFile* file : files) {
      for (const Syntax* item : file->is_users() || file == &root ? file->items : Syntaxes())
        walk(*item, std::nullopt);
    }
    add_definitions();
    add_imports(root);
    add_colors(trace);
    add_dots(trace);
    for (const Trace::Mention* mention : mentions) add_visibility(*mention);
    if (analysis_.module == nullptr) return;
    for (const Effect* effect : analysis_.module->effects) {
      if (effect->body != nullptr && effect->body->range.begin == effect->range.begin)
        link_scope(*effect->body);
    }
  }

 private:
  bool is_indexed(uint32_t file) const {
    return file == analysis_.root || analysis_.files[file].origin == Origin::User;
  }

  void add_mentions(std::span<const Trace::Mention* const> mentions) {
    for (const Trace::Mention* mention : mentions) {
      const auto* variable = std::get_if<const Variable*>(&mention->meaning);
      // Of the library's variables only the parameters matter, for their types.
      if (!is_indexed(mention->range.file) &&
          (variable == nullptr || (*variable)->storage != Storage::Parameter))
        continue;
      const std::optional<SymbolId> symbol = table_.symbol_for(mention->meaning);
      if (!symbol) continue;
      if (variable != nullptr) table_.learn_type(*symbol, **variable, rank_of(mention->piece));
      const std::optional<Range> definition = analysis_.symbols[*symbol].definition;
      if (is_indexed(mention->range.file) &&
          !(definition && place_of(*definition) == place_of(mention->range)))
        analysis_.occurrences.push_back(
            {mention->range, *symbol, mention->writes ? Role::Write : Role::Read});
    }
  }

  void add_definitions() {
    std::vector<Occurrence>& all = analysis_.occurrences;
    for (SymbolId id = 0; id < analysis_.symbols.size(); ++id) {
      const std::optional<Range> definition = analysis_.symbols[id].definition;
      if (definition && is_indexed(definition->file)) all.push_back({*definition, id, Role::Definition});
    }
    const auto key = [](const Occurrence& one) { return std::pair(place_of(one.range), one.role); };
    std::sort(all.begin(), all.end(),
              [&](const Occurrence& a, const Occurrence& b) { return key(a) < key(b); });
    const auto same_place = [](const Occurrence& a, const Occurrence& b) {
      return place_of(a.range) == place_of(b.range);
    };
    all.erase(std::unique(all.begin(), all.end(), same_place), all.end());
  }

  // For what needs no checker: atoms and blocks.
  void walk(const Syntax& syntax, std::optional<uint32_t> block) {
    if (syntax.form == Form::Atom || syntax.form == Form::Signal) add_atom(syntax, table_.atom(syntax.name));
    const std::optional<BlockKind> kind = block_kind_of(syntax.form);
    if (kind && syntax.range.file == analysis_.root) block = add_block(syntax, *kind, block);
    Syntaxes children = syntax.children;
    if (syntax.form == Form::Call && names_[syntax.name] == row(Builtin::Play).name && !children.empty() &&
        syntax[0].form == Form::Atom) {
      add_atom(syntax[0], table_.effect_called(syntax[0].name).value_or(table_.atom(syntax[0].name)));
      children = children.subspan(1);
    }
    for (size_t i = 1;
         syntax.form == Form::Case && syntax.range.file == analysis_.root && i + 1 < children.size(); i += 2)
      arms_[syntax[i].range.begin] = {syntax[i].range.end, syntax[i + 1].range.end};
    for (const Syntax* child : children) walk(*child, block);
  }

  void add_atom(const Syntax& syntax, SymbolId symbol) {
    const uint32_t begin = syntax.name_at + 1;
    const auto end = static_cast<uint32_t>(begin + names_[syntax.name].size());
    analysis_.occurrences.push_back({{syntax.range.file, begin, end}, symbol});
  }

  uint32_t add_block(const Syntax& syntax, BlockKind kind, std::optional<uint32_t> parent) {
    Block block{.kind = kind, .range = syntax.range, .parent = parent};
    // The next statement of a block that is still being typed will stand in the blank after it.
    if (lacks_end(syntax))
      block.range.end =
          static_cast<uint32_t>(std::min(text_.find_first_not_of(" \t\n", block.range.end), text_.size()));
    if (syntax.name != Name::None && kind <= BlockKind::Emitter)
      block.symbol = table_.defined_at({analysis_.root, syntax.name_at});
    Where where = kind == BlockKind::Effect ? Where::Effects
                  : parent                  ? details_.dialects[*parent]
                                            : Where::Both;
    if (const auto function = functions_.find(&syntax); function != functions_.end()) {
      const auto [in_script, in_effect] = function->second->by_dialect;
      const bool helps_effect = in_effect != nullptr && in_effect->needed;
      const bool is_called = in_script != nullptr && !in_script->callers.empty();
      const bool is_hook = syntax.name >= Name::Main && syntax.name <= Name::OnUnload;
      if (helps_effect != (is_called || is_hook)) where = helps_effect ? Where::Effects : Where::Scripts;
    }
    details_.dialects.push_back(where);
    analysis_.blocks.push_back(block);
    return static_cast<uint32_t>(analysis_.blocks.size() - 1);
  }

  void link_scope(const Scope& scope) {
    if (scope.range.file != analysis_.root) return;
    const auto block = std::ranges::lower_bound(analysis_.blocks, scope.range.begin, {},
                                                [](const Block& known) { return known.range.begin; });
    if (block != analysis_.blocks.end() && block->range.begin == scope.range.begin) block->scope = &scope;
    for (const Scope* inner : scope.particles) link_scope(*inner);
    for (const Scope* inner : scope.emitters) link_scope(*inner);
  }

  void add_imports(const ParsedFile& root) {
    for (const Syntax* item : root.items) {
      if (item->form != Form::Import) continue;
      Import import{
          {analysis_.root, static_cast<uint32_t>(text_.find('"', item->range.begin)), item->range.end}};
      const auto link = std::ranges::lower_bound(root.links, item->range.begin, {},
                                                 [](const auto& known) { return known.first->range.begin; });
      if (link != root.links.end() && link->first == item)
        import.file = static_cast<uint32_t>(link->second->number);
      analysis_.imports.push_back(import);
    }
  }

  void add_colors(const Trace& trace) {
    // A constant's value is converted where its name stands.
    const auto is_literal = [&](const Trace::Swatch& swatch) {
      const bool counts =
          swatch.range.file == analysis_.root &&
          (text_[swatch.range.begin] == ':' || text_[swatch.range.begin] == '"' ||
           text_.substr(swatch.range.begin, 2) == "0x" || text_.substr(swatch.range.begin, 2) == "0X");
      return counts ? std::optional(place_of(swatch.range)) : std::nullopt;
    };
    for (const Trace::Swatch* swatch : best_by_place(trace.swatches, is_literal)) {
      if (swatch->color) analysis_.colors.push_back({swatch->range, static_cast<Color>(*swatch->color)});
    }
  }

  void add_dots(const Trace& trace) {
    const auto end_of = [&](const Trace::Access& access) {
      return access.before_dot.file == analysis_.root ? std::optional<uint64_t>(access.before_dot.end)
                                                      : std::nullopt;
    };
    std::map<std::tuple<const Type*, bool, const Scope*, bool, Name>, uint32_t> lists;
    for (const Trace::Access* access : best_by_place(trace.accesses, end_of)) {
      const Receiver& receiver = access->receiver;
      const auto [list, fresh] = lists.try_emplace(
          {receiver.type, receiver.is_enum_itself, receiver.scope, receiver.is_parent, receiver.group},
          static_cast<uint32_t>(details_.member_lists.size()));
      if (fresh) details_.member_lists.push_back(table_.members_of(receiver));
      details_.dots.push_back({access->before_dot.end, list->second});
    }
  }

  void add_visibility(const Trace::Mention& mention) {
    const auto* meant = std::get_if<const Variable*>(&mention.meaning);
    if (meant == nullptr || mention.range.file != analysis_.root ||
        place_of((*meant)->range) != place_of(mention.range))
      return;
    const VariableFacts& variable = facts(*meant);
    const std::optional<SymbolId> symbol = table_.defined_at(variable.range);
    if (!symbol) return;
    const bool is_local = variable.storage == Storage::Local;
    const Block* block = analysis_.block_at(variable.range.begin);
    const auto holds_it = [&] {
      if (variable.is_counter) return true;
      return block->kind < BlockKind::Trigger || (block->kind == BlockKind::Trigger && is_local);
    };
    while (block != nullptr && !holds_it())
      block = block->parent ? &analysis_.blocks[*block->parent] : nullptr;
    VisibleVariable visible{*symbol, std::nullopt, variable.range.end + 1, UINT32_MAX, !is_local};
    if (block != nullptr) visible.block = static_cast<uint32_t>(block - analysis_.blocks.data());
    if (auto arm = arms_.upper_bound(variable.range.begin); arm != arms_.begin()) {
      const auto [pattern_end, arm_end] = (--arm)->second;
      if (variable.range.end <= pattern_end) visible.to = arm_end;
    }
    details_.variables.push_back(visible);
  }

  const Names& names_;
  Analysis& analysis_;
  Analysis::Details& details_;
  std::string_view text_;
  SymbolTable table_;
  std::map<const Syntax*, const Definition*> functions_;
  std::map<uint32_t, std::pair<uint32_t, uint32_t>>
      arms_;  // From a pattern's start to its end and its arm's.
};

}  // namespace

void build_index(const Trace& trace, std::span<Definition* const> definitions,
                 std::span<const ParsedFile* const> files, const ParsedFile& root, const Names& names,
                 Analysis& analysis, Analysis::Details& details) {
  Indexer(definitions, root, names, analysis, details).run(trace, files, root);
}

}  // namespace mote::lang
