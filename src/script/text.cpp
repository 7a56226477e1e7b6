#include "script/text.h"

#include <charconv>
#include <cmath>
#include <cstdio>

namespace mote::script {
namespace {

using lang::TypeKind;

// Writes what fits in its buffer, and counts all of it.
class TextWriter {
 public:
  TextWriter(const Call& call, std::span<char> buffer) : call_(call), buffer_(buffer) {}

  size_t size() const { return size_; }

  void write_joined(Slots value, const Shape& shape) {
    if (shape.kind != TypeKind::Tuple || !shape.name.empty()) return write(value, shape, false);
    for (const Part& part : shape.parts) write(value.from(part.offset), call_.heap.shape(part.shape), false);
  }

 private:
  static constexpr uint64_t kStepsPerValue = 8;
  static constexpr uint64_t kStepsPerFloat = 32;

  void add(std::string_view text) {
    if (size_ < buffer_.size()) text.copy(buffer_.data() + size_, buffer_.size() - size_);
    size_ += text.size();
    if (size_ > call_.heap.arena_bytes(call_.arena())) call_.heap.trap_full(call_.arena());
  }

  template <class... Format>
  void add_number(Format... format) {
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), format...).ptr;
    add({digits.data(), static_cast<size_t>(end - digits.data())});
  }

  void write_float(double value) {
    // Its sign differs between processors.
    if (std::isnan(value)) return add("nan");
    call_.budget.charge(kStepsPerFloat);
#ifdef __EMSCRIPTEN__
    // The same text, since it knows no locale there, without the 100 KB of tables that to_chars brings.
    std::array<char, 32> digits{};
    add({digits.data(), static_cast<size_t>(std::snprintf(digits.data(), digits.size(), "%g", value))});
#else
    add_number(value, std::chars_format::general, 6);
#endif
  }

  void write_parts(Slots value, std::span<const Part> parts, bool named) {
    for (const Part& part : parts) {
      if (&part != parts.data()) add(", ");
      if (named) {
        add(part.name);
        add(": ");
      }
      write(value.from(part.offset), call_.heap.shape(part.shape), true);
    }
  }

  void write_enum(Slots value, const Shape& shape) {
    const VariantShape& variant = shape.variants[value[0]];
    add(shape.name);
    add(".");
    add(variant.name);
    if (variant.payload.empty()) return;
    add("(");
    write_parts(value, variant.payload, false);
    add(")");
  }

  void write_array(const Object& array) {
    add("[");
    for (size_t i = 0; i < array.length; ++i) {
      if (i > 0) add(", ");
      write(call_.heap.element(array, i), call_.heap.shape(array.element), true);
    }
    add("]");
  }

  void write(Slots value, const Shape& shape, bool nested) {
    call_.budget.charge(kStepsPerValue);
    switch (shape.kind) {
      case TypeKind::Float: return write_float(as_float(value[0]));
      case TypeKind::Bool: return add(value[0] != 0 ? "true" : "false");
      case TypeKind::Atom: add(":"); return add(call_.runtime.running.binding->atom(value[0]).name);
      case TypeKind::String:
      case TypeKind::StrBuild: {
        const std::string_view quote = nested ? "\"" : "";
        add(quote);
        add(call_.heap.text(value[0]));
        return add(quote);
      }
      case TypeKind::Vec2:
      case TypeKind::Tuple:
        add(shape.kind == TypeKind::Vec2 ? "vec2(" : "(");
        write_parts(value, shape.parts, false);
        return add(")");
      case TypeKind::Struct:
        add(shape.name);
        add("{");
        write_parts(value, shape.parts, true);
        return add("}");
      case TypeKind::Enum: return write_enum(value, shape);
      case TypeKind::Array: return write_array(call_.heap.object(value[0]));
      case TypeKind::Void: return;
      default: return add_number(as_int(value[0]));
    }
  }

  const Call& call_;
  std::span<char> buffer_;
  size_t size_ = 0;
};

}  // namespace

Slot format_value(Call& call, Slot* value, const Shape& shape) {
  std::array<char, 256> buffer;
  TextWriter first_try(call, buffer);
  first_try.write_joined({value}, shape);
  const size_t size = first_try.size();
  if (size <= buffer.size()) return call.heap.make_text(call.arena(), std::string_view(buffer.data(), size));

  const Slot text = call.heap.make_text(call.arena(), size);
  TextWriter(call, {call.heap.bytes(call.heap.object(text)), size}).write_joined({value}, shape);
  return text;
}

}  // namespace mote::script
