#pragma once

#include <algorithm>

namespace mote {

// std::sort, for lists that are short or seldom sorted. Each use of that is 4 KB of code, so the web, where
// code is downloaded, gets a heap sort.
template <class Iterator, class Less>
constexpr void sort_few(Iterator begin, Iterator end, Less less) {
#ifdef __wasm__
  std::make_heap(begin, end, less);
  std::sort_heap(begin, end, less);
#else
  std::sort(begin, end, less);
#endif
}

}  // namespace mote
