#include "output/window.h"

#include "output/output_error.h"

#ifdef MOTE_HAS_SDL2

#include <SDL.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <vector>

#include "output/font.h"
#include "output/image.h"
#include "output/window_input.h"

namespace mote::output {
namespace {

static_assert(sizeof(mote_vertex) == sizeof(SDL_Vertex) &&
              offsetof(mote_vertex, color) == offsetof(SDL_Vertex, color) &&
              offsetof(mote_vertex, uv) == offsetof(SDL_Vertex, tex_coord));

template <class Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

template <class Handle>
Owned<Handle> own(Handle* handle, void (*destroy)(Handle*)) {
  if (handle == nullptr) throw OutputError(std::string("cannot open a window: ") + SDL_GetError());
  return {handle, destroy};
}

// Asked first, since Wayland's library complains on stderr when SDL looks for a display in vain.
bool may_have_display() {
#ifdef __linux__
  return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"},
                             [](const char* name) { return std::getenv(name) != nullptr; });
#else
  return true;
#endif
}

struct Video {
  Video() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    const bool started = may_have_display() && SDL_Init(SDL_INIT_VIDEO) == 0;
    const std::string_view driver = started ? SDL_GetCurrentVideoDriver() : "";
    // With no display, SDL falls back on a window that nobody can see.
    if (!started ||
        ((driver == "offscreen" || driver == "dummy") && std::getenv("SDL_VIDEODRIVER") == nullptr)) {
      SDL_Quit();
      throw OutputError(
          "cannot open a window, as there is no display; leave out --window to play in the terminal");
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
  }
  ~Video() { SDL_Quit(); }
  Video(const Video&) = delete;
  Video& operator=(const Video&) = delete;
};

void upload(SDL_Texture* texture, const SDL_Rect& area, std::span<const Rgba> pixels) {
  SDL_UpdateTexture(texture, &area, pixels.data(), area.w * static_cast<int>(sizeof(Rgba)));
}

Owned<SDL_Texture> make_texture(SDL_Renderer* renderer, int32_t width, int32_t height,
                                std::span<const Rgba> pixels) {
  auto texture =
      own(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height),
          SDL_DestroyTexture);
  upload(texture.get(), {0, 0, width, height}, pixels);
  return texture;
}

// A texture that takes glyphs as they are first drawn.
class GlyphAtlas {
 public:
  GlyphAtlas(SDL_Renderer* renderer, Font& font)
      : font_(font),
        texture_(make_texture(renderer, kSide, kSide, Image(kSide, kSide, 0xffffff00).pixels())) {}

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
    std::vector<Rgba> pixels(size_t{kTileSide} * kTileSide, {255, 255, 255, 0});
    for (size_t i = 0; !coverage.empty() && i < pixels.size(); ++i)
      pixels[i].a = coverage[i * coverage.size() / pixels.size()];
    upload(texture(), {tile % kTilesASide * kTileSide, tile / kTilesASide * kTileSide, kTileSide, kTileSide},
           pixels);
    return tiles_[{glyph, width}] = tile;
  }

  Font& font_;
  Owned<SDL_Texture> texture_;
  std::map<std::pair<char32_t, int32_t>, int32_t> tiles_;
};

// Memory for a mesh, which grows until the scene fits.
class MeshStore {
 public:
  std::span<const mote_run> fill(mote_world* world, const View& view, Vec2 screen, GlyphAtlas& glyphs) {
    for (size_t room = std::max(vertices_.size(), kFirstVertices);; room *= 2) {
      vertices_.resize(room);
      indices_.resize(room / 2 * 3);
      runs_.resize(room / 16);
      mote_mesh mesh{.size = sizeof mesh,
                     .vertices = vertices_.data(),
                     .indices = indices_.data(),
                     .runs = runs_.data(),
                     .vertex_room = static_cast<uint32_t>(vertices_.size()),
                     .index_room = static_cast<uint32_t>(indices_.size()),
                     .run_room = static_cast<uint32_t>(runs_.size()),
                     .camera = to_c(view.camera),
                     .scale = to_c(view.scale),
                     .screen = to_c(screen)};
      glyphs.lend_to(mesh);
      if (mote_draw_vertices(world, &mesh) != MOTE_OK) throw OutputError(mote_error(world));
      if (mesh.dropped == 0 || room >= kMostVertices) return std::span(runs_).first(mesh.run_count);
    }
  }

