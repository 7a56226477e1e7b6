#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <stdexcept>

#include "base/pending_file.h"
#include "chart.h"
#include "mote_side.h"
#include "workloads.h"

namespace mote::bench {
namespace {

constexpr std::string_view kUsage = R"(Races Mote against its peers and prints the ratios as Markdown.

  --only NAME     one of cells, pixels, effects, threads, A, quads, B, C, D, E, F, drawing, growth, lights,
                  recording, start, server; may be repeated
  --native        leave out Lua, LuaJIT and LÖVE
  --brief         small sizes, to check that everything runs and agrees; the times mean little
  --publish       put the tables and the chart in docs/performance.md
  --against FILE  race another build's libmote.so instead, in cells, pixels and start; not with --publish
)";

void write_project_file(const std::string& path, const std::string& text) {
  PendingFile file(MOTE_SOURCE_DIR "/" + path);
  file.write(text);
  file.commit();
  if (!file.problem().empty()) throw std::runtime_error("cannot write " + path + ": " + file.problem());
}

void publish(std::span<const Report> reports) {
  const std::string path = "docs/performance.md";
  const std::string opening = "<!-- bench/run --publish writes from here -->\n";
  std::string page = read_project_file(path);
  const size_t first = page.find(opening);
  const size_t end = page.find("<!-- to here -->");
  if (first > end || end == std::string::npos) throw std::runtime_error(path + " has lost its markers");
  write_project_file(path, page.replace(first, end - first, opening + as_markdown(reports)));
  write_project_file("docs/performance.svg", as_chart(reports[0]));
}

struct Field {
  std::string_view isa;
  const Peers* peers;
};

// The instruction sets to race on. The targets are for the first.
std::vector<Field> fields() {
#ifdef MOTE_X86_PEERS
  if (!kernel::find_isa("avx2")) throw std::runtime_error("the benchmark needs a processor with AVX2");
  if (kernel::find_isa("avx512")) return {{"avx2", &avx2::kPeers}, {"avx512", &avx512::kPeers}};
  return {{"avx2", &avx2::kPeers}};
#else
  return {{"best", &portable::kPeers}};
#endif
}

Report run_workloads(Bench bench, const Field& field, const std::vector<Workload>& chosen) {
  bench.isa = kernel::find_isa(field.isa).value_or(bench.isa);
  bench.peers = field.peers;
  bench.report.instruction_set = bench.isa.name;
  for (const Workload& workload : chosen) (bench.other ? workload.compare : workload.run)(bench);
  return std::move(bench.report);
}

int run(std::span<char*> arguments) {
  Bench bench;
  std::vector<Workload> chosen;
  bool publishes = false;
  for (size_t i = 1; i < arguments.size(); ++i) {
    const std::string_view option = arguments[i];
    const std::string value = i + 1 < arguments.size() ? arguments[i + 1] : "";
    const auto* named = std::find_if(kWorkloads.begin(), kWorkloads.end(),
                                     [&](const Workload& w) { return w.name == value; });
    if (option == "--only" && named != kWorkloads.end()) {
      chosen.push_back(*named);
      ++i;
    } else if (option == "--against" && !value.empty()) {
      bench.other = GameLibrary::opened(value);
      ++i;
    } else if (option == "--native") {
      bench.outside_peers = false;
    } else if (option == "--brief") {
      bench.brief = true;
    } else if (option == "--publish") {
      publishes = true;
    } else {
      fmt::print(option == "--help" ? stdout : stderr, "{}", kUsage);
      return option == "--help" ? 0 : 2;
    }
  }
  if (chosen.empty()) chosen.assign(kWorkloads.begin(), kWorkloads.end());
  if (bench.other) {
    if (publishes) throw std::runtime_error("a race against another build is not published");
    std::erase_if(chosen, [](const Workload& workload) { return workload.compare == nullptr; });
    if (chosen.empty()) throw std::runtime_error("only cells, pixels and start can race another build");
  }
  // The first release cannot be held to an instruction set, so against another build both take their best.
  std::vector<Report> reports;
  for (const Field& field : bench.other ? std::vector<Field>{{"best", nullptr}} : fields())
    reports.push_back(run_workloads(bench, field, chosen));
  fmt::print("{}", as_markdown(reports));
  if (publishes) publish(reports);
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
