#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "base/encoding.h"
#include "commands/commands.h"
#include "input/fault.h"
#include "input/files.h"
#include "platform/platform.h"
#include "session/cell_picture.h"
#include "session/effect_player.h"
#include "session/limits.h"
#include "session/parameters.h"
#include "terminal/screen_writer.h"
#include "text/text_block.h"
#include "text/text_painter.h"

namespace mote::tool {
namespace {

constexpr uint32_t kLoopSeconds = 3;
constexpr uint32_t kLongestTextSeconds = 30;
constexpr size_t kMostBytesToRecode = size_t{4} << 20;
constexpr int kMostRowsToAnimate = 1024;

// Until the input ends or `take` says that it has had enough.
template <class Take>
void read_pieces(const std::string& path, Take take) {
  platform::Input input(path);
  for (std::string piece; !(piece = input.read_some()).empty() && take(piece);) {
  }
  if (!input.problem().empty())
    throw file_fault(path.empty() ? "standard input" : path, "cannot read this file: " + input.problem());
}

void copy_through(const std::string& path) {
  read_pieces(path, [](std::string_view piece) {
    return std::fwrite(piece.data(), 1, piece.size(), stdout) == piece.size() && std::fflush(stdout) == 0;
  });
}

// Prints what would scroll off the screen as it comes, and gives the rows that are left to print.
std::deque<TextRow> read_last_screenful(const std::string& path, platform::ConsoleSize screen) {
  TextReader reader(screen.columns);
  std::deque<TextRow>& rows = reader.rows();
  const auto take = [&](std::string_view piece) {
    reader.feed(piece);
    std::string codes;
    for (; std::ssize(rows) > std::min(screen.rows, kMostRowsToAnimate); rows.pop_front()) {
      codes += plain_codes(rows.front());
      // Past the margin and back, so that the terminal knows the line to go on.
      if (!rows.front().ends_line)
        codes +=
            std::string(static_cast<size_t>(std::max(screen.columns - rows.front().width, 0)), ' ') + " \r";
    }
    platform::write_console(codes);
    return true;
  };
  // A file may be in whatever encoding its editor chose.
  std::string why_not;
  const std::optional<std::string> whole =
      is_plain_file(path) ? try_to_read_file(path, kMostBytesToRecode, why_not) : std::nullopt;
  if (whole && whole->size() <= kMostBytesToRecode) {
    constexpr size_t kPiece = 16384;
    const std::string text = plain_text(*whole).text;
    for (size_t at = 0; at < text.size(); at += kPiece) take(std::string_view(text).substr(at, kPiece));
  } else {
    read_pieces(path, take);
  }
  reader.finish();
  return std::move(rows);
}

// Blank rows on the terminal, from construction to destruction, when they become the text.
class TextArea {
 public:
  TextArea(size_t height, const std::string& text)
      : leave_("\x1b[0m\x1b[?2026l\r\x1b[J\x1b[?7h" + text + "\x1b[?25h") {
    std::string enter = "\x1b[?25l\x1b[?7l\r\x1b[J" + std::string(height - 1, '\n');
    if (height > 1) enter += fmt::format("\x1b[{}A", height - 1);
    open_ = platform::borrow_console(enter, leave_);
  }
  ~TextArea() { platform::close_console(); }
  TextArea(const TextArea&) = delete;
  TextArea& operator=(const TextArea&) = delete;

  bool is_open() const { return open_; }

 private:
  std::string leave_;
  bool open_ = false;
};

Stage stage_for_text(TextBlock text, int columns) {
  const Cell middle{text.size.width / 2, text.size.height / 2};
  const auto row = static_cast<float>(middle.y);
  return {.size = {columns, text.size.height},
          .origin = {static_cast<float>(middle.x), row},
          .target = {static_cast<float>(text.size.width - 1), row},
          .text = std::move(text.cells)};
}

// An effect too heavy for real time skips frames, and then runs slowly.
void animate(EffectPlayer& player, TextPainter& painter, uint32_t most_ticks) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds kShortestFrame{12};
  const auto tick = Clock::duration(std::chrono::seconds(1)) / player.tick_rate();
  CellPicture picture(player.stage(), player.world(), false);
  Clock::time_point due = Clock::now();
  Clock::time_point next_frame = due;
  while (!player.ended() && player.ticks() < most_ticks && player.world().progress().work < kWorkLimit) {
    player.step();
    if (player.ended()) return;
    std::string frame;
    if (due >= next_frame) {
      next_frame = due + kShortestFrame;
      picture.compose(player.world());
      frame = as_one_frame(painter.update(picture.tiles()));
    }
    const auto wait = std::chrono::ceil<std::chrono::milliseconds>(due - Clock::now());
    if (!platform::wait_undisturbed(static_cast<int>(wait.count()))) return;
    platform::write_console(frame);
    due = std::max(due, Clock::now() - tick) + tick;
  }
}

}  // namespace

void text_command(const Options& given, std::optional<ColorDepth> colors) {
  Options options = given;
  const std::string path = options.text_file == "-" ? "" : options.text_file;
  ThreadPool threads(options.threads);
  const WorldPlan plan = plan_world(options, threads);
  const What what = parse_what(options.what);
  const Source source = require_source(what.path, plan);
  const Effect& effect = require_effect(source, what.effect);
  if (effect.space != Space::Cells) {
    throw Fault(fmt::format("`{}` is in pixels, and text is in cells", effect.name),
                "`mote list` marks the effects that take text");
  }
  apply_settings(effect, options.settings);  // Refuses those that are wrong.
  if (!platform::stdout_is_terminal()) return copy_through(path);

  if (path.empty() && platform::stdin_is_terminal())
    print_note("reading the text from the keyboard; Ctrl-D ends it");
  platform::catch_interrupts();
  const platform::ConsoleSize screen = platform::console_size();
  const bool animated = !terminal_is_dumb() && screen.columns <= kMostGridSide;
  // A line of spaces wraps only if something was on the line before, which is then kept.
  if (animated) platform::write_console(std::string(static_cast<size_t>(screen.columns), ' ') + '\r');
  std::deque<TextRow> rows = read_last_screenful(path, screen);
  std::string text;
  for (const TextRow& row : rows) text += plain_codes(row);
  if (rows.back().characters.empty()) rows.pop_back();
  TextBlock block = block_of(rows);
  if (!animated || block.cells.empty() || platform::interrupted() || platform::console_size() != screen)
    return platform::write_console(text);

  if (effect.looping && !options.stop_at && !options.ticks)
    options.stop_at = kLoopSeconds * static_cast<uint32_t>(effect.tick_rate);
  std::optional<EffectPlayer> player;
  {
    const TextArea area(rows.size(), text);
    if (!area.is_open()) return platform::write_console(text);
    player.emplace(source, effect, options, stage_for_text(std::move(block), screen.columns), plan);
    TextPainter painter(rows, screen.columns, colors.value_or(color_depth_from_environment()));
    const uint32_t longest = kLongestTextSeconds * static_cast<uint32_t>(effect.tick_rate);
    animate(*player, painter, options.ticks.value_or(longest));
  }
  for (const std::string& notice : player->notices()) print_note(notice);
}

}  // namespace mote::tool
