#include "script/heap.h"

#include <algorithm>
#include <cstring>
#include <memory>

namespace mote::script {
namespace {

// The high half of every handle but 0. It tells handles from the numbers in other registers; a number that
// happens to match only keeps an orphan a little longer.
constexpr Slot kHandleTag = 0x7ff4'6d6f'0000'0000;
constexpr Slot kHandleTagMask = 0xffff'ffff'0000'0000;

constexpr uint32_t kReservedUnits = 2;  // Object 0 and its contents.
constexpr uint32_t kLabelUnits = 1;     // Before each arena, for its first Label.
constexpr int64_t kOrphansBetweenSweeps = 256;
constexpr uint32_t kGapUnitsIgnored = 256;
constexpr uint32_t kUnitsWorthAligning = 64;
constexpr uint64_t kStepsPerObject = 8;
constexpr uint64_t kStepsPerHandle = 4;
constexpr uint64_t kNeverFits = uint64_t{1} << 32;

}  // namespace

size_t Heap::slots_for(const Sizes& sizes) {
  size_t units = kReservedUnits;
  for (const size_t bytes : sizes) units += kLabelUnits + bytes / kUnitBytes;
  return units * kUnitSlots;
}

void Heap::attach(Slot* memory, const Sizes& sizes) {
  memory_ = memory;
  sizes_ = sizes;
  std::fill_n(memory, kReservedUnits * kUnitSlots, 0);
  std::construct_at(&object(0), Object{.data = 1, .kind = ObjectKind::Text});
  uint32_t end = kReservedUnits;
  for (size_t i = 0; i < sizes.size(); ++i) {
    const uint32_t begin = end + kLabelUnits;
    end = begin + static_cast<uint32_t>(sizes[i] / kUnitBytes);
    books_.regions[i] = {.begin = begin, .top = begin, .floor = end, .end = end};
  }
}

void Heap::clear() {
  books_ = {};
  roots_ = {};
  if (memory_ != nullptr) attach(memory_, sizes_);
}

size_t Heap::bytes_in_use(Lifetime arena) const {
  const Region& used = books_.regions[static_cast<size_t>(arena)];
  return size_t{used.top - used.begin - used.gaps + used.objects} * kUnitBytes;
}

void Heap::trap_full(Lifetime arena) const {
  static constexpr std::array<std::string_view, 3> kNames{"frame", "script", "persistent"};
  throw Trap("the ", kNames[static_cast<size_t>(arena)], " arena is full: it holds ",
             static_cast<int64_t>(arena_bytes(arena)), " bytes")
      .with_hint(arena == Lifetime::Frame
                     ? "make less at once, or give a large array straight to a module variable"
                     : "store less, or have the host set a larger arena");
}

uint64_t Heap::content_bytes(ShapeId element, uint64_t count) const {
  if (element == kByteShape) return count + 1;
  const uint64_t width = shapes_[element].width;
  return (width == 1 ? count : (count + kTile - 1) / kTile * kTile) * width * sizeof(Slot);
}

uint64_t Heap::units_for(ShapeId element, uint64_t capacity) const {
  if (capacity >= kNeverFits) return kNeverFits;
  return (content_bytes(element, capacity) + sizeof(Label) + kUnitBytes - 1) / kUnitBytes;
}

bool Heap::find_room(Lifetime arena, uint64_t units) {
  Region& room = region(arena);
  const auto fits = [&] { return units <= room.floor - room.top; };
  if (fits()) return true;
  budget_.charge(roots_.size() + room.top - room.begin + room.end - room.floor);
  sweep_orphans();
  close_gaps(room);
  return fits();
}

uint32_t Heap::take_block(Region& region, uint32_t record, uint32_t units) {
  // A lane loop is much faster when no tile straddles two cache lines.
  if (units >= kUnitsWorthAligning && region.top % 2 != 0 && units < region.floor - region.top) {
    set_label(region.top++, {0, 1});
    ++region.gaps;
  }
  const uint32_t data = region.top;
  region.top += units;
  set_label(data, {record, units});
  return data;
}

void Heap::free_block(Region& region, uint32_t data) {
  const uint32_t units = label(data).units;
  if (data + units == region.top) {
    region.top = data;
    return;
  }
  set_label(data, {0, units});
  region.gaps += units;
}

Slot Heap::make(Lifetime arena, ObjectKind kind, ShapeId element, uint64_t capacity) {
  budget_.charge(kStepsPerObject);
  if (--books_.until_sweep < 0) sweep_orphans();
  const uint64_t units = units_for(element, capacity);
  if (!find_room(arena, units + 1)) trap_full(arena);

  Region& room = region(arena);
  const uint32_t record = room.free_records != 0 ? room.free_records : --room.floor;
  if (record == room.free_records) room.free_records = object(record).next;
  ++room.objects;
  std::construct_at(&object(record), Object{.data = take_block(room, record, static_cast<uint32_t>(units)),
                                            .capacity = static_cast<uint32_t>(capacity),
                                            .element = element,
                                            .arena = arena,
                                            .kind = kind});
  *contents(object(record)) = 0;
  add_orphan(record);
  return kHandleTag | record;
}

Slot Heap::make_text(Lifetime arena, uint64_t length) {
  if (length == 0) return 0;
  const Slot handle = make(arena, ObjectKind::Text, kByteShape, length);
  budget_.charge_bytes(length);
  object(handle).length = static_cast<uint32_t>(length);
  bytes(object(handle))[length] = '\0';
  return handle;
}

Slot Heap::make_text(Lifetime arena, const Borrowed& borrowed) {
  const size_t size = borrowed.text.size();
  const Slot handle = make_text(arena, size);
  (borrowed.owner == 0 ? borrowed.text : text(borrowed.owner))
      .copy(bytes(object(handle)), size, borrowed.offset);
  return handle;
}

Heap::Borrowed Heap::borrow(std::string_view text) const {
  const auto address = [](const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); };
  if (address(text.data()) - address(memory_) >= slots_for(sizes_) * sizeof(Slot)) return {text};
  for (const Slot root : roots_) {
    if (!is_object(root) || object(root).element != kByteShape) continue;
    const size_t offset = address(text.data()) - address(contents(object(root)));
    if (offset < object(root).length) return {text, root, offset};
  }
  return {text};
}

