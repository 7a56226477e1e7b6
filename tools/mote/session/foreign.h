// Other tools' particle files.
#pragma once

#include "importers/import.h"
#include "session/source_files.h"

namespace mote::tool {

bool is_foreign(const std::string& path, std::string_view bytes);
// Converts `files.text()`, with the images that lie beside it.
importers::Result convert_foreign(SourceFiles& files, importers::Request request = {});

}  // namespace mote::tool
