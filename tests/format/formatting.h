#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "editing/format/format.h"

namespace mote::editing::test {

struct File {
  std::string path;
  std::string text;
};

// Those in a folder of the checkout and below it, in order.
inline std::vector<File> files_in(const std::string& folder, std::string_view ending = ".mote") {
  std::vector<File> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(MOTE_SOURCE_DIR "/" + folder)) {
    if (!entry.path().string().ends_with(ending)) continue;
    std::ostringstream text;
    text << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    files.push_back({entry.path().string(), text.str()});
  }
  std::ranges::sort(files, {}, &File::path);
  EXPECT_FALSE(files.empty()) << folder;
  return files;
}

// Empty if the source is formatted.
inline std::string refusal_of(std::string_view source) {
  std::string report;
  for (const Diagnostic& diagnostic : format_source("test.mote", source).diagnostics)
    report += format_diagnostic(diagnostic);
  return report;
}

// Also expects a second run to change nothing.
inline std::string formatted(std::string_view source) {
  const std::optional<std::string> text = format_source("test.mote", source).text;
  if (!text) {
    ADD_FAILURE() << refusal_of(source) << source;
    return {};
  }
  EXPECT_EQ(format_source("test.mote", *text).text.value_or("refused"), *text) << "on a second run";
  return *text;
}

}  // namespace mote::editing::test
