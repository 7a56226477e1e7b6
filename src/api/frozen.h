// What 0.1.0 brought to a program. The text is in frozen/.
#pragma once

#include "lang/embedded.h"

namespace mote::lang {
std::span<const EmbeddedFile> first_prelude_files();
std::span<const EmbeddedFile> first_library_files();
}  // namespace mote::lang

namespace mote::api {

inline lang::Standard first_standard() { return {lang::first_prelude_files(), lang::first_library_files()}; }

// Whether the first library lacked an effect of this name. A host may have had its own by then.
bool is_later_effect(std::string_view name);

}  // namespace mote::api
