// Values as bytes that mean the same on every machine. Floats are their IEEE bits, little-endian. Integers
// are LEB128, zigzagged if signed. Text and lists start with their length.
//
// A struct lists its fields once, for both directions, in a `transfer(archive, value)` of namespace mote.
#pragma once

#include <bit>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/geometry.h"

namespace mote {

// Writes into room that is already there. What does not fit is only counted, so with no room it measures.
class ByteWriter {
 public:
  explicit ByteWriter(std::span<uint8_t> room = {}) : room_(room) {}

  // A function among the values is called with the writer.
  template <class... Values>
  void operator()(const Values&... values) {
    (put(values), ...);
  }
  void fixed(uint64_t value, size_t size);
  void raw(std::string_view bytes);
  // Four bytes each, with no length.
  void words(std::span<const uint32_t> words);
  // Only a reader has doubts.
  static bool require(bool holds) { return holds; }

  uint64_t size() const { return size_; }
  bool overflowed() const { return size_ > room_.size(); }

 private:
  // Null if they do not fit.
  uint8_t* take(uint64_t bytes);
  void varint(uint64_t value);

  void put(float value) { fixed(std::bit_cast<uint32_t>(value), sizeof value); }
  void put(double value) { fixed(std::bit_cast<uint64_t>(value), sizeof value); }
  void put(std::string_view text);

  template <class T>
  void put(std::span<const T> values) {
    varint(values.size());
    for (const T& value : values) put(value);
  }

  template <class T>
  void put(T value) {
    if constexpr (std::is_invocable_v<T, ByteWriter&>) {
      value(*this);
    } else if constexpr (std::is_class_v<T>) {
      transfer(*this, value);
    } else if constexpr (std::is_signed_v<T>) {
      varint(static_cast<uint64_t>(value) << 1 ^ static_cast<uint64_t>(int64_t{value} >> 63));
    } else {
      varint(static_cast<uint64_t>(value));
    }
  }

  std::span<uint8_t> room_;
  uint64_t size_ = 0;
};

// Takes values from bytes that may be anything. After the first that is missing or out of range, it has
// `failed`, and what it gives means nothing. Text points into the bytes.
class ByteReader {
 public:
  explicit ByteReader(std::span<const uint8_t> bytes = {}) : bytes_(bytes) {}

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
  uint32_t word() { return static_cast<uint32_t>(fixed(sizeof(uint32_t))); }
  // The length of a list, which cannot be more than `most`, nor than the bytes that are left.
  size_t count(size_t most = SIZE_MAX);
  // Fails unless it holds. Returns whether all is well so far.
  bool require(bool holds) {
    failed_ |= !holds;
    return !failed_;
  }

  bool failed() const { return failed_; }
  bool at_end() const { return offset_ == bytes_.size(); }
  size_t offset() const { return offset_; }
  void go_to(size_t offset) { offset_ = offset; }

 private:
  uint64_t varint();

  void take(float& value) { value = std::bit_cast<float>(word()); }
  void take(double& value) { value = std::bit_cast<double>(fixed(sizeof value)); }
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

inline std::string_view as_text(std::span<const uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline std::span<const uint8_t> as_octets(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

// Measures the values, and then writes them into `bytes`, in place of what it held.
template <class Bytes, class... Values>
void encode(Bytes& bytes, const Values&... values) {
  ByteWriter measure;
  measure(values...);
  if (measure.size() > bytes.max_size()) throw std::bad_alloc();
  bytes.resize(static_cast<size_t>(measure.size()));
  ByteWriter writer({reinterpret_cast<uint8_t*>(bytes.data()), bytes.size()});
  writer(values...);
}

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

}  // namespace mote
