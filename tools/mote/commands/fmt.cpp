#include <cstdio>

#include "base/utf8.h"
#include "commands/commands.h"
#include "editing/format/format.h"
#include "input/fault.h"
#include "input/files.h"
#include "output/output_error.h"
#include "output/rewrite.h"
#include "platform/platform.h"
#include "session/limits.h"

namespace mote::tool {
namespace {

constexpr const char* kStandardInput = "standard input";

// Of a source that is too large, enough to tell that it is.
std::string read_standard_input() {
  if (platform::stdin_is_terminal()) print_note("reading the source from the keyboard; Ctrl-D ends it");
  platform::Input input("");
  std::string source;
  for (std::string piece; source.size() <= kMostSourceBytes && !(piece = input.read_some()).empty();)
    source += piece;
  if (!input.problem().empty()) throw file_fault(kStandardInput, "cannot read it: " + input.problem());
  if (platform::interrupted()) throw file_fault(kStandardInput, "reading it was interrupted");
  return source;
}

std::string formatted(const std::string& name, std::string_view source) {
  editing::Formatted result = editing::format_source(name, source);
  if (result.text) return std::move(*result.text);
  std::string report;
  for (const Diagnostic& diagnostic : result.diagnostics) report += format_diagnostic(diagnostic);
  throw Fault::from_report(std::move(report));
}

// Says whether the file is now in the style.
bool format_file(const std::string& path, bool only_check) {
  const bool is_filter = path == "-";
  const std::string name = is_filter ? kStandardInput : path;
  const std::string source = is_filter ? read_standard_input() : read_file(path, kMostSourceBytes);
  const std::string text = formatted(name, source);
  if (only_check) {
    if (text != source) std::puts(printable(name).c_str());
    return text == source;
  }
  if (is_filter) {
    std::fwrite(text.data(), 1, text.size(), stdout);
  } else if (text != source) {
    output::rewrite_file(path, source, text);
  }
  return true;
}

}  // namespace

bool fmt_command(std::vector<std::string> files, bool only_check) {
  if (files.empty()) files = {"-"};
  for (const std::string& path : files) {
    if (path.empty()) throw Fault("a file's name is empty", {}, kExitUsage);
  }
  bool all_good = true;
  for (const std::string& path : files) {
    if (platform::interrupted()) return false;
    try {
      all_good = format_file(path, only_check) && all_good;
    } catch (const Fault& fault) {
      std::fputs(fault.what(), stderr);
      all_good = false;
    } catch (const output::OutputError& error) {
      std::fputs(Fault(error.what()).what(), stderr);
      all_good = false;
    }
  }
  return all_good;
}

}  // namespace mote::tool
