#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <vector>

#include "base/arena.h"
#include "base/diagnostics.h"
#include "lang/front_end.h"
#include "lang/syntax/damage.h"
#include "lang/syntax/lexer.h"
#include "lang/syntax/syntax.h"

namespace mote::lang {

// Recursive descent. After an error it sees only EndOfFile, so every rule returns at once, until the
// block or the statement loop around it finds the way back. The tree then has Missing parts, and names that
// are None.
class Parser {
 public:
  Parser(uint32_t file, std::span<const Token> tokens, const Limits& limits, const Names& names, Arena& arena,
         Diagnostics& diagnostics, Damage* damage = nullptr);

  Syntaxes parse_file();

 private:
  using Rule = const Syntax* (Parser::*)();

  // One level of nesting, and whether a line break ends an expression inside it.
  enum class Lines : uint8_t { End, Continue };
  class Nested {
   public:
    Nested(Parser& parser, Lines lines);
    ~Nested();
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;

   private:
    Parser& parser_;
    Lines outer_lines_;
    bool outer_brace_opens_arms_;
  };

  // A syntax error that is not yet reported, since reading the statement again may place it better.
  struct Fault {
    Range range;
    std::string message;
    Hint hint;
  };

  // parser.cpp: tokens and nodes.
  const Token& peek(size_t ahead = 0) const {
    return next_ + ahead < visible_ ? tokens_[next_ + ahead] : stop_;
  }
  bool at(TokenKind kind, size_t ahead = 0) const { return peek(ahead).kind == kind; }
  bool at(Name word, size_t ahead = 0) const {
    return at(TokenKind::Word, ahead) && peek(ahead).name == word;
  }
  bool at_identifier(size_t ahead = 0) const {
    return at(TokenKind::Word, ahead) && !is_reserved(peek(ahead).name);
  }
  bool on_this_line(size_t ahead = 0) const { return !peek(ahead).starts_line; }
  const Token& advance();
  bool accept(TokenKind kind);
  bool accept(Name word);
  void expect(TokenKind kind, std::string_view what);
  const Token& expect_identifier(std::string_view what);
  Range range_of(const Token& token) const { return {file_, token.begin, token.end}; }
  Range after_last() const {
    const uint32_t end = next_ == 0 ? 0 : tokens_[next_ - 1].end;
    return {file_, end, end};
  }
  std::string_view text_of(const Token& token) const {
    return text_.substr(token.begin, token.end - token.begin);
  }
  // The node runs from `begin` to the last token taken. Its children are those pushed since `mark`.
  Syntax* finish(Form form, uint32_t begin, size_t mark);
  Syntax* make(Form form, uint32_t begin, std::initializer_list<const Syntax*> children = {});
  static Syntax* named(Syntax* node, const Token& name);
  void push_list(TokenKind close, std::string_view what, Rule item);

  // parse_recovery.cpp
  const Syntax* expected(std::string_view what, Hint hint = {});
  const Syntax* fail(Range range, std::string message, Hint hint = {});
  void give_up(Range range, std::string message, std::string_view hint);
  void lose_way();
  void resume_at(size_t token);
  void report_fault();
  void note_damage(size_t first, size_t end);
  size_t overrun_line(size_t statement_start) const;
  void recover(size_t statement_start);
  void find_body(const Token& opener);
  void count_missing_ends();
  bool has_left(const Token& opener) const;
  bool skip_stray_end();
  const Syntax* refuse_stray_end();
  void report_unclosed(const Token& opener);

  // parse_declarations.cpp
  bool at_declaration() const;
  const Syntax* parse_top_level();
  const Syntax* parse_declaration();
  const Syntax* parse_import();
  const Syntax* parse_function();
  const Syntax* parse_extern();
  const Syntax* parse_struct();
  const Syntax* parse_enum();
  const Syntax* parse_alternative();
  const Syntax* parse_effect();
  const Syntax* parse_parameter();
  const Syntax* parse_type();
  const Syntax* parse_annotation(std::optional<Lifetime>& lifetime);
  void attach_description(Syntax& declaration);

