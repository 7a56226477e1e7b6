#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "commands/commands.h"
#include "input/fault.h"
#include "input/files.h"
#include "output/font.h"
#include "output/formats.h"
#include "output/progress.h"
#include "platform/platform.h"
#include "preview/half_blocks.h"
#include "session/session.h"

namespace mote::tool {
namespace {

constexpr int32_t kEndlessSeconds = 4;

struct FileFormat {
  std::string_view extension;
  void (*write)(output::Film&, const output::Wishes&, output::GlyphSource&, output::PendingFile&);
};

constexpr std::array<FileFormat, 4> kFileFormats{{
    {".gif", output::write_gif},
    {".png", output::write_sheet},
    {".cast", output::write_cast},
    {".txt", output::write_text},
}};

const FileFormat& format_for(const std::string& path) {
  for (const FileFormat& format : kFileFormats) {
    if (has_extension(path, format.extension)) return format;
  }
  throw Fault(fmt::format("cannot tell what to write from the name `{}`", path),
              "end it in .gif, .png, .cast or .txt", kExitUsage);
}

class SessionFilm final : public output::Film {
 public:
  SessionFilm(const Options& options, int32_t first_tick) : session_(options, {}), first_tick_(first_tick) {
    info_ = {session_.name(), session_.space() == Space::Cells, session_.size().width, session_.size().height,
             session_.tick_rate()};
    const Stage& stage = session_.player().stage();
    info_.corner = stage.corner;
    if (info_.in_cells && stage.map != nullptr && stage.corner == Cell{}) {
      info_.landmarks = {cell_of(stage.origin), cell_of(stage.target)};
    }
    if (options.ticks) length_ = static_cast<int32_t>(*options.ticks);
    if (session_.endless() && !options.ticks && !options.stop_at) {
      length_ = first_tick + kEndlessSeconds * info_.tick_rate;
      cut_short_ = true;
      print_note(fmt::format("`{}` never ends, so this is {} seconds of it; --ticks sets how many to run",
                             info_.name, kEndlessSeconds));
    }
  }

  const output::FilmInfo& info() const override { return info_; }
  std::vector<std::string> inputs() const { return session_.inputs(); }

  output::Tiles tiles() override {
    session_.picture().compose(session_.world());
    session_.account_for_drawing();
    return {session_.picture().tiles(), info_.width};
  }

  void paint(output::Image& image, View view, output::GlyphSource& glyphs) override {
    output::draw_world(session_.world().get(), view, image, glyphs);
    session_.account_for_drawing();
  }

  void paint_half_blocks(Screen& screen, Vec2 corner, float scale) override {
    tool::paint_half_blocks(screen, {0, 0, screen.width(), screen.height()}, session_.world().get(), corner,
                            scale);
    session_.account_for_drawing();
  }

  char32_t stand_in(char32_t glyph) override { return session_.world().stand_in(glyph); }

  void rewind(std::string_view task) override {
    task_ = task;
    if (session_.tick() >= 0) session_.restart();
  }

  std::optional<int32_t> advance() override {
    while (step()) {
      if (session_.tick() >= first_tick_) return session_.tick();
    }
    progress_.erase();
    length_ = session_.tick() + 1;
    if (*length_ == 0 && session_.player().runs_script() && session_.player().ended()) {
      throw Fault("there is nothing to render: the script has no `on_tick` or `on_draw`, and plays no effect",
                  "draw in `def on_draw()`, and move things in `def on_tick(dt :: float)`");
    }
    if (*length_ <= first_tick_) {
      throw Fault(fmt::format("there is nothing to render: it runs for {} ticks", *length_),
                  first_tick_ > 0 ? "give --from an earlier tick" : "give --ticks 1 or more");
    }
    return std::nullopt;
  }

 private:
  bool step() {
    if (platform::interrupted()) throw Fault("interrupted; nothing was written");
    progress_.report(task_, session_.tick() + 1, length_);
    if (!cut_short_ || session_.tick() + 1 < *length_) return session_.step();
    const std::string losses = session_.player().losses();
    if (!losses.empty() && !std::exchange(reported_losses_, true)) print_note(losses);
    return false;
  }

  Session session_;
  int32_t first_tick_;
  std::optional<int32_t> length_;  // In ticks, once it is known.
  bool cut_short_ = false;
  bool reported_losses_ = false;
  output::FilmInfo info_;
  output::Progress progress_;
  std::string_view task_;
};

Rect crop_within(Rect crop, const output::FilmInfo& info) {
  if (crop.x >= 0 && crop.y >= 0 && crop.width <= info.width - crop.x && crop.height <= info.height - crop.y)
    return crop;
  throw Fault(fmt::format("--crop reaches outside the picture, which is {}x{}", info.width, info.height),
              "crop less, or give a larger --size", kExitUsage);
}

output::Wishes wishes_of(const RenderOptions& render, const output::FilmInfo& info) {
  const auto as_int = [](std::optional<uint32_t> number) {
    return number ? std::optional(static_cast<int32_t>(*number)) : std::nullopt;
  };
  output::Wishes wishes{.crop_to_action = render.crop_to_action,
                        .scale = render.scale,
                        .every = as_int(render.every),
                        .frames = as_int(render.frames),
                        .columns = as_int(render.columns),
                        .colors = as_int(render.palette)};
  if (render.crop) wishes.crop = crop_within(*render.crop, info);
  if (render.cell) wishes.cell = Cell{render.cell->width, render.cell->height};
  return wishes;
}

}  // namespace

void render_command(const Options& options, const RenderOptions& render) {
  const FileFormat& format = format_for(render.output);
  SessionFilm film(options, static_cast<int32_t>(render.from));
  const output::Wishes wishes = wishes_of(render, film.info());
  output::Font font(render.font);
  const auto spare_inputs = [&] {
    for (const std::string& input : film.inputs()) refuse_to_replace(render.output, input);
  };
  spare_inputs();
  refuse_to_replace(render.output, font.named_path());

  platform::catch_interrupts();
  output::PendingFile file(render.output);
  format.write(film, wishes, font, file);
  spare_inputs();  // A recording names its images as it plays.
  file.commit();
}

}  // namespace mote::tool
