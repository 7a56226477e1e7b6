#include <algorithm>

#include "editing/format/layout.h"
#include "lang/syntax/nesting.h"

namespace mote::editing {
namespace {

using lang::Form;
using lang::Name;
using lang::Operator;
using lang::Syntax;
using lang::Syntaxes;
using lang::TokenKind;

Wrap wrap_after_operator(Operator op) {
  switch (op) {
    case Operator::Or: return Wrap::Or;
    case Operator::And: return Wrap::And;
    case Operator::Add:
    case Operator::Subtract: return Wrap::Sum;
    case Operator::Multiply:
    case Operator::Divide:
    case Operator::Remainder: return Wrap::Product;
    default: return Wrap::Comparison;
  }
}

// The spaces that follow from two tokens alone. The tree knows the rest.
bool stand_apart(const Piece& left, const Piece& right) {
  switch (left.kind) {
    case TokenKind::OpenParen:
    case TokenKind::OpenBracket:
    case TokenKind::Dot:
    case TokenKind::DotDot: return false;
    case TokenKind::Minus: return left.is_infix;
    case TokenKind::OpenBrace: return right.kind != TokenKind::CloseBrace;
    default: break;
  }
  switch (right.kind) {
    case TokenKind::CloseParen:
    case TokenKind::CloseBracket:
    case TokenKind::Comma:
    case TokenKind::Colon:
    case TokenKind::Dot:
    case TokenKind::DotDot: return false;
    default: return true;
  }
}

class StructureFinder {
 public:
  StructureFinder(const Parsed& parsed, Layout& layout)
      : text_(parsed.text), layout_(layout), pieces_(layout.pieces) {}

  void run(Syntaxes items) {
    layout_.scopes.push_back({.kind = Scope::Kind::File, .end = kNowhere});
    for (const Syntax* item : items) {
      pieces_[first_of(*item)].starts_item = true;
      visit(*item);
    }
    pieces_.back().starts_item = true;
    pair_brackets();
    nest_scopes();
    for (uint32_t at = 1; at < pieces_.size(); ++at) finish_piece(at);
  }

 private:
  // The first that starts at this byte or after it.
  uint32_t piece_at(uint32_t byte) const {
    const auto start_of = [&](const Piece& piece) { return piece.text.data() - text_.data(); };
    return static_cast<uint32_t>(
        std::ranges::lower_bound(pieces_, static_cast<ptrdiff_t>(byte), {}, start_of) - pieces_.begin());
  }
  uint32_t first_of(const Syntax& node) const { return piece_at(node.range.begin); }
  uint32_t after(const Syntax& node) const { return piece_at(node.range.end); }

  void visit(const Syntax& node) {
    if (node.form == Form::Interpolation) return;
    mark_signs(node);
    if (node.form == Form::Case) {
      add_case(node);
    } else if (node.form == Form::Struct) {
      add_struct(node);
    } else if (node.form != Form::Block && !node.children.empty() && node.last().form == Form::Block) {
      add_blocks(node);
    }
    if (node.type != nullptr) visit(*node.type);
    for (const Syntax* child : node.children) visit(*child);
  }

  void mark_signs(const Syntax& node) {
    switch (node.form) {
      case Form::Call:
      case Form::MethodCall:
      case Form::Function:
      case Form::Extern:
      case Form::Effect:
      case Form::Alternative:
      case Form::StructLiteral: {
        const uint32_t next = piece_at(node.name_at) + 1;
        if (next < after(node) && opens_bracket(pieces_[next].kind)) pieces_[next].after_space = false;
        if (node.form == Form::Alternative) pieces_[next - 1].starts_item = true;
        break;
      }
      case Form::Labelled: pieces_[first_of(node)].starts_item = true; break;
      case Form::Index: pieces_[after(node[0])].after_space = false; break;
      case Form::ArrayType: pieces_[first_of(node[0])].after_space = false; break;
      case Form::Binary:
        pieces_[after(node[0])].is_infix = true;
        pieces_[after(node[0]) + 1].wrap_before = wrap_after_operator(node.op);
        break;
      case Form::Start:
        for (const Syntax* call : node.all_but_last()) pieces_[after(*call)].wrap_before = Wrap::Then;
        break;
      default: break;
    }
  }

  uint32_t add_construct(uint32_t first, uint32_t last) {
    layout_.constructs.push_back({first, last});
    return static_cast<uint32_t>(layout_.constructs.size() - 1);
  }

  // Of a node that starts with a keyword, less any brackets around it.
  uint32_t add_construct(const Syntax& node) {
    uint32_t first = first_of(node);
    uint32_t last = after(node) - 1;
    for (; pieces_[first].kind == TokenKind::OpenParen; ++first) --last;
    const uint32_t construct = add_construct(first, last);
    if (node.form == Form::Function || node.form == Form::Effect || node.form == Form::Struct)
      pieces_[first].defines = construct;
    return construct;
  }

  uint32_t add_scope(Scope::Kind kind, uint32_t opener, uint32_t end, uint32_t construct = kNowhere) {
    layout_.scopes.push_back({kind, opener, end, construct});
    return pieces_[opener].opens = static_cast<uint32_t>(layout_.scopes.size() - 1);
  }

