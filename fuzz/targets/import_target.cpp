#include <algorithm>
#include <memory>

#include "importers/bitmap.h"
#include "importers/import.h"
#include "targets/promises.h"
#include "targets/targets.h"

namespace mote::fuzz {
namespace {

// What follows this in an input is the file of any image whose name starts with `b`.
constexpr std::string_view kImageFollows = "\n@image\n";

void require_base_name(const std::string& name) {
  require(
      !name.empty() && name != ".." && name.find_first_of(std::string_view("/\\:\0", 4)) == std::string::npos,
      "an image's name stays in the folder");
}

void require_plays(const importers::Result& result) {
  mote_options options{.size = sizeof options, .particles = 64};
  options.reader.read = [](void*, const char*, const void**, size_t*) { return false; };
  mote_world* world = nullptr;
  require(mote_create(&options, &world) == MOTE_OK, "a world can be made");
  const std::unique_ptr<mote_world, mote_result (*)(mote_world*)> owner(world, mote_destroy);
  mote_load_source(world, "fuzz.mote", result.source.data(), result.source.size());
  const mote_diagnostic* diagnostic = mote_diagnostic_at(world, 0);
  require(diagnostic == nullptr, "imported source compiles with no warning",
          diagnostic != nullptr ? diagnostic->text : "");
  require(mote_effect_at(world, 1) == nullptr, "an import is one effect");
  for (size_t i = 0; const mote_image* image = mote_image_at(world, i); ++i) {
    require(std::ranges::count(result.images, std::string(image->path), &importers::Image::name) == 1,
            "the source names only its own images");
  }
  require(mote_play(world, result.effect_name.c_str(), {}, {}, nullptr, nullptr) == MOTE_OK,
          "an import plays");
  checked(world, mote_advance(world, 0.05));
}

}  // namespace

bool try_import(std::string_view bytes) {
  const size_t split = std::min(bytes.find(kImageFollows), bytes.size());
  const auto read_image = [&](const std::string& name) -> std::optional<std::string> {
    require_base_name(name);
    if (name[0] == 'a') return importers::encode_png(importers::Bitmap(name.size(), 3));
    if (name[0] != 'b' || split == bytes.size()) return std::nullopt;
    return std::string(bytes.substr(split + kImageFollows.size()));
  };
  const importers::Result result = importers::import_effect({"fuzz.p", bytes.substr(0, split), read_image});
  for (const Diagnostic& diagnostic : result.diagnostics) {
    require(diagnostic.file == "fuzz.p", "a message names the file");
    require_plain_text(format_diagnostic(diagnostic));
  }
  const auto errors = std::ranges::count(result.diagnostics, Severity::Error, &Diagnostic::severity);
  require(errors == (result.failed() ? 1 : 0), "an import fails with one error, or has none");
  if (result.failed()) return false;
  require_plain_text(result.source);
  for (const importers::Image& image : result.images) {
    require_base_name(image.name);
    require(image.name.ends_with(".png") && importers::is_png(image.bytes), "an image is a PNG");
  }
  require_plays(result);
  return true;
}

}  // namespace mote::fuzz
