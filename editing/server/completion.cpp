#include "editing/server/completion.h"

#include <algorithm>
#include <set>

#include "editing/server/colors.h"
#include "editing/server/cursor.h"
#include "editing/server/uri.h"
#include "lang/choices.h"
#include "lang/color_names.h"
#include "lang/key_names.h"

namespace mote::editing::lsp {
namespace {

using lang::SymbolKind;

CompletionKind completion_kind(SymbolKind kind) {
  switch (kind) {
    case SymbolKind::Effect: return CompletionKind::Class;
    case SymbolKind::Function: return CompletionKind::Function;
    case SymbolKind::Struct: return CompletionKind::Struct;
    case SymbolKind::Enum: return CompletionKind::Enum;
    case SymbolKind::Variant:
    case SymbolKind::Atom: return CompletionKind::EnumMember;
    case SymbolKind::Member:
    case SymbolKind::Field: return CompletionKind::Field;
    case SymbolKind::Type: return CompletionKind::TypeParameter;
    case SymbolKind::Constant: return CompletionKind::Constant;
    case SymbolKind::Group:
    case SymbolKind::Prefix:
    case SymbolKind::Emitter: return CompletionKind::Module;
    default: return CompletionKind::Variable;
  }
}

bool is_type_symbol(const lang::Symbol& symbol) {
  return symbol.kind == SymbolKind::Type || symbol.kind == SymbolKind::Struct ||
         symbol.kind == SymbolKind::Enum;
}

bool is_value_symbol(const lang::Symbol& symbol) {
  return symbol.kind != SymbolKind::Effect && symbol.kind != SymbolKind::Type;
}

bool is_assignable_symbol(const lang::Symbol& symbol) {
  return symbol.kind == SymbolKind::Local || symbol.kind == SymbolKind::OwnField ||
         symbol.kind == SymbolKind::Shared || symbol.kind == SymbolKind::ModuleVariable;
}

// Of a list's items, or else the type itself.
std::string_view item_type(std::string_view type) { return type.substr(type.rfind(']') + 1); }

class Completer {
 public:
  Completer(Workspace& workspace, Program& program, Cursor cursor)
      : workspace_(workspace), program_(program), tokens_(program.tokens()), cursor_(std::move(cursor)) {}

  std::vector<Completion> run() {
    switch (cursor_.wanted) {
      case Wanted::Nothing: break;
      case Wanted::Import: add_imports(); break;
      case Wanted::Atom: add_atoms(); break;
      case Wanted::Member: add_members(); break;
      case Wanted::Type: add_types(); break;
      case Wanted::Effect: add_effects(); break;
      case Wanted::Label: add_labels(); break;
      case Wanted::Pattern: add_patterns(); break;
      case Wanted::Death:
        add({.label = "death", .kind = CompletionKind::Keyword, .snippet = "death do\n\t$0\nend"});
        break;
      case Wanted::Statement: add_statements(); break;
      case Wanted::Value: add_values(); break;
      case Wanted::Operator: add_keywords(kAfterValue); break;
    }
    return std::move(items_);
  }

 private:
  // Of two with one label, the first stays.
  void add(Completion item) {
    if (ends_in_place()) item.snippet = item.text = "";
    if (labels_.insert(item.label).second) items_.push_back(std::move(item));
  }

  // Whether a word is being changed whose brackets, `=` or `do` are there already.
  bool ends_in_place() const {
    const int next = tokens_.last_before(cursor_.offset) + 1;
    if (tokens_[next].starts_line || cursor_.wanted == Wanted::Import) return false;
    return tokens_.is(next, lang::TokenKind::OpenParen) || tokens_.is(next, lang::TokenKind::Colon) ||
           lang::is_assignment(tokens_[next].kind) ||
           (tokens_.is(next, lang::Name::Do) && cursor_.wanted != Wanted::Value &&
            cursor_.wanted != Wanted::Member);
  }

  // The half-typed word may itself have made a variable or an atom.
  bool is_being_typed(Range range) const {
    return program_.in_root(range) && range.begin <= cursor_.offset && cursor_.begin <= range.end;
  }

