#include "lang/syntax/source_paths.h"

#include <algorithm>
#include <vector>

#include "base/utf8.h"

namespace mote::lang {

std::string normal_path(std::string_view path) {
  std::vector<std::string_view> parts;
  for (size_t begin = 0, end = 0; begin <= path.size(); begin = end + 1) {
    end = std::min(path.find('/', begin), path.size());
    const std::string_view part = path.substr(begin, end - begin);
    if (part == "." || (part.empty() && begin > 0)) continue;
    const bool climbs = part == ".." && !parts.empty() && parts.back() != ".." && !parts.back().empty();
    if (climbs) {
      parts.pop_back();
    } else {
      parts.push_back(part);
    }
  }
  std::string normal;
  for (size_t i = 0; i < parts.size(); ++i) normal.append(i > 0 ? "/" : "").append(parts[i]);
  return normal;
}

bool is_relative_name(std::string_view name) {
  return !name.empty() && name.size() <= 255 && name[0] != '/' &&
         name.find_first_of("\\:") == std::string_view::npos && printable(name) == name;
}

std::string path_beside(std::string_view path, std::string_view name) {
  return std::string(path.substr(0, path.rfind('/') + 1)).append(name);
}

}  // namespace mote::lang
