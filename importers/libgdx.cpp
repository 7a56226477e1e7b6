#include "importers/libgdx.h"

#include <cmath>

#include "base/ascii.h"
#include "importers/names.h"

namespace mote::importers {

namespace {

constexpr size_t kMostGdxEmitters = 100;
constexpr size_t kMostKeys = 200;
constexpr size_t kMostSprites = 256;
constexpr double kMillisecond = 0.001;

// An emitter is its name, and then sections in a fixed order. A section is `- Title -` and `key: value`
// lines.
class GdxReader {
 public:
  GdxReader(std::string_view text, Report& report) : text_(text), report_(report) { advance(); }

  std::vector<GdxEmitter> read_all() {
    std::vector<GdxEmitter> emitters;
    for (skip_blank_lines(); !ended_ || emitters.empty(); skip_blank_lines()) {
      if (emitters.size() == kMostGdxEmitters) report_.refuse(here(), "the file has more than 100 emitters");
      emitters.push_back(read_emitter());
    }
    return emitters;
  }

 private:
  void advance() {
    ended_ = next_ >= text_.size();
    const size_t end = std::min(text_.find('\n', next_), text_.size());
    line_ = ended_ ? std::string_view() : trimmed(text_.substr(next_, end - next_));
    next_ = end + 1;
  }

  void skip_blank_lines() {
    while (!ended_ && line_.empty()) advance();
  }

  Place place_of(std::string_view part) const {
    if (ended_) return {text_.size(), 1};
    return {static_cast<size_t>(part.data() - text_.data()), std::max<size_t>(part.size(), 1)};
  }
  Place here() const { return place_of(line_); }

  [[noreturn]] void expected(const std::string& what) {
    report_.refuse(here(), ended_ ? "the file ends where " + what + " should be" : "expected " + what,
                   "libGDX's editor writes its settings in a fixed order: save it there again");
  }

  bool is_title() const { return line_.starts_with("- ") && line_.ends_with(" -"); }
  bool at_section(const std::string& title) const { return line_ == "- " + title + " -"; }
  bool at_key(const std::string& key) const { return trimmed(line_.substr(0, line_.find(':'))) == key; }

  void skip_unknown_keys() {
    for (; !is_title() && line_.find(':') != std::string_view::npos; advance()) {
      report_.warn(here(), quoted(line_.substr(0, line_.find(':'))) + " does not carry over",
                   "Mote knows no such setting");
    }
  }

  void open_section(const std::string& title) {
    skip_unknown_keys();
    skip_blank_lines();
    if (!at_section(title)) expected("`- " + title + " -`");
    advance();
  }

  // Its place is then in `last_`.
  std::string_view take(const std::string& key) {
    const size_t colon = line_.find(':');
    if (!at_key(key) || colon == std::string_view::npos) expected("`" + key + ":`");
    const std::string_view value = trimmed(line_.substr(colon + 1));
    last_ = place_of(value);
    advance();
    return value;
  }

  double take_number(const std::string& key) {
    const std::string_view value = take(key);
    return report_.number(value, key, last_);
  }

  size_t take_choice(const std::string& key, const std::vector<std::string>& choices) {
    const std::string_view value = take(key);
    const auto found = std::ranges::find(choices, lower_case(value));
    if (found != choices.end()) return static_cast<size_t>(found - choices.begin());
    std::string hint;
    for (const std::string& choice : choices)
      hint += (hint.empty() ? "it is one of " : ", ") + quoted(choice);
    report_.refuse(last_, quoted(key) + " cannot be " + quoted(value), hint);
  }

  bool take_flag(const std::string& key) { return take_choice(key, {"false", "true"}) == 1; }

  Interval take_interval(const std::string& name, double unit) {
    const double a = take_number(name + "Min") * unit;
    const double b = take_number(name + "Max") * unit;
    return {std::min(a, b), std::max(a, b)};
  }

  std::vector<double> take_numbers(const std::string& name, size_t most) {
    const double count = take_number(name + "Count");
    if (count < 1 || count > static_cast<double>(most) || count != std::floor(count))
      report_.refuse(last_, "`" + name + "Count` is not a whole number from 1 to " + std::to_string(most));
    std::vector<double> numbers(static_cast<size_t>(count));
    for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = take_number(name + std::to_string(i));
    return numbers;
  }

  std::vector<Key> take_keys(const std::string& name, size_t channels) {
    const Place place = here();
    const std::vector<double> values = take_numbers(name, channels * kMostKeys);
    const std::vector<double> times = take_numbers("timeline", kMostKeys);
    if (values.size() < channels * times.size())
      report_.refuse(place, "`" + name + "Count` is too few for `timelineCount`",
                     "each time needs its value");
    std::vector<Key> keys(times.size());
    for (size_t i = 0; i < keys.size(); ++i) {
      keys[i].time = times[i];
      std::copy_n(&values[i * channels], channels, keys[i].value.begin());
    }
    return keys;
  }

  // `unit` brings it to Mote's terms.
  GdxValue read_value(const std::string& title, double unit) {
    open_section(title);
    GdxValue value{.active = !at_key("active") || take_flag("active")};
    const bool is_plain =
        title == "Delay" || title == "Duration" || title == "X Offset" || title == "Y Offset";
    if (value.active || at_key("lowMin")) value.low = take_interval("low", unit);
    if ((value.active && !is_plain) || at_key("highMin")) {
      value.high = take_interval("high", unit);
      value.relative = take_flag("relative");
      const std::vector<Key> keys = take_keys("scaling", 1);
      value.has_timeline = keys.size() > 1;
      value.keys = simplified(keys);
    }
    if (at_key("independent")) value.independent = take_flag("independent");
    return value.active ? value : GdxValue{};
  }

