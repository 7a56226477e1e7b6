// The bytes of a .moterec file; docs/recordings.md describes them. Each `transfer` lists a type's fields
// once, for both Writer and Reader. Changing one, or a number here, takes a new format version.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "api/input_change.h"
#include "api/options.h"

namespace mote::api {

inline constexpr std::string_view kRecordingMagic{"MOTEREC\n"};
inline constexpr uint32_t kRecordingVersion = 1;
inline constexpr size_t kChecksumBytes = 8;

// The comments give what follows the byte.
enum class Entry : uint8_t {
  Wait = 1,      // Flicks that pass with no tick.
  ScriptTick,    // The first half of a tick, if the script has one now.
  Tick,          //
  Check,         // Engine::hash.
  Load,          // Name, text, RecordedImports, RecordedExterns.
  Library,       // library_fingerprint.
  Bounds,        // Rect.
  GridSize,      // Which (0 walls, 1 sight), whether there is one, width, height. All its cells are clear.
  GridChanges,   // Which; then pairs of how many cells stay and how many flip, up to a pair that flips none.
  Play,          // sim::Play.
  Move,          // Handle, origin, target.
  Teleport,      // Likewise.
  SetParameter,  // Handle, parameter.
  SetTimeScale,  // Handle, float.
  Stop,          // Handle.
  Kill,          // Handle.
  RunAlone,      // Handle, the ticks that ran.
  Input,         // InputChange.
  Call,          // Name, values.
  ExternResult,  // Whether it succeeded, value. The calls that the extern made come before it.
};

struct Header {
  Options options;
  uint64_t ticks = 0;
};

struct RecordedImport {
  std::string_view path;
  std::string_view text;
};

struct RecordedExtern {
  std::string_view name;
  script::Signature signature;
};

uint64_t hash_bytes(std::string_view bytes, uint64_t hash = 0);
uint64_t library_fingerprint();

// The same types in the file whatever lang::TypeKind comes to hold.
uint8_t code_of_type(lang::TypeKind type);
std::optional<lang::TypeKind> type_of_code(uint64_t code);

template <class Archive>
void transfer(Archive& archive, Vec2& point) {
  archive(point.x, point.y);
}

template <class Archive>
void transfer(Archive& archive, Cell& cell) {
  archive(cell.x, cell.y);
}

template <class Archive>
void transfer(Archive& archive, Rect& rect) {
  archive(rect.x, rect.y, rect.width, rect.height);
}

template <class Archive>
void transfer(Archive& archive, InputChange& change) {
  archive(change.control, change.number, change.gamepad, change.x, change.y);
}

template <class Archive>
void transfer(Archive& archive, RecordedImport& import) {
  archive(import.path, import.text);
}

template <class Archive>
void transfer(Archive& archive, kernel::Parameter& parameter) {
  kernel::Value& value = parameter.value;
  archive(parameter.name, value.type);
  switch (value.type) {
    case lang::TypeKind::Float: return archive(value.real);
    case lang::TypeKind::Color: return archive(value.color);
    case lang::TypeKind::Vec2: return archive(value.vec2);
    case lang::TypeKind::Glyphs:
    case lang::TypeKind::Atom: return archive(value.text);
    default: return archive(value.integer);
  }
}

template <class Archive>
void transfer(Archive& archive, script::Value& value) {
  archive(value.type);
  switch (value.type) {
    case lang::TypeKind::Float: return archive(value.real);
    case lang::TypeKind::Vec2: return archive(value.x, value.y);
    case lang::TypeKind::String:
    case lang::TypeKind::Atom: return archive(value.text);
    default: return archive(value.integer);
  }
}

template <class Archive>
void transfer(Archive& archive, Header& header) {
  Options& options = header.options;
  sim::Config& world = options.world;
  script::Limits& script = options.script;
  archive(header.ticks, world.seed, options.interpolate);
  archive(world.particles, world.instances, world.emitters, world.events, world.area_cells,
          world.reached_cells);
  archive(options.source.source_bytes, options.source.import_depth, options.source.nesting);
  archive(script.steps, script.depth, script.stack_bytes, script.frame_bytes, script.script_bytes,
          script.persistent_bytes);
  archive(options.draw_calls, options.draw_text_bytes);
}

// Appends values to bytes that have their room already. Once one does not fit, it writes no more.
class Writer {
 public:
  explicit Writer(std::pmr::vector<uint8_t>& bytes) : bytes_(bytes) {}

