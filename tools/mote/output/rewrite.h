#pragma once

#include <string>
#include <string_view>

namespace mote::output {

// Gives a file that holds `before` new bytes, and keeps its permissions, owner and links. Throws OutputError,
// and the file is then as it was. From now on an interrupt waits for the caller to notice it.
void rewrite_file(const std::string& path, std::string_view before, std::string_view after);

}  // namespace mote::output
