#include "output/rewrite.h"

#include <fstream>

#include "base/paths.h"
#include "output/pending_file.h"

namespace mote::output {
namespace {

bool overwrite(const std::filesystem::path& path, std::string_view bytes) {
  std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
  file << bytes;
  file.close();
  std::error_code error;
  if (!file.fail()) std::filesystem::resize_file(path, bytes.size(), error);
  return !file.fail() && !error;
}

}  // namespace

void rewrite_file(const std::string& path, std::string_view before, std::string_view after) {
  tool::platform::catch_interrupts();
  const std::filesystem::path native = native_path(path);
  PendingFile pending(path);
  pending.write(after);
  std::error_code error;
  if (std::filesystem::hard_link_count(native, error) <= 1 || error) {
    tool::platform::copy_owner(native, pending.temporary());
    return pending.commit();
  }
  // A rename would part the file from its other names.
  if (overwrite(native, after)) return;
  const std::string reason = last_system_error();
  const char* const loss = overwrite(native, before) ? "" : ". It may now be damaged";
  throw OutputError("cannot write " + path + ": " + reason + loss);
}

}  // namespace mote::output