  // `given` arguments stand before its name already.
  static Completion item_for(const lang::Symbol& symbol, size_t given = 0) {
    Completion item{symbol.name, completion_kind(symbol.kind), help_for(symbol)};
    const bool is_call = symbol.kind == SymbolKind::Function || symbol.kind == SymbolKind::Effect ||
                         (symbol.kind == SymbolKind::Variant && !symbol.arguments.empty());
    if (is_call) item.snippet = symbol.name + (symbol.arguments.size() > given ? "($0)" : "()");
    return item;
  }

  template <class Test>
  void add_visible(Test is_wanted) {
    if (!visible_) visible_ = program_.analysis().visible_at(cursor_.offset);
    const size_t piped = tokens_.is(cursor_.previous, lang::TokenKind::Pipe) ? 1 : 0;
    for (const lang::SymbolId id : *visible_) {
      const lang::Symbol& symbol = program_.symbol(id);
      if (labels_.contains(symbol.name) || !is_wanted(symbol)) continue;
      if (!symbol.definition || !is_being_typed(*symbol.definition)) add(item_for(symbol, piped));
    }
  }

  bool fits_here(const Keyword& keyword) const {
    const std::string_view word = keyword.words;
    const lang::Block* block = cursor_.block;
    if (word == "break" || word == "continue") return cursor_.in_loop;
    if (word == "end") return block != nullptr;
    if (word == "else")
      return block != nullptr &&
             (block->kind == lang::BlockKind::Branch || block->kind == lang::BlockKind::Trigger);
    if (word == "in") return tokens_.is(cursor_.previous - 1, lang::Name::For);
    if (word == "then") return cursor_.scope && tokens_.is(cursor_.previous, lang::TokenKind::CloseParen);
    return true;
  }

  void add_keywords(Site site) {
    for (const Keyword& keyword : keywords()) {
      if ((keyword.sites & site) == 0 || !fits_here(keyword)) continue;
      add({.label = std::string(keyword.words),
           .kind = CompletionKind::Keyword,
           .help = {"", std::string(keyword.help)},
           .snippet = std::string(keyword.snippet)});
    }
  }

  bool can_set(const lang::FieldRow& field) const {
    return field.owner == cursor_.scope && field.access != lang::Access::Read &&
           (field.access == lang::Access::Set || cursor_.site != kInTrigger);
  }

  void add_statements() {
    for (const lang::FieldRow& field : lang::kFields) {
      if (!can_set(field)) continue;
      Completion item{std::string(field.name), CompletionKind::Field, help_for(field)};
      item.snippet = item.label + " = $0";
      add(std::move(item));
    }
    if (cursor_.site != kInStruct) add_visible(is_assignable_symbol);
    add_keywords(cursor_.site);
    // A function or a branch may end with its value, and a script's statement may be a call.
    const bool in_branch = cursor_.block != nullptr && cursor_.block->kind == lang::BlockKind::Branch;
    if (in_branch || cursor_.site == kInFunction || cursor_.site == kInFile) add_values();
  }

  void add_values() {
    const std::string_view type = item_type(cursor_.expected.type);
    if (tokens_.is(cursor_.previous, lang::TokenKind::Pipe))
      return add_visible([](const lang::Symbol& symbol) {
        return symbol.kind == SymbolKind::Function && !symbol.arguments.empty();
      });
    add_choices();
    if (type == "bool") add_keywords(kAsValue);
    const auto has_type = [&](const lang::Symbol& symbol) {
      const bool is_target = symbol.field && symbol.field == cursor_.expected.field;
      const bool fits = item_type(symbol.type) == type || (type == "float" && symbol.type == "int") ||
                        (type == "glyph" && symbol.type == "glyphs") ||
                        (is_type_symbol(symbol) && symbol.name == type);
      return !type.empty() && fits && !is_target && is_value_symbol(symbol);
    };
    add_visible(
        [&](const lang::Symbol& symbol) { return has_type(symbol) && symbol.origin == lang::Origin::User; });
    add_visible(has_type);
    if (type == "color") add_colors();
    add_visible([](const lang::Symbol& symbol) {
      return is_value_symbol(symbol) && symbol.origin == lang::Origin::User;
    });
    add_visible(is_value_symbol);
    add_keywords(kAsValue);
  }

