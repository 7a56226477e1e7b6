#pragma once

#include "lang/check/state.h"
#include "lang/check/trace.h"

namespace mote::lang {

// Which files are the program: the user's, or Mote's own.
enum class Subject : uint8_t { Source, Library, PartOfLibrary, Prelude };

// One run of the checker: what it reads, where it writes, and where it is.
struct Session {
  Subject subject;
  const Loader& loader;
  Names& names;
  Arena& tree;
  Arena& scratch;
  Diagnostics& diagnostics;
  Trace* trace = nullptr;
  CodePiece declarations;  // What belongs to no function or effect.
  Context here;
};

// The base of the checker's parts. The session is all that they share: any other state belongs to one part.
class Part {
 protected:
  explicit Part(Session& session)
      : subject_(session.subject),
        files_(session.loader.files()),
        damage_(session.loader.damage()),
        names_(session.names),
        tree_(session.tree),
        scratch_(session.scratch),
        diagnostics_(session.diagnostics),
        declarations_(session.declarations),
        here_(session.here),
        trace_(session.trace) {}

  bool in_lanes() const { return here_.piece->dialect == Dialect::Effect; }
  bool at_top_level() const { return here_.function != nullptr && here_.function->definition == nullptr; }
  bool checks_prelude() const { return subject_ == Subject::Prelude; }
  bool is_visible(const Definition& definition) const { return is_visible_in(*here_.file, definition); }
  bool is_being_written(const Syntax& syntax) const {
    const Syntax* place = here_.place;
    while (place != nullptr && place != &syntax && place->form == Form::Member) place = &(*place)[0];
    return place == &syntax;
  }

  std::string_view text_of(Range range) const {
    return diagnostics_.file_text(range.file).substr(range.begin, range.end - range.begin);
  }
  Range name_range(const Syntax& syntax) const {
    return {syntax.range.file, syntax.name_at,
            syntax.name_at + static_cast<uint32_t>(names_[syntax.name].size())};
  }

  // For the index, if one is wanted.
  void mention(const Syntax& named, Meaning meaning) {
    if (trace_ != nullptr)
      trace_->mentions.push_back({name_range(named), meaning, is_being_written(named), here_.piece});
  }
  void mention(Range range, Meaning meaning, bool writes = false) {
    if (trace_ != nullptr) trace_->mentions.push_back({range, meaning, writes, here_.piece});
  }
  void note_access(const Syntax& before_dot, Receiver receiver) {
    if (trace_ != nullptr) trace_->accesses.push_back({before_dot.range, receiver, here_.piece});
  }
  void note_swatch(Range range, std::optional<int64_t> color) {
    if (trace_ != nullptr) trace_->swatches.push_back({range, color, here_.piece});
  }

  const Subject subject_;
  const std::span<const ParsedFile* const> files_;
  const Damage& damage_;
  Names& names_;
  Arena& tree_;
  Arena& scratch_;
  Diagnostics& diagnostics_;
  CodePiece& declarations_;
  Context& here_;

 private:
  Trace* trace_;
};

}  // namespace mote::lang
