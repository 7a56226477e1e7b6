#include "session/foreign.h"

#include "input/files.h"

namespace mote::tool {

#ifdef MOTE_HAS_IMPORTERS

bool is_foreign(const std::string& path, std::string_view bytes) {
  return importers::identify(path, bytes) != importers::Format::Unknown;
}

importers::Result convert_foreign(SourceFiles& files, importers::Request request) {
  request.file_name = files.path();
  request.bytes = files.text();
  request.read_image = [&files](const std::string& name) {
    return files.read(files.path_beside(name), importers::kMostImageBytes).bytes;
  };
  return importers::import_effect(request);
}

#else

bool is_foreign(const std::string& path, std::string_view /*bytes*/) {
  return has_extension(path, ".pex") || has_extension(path, ".plist") || has_extension(path, ".p");
}

importers::Result convert_foreign(SourceFiles& files, importers::Request /*request*/) {
  return {
      .diagnostics = {
          {.file = files.path(),
           .message = "this build of mote cannot import, as it was made without pugixml, libpng or zlib"}}};
}

#endif

}  // namespace mote::tool
