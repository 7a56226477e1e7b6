#include "api/c/drawing.h"
#include "api/c/values.h"

using namespace mote;
using namespace mote::api;

static_assert(MOTE_MOST_IMAGE_SIDE == draw::kMostTextureSide);

const mote_image* mote_image_at(mote_world* world, size_t index) {
  return look(world, [&]() -> const mote_image* {
    const sim::World& shown = world->shown().world();
    for (uint32_t number = 0; number < shown.image_count(); ++number) {
      const kernel::Image* wanted = shown.image(number).image;
      if (wanted == nullptr || index-- > 0) continue;
      mote_image& answer = world->drawing.image;
      answer = {sizeof answer, c_text(wanted->file)};
      if (const draw::HostImage* given = world->drawing.images.find(wanted->file))
        answer = {sizeof answer, answer.path, given->width, given->height, nullptr, given->tag};
      return &answer;
    }
    return nullptr;
  });
}

mote_result mote_set_image(mote_world* world, const mote_image* image) {
  return enter(world, Does::Look, [&]() -> mote_result {
    mote_image given{};
    if (const mote_result refusal = read_struct(*world, image, "image", given)) return refusal;
    if (given.path == nullptr) return fail_on_null(*world, "image->path");
    if (given.width == 0 && given.height == 0) {
      world->drawing.images.forget(given.path);
      return MOTE_OK;
    }
    if (std::min(given.width, given.height) < 1 || std::max(given.width, given.height) > MOTE_MOST_IMAGE_SIDE)
      return world->fail(MOTE_BAD_ARGUMENT, "the image ", Quoted{given.path},
                         " must be from 1 to 8,192 pixels a side");
    const size_t count =
        given.pixels != nullptr ? static_cast<size_t>(given.width) * static_cast<size_t>(given.height) : 0;
    world->drawing.images.set(given.path, given.width, given.height,
                              {reinterpret_cast<const draw::Rgba*>(given.pixels), count}, given.tag);
    return MOTE_OK;
  });
}

mote_result mote_read_image(mote_world* world, const char* path, const void** bytes, size_t* count) {
  if (count != nullptr) *count = 0;
  return enter(world, Does::Look, [&]() -> mote_result {
    if (path == nullptr || bytes == nullptr || count == nullptr)
      return fail_on_null(*world, path == nullptr ? "path" : bytes == nullptr ? "bytes" : "count");
    const std::vector<std::string> roots(world->import_roots.begin(), world->import_roots.end());
    std::string why_not;
    const std::optional<std::string> file =
        world->engine.read_image(world->shown().world(), path, roots, why_not);
    if (!file)
      return world->fail(MOTE_FILE_ERROR, "cannot read the image ", Quoted{path}, ": ", printable(why_not));
    world->drawing.image_file.assign(*file);
    *bytes = world->drawing.image_file.data();
    *count = file->size();
    return MOTE_OK;
  });
}
