#include "command_line.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <functional>
#include <map>

#include "base/ascii.h"
#include "base/suggest.h"
#include "commands/commands.h"
#include "commands/lsp.h"
#include "input/fault.h"
#include "input/numbers.h"
#include "input/text.h"
#include "mote/mote.h"
#include "session/limits.h"

namespace mote::tool {
namespace {

constexpr const char* kWhatHelp =
    "A library effect, a .mote file, FILE:EFFECT, a .moterec recording or a file to import";
constexpr const char* kExamples = R"(Examples:
  mote play                          browse the library
  mote new sparkle --from pulse      start an effect of your own
  mote play sparkle.mote             preview it; it reloads when you save
  mote render sparkle.mote -o a.gif  share it
  ls -l | mote text decrypt          play one on some text

`mote COMMAND --help` lists a command's options.)";

// Says whether the text was good.
using OptionReader = std::function<bool(const std::string& text)>;

struct OptionForm {
  std::string shape;     // For the help.
  std::string expected;  // For the error.
  OptionReader read;
};

CLI::Option* add_option(CLI::App& command, const std::string& name, const std::string& help,
                        const OptionForm& form) {
  const auto read_each = [name, form](const CLI::results_t& texts) {
    for (const std::string& text : texts) {
      if (!form.read(text))
        throw CLI::ValidationError(fmt::format("{} takes {}, not `{}`", name, form.expected, text));
    }
    return true;
  };
  return command.add_option(name, read_each, help)->type_name(form.shape)->take_all();
}

template <class Number = uint32_t, class Place>
OptionForm whole_number(Place& place, int64_t least, int64_t most) {
  return {"N", fmt::format("a whole number from {} to {}", least, most),
          [=, &place](const std::string& text) {
            const std::optional<int64_t> number = parse_whole_number(text, least, most);
            if (number) place = static_cast<Number>(*number);
            return number.has_value();
          }};
}

OptionForm any_text(const char* shape, std::string& place, const char* expected = "a name") {
  return {shape, expected, [&place](const std::string& text) { return !(place = text).empty(); }};
}

// Throws for a point that is well written but too far out.
std::optional<Vec2> parse_place(const std::string& text) {
  const std::optional<Vec2> point = parse_point(text);
  if (point && !is_in_range(*point)) {
    throw Fault(fmt::format("the point `{}` is out of range", text),
                fmt::format("each coordinate is from -{0} to {0}", kMostCoordinate), kExitUsage);
  }
  return point;
}

OptionForm one_point(std::optional<Vec2>& place) {
  return {"X,Y", "a point such as 10,5",
          [&place](const std::string& text) { return (place = parse_place(text)).has_value(); }};
}

OptionForm many_points(std::vector<Vec2>& points) {
  return {"\"X,Y X,Y\"", "points with spaces between them, such as \"10,5 14,8\"",
          [&points](const std::string& text) {
            for (const std::string& word : CLI::detail::split_up(text)) {
              const std::optional<Vec2> point = parse_place(word);
              if (!point) return false;
              points.push_back(*point);
            }
            return !points.empty();
          }};
}

OptionForm many_cells(std::vector<Cell>& cells) {
  return {"\"X,Y X,Y\"", "cells with spaces between them, such as \"4,5 5,5 6,6\"",
          [&cells](const std::string& text) {
            std::vector<Vec2> points;
            if (!many_points(points).read(text)) return false;
            for (const Vec2 point : points) cells.push_back(cell_of(point));
            return true;
          }};
}

OptionForm font_layout(mote_font_layout& place) {
  return {"FONT", "ascii, cp437, tcod or unicode", [&place](const std::string& text) {
            const std::map<std::string, mote_font_layout> layouts{{"ascii", MOTE_FONT_ASCII},
                                                                  {"cp437", MOTE_FONT_CP437},
                                                                  {"tcod", MOTE_FONT_TCOD},
                                                                  {"unicode", MOTE_FONT_UNICODE}};
            const auto found = layouts.find(lower_case(text));
            if (found != layouts.end()) place = found->second;
            return found != layouts.end();
          }};
}

OptionForm picture_size(std::optional<Size>& place) {
  return {"WxH", "a size such as 80x24",
          [&place](const std::string& text) { return (place = parse_size(text)).has_value(); }};
}

OptionForm picture_scale(std::optional<float>& place) {
  return {"FACTOR", "a number from 0.01 to 64", [&place](const std::string& text) {
            const double scale = parse_number(text).value_or(0);
            place = static_cast<float>(scale);
            return scale >= 0.01 && scale <= 64;
          }};
}

OptionForm crop_area(RenderOptions& render) {
  return {"X,Y,WxH", "an area such as 10,5,20x12, or `auto` or `none`", [&render](const std::string& text) {
            if (text == "auto" || text == "none") {
              render.crop_to_action = text == "auto";
              return true;
            }
            const size_t comma = text.rfind(',');
            const std::optional<Vec2> corner = parse_point(text.substr(0, comma));
            const std::optional<Size> size = parse_size(text.substr(comma + 1));
            if (corner && size)
              render.crop = Rect{cell_of(*corner).x, cell_of(*corner).y, size->width, size->height};
            return corner && size;
          }};
}

OptionForm parameter_setting(std::vector<Setting>& settings) {
  return {"NAME=VALUE", "NAME=VALUE, such as radius=4", [&settings](const std::string& text) {
            const size_t equals = text.find('=');
            if (equals == 0 || equals == std::string::npos) return false;
            settings.push_back({std::string(trimmed(text.substr(0, equals))), text.substr(equals + 1)});
            return true;
          }};
}

OptionForm instruction_set(std::string& place) {
  std::vector<std::string> names{"best"};
  while (const char* name = mote_instruction_set_at(names.size() - 1)) names.emplace_back(name);
  return {"NAME", fmt::format("on this machine {}", fmt::join(names, "|")),
          [names, &place](const std::string& text) { return std::ranges::count(names, place = text) > 0; }};
}

OptionForm color_depth(std::optional<ColorDepth>& place) {
  return {"DEPTH", "true, 256, 16 or none", [&place](const std::string& text) {
            place.reset();
            if (text == "true") place = ColorDepth::TrueColor;
            if (text == "256") place = ColorDepth::Indexed256;
            if (text == "16") place = ColorDepth::Basic16;
            if (text == "none") place = ColorDepth::None;
            return place.has_value();
          }};
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", std::string("mote ") + mote_version(), "Print the version");
    app_.set_help_flag("-h,--help", "Print this help");
    app_.get_formatter()->column_width(24);
    app_.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app_.require_subcommand(0, 1);
    add_play();
    add_render();
    add_text();
    add_headless_commands();
    add_source_commands();
    app_.footer(kExamples);  // Last, or each subcommand would inherit it.
  }

