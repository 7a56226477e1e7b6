#include "script/rig.h"

#include <array>
#include <fstream>
#include <sstream>

#include "lang/front_end.h"

namespace mote::script::test {
namespace {

using enum lang::TypeKind;

constexpr std::array kAnInt{Int};
constexpr std::array kAString{String};
constexpr std::array kEveryOtherType{Atom, Vec2, Color, Bool, Float};

constexpr std::array<std::pair<std::string_view, Signature>, 5> kExterns{{
    {"twice", {kAnInt, kAnInt}},
    {"shout", {kAString, kAString}},
    {"tail", {kAString, kAString}},
    {"note", {kEveryOtherType, {}}},
    {"refuse", {}},
}};

constexpr std::array<std::string_view, 16> kDrawNames{
    "clear",     "circle",          "circle_lines", "ellipse", "ring",  "poly", "triangle", "triangle_lines",
    "rectangle", "rectangle_lines", "line",         "text",    "glyph", "fps",  "camera",   "camera_end"};

std::optional<std::string> read_import(const std::string& path, std::string& /*why_not*/) {
  if (!std::ifstream(path)) return std::nullopt;
  return read_file(path);
}

}  // namespace

void LoggingHost::draw(const DrawCall& call) {
  std::ostringstream line;
  line << kDrawNames.at(static_cast<size_t>(call.kind));
  for (size_t i = 0; i < argument_count(call.kind); ++i) line << ' ' << call.args.at(i);
  line << " #" << std::hex << call.color << (call.text.empty() ? "" : " ") << call.text;
  lines.push_back(line.str());
  draws.push_back({call.kind, call.color, call.args});
}

std::optional<uint64_t> LoggingHost::play(std::string_view effect, mote::Vec2 origin, mote::Vec2 target) {
  if (effect == "fizzle") return std::nullopt;
  std::ostringstream line;
  line << "play " << effect << ' ' << origin.x << ' ' << origin.y << ' ' << target.x << ' ' << target.y;
  lines.push_back(line.str());
  playing_.push_back(true);
  return playing_.size();
}

std::optional<Extern> LoggingHost::find_extern(std::string_view name) {
  for (uint32_t id = 0; id < kExterns.size(); ++id) {
    if (kExterns[id].first == name) return Extern{id, kExterns[id].second};
  }
  return std::nullopt;
}

bool LoggingHost::call_extern(uint32_t id, std::span<const Value> arguments, Value& result) {
  const std::string_view name = kExterns.at(id).first;
  if (name == "twice") result.integer = 2 * arguments[0].integer;
  if (name == "shout") result.text = reply_ = std::string(arguments[0].text) + "!";
  if (name == "tail") result.text = arguments[0].text.substr(1);
  if (name == "refuse") result.text = "not today";
  if (name == "note") {
    std::ostringstream line;
    line << arguments[0].text << ' ' << arguments[1].x << ' ' << arguments[1].y << ' ' << std::hex
         << arguments[2].integer << ' ' << arguments[3].integer << ' ' << arguments[4].real;
    lines.push_back(line.str());
  }
  return name != "refuse";
}

std::string Rig::start(std::string_view source, const std::string& path) {
  Diagnostics diagnostics;
  const std::shared_ptr<const Program> program = compile_source(source, path, options, diagnostics);
  if (program && machine.load(program, diagnostics)) return report(machine.start());
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    if (diagnostic.severity == Severity::Warning) continue;
    if (text.empty()) error = diagnostic;
    text += format_diagnostic(diagnostic);
  }
  return text;
}

std::string Rig::tick(int ticks) {
  Status status = Status::Ok;
  for (int i = 0; i < ticks && status == Status::Ok; ++i) {
    status = machine.tick();
    if (status == Status::Ok) status = machine.draw();
  }
  return report(status);
}

std::string Rig::report(Status status) {
  if (status != Status::Fault) return status == Status::Ok ? "" : "refused";
  const Fault fault = machine.fault();
  error = fault.diagnostic;
  return format_fault(fault);
}

std::string Rig::take_output() {
  std::string text;
  for (const std::string& line : host.lines) text += (text.empty() ? "" : " ") + line;
  host.lines.clear();
  return text;
}

std::shared_ptr<const Program> compile_source(std::string_view source, const std::string& path,
                                              const CompileOptions& options, Diagnostics& diagnostics) {
  Arena tree;
  const lang::Module* module = lang::check_source({path, source, read_import}, {}, tree, diagnostics);
  return module == nullptr ? nullptr
                           : compile(*module, options, std::pmr::new_delete_resource(), diagnostics);
}

std::string read_file(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace mote::script::test
