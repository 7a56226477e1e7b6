// Writes random, well-typed expressions and statements.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "oracle/plain/dice.h"

namespace mote::oracle {

// A pattern is source text in which `$f` stands for any float expression, and likewise i (int), b (bool),
// v (vec2), c (color), a (atom), s (a struct), e (an enum), g (glyph) and G (glyphs). `|` parts alternatives.
class CodeWriter {
 public:
  enum class Dialect : uint8_t { Effect, Script, LaneLoop };

  struct Name {
    std::string text;
    char type;
    bool assignable = false;
  };

  // What the statements being written may do.
  struct Context {
    std::string_view keep;     // A statement that makes the int `#` observable.
    std::string_view actions;  // More statements to choose from.
    char result = 0;           // Of the function around.
    bool in_loop = false;
  };

  CodeWriter(Dice& dice, Dialect chosen) : dialect(chosen), dice_(dice) {}

  std::string expand(std::string_view patterns, int depth = 2);
  void line(std::string_view patterns);
  // The types, and functions that later expressions may call.
  void write_definitions();
  void write_statements(const Context& context, uint32_t most, int depth = 2);
  // A new variable, first assigned by `prefix NAME = value`.
  void declare(std::string_view prefix = "");
  // Takes names as "pos:v age:i".
  void add_names(std::string_view list, bool assignable, std::string_view prefix = "");
  // Reads each name after the first `kept`, since an unread one is an error, and forgets them.
  void close_names(size_t kept, std::string_view keep);
  std::string fresh_name(std::string_view stem) { return std::string(stem) + std::to_string(names_made_++); }

  std::string text;
  std::vector<Name> names;
  Dialect dialect;

 private:
  std::string expression(char type, int depth);
  const Name* any_name(char type, bool assignable);
  char any_type();
  void write_function();
  void write_statement(const Context& context, int depth);
  void write_block(const Context& context, int depth);
  void write_assignment();
  void write_loop(Context context, int depth);

  Dice& dice_;
  std::vector<Name> calls_;  // Patterns.
  uint32_t names_made_ = 0;
};

}  // namespace mote::oracle
