// The mote command under test. A suite that includes this links mote_test_tool.
#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "support/process.h"
#include "support/temp_folder.h"

namespace mote::testing_support {

inline Command tool_command(const TempFolder& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), MOTE_TOOL);
  return {arguments, folder.path()};
}

inline std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

// For arguments that hold no spaces.
inline Outcome run_tool(const TempFolder& folder, const std::string& words) {
  return run_process(tool_command(folder, split(words, ' ')));
}

inline bool holds(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

}  // namespace mote::testing_support
