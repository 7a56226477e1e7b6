#include "oracle/plain/generator.h"

#include <algorithm>

#include "oracle/plain/code_writer.h"
#include "oracle/plain/script_trial.h"

namespace mote::oracle {
namespace {

constexpr std::string_view kKeepInSprite = "sprite = sprite * 31 + #";
constexpr std::string_view kKeepInSignal = "signal :note, to_float(bit_and(#, 1048575))";

// Most values are kept tame, or few particles would stay on the map to be compared.
constexpr std::string_view kParticleActions =
    "pos += limit_length($v, 3.0)|pos += polar(1.5, rand() * tau)|pos.x += clamp($f, -9.0, 9.0)|"
    "to = in_circle(origin, 8.0)|to = origin|to.y = $f|to = $v|from = $v|speed = clamp($f, 0.0, 3.0)|speed = "
    "0.7|"
    "lifetime = rand_int(2, 9)|lifetime = clamp($i, 0, 12)|age = 0|arrival = pick([:stay, :die])|"
    "walls = pick([:stop, :die, :bounce, :hide, :ignore])|walls = [$a, :hide][$i]|walls = :bounce|walls = "
    ":stop|walls = :die|"
    "attached = $b|territorial = $b|visible = $b or $b|sight = pick([:seen, :unseen, :any])|blend = [$a, "
    ":add][$i]|"
    "shape = pick([:streak, :square, :glyph])|glyph = by_heading(\"→↓←↑\")|if $b and chance(0.3) do die end|"
    "if $b do signal :ping, $f end|size = $f|rotation = heading|bg_mix = journey_done|if chance(0.01) do pos "
    "= origin + $v end|"
    "light.color = $c|light.color.a = $f|light.radius *= $f|look.tint = $c|look.decoration = $b|look.stretch "
    "= $v|"
    "look.pivot.y += $f|look.align = $b or $b|image.frame = $i|ribbon.tail_size = $f|ribbon.tail_color = $c|"
    "blend = pick([:multiply, :screen, :premultiplied])|shape = [$a, :ribbon][$i]|pos += "
    "limit_length(emitter_velocity(), 3.0)|"
    "if blend == :screen or shape == :ribbon do size = 3.0 end|bg = gradient_at(stops, shades, $f)|size = "
    "curve(stops, $f)|"
    "rotation = stops[$i] + steps[$i]|to = path_cell(age)";
constexpr std::string_view kEmitterActions =
    "count = clamp($f, 0.0, 5.0)|count = 7|count = 0.7|rate = clamp($f * 10.0, 0.0, 90.0)|spacing = "
    "clamp($f, 0.9, 3.0)|"
    "every = clamp($i, 0, 3)|lifetime = clamp($i, 0, 9)|lifetime = 6|lifetime = forever|delay = clamp($i, "
    "-1, 3)|"
    "active = $b or $b|pos += limit_length($v, 3.0)|pos = on_line(origin, target)|age = 1|"
    "if $b and chance(0.2) do die end|signal :tick, $f|limit.alive = clamp($i, -1, 12)|limit.alive = "
    "5|signal :pace, emitter_velocity().x";

class EffectWriter {
 public:
  explicit EffectWriter(Dice& dice) : dice_(dice), code_(dice, CodeWriter::Dialect::Effect) {}

  std::string write() {
    code_.line("ember = 0xff8000\nkeys = [0.0, 0.2, 1.0]\nfading :: []color = [ember, :gold, :transparent]");
    code_.write_definitions();
    for (uint32_t count = dice_.below(3); count > 0; --count) {
      const std::string name = code_.fresh_name("part");
      write_effect(name, 1);
      startable_.push_back(name);
      if (!dice_.one_in(3)) continue;
      startable_.push_back(name + "_variant");
      code_.line("effect " + startable_.back() + " = " + name + "(power: 2.5, times: 1, steps: [4])");
    }
    write_effect("subject", 0);
    return code_.text;
  }

