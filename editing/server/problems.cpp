#include "editing/server/problems.h"

#include <algorithm>
#include <tuple>

#include "base/utf8.h"
#include "editing/server/uri.h"

namespace mote::editing::lsp {
namespace {

// Files are numbered as they are first imported, so it is the last import of a file up to this one.
Range import_leading_to(const lang::Analysis& analysis, uint32_t file) {
  const lang::Import* best = analysis.imports.empty() ? nullptr : analysis.imports.data();
  for (const lang::Import& import : analysis.imports) {
    if (import.file && *import.file <= file && (import.file > best->file || best->file > file))
      best = &import;
  }
  return best != nullptr ? best->range : Range{analysis.root, 0, 0};
}

bool stands_in_root(const Program& program, const Diagnostic& diagnostic) {
  return diagnostic.line != 0 ? program.in_root(diagnostic.range) : diagnostic.file == program.path();
}

// A mark under all of a long block would hide the faults inside it.
Span first_line_of(const Program& program, Range range) {
  const size_t line_end = program.source().substr(0, range.end).find('\n', range.begin);
  return program.text().span_of(range.begin, static_cast<uint32_t>(std::min<size_t>(range.end, line_end)));
}

Range place_for_foreign(const Program& program, const Diagnostic& fault, std::span<const Diagnostic> notes) {
  const lang::Analysis& analysis = program.analysis();
  for (const Diagnostic& note : notes) {
    if (stands_in_root(program, note)) return note.range;
  }
  const auto file = std::ranges::find(analysis.files, fault.file, &lang::AnalysedFile::name);
  return import_leading_to(analysis, static_cast<uint32_t>(file - analysis.files.begin()));
}

Problem problem_of(Program& program, const Diagnostic& fault, std::span<const Diagnostic> notes) {
  Problem problem{.is_error = fault.severity == Severity::Error,
                  .code = code_name(fault.code),
                  .message = printable(fault.message)};
  if (stands_in_root(program, fault)) {
    problem.span = fault.line != 0 ? first_line_of(program, fault.range) : Span{};
  } else {
    problem.span = first_line_of(program, place_for_foreign(program, fault, notes));
    if (fault.line != 0) problem.notes.push_back({program.locate(fault.range), problem.message});
    const std::string name = printable(fault.file.substr(folder_part(fault.file).size()));
    problem.message =
        name + (fault.line != 0 ? ":" + std::to_string(fault.line) : "") + ": " + problem.message;
  }
  if (!fault.hint.empty()) problem.message += "\n" + printable(fault.hint);
  for (const Diagnostic& note : notes) {
    if (note.line != 0) problem.notes.push_back({program.locate(note.range), printable(note.message)});
  }
  for (const Fix& fix : fault.fixes) {
    if (program.in_root(fix.range))
      problem.fixes.push_back({fix.title, program.text().edit(fix.range.begin, fix.range.end, fix.text)});
  }
  return problem;
}

}  // namespace

std::vector<Problem> problems_of(Program& program) {
  const std::span<const Diagnostic> all = program.diagnostics();
  std::vector<Problem> problems;
  for (size_t at = 0, end = 0; at < all.size(); at = end) {
    for (end = at + 1; end < all.size() && all[end].severity == Severity::Note;) ++end;
    if (all[at].severity == Severity::Error || stands_in_root(program, all[at]))
      problems.push_back(problem_of(program, all[at], all.subspan(at + 1, end - at - 1)));
  }
  std::ranges::sort(problems, [](const Problem& a, const Problem& b) {
    return std::tie(a.span, a.message) < std::tie(b.span, b.message);
  });
  return problems;
}

}  // namespace mote::editing::lsp