  int run(std::vector<std::string> arguments) {
    if (arguments.empty()) arguments = {"--help"};
    if (arguments[0] == "help") {
      arguments.erase(arguments.begin());
      arguments.emplace_back("--help");
    }
    refuse_unknown_command(arguments[0]);
    try {
      app_.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& error) {
      throw Fault(error.what(), usage_hint(), kExitUsage);
    }
    return status_;
  }

 private:
  CLI::App& add_command(const char* name, const char* help, std::function<void()> run) {
    return *app_.add_subcommand(name, help)->group("Commands")->callback(std::move(run));
  }

  void add_shared_options(CLI::App& command) {
    Options& o = options_;
    add_option(command, "--origin", "Where the effect starts", one_point(o.origin));
    add_option(command, "--target", "What it is aimed at", one_point(o.target));
    add_option(command, "--targets", "Ordered targets, as for chain lightning", many_points(o.targets));
    add_option(command, "--path", "The line of fire, cell by cell", many_cells(o.path));
    add_option(command, "--size", "In cells or pixels, as the effect's space is", picture_size(o.size));
    CLI::Option* map = add_option(command, "--map", "A text, Moving AI or REXPaint map, or `dungeon`",
                                  any_text("FILE", o.map));
    add_option(command, "--walls", "The map's wall characters (#)",
               any_text("CHARS", o.walls, "characters such as x#"))
        ->needs(map);
    CLI::Option* text = add_option(command, "--text", "What an effect on text acts on (a sample)",
                                   any_text("TEXT", o.text, "some text"));
    add_option(command, "--text-file", "The same from a file, with its colours",
               any_text("FILE", o.text_file))
        ->excludes(text);
    add_effect_options(command);
  }