 private:
  using Names = std::vector<CodeWriter::Name>;

  void write_effect(const std::string& name, uint32_t depth) {
    code_.line("effect " + name +
               "(power = 1.5, times = 3, lit = true, tint = 0xff6a00, aim = vec2(2.0, 1.0), marks = \"abc\", "
               "manner = :stop, stops = keys, shades = fading, steps = [2, -1]) do");
    code_.line("|||space = :pixels");
    code_.add_names(
        "power:f times:i lit:b tint:c aim:v marks:G manner:a origin:v target:v tick:i dt:f stopping:b "
        "bounds.max:v area_size:i target_count:i steps.len:i pick(shades):c stops[tick%4]:f",
        false);
    const size_t given = code_.names.size();
    for (uint32_t count = dice_.below(3); count > 0; --count) code_.declare();
    const size_t own = code_.names.size();
    for (size_t i = given; i < own; ++i) code_.names[i].assignable = false;
    for (uint32_t count = dice_.below(3); count > 0; --count) code_.declare("shared ");
    for (uint32_t count = depth == 0 ? 1 + dice_.below(2) : 1; count > 0; --count) write_emitter(depth, "");
    if (dice_.one_in(2)) write_start();
    code_.close_names(given, kKeepInSignal);
    code_.names.clear();
    code_.line("end");
  }

  void write_start() {
    if (startable_.empty()) return;
    std::string chain;
    for (uint32_t links = 1 + dice_.below(2); links > 0; --links) {
      chain += (chain.empty() ? "start " : " then ") + startable_[dice_.below(startable_.size())];
      chain += code_.expand(
          "()|(power: $f, tint: $c)|(origin: in_circle(target, 2.0), delay: clamp($i, -1, 3))|"
          "(target: $v, marks: $G, delay: 2)|(stops: [0.5, 2], shades: shades)");
    }
    code_.line(chain);
  }

  // Inside another scope, only the shared variables of those around it can be assigned.
  Names enter_scope(std::string_view fields_of_maker) {
    Names outer = code_.names;
    std::erase_if(code_.names,
                  [](const auto& name) { return name.text[0] == ' ' || name.text.starts_with("parent."); });
    for (CodeWriter::Name& name : code_.names)
      name.assignable &= code_.text.find("shared " + name.text + " ") != std::string::npos;
    if (!fields_of_maker.empty()) code_.add_names(fields_of_maker, false, "parent.");
    return outer;
  }

  void write_emitter(uint32_t depth, std::string_view fields_of_maker) {
    const Names outer = enter_scope(fields_of_maker);
    const std::string name = code_.fresh_name("source");
    code_.line("emitter " + name + " do");
    code_.line(depth == 0 ? "lifetime = 5\ncount = 4|lifetime = forever\ncount = 1.5|count = 20"
                          : "|lifetime = 3");
    code_.add_names("age:i life_done:f done:b pos:v count:f", false, name + ".");
    const size_t given = code_.names.size();
    if (dice_.one_in(3)) code_.declare("shared ");
    const CodeWriter::Context context{kKeepInSignal, kEmitterActions};
    code_.write_statements(context, 3, 1);
    if (depth < 2 && dice_.one_in(10)) write_emitter(depth + 1, "pos:v age:i alive:b");
    for (uint32_t count = dice_.pick({1U, 1U, 1U, 2U}); count > 0; --count) write_particle(depth);
    for (uint32_t count = dice_.pick({0U, 0U, 1U, 2U}); count > 0; --count)
      write_trigger(context, depth, "pos:v age:i alive:b");
    code_.close_names(given, context.keep);
    code_.names = outer;
    code_.line("end");
  }

