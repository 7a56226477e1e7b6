#include "input/watcher.h"

#include <algorithm>

#include "input/files.h"

namespace mote::tool {
namespace {

constexpr std::chrono::milliseconds kLookInterval{40};
constexpr int kLooksUntilMissing = 8;
constexpr size_t kMostWatchedBytes = size_t{64} << 20;

}  // namespace

void Watcher::watch(const std::vector<FileText>& files) {
  files_.clear();
  for (const FileText& file : files) files_.push_back({file, std::nullopt});
}

bool Watcher::changed() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_look_) return false;
  next_look_ = now + kLookInterval;

  bool any = false;
  for (auto& [file, unsettled, looks_in_vain] : files_) {
    std::string why_not;
    std::optional<std::string> text;
    if (is_plain_file(file.path)) text = try_to_read_file(file.path, kMostWatchedBytes, why_not);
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
