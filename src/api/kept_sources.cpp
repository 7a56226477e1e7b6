#include "api/kept_sources.h"

#include <algorithm>

namespace mote::api {

uint64_t KeptSources::add(Text text, const std::shared_ptr<const kernel::Program>& program) {
  // The library is one program, however often it is loaded.
  if (const uint64_t known = number_of(program.get())) return known;
  sources_.push_back({++last_number_, std::move(text), program});
  return last_number_;
}

uint64_t KeptSources::number_of(const kernel::Program* program) const {
  const auto found = std::ranges::find_if(
      sources_, [&](const Source& source) { return source.program.lock().get() == program; });
  return found == sources_.end() ? 0 : found->number;
}

void KeptSources::hold_for(uint64_t stretch, uint64_t script) {
  for (Source& source : sources_) {
    if (!source.runs(script)) continue;
    source.first_stretch = std::min(source.first_stretch, stretch);
    source.last_stretch = stretch;
  }
}

void KeptSources::prune(uint64_t stretch, uint64_t script) {
  std::erase_if(sources_,
                [&](const Source& source) { return !source.runs(script) && source.last_stretch < stretch; });
}

void KeptSources::write(ByteWriter& writer, uint64_t stretch) const {
  const auto serves = [&](const Source& source) { return source.serves(stretch); };
  writer(static_cast<size_t>(std::ranges::count_if(sources_, serves)));
  for (const Source& source : sources_) {
    if (serves(source)) writer(source.number, as_text(*source.text));
  }
}

}  // namespace mote::api
