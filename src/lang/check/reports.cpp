// Errors and warnings, and which of them the user sees.
#include <algorithm>
#include <map>
#include <tuple>

#include "lang/check/checker.h"

namespace mote::lang {
namespace {

// Looking for a near name takes a pass over all names, which a file full of errors must not repeat for ever.
constexpr size_t kMostErrorsWithHints = 60;

}  // namespace

const Node* Checker::faulty(Range range) { return literal(TypeKind::Error, range, 0); }

// Stands for a value whose type is not known yet.
const Node* Checker::wait(Range range) {
  here_.waiting = true;
  return faulty(range);
}

const Node* Checker::error(Range range, std::string message, std::string hint) {
  CodePiece& piece = *here_.piece;
  ++errors_;
  if (piece.errors++ < Diagnostics::kMostShown && !gave_up_)
    piece.reports.push_back({Severity::Error, range, std::move(message), std::move(hint)});
  break_piece(piece);
  return faulty(range);
}

void Checker::warning(Range range, std::string message, std::string hint) {
  if (here_.piece->reports.size() < Diagnostics::kMostShown &&
      (here_.file->kind != FileKind::Prelude || checking_prelude_))
    here_.piece->reports.push_back({Severity::Warning, range, std::move(message), std::move(hint)});
}

void Checker::add_note(Range range, std::string_view note) {
  if (here_.piece->reports.empty() || here_.piece->errors > Diagnostics::kMostShown) return;
  here_.piece->reports.back().note_range = range;
  here_.piece->reports.back().note = note;
}

const Node* Checker::not_in_lanes(Range range, std::string_view what, std::string hint) {
  return error(range, join({what, " cannot run in lanes, so an effect cannot use it"}), std::move(hint));
}

bool Checker::hints_wanted() const { return errors_ < kMostErrorsWithHints; }

void Checker::give_up(Range range, std::string message, std::string hint) {
  if (!gave_up_) diagnostics_.error(Code::Limit, range, std::move(message), std::move(hint));
  gave_up_ = true;
}

void Checker::break_piece(CodePiece& piece) {
  if (piece.broken) return;
  for (std::vector<CodePiece*> left{&piece}; !left.empty();) {
    CodePiece* next = left.back();
    left.pop_back();
    if (!std::exchange(next->broken, true))
      left.insert(left.end(), next->callers.begin(), next->callers.end());
  }
}

// Makes the piece and all that it calls part of the program.
void Checker::need(CodePiece& piece) {
  if (std::exchange(piece.needed, true)) return;
  std::vector<std::pair<CodePiece*, std::optional<Range>>> left{{&piece, std::nullopt}};
  while (!left.empty()) {
    const auto [next, called_at] = left.back();
    left.pop_back();
    for (Report& report : next->reports) {
      const bool only_wrong_in_lanes = report.message.find("in lanes") != std::string::npos;
      if (called_at && only_wrong_in_lanes)
        std::tie(report.note_range, report.note) =
            std::pair(*called_at, "an effect reaches it through this call");
      shown_.push_back(std::move(report));
    }
    for (const auto& [callee, range] : next->calls) {
      if (callee->broken && callee->file->kind == FileKind::Prelude && !checking_prelude_) {
        const std::string_view why = next->dialect == Dialect::Effect
                                         ? "` cannot run in lanes: it is for scripts"
                                         : "` is only for effects";
        shown_.push_back({Severity::Error, range, join({"`", callee->function->name, why})});
      } else if (!std::exchange(callee->needed, true)) {
        left.emplace_back(callee, range);
      }
    }
  }
}

// In the order of the source. Code that was checked more than once is reported once.
void Checker::show_reports() {
  std::multimap<std::pair<uint32_t, uint32_t>, Report*> in_order;
  for (Report& report : shown_) in_order.emplace(std::pair(report.range.file, report.range.begin), &report);
  const Report* last = nullptr;
  for (const auto& [place, report] : in_order) {
    if (last != nullptr && place == std::pair(last->range.file, last->range.begin) &&
        report->message == last->message)
      continue;
    last = report;
    if (report->severity == Severity::Error) {
      diagnostics_.error(Code::None, report->range, report->message, report->hint);
    } else {
      diagnostics_.warning(Code::None, report->range, report->message, report->hint);
    }
    if (!report->note.empty()) diagnostics_.note(report->note_range, std::string(report->note));
  }
}

}  // namespace mote::lang
