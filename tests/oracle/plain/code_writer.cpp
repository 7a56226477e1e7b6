#include "oracle/plain/code_writer.h"

#include <algorithm>
#include <array>
#include <utility>

namespace mote::oracle {
namespace {

struct TypePatterns {
  char type;
  std::string_view name;
  std::string_view digest;  // Of the value `#`, as an int.
  std::string_view constants;
  std::string_view simple;  // These fit a script's lane loops too.
  std::string_view anywhere;
  std::string_view in_effects;
};

constexpr std::array kTypePatterns{
    TypePatterns{
        'f', "float", "to_int(# * 65536.0)",
        "0.0|1.0|0.5|2.0|(-1.5)|0.1|3.7|7.25|(-0.3)|12.0|0.999|(-0.0)|1e-20|3e9|pi",
        "($f + $f)|($f - $f)|($f * $f)|($f / $f)|($f * $f + $f)|($f - $f * $f)|(($f + $f) * "
        "$f)|(-$f)|abs($f)|"
        "min($f, $f)|max($f, $f)|sqrt(abs($f))|clamp($f, $f, $f)|to_float($i)|($f * $i)|$v.x|$v.y|$s.weight|"
        "floor($f)|sin($f)|lerp($f, $f, $f)|length($v)|($f * $f + $f * $f)",
        "($f % $f)|ceil($f)|round($f)|cos($f)|atan2($f, $f)|exp($f)|ln($f)|pow($f, $f)|sqrt($f)|fract($f)|"
        "wrap($f, $f, $f)|smooth_step($f, $f, $f)|ease_out_bounce($f)|angle_to($v, $v)|curve([$f, $f, $f], "
        "$f)|"
        "[$f, $f, $f][wrap($i, 0, 3)]|curve_at([0.0, $f, 2.0], [$f, 1.0, $f], $f)",
        "rand()|rand()|rand_range($f, $f)|noise($v)|[$f, $f][$i]|pick([$f, $f, $f])"},
    TypePatterns{'i', "int", "#", "0|1|2|3|(-1)|5|7|(-4)|31|100|8388609|2147483647|(-2147483647 - 1)",
                 "($i + $i)|($i - $i)|($i * $i)|(-$i)|to_int($f)|to_int($b)|min($i, $i)|max($i, $i)|$s.tally|"
                 "bit_and($i, $i)|bit_or($i, $i)|bit_xor($i, $i)|($i % 7)",
                 "($i / max($i, 1))|($i % min($i, -2))|abs($i)|bit_shl($i, $i)|bit_shr($i, $i)|$c.r|$c.a|"
                 "wrap($i, $i, $i)|[$i, $i].len",
                 "($i / $i)|($i % $i)|rand_int($i, $i)|rand_int(0, 5)|seconds($f)|$G.len|line_size($v, "
                 "$v)|path_size()|text_size()"},
    TypePatterns{
        'b', "bool", "to_int(#)", "true|false",
        "($f < $f)|($f <= $f)|($f > $f)|($f >= $f)|($f == $f)|($f != $f)|($i < $i)|($i >= $i)|($i <= $i)|"
        "($i == $i)|($i % 2 == 0)|($b and $b)|($b or $b)|(not $b)",
        "($b == $b)|($v == $v)|($s != $s)|($e == $e)|($a == $a)|($c == $c)",
        "chance(0.5)|chance(0.2)|chance($f)|wall($v)|seen($v)|in_area($v)|clear_line($v, $v)|($g == $g)"},
    TypePatterns{
        'v', "vec2", "to_int(#.x * 4096.0) + to_int(#.y * 64.0)",
        "vec2(0.0, 0.0)|vec2(1.0, 0.0)|vec2(-0.7, 0.4)|vec2(1.0, 1.0)|vec2(11.0, 9.5)|vec2(3.0, -2.0)",
        "vec2($f, $f)|($v + $v)|($v - $v)|($v * $f)|($f * $v)|($v / $f)|(-$v)|$s.place",
        "polar($f, $f)|normalize($v)|rotate($v, $f)|cell($v)|($v with { y: $f })|lerp($v, $v, $f)",
        "curl($v)|in_circle($v, 3.0)|on_line($v, $v)|reach($v, $v)|area_cell($i)|target_at($i)|"
        "line_cell($v, $v, $i)|path_cell($i)|text_cell($i)|text_min()|text_max()|emitter_velocity()"},
    TypePatterns{'s', "Parcel", "(#.tally + to_int(#.weight * 256.0 + #.place.y))",
                 "Parcel{}|Parcel{ tally: 4 }",
                 "Parcel{ weight: $f, tally: $i, place: $v }|($s with { weight: $f })|"
                 "($s with { place: $v, tally: $i })",
                 "[$s, $s][wrap($i, 0, 2)]", "pick([$s, $s])"},
    TypePatterns{'c', "color", "(#.r + #.g * 3 + #.b * 5 + #.a * 7)",
                 "rgb(255.0, 106.0, 0.0)|rgba(9.0, 80.0, 200.0, 128.0)|rgba(0.0, 0.0, 0.0, 0.0)",
                 "rgba($f, $f * 100.0, $f, 255.0)",
                 "color_lerp($c, $c, $f)|($c with { g: $f })|brighten($c, $f)|fade($c, $f)",
                 "0x20c0ff|gradient([$c, $c, $c], $f)|hsv($f, 0.8, $f)|ember|gradient_at(keys, fading, "
                 "$f)|text_fg($i)|text_bg($i)"},
    TypePatterns{'e', "Mood", "to_int(# == Mood.Wild)", "Mood.Calm|Mood.Wild|Mood.Odd", "$e", "$e",
                 "pick([$e, $e])"},
    TypePatterns{'a', "atom", "to_int(# == :stop)", ":stop|:bounce|:add|:other|:multiply|:ribbon", "$a", "$a",
                 "pick([$a, $a])"},
    TypePatterns{'g', "glyph", "to_int(# == cycle(\"*\", 0))", "cycle(\"*\", 0)|cycle(\"aβ·\", 1)", "$G[$i]",
                 "cycle($G, $i)|ramp($G, $f)", "pick($G)|text_glyph($i)"},
    TypePatterns{'G', "glyphs", "#.len", "\"*+·\"|\"░▒▓█\"", "$G", "$G", "$G"},
};

const TypePatterns& patterns_of(char type) {
  return *std::find_if(kTypePatterns.begin(), kTypePatterns.end(),
                       [&](const auto& row) { return row.type == type; });
}

std::vector<std::string_view> parts_between(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t from = 0; from <= text.size(); from += parts.back().size() + 1)
    parts.push_back(text.substr(from, text.find(separator, from) - from));
  return parts;
}

std::string with_subject(std::string_view pattern, std::string_view subject) {
  std::string text;
  for (const char letter : pattern) text += letter == '#' ? subject : std::string_view(&letter, 1);
  return text;
}

}  // namespace

