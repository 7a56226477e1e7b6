// Calls whose arguments are on the wrong scale, or name no key.
#include <algorithm>

#include "lang/check/hints.h"
#include "lang/check/lints/lints.h"
#include "lang/check/names/atoms.h"
#include "lang/check/reports.h"
#include "lang/key_names.h"

namespace mote::lang {
namespace {

std::optional<double> written_number(const Node* value) {
  if (value->kind != NodeKind::Literal || !is_number(value->type)) return std::nullopt;
  return has_type(value, TypeKind::Float) ? value->real : static_cast<double>(value->integer);
}

// Whether they are written as shares of 1, where 0 to 255 is wanted.
bool are_shares(Nodes channels) {
  const auto in_range = [](const Node* channel) {
    const double number = written_number(channel).value_or(-1);
    return number >= 0 && number <= 1;
  };
  const auto is_share = [](const Node* channel) {
    return has_type(channel, TypeKind::Float) && channel->real > 0;
  };
  return std::ranges::all_of(channels, in_range) && std::ranges::any_of(channels, is_share);
}

bool draws(Builtin builtin) { return builtin >= Builtin::ClearBackground && builtin <= Builtin::CameraEnd; }

}  // namespace

void Lints::advise_on_call(const Overload& callee, Name name, Nodes arguments, Range range) {
  const std::string_view text = names_[name];
  if ((text == "rgb" || text == "rgba") && arguments.size() >= 3) advise_on_rgb(arguments, range);
  if (text == "hsv" && !arguments.empty()) advise_on_hsv(arguments);
  if (callee.row == nullptr) return;
  const Builtin builtin = callee.row->id;
  if (builtin == Builtin::KeyDown || builtin == Builtin::KeyPressed) advise_on_key(arguments[0]);
  if (builtin == Builtin::MouseDown || builtin == Builtin::MousePressed) advise_on_mouse_button(arguments[0]);
  const Definition* caller = here_.function != nullptr ? here_.function->definition : nullptr;
  if (draws(builtin) && caller != nullptr && caller->name == Name::OnTick &&
      caller->file->kind == FileKind::Root)
    reports_.warning(Code::NoEffect, range, "what `on_tick` draws is discarded", "draw in `on_draw`");
}

void Lints::advise_on_rgb(Nodes channels, Range range) {
  if (are_shares(channels.first(3))) {
    reports_.warning(Code::ColorRange, range, "this colour is all but black: channels go from 0 to 255",
                     "multiply each by 255, as in `rgb(255, 128, 0)`");
  } else if (are_shares(channels.subspan(3))) {
    reports_.warning(Code::ColorRange, channels[3]->range,
                     "this colour is all but invisible: alpha goes from 0 to 255",
                     "multiply it by 255, or use `fade`");
  }
}

void Lints::advise_on_hsv(Nodes parts) {
  const auto is_over_one = [](const Node* part) { return written_number(part).value_or(0) > 1; };
  if (is_over_one(parts[0])) {
    reports_.warning(Code::ColorRange, parts[0]->range, "a hue goes from 0 to 1, and this one wraps",
                     "for degrees, divide by 360.0");
  } else if (const auto over = std::ranges::find_if(parts, is_over_one); over != parts.end()) {
    reports_.warning(Code::ColorRange, (*over)->range,
                     "saturation and value go from 0 to 1, so this counts as 1",
                     "for a percentage, divide by 100.0");
  }
}

void Lints::advise_on_key(const Node* key) {
  if (key->kind != NodeKind::Literal || !has_type(key, TypeKind::Atom)) return;
  const std::string_view name = atoms_.name_of(key);
  if (key_number(name)) return;
  Suggester suggester(name);
  suggest_keys(suggester);
  reports_.warning(Code::UnknownKey, key->range, join({"there is no key `:", name, "`"}),
                   suggester.nearest().empty()
                       ? Hint("keys are named like :left, :space, :enter, :a, :one and :f1")
                       : hint_from(suggester, key->range, ":"));
}

void Lints::advise_on_mouse_button(const Node* button) {
  if (button->kind != NodeKind::Literal || !has_type(button, TypeKind::Atom)) return;
  const std::string_view name = atoms_.name_of(button);
  if (mouse_button_number(name)) return;
  Suggester suggester(name);
  suggest_mouse_buttons(suggester);
  reports_.warning(Code::UnknownKey, button->range, join({"there is no mouse button `:", name, "`"}),
                   suggester.nearest().empty() ? Hint("use :left, :right or :middle")
                                               : hint_from(suggester, button->range, ":"));
}

}  // namespace mote::lang
