#include "api/record_format.h"

#include <algorithm>
#include <array>

#include "base/random.h"
#include "base/sorting.h"

namespace mote::api {
namespace {

constexpr std::array kTypesByCode{lang::TypeKind::Void, lang::TypeKind::Int,    lang::TypeKind::Float,
                                  lang::TypeKind::Bool, lang::TypeKind::Color,  lang::TypeKind::Vec2,
                                  lang::TypeKind::Atom, lang::TypeKind::String, lang::TypeKind::Glyphs,
                                  lang::TypeKind::Array};

// What a play has besides its effect, origin and target.
enum PlayFlag : uint32_t {
  kHasSlot = 1U << 0,
  kHasSeed = 1U << 1,
  kHasParameters = 1U << 2,
  kHasArea = 1U << 3,
  kHasTargets = 1U << 4,
  kHasTag = 1U << 5,
  kReportsCells = 1U << 6,
  kHasPath = 1U << 7,
  kHasText = 1U << 8,
  kFollowsReloads = 1U << 9,
  kEveryPlayFlag = (1U << 10) - 1,
};

uint32_t flags_of(const RecordedPlay& recorded) {
  const sim::Play& play = recorded.play;
  const auto flag = [](bool holds, PlayFlag bit) { return holds ? uint32_t{bit} : 0; };
  return flag(recorded.slot.has_value(), kHasSlot) | flag(play.seed.has_value(), kHasSeed) |
         flag(!play.parameters.empty(), kHasParameters) | flag(!play.area.empty(), kHasArea) |
         flag(!play.targets.empty(), kHasTargets) | flag(play.tag != 0, kHasTag) |
         flag(play.report_cells, kReportsCells) | flag(!play.path.empty(), kHasPath) |
         flag(!play.text.empty(), kHasText) | flag(play.follows_reloads, kFollowsReloads);
}

// A list's items follow.
template <class Archive>
void transfer_but_items(Archive& archive, kernel::Parameter& parameter) {
  kernel::Value& value = parameter.value;
  archive(parameter.name);
  transfer_type(archive, value.type);
  switch (value.type) {
    case lang::TypeKind::Float: return archive(value.real);
    case lang::TypeKind::Color: return archive(value.color);
    case lang::TypeKind::Vec2: return archive(value.vec2);
    case lang::TypeKind::Glyphs:
    case lang::TypeKind::Atom: return archive(value.text);
    case lang::TypeKind::Array: return transfer_type(archive, value.element);
    default: return archive(value.integer);
  }
}

kernel::Parameter read_another_parameter(ByteReader& reader, std::pmr::vector<uint32_t>& items) {
  kernel::Parameter parameter;
  transfer_but_items(reader, parameter);
  if (parameter.value.type != lang::TypeKind::Array) return parameter;
  const size_t count = reader.count(items.capacity() - items.size());
  for (size_t i = 0; i < count; ++i) items.push_back(reader.word());
  parameter.value.items = std::span(items).last(count);
  return parameter;
}

std::span<const kernel::Parameter> read_parameters(ByteReader& reader, PlayScratch& scratch) {
  scratch.parameters.clear();
  scratch.items.clear();
  for (size_t left = reader.count(); left > 0 && !reader.failed(); --left)
    scratch.parameters.push_back(read_another_parameter(reader, scratch.items));
  return scratch.parameters;
}

template <class T>
std::span<const T> read_list(ByteReader& reader, std::pmr::vector<T>& scratch) {
  reader(scratch);
  return scratch;
}

template <class T>
std::span<const T> read_list(ByteReader& reader, Arena& arena) {
  const std::span<T> items = arena.array<T>(reader.count());
  for (T& item : items) reader(item);
  return items;
}

std::span<const lang::TypeKind> read_types(ByteReader& reader, Arena& arena) {
  const std::span<lang::TypeKind> types = arena.array<lang::TypeKind>(reader.count());
  for (lang::TypeKind& type : types) transfer_type(reader, type);
  return types;
}

}  // namespace

uint64_t hash_bytes(std::string_view bytes, uint64_t hash) {
  for (size_t at = 0; at < bytes.size(); at += 8) {
    uint64_t word = 0;
    for (size_t i = 0; i < std::min<size_t>(8, bytes.size() - at); ++i) {
      word |= uint64_t{static_cast<uint8_t>(bytes[at + i])} << (8 * i);
    }
    hash = hash_next(hash, word);
  }
  return hash_next(hash, bytes.size());
}

uint64_t fingerprint_of(std::span<const lang::EmbeddedFile> files) {
  uint64_t hash = 0;
  for (const lang::EmbeddedFile& file : files) hash = hash_bytes(file.text, hash);
  return hash;
}

uint8_t code_of_type(lang::TypeKind type) {
  const auto found = std::find(kTypesByCode.begin(), kTypesByCode.end(), type);
  return found == kTypesByCode.end() ? 0 : static_cast<uint8_t>(found - kTypesByCode.begin());
}

std::optional<lang::TypeKind> type_of_code(uint64_t code) {
  if (code >= kTypesByCode.size()) return std::nullopt;
  return kTypesByCode[static_cast<size_t>(code)];
}

void PlayScratch::reserve(const sim::Config& config) {
  parameters.reserve(kMostParameters);
  area.reserve(config.area_cells);
  targets.reserve(config.area_cells);
  items.reserve(kMostParameters * lang::kMostListItems);
  path.reserve(config.area_cells);
  text.reserve(config.area_cells);
}

kernel::Parameter read_parameter(ByteReader& reader, PlayScratch& scratch) {
  scratch.items.clear();
  return read_another_parameter(reader, scratch.items);
}

sim::Play read_first_play(ByteReader& reader, PlayScratch& scratch) {
  sim::Play play;
  bool has_seed = false;
  uint32_t seed = 0;
  reader(play.effect, play.origin, play.target, has_seed, seed, play.tag, play.report_cells);
  if (has_seed) play.seed = seed;
  play.parameters = read_parameters(reader, scratch);
  play.area = read_list(reader, scratch.area);
  play.targets = read_list(reader, scratch.targets);
  return play;
}

RecordedPlay read_play(ByteReader& reader, PlayScratch& scratch) {
  RecordedPlay recorded;
  sim::Play& play = recorded.play;
  uint32_t flags = 0;
  reader(play.effect, play.origin, play.target, flags);
  reader.require(flags <= kEveryPlayFlag);
  const auto has = [&](PlayFlag flag) { return (flags & flag) != 0; };
  if (has(kHasSlot)) recorded.slot = reader.next<uint32_t>();
  if (has(kHasSeed)) play.seed = reader.next<uint32_t>();
  if (has(kHasParameters)) play.parameters = read_parameters(reader, scratch);
  if (has(kHasArea)) play.area = read_list(reader, scratch.area);
  if (has(kHasTargets)) play.targets = read_list(reader, scratch.targets);
  if (has(kHasTag)) reader(play.tag);
  if (has(kHasPath)) play.path = read_list(reader, scratch.path);
  if (has(kHasText)) play.text = read_list(reader, scratch.text);
  play.report_cells = has(kReportsCells);
  play.follows_reloads = has(kFollowsReloads);
  return recorded;
}

RecordedLoad read_load(ByteReader& reader, Arena& arena) {
  RecordedLoad load;
  reader(load.name, load.text);
  load.imports = read_list<RecordedImport>(reader, arena);
  const std::span<RecordedExtern> externs = arena.array<RecordedExtern>(reader.count());
  for (RecordedExtern& recorded : externs) {
    reader(recorded.name);
    recorded.signature = {read_types(reader, arena), read_types(reader, arena)};
  }
  sort_few(externs.begin(), externs.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
  load.externs = externs;
  return load;
}

RecordedLibrary read_library_part(ByteReader& reader, Arena& arena) {
  const RecordedLibrary part{reader.next<std::string_view>(), read_list<std::string_view>(reader, arena)};
  reader.require(!part.names.empty() && part.names.size() <= kMostNamedEffects);
  return part;
}

std::span<const lang::EmbeddedFile> read_files(ByteReader& reader, Arena& arena) {
  return read_list<lang::EmbeddedFile>(reader, arena);
}

}  // namespace mote::api

void mote::transfer(ByteWriter& writer, kernel::Parameter parameter) {
  api::transfer_but_items(writer, parameter);
  if (parameter.value.type != lang::TypeKind::Array) return;
  writer(parameter.value.items.size());
  writer.words(parameter.value.items);
}

void mote::transfer(ByteWriter& writer, const api::RecordedPlay& recorded) {
  const sim::Play& play = recorded.play;
  writer(play.effect, play.origin, play.target, api::flags_of(recorded));
  if (recorded.slot) writer(*recorded.slot);
  if (play.seed) writer(*play.seed);
  if (!play.parameters.empty()) writer(play.parameters);
  if (!play.area.empty()) writer(play.area);
  if (!play.targets.empty()) writer(play.targets);
  if (play.tag != 0) writer(play.tag);
  if (!play.path.empty()) writer(play.path);
  if (!play.text.empty()) writer(play.text);
}

void mote::transfer(ByteWriter& writer, const api::RecordedExtern& recorded) {
  writer(recorded.name);
  for (const std::span<const lang::TypeKind> types :
       {recorded.signature.parameters, recorded.signature.results}) {
    writer(types.size());
    for (const lang::TypeKind type : types) writer(api::code_of_type(type));
  }
}
