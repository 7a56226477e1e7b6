#include "importers/sprites.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/utf8.h"
#include "importers/names.h"

namespace mote::importers {

namespace {

// For all the images of one import, read and made.
constexpr size_t kMostPixelsInAll = size_t{64} << 20U;
constexpr size_t kMostBytesInAll = size_t{128} << 20U;
constexpr int kMostNamesTried = 1000;

constexpr const char* kImageHint = "put a PNG of that name beside this file. Without one, a glow stands in";

// Whether it can stand between quotes as it is, and be a file on any system.
bool is_plain_png_name(const std::string& name) {
  return extension_of(name) == ".png" && name[0] != '.' && name[0] != '-' && printable(name) == name &&
         name.find_first_of("\"#{}<>|?*") == std::string::npos;
}

Extent extent_of(const Bitmap& bitmap) {
  return {static_cast<double>(bitmap.width), static_cast<double>(bitmap.height)};
}

void paste(const Bitmap& from, Bitmap& to, size_t left, size_t top) {
  for (size_t y = 0; y < from.height; ++y)
    std::copy_n(&from.rgba[4 * y * from.width], 4 * from.width, &to.rgba[4 * ((top + y) * to.width + left)]);
}

}  // namespace

void Sprite::write_into(Block& birth) const {
  birth.add(file.empty() ? "shape = :glow" : "image.file = \"" + file + "\"");
  if (frames.size() > 1)
    birth.set("image.grid", vec2(whole(static_cast<double>(columns)), whole(static_cast<double>(rows))));
}

Sprite Sprites::beside_or_embedded(const ImagePath& image, std::string_view embedded, Place embedded_at) {
  if (trimmed(embedded).empty()) return frames({image}, false);
  const std::string name = base_name(image.path);
  try {
    if (const Found* found = look_beside(name)) return unchanged(*found);
  } catch (const BadImage& fault) {
    report_.warn(image.place, "the image " + quoted(name) + " " + fault.what(), "the embedded one is used");
  }
  try {
    return unchanged(decoded({}, unpack_embedded(embedded)));
  } catch (const BadImage& fault) {
    report_.warn(embedded_at, "the embedded image " + (name.empty() ? "" : quoted(name) + " ") + fault.what(),
                 kImageHint);
    return {};
  }
}

Sprite Sprites::frames(const std::vector<ImagePath>& images, bool premultiplied) {
  std::vector<const Found*> found;
  for (const ImagePath& image : images) {
    if (const Found* one = find_or_warn(image)) found.push_back(one);
  }
  if (found.empty()) return {};
  const auto [entry, is_new] = grids_.try_emplace({found, premultiplied});
  if (!is_new) return entry->second;
  try {
    const bool as_it_is = found.size() == 1 && !(premultiplied && looks_premultiplied(found[0]->bitmap));
    entry->second = as_it_is ? unchanged(*found[0]) : grid_of(found, premultiplied);
  } catch (const BadImage& fault) {
    report_.warn(images[0].place, "the sheet of these images " + std::string(fault.what()),
                 "use fewer or smaller ones. A glow stands in");
  }
  return entry->second;
}

// A game that packs an atlas goes by the name alone, so a PNG serves for a path with any extension.
const Sprites::Found* Sprites::find_or_warn(const ImagePath& image) {
  const std::string name = base_name(image.path);
  if (name.empty()) {
    report_.warn(image.place, "no image is named", "a glow stands in");
    return nullptr;
  }
  const bool is_known = beside_.contains(name);
  std::string fault = "is not beside this file";
  for (const std::string& candidate : {name, std::string(without_extension(name)) + ".png"}) {
    try {
      if (const Found* found = look_beside(candidate)) return found;
    } catch (const BadImage& bad) {
      fault = bad.what();
    }
  }
  if (!is_known) report_.warn(image.place, "the image " + quoted(name) + " " + fault, kImageHint);
  return nullptr;
}

const Sprites::Found* Sprites::look_beside(const std::string& name) {
  const auto [entry, is_new] = beside_.try_emplace(name);
  if (is_new && request_.read_image && !name.empty()) {
    if (std::optional<std::string> bytes = request_.read_image(name))
      entry->second = decoded(name, std::move(*bytes));
  }
  return entry->second ? &*entry->second : nullptr;
}

Sprites::Found Sprites::decoded(std::string name, std::string bytes) {
  if (bytes.size() > kMostImageBytes) throw BadImage("is larger than 32 MiB");
  bytes_ += bytes.size();
  if (bytes_ > kMostBytesInAll) report_.refuse({}, "its images come to more than 128 MiB");
  Bitmap bitmap = decode_image(bytes);
  count_pixels(bitmap);
  return {std::move(name), std::move(bytes), std::move(bitmap)};
}

void Sprites::count_pixels(const Bitmap& bitmap) {
  pixels_ += bitmap.width * bitmap.height;
  if (pixels_ > kMostPixelsInAll) report_.refuse({}, "its images come to more than 64 megapixels");
}

Sprite Sprites::unchanged(const Found& found) {
  const bool stays = is_png(found.bytes) && is_plain_png_name(found.name);
  const std::string file = add_image(stays ? found.name : effect_name_ + ".png",
                                     is_png(found.bytes) ? found.bytes : encode_png(found.bitmap));
  return {.file = file, .cell = extent_of(found.bitmap), .frames = {extent_of(found.bitmap)}};
}

Sprite Sprites::grid_of(const std::vector<const Found*>& found, bool premultiplied) {
  Sprite sprite{.frames = {}};
  size_t width = 0;
  size_t height = 0;
  for (const Found* frame : found) {
    width = std::max(width, frame->bitmap.width);
    height = std::max(height, frame->bitmap.height);
    sprite.frames.push_back(extent_of(frame->bitmap));
  }
  constexpr size_t kMostInOneRow = 8;
  sprite.columns = std::min(found.size(), kMostInOneRow);
  while (sprite.columns * sprite.columns < found.size()) ++sprite.columns;
  sprite.rows = (found.size() + sprite.columns - 1) / sprite.columns;
  sprite.cell = {static_cast<double>(width), static_cast<double>(height)};

  Bitmap sheet(width * sprite.columns, height * sprite.rows);
  count_pixels(sheet);
  for (size_t i = 0; i < found.size(); ++i) {
    const Bitmap& frame = found[i]->bitmap;
    paste(frame, sheet, i % sprite.columns * width + (width - frame.width) / 2,
          i / sprite.columns * height + (height - frame.height) / 2);
  }
  if (premultiplied && looks_premultiplied(sheet)) divide_by_alpha(sheet);
  sprite.file = add_image(effect_name_ + (found.size() > 1 ? "_frames.png" : ".png"), encode_png(sheet));
  return sprite;
}

// A name is not taken from another image, of this import or beside the file, even if only its case differs.
std::string Sprites::add_image(const std::string& wanted_name, const std::string& png) {
  const auto same = std::ranges::find(images_, png, &Image::bytes);
  if (same != images_.end()) return same->name;
  const auto is_free = [&](const std::string& name) {
    return std::ranges::none_of(
        images_, [&](const Image& image) { return lower_case(image.name) == lower_case(name); });
  };
  const std::string stem(without_extension(wanted_name));
  for (int number = 1; number <= kMostNamesTried; ++number) {
    const std::string name = number == 1 ? wanted_name : stem + "_" + std::to_string(number) + ".png";
    if (!is_free(name)) continue;
    if (request_.read_image && request_.read_image(name).value_or(png) != png) continue;
    const std::string chosen = request_.choose_image_name ? request_.choose_image_name(name, png) : name;
    const bool serves = chosen == base_name(chosen) && is_plain_png_name(chosen) && is_free(chosen);
    images_.push_back({serves ? chosen : name, png});
    return images_.back().name;
  }
  throw BadImage("has no free name");
}

}  // namespace mote::importers
