#include "lang/check/reports.h"

#include <map>
#include <tuple>

#include "lang/check/budget.h"

namespace mote::lang {
namespace {

// Looking for a near name takes a pass over all names, which a file full of errors must not repeat for ever.
constexpr size_t kMostErrorsWithHints = 60;

}  // namespace

const Node* Reports::faulty(Range range) {
  budget_.spend(kStepsPerNode, range);
  return tree_.make(NodeFacts{{.range = range, .type = simple_type(TypeKind::Error)}});
}

const Node* Reports::error(Code code, Range range, std::string message, Hint hint) {
  CodePiece& piece = *here_.piece;
  ++errors_;
  last_was_dropped_ = follows_from_damage(code, range);
  if (last_was_dropped_) return faulty(range);
  if (piece.errors++ < Diagnostics::kMostShown && !budget_.gave_up())
    piece.reports.push_back({Severity::Error, code, range, std::move(message), std::move(hint)});
  break_piece(piece);
  return faulty(range);
}

void Reports::warning(Code code, Range range, std::string message, Hint hint) {
  if (follows_from_damage(code, range)) return;
  if (here_.piece->reports.size() < Diagnostics::kMostShown &&
      (here_.file->kind != FileKind::Prelude || checks_prelude()))
    here_.piece->reports.push_back({Severity::Warning, code, range, std::move(message), std::move(hint)});
}

void Reports::add_note(Range range, std::string_view note) {
  if (here_.piece->reports.empty() || here_.piece->errors > Diagnostics::kMostShown || last_was_dropped_)
    return;
  here_.piece->reports.back().note_range = range;
  here_.piece->reports.back().note = note;
}

const Node* Reports::not_in_lanes(Range range, std::string_view what, std::string hint) {
  return error(Code::NotInLanes, range, join({what, " cannot run in lanes, so an effect cannot use it"}),
               std::move(hint));
}

// Whether a syntax error or a failed import, which was reported, most likely caused this too.
bool Reports::follows_from_damage(Code code, Range range) const {
  const bool is_unknown = code >= Code::UnknownName && code <= Code::UnknownParameter;
  if (is_unknown && code <= Code::UnknownType && here_.file->lacks_import) return true;
  return damage_.touches(range) || ((is_unknown || code == Code::Unread) && damage_.mentions(text_of(range)));
}

bool Reports::hints_wanted() const { return errors_ < kMostErrorsWithHints; }

void Reports::break_piece(CodePiece& piece) {
  if (piece.broken) return;
  for (std::vector<CodePiece*> left{&piece}; !left.empty();) {
    CodePiece* next = left.back();
    left.pop_back();
    if (!std::exchange(next->broken, true))
      left.insert(left.end(), next->callers.begin(), next->callers.end());
  }
}

void Reports::need(CodePiece& piece) {
  if (std::exchange(piece.needed, true)) return;
  std::vector<std::pair<CodePiece*, std::optional<Range>>> left{{&piece, std::nullopt}};
  while (!left.empty()) {
    const auto [next, called_at] = left.back();
    left.pop_back();
    for (Report& report : next->reports) {
      if (called_at && report.code == Code::NotInLanes)
        std::tie(report.note_range, report.note) =
            std::pair(*called_at, "an effect reaches it through this call");
      shown_.push_back(std::move(report));
    }
    for (const auto& [callee, range] : next->calls) {
      if (callee->broken && callee->file->kind == FileKind::Prelude && !checks_prelude()) {
        const bool for_scripts = next->dialect == Dialect::Effect;
        const std::string_view why =
            for_scripts ? "` cannot run in lanes: it is for scripts" : "` is only for effects";
        shown_.push_back({Severity::Error, for_scripts ? Code::NotInLanes : Code::OnlyInEffects, range,
                          join({"`", callee->function->name, why})});
      } else if (!std::exchange(callee->needed, true)) {
        left.emplace_back(callee, range);
      }
    }
  }
}

void Reports::show_reports() {
  std::multimap<std::pair<uint32_t, uint32_t>, Report*> in_order;
  for (Report& report : shown_) in_order.emplace(std::pair(report.range.file, report.range.begin), &report);
  const Report* last = nullptr;
  for (const auto& [place, report] : in_order) {
    if (last != nullptr && place == std::pair(last->range.file, last->range.begin) &&
        report->code == last->code && report->message == last->message)
      continue;
    last = report;
    if (report->severity == Severity::Error) {
      diagnostics_.error(report->code, report->range, report->message, report->hint);
    } else {
      diagnostics_.warning(report->code, report->range, report->message, report->hint);
    }
    if (!report->note.empty()) diagnostics_.note(report->note_range, std::string(report->note));
  }
}

}  // namespace mote::lang