  void draw(SDL_Renderer* renderer, SDL_Texture* texture, const mote_run& run) {
    // SDL checks every vertex that it is given, so it gets only this run's, which follow each other.
    const std::span<int32_t> indices = std::span(indices_).subspan(run.first_index, run.index_count);
    const int32_t first = indices.front();
    for (int32_t& index : indices) index -= first;
    SDL_SetTextureBlendMode(texture, run.blend == MOTE_BLEND_ADD ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
    SDL_RenderGeometry(renderer, texture, reinterpret_cast<const SDL_Vertex*>(vertices_.data() + first),
                       indices.back() + 1, indices.data(), static_cast<int>(indices.size()));
  }

 private:
  static constexpr size_t kFirstVertices = size_t{1} << 14;
  static constexpr size_t kMostVertices = size_t{1} << 23;

  std::vector<mote_vertex> vertices_;
  std::vector<int32_t> indices_;
  std::vector<mote_run> runs_;
};

}  // namespace

struct Window::State {
  State(const std::string& title, int32_t width, int32_t height)
      : size{static_cast<float>(width), static_cast<float>(height)},
        window(own(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                    height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
                   SDL_DestroyWindow)) {
    SDL_RenderSetLogicalSize(renderer.get(), width, height);
  }

  Video video;
  Vec2 size;
  Owned<SDL_Window> window;
  Owned<SDL_Renderer> renderer = own(SDL_CreateRenderer(window.get(), -1, 0), SDL_DestroyRenderer);
  Owned<SDL_Texture> shapes = make_texture(
      renderer.get(), MOTE_SHAPES_SIDE, MOTE_SHAPES_SIDE,
      {reinterpret_cast<const Rgba*>(mote_shapes_texture()), size_t{MOTE_SHAPES_SIDE} * MOTE_SHAPES_SIDE});
  Font font;
  GlyphAtlas glyphs{renderer.get(), font};
  MeshStore mesh;
  WindowInput input;
};

Window::Window(const std::string& title, int32_t width, int32_t height)
    : state_(std::make_unique<State>(title, width, height)) {}

std::optional<WindowEvent> Window::poll() { return state_->input.poll(); }

void Window::set_title(const std::string& title) { SDL_SetWindowTitle(state_->window.get(), title.c_str()); }

void Window::clear(Color color) {
  const Rgba bytes = to_bytes(color);
  SDL_SetRenderDrawColor(state_->renderer.get(), bytes.r, bytes.g, bytes.b, 255);
  SDL_RenderClear(state_->renderer.get());
  state_->glyphs.make_room();
}

void Window::draw(mote_world* world, const View& view) {
  for (const mote_run& run : state_->mesh.fill(world, view, state_->size, state_->glyphs)) {
    SDL_Texture* texture =
        run.texture == MOTE_TEXTURE_GLYPHS ? state_->glyphs.texture() : state_->shapes.get();
    state_->mesh.draw(state_->renderer.get(), texture, run);
  }
}

void Window::draw(std::span<const GridTile> tiles, int32_t columns, Vec2 cell_size) {
  if (columns <= 0 || std::ssize(tiles) < columns) return;
  const auto rows = static_cast<int32_t>(std::ssize(tiles) / columns);
  const auto side = [](float pixels) {
    return std::clamp(to_int32(std::ceil(pixels)), 1, GlyphSource::kMostSide);
  };
  const Image image = image_of_tiles({tiles, columns}, {0, 0, columns, rows},
                                     {side(cell_size.x), side(cell_size.y)}, state_->font);
  const auto texture = make_texture(state_->renderer.get(), image.width(), image.height(), image.pixels());
  SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
  const SDL_FRect area{0, 0, static_cast<float>(columns) * cell_size.x,
                       static_cast<float>(rows) * cell_size.y};
  SDL_RenderCopyF(state_->renderer.get(), texture.get(), nullptr, &area);
}

void Window::present() { SDL_RenderPresent(state_->renderer.get()); }

#else

namespace mote::output {

struct Window::State {};

Window::Window(const std::string&, int32_t, int32_t) {
  throw OutputError("this build of mote cannot open a window, as it was made without SDL2");
}

// No window can exist to call these on.
std::optional<WindowEvent> Window::poll() { return std::nullopt; }
void Window::set_title(const std::string&) {}
void Window::clear(Color) {}
void Window::draw(mote_world*, const View&) {}
void Window::draw(std::span<const GridTile>, int32_t, Vec2) {}
void Window::present() {}

#endif

Window::~Window() = default;

}  // namespace mote::output
