// Turns a plain C++ function into something that an instruction can call. Its parameters say what it is:
//   (double, int64_t, ...)        pure: the compiler may work it out early, or run it in a lane loop;
//   (const Call&, ...)            it may act, or fault, but leaves the heap as it is;
//   (Call&, ...)                  it may make, change and move objects.
#pragma once

#include <type_traits>
#include <utility>

#include "script/runtime.h"

namespace mote::script {

// Handles and atoms, as parameters and results.
enum class Text : Slot {};
enum class Handle : Slot {};
enum class AtomValue : Slot {};

struct Callable {
  PureFunction pure = nullptr;
  NativeFunction native = nullptr;  // If it is not pure.
  bool disturbs_heap = false;
};

namespace marshal {

template <class T>
T from_slot(Slot slot) {
  if constexpr (std::is_same_v<T, double>) {
    return as_float(slot);
  } else {
    return static_cast<T>(slot);
  }
}

template <class T>
Slot to_slot(T value) {
  if constexpr (std::is_same_v<T, double>) {
    return slot_of(value);
  } else {
    return static_cast<Slot>(value);
  }
}

template <auto kFunction, class... Parameters, size_t... kIndex, class... Context>
auto apply([[maybe_unused]] const Slot* arguments, std::index_sequence<kIndex...> /*indices*/,
           Context&... context) {
  return kFunction(context..., from_slot<Parameters>(arguments[kIndex])...);
}

template <auto kFunction, class... Parameters>
Slot call_pure(Slot a, Slot b, Slot c, Slot d) {
  const std::array arguments{a, b, c, d};
  return to_slot(apply<kFunction, Parameters...>(arguments.data(), std::index_sequence_for<Parameters...>()));
}

template <auto kFunction, class Result, class... Parameters>
void call_native(Call& call) {
  const auto indices = std::index_sequence_for<Parameters...>();
  if constexpr (std::is_void_v<Result>) {
    apply<kFunction, Parameters...>(call.arguments(), indices, call);
  } else {
    *call.result() = to_slot(apply<kFunction, Parameters...>(call.arguments(), indices, call));
  }
}

template <auto kFunction, class Result, class... Parameters>
constexpr Callable wrap(Result (* /*function*/)(Parameters...)) {
  return {.pure = call_pure<kFunction, Parameters...>};
}

template <auto kFunction, class Result, class... Parameters>
constexpr Callable wrap(Result (* /*function*/)(const Call&, Parameters...)) {
  return {.native = call_native<kFunction, Result, Parameters...>};
}

template <auto kFunction, class Result, class... Parameters>
constexpr Callable wrap(Result (* /*function*/)(Call&, Parameters...)) {
  return {.native = call_native<kFunction, Result, Parameters...>, .disturbs_heap = true};
}

}  // namespace marshal

template <auto kFunction>
inline constexpr Callable kCallable = marshal::wrap<kFunction>(kFunction);

}  // namespace mote::script
