#include <fmt/compile.h>
#include <fmt/format.h>

#include <cstdio>

#include "base/utf8.h"
#include "commands/commands.h"
#include "output/json.h"
#include "session/session.h"

namespace mote::tool {
namespace {

// Each item of a list is written with a comma after it.
void close_list(std::string& line) {
  if (line.back() == ',') line.pop_back();
  line += ']';
}

void add_events(const Player& player, std::string& line) {
  line += R"(,"events":[)";
  for (const Signal& signal : player.signals()) {
    // In cells, the cell that the particle is in, as a game would want it.
    const Cell cell = cell_of(signal.position);
    const bool cells = player.stage().space == Space::Cells;
    line += fmt::format(R"({{"name":{},"x":{},"y":{})", output::json_string(signal.name),
                        cells ? std::to_string(cell.x) : output::json_number(signal.position.x),
                        cells ? std::to_string(cell.y) : output::json_number(signal.position.y));
    if (signal.value != 0) line += R"(,"value":)" + output::json_number(signal.value);
    line += "},";
  }
  close_list(line);
}

void add_cells(Session& session, std::string& line) {
  const std::span<const Cell> touched = session.picture().compose_and_list(session.world());
  session.account_for_drawing();
  line += R"(,"cells":[)";
  for (const Cell cell : touched) {
    const GridTile& tile = session.picture().at(cell);
    std::string glyph;
    append_utf8(glyph, tile.glyph);
    line += fmt::format(FMT_COMPILE(R"({{"x":{},"y":{},"glyph":{},"fg":"#{:06x}","bg":"#{:06x}"}},)"), cell.x,
                        cell.y, output::json_string(glyph), to_color(tile.fg) >> 8, to_color(tile.bg) >> 8);
  }
  close_list(line);
}

void add_draws(mote_world* world, std::string& line) {
  line += R"(,"draws":[)";
  for (size_t i = 0; const mote_draw_call* call = mote_draw_call_at(world, i); ++i) {
    const std::string_view name = call->name;
    line += fmt::format(R"({{"call":"{}","args":[)", name);
    for (const double argument : std::span(call->arguments, call->argument_count))
      line += output::json_number(argument) + ',';
    close_list(line);
    if (name == "text" || name == "glyph")
      line += R"(,"text":)" + output::json_string({call->text, call->text_bytes});
    line += fmt::format(R"(,"color":"#{:08x}"}},)", to_color(call->color));
  }
  close_list(line);
}

}  // namespace

void trace_command(const Options& options, bool with_cells) {
  Session session(options, {.lists_cells = with_cells});
  std::string line;
  while (std::ferror(stdout) == 0 && session.step()) {
    const World& world = session.world();
    const mote_digest& digest = *mote_get_digest(world.get());
    line = fmt::format(R"({{"tick":{},"particles":{},"dropped":{},"hash":"{:016x}")", session.tick(),
                       digest.drawn, world.counts().dropped_particles, digest.hash);
    add_events(session.player(), line);
    if (with_cells) add_cells(session, line);
    if (session.player().runs_script()) add_draws(world.get(), line);
    line += "}\n";
    std::fwrite(line.data(), 1, line.size(), stdout);
  }
}

}  // namespace mote::tool
