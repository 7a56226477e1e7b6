#include "importers/settings.h"

#include "base/ascii.h"
#include "importers/names.h"

namespace mote::importers {

namespace {
constexpr size_t kMostSettings = 1000;
}

void Settings::add(std::string_view name, std::string value, Place place) {
  if (by_name_.size() == kMostSettings) report_.refuse(place, "the file has more than 1,000 settings");
  Setting& setting = by_name_[lower_case(name)];
  if (!setting.name.empty() && setting.value != value)
    report_.warn(place, quoted(name) + " is set twice", "the last one holds");
  setting = {std::string(name), std::move(value), place};
}

bool Settings::has(std::string_view name) const { return by_name_.contains(lower_case(name)); }

Place Settings::place(std::string_view name) const {
  return has(name) ? by_name_.at(lower_case(name)).place : Place{};
}

std::string_view Settings::text(std::string_view name) {
  if (!has(name)) return {};
  Setting& setting = by_name_.at(lower_case(name));
  setting.read = true;
  return setting.value;
}

double Settings::number(std::string_view name) {
  const std::string_view value = trimmed(text(name));
  if (value.empty() || value == "false") return 0;
  return value == "true" ? 1 : report_.number(value, name, place(name));
}

void Settings::warn_of_unread() {
  for (const auto& [key, setting] : by_name_) {
    const bool is_off =
        setting.value == "false" || setting.value.find_first_not_of("0., ") == std::string::npos;
    if (!setting.read && !is_off)
      report_.warn(setting.place, quoted(setting.name) + " does not carry over",
                   "Mote knows no such setting");
  }
}

void refuse_other_plist(Report& report, Place place) {
  report.refuse(place, "this property list is not a particle emitter",
                "Particle Designer's has one `dict`, with the key `maxParticles`");
}

}  // namespace mote::importers
