#include "api/c/drawing.h"

#include "api/c/values.h"
#include "draw/figure.h"

namespace mote::api {

static_assert(MOTE_LIGHT_OFF == static_cast<int>(draw::Lighting::Off) &&
              MOTE_LIGHT_ONLY == static_cast<int>(draw::Lighting::Only));

mote_result read_scene(mote_world& world, const mote_draw_options* options, draw::Scene& scene) {
  mote_draw_options given{};
  if (const mote_result refusal = read_options(world, options, given)) return refusal;
  if (given.light < MOTE_LIGHT_WITH_LAYER_0 || given.light > MOTE_LIGHT_ONLY)
    return world.fail(MOTE_BAD_ARGUMENT, "`light` is none of the MOTE_LIGHT_ values");
  if (!given.by_layer && (given.lowest_layer != 0 || given.highest_layer != 0))
    return world.fail(MOTE_BAD_ARGUMENT, "layers are given, but `by_layer` is not set");
  if (given.lowest_layer > given.highest_layer)
    return world.fail(MOTE_BAD_ARGUMENT, "`lowest_layer` is above `highest_layer`");

  scene = world.shown().scene();
  if (given.by_layer) scene.selection = {given.lowest_layer, given.highest_layer};
  scene.selection.instance = sim::Handle{given.instance};
  scene.lighting = static_cast<draw::Lighting>(given.light);
  scene.shows_shapes = !given.without_script;
  scene.shows_text = !given.without_script && !given.without_text;
  scene.whole_pixels = given.whole_pixels;
  scene.font = world.drawing.font;
  scene.images = &world.drawing.images;
  scene.crew = &world.drawing.crew;
  scene.work = or_default(world.options.work, scene.work);
  return MOTE_OK;
}

mote_result read_view(mote_world& world, mote_vec2 camera, mote_vec2 scale, draw::View& view) {
  view = {to_vec2(camera), {or_default(scale.x, 1), or_default(scale.y, 1)}};
  if (is_finite(view.camera) && is_finite(view.scale)) return MOTE_OK;
  return world.fail(MOTE_BAD_ARGUMENT, "the camera or the scale is NaN or infinite");
}

mote_result finish_drawing(mote_world& world, const draw::Effort& effort) {
  world.drawing.last = {effort.work, effort.left_out, static_cast<mote_instance>(effort.heaviest), ""};
  return MOTE_OK;
}

}  // namespace mote::api

using namespace mote;
using namespace mote::api;

const mote_drawing* mote_last_drawing(mote_world* world) {
  return look(world, [&]() -> const mote_drawing* {
    mote_drawing& last = world->drawing.last;
    const kernel::EffectInfo* effect = world->shown().world().effect_of(sim::Handle{last.instance});
    last.effect = effect != nullptr ? c_text(effect->name) : "";
    return &last;
  });
}

mote_result mote_set_font(mote_world* world, const mote_font* font) {
  return enter(world, Does::Look, [&]() -> mote_result {
    constexpr size_t kMostGlyphs = 65536;
    mote_font given{};
    if (font != nullptr) {
      if (const mote_result refusal = read_struct(*world, font, "font", given)) return refusal;
    }
    if (given.layout < MOTE_FONT_UNICODE || given.layout > MOTE_FONT_TABLE)
      return world->fail(MOTE_BAD_ARGUMENT, "`layout` is none of the MOTE_FONT_ values");
    DrawingState& state = world->drawing;
    if (given.layout != MOTE_FONT_TABLE) {
      if (given.glyph_count != 0)
        return world->fail(MOTE_BAD_ARGUMENT, "`glyphs` needs the layout MOTE_FONT_TABLE");
      const std::array layouts{draw::Font(), draw::Font::ascii(), draw::Font::code_page_437(),
                               draw::Font::libtcod()};
      state.font = layouts[static_cast<size_t>(given.layout)];
      return MOTE_OK;
    }
    if (given.glyphs == nullptr) return fail_on_null(*world, "font->glyphs");
    if (given.glyph_count > kMostGlyphs)
      return world->fail(MOTE_BAD_ARGUMENT, "a font has at most 65,536 tiles");
    auto table = draw::Font::index({given.glyphs, given.glyph_count}, &world->memory);
    std::erase_if(table, [](draw::FontEntry entry) { return draw::showable(entry.glyph) != entry.glyph; });
    if (table.empty())
      return world->fail(MOTE_BAD_ARGUMENT, "the font's table has no character that can be shown");
    state.font_table.swap(table);
    state.font = draw::Font(state.font_table);
    return MOTE_OK;
  });
}

uint32_t mote_stand_in(mote_world* world, uint32_t glyph) {
  return look(world, [&]() -> uint32_t {
    return glyph == 0 ? 0 : world->drawing.font.nearest(draw::showable(glyph)).glyph;
  });
}
