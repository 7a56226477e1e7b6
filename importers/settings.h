// Particle Designer's settings by name. Its three kinds of file all read as one flat list of them.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "importers/report.h"

namespace mote::importers {

// Names are those of a .plist, in any case: the tool's own versions differ in that.
class Settings {
 public:
  explicit Settings(Report& report) : report_(report) {}

  void add(std::string_view name, std::string value, Place place);

  bool has(std::string_view name) const;
  Place place(std::string_view name) const;
  // These mark it as read. One that is absent is empty, or 0.
  std::string_view text(std::string_view name);
  double number(std::string_view name);
  // Of those that were not read, and are neither 0 nor empty.
  void warn_of_unread();

  Report& report() { return report_; }

 private:
  struct Setting {
    std::string name;
    std::string value;
    Place place;
    bool read = false;
  };

  Report& report_;
  std::map<std::string, Setting> by_name_;
};

// What stands for a value that is neither a number nor text.
constexpr const char* kNestedValue = "(a list)";

void read_pex(std::string_view text, Settings& settings);
void read_xml_plist(std::string_view text, Settings& settings);
inline bool is_binary_plist(std::string_view bytes) { return bytes.starts_with("bplist0"); }
void read_binary_plist(std::string_view bytes, Settings& settings);
[[noreturn]] void refuse_other_plist(Report& report, Place place);

}  // namespace mote::importers
