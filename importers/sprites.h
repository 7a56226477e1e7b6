// Finds the images that a file names, and makes the PNGs that the source will.
#pragma once

#include <map>
#include <optional>

#include "importers/bitmap.h"
#include "importers/import.h"
#include "importers/report.h"
#include "importers/source.h"

namespace mote::importers {

struct ImagePath {
  std::string path;
  Place place;
};

struct Extent {
  double width = 1;
  double height = 1;
};

struct Sprite {
  std::string file;  // Empty if there is no image, and a glow stands in.
  size_t columns = 1;
  size_t rows = 1;
  Extent cell;
  std::vector<Extent> frames{1};  // Each is in the middle of its cell.

  void write_into(Block& birth) const;
};

class Sprites {
 public:
  Sprites(const Request& request, std::string effect_name, Report& report)
      : request_(request), effect_name_(std::move(effect_name)), report_(report) {}

  // The file beside the imported one, or else the image that is `embedded` in that, as base64.
  Sprite beside_or_embedded(const ImagePath& image, std::string_view embedded, Place embedded_at);
  // Several become one image, a grid of frames. `premultiplied` says that the files may be.
  Sprite frames(const std::vector<ImagePath>& images, bool premultiplied);

  std::vector<Image> take_images() { return std::move(images_); }

 private:
  struct Found {
    std::string name;  // Empty if it is embedded.
    std::string bytes;
    Bitmap bitmap;
  };

  // Null if there is no such file. Throws BadImage.
  const Found* look_beside(const std::string& name);
  const Found* find_or_warn(const ImagePath& image);
  Found decoded(std::string name, std::string bytes);
  void count_pixels(const Bitmap& bitmap);
  Sprite unchanged(const Found& found);
  Sprite grid_of(const std::vector<const Found*>& found, bool premultiplied);
  // Returns the name that it got.
  std::string add_image(const std::string& wanted_name, const std::string& png);

  const Request& request_;
  std::string effect_name_;
  Report& report_;
  std::map<std::string, std::optional<Found>> beside_;
  std::map<std::pair<std::vector<const Found*>, bool>, Sprite> grids_;
  std::vector<Image> images_;
  size_t pixels_ = 0;
  size_t bytes_ = 0;
};

}  // namespace mote::importers
