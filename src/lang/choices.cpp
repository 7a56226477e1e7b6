#include "lang/choices.h"

namespace mote::lang {
namespace {

constexpr std::string_view kArrivalChoices[]{"die", "stay"};
constexpr std::string_view kShapeChoices[]{"circle", "square", "streak", "glyph", "sprite", "glow", "ribbon"};
constexpr std::string_view kBlendChoices[]{"alpha", "add", "multiply", "screen", "premultiplied"};
constexpr std::string_view kWallsChoices[]{"hide", "ignore", "stop", "die", "bounce"};
constexpr std::string_view kSightChoices[]{"seen", "unseen", "any"};
constexpr std::string_view kSpaceChoices[]{"cells", "pixels"};
constexpr std::string_view kFilterChoices[]{"smooth", "pixel"};

struct ChoiceRow {
  std::string_view field;
  std::span<const std::string_view> choices;
};

constexpr ChoiceRow kChoiceRows[]{
    {"arrival", kArrivalChoices},      {"shape", kShapeChoices},         {"blend", kBlendChoices},
    {"walls", kWallsChoices},          {"sight", kSightChoices},         {"space", kSpaceChoices},
    {"image.stock", kStockImageNames}, {"image.filter", kFilterChoices},
};

}  // namespace

std::span<const std::string_view> choices_of(Field field) {
  for (const ChoiceRow& entry : kChoiceRows) {
    if (entry.field == row(field).name) return entry.choices;
  }
  return {};
}

}  // namespace mote::lang
