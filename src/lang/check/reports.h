#pragma once

#include "lang/check/part.h"

namespace mote::lang {

class Budget;

// Errors and warnings, and which of them the user sees. `error` gives a faulty node, which fits everything,
// so that one fault gives one message.
class Reports : Part {
 public:
  Reports(const Part& base, Budget& budget) : Part(base), budget_(budget) {}

  const Node* faulty(Range range);
  const Node* error(Code code, Range range, std::string message, Hint hint = {});
  void warning(Code code, Range range, std::string message, Hint hint = {});
  void add_note(Range range, std::string_view note);
  const Node* not_in_lanes(Range range, std::string_view what, std::string hint = {});
  bool hints_wanted() const;
  void break_piece(CodePiece& piece);
  // Makes the piece and all that it calls part of the program.
  void need(CodePiece& piece);
  // In the order of the source. Code that was checked more than once is reported once.
  void show_reports();
  size_t error_count() const { return errors_; }

 private:
  bool follows_from_damage(Code code, Range range) const;

  Budget& budget_;

  std::vector<Report> shown_;
  size_t errors_ = 0;
  bool last_was_dropped_ = false;
};

}  // namespace mote::lang
