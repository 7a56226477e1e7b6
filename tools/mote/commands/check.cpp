#include <fmt/format.h>

#include <cstdio>

#include "base/encoding.h"
#include "commands/commands.h"
#include "input/fault.h"
#include "input/text.h"
#include "output/json.h"
#include "session/source.h"

namespace mote::tool {
namespace {

const char* name_of_severity(mote_severity severity) {
  return severity == MOTE_SEVERITY_ERROR ? "error" : severity == MOTE_SEVERITY_WARNING ? "warning" : "note";
}

void print_as_json(const Remark& remark) {
  using output::json_string;
  const std::string line = fmt::format(
      R"({{"file":{},"line":{},"column":{},"length":{},"severity":"{}","code":{},"message":{},"hint":{}}})",
      json_string(remark.file), remark.line, remark.column, remark.length, name_of_severity(remark.severity),
      json_string(remark.code), json_string(remark.message), json_string(remark.hint));
  std::puts(line.c_str());
}

}  // namespace

bool check_command(const std::vector<std::string>& files, bool as_json) {
  bool all_good = true;
  for (const std::string& path : files) {
    if (path.empty()) throw Fault("a file's name is empty", {}, kExitUsage);
    Source source = load_source(path);
    if (source.ok() && trimmed(plain_text(source.files->text()).text).empty()) {
      source.remarks.push_back(remark_of({.severity = Severity::Warning,
                                          .file = path,
                                          .message = "the file is empty",
                                          .code = Code::EmptyFile}));
    }
    if (as_json) {
      for (const Remark& remark : source.remarks) print_as_json(remark);
    } else {
      std::fputs(text_of(source.remarks).c_str(), stderr);
    }
    all_good = all_good && source.ok();
  }
  return all_good;
}

}  // namespace mote::tool
