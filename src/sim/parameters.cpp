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
      if (parameter.value.type == TypeKind::Glyphs || parameter.value.type == TypeKind::Array)
        lists.mark(state.records.word(root.record, word));
    });
  };
  mark_text_of(asker);
  for (const uint32_t slot : state.playing) mark_text_of(state.roots[slot]);
  lists.sweep(keep_replaced);
}

template <class Contents>
Status write_list(State& state, Root& root, Contents contents, uint32_t& word) {
  GlyphLists& lists = state.generations[root.generation].glyphs;
  std::optional<uint32_t> list = lists.intern(contents);
  if (!list) {
    free_unused_text(state, root);
    list = lists.intern(contents);
  }
  if (!list) return Status::NoRoomForText;
  if (phase_of(state.records[root.record]) != Phase::New && *list != word) {
    lists.note_replaced(word);
    root.replaced_text = true;
  }
  word = *list;
  return Status::Ok;
}

Status write_text(State& state, Root& root, std::string_view text, uint32_t& word) {
  for (std::string_view rest = text; !rest.empty();) {
    const Decoded next = decode_utf8(rest);
    if (!next.valid || is_control(next.code_point)) return Status::BadValue;
    rest.remove_prefix(next.bytes);
  }
  return write_list(state, root, text, word);
}

// A single value serves as a list of one.
Status write_items(State& state, Root& root, TypeKind element, const Value& value, uint32_t& word) {
  const uint32_t single = value.type == TypeKind::Color   ? value.color
                          : value.type == TypeKind::Float ? std::bit_cast<uint32_t>(value.real)
                                                          : static_cast<uint32_t>(value.integer);
  const bool is_list = value.type == TypeKind::Array;
  const std::span<const uint32_t> given = is_list ? value.items : std::span(&single, 1);
  const TypeKind given_element = is_list ? value.element : value.type;
  const bool widens = element == TypeKind::Float && given_element == TypeKind::Int;
  if (given_element != element && !widens) return Status::WrongType;
  if (given.empty() || given.size() > lang::kMostListItems) return Status::BadValue;
  std::array<uint32_t, lang::kMostListItems> items{};
  for (size_t i = 0; i < given.size(); ++i) {
    items[i] = given[i];
    if (element != TypeKind::Float) continue;
    const float real =
        widens ? static_cast<float>(static_cast<int32_t>(given[i])) : std::bit_cast<float>(given[i]);
    if (!std::isfinite(real)) return Status::BadValue;
    items[i] = std::bit_cast<uint32_t>(without_denormal(real));
  }
  return write_list(state, root, std::span<const uint32_t>(items).first(given.size()), word);
}

Status write_value(State& state, Root& root, const Value& usual, Value value, uint32_t word) {
  const TypeKind type = usual.type;
  const Program& program = *state.generations[root.generation].program;
  const Record record = state.records[root.record];
  if (type == TypeKind::Array) return write_items(state, root, usual.element, value, record[word]);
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
  Vector<char>& text = state.parameter_text;
  text.clear();
  for (const uint32_t glyph : generation.glyphs.items(list)) {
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
    if (parameter.name == given.name) status = write_value(state, root, parameter.value, given.value, word);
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
    found->value.element = parameter.value.element;
    if (parameter.value.type == TypeKind::Array) found->value.items = generation.glyphs.items(words[0]);
  });
  return found;
}

}  // namespace mote::sim
