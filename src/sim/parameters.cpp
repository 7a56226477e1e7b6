#include "sim/parameters.h"

#include "base/utf8.h"
#include "kernel/compile.h"

namespace mote::sim {

using namespace kernel;
using lang::TypeKind;

namespace {

float without_denormal(float value) {
  return std::abs(value) < std::numeric_limits<float>::min() ? 0 : value;
}

template <class Visit>
void for_each_parameter(const State& state, const Root& root, Visit visit) {
  uint32_t word = kFirstVariable;
  for (const Parameter& parameter :
       state.generations[root.generation].program->effects[root.effect].parameters) {
    visit(parameter, word);
    word += parameter.value.type == TypeKind::Vec2 ? 2 : 1;
  }
}

void free_unused_text(State& state, const Root& asker) {
  GlyphLists& lists = state.generations[asker.generation].glyphs;
  bool keep_replaced = false;
  const auto mark_text_of = [&](const Root& root) {
    if (root.generation != asker.generation) return;
    keep_replaced |= root.replaced_text;
    for_each_parameter(state, root, [&](const Parameter& parameter, uint32_t word) {
      if (parameter.value.type == TypeKind::Glyphs) lists.mark(state.records.word(root.record, word));
    });
  };
  mark_text_of(asker);
  for (const uint32_t slot : state.playing) mark_text_of(state.roots[slot]);
  lists.sweep(keep_replaced);
}

Status write_text(State& state, Root& root, std::string_view text, uint32_t& word) {
  for (std::string_view rest = text; !rest.empty();) {
    const Decoded next = decode_utf8(rest);
    if (!next.valid || is_control(next.code_point)) return Status::BadValue;
    rest.remove_prefix(next.bytes);
  }
  GlyphLists& lists = state.generations[root.generation].glyphs;
  std::optional<uint32_t> list = lists.intern(text);
  if (!list) {
    free_unused_text(state, root);
    list = lists.intern(text);
  }
  if (!list) return Status::NoRoomForText;
  if (phase_of(state.records[root.record]) != Phase::New && *list != word) {
    lists.note_replaced(word);
    root.replaced_text = true;
  }
  word = *list;
  return Status::Ok;
}

Status write_value(State& state, Root& root, TypeKind type, Value value, uint32_t word) {
  const Program& program = *state.generations[root.generation].program;
  const Record record = state.records[root.record];
  if (type == TypeKind::Float && value.type == TypeKind::Int)
    value = {.type = type, .real = static_cast<float>(value.integer)};
  if (value.type != type) return Status::WrongType;
  uint32_t bits = 0;
  switch (type) {
    case TypeKind::Vec2:
      if (!is_finite(value.vec2)) return Status::BadValue;
      record.set(word, flushed(value.vec2));
      return Status::Ok;
    case TypeKind::Float:
      if (!std::isfinite(value.real)) return Status::BadValue;
      bits = std::bit_cast<uint32_t>(without_denormal(value.real));
      break;
    case TypeKind::Atom:
      bits = static_cast<uint32_t>(find_atom(program, value.text));
      if (program.atoms[bits] != value.text) return Status::BadValue;
      break;
    case TypeKind::Glyphs: return write_text(state, root, value.text, record[word]);
    case TypeKind::Bool: bits = truth(value.integer != 0); break;
    case TypeKind::Color: bits = value.color; break;
    default: bits = static_cast<uint32_t>(value.integer);
  }
  record[word] = bits;
  return Status::Ok;
}

std::string_view text_of(const State& state, const Generation& generation, uint32_t list) {
  const std::span<const uint32_t> words = generation.glyphs.words();
  Vector<char>& text = state.parameter_text;
  text.clear();
  for (const uint32_t glyph : words.subspan(list + 1, words[list])) {
    std::string bytes;  // Too short to allocate.
    append_utf8(bytes, glyph);
    text.insert(text.end(), bytes.begin(), bytes.end());
  }
  text.push_back('\0');
  return {text.data(), text.size() - 1};
}

}  // namespace

Vec2 flushed(Vec2 point) { return {without_denormal(point.x), without_denormal(point.y)}; }

Status write_parameter(State& state, Root& root, const Parameter& given) {
  Status status = Status::UnknownParameter;
  for_each_parameter(state, root, [&](const Parameter& parameter, uint32_t word) {
    if (parameter.name == given.name)
      status = write_value(state, root, parameter.value.type, given.value, word);
  });
  return status;
}

std::optional<Parameter> read_parameter(const State& state, const Root& root, size_t index) {
  const Generation& generation = state.generations[root.generation];
  std::optional<Parameter> found;
  size_t at = 0;
  for_each_parameter(state, root, [&](const Parameter& parameter, uint32_t word) {
    if (at++ != index) return;
    const uint32_t* words = state.records.data() + size_t{root.record} * state.records.width() + word;
    found = {parameter.name, value_of_words(*generation.program, parameter.value.type, words)};
    if (parameter.value.type == TypeKind::Glyphs) found->value.text = text_of(state, generation, words[0]);
  });
  return found;
}

}  // namespace mote::sim
