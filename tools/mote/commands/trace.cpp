#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <tuple>

#include "base/utf8.h"
#include "commands/commands.h"
#include "output/json.h"
#include "session/session.h"

namespace mote::tool {
namespace {

// In the order of DrawKind.
constexpr std::array<std::string_view, 16> kCallNames{
    "clear",     "circle",     "circle_lines", "ellipse", "ring",  "poly", "triangle",       "triangle_lines",
    "rectangle", "rect_lines", "line",         "text",    "glyph", "fps",  "camera2d_begin", "camera2d_end"};
static_assert(kCallNames.size() == static_cast<size_t>(DrawKind::CameraEnd) + 1);

// Each item of a list is written with a comma after it.
void close_list(std::string& line) {
  if (line.back() == ',') line.pop_back();
  line += ']';
}

void add_events(Player& player, std::string& line) {
  line += R"(,"events":[)";
  while (const std::optional<sim::Event> event = player.poll_event()) {
    if (event->kind != sim::EventKind::Signal) continue;
    // In cells, the cell that the particle is in, as a game would want it.
    const Cell cell = cell_of(event->position);
    const bool cells = player.stage().space == Atom::Cells;
    line += fmt::format(R"({{"name":{},"x":{},"y":{})", output::json_string(event->name),
                        cells ? std::to_string(cell.x) : output::json_number(event->position.x),
                        cells ? std::to_string(cell.y) : output::json_number(event->position.y));
    if (event->value != 0) line += R"(,"value":)" + output::json_number(event->value);
    line += "},";
  }
  close_list(line);
}

void add_cells(Session& session, std::string& line) {
  session.compose_cells();
  std::vector<draw::TouchedCell> cells(session.touched_cells().begin(), session.touched_cells().end());
  std::sort(cells.begin(), cells.end(), [](const draw::TouchedCell& a, const draw::TouchedCell& b) {
    return std::tie(a.cell.y, a.cell.x) < std::tie(b.cell.y, b.cell.x);
  });
  line += R"(,"cells":[)";
  for (const auto& [cell, tile] : cells) {
    std::string glyph;
    append_utf8(glyph, tile.glyph);
    line += fmt::format(FMT_COMPILE(R"({{"x":{},"y":{},"glyph":{},"fg":"#{:06x}","bg":"#{:06x}"}},)"), cell.x,
                        cell.y, output::json_string(glyph), draw::to_color(tile.fg) >> 8,
                        draw::to_color(tile.bg) >> 8);
  }
  close_list(line);
}

void add_draws(std::span<const DrawCall> calls, std::string& line) {
  line += R"(,"draws":[)";
  for (const DrawCall& call : calls) {
    line += fmt::format(R"({{"call":"{}","args":[)", kCallNames[static_cast<size_t>(call.kind)]);
    for (const double argument : std::span(call.args).first(argument_count(call.kind)))
      line += output::json_number(argument) + ',';
    close_list(line);
    if (call.kind == DrawKind::Text || call.kind == DrawKind::Glyph)
      line += R"(,"text":)" + output::json_string(call.text);
    line += fmt::format(R"(,"color":"#{:08x}"}},)", call.color);
  }
  close_list(line);
}

}  // namespace

void trace_command(const Options& options, bool with_cells) {
  Session session(options);
  Player& player = session.player();
  std::string line;
  while (std::ferror(stdout) == 0 && session.step()) {
    const sim::Digest digest = player.world().digest();
    line = fmt::format(R"({{"tick":{},"particles":{},"dropped":{},"hash":"{:016x}")", session.tick(),
                       digest.drawn, player.world().counts().dropped_particles, player.hash(digest));
    add_events(player, line);
    if (with_cells) add_cells(session, line);
    if (player.runs_script()) add_draws(session.scene().calls, line);
    line += "}\n";
    std::fwrite(line.data(), 1, line.size(), stdout);
  }
}

}  // namespace mote::tool
