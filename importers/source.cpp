#include "importers/source.h"

#include <algorithm>
#include <cmath>

#include "importers/names.h"

namespace mote::importers {

namespace {

constexpr size_t kNowhere = std::string_view::npos;
constexpr size_t kLineWidth = 110;
// Below this many seconds, a frame more or less shows.
constexpr double kBrief = 2;

bool is_name_character(char c) { return is_alphanumeric(c) || c == '_'; }

size_t find_name(std::string_view statement, std::string_view name, size_t from = 0) {
  const std::string_view code = statement.substr(0, statement.find_first_of("#\""));
  for (size_t at = code.find(name, from); at != kNowhere; at = code.find(name, at + 1)) {
    const size_t end = at + name.size();
    const bool starts = at == 0 || (!is_name_character(code[at - 1]) && code[at - 1] != '.');
    if (starts && (end == code.size() || !is_name_character(code[end]))) return at;
  }
  return kNowhere;
}

// The space after a comma within `room`, or 0. It is in as few brackets as can be, and then as late.
size_t break_within(std::string_view code, size_t room) {
  size_t best = 0;
  int best_depth = 0;
  int depth = 0;
  for (size_t i = 0; i + 1 < code.size() && i < room; ++i) {
    if (code[i] == '(' || code[i] == '[') ++depth;
    if (code[i] == ')' || code[i] == ']') --depth;
    if (code[i] != ',' || (best > 0 && depth > best_depth)) continue;
    best = i + 1;
    best_depth = depth;
  }
  return best;
}

std::string wrapped(std::string_view statement, size_t depth) {
  std::string text;
  size_t margin = 2 * depth;
  const bool is_code = statement.find_first_of("#\"") == std::string_view::npos;
  while (is_code && margin + statement.size() > kLineWidth) {
    const size_t at = break_within(statement, kLineWidth - margin);
    if (at == 0) break;
    text += std::string(margin, ' ') + std::string(statement.substr(0, at)) + "\n";
    statement.remove_prefix(at + 1);
    margin = 2 * depth + 4;
  }
  return text + std::string(statement.empty() ? 0 : margin, ' ') + std::string(statement) + "\n";
}

}  // namespace

void Block::add(std::string statement) { lines_.push_back({std::move(statement)}); }

void Block::comment(std::string_view text) { add("# " + std::string(text)); }

void Block::set(std::string_view field, const Term& value) { add(std::string(field) + " = " + value.text); }

void Block::shift(std::string_view field, const Term& amount) {
  if (amount.is(0)) return;
  const bool back = amount.number && *amount.number < 0;
  add(std::string(field) + (back ? " -= " + (0.0 - amount).text : " += " + amount.text));
}

Term Block::define(const std::string& name, const Term& value) {
  lines_.push_back({name + " = " + value.text, name});
  return value.varies ? varying(name) : Term(name);
}

Term Block::keep(const std::string& name, const Term& value) {
  return value.random ? define(name, value) : value;
}

void Block::append(const Block& other) {
  lines_.insert(lines_.end(), other.lines_.begin(), other.lines_.end());
}

void Block::indent(const Block& body) {
  for (const Line& line : body.lines_) lines_.push_back({line.text, {}, line.depth + 1});
}

void Block::nest(std::string_view head, const Block& body) { nest(head, body, {}); }

void Block::nest(std::string_view head, const Block& body, const Block& otherwise) {
  if (body.empty()) return;
  add(std::string(head) + " do");
  indent(body);
  if (!otherwise.empty()) add("else");
  indent(otherwise);
  add("end");
}

// From the last, since a definition is read only by what follows it.
void Block::prune(const Block& readers) {
  for (size_t i = lines_.size(); i-- > 0;) {
    const std::string& name = lines_[i].defines;
    if (!name.empty() && !reads(name) && !readers.reads(name))
      lines_.erase(lines_.begin() + static_cast<ptrdiff_t>(i));
  }
}

void Block::inline_single_uses() {
  constexpr size_t kLongestResult = 90;
  for (size_t i = lines_.size(); i-- > 0;) {
    const std::string name = lines_[i].defines;
    const auto is_reader = [&](const Line& line) {
      return line.defines != name && find_name(line.text, name) != kNowhere;
    };
    if (name.empty() || std::ranges::count_if(lines_, is_reader) != 1) continue;
    Line& reader = *std::ranges::find_if(lines_, is_reader);
    const size_t at = find_name(reader.text, name);
    const std::string_view before = std::string_view(reader.text).substr(0, at);
    const std::string_view after = std::string_view(reader.text).substr(at + name.size());
    const bool is_argument = (before.ends_with('(') || before.ends_with(", ")) &&
                             (after.starts_with(')') || after.starts_with(','));
    const bool is_all = before.ends_with(" = ") && after.empty();
    const std::string value = lines_[i].text.substr(lines_[i].text.find('=') + 2);
    if (reader.depth > 0 || !(is_argument || is_all) || find_name(after, name) != kNowhere) continue;
    if (before.size() + value.size() + after.size() > kLongestResult) continue;
    reader.text.replace(at, name.size(), value);
    lines_.erase(lines_.begin() + static_cast<ptrdiff_t>(i));
  }
}

bool Block::reads(std::string_view name) const {
  return std::ranges::any_of(lines_, [&](const Line& line) {
    return line.defines != name && find_name(line.text, name) != kNowhere;
  });
}

std::string Block::text() const {
  std::string text;
  for (const Line& line : lines_) text += wrapped(line.text, line.depth);
  return text;
}

void Particle::displace(const Term& x, const Term& y) {
  if (x.is(0) || y.is(0)) {
    birth.shift("pos.x", x);
    birth.shift("pos.y", y);
  } else {
    birth.shift("pos", vec2(x, y));
  }
}

// The originals age a particle before they first draw it, where Mote does so after.
Term Particle::live(const Term& seconds, const Life& life) {
  const auto set_lifetime = [&](const Term& lifetime) {
    birth.set("lifetime", lifetime);
    if (life.shortest * kTickRate <= 1) birth.add("visible = lifetime > 0");
  };
  if (life.typical >= kBrief) {
    set_lifetime(call("seconds", {seconds}));
    return varying("life_done");
  }
  const bool is_fixed = !seconds.random && seconds.text.find_first_of(" (") == kNowhere;
  const Term span = is_fixed ? seconds : birth.define("span", seconds);
  const Term rounded = call("seconds", {span});
  if (life.last_frame == LastFrame::Shown) {
    set_lifetime(life.shortest * kTickRate <= 1 ? rounded : rounded + whole(1));
    return each.define("t", call("min", {(varying("age") + 0.5) * Term("dt") / span, 1.0}));
  }
  // Dividing by `dt` could fall on either side of a whole number.
  const bool ends_on_frame = is_fixed && std::abs(std::remainder(life.typical * kTickRate, 1.0)) < 0.01;
  const Term frames_shown = varying("age") + whole(1);
  if (life.last_frame == LastFrame::Hidden) {
    birth.set("lifetime", ends_on_frame ? rounded : call("ceil", {span / Term("dt")}));
    each.add("visible = " + frames_shown.text + " < lifetime");
  } else {
    set_lifetime(ends_on_frame ? rounded - whole(1) : call("to_int", {span / Term("dt")}));
  }
  return each.define("t", frames_shown * Term("dt") / span);
}

void Particle::write_into(Block& emitter) {
  each.prune();
  birth.nest("each", each);
  birth.prune();
  birth.inline_single_uses();
  emitter.nest("particle", birth);
}

Term ticks(double seconds, double frames) {
  if (frames <= 1) return whole(frames);
  const Term time = seconds;
  const double more = seconds < kBrief ? frames - std::round(*time.number * kTickRate) : 0;
  return call("seconds", {time}) + whole(more);
}

Term Effect::parameter(const std::string& name, const Term& value, std::string_view type) {
  parameters_.push_back({name, name + (type.empty() ? "" : " :: " + std::string(type)) + " = " + value.text});
  return Term(name);
}

std::string Effect::source(std::string_view name, std::string_view description) const {
  std::vector<Term> used;
  for (const Parameter& parameter : parameters_) {
    if (body.reads(parameter.name)) used.emplace_back(parameter.declaration);
  }
  Block whole_body;
  whole_body.add("space = :pixels");
  whole_body.set("tick_rate", whole(kTickRate));
  whole_body.append(body);

  Block file;
  file.comment(
      "Times are in seconds, speeds in pixels a second, and angles in degrees clockwise from the right.");
  file.add("");
  if (body.reads("jitter")) {
    file.add("defp jitter(most :: float) :: float do rand_range(-most, most) end");
    file.add("");
  }
  file.add("## " + std::string(description));
  file.nest("effect " + (used.empty() ? std::string(name) : call(name, used).text), whole_body);
  return file.text();
}

}  // namespace mote::importers
