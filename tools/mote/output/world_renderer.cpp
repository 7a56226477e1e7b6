#include "output/world_renderer.h"

#ifdef MOTE_HAS_SDL2

#include <algorithm>
#include <map>
#include <vector>

#include "output/sdl_handles.h"

namespace mote::output {
namespace {

static_assert(sizeof(mote_vertex) == sizeof(SDL_Vertex) &&
              offsetof(mote_vertex, color) == offsetof(SDL_Vertex, color) &&
              offsetof(mote_vertex, uv) == offsetof(SDL_Vertex, tex_coord));

// A texture that takes glyphs as they are first drawn.
class GlyphAtlas {
 public:
  GlyphAtlas(SDL_Renderer* renderer, Font& font)
      : font_(font),
        texture_(make_texture(renderer, kSide, kSide, Image(kSide, kSide, kTransparent).pixels())) {}

  SDL_Texture* texture() const { return texture_.get(); }

  // Only between frames, since the vertices of one refer to its tiles.
  void make_room() {
    if (tiles_.size() == kMostTiles) tiles_.clear();
  }

  void lend_to(mote_mesh& mesh) {
    mesh.glyphs = {kTilesASide, kTilesASide};
    mesh.user = this;
    mesh.tile_of_glyph = [](void* self, uint32_t glyph, bool narrow) {
      return static_cast<GlyphAtlas*>(self)->tile_of(glyph, narrow ? kTileSide / 2 : kTileSide);
    };
  }

 private:
  static constexpr int32_t kTileSide = 32;
  static constexpr int32_t kTilesASide = 32;
  static constexpr int32_t kSide = kTileSide * kTilesASide;
  static constexpr size_t kMostTiles = size_t{kTilesASide} * kTilesASide;

  // A narrow glyph is stretched over its tile, and squeezed again when it is drawn.
  int32_t tile_of(char32_t glyph, int32_t width) {
    if (const auto found = tiles_.find({glyph, width}); found != tiles_.end()) return found->second;
    if (tiles_.size() == kMostTiles) return -1;
    const auto tile = static_cast<int32_t>(tiles_.size());
    const std::span<const uint8_t> coverage = font_.coverage(glyph, width, kTileSide);
    std::vector<Rgba> pixels(size_t{kTileSide} * kTileSide, {0, 0, 0, 0});
    for (size_t i = 0; !coverage.empty() && i < pixels.size(); ++i) {
      const uint8_t cover = coverage[i * coverage.size() / pixels.size()];
      pixels[i] = {cover, cover, cover, cover};
    }
    upload(texture(), {tile % kTilesASide * kTileSide, tile / kTilesASide * kTileSide, kTileSide, kTileSide},
           pixels);
    return tiles_[{glyph, width}] = tile;
  }

  Font& font_;
  Owned<SDL_Texture> texture_;
  std::map<std::pair<char32_t, int32_t>, int32_t> tiles_;
};

// Memory for a mesh, which grows until the world fits.
class MeshStore {
 public:
  std::span<const mote_batch> fill(mote_world* world, const View& view, Cell screen, GlyphAtlas& glyphs) {
    for (size_t room = std::max(vertices_.size(), kFirstVertices);; room *= 2) {
      vertices_.resize(room);
      indices_.resize(room / 2 * 3);
      batches_.resize(room / 16);
      mote_mesh mesh{.size = sizeof mesh,
                     .vertices = vertices_.data(),
                     .indices = indices_.data(),
                     .vertex_room = static_cast<uint32_t>(vertices_.size()),
                     .index_room = static_cast<uint32_t>(indices_.size()),
                     .run_room = static_cast<uint32_t>(batches_.size()),
                     .camera = to_c(view.camera),
                     .scale = to_c(view.scale),
                     .screen = {static_cast<float>(screen.x), static_cast<float>(screen.y)},
                     .batches = batches_.data()};
      glyphs.lend_to(mesh);
      if (mote_draw_vertices(world, &mesh) != MOTE_OK) throw OutputError(mote_error(world));
      if (mesh.dropped == 0 || room >= kMostVertices) return std::span(batches_).first(mesh.run_count);
    }
  }

  void draw(SDL_Renderer* renderer, SDL_Texture* texture, const mote_batch& batch) {
    // SDL checks every vertex that it is given, so it gets only this batch's.
    const std::span<int32_t> indices = std::span(indices_).subspan(batch.first_index, batch.index_count);
    for (int32_t& index : indices) index -= static_cast<int32_t>(batch.first_vertex);
    SDL_RenderGeometry(
        renderer, texture, reinterpret_cast<const SDL_Vertex*>(vertices_.data() + batch.first_vertex),
        static_cast<int>(batch.vertex_count), indices.data(), static_cast<int>(indices.size()));
  }

