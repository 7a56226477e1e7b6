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

}  // namespace

std::span<const std::string_view> choices_of(Field field) {
  switch (field) {
    case Field::Arrival: return kArrivalChoices;
    case Field::Shape: return kShapeChoices;
    case Field::Blend: return kBlendChoices;
    case Field::Walls: return kWallsChoices;
    case Field::Sight: return kSightChoices;
    case Field::Space: return kSpaceChoices;
    case Field::ImageStock: return kStockImageNames;
    case Field::ImageFilter: return kFilterChoices;
    default: return {};
  }
}

}  // namespace mote::lang
