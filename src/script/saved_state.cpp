// A machine's state between calls, as bytes. Values are written by their types, field by field and element by
// element, so nothing depends on how slots or arenas are laid out.
#include <algorithm>
#include <map>
#include <utility>

#include "base/bytes.h"
#include "script/runtime.h"

namespace mote::script {
namespace {

using lang::TypeKind;

enum ButtonBit : uint8_t { kButtonDown = 1, kButtonPressed = 2, kButtonWaiting = 4 };

template <size_t kCount>
void transfer_buttons(ByteWriter& writer, const Buttons<kCount>& buttons) {
  Buttons<kCount> next = buttons;
  next.begin_tick();
  for (int64_t number = 0; buttons.has(number); ++number) {
    const int bits = (buttons.down(number) ? kButtonDown : 0) |
                     (buttons.pressed(number) ? kButtonPressed : 0) |
                     (next.pressed(number) ? kButtonWaiting : 0);
    if (bits != 0) writer(static_cast<uint8_t>(bits), number);
  }
  writer(uint8_t{0});
}

template <size_t kCount>
void transfer_buttons(ByteReader& reader, Buttons<kCount>& buttons) {
  std::array<uint8_t, kCount> all{};
  while (const auto bits = reader.next<uint8_t>()) {
    const auto number = reader.next<int64_t>();
    if (!reader.require(buttons.has(number))) return;
    all[static_cast<size_t>(number)] = bits;
  }
  // Acts out the presses that would leave them so.
  for (const ButtonBit press : {kButtonDown, kButtonPressed, kButtonWaiting}) {
    buttons.begin_tick();
    for (size_t i = 0; i < kCount; ++i) {
      if ((all[i] & press) == 0) continue;
      for (const bool down : {false, true, (all[i] & kButtonDown) != 0})
        buttons.set(static_cast<int64_t>(i), down);
    }
  }
}

template <class Archive>
void transfer_progress(Archive& archive, Progress& progress) {
  Input& input = progress.input;
  archive(progress.ticks, progress.random, progress.initialised);
  archive(input.mouse_x, input.mouse_y, input.focused, input.screen_width, input.screen_height);
  transfer_buttons(archive, input.keys);
  transfer_buttons(archive, input.mouse);
  for (Gamepad& pad : input.gamepads) {
    archive(pad.available);
    for (double& axis : pad.axes) archive(axis);
    transfer_buttons(archive, pad.buttons);
  }
}

bool is_object_type(const Shape& shape) {
  return shape.kind == TypeKind::String || shape.kind == TypeKind::StrBuild || shape.kind == TypeKind::Array;
}

constexpr std::array<uint32_t, 1> kHandleAtStart{0};
constexpr Shape kStringShape{.kind = TypeKind::String, .width = 1, .handles = kHandleAtStart};

// An object is written where it is first met, and after that only named. Whether two places hold the same one
// shows in a script, and in its hash.
class ValueWriter {
 public:
  ValueWriter(const Heap& heap, ByteWriter& writer) : heap_(heap), writer_(writer) {}
  ~ValueWriter() {
    for (; met_ != 0; met_ = heap_.object(met_).next_visit) heap_.object(met_).marked = false;
  }
  ValueWriter(const ValueWriter&) = delete;
  ValueWriter& operator=(const ValueWriter&) = delete;

  void write(Slots value, const Shape& shape) {
    if (is_object_type(shape)) return write_object(static_cast<uint32_t>(value[0]));
    if (shape.kind == TypeKind::Float) return writer_(as_float(value[0]));
    if (shape.parts.empty()) writer_(as_int(value[0]));
    for (const Part& part : shape.kind == TypeKind::Enum ? shape.variants[value[0]].payload : shape.parts)
      write(value.from(part.offset), heap_.shape(part.shape));
  }

 private:
  void write_object(uint32_t record) {
    writer_(record);
    Object& object = heap_.object(record);
    if (record == 0 || object.marked) return;
    object.marked = true;
    object.next_visit = std::exchange(met_, record);
    writer_(static_cast<uint8_t>(object.arena), object.kind == ObjectKind::Growing, object.capacity);
    if (object.element == kByteShape) return writer_(heap_.text(record));
    writer_(object.length);
    for (size_t i = 0; i < object.length; ++i) write(heap_.element(object, i), heap_.shape(object.element));
  }