 private:
  static constexpr size_t kFirstVertices = size_t{1} << 14;
  static constexpr size_t kMostVertices = size_t{1} << 23;

  std::vector<mote_vertex> vertices_;
  std::vector<int32_t> indices_;
  std::vector<mote_batch> batches_;
};

SDL_BlendMode blend_mode(int blend) {
  const SDL_BlendFactor source =
      blend == MOTE_BLEND_MULTIPLY ? SDL_BLENDFACTOR_DST_COLOR : SDL_BLENDFACTOR_ONE;
  const SDL_BlendFactor under =
      blend == MOTE_BLEND_SCREEN ? SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR : SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
  return SDL_ComposeCustomBlendMode(source, under, SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ZERO,
                                    SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_ADD);
}

Image premultiplied(Image image) {
  for (Rgba& pixel : image.pixels()) pixel = mixed({0, 0, 0, 0}, {pixel.r, pixel.g, pixel.b}, pixel.a);
  return image;
}

std::shared_ptr<const Image> stock_image() {
  auto image = std::make_shared<Image>(MOTE_STOCK_SIDE, MOTE_STOCK_SIDE);
  mote_make_stock_texture(reinterpret_cast<mote_rgba*>(image->pixels().data()));
  return image;
}

}  // namespace

class WorldRenderer::State {
 public:
  State(SDL_Renderer* renderer, Cell size, Font& font) : renderer_(renderer), size_(size), font_(font) {}

  // SDL's software renderer knows no blend of premultiplied colours.
  bool can_blend() const {
    return SDL_SetTextureBlendMode(glyphs_.texture(), blend_mode(MOTE_BLEND_SCREEN)) == 0;
  }

  void draw_batches(mote_world* world, const View& view,
                    std::span<const std::shared_ptr<const Image>> images) {
    glyphs_.make_room();
    std::erase_if(textures_, [&](const auto& entry) {
      return entry.first.first != stock_ && std::ranges::count(images, entry.first.first) == 0;
    });
    for (const mote_batch& batch : mesh_.fill(world, view, size_, glyphs_)) {
      SDL_Texture* texture =
          batch.texture == MOTE_TEXTURE_GLYPHS
              ? glyphs_.texture()
              : texture_of(batch.texture == MOTE_TEXTURE_IMAGE ? images[batch.image] : stock_,
                           batch.pixel_art);
      SDL_SetTextureBlendMode(texture, blend_mode(batch.blend));
      mesh_.draw(renderer_, texture, batch);
    }
  }

  void draw_pixels(mote_world* world, const View& view) {
    Image image(size_.x, size_.y);
    draw_world(world, view, image, font_);
    const Owned<SDL_Texture> texture = make_texture(renderer_, size_.x, size_.y, image.pixels());
    SDL_RenderCopy(renderer_, texture.get(), nullptr, nullptr);
  }

 private:
  // One for each filter, as SDL applies a change of filter to drawing that is still queued.
  SDL_Texture* texture_of(const std::shared_ptr<const Image>& image, bool pixel_art) {
    if (const auto found = textures_.find({image, pixel_art}); found != textures_.end())
      return found->second.get();
    const Image ready = image == stock_ ? *image : premultiplied(*image);
    Owned<SDL_Texture> texture = make_texture(renderer_, ready.width(), ready.height(), ready.pixels());
    SDL_SetTextureScaleMode(texture.get(), pixel_art ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
    return textures_.emplace(std::pair(image, pixel_art), std::move(texture)).first->second.get();
  }

  SDL_Renderer* renderer_;
  Cell size_;
  Font& font_;
  GlyphAtlas glyphs_{renderer_, font_};
  std::shared_ptr<const Image> stock_ = stock_image();
  std::map<std::pair<std::shared_ptr<const Image>, bool>, Owned<SDL_Texture>> textures_;
  MeshStore mesh_;
};

WorldRenderer::WorldRenderer(SDL_Renderer* renderer, Cell size, Font& font)
    : state_(std::make_unique<State>(renderer, size, font)) {}

WorldRenderer::~WorldRenderer() = default;

void WorldRenderer::draw(mote_world* world, const View& view,
                         std::span<const std::shared_ptr<const Image>> images) {
  state_->can_blend() ? state_->draw_batches(world, view, images) : state_->draw_pixels(world, view);
}

}  // namespace mote::output

#endif