  void write_particle(uint32_t depth) {
    constexpr std::string_view kFieldsOfParticle =
        "pos:v age:i fg:c heading:f arrived:b alive:b light.color:c";
    const Names outer = enter_scope("");
    for (const CodeWriter::Name& name : outer) {
      if (name.text.starts_with("parent.")) code_.names.push_back(name);
    }
    code_.line("particle do");
    code_.line("lifetime = rand_int(2, 8)|lifetime = 4|speed = 0.5 + rand()|lifetime = 6\nspeed = 1.0|");
    code_.line("|||layer = 1|layer = -2");
    code_.line(
        "||||look.align = true|attached = nth % 2 == 0|image.stock = :star\nimage.grid = vec2(4, 2)|shape = "
        ":ribbon\nribbon.length = 3");
    code_.line("||walls = :stop|walls = :bounce|walls = :die");
    // The leading space marks the names that mean something else in an inner scope.
    code_.add_names(
        "pos:v to:v from:v speed:f age:i lifetime:i index:i nth:i arrived:b heading:f journey_done:f "
        "life_done:f",
        false, " ");
    code_.add_names("fg:c bg:c glyph:g size:f rotation:f light.radius:f look.stretch:v", true, " ");
    const size_t given = code_.names.size();
    const bool has_velocity = dice_.one_in(3);
    if (has_velocity) {
      code_.line("vel = polar(rand_range(0.5, 6.0), rand() * tau)");
      code_.add_names("vel:v", true, " ");
    }
    const CodeWriter::Context context{kKeepInSprite, kParticleActions};
    code_.write_statements(context, 5);
    if (depth < 2 && dice_.one_in(6)) write_emitter(depth + 1, kFieldsOfParticle);
    if (dice_.one_in(20)) write_start();
    if (has_velocity)
      code_.line(
          "each do pos += limit_length(vel, 30.0) end|each do pos += limit_length(vel, 30.0); vel *= "
          "to_float(age < 2); rotation = heading end");
    for (uint32_t count = dice_.below(4); count > 0; --count)
      write_trigger(context, depth, kFieldsOfParticle);
    const bool reads_each_tick = dice_.one_in(2);
    if (reads_each_tick) code_.line("each do");
    code_.close_names(given, context.keep);
    code_.line(reads_each_tick ? "end\nend" : "end");
    code_.names = outer;
  }

  void write_trigger(const CodeWriter::Context& context, uint32_t depth, std::string_view own_fields) {
    const uint32_t kind = dice_.below(4);
    code_.line(std::array{"each do", "when $b do", "once $b do", "on death do"}[kind]);
    for (uint32_t arms = kind == 1 ? 1 + dice_.below(2) : 1; arms > 0; --arms) {
      const size_t outer = code_.names.size();
      code_.write_statements(context, 3);
      if (depth < 2 && dice_.one_in(5)) {
        code_.line(kind < 2 ? "if chance(0.1) do" : "if chance(0.6) do|for again in 0..2 do");
        dice_.one_in(3) ? write_start() : write_emitter(depth + 1, own_fields);
        code_.line("end");
      }
      code_.close_names(outer, context.keep);
      code_.line(arms > 1 ? "else" : "end");
    }
  }

