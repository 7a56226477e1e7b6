#include "draw/draw_list.h"

namespace mote::draw {

DrawList::DrawList(size_t most_calls, size_t most_text_bytes, Memory* memory)
    : calls_(memory), text_(memory), most_calls_(most_calls), most_text_bytes_(most_text_bytes) {
  calls_.reserve(most_calls);
  text_.reserve(most_text_bytes);
}

void DrawList::add(const DrawCall& call) {
  if (calls_.size() == most_calls_ || call.text.size() > most_text_bytes_ - text_.size()) {
    ++dropped_;
    return;
  }
  const size_t start = text_.size();
  text_.insert(text_.end(), call.text.begin(), call.text.end());
  calls_.push_back(call);
  calls_.back().text = {text_.data() + start, call.text.size()};
}

void DrawList::clear() {
  calls_.clear();
  text_.clear();
}

}  // namespace mote::draw
