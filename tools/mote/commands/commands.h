// One function a subcommand. Each throws Fault or output::OutputError if it cannot do its job.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "options.h"
#include "terminal/palette.h"

namespace mote::tool {

struct PlayOptions {
  bool window = false;
  std::optional<ColorDepth> colors;
};

struct RenderOptions {
  std::string output;
  std::optional<float> scale;          // --scale: the picture's size, as a multiple of the usual.
  std::optional<uint32_t> every;       // --every: show each nth tick.
  std::optional<uint32_t> columns;     // --columns: frames in a row of a sheet.
  std::optional<uint32_t> frames;      // --frames: on a sheet.
  uint32_t from = 0;                   // --from: the first tick to show.
  std::optional<Size> cell;            // --cell: in pixels.
  std::optional<Rect> crop;            // --crop X,Y,WxH
  std::optional<bool> crop_to_action;  // --crop auto or none
  std::optional<uint32_t> palette;     // --palette: colours in a GIF.
  std::string font;                    // --font
};

void play_command(const Options& options, const PlayOptions& play);
void render_command(const Options& options, const RenderOptions& render);
// The text is `options.text_file`.
void text_command(const Options& options, std::optional<ColorDepth> colors);
void trace_command(const Options& options, bool with_cells);
void bench_command(const Options& options, bool profile);
void run_command(const Options& options);
// Whether all the files are free of errors.
bool check_command(const std::vector<std::string>& files, bool as_json);
// Whether all the files are now in the style. With none, it filters standard input.
bool fmt_command(std::vector<std::string> files, bool only_check);
void list_command(const std::string& file);
void show_command(const std::string& what);
// With no output, a new file of the same name here.
void import_command(const std::string& file, const std::string& output);
void new_command(const std::string& name, const std::string& from);

}  // namespace mote::tool