  template <class... Values>
  void operator()(const Values&... values) {
    (put(values), ...);
  }
  void fixed(uint64_t value, size_t size);
  void raw(std::string_view bytes);
  bool overflowed() const { return overflowed_; }

 private:
  void varint(uint64_t value);

  void put(float value) { fixed(std::bit_cast<uint32_t>(value), sizeof value); }
  void put(double value) { fixed(std::bit_cast<uint64_t>(value), sizeof value); }
  void put(lang::TypeKind type) { varint(code_of_type(type)); }
  void put(std::string_view text);
  void put(const sim::Play& play);
  void put(const RecordedExtern& recorded);

  template <class T>
  void put(std::span<const T> values) {
    varint(values.size());
    for (const T& value : values) put(value);
  }

  template <class T>
  void put(T value) {
    if constexpr (std::is_class_v<T>) {
      transfer(*this, value);
    } else if constexpr (std::is_signed_v<T>) {
      varint(static_cast<uint64_t>(value) << 1 ^ static_cast<uint64_t>(int64_t{value} >> 63));
    } else {
      varint(static_cast<uint64_t>(value));
    }
  }

  std::pmr::vector<uint8_t>& bytes_;
  bool overflowed_ = false;
};

inline constexpr size_t kMostParameters = 64;  // Of one play.

// What the spans of a sim::Play that has been read point into.
struct PlayScratch {
  explicit PlayScratch(Memory* memory) : parameters(memory), area(memory), targets(memory) {}

  std::pmr::vector<kernel::Parameter> parameters;
  std::pmr::vector<Cell> area;
  std::pmr::vector<Vec2> targets;
};

// Takes values from bytes that may be anything. After the first that is missing or out of range, it has
// `failed`, and what it gives means nothing. Text points into the bytes.
class Reader {
 public:
  explicit Reader(std::span<const uint8_t> bytes = {}) : bytes_(bytes) {}

  template <class... Values>
  void operator()(Values&... values) {
    (take(values), ...);
  }
  template <class T>
  T next() {
    T value{};
    take(value);
    return value;
  }
  uint64_t fixed(size_t size);
  // The length of a list, which cannot be more than the bytes that are left.
  size_t count();
  sim::Play play(PlayScratch& scratch);

  bool failed() const { return failed_; }
  bool at_end() const { return offset_ == bytes_.size(); }
  size_t offset() const { return offset_; }
  void go_to(size_t offset) { offset_ = offset; }

 private:
  uint64_t varint();

  void take(float& value) { value = std::bit_cast<float>(static_cast<uint32_t>(fixed(sizeof value))); }
  void take(double& value) { value = std::bit_cast<double>(fixed(sizeof value)); }
  void take(lang::TypeKind& type);
  void take(std::string_view& text);

  template <class T>
  void take(std::pmr::vector<T>& values) {
    values.clear();
    for (size_t left = count(); left > 0 && !failed_; --left) values.push_back(next<T>());
  }

  template <class T>
  void take(T& value) {
    if constexpr (std::is_class_v<T>) {
      transfer(*this, value);
    } else {
      uint64_t bits = varint();
      if constexpr (std::is_signed_v<T>) bits = bits >> 1 ^ (0 - (bits & 1));
      value = static_cast<T>(bits);
      failed_ |= static_cast<uint64_t>(value) != bits;
    }
  }

  std::span<const uint8_t> bytes_;
  size_t offset_ = 0;
  bool failed_ = false;
};

}  // namespace mote::api
