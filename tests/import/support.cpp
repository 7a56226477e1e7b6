#include "import/support.h"

#include <fstream>
#include <sstream>

#include "base/ascii.h"
#include "importers/bitmap.h"

namespace mote::import_test {

std::string sample(const std::string& name) {
  std::ostringstream bytes;
  bytes << std::ifstream(MOTE_SOURCE_DIR "/tests/import/files/" + name, std::ios::binary).rdbuf();
  return bytes.str();
}

std::string png(size_t width, size_t height, uint8_t alpha) {
  importers::Bitmap bitmap(width, height);
  for (size_t i = 0; i < bitmap.rgba.size(); ++i) bitmap.rgba[i] = i % 4 == 3 ? alpha : 255;
  return importers::encode_png(bitmap);
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  EXPECT_NE(text.find(from), std::string::npos) << from;
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

plain::Settings designer(const plain::Settings& changes) {
  plain::Settings settings = changes;
  settings.insert({{"maxParticles", 200},
                   {"particleLifespan", 1},
                   {"duration", -1},
                   {"speed", 100},
                   {"startParticleSize", 10},
                   {"finishParticleSize", 10},
                   {"blendFuncSource", 770},
                   {"blendFuncDestination", 771}});
  for (const std::string channel : {"Red", "Green", "Blue", "Alpha"})
    settings.insert({{"startColor" + channel, 1}, {"finishColor" + channel, 1}});
  return settings;
}

std::string pex(const plain::Settings& settings) {
  std::map<std::string, std::string> elements;
  for (const auto& [name, value] : settings) {
    std::string element = name;
    std::string attribute = "value";
    for (const std::string ending : {"Red", "Green", "Blue", "Alpha", "x", "y"}) {
      if (!name.ends_with(ending) || name == "gravity") continue;
      element.resize(name.size() - ending.size());
      attribute = lower_case(ending);
    }
    elements[element] += " " + attribute + "=\"" + std::to_string(value) + "\"";
  }
  std::string text = "<particleEmitterConfig>\n<texture name=\"dot.png\"/>\n";
  for (const auto& [element, attributes] : elements) text += "<" + element + attributes + "/>\n";
  return text + "</particleEmitterConfig>\n";
}

std::string plist(const plain::Settings& settings, const std::string& extra) {
  std::string text = "<plist><dict>\n<key>textureFileName</key><string>dot.png</string>\n" + extra;
  for (const auto& [name, value] : settings)
    text += "<key>" + name + "</key><real>" + std::to_string(value) + "</real>\n";
  return text + "</dict></plist>\n";
}

std::string range(double least, double most) {
  return "lowMin: " + std::to_string(least) + "\nlowMax: " + std::to_string(most) + "\n";
}

std::string always(const GdxLines& value) {
  std::string text = range(value.low[0], value.low[1]) +
                     replaced(range(value.high[0], value.high[1]), "low", "high") +
                     (value.relative ? "relative: true\n" : "relative: false\n");
  for (const size_t part : {1U, 0U}) {
    const std::string name = part == 0 ? "timeline" : "scaling";
    text += name + "Count: " + std::to_string(value.keys.size()) + "\n";
    for (size_t i = 0; i < value.keys.size(); ++i)
      text += name + std::to_string(i) + ": " + std::to_string(value.keys[i][part]) + "\n";
  }
  return text + (value.independent ? "independent: true\n" : "");
}

std::string options(const std::string& set, const std::string& sprite_mode) {
  std::string text;
  for (const std::string flag :
       {"attached", "continuous", "aligned", "additive", "behind", "premultipliedAlpha"})
    text += flag + (set.find(flag) != std::string::npos ? ": true\n" : ": false\n");
  return text + "spriteMode: " + sprite_mode + "\n";
}

std::string gdx(const Files& changes, const std::string& name) {
  const std::string off = "active: false\n";
  const std::vector<std::pair<std::string, std::string>> sections{
      {"Delay", off},
      {"Duration", range(1000, 1000)},
      {"Count", "min: 0\nmax: 1000\n"},
      {"Emission", always({.high = {200, 200}})},
      {"Life", always({.high = {1000, 1000}})},
      {"Life Offset", off},
      {"X Offset", off},
      {"Y Offset", off},
      {"Spawn Shape", "shape: point\n"},
      {"Spawn Width", always({})},
      {"Spawn Height", always({})},
      {"X Scale", always({.high = {16, 16}})},
      {"Y Scale", off},
      {"Velocity", active({.high = {100, 100}})},
      {"Angle", off},
      {"Rotation", off},
      {"Wind", off},
      {"Gravity", off},
      {"Tint", "colorsCount: 3\ncolors0: 1\ncolors1: 1\ncolors2: 1\ntimelineCount: 1\ntimeline0: 0\n"},
      {"Transparency", always({.high = {1, 1}})},
      {"Options", options("")},
      {"Image Paths", "/E:/art/dot.png\n"}};
  std::string text = name + "\n";
  size_t changed = 0;
  for (const auto& [title, lines] : sections) {
    changed += changes.count(title);
    text += "- " + title + " -\n" + (changes.contains(title) ? changes.at(title) : lines);
  }
  EXPECT_EQ(changed, changes.size());
  return text + "\n";
}

importers::Result imported(const std::string& name, const std::string& bytes, Files beside) {
  beside.insert({"dot.png", png(8, 4)});
  return importers::import_effect({name, bytes, [&](const std::string& image) -> std::optional<std::string> {
                                     EXPECT_EQ(image.find_first_of("/\\:"), std::string::npos) << image;
                                     EXPECT_NE(image, "..");
                                     if (!beside.contains(image)) return std::nullopt;
                                     return beside.at(image);
                                   }});
}

std::string messages(const importers::Result& result) {
  std::string text;
  for (const Diagnostic& diagnostic : result.diagnostics) text += format_diagnostic(diagnostic);
  return text;
}

Loaded::Loaded(const importers::Result& result, uint32_t particles) : effect_(result.effect_name) {
  EXPECT_FALSE(result.failed()) << messages(result);
  const auto read = [](void*, const char*, const void**, size_t*) { return false; };
  const mote_options options{.size = sizeof options, .particles = particles, .reader = {read, nullptr}};
  EXPECT_EQ(mote_create(&options, &world), MOTE_OK);
  EXPECT_EQ(mote_load_source(world, "imported.mote", result.source.data(), result.source.size()), MOTE_OK);
  if (const mote_diagnostic* diagnostic = mote_diagnostic_at(world, 0))
    ADD_FAILURE() << diagnostic->text << result.source;
  for (const importers::Image& image : result.images) {
    const importers::Bitmap bitmap = importers::decode_image(image.bytes);
    const mote_image sized{sizeof sized, image.name.c_str(), static_cast<int32_t>(bitmap.width),
                           static_cast<int32_t>(bitmap.height)};
    EXPECT_EQ(mote_set_image(world, &sized), MOTE_OK) << mote_error(world);
  }
  for (size_t i = 0; const mote_image* image = mote_image_at(world, i); ++i)
    EXPECT_GT(image->width, 0) << image->path << " is named, and not among the images";
}

mote_instance Loaded::play() {
  mote_instance instance = 0;
  EXPECT_EQ(mote_play(world, effect_.c_str(), {}, {}, nullptr, &instance), MOTE_OK) << mote_error(world);
  return instance;
}

std::vector<plain::Drawn> Loaded::after(int ticks) {
  for (int i = 0; i < ticks; ++i) EXPECT_EQ(mote_step(world), MOTE_OK);
  return plain::drawn_by(world);
}

}  // namespace mote::import_test