  void add_atom(std::string_view name, CompletionKind kind, Help help) {
    const bool has_colon = program_.source().substr(cursor_.begin).starts_with(':');
    add({.label = ":" + std::string(name),
         .kind = kind,
         .help = std::move(help),
         .filter = std::string(has_colon ? "" : name)});
  }

  // False if the value is not one of a fixed few.
  bool add_choices() {
    const Expected& expected = cursor_.expected;
    if (expected.field) {
      for (const std::string_view choice : lang::choices_of(*expected.field))
        add_atom(choice, CompletionKind::EnumMember, {"", std::string(row(*expected.field).help)});
    } else if (expected.parameter == "key" || expected.parameter == "button") {
      for (const std::string_view name :
           expected.parameter == "key" ? lang::key_names() : lang::mouse_button_names())
        add_atom(name, CompletionKind::EnumMember, {});
    } else if (expected.parameter == "effect") {
      for (Program* from : {&program_, &workspace_.library()}) {
        for (const lang::Symbol* effect : effects_of(*from)) {
          if (!effect->name.starts_with('_'))
            add_atom(effect->name, CompletionKind::Class, help_for(*effect));
        }
      }
    }
    return !items_.empty();
  }

  // Editors make a swatch of a colour's help if that is its hex code.
  void add_colors() {
    for (const lang::NamedColor& named : lang::named_colors())
      add_atom(named.name, CompletionKind::Color, {"#" + hex_digits(named.color), ""});
  }

  void add_atoms() {
    if (add_choices()) return;
    const std::string_view type = item_type(cursor_.expected.type);
    if (type != "color") {
      for (const lang::Occurrence& occurrence : program_.analysis().occurrences) {
        const lang::Symbol& symbol = program_.symbol(occurrence.symbol);
        if (symbol.kind == SymbolKind::Atom && !is_being_typed(occurrence.range) &&
            !lang::color_from_name(symbol.name))
          add_atom(symbol.name, CompletionKind::EnumMember, {});
      }
    }
    if (type != "atom" && !tokens_.is(cursor_.previous, lang::Name::Signal)) add_colors();
  }

  void add_patterns() {
    const std::string& type = cursor_.expected.type;
    for (const lang::Symbol& symbol : program_.analysis().symbols) {
      if (symbol.kind == SymbolKind::Variant && (type.empty() || symbol.type == type)) add(item_for(symbol));
    }
    if (type == "atom") add_atoms();
    if (type == "color") add_colors();
    if (type != "bool") return;
    for (const char* word : {"true", "false"}) add({word, CompletionKind::Keyword});
  }

  void add_members() {
    for (const lang::SymbolId id : program_.analysis().members_at(cursor_.offset)) {
      Completion item =
          item_for(program_.symbol(id), program_.symbol(id).kind == SymbolKind::Function ? 1 : 0);
      item.label.erase(0, item.label.rfind('.') + 1);
      add(std::move(item));
    }
  }

  void add_types() {
    add_visible(is_type_symbol);
    if (!cursor_.scope) add_keywords(kAsType);
  }

  static std::vector<const lang::Symbol*> effects_of(const Program& program) {
    std::vector<const lang::Symbol*> effects;
    for (const lang::SymbolId id :
         program.analysis().visible_at(static_cast<uint32_t>(program.source().size()))) {
      if (program.symbol(id).kind == SymbolKind::Effect) effects.push_back(&program.symbol(id));
    }
    std::ranges::sort(effects, {}, &lang::Symbol::name);
    return effects;
  }

