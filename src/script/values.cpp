#include "script/values.h"

#include <cmath>

#include "base/random.h"

namespace mote::script {
namespace {

using lang::TypeKind;

// Objects waiting to be looked into, linked through their records: arrays nest to any depth, so neither the
// stack nor an allocation will do.
class Waiting {
 public:
  explicit Waiting(const Heap& heap) : heap_(heap) {}

  void add(Slot handle) {
    const auto record = static_cast<uint32_t>(handle);
    heap_.object(record).next_visit = 0;
    (first_ == 0 ? first_ : heap_.object(last_).next_visit) = record;
    last_ = record;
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

// Visits each object once, however many hold it.
class Tour {
 public:
  explicit Tour(const Heap& heap) : heap_(heap), waiting_(heap) {}
  ~Tour() {
    waiting_.for_each([](Object& object) { object.marked = false; });
  }
  Tour(const Tour&) = delete;
  Tour& operator=(const Tour&) = delete;

  void add(Slot handle) {
    if (handle == 0 || heap_.object(handle).marked) return;
    heap_.object(handle).marked = true;
    waiting_.add(handle);
  }

  void add_all(Slots value, const Shape& shape) {
    for (const uint32_t offset : shape.handles) add(value[offset]);
  }

  template <class Visit>
  void for_each(Visit visit) const {
    waiting_.for_each(visit);
  }

 private:
  const Heap& heap_;
  Waiting waiting_;
};

// Counting owners cannot free a ring, so none is let form.
void refuse_ring(const Heap& heap, Budget& budget, Slot array, Slots value, const Shape& shape) {
  Tour tour(heap);
  tour.add_all(value, shape);
  if (heap.object(array).owners > 0) {
    tour.for_each([&](const Object& object) {
      const Shape& held = heap.shape(object.element);
      if (!held.holds_arrays) return;
      budget.charge(uint64_t{object.length} * held.handles.size());
      for (size_t i = 0; i < object.length; ++i) tour.add_all(heap.element(object, i), held);
    });
  }
  if (heap.object(array).marked) {
    throw Trap("an array cannot hold itself").with_hint("store an index, or a copy made by `copy_to_script`");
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
  const auto needs_copy = [&](Slot handle) {
    const Object& object = heap.object(handle);
    return object.arena < arena || (copy == Copy::AllThatChanges && object.kind != ObjectKind::Text);
  };
  // Each copy first shares what the original holds, and so keeps that alive until its own turn comes.
  Waiting copies(heap);
  for (const uint32_t offset : shape.handles) {
    if (!needs_copy(value[offset])) continue;
    value[offset] = heap.duplicate(value[offset], arena);
    copies.add(value[offset]);
  }
  copies.for_each([&](const Object& array) {
    for (const uint32_t offset : heap.shape(array.element).handles) {
      for (size_t i = 0; i < array.length; ++i) {
        const Slot shared = heap.element(array, i)[offset];
        if (!needs_copy(shared)) continue;
        const Slot own = heap.duplicate(shared, arena);
        heap.element(array, i)[offset] = own;
        heap.retain(own);
        heap.release(shared);
        copies.add(own);
      }
    }
  });
}

void adopt(Heap& heap, Budget& budget, Slot array, Slot* value, const Shape& shape) {
  if (shape.handles.empty()) return;
  copy_into(heap, value, shape, heap.object(array).arena, Copy::IfShorterLived);
  if (shape.holds_arrays) refuse_ring(heap, budget, array, {value}, shape);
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
