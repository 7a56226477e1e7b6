#pragma once

#include <SDL.h>

#include <memory>
#include <span>
#include <string>

#include "output/output_error.h"
#include "picture.h"

namespace mote::output {

template <class Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

template <class Handle>
Owned<Handle> own(Handle* handle, void (*destroy)(Handle*)) {
  if (handle == nullptr) throw OutputError(std::string("cannot open a window: ") + SDL_GetError());
  return {handle, destroy};
}

inline void upload(SDL_Texture* texture, const SDL_Rect& area, std::span<const Rgba> pixels) {
  SDL_UpdateTexture(texture, &area, pixels.data(), area.w * static_cast<int>(sizeof(Rgba)));
}

inline Owned<SDL_Texture> make_texture(SDL_Renderer* renderer, int32_t width, int32_t height,
                                       std::span<const Rgba> pixels) {
  auto texture =
      own(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height),
          SDL_DestroyTexture);
  upload(texture.get(), {0, 0, width, height}, pixels);
  return texture;
}

}  // namespace mote::output