  // Below the last import, or else above all but the comment that opens the file.
  Edit import_of_library() const {
    const std::string_view text = program_.source();
    const std::vector<lang::Import>& imports = program_.analysis().imports;
    const size_t after_imports =
        imports.empty() ? std::string_view::npos : text.find('\n', imports.back().range.end);
    if (after_imports < cursor_.begin) {
      const auto at = static_cast<uint32_t>(after_imports + 1);
      return program_.text().edit(at, at, "import \"std\"\n");
    }
    uint32_t at = 0;
    for (const Comment& comment : tokens_.comments()) {
      if (comment.begin == at && !text.substr(at).starts_with("##")) at = comment.end + 1;
    }
    return program_.text().edit(
        at, at, text.substr(at).starts_with('\n') ? "import \"std\"\n" : "import \"std\"\n\n");
  }

  void add_effects() {
    const std::vector<const lang::Symbol*> visible = effects_of(program_);
    const auto is_another = [&](const lang::Symbol& effect) { return !is_being_typed(effect.extent); };
    for (const lang::Symbol* effect : visible) {
      if (effect->origin == lang::Origin::User && is_another(*effect)) add(item_for(*effect));
    }
    for (const bool templates : {false, true}) {
      for (const lang::Symbol* effect : visible) {
        if (effect->name.starts_with('_') == templates && is_another(*effect)) add(item_for(*effect));
      }
    }
    if (own_text(program_.path())) return;
    for (const lang::Symbol* effect : visible) labels_.insert(effect->name);
    const Edit import = import_of_library();
    for (const lang::Symbol* effect : effects_of(workspace_.library())) {
      if (effect->name.starts_with('_') || labels_.contains(effect->name)) continue;
      Completion item = item_for(*effect);
      item.import = import;
      add(std::move(item));
    }
  }

  void add_labels() {
    // Those that the call has already, before the cursor or after it.
    for (int at = cursor_.bracket + 1, depth = 0; at < tokens_.size() && depth >= 0; ++at) {
      const lang::TokenKind kind = tokens_[at].kind;
      if (kind == lang::TokenKind::OpenParen || kind == lang::TokenKind::OpenBrace) ++depth;
      if (kind == lang::TokenKind::CloseParen || kind == lang::TokenKind::CloseBrace) --depth;
      if (depth == 0 && tokens_.is(at + 1, lang::TokenKind::Colon) && tokens_[at].begin != cursor_.begin)
        labels_.emplace(tokens_.text_of(at));
    }
    for (const lang::SymbolId id : cursor_.labels) {
      const lang::Symbol& label = program_.symbol(id);
      add({.label = label.name,
           .kind = CompletionKind::Property,
           .help = help_for(label),
           .text = label.name + ": "});
    }
  }

  void add_imports() {
    const auto add_file = [&](std::string_view name, std::string_view help) {
      if (name.ends_with(".mote")) name = name.substr(0, name.rfind('.'));
      add({std::string(name), CompletionKind::File, {"", std::string(help)}});
    };
    add_file("std", "The whole library.");
    const std::string_view folder = folder_part(program_.path());
    for (const std::string& path :
         folder.empty() ? std::vector<std::string>() : workspace_.files_under(folder)) {
      if (path != program_.path() && path.starts_with(folder))
        add_file(std::string_view(path).substr(folder.size()), "");
    }
    for (const lang::EmbeddedFile& file : lang::library_files())
      add_file(file.name, "A file of the library.");
  }

  Workspace& workspace_;
  Program& program_;
  const Tokens& tokens_;
  const Cursor cursor_;
  std::optional<std::vector<lang::SymbolId>> visible_;
  std::set<std::string> labels_;
  std::vector<Completion> items_;
};

}  // namespace

Completions completions_at(Workspace& workspace, Program& program, uint32_t offset, bool by_sign) {
  Cursor cursor = cursor_at(program, offset);
  Completions found{program.text().span_of(cursor.begin, offset),
                    program.text().span_of(cursor.begin, cursor.end)};
  const bool sign_starts_word =
      cursor.begin < offset || cursor.wanted == Wanted::Member || cursor.wanted == Wanted::Import;
  if (!by_sign || sign_starts_word) found.items = Completer(workspace, program, std::move(cursor)).run();
  return found;
}

}  // namespace mote::editing::lsp
