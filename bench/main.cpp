#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <stdexcept>

#include "base/pending_file.h"
#include "mote_side.h"
#include "workloads.h"

namespace mote::bench {
namespace {

constexpr std::string_view kUsage = R"(Races Mote against its peers and prints the ratios as Markdown.

  --only NAME   one of A, B, C, D, E, drawing, growth, start, threads; may be repeated
  --native      leave out Lua, LuaJIT and LÖVE
  --brief       small sizes, to check that everything runs and agrees; the times mean little
  --publish     put the tables and the chart in docs/performance.md
)";

void write_project_file(const std::string& path, const std::string& text) {
  PendingFile file(MOTE_SOURCE_DIR "/" + path);
  file.write(text);
  file.commit();
  if (!file.problem().empty()) throw std::runtime_error("cannot write " + path + ": " + file.problem());
}

void publish(const Report& report) {
  const std::string path = "docs/performance.md";
  const std::string opening = "<!-- bench/run --publish writes from here -->\n";
  std::string page = read_project_file(path);
  const size_t first = page.find(opening);
  const size_t end = page.find("<!-- to here -->");
  if (first > end || end == std::string::npos) throw std::runtime_error(path + " has lost its markers");
  write_project_file(path, page.replace(first, end - first, opening + as_markdown(report)));
  write_project_file("docs/performance.svg", as_chart(report));
}

int run(std::span<char*> arguments) {
  Bench bench;
  std::vector<Workload> chosen;
  bool publishes = false;
  for (size_t i = 1; i < arguments.size(); ++i) {
    const std::string_view option = arguments[i];
    const std::string_view value = i + 1 < arguments.size() ? arguments[i + 1] : "";
    const auto* named = std::find_if(kWorkloads.begin(), kWorkloads.end(),
                                     [&](const Workload& w) { return w.name == value; });
    if (option == "--only" && named != kWorkloads.end()) {
      chosen.push_back(*named);
      ++i;
    } else if (option == "--native") {
      bench.outside_peers = false;
    } else if (option == "--brief") {
      bench.brief = true;
      bench.laps = 3;
    } else if (option == "--publish") {
      publishes = true;
    } else {
      fmt::print(option == "--help" ? stdout : stderr, "{}", kUsage);
      return option == "--help" ? 0 : 2;
    }
  }
  if (chosen.empty()) chosen.assign(kWorkloads.begin(), kWorkloads.end());
  for (const Workload& workload : chosen) workload.run(bench);
  fmt::print("{}", as_markdown(bench.report));
  if (publishes) publish(bench.report);
  return 0;
}

}  // namespace
}  // namespace mote::bench

int main(int count, char** arguments) {
  // A peer that dies is reported when its answer does not come.
  std::signal(SIGPIPE, SIG_IGN);
  try {
    return mote::bench::run({arguments, static_cast<size_t>(count)});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
