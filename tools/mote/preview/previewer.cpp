#include "preview/previewer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "preview/theme.h"

namespace mote::tool {
namespace {

constexpr int kLeastWidthForPanel = 50;
constexpr int kLeastHeightForBars = 6;
constexpr int kLeastGalleryRows = 6;

constexpr std::array<KeyHint, 7> kGalleryHints{{{"↑↓", "browse"},
                                                {"/", "search"},
                                                {"tab", "tune"},
                                                {"click", "aim"},
                                                {"space", "pause"},
                                                {"?", "help"},
                                                {"q", "quit"}}};
constexpr std::array<KeyHint, 8> kTunerHints{{{"↑↓", "choose"},
                                              {"←→", "adjust"},
                                              {"enter", "type"},
                                              {"v", "variant"},
                                              {"space", "pause"},
                                              {"click", "aim"},
                                              {"?", "help"},
                                              {"q", "quit"}}};
constexpr std::array<KeyHint, 4> kSearchHints{
    {{"type", "a name or a word"}, {"↑↓", "browse"}, {"enter", "keep"}, {"esc", "cancel"}}};
constexpr std::array<KeyHint, 3> kScriptHints{
    {{"tab", "take the keys from the script, to pause or step"}, {"?", "help"}, {"q", "quit"}}};
constexpr std::array<KeyHint, 7> kClockHints{{{"tab", "to script"},
                                              {"space", "pause"},
                                              {", .", "step"},
                                              {"- +", "speed"},
                                              {"r", "restart"},
                                              {"?", "help"},
                                              {"q", "quit"}}};

}  // namespace

Previewer::Previewer(Playback& playback, Display display)
    : playback_(playback),
      display_(display),
      gallery_(playback),
      tuner_(playback),
      stage_view_(playback, display == Display::Window) {}

void Previewer::resize(Size cells) {
  if (cells == size_) return;
  touched_ = true;
  size_ = cells;
  lay_out();
}

void Previewer::lay_out() {
  gallery_.refresh();
  tuner_.refresh();
  const bool has_gallery = gallery_.size() > 1;
  const bool has_panel =
      panel_wanted_ && (has_gallery || !tuner_.empty()) && size_.width >= kLeastWidthForPanel;
  tuning_ = has_panel && !tuner_.empty() && (tuning_ || !has_gallery);

  // A script's window is all its own.
  has_bars_ = size_.height >= kLeastHeightForBars &&
              (display_ == Display::Terminal || !playback_.player().runs_script());
  body_ = has_bars_ ? Rect{0, 1, size_.width, size_.height - 3} : Rect{0, 0, size_.width, size_.height};
  if (has_bars_ && !playback_.warnings().empty()) --body_.height;
  const int panel = has_panel ? std::clamp(size_.width * 3 / 10, 22, 30) : 0;
  lay_out_panel(panel);
  stage_area_ = {panel, body_.y, size_.width - panel, body_.height};
  playback_.fit({stage_area_.width, stage_area_.height});
  stage_view_.place(stage_area_);
}

// While browsing, the split stays where it is, whichever effect plays.
void Previewer::lay_out_panel(int width) {
  int tuner_rows = body_.height;
  if (gallery_.size() > 1) {
    tuner_rows = std::min(body_.height / 3, 10);
    if (tuning_)
      tuner_rows = std::max(tuner_rows, std::min(tuner_.rows_wanted(true), body_.height - kLeastGalleryRows));
    tuner_rows = std::max(
        tuner_rows,
        body_.height - static_cast<int>(gallery_.size()) * (playback_.source().path.empty() ? 2 : 1) - 2);
  }
  gallery_area_ = {0, body_.y, width, body_.height - tuner_rows - 1};
  tuner_area_ = {0, body_.y + body_.height - tuner_rows, width, tuner_rows};
}

void Previewer::update() {
  const auto now = std::chrono::steady_clock::now();
  const double seconds = std::chrono::duration<double>(now - std::exchange(updated_, now)).count();
  playback_.advance(seconds);
  if (overlay_ == Overlay::Warnings && (playback_.warnings().empty() || !playback_.problem().empty()))
    overlay_ = Overlay::None;
  if (ScriptPlayer* script = playback_.script()) script_input_.advance(*script, seconds);
  lay_out();
}

int Previewer::milliseconds_to_spare() const {
  constexpr double kShortestFrame = 12;
  constexpr double kLongestFrame = 45;  // Saved files are looked for this often.
  const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - updated_;
  const double frame = std::clamp(playback_.seconds_to_next_tick() * 1000, kShortestFrame, kLongestFrame);
  return static_cast<int>(std::max(0.0, std::ceil(frame - spent.count())));
}

std::span<const KeyHint> Previewer::hints() const {
  if (gallery_.searching()) return kSearchHints;
  if (tuning_) return kTunerHints;
  if (playback_.effect() != nullptr) return std::span(kGalleryHints).subspan(gallery_.size() > 1 ? 0 : 3);
  if (playback_.script() == nullptr) return std::span(kClockHints).subspan(1);
  return steering_ ? std::span<const KeyHint>(kClockHints) : kScriptHints;
}

Screen Previewer::paint() {
  touched_ = false;
  painted_version_ = playback_.frame_version();
  Screen screen(size_.width, size_.height);
  stage_view_.paint(screen);
  if (display_ == Display::Terminal) paint_printed(screen, stage_area_, playback_);
  if (stage_area_.x > 0) {
    screen.fill({0, body_.y, stage_area_.x, body_.height}, {U' ', theme::kText, theme::kPanel});
    gallery_.paint(screen, gallery_area_, !tuning_);
    tuner_.paint(screen, tuner_area_, tuning_);
  }
  if (has_bars_) {
    paint_title_bar(screen, playback_);
    paint_status_bar(screen, size_.height - 2, playback_);
  }
  const std::span<const Remark> warnings = playback_.warnings();
  if (!warnings.empty()) paint_warning_bar(screen, size_.height - (has_bars_ ? 3 : 1), warnings);
  if (has_bars_ || steering_) paint_hints(screen, size_.height - 1, hints());
  if (tuner_.typing()) paint_prompt(screen, size_.height - 1, tuner_.prompt());
  if (!playback_.problem().empty()) {
    paint_problem(screen, body_, playback_.problem());
  } else if (const std::string notices = playback_.notices(); !notices.empty()) {
    paint_notices(screen, body_, notices);
  }
  if (overlay_ == Overlay::Warnings) paint_warnings(screen, body_, warnings);
  if (overlay_ == Overlay::Help) paint_help(screen, playback_);
  if (overlay_ == Overlay::Variant && playback_.effect() != nullptr) {
    paint_variant(screen, body_, playback_.variant(playback_.effect()->effect()));
  }
  return screen;
}

}  // namespace mote::tool
