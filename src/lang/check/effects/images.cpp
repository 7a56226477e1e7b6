// The constant fields in groups: a particle block's image, and the length of its ribbon.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "lang/check/effects/settings.h"
#include "lang/check/names/atoms.h"
#include "lang/check/reports.h"
#include "lang/choices.h"
#include "lang/syntax/source_paths.h"

namespace mote::lang {
namespace {

constexpr int32_t kMostImageSide = 16384;
constexpr int32_t kMostFramesASide = 1024;
constexpr int64_t kShortestRibbon = 2;
constexpr int64_t kLongestRibbon = 32;

// Each part of a vec2, or the number itself, where it is plain arithmetic on literals.
std::optional<double> number_in(const Node* value, size_t part) {
  if (has_type(value, TypeKind::Int)) {
    const std::optional<int64_t> whole = constant_of(value);
    return whole ? std::optional(static_cast<double>(*whole)) : std::nullopt;
  }
  if (!has_type(value, TypeKind::Float) && !has_type(value, TypeKind::Vec2)) return std::nullopt;
  switch (value->kind) {
    case NodeKind::Literal: return value->real;
    case NodeKind::Convert: return number_in(value->children[0], 0);
    case NodeKind::Construct: return number_in(value->children[part], 0);
    case NodeKind::Member: return number_in(value->children[0], value->index);
    case NodeKind::Unary:
    case NodeKind::Binary: break;
    default: return std::nullopt;
  }
  const std::optional<double> left = value->kind == NodeKind::Unary ? 0 : number_in(value->children[0], part);
  const std::optional<double> right = number_in(value->children.back(), part);
  if (!left || !right) return std::nullopt;
  switch (value->op) {
    case Operator::Add: return *left + *right;
    case Operator::Negate:
    case Operator::Subtract: return *left - *right;
    case Operator::Multiply: return *left * *right;
    case Operator::Divide: return *right == 0 ? std::nullopt : std::optional(*left / *right);
    default: return std::nullopt;
  }
}

}  // namespace

void Settings::apply_group_constants(OpenScope& open) {
  Image image;
  const GroupConstant* detail = nullptr;
  const size_t errors_before = reports_.error_count();
  for (const GroupConstant& constant : open.group_constants) {
    if (is_faulty(constant.value)) return;
    const std::string_view name = row(constant.field).name;
    if (group_of(row(constant.field)) == "image") detail = &constant;
    if (has_type(constant.value, TypeKind::Atom) && constant.value->kind != NodeKind::Literal) {
      reports_.error(Code::NotConstant, constant.value->range, join({"`", name, "` must be a constant"}),
                     "write the value itself");
    } else if (constant.field == Field::ImageFile || constant.field == Field::ImageStock) {
      name_image(image, constant);
    } else if (constant.field == Field::ImageCorner) {
      std::tie(image.x, image.y) = whole_pair(constant, 0, kMostImageSide);
    } else if (constant.field == Field::ImageSize) {
      std::tie(image.width, image.height) = whole_pair(constant, 1, kMostImageSide);
    } else if (constant.field == Field::ImageGrid) {
      std::tie(image.columns, image.rows) = whole_pair(constant, 1, kMostFramesASide);
    } else if (constant.field == Field::ImageFilter) {
      image.smooth = atoms_.name_of(constant.value) == "smooth";
    } else if (const int64_t length = constant_of(constant.value).value_or(0);
               length >= kShortestRibbon && length <= kLongestRibbon) {
      open.scope->ribbon_length = static_cast<int32_t>(length);
    } else {
      reports_.error(
          Code::BadSetting, constant.value->range, "`ribbon.length` must be a whole number from 2 to 32",
          "it counts ticks; for a longer ribbon, leave it out and spawn a particle for each point");
    }
  }
  if (detail == nullptr || reports_.error_count() > errors_before || damage_.touches(open.scope->range))
    return;
  if (image.file.empty() && image.stock == StockImage::None) {
    reports_.error(Code::BadSetting, detail->range, join({"`", row(detail->field).name, "` needs an image"}),
                   "set `image.file` or `image.stock`");
  } else if (image.width > 0 && (image.columns > image.width || image.rows > image.height)) {
    reports_.error(Code::BadSetting, detail->range, "the frames of this image are smaller than a pixel",
                   "`image.size` is the whole region in pixels, and `image.grid` its columns and rows");
  } else {
    open.scope->image = tree_.make(image);
  }
}

void Settings::name_image(Image& image, const GroupConstant& constant) {
  const Node* value = constant.value;
  if (!image.file.empty() || image.stock != StockImage::None) {
    reports_.error(Code::Duplicate, constant.range, "a particle block has one image",
                   "keep `image.file` or `image.stock`");
  } else if (constant.field == Field::ImageStock) {
    const auto stock = std::ranges::find(kStockImageNames, atoms_.name_of(value));
    image.stock = static_cast<StockImage>(stock - kStockImageNames.begin() + 1);
  } else if (value->kind != NodeKind::Literal || !has_type(value, TypeKind::Glyphs)) {
    reports_.error(Code::BadSetting, value->range, "`image.file` is a path in quotes",
                   has_type(value, TypeKind::Atom) ? "Mote's own images are set by `image.stock`"
                                                   : "as in \"smoke.png\"");
  } else if (const ParsedFile& namer = *facts(value).written_in; !namer.is_users()) {
    reports_.error(Code::BadSetting, value->range, "the library has no folder for images",
                   "use `image.stock`");
  } else if (!is_relative_name(value->text) || value->text.ends_with('/')) {
    reports_.error(Code::BadSetting, value->range,
                   "an image is a path from this file's folder, written with `/`", "as in \"art/smoke.png\"");
  } else {
    image.file = tree_.text(normal_path(path_beside(namer.path, value->text)));
  }
  image.range = value->range;
}

std::pair<int32_t, int32_t> Settings::whole_pair(const GroupConstant& constant, int32_t least, int32_t most) {
  const double x = number_in(constant.value, 0).value_or(-1);
  const double y = number_in(constant.value, 1).value_or(-1);
  const auto fits = [&](double number) {
    return number >= least && number <= most && number == std::floor(number);
  };
  if (fits(x) && fits(y)) return {static_cast<int32_t>(x), static_cast<int32_t>(y)};
  reports_.error(Code::BadSetting, constant.value->range,
                 join({"`", row(constant.field).name, "` must be two whole numbers from ",
                       std::to_string(least), " to ", std::to_string(most)}),
                 "write them out, as in `vec2(16, 16)`");
  return {least, least};
}

}  // namespace mote::lang
