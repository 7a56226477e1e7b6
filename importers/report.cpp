#include "importers/report.h"

#include <algorithm>
#include <cmath>

#include "base/decimal.h"
#include "importers/names.h"

namespace mote::importers {

namespace {
constexpr double kLargestNumber = 1e9;
}

Report::Report(std::string_view file_name, std::string_view text) {
  placer_.add_file(std::string(file_name), text);
}

void Report::warn(Place place, std::string message, std::string hint) {
  if (found_.size() < Diagnostics::kMostShown)
    add(Severity::Warning, place, std::move(message), std::move(hint));
}

void Report::refuse(Place place, std::string message, std::string hint) {
  add(Severity::Error, place, std::move(message), std::move(hint));
  throw Refusal();
}

double Report::number(std::string_view text, std::string_view name, Place place) {
  std::string digits(trimmed(text));
  if (digits.starts_with('+')) digits.erase(0, 1);
  std::ranges::replace(digits, ',', '.');
  double value = 0;
  if (parse_double(digits, value) != std::errc())
    refuse(place, quoted(name) + " is " + quoted(text) + ", which is not a number", "write one such as 1.5");
  if (std::abs(value) <= kLargestNumber) return value;
  warn(place, quoted(name) + " is too large, and is cut to a billion");
  return std::copysign(kLargestNumber, value);
}

void Report::add(Severity severity, Place place, std::string message, std::string hint) {
  const size_t size = placer_.file_text(0).size();
  if (place.length == 0 || size == 0) {
    found_.push_back({.severity = severity,
                      .file = std::string(placer_.file_name(0)),
                      .message = std::move(message),
                      .hint = std::move(hint)});
    return;
  }
  const size_t begin = std::min(place.begin, size - 1);
  const Range range{0, static_cast<uint32_t>(begin),
                    static_cast<uint32_t>(std::min(begin + place.length, size))};
  if (severity == Severity::Error) {
    placer_.error(Code::Conversion, range, std::move(message), std::move(hint));
  } else {
    placer_.warning(Code::Conversion, range, std::move(message), std::move(hint));
  }
  found_.push_back(placer_.all().back());
}

}  // namespace mote::importers