  // Those that do not say where it plays.
  void add_effect_options(CLI::App& command) {
    Options& o = options_;
    add_option(command, "--glyphs", "Draw with only these: ascii, cp437, tcod or unicode",
               font_layout(o.glyphs));
    add_option(command, "--set", "Set a parameter; may be given many times", parameter_setting(o.settings));
    add_option(command, "--seed", "Chooses the random numbers (0)", whole_number(o.seed, 0, UINT32_MAX));
    add_option(command, "--ticks", "End after this many ticks", whole_number(o.ticks, 0, INT32_MAX));
    add_option(command, "--stop-at", "Ask the effect to stop on this tick",
               whole_number(o.stop_at, 0, INT32_MAX));
    add_option(command, "--capacity", "Room for particles (what the effect needs)",
               whole_number(o.capacity, 1, kMostCapacity));
    add_option(command, "--work", "The most for a tick or a drawing, in about nanoseconds (1e9)",
               whole_number<uint64_t>(o.work, 1, kMostWork));
    add_option(command, "--threads", "Threads for large pools (1)", whole_number(o.threads, 1, kMostThreads));
    add_option(command, "--isa", "Instruction set: best, scalar or a name", instruction_set(o.isa));
  }

  CLI::App& add_playing_command(const char* name, const char* help, std::function<void()> run) {
    CLI::App& command = add_command(name, help, std::move(run));
    command.add_option("WHAT", options_.what, kWhatHelp)->type_name("")->required();
    add_shared_options(command);
    return command;
  }

  void add_play() {
    CLI::App& play = add_playing_command("play", "Preview live, or with no WHAT browse the library",
                                         [this] { play_command(options_, play_); });
    play.get_option("WHAT")->required(false);
    play.add_flag("--window", play_.window, "Show it in a window");
    add_option(play, "--colors", "true, 256, 16 or none (what the terminal says)", color_depth(play_.colors));
  }

  void add_render() {
    CLI::App& render = add_playing_command("render", "Write a GIF, a PNG sheet, an asciicast or text",
                                           [this] { render_command(options_, render_); });
    add_option(render, "-o,--output", "A .gif, .png, .cast or .txt file", any_text("FILE", render_.output))
        ->required();
    add_option(render, "--scale", "Picture size, as a multiple of the usual", picture_scale(render_.scale));
    add_option(render, "--every", "Show each nth tick", whole_number(render_.every, 1, INT32_MAX));
    add_option(render, "--columns", "Frames in a row of a sheet", whole_number(render_.columns, 1, 1024));
    add_option(render, "--frames", "Frames on a sheet", whole_number(render_.frames, 1, 4096));
    add_option(render, "--from", "The first tick to show", whole_number(render_.from, 0, 1U << 30));
    add_option(render, "--cell", "A cell's size in pixels", picture_size(render_.cell));
    add_option(render, "--crop", "Show one area; `auto` finds the action, `none` shows all",
               crop_area(render_));
    add_option(render, "--palette", "Colours in a GIF (255)", whole_number(render_.palette, 2, 255));
    add_option(render, "--font", "A font file for glyphs", any_text("FILE", render_.font));
  }

  void add_text() {
    CLI::App& text = add_command("text", "Play an effect on a file's text, or on standard input",
                                 [this] { text_command(options_, play_.colors); });
    text.add_option("EFFECT", options_.what, "A library effect, a .mote file or FILE:EFFECT")
        ->type_name("")
        ->required();
    text.add_option("FILE", options_.text_file, "The text (standard input)")->type_name("");
    add_option(text, "--colors", "true, 256, 16 or none (what the terminal says)", color_depth(play_.colors));
    add_effect_options(text);
  }

