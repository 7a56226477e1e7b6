#include <algorithm>

#include "base/encoding.h"
#include "lang/check/checker.h"
#include "lang/index/indexer.h"
#include "lang/index/symbol_table.h"

namespace mote::lang {
namespace {

// The place among the prelude's files of the one that the source is a version of.
std::optional<size_t> place_in_prelude(const Source& source) {
  const std::span<const EmbeddedFile> files = source.standard.prelude;
  const std::string path = "/" + std::string(source.name);
  const auto file = std::ranges::find_if(
      files, [&](const EmbeddedFile& known) { return path.ends_with(join({"/prelude/", known.name})); });
  if (file == files.end()) return std::nullopt;
  // A user may have a folder of that name too.
  const auto is_users = [](const Section& section) { return section.kind <= Section::Kind::Effect; };
  if (std::ranges::any_of(outline_of(source.text), is_users)) return std::nullopt;
  return static_cast<size_t>(file - files.begin());
}

}  // namespace

Analysis::Analysis() : details_(std::make_unique<Details>()) {}
Analysis::Analysis(Analysis&&) noexcept = default;
Analysis& Analysis::operator=(Analysis&&) noexcept = default;
Analysis::~Analysis() = default;

Analysis analyse(const Source& given, const Limits& limits) {
  Analysis analysis;
  Arena& kept = analysis.details_->arena;
  Source source = given;
  std::vector<EmbeddedFile> prelude;
  const std::optional<size_t> in_prelude = place_in_prelude(source);
  if (in_prelude) {
    prelude.assign(source.standard.prelude.begin(), source.standard.prelude.end());
    prelude[*in_prelude].text = kept.text(plain_text(source.text).text);
    source.standard.prelude = prelude;
  }

  Arena scratch;
  Names names;
  Loader loader(source, limits, names, kept, scratch, analysis.diagnostics);
  if (!loader.load_prelude()) {
    analysis.files.push_back({std::string(source.name)});
    return analysis;
  }
  if (!in_prelude) loader.load_source();
  const ParsedFile& root = *(in_prelude ? loader.files()[*in_prelude] : loader.files().back());
  analysis.root = static_cast<uint32_t>(root.number);
  analysis.files.resize(loader.files().size());
  for (const ParsedFile* file : loader.files()) {
    const auto number = static_cast<uint32_t>(file->number);
    analysis.files[number] = {std::string(analysis.diagnostics.file_name(number)), origin_of(*file),
                              analysis.diagnostics.file_text(number)};
  }

  // When checking would say nothing true it is still done, unheard, for the index.
  Diagnostics unheard = analysis.diagnostics;
  Diagnostics& diagnostics = loader.is_worth_checking() ? analysis.diagnostics : unheard;
  Trace trace;
  Session session{
      in_prelude ? Subject::Prelude : Subject::Source, loader, names, kept, scratch, diagnostics, &trace};
  Checker checker(session, limits, {.is_partial = true});
  analysis.module = checker.run();
  build_index(trace, checker.definitions(), loader.files(), root, names, analysis, *analysis.details_);
  return analysis;
}

}  // namespace mote::lang