  // parse_statements.cpp
  void push_statement(Rule rule);
  const Syntax* parse_whole_statement(Rule rule);
  void skip_foreign_else_if(size_t word);
  bool at_block_end() const;
  // Gives the opener of the block around, for `close_block`.
  const Token* open_block(const Token& opener);
  void close_block(const Token& opener, const Token* outer);
  const Syntax* parse_statements();
  const Syntax* parse_block(const Token& opener);
  const Syntax* parse_statement();
  const Syntax* parse_statement_with(Rule values);
  const Syntax* parse_assignment_or_expression(Rule values);
  const Syntax* parse_values();
  const Syntax* parse_return(Rule values);
  const Syntax* parse_headed_block(Form form);
  const Syntax* parse_for();
  const Syntax* parse_if();
  void take_ends_of_nested_ifs(size_t else_ifs);
  const Syntax* parse_case();
  const Syntax* parse_match();
  const Syntax* parse_arm_body(bool in_case);

  // parse_effects.cpp
  const Syntax* parse_effect_statement();
  const Syntax* parse_plain_block(Form form, size_t words);
  const Syntax* parse_shared();
  const Syntax* parse_start();
  const Syntax* parse_signal();
  const Syntax* parse_effect_call();

  // parse_expressions.cpp
  const Syntax* parse_expression();
  const Syntax* parse_binary(int weakest);
  const Syntax* parse_pipe(const Syntax* value);
  const Syntax* parse_unary();
  const Syntax* parse_postfix(const Syntax* value);
  const Syntax* parse_member(const Syntax* value);
  const Syntax* parse_primary();
  const Syntax* parse_word();
  const Syntax* parse_call(Form form, const Syntax* first_argument, const Token& name);
  const Syntax* parse_argument();
  const Syntax* parse_labelled();

  // parse_literals.cpp
  const Syntax* parse_number();
  const Syntax* parse_string();
  const Syntax* parse_string_piece();
  std::string_view decode_escapes(uint32_t begin, uint32_t end);

  uint32_t file_;
  std::string_view text_;
  std::span<const Token> tokens_;
  const Limits& limits_;
  const Names& names_;
  Arena& arena_;
  Diagnostics& diagnostics_;
  Damage* damage_;

  std::vector<const Syntax*> pushed_;  // Children of the nodes being parsed.
  size_t next_ = 0;
  uint32_t nesting_ = 0;
  Lines lines_ = Lines::End;
  bool brace_opens_arms_ = false;  // In the subject of a `match`, `name {` is no struct.
  bool in_effect_ = false;

  size_t visible_;                          // How many tokens it sees: none while it is lost.
  Token stop_{TokenKind::EndOfFile, true};  // What it sees in place of the others.
  std::optional<Fault> fault_;
  bool lost_ = false;
  bool gave_up_ = false;
  bool reads_one_line_ = false;
  const Token* opener_ = nullptr;          // Of the innermost block.
  const Token* damaged_opener_ = nullptr;  // Of the last block whose heading had an error.
  int missing_ends_ = 0;                   // Up to token `counted_to_`. Never above 0 in a valid program.
  int optional_ends_ = 0;                  // Likewise: one for each `else if`.
  size_t counted_to_ = 0;
  size_t damaged_from_ = 0;  // The tokens of the last damage.
  size_t damaged_to_ = 0;
  size_t after_definition_ = 0;  // The token that follows the last one.

  uint32_t blocks_open_on_line_ = 0;
  int64_t spare_ends_ = 0;                     // How many more `end`s the file has than its blocks need.
  int64_t else_ifs_left_ = 0;                  // In chains that are not yet closed.
  const Token* closed_out_of_line_ = nullptr;  // The first block whose `end` stands to the left of it.
  size_t reported_unclosed_at_ = SIZE_MAX;
};

}  // namespace mote::lang
