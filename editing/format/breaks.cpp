#include "editing/format/layout.h"

namespace mote::editing {
namespace {

using lang::TokenKind;

bool follows_comment(const Layout& layout, uint32_t at) {
  return !layout.pieces[at].comments_above.empty() || !layout.pieces[at - 1].comment_after.empty();
}

bool belongs_on_line_before(const Piece& piece) {
  return piece.word == lang::Name::Do || piece.kind == TokenKind::Comma || piece.kind == TokenKind::OpenBrace;
}

// A closing bracket starts a line if the first item did.
void settle_closing_bracket(Layout& layout, const Scope& scope) {
  const bool hangs = scope.opener + 1 < scope.end && layout.pieces[scope.opener + 1].starts_line;
  layout.pieces[scope.end].starts_line = hangs || follows_comment(layout, scope.end);
}

void split_construct(Layout& layout, Construct& construct) {
  if (construct.is_split) return;
  construct.is_split = true;
  for (const uint32_t split : construct.splits) layout.pieces[split].starts_line = true;
}

}  // namespace

void break_before(Layout& layout, uint32_t piece) {
  Piece& first = layout.pieces[piece];
  first.starts_line = true;
  uint32_t around = first.closes != kNowhere ? first.closes : first.scope;
  while (around != kNowhere && !layout.scopes[around].spans_lines) {
    Scope& scope = layout.scopes[around];
    scope.spans_lines = true;
    if (scope.construct != kNowhere) split_construct(layout, layout.constructs[scope.construct]);
    around = scope.parent;
  }
}

void settle_breaks(Layout& layout) {
  std::vector<Piece>& pieces = layout.pieces;
  for (uint32_t at = 1; at < pieces.size(); ++at) {
    if (belongs_on_line_before(pieces[at])) pieces[at].starts_line = follows_comment(layout, at);
    if (pieces[at].starts_item && pieces[at].scope == 0) pieces[at].starts_line = true;
  }
  for (const Scope& scope : layout.scopes) {
    if (scope.kind == Scope::Kind::List || scope.kind == Scope::Kind::Grouping)
      settle_closing_bracket(layout, scope);
  }
  for (const Construct& construct : layout.constructs) {
    if (construct.must_split) break_before(layout, construct.splits.front());
  }
  for (uint32_t at = 0; at < pieces.size(); ++at) {
    if (pieces[at].starts_line) break_before(layout, at);
  }
}

}  // namespace mote::editing
