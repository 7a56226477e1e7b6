#pragma once

#include <string_view>

#include "importers/import.h"

namespace mote::importers {

struct Identity {
  Format format = Format::Unknown;
  std::string_view description;  // Such as "a Godot scene or resource".
};

Identity examine(std::string_view file_name, std::string_view bytes);

}  // namespace mote::importers
