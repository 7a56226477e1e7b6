#include "script/values.h"

#include <cmath>

#include "base/random.h"

namespace mote::script {
namespace {

using lang::TypeKind;

// Visits each object once, however many hold it. They are linked through their records, to need no memory.
class Tour {
 public:
  explicit Tour(const Heap& heap) : heap_(heap) {}
  ~Tour() {
    for_each([](Object& object) { object.marked = false; });
  }
  Tour(const Tour&) = delete;
  Tour& operator=(const Tour&) = delete;

  void add(Slot handle) {
    Object& object = heap_.object(handle);
    if (handle == 0 || object.marked) return;
    object.marked = true;
    object.next_visit = 0;
    (first_ == 0 ? first_ : heap_.object(last_).next_visit) = static_cast<uint32_t>(handle);
    last_ = static_cast<uint32_t>(handle);
  }

  // Also visits what is added meanwhile.
  template <class Visit>
  void for_each(Visit visit) const {
    for (uint32_t record = first_; record != 0; record = heap_.object(record).next_visit) {
      visit(heap_.object(record));
    }
  }

 private:
  const Heap& heap_;
  uint32_t first_ = 0;
  uint32_t last_ = 0;
};

bool needs_copy(const Object& object, Lifetime arena, Copy copy) {
  return object.arena < arena || (copy == Copy::AllThatChanges && object.kind != ObjectKind::Text);
}

// A new copy shares what its original holds, and so keeps that alive until it is replaced here.
void copy_held(Heap& heap, const Object& array, Copy copy) {
  for (const uint32_t offset : heap.shape(array.element).handles) {
    for (size_t i = 0; i < array.length; ++i) {
      const Slot shared = heap.element(array, i)[offset];
      if (!needs_copy(heap.object(shared), array.arena, copy)) continue;
      const Slot own = heap.duplicate(shared, array.arena);
      heap.element(array, i)[offset] = own;
      heap.retain(own);
      heap.release(shared);
      copy_held(heap, heap.object(own), copy);
    }
  }
}

std::span<const Part> parts_in_use(Slots value, const Shape& shape) {
  return shape.kind == TypeKind::Enum ? shape.variants[value[0]].payload : shape.parts;
}

uint64_t hash_slots(const Heap& heap, Tour& tour, uint64_t hash, Slots value, const Shape& shape) {
  switch (shape.kind) {
    case TypeKind::Float:  // Processors disagree on the bits of a NaN.
      return hash_next(hash, std::isnan(as_float(value[0])) ? ~Slot{0} : value[0]);
    case TypeKind::String:
    case TypeKind::StrBuild:
    case TypeKind::Array: tour.add(value[0]); return hash_next(hash, heap.object(value[0]).length);
    default: break;
  }
  if (shape.parts.empty()) hash = hash_next(hash, value[0]);
  for (const Part& part : parts_in_use(value, shape)) {
    hash = hash_slots(heap, tour, hash, value.from(part.offset), heap.shape(part.shape));
  }
  return hash;
}

}  // namespace

void copy_into(Heap& heap, Slot* value, const Shape& shape, Lifetime arena, Copy copy) {
  for (const uint32_t offset : shape.handles) {
    if (!needs_copy(heap.object(value[offset]), arena, copy)) continue;
    value[offset] = heap.duplicate(value[offset], arena);
    copy_held(heap, heap.object(value[offset]), copy);
  }
}

void initialise(Heap& heap, Slots place, Slots value, const Shape& shape) {
  heap.retain(value, shape);
  for (size_t i = 0; i < shape.width; ++i) place[i] = value[i];
}

void overwrite(Heap& heap, Slots place, Slots value, const Shape& shape) {
  heap.release(place, shape);
  initialise(heap, place, value, shape);
}

bool equal(const Heap& heap, Budget& budget, Slots a, Slots b, const Shape& shape) {
  budget.charge(1);
  if (shape.kind == TypeKind::Float) return as_float(a[0]) == as_float(b[0]);
  if (shape.kind == TypeKind::String) {
    const std::string_view left = heap.text(a[0]);
    const std::string_view right = heap.text(b[0]);
    if (left.size() == right.size()) budget.charge_bytes(left.size());
    return left == right;
  }
  if (shape.parts.empty() && a[0] != b[0]) return false;
  for (const Part& part : parts_in_use(a, shape)) {
    if (!equal(heap, budget, a.from(part.offset), b.from(part.offset), heap.shape(part.shape))) return false;
  }
  return true;
}

uint64_t hash_text(uint64_t hash, std::string_view text) {
  for (const char byte : text) hash = hash_next(hash, static_cast<unsigned char>(byte));
  return hash;
}

uint64_t hash_value(const Heap& heap, uint64_t hash, Slots value, const Shape& shape) {
  Tour tour(heap);
  hash = hash_slots(heap, tour, hash, value, shape);
  tour.for_each([&](const Object& object) {
    if (object.element == kByteShape) {
      hash = hash_text(hash, {heap.bytes(object), object.length});
      return;
    }
    for (size_t i = 0; i < object.length; ++i) {
      hash = hash_slots(heap, tour, hash, heap.element(object, i), heap.shape(object.element));
    }
  });
  return hash;
}

}  // namespace mote::script