  void read_timing(GdxEmitter& emitter) {
    emitter.delay = read_value("Delay", kMillisecond);
    emitter.duration = read_value("Duration", kMillisecond);
    open_section("Count");
    emitter.least_particles = std::trunc(take_number("min"));
    emitter.most_particles = std::trunc(take_number("max"));
    emitter.emission = read_value("Emission", 1);
    emitter.life = read_value("Life", kMillisecond);
    emitter.life_offset = read_value("Life Offset", kMillisecond);
    for (Interval* time : {&emitter.delay.low, &emitter.duration.low})
      *time = {std::max(time->least, 0.0), std::max(time->most, 0.0)};
    // libGDX drops the fraction of a rate.
    for (Interval* rate : {&emitter.emission.low, &emitter.emission.high}) {
      if (rate->least == rate->most) *rate = {std::trunc(rate->least), std::trunc(rate->most)};
    }
  }

  void read_spawn(GdxEmitter& emitter) {
    emitter.x_offset = read_value("X Offset", 1);
    emitter.y_offset = read_value("Y Offset", -1);
    open_section("Spawn Shape");
    emitter.shape = static_cast<SpawnShape>(take_choice("shape", {"point", "line", "square", "ellipse"}));
    if (at_key("edges")) {
      constexpr Interval kSides[] = {{-180, 180}, {0, 179}, {-179, 0}};
      const bool on_edge = take_flag("edges");
      const Interval side = kSides[take_choice("side", {"both", "top", "bottom"})];
      if (on_edge && emitter.shape == SpawnShape::Ellipse) emitter.edge = side;
    }
    // A line starts at the emitter, and the other shapes are centred on it.
    const bool is_line = emitter.shape == SpawnShape::Line;
    emitter.spawn_width = read_value("Spawn Width", is_line ? 1 : 0.5);
    emitter.spawn_height = read_value("Spawn Height", is_line ? -1 : 0.5);
  }

  void read_look(GdxEmitter& emitter) {
    skip_unknown_keys();
    const bool has_one_scale = at_section("Scale");
    emitter.x_size = read_value(has_one_scale ? "Scale" : "X Scale", 0.5);
    if (!has_one_scale) emitter.y_size = read_value("Y Scale", 0.5);
    emitter.velocity = read_value("Velocity", 1);
    emitter.angle = read_value("Angle", -1);
    emitter.rotation = read_value("Rotation", -1);
    emitter.wind = read_value("Wind", 1);
    emitter.gravity = read_value("Gravity", -1);
    open_section("Tint");
    emitter.tint = simplified(take_keys("colors", 3));
    emitter.opacity = read_value("Transparency", 1);
    emitter.opacity.relative = false;
  }

  void read_options(GdxEmitter& emitter) {
    open_section("Options");
    emitter.attached = take_flag("attached");
    emitter.continuous = take_flag("continuous");
    emitter.aligned = take_flag("aligned");
    emitter.additive = take_flag("additive");
    if (take_flag("behind")) {
      report_.warn(last_, "`behind` does not carry over",
                   "give its particles `layer = -1`, and draw that layer before the game's sprites");
    }
    if (at_key("premultipliedAlpha")) emitter.premultiplied = take_flag("premultipliedAlpha");
    if (at_key("spriteMode"))
      emitter.sprite_mode =
          static_cast<SpriteMode>(take_choice("spriteMode", {"single", "random", "animated"}));
  }

  void read_images(GdxEmitter& emitter) {
    skip_unknown_keys();
    open_section(at_section("Image Path") ? "Image Path" : "Image Paths");
    for (; !line_.empty() && !before_emitter(); advance()) {
      if (emitter.images.size() == kMostSprites)
        report_.refuse(here(), "an emitter has more than 256 images");
      emitter.images.push_back({std::string(line_), here()});
    }
    if (emitter.images.empty()) emitter.images.push_back({"", emitter.place});
    if (emitter.sprite_mode == SpriteMode::Single) emitter.images.resize(1);
  }

  // Whether this line is an emitter's name, though no blank line came before it.
  bool before_emitter() const { return next_ < text_.size() && text_.substr(next_).starts_with("- Delay -"); }

  GdxEmitter read_emitter() {
    GdxEmitter emitter{.place = here()};
    if (!at_section("Delay")) {
      emitter.name = line_;
      advance();
    }
    if (!at_section("Delay")) expected("`- Delay -`");
    read_timing(emitter);
    read_spawn(emitter);
    read_look(emitter);
    read_options(emitter);
    read_images(emitter);
    return emitter;
  }

  std::string_view text_;
  Report& report_;
  std::string_view line_;
  size_t next_ = 0;
  bool ended_ = false;
  Place last_;
};

}  // namespace

Interval GdxValue::reach() const {
  Interval all{HUGE_VAL, -HUGE_VAL};
  for (const Key& key : keys) {
    for (const double from : {low.least, low.most}) {
      for (const double to : {high.least, high.most}) {
        const double value = between(from, to, key.value[0]);
        all = {std::min(all.least, value), std::max(all.most, value)};
      }
    }
  }
  return all;
}

std::vector<GdxEmitter> read_libgdx(std::string_view text, Report& report) {
  return GdxReader(text, report).read_all();
}

}  // namespace mote::importers
