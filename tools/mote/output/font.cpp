#include "output/font.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <map>
#include <unordered_map>
#include <vector>

#include "output/cell_glyphs.h"
#include "output/output_error.h"

#ifdef MOTE_HAS_FREETYPE
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#endif
#ifdef MOTE_HAS_FONTCONFIG
#include <fontconfig/fontconfig.h>
#endif

namespace mote::output {
namespace {

using Coverage = std::vector<uint8_t>;

#ifdef MOTE_HAS_FREETYPE

constexpr std::array kUsualFonts{
    "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf",
    "/usr/share/fonts/dejavu-sans-mono-fonts/DejaVuSansMono.ttf",
    "/usr/share/fonts/TTF/DejaVuSansMono.ttf",
    "/System/Library/Fonts/Menlo.ttc",
    "C:/Windows/Fonts/consola.ttf",
};

// The file of the system's best monospace font that has the glyph, or else of any that has it.
std::string system_font_with([[maybe_unused]] char32_t glyph) {
  std::string path;
#ifdef MOTE_HAS_FONTCONFIG
  using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
  const std::string name = fmt::format("monospace:outline=true:color=false:charset={:x}", uint32_t{glyph});
  const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(name.c_str())), FcPatternDestroy);
  if (!wanted) return path;
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  const Pattern found(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
  FcChar8* file = nullptr;
  if (found && FcPatternGetString(found.get(), FC_FILE, 0, &file) == FcResultMatch) {
    path = reinterpret_cast<const char*>(file);
  }
#endif
  return path;
}

// One main font, and others of the system for the glyphs that it lacks.
class Typefaces {
 public:
  explicit Typefaces(const std::string& path) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) throw OutputError("cannot start FreeType");
    library_.reset(library);
    main_ = path.empty() ? open_usual() : open(path);
    if (main_ != nullptr) return;
    if (!path.empty())
      throw OutputError(fmt::format("cannot read the font {}: it must be a TrueType or OpenType file", path));
    throw OutputError(
        "found no monospace font; install one (on Debian, fonts-dejavu-core), or name a file with --font or "
        "MOTE_FONT");
  }

  Coverage draw(char32_t glyph, int32_t width, int32_t height) {
    FT_Face face = face_with(glyph);
    if (FT_Load_Char(face, glyph, FT_LOAD_NO_SCALE) != 0 || face->glyph->format != FT_GLYPH_FORMAT_OUTLINE)
      return {};
    fit(face, width, height);
    Coverage coverage(static_cast<size_t>(width) * static_cast<size_t>(height));
    FT_Bitmap bitmap{};
    bitmap.rows = static_cast<unsigned>(height);
    bitmap.width = static_cast<unsigned>(width);
    bitmap.pitch = width;
    bitmap.buffer = coverage.data();
    bitmap.num_grays = 256;
    bitmap.pixel_mode = FT_PIXEL_MODE_GRAY;
    return FT_Outline_Get_Bitmap(library_.get(), &face->glyph->outline, &bitmap) == 0 ? coverage : Coverage();
  }

 private:
  // Null if it cannot be used. The library owns the faces.
  FT_Face open(const std::string& path) {
    const auto [entry, is_new] = faces_.try_emplace(path, nullptr);
    FT_Face face = nullptr;
    if (is_new && FT_New_Face(library_.get(), path.c_str(), 0, &face) == 0 && FT_IS_SCALABLE(face))
      entry->second = face;
    return entry->second;
  }

  FT_Face open_usual() {
    for (const char* path : kUsualFonts) {
      if (FT_Face face = open(path)) return face;
    }
    return open(system_font_with(U'@'));
  }

  FT_Face face_with(char32_t glyph) {
    if (FT_Get_Char_Index(main_, glyph) != 0) return main_;
    FT_Face other = open(system_font_with(glyph));
    return other != nullptr && FT_Get_Char_Index(other, glyph) != 0 ? other : main_;
  }

  // Moves the loaded outline, which is in the font's units, into a box of pixels, as large as its advance and
  // its ink allow. The stems are thickened a little, since light on dark looks thin.
  static void fit(FT_Face face, int32_t width, int32_t height) {
    constexpr FT_Pos kPixel = 64;
    constexpr double kLargestEm = 1.2;
    constexpr double kMiddleAboveBaseline = 0.32;
    FT_Outline& outline = face->glyph->outline;
    const double em = face->units_per_EM;
    const double thickening = em / 40;
    const double advance = std::max(static_cast<double>(face->glyph->advance.x), em / 2);
    const double ink_height = static_cast<double>(face->glyph->metrics.height) + thickening;
    const double scale = std::min({kLargestEm * height / em, width / advance, height / ink_height});
    const auto fixed = static_cast<FT_Fixed>(scale * kPixel * 0x10000);
    const FT_Matrix matrix{fixed, 0, 0, fixed};
    FT_Outline_Transform(&outline, &matrix);
    FT_Outline_Embolden(&outline, static_cast<FT_Pos>(thickening * scale * kPixel));

    FT_BBox ink{};
    FT_Outline_Get_CBox(&outline, &ink);
    const auto left = static_cast<FT_Pos>((width - (advance + thickening) * scale) / 2 * kPixel);
    const auto baseline =
        static_cast<FT_Pos>(std::lround(height / 2.0 - kMiddleAboveBaseline * em * scale)) * kPixel;
    FT_Outline_Translate(&outline, left, std::max(std::min(baseline, height * kPixel - ink.yMax), -ink.yMin));
  }

  std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{nullptr, FT_Done_FreeType};
  std::map<std::string, FT_Face> faces_;
  FT_Face main_ = nullptr;
};

#else

struct Typefaces {
  explicit Typefaces(const std::string&) {
    throw OutputError("this build of mote cannot draw letters, as it was made without FreeType");
  }
  static Coverage draw(char32_t, int32_t, int32_t) { return {}; }
};

#endif

}  // namespace

struct Font::State {
  static constexpr size_t kMostCachedBytes = size_t{32} << 20;

  std::string path;
  std::optional<Typefaces> typefaces;
  std::unordered_map<uint64_t, Coverage> cache;
  size_t cached_bytes = 0;

  Coverage draw(char32_t glyph, int32_t width, int32_t height) {
    if (std::optional<Coverage> drawn = draw_cell_glyph(glyph, width, height)) return std::move(*drawn);
    if (!typefaces) typefaces.emplace(path);
    return typefaces->draw(glyph, width, height);
  }
};

Font::Font(std::string path) : state_(std::make_unique<State>()) {
  const char* from_environment = std::getenv("MOTE_FONT");
  state_->path = path.empty() && from_environment != nullptr ? from_environment : std::move(path);
}

Font::~Font() = default;

const std::string& Font::named_path() const { return state_->path; }

std::span<const uint8_t> Font::coverage(char32_t glyph, int32_t width, int32_t height) {
  const uint64_t key =
      uint64_t{glyph} << 32 | static_cast<uint64_t>(width) << 16 | static_cast<uint64_t>(height);
  if (const auto found = state_->cache.find(key); found != state_->cache.end()) return found->second;
  if (state_->cached_bytes > State::kMostCachedBytes) {
    state_->cache.clear();
    state_->cached_bytes = 0;
  }
  Coverage drawn = state_->draw(glyph, width, height);
  state_->cached_bytes += drawn.size() + sizeof(Coverage);
  return state_->cache[key] = std::move(drawn);
}

}  // namespace mote::output