Slot Heap::duplicate(Slot handle, Lifetime arena) {
  const Object& original = object(handle);
  const Slot copy = make(arena, original.kind, original.element, original.capacity);
  const uint64_t size = content_bytes(original.element, original.length);
  budget_.charge_bytes(size);
  std::memcpy(contents(object(copy)), contents(original), size);
  object(copy).length = original.length;
  const Shape& held = shapes_[original.element];
  if (!held.handles.empty()) {
    // Each is held now, looked at by a deep copy, and let go of later.
    budget_.charge(kStepsPerHandle * original.length * held.handles.size());
    for (size_t i = 0; i < original.length; ++i) retain(element(original, i), held);
  }
  return copy;
}

void Heap::reserve(Slot handle, uint64_t length) {
  const Object& array = object(handle);
  if (length <= array.capacity) return;
  if (handle == 0) {
    throw Trap("this has not been given a value yet")
        .with_hint("assign it before the code that adds to it runs");
  }
  if (array.kind != ObjectKind::Growing) {
    throw Trap("the array is full: it is fixed at ", int64_t{array.capacity}, " elements")
        .with_hint("check `.len < .cap` first, or make it with `array_new`, which grows");
  }
  const uint64_t doubled = std::max({length, uint64_t{array.capacity} * 2, uint64_t{kTile}});
  if (!grow(handle, doubled) && !grow(handle, length + length / 16)) trap_full(array.arena);
}

bool Heap::grow(Slot handle, uint64_t capacity) {
  Object& array = object(handle);
  Region& room = region(array.arena);
  const auto record = static_cast<uint32_t>(handle);
  const uint64_t units = units_for(array.element, capacity);
  const auto stretches = [&] {
    return array.data + label(array.data).units == room.top && units <= room.floor - array.data;
  };
  // A search for room that fails may still leave the array last in its arena.
  if (!stretches() && !find_room(array.arena, units) && !stretches()) return false;
  if (stretches()) {
    room.top = array.data;
    take_block(room, record, static_cast<uint32_t>(units));
  } else {
    const uint64_t size = content_bytes(array.element, array.length);
    budget_.charge_bytes(size);
    const Object old = array;
    array.data = take_block(room, record, static_cast<uint32_t>(units));
    std::memcpy(contents(array), contents(old), size);
    free_block(room, old.data);
  }
  array.capacity = static_cast<uint32_t>(capacity);
  return true;
}

void Heap::add_orphan(uint32_t record) {
  Object& orphan = object(record);
  if (orphan.listed) return;
  orphan.listed = true;
  orphan.next = books_.orphans;
  books_.orphans = record;
}

void Heap::retain(Slot handle) {
  if (handle != 0) ++object(handle).owners;
}

void Heap::release(Slot handle) {
  if (handle != 0 && --object(handle).owners == 0) add_orphan(static_cast<uint32_t>(handle));
}