std::string CodeWriter::expand(std::string_view patterns, int depth) {
  const std::vector<std::string_view> choices = parts_between(patterns, '|');
  const std::string_view pattern = choices[choices.size() > 1 ? dice_.below(choices.size()) : 0];
  std::string code;
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '$') {
      code += expression(pattern[++i], depth);
    } else {
      code += pattern[i];
    }
  }
  return code;
}

void CodeWriter::line(std::string_view patterns) {
  const std::string code = expand(patterns);
  std::vector<std::string_view> words = parts_between(code, ' ');
  std::erase(words, "");
  // Assigning a field to itself is an error.
  if (words.size() != 3 || words[0] != words[2]) text += code + "\n";
}

std::string CodeWriter::expression(char type, int depth) {
  const TypePatterns& patterns = patterns_of(type);
  const uint32_t roll = dice_.below(20);
  if (depth <= 0 || roll < 5) {
    const Name* name = dice_.below(4) != 0 ? any_name(type, false) : nullptr;
    return name != nullptr ? name->text : expand(patterns.constants);
  }
  const Name* call = calls_.empty() ? nullptr : &calls_[dice_.below(calls_.size())];
  if (roll >= 14 && call != nullptr && call->type == type) return expand(call->text, depth - 1);
  if (roll == 5) return expand(with_subject("(if $b do $# else $# end)", {&type, 1}), depth - 1);
  if (roll < 12 || dialect == Dialect::LaneLoop) return expand(patterns.simple, depth - 1);
  return expand(roll < 16 || dialect == Dialect::Script ? patterns.anywhere : patterns.in_effects, depth - 1);
}

const CodeWriter::Name* CodeWriter::any_name(char type, bool assignable) {
  std::vector<const Name*> fitting;
  for (const Name& name : names) {
    if ((type == 0 || name.type == type) && (name.assignable || !assignable)) fitting.push_back(&name);
  }
  return fitting.empty() ? nullptr : fitting[dice_.below(fitting.size())];
}

char CodeWriter::any_type() {
  constexpr std::string_view kTypes = "fffiibvsceag";
  return kTypes[dice_.below(dialect == Dialect::LaneLoop ? 8 : dialect == Dialect::Script ? 11 : 12)];
}

void CodeWriter::add_names(std::string_view list, bool assignable, std::string_view prefix) {
  for (const std::string_view name : parts_between(list, ' '))
    names.push_back({std::string(prefix).append(name.substr(0, name.size() - 2)), name.back(), assignable});
}

void CodeWriter::declare(std::string_view prefix) {
  const char type = any_type();
  const std::string name = fresh_name("x");
  text += std::string(prefix) + name + " = " + expression(type, 3) + "\n";
  names.push_back({name, type, true});
}

void CodeWriter::close_names(size_t kept, std::string_view keep) {
  for (; names.size() > kept; names.pop_back()) {
    const Name& name = names.back();
    if (!keep.empty())
      text += with_subject(keep, with_subject(patterns_of(name.type).digest, name.text)) + "\n";
  }
}

