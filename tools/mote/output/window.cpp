#include "output/window.h"

#include "output/output_error.h"

#ifdef MOTE_HAS_SDL2

#include <SDL.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "output/font.h"
#include "output/image.h"
#include "output/sdl_handles.h"
#include "output/window_input.h"
#include "output/world_renderer.h"

namespace mote::output {
namespace {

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

}  // namespace

struct Window::State {
  State(const std::string& title, int32_t width, int32_t height)
      : size{width, height},
        window(own(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                    height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
                   SDL_DestroyWindow)) {
    SDL_RenderSetLogicalSize(renderer.get(), width, height);
  }

  Video video;
  Cell size;
  Owned<SDL_Window> window;
  Owned<SDL_Renderer> renderer = own(SDL_CreateRenderer(window.get(), -1, 0), SDL_DestroyRenderer);
  Font font;
  WorldRenderer worlds{renderer.get(), size, font};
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
}

void Window::draw(mote_world* world, const View& view, std::span<const std::shared_ptr<const Image>> images) {
  state_->worlds.draw(world, view, images);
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
void Window::draw(mote_world*, const View&, std::span<const std::shared_ptr<const Image>>) {}
void Window::draw(std::span<const GridTile>, int32_t, Vec2) {}
void Window::present() {}

#endif

Window::~Window() = default;

}  // namespace mote::output
