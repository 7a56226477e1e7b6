#include "lang/check/budget.h"

namespace mote::lang {

void Budget::give_up(Range range, std::string_view message, std::string_view hint) {
  if (!gave_up_) diagnostics_.error(Code::Limit, range, std::string(message), hint);
  gave_up_ = true;
}

void Budget::refuse_size(Range range) {
  give_up(range, "the program is too large to check", "it passed the limit here; make it smaller");
}

}  // namespace mote::lang