void CodeWriter::write_definitions() {
  text +=
      "defstruct Parcel do\nweight :: float = 1.5\ntally :: int = 2\nplace :: vec2 = vec2(1.0, 2.0)\nend\n";
  text += "enum Mood { Calm, Wild, Odd }\n";
  line(
      "defp both(a :: float, n :: int) :: (int, float) do\nif a < 1.0 do return n, $f end\nreturn $i, "
      "a\nend");
  for (uint32_t count = dice_.below(4); count > 0; --count) write_function();
}

void CodeWriter::write_function() {
  const char result = any_type();
  std::string call = fresh_name("work") + "(";
  text += "defp " + call;
  for (uint32_t count = 1 + dice_.below(3); count > 0; --count) {
    const Name& parameter = names.emplace_back(Name{fresh_name("x"), any_type()});
    text +=
        parameter.text + " :: " + std::string(patterns_of(parameter.type).name) + (count > 1 ? ", " : ")");
    call += std::string("$") + parameter.type + (count > 1 ? ", " : ")");
  }
  text += " :: " + std::string(patterns_of(result).name) + " do\nseen_so_far = 0\n";
  write_statements({.keep = "seen_so_far += #", .result = result}, 4);
  line(with_subject("if seen_so_far % 2 == 0 do $# else $# end\nend", {&result, 1}));
  names.clear();
  calls_.push_back({call, result});
}

void CodeWriter::write_statements(const Context& context, uint32_t most, int depth) {
  for (uint32_t count = 1 + dice_.below(most); count > 0; --count) write_statement(context, depth);
}

void CodeWriter::write_block(const Context& context, int depth) {
  const size_t outer = names.size();
  write_statements(context, 2, depth - 1);
  close_names(outer, context.keep);
}

void CodeWriter::write_statement(const Context& context, int depth) {
  const uint32_t roll = dice_.below(depth > 0 ? 20 : 14);
  const std::string exit = context.result != 0 && (!context.in_loop || dice_.one_in(2))
                               ? std::string("return $") + context.result
                           : context.in_loop ? dice_.pick({"break", "continue"})
                                             : "";
  if (roll < 3 || any_name(0, true) == nullptr) {
    declare();
  } else if (roll == 3) {
    const std::string first = fresh_name("x");
    line(first + ", " + first + "b = both($f, $i)");
    add_names(first + ":i " + first + "b:f", true);
  } else if (roll < 7 && !exit.empty()) {
    const Name& name = *any_name(0, true);
    line(roll < 6 ? "if $b do " + exit + " end"
                  : name.text + " = if $b do " + exit + " else $" + name.type + " end");
  } else if (roll >= 8 && roll < 14 && !context.actions.empty()) {
    line(context.actions);
  } else if (roll < 14) {
    write_assignment();
  } else if (roll < 18 || dialect == Dialect::LaneLoop) {
    line("if $b do");
    write_block(context, depth);
    if (roll % 2 == 0) {
      line("else");
      write_block(context, depth);
    }
    line("end");
  } else if (roll == 18) {
    write_loop(context, depth);
  } else {
    const Name& name = *any_name(0, true);
    line(name.text +
         with_subject(dice_.pick({" = case $i do\nwhen 0 -> $#\nwhen 1 -> $#\n_ -> $#\nend",
                                  " = case $e do\nwhen Calm -> $#\nwhen Mood.Wild -> $#\n_ -> $#\nend",
                                  " = case $a do\nwhen :stop -> $#\n_ -> $#\nend"}),
                      {&name.type, 1}));
  }
}

void CodeWriter::write_assignment() {
  const Name& name = *any_name(0, true);
  std::string forms = std::string("# = $") + name.type;
  if (name.type == 'f') forms += "|# += $f|# *= $f|# -= $f|# /= $f";
  if (name.type == 'i') forms += "|# += $i|# -= $i|# *= $i";
  if (name.type == 'v') forms += "|# += $v|# *= $f|#.x = $f|#.y += $f";
  if (name.type == 'c') forms += "|#.g = $f|#.a *= $f";
  if (name.type == 's') forms += "|#.tally += $i|#.place.y = $f";
  line(with_subject(forms, name.text));
}

void CodeWriter::write_loop(Context context, int depth) {
  const std::string counter = fresh_name("x");
  const uint32_t form = dice_.below(dialect == Dialect::Script ? 4 : 3);
  line(with_subject(std::array{"for # in 0..3 do", "for # in -1..1 do|for # in 2..2 do",
                               "for # in [$f, $f] do", "# = 0\nwhile # < 4 and $b do\n# += 1"}[form],
                    counter));
  names.push_back({counter, form == 2 ? 'f' : 'i'});
  context.in_loop = true;
  write_block(context, depth);
  names.pop_back();
  line("end");
}

}  // namespace mote::oracle