  const Heap& heap_;
  ByteWriter& writer_;
  uint32_t met_ = 0;
};

// Builds values through the heap's own functions, so whatever the bytes say, its books are right.
class ValueReader {
 public:
  ValueReader(Heap& heap, ByteReader& reader, Memory* memory)
      : heap_(heap), reader_(reader), known_(memory) {}

  // Into slots that hold zeros.
  void read(Slot* variable, const Shape& shape) { read({.variable = variable}, shape); }

 private:
  // Making an object may move an array's contents, so a place in one is worked out anew each time.
  struct Place {
    Slot* variable = nullptr;
    Slot array = 0;
    size_t index = 0;
    size_t offset = 0;
  };
  struct Known {
    Slot handle;
    TypeKind kind;
    ShapeId element;
  };

  void store(Place place, Slot value) {
    const Slots slots =
        place.array == 0 ? Slots{place.variable} : heap_.element(heap_.object(place.array), place.index);
    slots[place.offset] = value;
  }

  void read(Place place, const Shape& shape) {
    if (is_object_type(shape)) return store(place, read_object(shape));
    if (shape.kind == TypeKind::Float) return store(place, slot_of(reader_.next<double>()));
    std::span<const Part> parts = shape.parts;
    if (parts.empty()) {
      const Slot value = slot_of(reader_.next<int64_t>());
      if (!reader_.require(value <= largest_of(shape))) return;
      store(place, value);
      if (shape.kind == TypeKind::Enum) parts = shape.variants[static_cast<size_t>(value)].payload;
    }
    for (const Part& part : parts)
      read({place.variable, place.array, place.index, place.offset + part.offset}, heap_.shape(part.shape));
  }

  static Slot largest_of(const Shape& shape) {
    switch (shape.kind) {
      case TypeKind::Enum: return shape.variants.size() - 1;
      case TypeKind::Bool: return 1;
      case TypeKind::Color: return UINT32_MAX;
      default: return UINT64_MAX;
    }
  }

  // The object has an owner more.
  Slot read_object(const Shape& shape) {
    const auto name = reader_.next<uint32_t>();
    if (name == 0 || reader_.failed()) return 0;
    if (const auto found = known_.find(name); found != known_.end()) {
      const Known& known = found->second;
      if (!reader_.require(known.kind == shape.kind && known.element == shape.element)) return 0;
      heap_.retain(known.handle);
      return known.handle;
    }
    uint8_t arena = 0;
    bool grows = false;
    uint32_t capacity = 0;
    reader_(arena, grows, capacity);
    if (!reader_.require(arena < Heap::Sizes().size())) return 0;
    const ObjectKind kind = shape.kind == TypeKind::String              ? ObjectKind::Text
                            : grows || shape.kind == TypeKind::StrBuild ? ObjectKind::Growing
                                                                        : ObjectKind::Fixed;
    const Slot handle = heap_.make(static_cast<Lifetime>(arena), kind, shape.element, capacity);
    heap_.retain(handle);
    known_.emplace(name, Known{handle, shape.kind, shape.element});
    shape.kind == TypeKind::Array ? read_elements(handle) : read_text(handle);
    return handle;
  }

  void read_text(Slot handle) {
    Object& object = heap_.object(handle);
    const auto text = reader_.next<std::string_view>();
    if (!reader_.require(text.size() <= object.capacity)) return;
    object.length = static_cast<uint32_t>(text.copy(heap_.bytes(object), text.size()));
    heap_.bytes(object)[object.length] = '\0';
  }

  void read_elements(Slot handle) {
    Object& array = heap_.object(handle);
    const Shape& element = heap_.shape(array.element);
    for (size_t left = reader_.count(array.capacity); left > 0 && !reader_.failed(); --left) {
      const size_t index = array.length++;
      for (size_t i = 0; i < element.width; ++i) heap_.element(array, index)[i] = 0;
      read({.array = handle, .index = index}, element);
    }
  }

