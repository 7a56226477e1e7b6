#pragma once

#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"

namespace mote::importers {

// Bytes of the file's text. An empty one stands for the whole file.
struct Place {
  size_t begin = 0;
  size_t length = 0;
};

// Ends an import, once its error is in the Report.
struct Refusal : std::exception {};

class Report {
 public:
  // `text` must outlive the report.
  Report(std::string_view file_name, std::string_view text);

  void warn(Place place, std::string message, std::string hint = {});
  [[noreturn]] void refuse(Place place, std::string message, std::string hint = {});
  // Reads `text`, the value of the setting `name`. A comma serves as the decimal point.
  double number(std::string_view text, std::string_view name, Place place);

  std::vector<Diagnostic> take() { return std::move(found_); }

 private:
  void add(Severity severity, Place place, std::string message, std::string hint);

  Diagnostics placer_;
  std::vector<Diagnostic> found_;
};

}  // namespace mote::importers