void Heap::retain(Slots value, const Shape& shape) {
  for (const uint32_t offset : shape.handles) retain(value[offset]);
}

void Heap::release(Slots value, const Shape& shape) {
  for (const uint32_t offset : shape.handles) release(value[offset]);
}

void Heap::free_object(uint32_t record) {
  Object& dead = object(record);
  const Shape& held = shapes_[dead.element];
  if (!held.handles.empty()) {
    for (size_t i = 0; i < dead.length; ++i) release(element(dead, i), held);
  }
  Region& room = region(dead.arena);
  free_block(room, dead.data);
  dead.data = 0;
  dead.next = room.free_records;
  room.free_records = record;
  if (--room.objects == 0)
    room = {.begin = room.begin, .top = room.begin, .floor = room.end, .end = room.end};
}

// A register may hold a handle that is long dead, so only those that fall on a record in use count.
bool Heap::is_object(Slot root) const {
  if ((root & kHandleTagMask) != kHandleTag) return false;
  const auto record = static_cast<uint32_t>(root);
  const auto holds = [record](const Region& room) { return record >= room.floor && record < room.end; };
  return std::ranges::any_of(books_.regions, holds) && object(record).data != 0;
}

void Heap::mark_roots(bool marked) {
  for (const Slot root : roots_) {
    if (is_object(root)) object(root).marked = marked;
  }
}

void Heap::sweep_orphans() {
  mark_roots(true);
  uint32_t survivors = 0;
  while (books_.orphans != 0) {
    const uint32_t record = books_.orphans;
    Object& orphan = object(record);
    books_.orphans = orphan.next;
    if (orphan.owners > 0) {
      orphan.listed = false;
    } else if (orphan.marked) {
      orphan.next = survivors;
      survivors = record;
    } else {
      free_object(record);
    }
  }
  books_.orphans = survivors;
  mark_roots(false);
  books_.until_sweep = kOrphansBetweenSweeps + static_cast<int64_t>(roots_.size() / 4);
}

void Heap::close_gaps(Region& region) {
  const uint32_t old_top = region.top;
  region.top = region.begin;
  for (uint32_t data = region.begin; data < old_top;) {
    const Label block = label(data);
    if (block.record != 0) {
      Object& owner = object(block.record);
      const Slot* source = contents(owner);
      owner.data = take_block(region, block.record, block.units);
      if (owner.data != data) std::memmove(contents(owner), source, block.units * kUnitBytes - sizeof(Label));
    }
    data += block.units;
  }
  region.gaps = 0;
  trim_records(region);
}

// Gives back the free records at the edge, and lines up the rest so that those far from it are used first.
void Heap::trim_records(Region& region) {
  while (region.floor < region.end && object(region.floor).data == 0) ++region.floor;
  region.free_records = 0;
  for (uint32_t record = region.floor; record < region.end; ++record) {
    if (object(record).data != 0) continue;
    object(record).next = region.free_records;
    region.free_records = record;
  }
}

void Heap::tidy() {
  sweep_orphans();
  for (Region& room : books_.regions) {
    if (room.gaps > kGapUnitsIgnored + (room.top - room.begin) / 2) close_gaps(room);
  }
}

void Heap::rename_shapes(std::span<const ShapeId> new_ids) {
  for (const Region& room : books_.regions) {
    for (uint32_t record = room.floor; record < room.end; ++record) {
      Object& kept = object(record);
      if (kept.data != 0) kept.element = new_ids[kept.element];
    }
  }
}

Heap::Image Heap::save(Memory* memory) const {
  Image image{books_, std::pmr::vector<std::byte>(memory)};
  const auto* bytes = reinterpret_cast<const std::byte*>(memory_);
  const auto save_units = [&](size_t from, size_t to) {
    image.bytes.insert(image.bytes.end(), bytes + from * kUnitBytes, bytes + to * kUnitBytes);
  };
  if (memory_ == nullptr) return image;
  for (const Region& room : books_.regions) {
    save_units(room.begin - kLabelUnits, room.top);
    save_units(room.floor, room.end);
  }
  return image;
}

void Heap::restore(const Image& image) {
  if (image.bytes.empty()) return clear();
  books_ = image.books;
  const std::byte* source = image.bytes.data();
  const auto restore_units = [&](size_t from, size_t to) {
    std::memcpy(memory_ + from * kUnitSlots, source, (to - from) * kUnitBytes);
    source += (to - from) * kUnitBytes;
  };
  for (const Region& room : books_.regions) {
    restore_units(room.begin - kLabelUnits, room.top);
    restore_units(room.floor, room.end);
  }
}

}  // namespace mote::script
