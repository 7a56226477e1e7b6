#include "importers/import.h"

#include "base/encoding.h"
#include "importers/designer.h"
#include "importers/identify.h"
#include "importers/libgdx.h"
#include "importers/names.h"

namespace mote::importers {

namespace {

constexpr std::string_view kFormatsTaken = "Particle Designer's .pex and .plist, and libGDX's .p";

void check_importable(const Identity& identity, const Request& request, Report& report) {
  if (identity.format == Format::OtherTool) {
    report.refuse({}, "this is " + std::string(identity.description) + "; Mote imports only " +
                          std::string(kFormatsTaken));
  }
  if (identity.format == Format::Unknown)
    report.refuse({}, "this is no file that Mote imports", "it takes " + std::string(kFormatsTaken));
  if (request.bytes.size() > kMostFileBytes)
    report.refuse({}, "the file is larger than 16 MiB", "keep its image beside it, and not inside it");
}

Effect translate(Format format, std::string_view bytes, std::string_view text, Sprites& sprites,
                 Report& report) {
  if (format == Format::Libgdx) return write_libgdx(read_libgdx(text, report), sprites, report);
  Settings settings(report);
  if (format == Format::Pex) {
    read_pex(text, settings);
  } else if (is_binary_plist(bytes)) {
    read_binary_plist(bytes, settings);
  } else {
    read_xml_plist(text, settings);
  }
  return write_designer(read_designer(format, settings, sprites));
}

}  // namespace

Result import_effect(const Request& request) {
  const Identity identity = examine(request.file_name, request.bytes);
  const bool has_text = request.bytes.size() <= kMostFileBytes && !is_binary_plist(request.bytes);
  const std::string text = has_text ? plain_text(request.bytes).text : "";
  const std::string file = base_name(request.file_name);

  Result result{.format = identity.format};
  Report report(request.file_name, text);
  try {
    check_importable(identity, request, report);
    result.effect_name =
        effect_identifier(request.effect_name.empty() ? without_extension(file) : request.effect_name);
    Sprites sprites(request, result.effect_name, report);
    const Effect effect = translate(identity.format, request.bytes, text, sprites, report);
    const std::string tool = identity.format == Format::Libgdx ? "libGDX" : "Particle Designer";
    result.source = effect.source(result.effect_name, "Imported from " + quoted(file) + " (" + tool + ").");
    result.images = sprites.take_images();
  } catch (const Refusal&) {
    result.effect_name.clear();
  }
  result.diagnostics = report.take();
  return result;
}

}  // namespace mote::importers