  Heap& heap_;
  ByteReader& reader_;
  std::pmr::map<uint32_t, Known> known_;
};

// Persistent variables may hold atoms that only an earlier program named.
void read_atoms(Runtime& runtime, ByteReader& reader) {
  const auto binding =
      std::allocate_shared<Binding>(std::pmr::polymorphic_allocator<>(runtime.memory), runtime.memory);
  *binding = *runtime.next.binding;
  std::pmr::map<Slot, std::string_view> names(runtime.memory);
  for (const std::string_view name : binding->program->atoms) names.emplace(atom_of(name), name);
  for (size_t left = reader.count(); left > 0 && !reader.failed(); --left) {
    const auto name = reader.next<std::string_view>();
    names.emplace(atom_of(name), name);
  }
  binding->atoms.clear();
  for (const auto& [atom, name] : names) {
    binding->atoms.push_back({atom, std::pmr::string(name, runtime.memory), key_number(name).value_or(-1),
                              mouse_button_number(name).value_or(-1)});
  }
  runtime.next.binding = binding;
}

void read_variables(Runtime& runtime, ByteReader& reader) {
  const Program& program = runtime.program();
  Heap& heap = runtime.heap;
  Slot* globals = runtime.running.globals.data();
  ValueReader values(heap, reader, runtime.memory);
  reader.require(reader.count() == program.globals.size());
  for (const Global& global : program.globals) {
    if (!reader.require(reader.next<std::string_view>() == global.name)) return;
    values.read(globals + global.slot, heap.shape(global.shape));
    if (global.lifetime == Lifetime::Frame) values.read(globals + global.companion, heap.shape(global.shape));
    if (global.lifetime == Lifetime::Persistent) globals[global.companion] = reader.next<bool>() ? 1 : 0;
  }

  std::pmr::map<std::string_view, uint32_t> unmade(runtime.memory);
  for (const StringLiteral& literal : program.literals) unmade.emplace(literal.text, literal.slot);
  for (size_t left = reader.count(); left > 0 && !reader.failed(); --left) {
    Slot text = 0;
    values.read(&text, kStringShape);
    if (const auto found = unmade.find(heap.text(text)); found != unmade.end()) {
      globals[found->second] = text;
      unmade.erase(found);
    } else {
      heap.release(text);
    }
  }
  for (const auto& [text, slot] : unmade)
    heap.retain(globals[slot] = heap.make_text(Lifetime::Persistent, text));
}

}  // namespace

void Machine::write_state(ByteWriter& writer) const {
  Runtime& runtime = *runtime_;
  transfer_progress(writer, runtime.progress);
  if (!started()) return;
  const Program& program = runtime.program();
  writer(runtime.running.binding->atoms.size());
  for (const AtomEntry& atom : runtime.running.binding->atoms) writer(std::string_view(atom.name));

  Slot* globals = runtime.running.globals.data();
  ValueWriter values(runtime.heap, writer);
  writer(program.globals.size());
  for (const Global& global : program.globals) {
    const Shape& shape = runtime.heap.shape(global.shape);
    writer(global.name);
    values.write({globals + global.slot}, shape);
    if (global.lifetime == Lifetime::Frame) values.write({globals + global.companion}, shape);
    if (global.lifetime == Lifetime::Persistent) writer(globals[global.companion] != 0);
  }
  writer(program.literals.size());
  for (const StringLiteral& literal : program.literals) values.write({globals + literal.slot}, kStringShape);
}

void Machine::read_state(ByteReader& reader) {
  Runtime& runtime = *runtime_;
  transfer_progress(reader, runtime.progress);
  if (!runtime.next.binding || reader.failed()) return;
  read_atoms(runtime, reader);
  switch_program(runtime);
  runtime.budget.left = runtime.budget.limit = INT64_MAX;
  try {
    read_variables(runtime, reader);
    runtime.heap.tidy();
  } catch (const Trap&) {
    reader.require(false);
  }
  runtime.budget.left = runtime.budget.limit = 0;
}

}  // namespace mote::script