  void add_headless_commands() {
    add_playing_command("trace", "Print one line of JSON for each tick", [this] {
      trace_command(options_, !no_cells_);
    }).add_flag("--no-cells", no_cells_, "Leave out the cells");
    add_playing_command("bench", "Time it without drawing", [this] {
      bench_command(options_, profile_);
    }).add_flag("--profile", profile_, "Show each particle type's cost and stored fields");
    add_playing_command("run", "Run a script without a display", [this] { run_command(options_); })
        .get_option("WHAT")
        ->description("A script's file");
  }

  void add_source_commands() {
    CLI::App& check = add_command("check", "Report the errors and warnings in files",
                                  [this] { status_ = check_command(files_, as_json_) ? 0 : kExitFault; });
    check.add_option("FILE", files_, ".mote files")->type_name("")->required();
    check.add_flag("--json", as_json_, "Print a line of JSON for each, on standard output");
    CLI::App& format = add_command("fmt", "Lay files out in the one style",
                                   [this] { status_ = fmt_command(files_, only_check_) ? 0 : kExitFault; });
    format.add_option("FILE", files_, ".mote files (standard input, to standard output)")->type_name("");
    format.add_flag("--check", only_check_, "Change nothing; list the files that are not in the style");
    add_command("list", "List the library's effects, or a file's", [this] { list_command(options_.what); })
        .add_option("FILE", options_.what, "A .mote file")
        ->type_name("");
    add_command("show", "Print an effect's source", [this] { show_command(options_.what); })
        .add_option("NAME", options_.what, "A library effect, a .mote file or FILE:EFFECT")
        ->type_name("")
        ->required();
    CLI::App& make = add_command("new", "Write NAME.mote, an effect to start from",
                                 [this] { new_command(options_.what, from_); });
    make.add_option("NAME", options_.what, "The new effect's name")->type_name("")->required();
    add_option(make, "--from", "Start from a copy of this effect", any_text("EFFECT", from_));
    CLI::App& convert = add_command("import", "Convert a Particle Designer or libGDX effect",
                                    [this] { import_command(options_.what, render_.output); });
    convert.add_option("FILE", options_.what, "A .pex, .plist or .p file")->type_name("")->required();
    add_option(convert, "-o,--output", "The .mote file to write; its images go beside it",
               any_text("FILE", render_.output));
    add_command("lsp", "Serve an editor, as a language server", [this] { status_ = lsp_command(); })
        .add_flag("--stdio")
        ->description("Talk over standard input and output, as it always does");
  }

  void refuse_unknown_command(const std::string& word) {
    if (word.starts_with('-')) return;
    Suggester suggester(word);
    for (const CLI::App* command : app_.get_subcommands({})) {
      if (command->get_name() == word) return;
      suggester.consider(command->get_name());
    }
    const std::string hint = suggester.hint();
    throw Fault(fmt::format("there is no command `{}`", word),
                hint.empty()
                    ? fmt::format("to play it, type `mote play {}`; `mote --help` lists the commands", word)
                    : hint,
                kExitUsage);
  }

  std::string usage_hint() const {
    const std::vector<CLI::App*> named = app_.get_subcommands();
    if (named.empty()) return "`mote --help` lists the commands";
    std::vector<std::string> names;
    for (const CLI::Option* option : named[0]->get_options()) names.push_back(option->get_name());
    for (const std::string& word : named[0]->remaining()) {
      const std::string_view nearest = nearest_name(word.substr(0, word.find('=')), names);
      if (word.starts_with("--") && !nearest.empty()) return fmt::format("did you mean `{}`?", nearest);
    }
    return fmt::format("`mote {} --help` lists the options", named[0]->get_name());
  }

  CLI::App app_{"Mote plays scripted particle effects, in cells or pixels.\n", "mote"};
  Options options_;
  PlayOptions play_;
  RenderOptions render_;
  std::vector<std::string> files_;
  std::string from_;
  bool no_cells_ = false;
  bool profile_ = false;
  bool as_json_ = false;
  bool only_check_ = false;
  int status_ = 0;
};

}  // namespace

int run_command_line(std::vector<std::string> arguments) { return CommandLine().run(std::move(arguments)); }

}  // namespace mote::tool