  void add_item(uint32_t construct, uint32_t piece) {
    pieces_[piece].starts_item = true;
    layout_.constructs[construct].splits.push_back(piece);
  }

  void add_statements(uint32_t construct, Syntaxes statements) {
    for (const Syntax* statement : statements) add_item(construct, first_of(*statement));
    if (statements.size() > 1) layout_.constructs[construct].must_split = true;
  }

  void add_body(uint32_t construct, uint32_t opener, uint32_t closer) {
    pieces_[closer].closes = add_scope(Scope::Kind::Body, opener, closer, construct);
    pieces_[opener + 1].wrap_before = Wrap::Block;
    layout_.constructs[construct].splits.push_back(closer);
  }

  void add_blocks(const Syntax& node) {
    // The If inside it has the same pieces.
    if (node.form == Form::Each && pieces_[first_of(node)].word == Name::When) return;
    const uint32_t construct = add_construct(node);
    uint32_t keyword = layout_.constructs[construct].first;
    for (const Syntax* block : node.children) {
      if (block->form != Form::Block) continue;
      const uint32_t opener = first_of(*block) - 1;
      if (pieces_[opener].word == Name::Do) add_scope(Scope::Kind::Header, keyword, opener, construct);
      add_body(construct, opener, after(*block));
      add_statements(construct, block->children);
      keyword = after(*block) + 1;
    }
    // The `end`s of its `else if`s are told from those of outer blocks by the line that they are on.
    if (keyword <= layout_.constructs[construct].last) layout_.constructs[construct].must_split = true;
  }

  void add_struct(const Syntax& node) {
    const uint32_t construct = add_construct(node);
    const uint32_t opener = piece_at(node.name_at) + 1;
    add_scope(Scope::Kind::Header, first_of(node), opener, construct);
    add_body(construct, opener, after(node) - 1);
    add_statements(construct, node.children);
  }

  void add_case(const Syntax& node) {
    const uint32_t construct = add_construct(node);
    const uint32_t opener = after(node[0]);
    add_scope(Scope::Kind::Header, layout_.constructs[construct].first, opener, construct);
    add_body(construct, opener, layout_.constructs[construct].last);
    for (size_t arm = 1; arm < node.children.size(); arm += 2) {
      const uint32_t pattern = first_of(node[arm]);
      add_item(construct, pieces_[pattern - 1].word == Name::When ? pattern - 1 : pattern);
      add_arm_body(node[arm + 1]);
    }
  }

  void add_arm_body(const Syntax& block) {
    const uint32_t opener = first_of(block) - 1;
    const bool has_end = pieces_[opener].word == Name::Do;
    const uint32_t construct = add_construct(opener, has_end ? after(block) : after(block) - 1);
    if (has_end) {
      add_body(construct, opener, after(block));
    } else {
      add_scope(Scope::Kind::Body, opener, after(block), construct);
      pieces_[opener + 1].wrap_before = Wrap::Block;
    }
    add_statements(construct, block.children);
  }

  // The braces of a `match` have their scope already.
  void pair_brackets() {
    std::vector<uint32_t> open;
    for (uint32_t at = 0; at < pieces_.size(); ++at) {
      if (opens_bracket(pieces_[at].kind)) open.push_back(at);
      if (!closes_bracket(pieces_[at].kind)) continue;
      const Piece& opener = pieces_[open.back()];
      const bool groups = opener.kind == TokenKind::OpenParen && opener.after_space;
      if (opener.opens == kNowhere)
        pieces_[at].closes = add_scope(groups ? Scope::Kind::Grouping : Scope::Kind::List, open.back(), at);
      open.pop_back();
    }
  }

  void nest_scopes() {
    std::vector<Scope>& scopes = layout_.scopes;
    uint32_t scope = 0;
    for (uint32_t at = 0; at < pieces_.size(); ++at) {
      while (scopes[scope].end <= at) scope = scopes[scope].parent;
      Piece& piece = pieces_[at];
      piece.scope = scope;
      if (piece.opens == kNowhere) continue;
      scopes[piece.opens].parent = scope;
      scopes[piece.opens].depth = scopes[scope].depth + 1;
      scope = piece.opens;
    }
  }

  void finish_piece(uint32_t at) {
    Piece& piece = pieces_[at];
    const Piece& before = pieces_[at - 1];
    if (!stand_apart(before, piece)) piece.after_space = false;
    if (piece.kind == TokenKind::Pipe) piece.wrap_before = Wrap::Pipe;
    const Scope& scope = layout_.scopes[piece.scope];
    const bool in_brackets = scope.kind == Scope::Kind::List || scope.kind == Scope::Kind::Grouping;
    if (!in_brackets || piece.closes != kNowhere) return;
    if (before.kind == TokenKind::Comma) piece.wrap_before = Wrap::Comma;
    if (before.kind == TokenKind::Comma || scope.opener == at - 1) piece.starts_item = true;
  }

  std::string_view text_;
  Layout& layout_;
  std::vector<Piece>& pieces_;
};

}  // namespace

void find_structure(const Parsed& parsed, Layout& layout) {
  StructureFinder(parsed, layout).run(parsed.items);
}

}  // namespace mote::editing