  Dice& dice_;
  CodeWriter code_;
  std::vector<std::string> startable_;
};

// The pool loop of a particle script, in the forms that may run in lanes and some that may not.
void write_element_loop(CodeWriter& code, Dice& dice) {
  const size_t outer = code.names.size();
  const std::vector<CodeWriter::Name> around = code.names;
  const bool counts_itself = dice.one_in(2);
  const std::string i = code.fresh_name("i");
  const std::string p = code.fresh_name("p");
  if (!dice.one_in(8)) {
    code.dialect = CodeWriter::Dialect::LaneLoop;
    for (CodeWriter::Name& name : code.names) name.assignable = false;
  }
  code.line(counts_itself
                ? i + " = " + code.expand("0|0|0|3") + "\nwhile " + i + " < @parcels.len do"
                : "for " + i + " in " + code.expand("0..@parcels.len|0..@parcels.len|1..20|0..70") + " do");
  code.line(p + " = @parcels.get(" + i + ")");
  code.add_names(i + ":i " + p + ".weight:f " + p + ".tally:i @levels[" + i + "]:f", false);
  code.add_names(p + ":s", true);
  const std::string actions = "@levels[" + i + "] = $f|@parcels[" + i +
                              "].weight += $f|@total += $f|@hits += $i|" + "@parcels.set(" + i +
                              ", $s)|@parcels.set(" + i + ", " + p + " with { weight: $f })";
  code.write_statements({.actions = actions, .in_loop = !counts_itself && dice.one_in(3)}, 5);
  code.line(actions);
  code.close_names(outer, "");
  code.line(counts_itself ? i + " = " + i + " + 1\nend" : "end");
  code.names = around;
  code.dialect = CodeWriter::Dialect::Script;
}

Verdict with_source(Verdict verdict, const Compiled& compiled, const std::string& source) {
  if (compiled.diagnostics.failed()) verdict.difference = compiled.errors();
  if (!verdict.difference.empty()) verdict.difference += "\n" + source;
  return verdict;
}

}  // namespace

std::string random_effects(Dice& dice) { return EffectWriter(dice).write(); }

std::string random_script(Dice& dice) {
  CodeWriter code(dice, CodeWriter::Dialect::Script);
  code.line("extern fn note(whole: int, real: float) -> void");
  code.write_definitions();
  const std::string size = code.expand("70|70|203|37|5");
  code.line("@parcels = array_fixed(" + size + ", Parcel{})\n@levels = array_fixed(" + size + ", 0.25)");
  code.line("@total = 0.0\n@hits = 0\n@gain = $f\n@turn = $i\n@held = $s");
  code.line("for k in 0..@parcels.len do\n@parcels[k] = Parcel{ weight: k * 0.37 - 5.0, tally: k - 9 }\nend");
  code.add_names("@gain:f @turn:i @held:s", true);
  code.line(
      "def work(given :: float, turn :: int) do\namount = copy_to_script(given)\nround_number = "
      "copy_to_script(turn)");
  code.add_names("amount:f round_number:i", false);
  const size_t given = code.names.size();
  const CodeWriter::Context context{
      "note(#, 0.0)",
      "note($i, $f)|note($i, $f)|@levels[wrap($i, 0, 5)] = $f|@parcels[wrap($i, 0, 5)].place = $v|"
      "note(@parcels[wrap($i, 0, 5)].tally, @levels[wrap($i, 0, 6)])|note($i / ($i + 11) + $i % ($i + 11), "
      "0.0)"};
  for (uint32_t count = 1 + dice.below(3); count > 0; --count) {
    code.write_statements(context, 5);
    write_element_loop(code, dice);
  }
  code.close_names(given, context.keep);
  code.line(
      "end\ndef report() do\nnote(@hits, @total)\nnote(@turn, @gain)\nnote(@held.tally, @held.place.y)\n"
      "for p in @parcels do\nnote(p.tally, p.weight)\nnote(0, p.place.x)\nnote(0, p.place.y)\nend\n"
      "for level in @levels do note(0, level) end\nend");
  return code.text;
}

Verdict try_random_effects(Dice& dice) {
  const bool interpolate = dice.one_in(4);
  const std::string source = random_effects(dice);
  const Compiled compiled(source, {interpolate});
  const Trial trial{.effects = {"subject"}, .steps = 16, .capacity = 1024};
  return with_source(compiled.program ? run_trial(compiled, trial, dice) : Verdict{}, compiled, source);
}

Verdict try_random_script(Dice& dice) {
  const std::string source = random_script(dice);
  Compiled compiled(source);
  return with_source(compiled.program ? run_script_trial(compiled) : Verdict{}, compiled, source);
}

}  // namespace mote::oracle
