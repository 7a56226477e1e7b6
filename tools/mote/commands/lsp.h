#pragma once

namespace mote::tool {

// Serves one editor over standard input and output. Gives the exit status.
int lsp_command();

}  // namespace mote::tool
