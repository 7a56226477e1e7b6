// Turns other tools' particle files into Mote source. It does no I/O, and keeps no state.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"

namespace mote::importers {

constexpr size_t kMostFileBytes = 16U << 20U;
constexpr size_t kMostImageBytes = 32U << 20U;  // Of one image, once it is unpacked.

enum class Format {
  Unknown,    // No other tool's file, as far as can be told. Mote source is this.
  OtherTool,  // Known, and not importable: Godot, Pixi, Effekseer and the like.
  Pex,
  Plist,
  Libgdx,
};

// Judges by the bytes, and by the name's extension only where they say nothing. It is quick.
Format identify(std::string_view file_name, std::string_view bytes);

// The bytes of the file of this name beside the imported one, if there is one. The name has no folder in it.
using ImageReader = std::function<std::optional<std::string>(const std::string& base_name)>;

struct Request {
  std::string_view file_name;  // For messages. Its stem names the effect, unless `effect_name` does.
  std::string_view bytes;
  ImageReader read_image;        // May be empty.
  std::string_view effect_name;  // Any text: it is made a valid name.
  // May be empty. It is asked once for each image, and may answer another name, such as one that is free
  // where the image will be written. An answer that is no plain name of a PNG is ignored.
  std::function<std::string(const std::string& name, std::string_view bytes)> choose_image_name;
};

// A PNG that the source names, to be written beside it.
struct Image {
  std::string name;  // Has no folder in it.
  std::string bytes;
};

struct Result {
  Format format = Format::Unknown;
  std::string effect_name;  // Of the one effect in `source` that is no template.
  std::string source;       // Empty if the import failed.
  std::vector<Image> images;
  // Warnings, and an error if it failed. Another tool's file gets one error of one line, which names the
  // tool.
  std::vector<Diagnostic> diagnostics;

  bool failed() const { return source.empty(); }
};

// Throws only what the callbacks throw, and std::bad_alloc.
Result import_effect(const Request& request);

}  // namespace mote::importers
