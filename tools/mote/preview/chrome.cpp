#include "preview/chrome.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/utf8.h"
#include "preview/theme.h"

namespace mote::tool {
namespace {

// An entry with no keys is a heading.
constexpr std::array<KeyHint, 11> kTimeHelp{{{"", "TIME"},
                                             {"space", "pause, play"},
                                             {", .", "step back, forward"},
                                             {"< >", "by ten ticks"},
                                             {"- +", "slower, faster"},
                                             {"r", "restart"},
                                             {"n N", "next, previous seed"},
                                             {"", ""},
                                             {"!", "show the warnings"},
                                             {"?", "this help"},
                                             {"q", "quit"}}};
constexpr std::array<KeyHint, 7> kAimHelp{{{"", ""},
                                           {"", "AIM"},
                                           {"w a s d", "move the target"},
                                           {"W A S D", "move the origin"},
                                           {"click", "place the target"},
                                           {"right click", "place the origin"},
                                           {"drag", "move either"}}};
constexpr std::array<KeyHint, 17> kEffectHelp{{{"", "EFFECTS"},
                                               {"↑ ↓", "previous, next"},
                                               {"pgup pgdn", "by ten"},
                                               {"/", "search; esc ends it"},
                                               {"x", "stop a looping effect"},
                                               {"m", "map on, off"},
                                               {"c", "square cells on, off"},
                                               {"p", "panel on, off"},
                                               {"", ""},
                                               {"", "PARAMETERS"},
                                               {"tab", "go to them, and back"},
                                               {"↑ ↓", "choose one"},
                                               {"← →", "adjust it"},
                                               {"shift ← →", "in larger steps"},
                                               {"enter", "type a value"},
                                               {"backspace", "back to the default"},
                                               {"v", "show the variant"}}};
constexpr std::array<KeyHint, 3> kScriptHelp{
    {{"", "SCRIPT"}, {"tab", "give the keys to the"}, {" ", "script, or to these"}}};

// Breaks before a word where it can.
std::vector<std::string> wrap_lines(std::string_view text, int columns) {
  constexpr size_t kLongestWord = 40;
  std::vector<std::string> lines(1);
  int used = 0;
  while (!text.empty()) {
    const Decoded next = decode_utf8(text);
    const std::string_view word = text.substr(0, kLongestWord).substr(0, text.find_first_of(" \n"));
    const bool word_starts = lines.back().ends_with(' ') && word.size() < kLongestWord;
    const int needed = word_starts ? std::max(text_width(word), 1) : glyph_width(next.code_point);
    if (text[0] == '\n' || used + needed > columns) {
      lines.emplace_back();
      used = 0;
    }
    if (text[0] != '\n') lines.back() += text.substr(0, next.bytes);
    used += glyph_width(next.code_point);
    text.remove_prefix(next.bytes);
  }
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

void paint_box(Screen& screen, Rect box, std::string_view title, Color ink, Color paper) {
  screen.fill(box, {U'│', ink, paper});
  screen.fill({box.x + 1, box.y, box.width - 2, box.height}, {U'─', ink, paper});
  screen.fill({box.x + 1, box.y + 1, box.width - 2, box.height - 2}, {U' ', ink, paper});
  for (int corner = 0; corner < 4; ++corner) {
    screen.put(box.x + corner % 2 * (box.width - 1), box.y + corner / 2 * (box.height - 1),
               {U"╭╮╰╯"[corner], ink, paper});
  }
  screen.write(box.x + 2, box.y, fmt::format(" {} ", title), ink, box.width - 4);
}

void paint_notice(Screen& screen, Rect area, std::string_view title, std::string_view text, Color ink,
                  Color paper) {
  const std::vector<std::string> lines = wrap_lines(text, area.width - 4);
  const int shown = std::min(static_cast<int>(lines.size()), std::max(3, area.height / 2 - 2));
  const Rect box{area.x, area.y + area.height - shown - 2, area.width, shown + 2};
  paint_box(screen, box, title, ink, paper);
  for (int i = 0; i < shown; ++i)
    screen.write(box.x + 2, box.y + 1 + i, lines[static_cast<size_t>(i)], theme::kText, box.width - 4);
  if (shown < std::ssize(lines))
    screen.write(box.x + 2, box.y + box.height - 1, " and more ", ink, box.width - 4);
}

void paint_help_column(Screen& screen, Cell at, int width, std::span<const KeyHint> entries) {
  constexpr int kKeysWidth = 13;
  for (const KeyHint& entry : entries) {
    screen.write(at.x, at.y, entry.keys, theme::kAccent, kKeysWidth);
    const int indent = entry.keys.empty() ? 0 : kKeysWidth;
    screen.write(at.x + indent, at.y++, entry.does, entry.keys.empty() ? theme::kDim : theme::kText,
                 width - indent);
  }
}

std::string speed_text(double speed) {
  return speed < 1 ? fmt::format("1/{}×", std::lround(1 / speed)) : fmt::format("{}×", speed);
}

std::string_view clock_state(const Playback& playback) {
  if (playback.fault()) return "fault";
  if (playback.paused()) return "paused";
  return playback.player().ended() && playback.player().runs_script() ? "ended" : "playing";
}

}  // namespace

void paint_title_bar(Screen& screen, const Playback& playback) {
  screen.fill({0, 0, screen.width(), 1}, {U' ', theme::kText, theme::kBar});
  const int end = screen.write(1, 0, playback.player().name(), theme::kAccent, screen.width() - 2) + 2;
  const std::string about = playback.effect() != nullptr     ? description_of(playback.effect()->effect())
                            : playback.source().path.empty() ? "a recording"
                                                             : playback.source().path;
  const std::string takes = playback.effect() != nullptr ? what_it_takes(playback.effect()->effect()) : "";
  const int right = std::max(end, screen.width() - (takes.empty() ? 0 : text_width(takes) + 1));
  screen.write(end, 0, about, theme::kDim, right - end - 1);
  screen.write(right, 0, takes, theme::kFaint, screen.width() - right);
}

void paint_status_bar(Screen& screen, int y, const Playback& playback) {
  const Player& player = playback.player();
  const mote_counts& counts = player.world().counts();
  screen.fill({0, y, screen.width(), 1}, {U' ', theme::kText, theme::kBar});
  int x = 1;
  const auto add = [&](const std::string& text, Color ink) {
    x = screen.write(x, y, text, ink, screen.width() - x) + 2;
  };
  add(fmt::format("{:7}", clock_state(playback)),
      clock_state(playback) == "playing" ? theme::kChanged : theme::kAccent);
  const std::string last = playback.length() ? fmt::format("/{}", std::max(*playback.length(), 1U) - 1) : "";
  add(fmt::format("{:12}", fmt::format("tick {}{}", std::max(player.ticks(), 1U) - 1, last)), theme::kText);
  add(speed_text(playback.speed()), playback.speed() == 1 ? theme::kDim : theme::kAccent);
  add(fmt::format("seed {}", playback.seed()), theme::kDim);

  const std::string particles = fmt::format("{} particles", playback.resting() ? 0 : counts.particles);
  const std::string dropped = fmt::format("{} dropped", counts.dropped_particles);
  const std::string time = fmt::format("{:.2f} ms", playback.milliseconds_a_tick());
  x = std::max(x, screen.width() - 5 - static_cast<int>(particles.size() + dropped.size() + time.size()));
  add(particles, theme::kText);
  add(dropped, counts.dropped_particles > 0 ? theme::kError : theme::kDim);
  add(time, theme::kDim);
}

void paint_hints(Screen& screen, int y, std::span<const KeyHint> hints) {
  screen.fill({0, y, screen.width(), 1}, {U' ', theme::kText, theme::kPanel});
  const auto width = [](const KeyHint& hint) { return text_width(hint.keys) + text_width(hint.does) + 3; };
  const int last_two = std::max(1, screen.width() + 1 - width(hints.back()) - width(hints[hints.size() - 2]));
  int x = 1;
  for (size_t i = 0; i < hints.size(); ++i) {
    if (i == hints.size() - 2) x = last_two;
    if (i < hints.size() - 2 && x + width(hints[i]) > last_two) continue;
    x = screen.write(x, y, hints[i].keys, theme::kAccent, screen.width() - x) + 1;
    x = screen.write(x, y, hints[i].does, theme::kDim, screen.width() - x) + 2;
  }
}

void paint_prompt(Screen& screen, int y, std::string_view prompt) {
  screen.fill({0, y, screen.width(), 1}, {U' ', theme::kText, theme::kSelection});
  screen.write(1, y, prompt, kWhite, screen.width() - 2);
}

void paint_warning_bar(Screen& screen, int y, std::span<const Remark> warnings) {
  screen.fill({0, y, screen.width(), 1}, {U' ', theme::kText, theme::kPanel});
  const auto count = std::ranges::count(warnings, MOTE_SEVERITY_WARNING, &Remark::severity);
  const std::string label = count == 1 ? "! warning" : fmt::format("! {} warnings", count);
  const int x = screen.write(1, y, label, theme::kAccent, screen.width() - 2) + 2;
  const Remark& first = warnings.front();
  const std::string_view file = std::string_view(first.file).substr(first.file.rfind('/') + 1);
  screen.write(x, y,
               printable(fmt::format("{}{}: {}", file, first.line > 0 ? fmt::format(":{}", first.line) : "",
                                     first.message)),
               theme::kText, screen.width() - x - 1);
}

void paint_help(Screen& screen, const Playback& playback) {
  const bool for_effect = playback.effect() != nullptr;
  const int width = std::min(76, screen.width());
  const int height =
      static_cast<int>(for_effect ? std::max(kEffectHelp.size(), kTimeHelp.size() + kAimHelp.size())
                                  : kTimeHelp.size()) +
      4;
  const Rect box{(screen.width() - width) / 2, std::max(0, (screen.height() - height) / 2), width, height};
  const int column = width / 2 - 3;
  const Cell left{box.x + 3, box.y + 2};
  paint_box(screen, box, "keys", theme::kDim, theme::kBar);
  paint_help_column(screen, left, column, kTimeHelp);
  if (for_effect) {
    paint_help_column(screen, {left.x, left.y + static_cast<int>(kTimeHelp.size())}, column, kAimHelp);
    paint_help_column(screen, {left.x + column, left.y}, column + 1, kEffectHelp);
  } else if (!playback.source().path.empty()) {
    paint_help_column(screen, {left.x + column, left.y}, column + 1, kScriptHelp);
  }
}

void paint_problem(Screen& screen, Rect area, std::string_view lines) {
  paint_notice(screen, area, "save the file to try again", lines, theme::kError, theme::kErrorPanel);
}

void paint_warnings(Screen& screen, Rect area, std::span<const Remark> warnings) {
  paint_notice(screen, area, "warnings: `mote check` prints them all", text_of(warnings), theme::kAccent,
               theme::kBar);
}

void paint_notices(Screen& screen, Rect area, std::string_view lines) {
  paint_notice(screen, area, "note", lines, theme::kAccent, theme::kBar);
}

void paint_variant(Screen& screen, Rect area, std::string_view line) {
  paint_notice(screen, area, "variant: also printed when you quit", line, theme::kChanged, theme::kBar);
}

void paint_printed(Screen& screen, Rect area, const Playback& playback) {
  const std::deque<std::string>& lines = playback.printed();
  const int room = mote_draw_call_at(playback.player().world().get(), 0) == nullptr
                       ? area.height
                       : std::min(area.height, 3);
  const int shown = std::min(static_cast<int>(lines.size()), room);
  for (int back = 1; back <= shown; ++back) {
    screen.write(area.x + 1, area.y + area.height - back, lines[lines.size() - static_cast<size_t>(back)],
                 theme::kDim, area.width - 2);
  }
}

}  // namespace mote::tool
