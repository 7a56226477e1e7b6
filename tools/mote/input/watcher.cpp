#include "input/watcher.h"

#include <algorithm>

#include "base/paths.h"
#include "input/files.h"

namespace mote::tool {
namespace {

constexpr std::chrono::milliseconds kLookInterval{40};
constexpr int kLooksUntilMissing = 8;
constexpr size_t kMostComparedBytes = size_t{1} << 18;

// Its bytes, or what stands for them.
std::optional<std::string> look_at(const std::string& path) {
  if (!is_plain_file(path)) return std::nullopt;
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(native_path(path), error);
  if (size > kMostComparedBytes) {
    const auto time = std::filesystem::last_write_time(native_path(path), error).time_since_epoch();
    return std::to_string(size) + " " + std::to_string(static_cast<int64_t>(time.count()));
  }
  std::string why_not;
  return try_to_read_file(path, kMostComparedBytes, why_not);
}

}  // namespace

void Watcher::watch(const std::vector<FileText>& files) {
  files_.clear();
  for (const FileText& file : files) {
    const bool large = file.text && file.text->size() > kMostComparedBytes;
    files_.push_back({{file.path, large ? look_at(file.path) : file.text}, std::nullopt});
  }
}

bool Watcher::changed() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_look_) return false;
  next_look_ = now + kLookInterval;

  bool any = false;
  for (auto& [file, unsettled, looks_in_vain] : files_) {
    std::optional<std::string> text = look_at(file.path);
    looks_in_vain = text || !file.text ? 0 : std::min(looks_in_vain + 1, kLooksUntilMissing);
    if (text == file.text) text.reset();
    if (text && text == unsettled) {
      file.text = text;
      any = true;
    }
    unsettled = std::move(text);
  }
  return any;
}

const std::string* Watcher::missing() const {
  const auto gone = std::ranges::find(files_, kLooksUntilMissing, &Watched::looks_in_vain);
  return gone == files_.end() ? nullptr : &gone->file.path;
}

}  // namespace mote::tool
