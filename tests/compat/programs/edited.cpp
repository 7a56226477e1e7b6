// Mote as it would be after someone has edited an effect and a function of the prelude: these two functions
// take the place of the embedded ones. With no arguments it prints the hash of two effects, and with one it
// prints the last hash of that recording.
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <string>
#include <vector>

#include "api/frozen.h"
#include "mote/mote.hpp"

namespace {

using mote::lang::EmbeddedFile;

class EditedFiles {
 public:
  // The edit is made only if the variable is set, so that each can be seen to matter.
  EditedFiles(std::span<const EmbeddedFile> files, const char* variable, std::string_view from,
              std::string_view to) {
    for (const EmbeddedFile& file : files) {
      std::string& text = texts_.emplace_back(file.text);
      const size_t at = text.find(from);
      if (at != std::string::npos && std::getenv(variable) != nullptr) text.replace(at, from.size(), to);
      files_.push_back({file.name, text});
    }
  }

  std::span<const EmbeddedFile> files() const { return files_; }

 private:
  std::deque<std::string> texts_;
  std::vector<EmbeddedFile> files_;
};

}  // namespace

std::span<const EmbeddedFile> mote::lang::prelude_files() {
  static const EditedFiles edited(first_prelude_files(), "EDIT_PRELUDE", "def rand_range(",
                                  "def rand_range(a :: float, b :: float) :: float do b end\ndef unused(");
  return edited.files();
}

std::span<const EmbeddedFile> mote::lang::library_files() {
  static const EditedFiles edited(first_library_files(), "EDIT_LIBRARY", "effect fireball",
                                  "effect fireball = _flash()\neffect old_fireball");
  return edited.files();
}

int main(int argc, char** argv) {
  mote::World world;
  uint64_t hash = 0;
  const bool failed = argc > 1 ? world.replay_file(argv[1]) || world.seek(UINT64_MAX)
                               : world.load_library() || world.play("fireball", {9, 9}, {9, 9}) ||
                                     world.play("confetti", {9, 9}, {9, 9}) || world.advance(0.25);
  if (failed || world.get_hash(hash) != MOTE_OK) {
    std::fprintf(stderr, "%s\n", world.error());
    return 1;
  }
  std::printf("%016" PRIx64 "\n", hash);
}
