// `fireball` of src/api/frozen/library/explosions.mote.
#include <string_view>

#include "draw/blend.h"
#include "kernel/one_lane.h"
#include "peers/plain_system.h"

namespace mote::bench::MOTE_PEER_SET {
namespace {

size_t place_of(Cell cell) {
  return static_cast<size_t>(cell.y) * Hall::kWidth + static_cast<size_t>(cell.x);
}

// The last cell of the line before a wall. Where it runs between two cells, it takes whichever is open.
// The hall's own walls keep it on the map, and no two of them touch only at a corner.
Cell last_open(const uint8_t* walls, Cell from, Cell to) {
  const Cell span{std::abs(to.x - from.x), std::abs(to.y - from.y)};
  const Cell across{to.x < from.x ? -1 : 1, 0};
  const Cell down{0, to.y < from.y ? -1 : 1};
  const Cell forward = span.y > span.x ? down : across;
  const Cell aside = span.y > span.x ? across : down;
  const int steps = std::max(span.x, span.y);
  const int drift = std::min(span.x, span.y);
  Cell open = from;
  Cell at = from;
  for (int step = 0, rest = steps; step < steps; ++step) {
    at = {at.x + forward.x, at.y + forward.y};
    const Cell straight = at;
    rest += 2 * drift;
    if (rest >= 2 * steps) {
      rest -= 2 * steps;
      at = {at.x + aside.x, at.y + aside.y};
    }
    const Cell next = rest == 0 && walls[place_of(at)] != 0 ? straight : at;
    if (walls[place_of(next)] != 0) break;
    open = next;
  }
  return open;
}

struct CellCanvas {
  CellCanvas(Picture& picture, float /*behind*/)
      : tiles(picture.tiles.data()), walls(hall().walls.data()), sight(hall().sight.data()) {}

  void paint(size_t place, char32_t glyph, Color fg, Color bg, float bg_mix) const {
    if (walls[place] != 0 || sight[place] == 0) return;
    mote_tile& tile = tiles[place];
    const draw::Word ground = draw::blended(std::bit_cast<draw::Word>(tile.bg), draw::word_of(bg),
                                            static_cast<uint32_t>(nearest(255 * bg_mix)), draw::Blend::Alpha);
    tile = {glyph, std::bit_cast<mote_rgba>(draw::word_of(fg)), std::bit_cast<mote_rgba>(ground)};
  }

  mote_tile* tiles;
  const uint8_t* walls;
  const uint8_t* sight;
};

class Fireball {
 public:
  static constexpr int kTickRate = 20;
  struct Palette {
    Heat heat{0xff7818ff};
  };

  void start(Vec2 origin, Vec2 target) {
    origin_ = origin;
    target_ = target;
    age_ = -1;
  }

  [[gnu::flatten]] void tick(Dice& dice) {
    if (++age_ == 0) spawn(dice);
    const auto age = static_cast<float>(age_);
    auto kept = flames_.begin();
    for (Flame flame : flames_) {
      if (age_ >= flame.lifetime) continue;
      if (age_ >= flame.shows_at) {
        flame.burnt =
            static_cast<float>(age_ - flame.shows_at) / static_cast<float>(flame.lifetime - flame.shows_at);
        const float noise = kernel::one_lane::Noise(static_cast<float>(flame.cell.x) * 0.45F,
                                                    static_cast<float>(flame.cell.y) * 0.45F + age * 0.2F);
        flame.cooled = flame.burnt * (1.5F + 0.9F * noise);
        flame.glyph = flame.cooled < 0.85F ? ramp(U" #%&*^^'", flame.cooled)
                      : flame.smoulders    ? ramp(U"∙·", dice.between(0, 1))
                                           : ramp(U"░░░ ", flame.burnt);
      }
      *kept++ = flame;
    }
    flames_.erase(kept, flames_.end());
  }

  void draw(const Palette& palette, const CellCanvas& canvas) const {
    for (const Flame& flame : flames_) {
      if (age_ < flame.shows_at) continue;
      const float cooled = flame.cooled;
      const float ash = 1.3F - flame.burnt;
      const Color fg = cooled < 0.85F || flame.smoulders ? palette.heat(0.5F * cooled)
                                                         : color_of(0x80 * ash, 0x70 * ash, 0x70 * ash);
      const float gone = unit(cooled - 0.3F);
      canvas.paint(place_of(flame.cell), flame.glyph, fg, palette.heat(0.1F + cooled + 0.12F * arch(cooled)),
                   1 - gone * gone * (3 - 2 * gone));
    }
  }

  size_t particles() const { return flames_.size(); }
  bool is_playing() const { return !flames_.empty(); }

 private:
  static constexpr int kRadius = 5;

  struct Flame {
    Cell cell;
    int shows_at;  // Never, if it is outside the circle or behind a wall.
    int lifetime;
    bool smoulders;
    float burnt = 0;
    float cooled = 0;
    char32_t glyph = 0;
  };

  static char32_t ramp(std::u32string_view glyphs, float t) {
    return glyphs[static_cast<size_t>(static_cast<int>(t * static_cast<float>(glyphs.size())))];
  }

  // The middle of the blast: the target, or where the way there leaves its last open cell.
  Vec2 centre_in(Cell cell) const {
    const Vec2 middle{static_cast<float>(cell.x), static_cast<float>(cell.y)};
    if (middle == target_) return target_;
    const auto leaves = [](float from, float to, float in) {
      return in == to || from == to ? 1 : (in + (to > in ? 0.5F : -0.5F) - from) / (to - from);
    };
    const float time =
        unit(std::min(leaves(origin_.x, target_.x, middle.x), leaves(origin_.y, target_.y, middle.y)));
    const Vec2 spot = origin_ + (target_ - origin_) * time;
    return {std::clamp(spot.x, middle.x - 0.49F, middle.x + 0.49F),
            std::clamp(spot.y, middle.y - 0.49F, middle.y + 0.49F)};
  }

  void spawn(Dice& dice) {
    const uint8_t* walls = hall().walls.data();
    const Cell middle =
        last_open(walls, {nearest(origin_.x), nearest(origin_.y)}, {nearest(target_.x), nearest(target_.y)});
    const Vec2 centre = centre_in(middle);
    for (int y = middle.y - kRadius; y <= middle.y + kRadius; ++y) {
      for (int x = middle.x - kRadius; x <= middle.x + kRadius; ++x) {
        const Cell cell{x, y};
        const int squared = (x - middle.x) * (x - middle.x) + (y - middle.y) * (y - middle.y);
        const bool inside = squared <= kRadius * (kRadius + 1) && last_open(walls, middle, cell) == cell;
        const Vec2 out = Vec2{static_cast<float>(x), static_cast<float>(y)} - centre;
        const auto wait =
            static_cast<int>(std::sqrt(out.x * out.x + out.y * out.y) * 1.2F + dice.between(0, 1));
        flames_.push_back(
            {cell, inside ? wait : INT32_MAX, wait + dice.whole(19, 25), dice.between(0, 1) < 0.2F});
      }
    }
  }

  Vec2 origin_;
  Vec2 target_;
  int age_ = 0;
  std::vector<Flame> flames_;
};

}  // namespace

std::unique_ptr<ParticleSystem> plain_fireballs(int instances) {
  return std::make_unique<PlainSystem<Fireball, CellCanvas>>(instances);
}

}  // namespace mote::bench::MOTE_PEER_SET
