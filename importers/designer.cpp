#include "importers/designer.h"

#include <algorithm>
#include <cmath>

namespace mote::importers {

namespace {

constexpr double kUsualCapacity = 16384;
constexpr double kShortestStarlingLife = 0.01;
// What cocos2d takes to mean "for ever" or "as at the start".
constexpr double kCocosUnchanging = -1;

// OpenGL's numbers.
constexpr double kZero = 0;
constexpr double kOne = 1;
constexpr double kSourceColor = 768;
constexpr double kOneMinusSourceColor = 769;
constexpr double kSourceAlpha = 770;
constexpr double kOneMinusSourceAlpha = 771;
constexpr double kScreenAlpha = 772;
constexpr double kOneMinusScreenAlpha = 773;
constexpr double kScreenColor = 774;
constexpr double kOneMinusScreenColor = 775;

enum class Paint { AsGiven, Opaque, Black };

struct BlendRow {
  double source;
  double destination;
  std::string_view blend;
  Paint paint = Paint::AsGiven;
};

// The screen is opaque, so its alpha counts as one. Both readers premultiply the colour for the second row.
constexpr BlendRow kBlendRows[] = {
    {kSourceAlpha, kOneMinusSourceAlpha, "alpha"},
    {kOne, kOneMinusSourceAlpha, "alpha"},
    {kScreenAlpha, kOneMinusSourceAlpha, "premultiplied"},
    {kSourceAlpha, kOne, "add"},
    {kOne, kOne, "add", Paint::Opaque},
    {kScreenAlpha, kOne, "add", Paint::Opaque},
    {kOne, kOneMinusSourceColor, "screen", Paint::Opaque},
    {kScreenAlpha, kOneMinusSourceColor, "screen", Paint::Opaque},
    {kOneMinusScreenColor, kOne, "screen", Paint::Opaque},
    {kScreenColor, kOneMinusSourceAlpha, "multiply"},
    {kScreenColor, kZero, "multiply", Paint::Opaque},
    {kZero, kSourceColor, "multiply", Paint::Opaque},
    {kZero, kOneMinusSourceAlpha, "alpha", Paint::Black},
};

std::string_view nearest_blend(double source, double destination) {
  if (destination == kOne) return "add";
  if (destination == kOneMinusSourceColor) return "screen";
  return source == kScreenColor || source == kZero ? "multiply" : "alpha";
}

Spread read_spread(Settings& settings, const std::string& name, const std::string& variance_name) {
  return {settings.number(name), std::abs(settings.number(variance_name))};
}

Spread read_spread(Settings& settings, const std::string& name) {
  return read_spread(settings, name, name + "Variance");
}

Change read_change(Settings& settings, const std::string& start, const std::string& end) {
  return {read_spread(settings, start), read_spread(settings, end)};
}

void read_emission(Settings& settings, Designer& design) {
  Report& report = settings.report();
  if (!settings.has("maxParticles")) {
    if (!design.by_starling) refuse_other_plist(report, {});
    report.refuse({}, "the file has no `maxParticles`", "add one, such as `<maxParticles value=\"100\"/>`");
  }
  design.most_particles = std::trunc(settings.number("maxParticles"));
  const Place place = settings.place("maxParticles");
  if (design.most_particles < 1) report.refuse(place, "`maxParticles` is less than 1", "nothing would show");
  if (design.most_particles > kUsualCapacity) {
    report.warn(place, "`maxParticles` is more than the 16,384 that a world holds by default",
                "raise `particles` in mote_options");
  }
  design.life = read_spread(settings, "particleLifespan");
  design.life.middle = std::max(design.life.middle, design.by_starling ? kShortestStarlingLife : 0);
  const double duration = settings.number("duration");
  const bool endless = design.by_starling ? duration < 0 : duration == kCocosUnchanging;
  if (settings.has("duration") && !endless) design.duration = std::max(duration, 0.0);
}

void read_motion(Settings& settings, Designer& design) {
  const double type = settings.number("emitterType");
  if (type != 0 && type != 1) {
    settings.report().refuse(settings.place("emitterType"), "`emitterType` is neither 0 nor 1",
                             "0 is gravity mode, and 1 is radial mode");
  }
  design.orbits = type == 1;
  design.angle = read_spread(settings, "angle");
  design.distance = read_change(settings, "maxRadius", "minRadius");
  design.orbit_speed = read_spread(settings, "rotatePerSecond");
  design.scatter_x = settings.number("sourcePositionVariancex");
  design.scatter_y = settings.number("sourcePositionVariancey");
  design.speed = read_spread(settings, "speed");
  design.gravity_x = settings.number("gravityx");
  design.gravity_y = settings.number("gravityy");
  design.outward = read_spread(settings, "radialAcceleration", "radialAccelVariance");
  design.sideways = read_spread(settings, "tangentialAcceleration", "tangentialAccelVariance");
  // An orbit starts opposite its angle.
  if (design.orbits) design.angle.middle += 180;
}

void mirror_vertically(Designer& design) {
  for (double* value :
       {&design.angle.middle, &design.orbit_speed.middle, &design.gravity_y, &design.sideways.middle})
    *value = -*value;
}

// In cocos2d y grows upwards. `yCoordFlipped` mirrors an orbit, but in gravity mode it reverses both axes.
void apply_cocos_rules(Settings& settings, Designer& design) {
  const bool flipped = settings.number("yCoordFlipped") < 0;
  if (!(design.orbits && flipped)) mirror_vertically(design);
  if (!design.orbits && flipped) {
    design.angle.middle += 180;
    for (double* value :
         {&design.gravity_x, &design.gravity_y, &design.outward.middle, &design.sideways.middle})
      *value = -*value;
  }
  if (settings.number("rotationIsDir") != 0 && !design.orbits) design.facing = flipped ? 180 : 0;
  if (design.distance.end->middle == kCocosUnchanging) design.distance.end.reset();
  if (settings.number("finishParticleSize") == kCocosUnchanging) design.size.end.reset();
}

void read_look(Settings& settings, Designer& design) {
  design.size = read_change(settings, "startParticleSize", "finishParticleSize");
  for (Spread* size : {&design.size.start, &*design.size.end}) *size = {size->middle / 2, size->variance / 2};
  design.rotation = read_change(settings, "rotationStart", "rotationEnd");
  const std::array<std::string, 4> names{"Red", "Green", "Blue", "Alpha"};
  for (size_t i = 0; i < names.size(); ++i) {
    design.channels[i] = {read_spread(settings, "startColor" + names[i], "startColorVariance" + names[i]),
                          read_spread(settings, "finishColor" + names[i], "finishColorVariance" + names[i])};
  }
}

void read_blend(Settings& settings, Designer& design) {
  const double source = settings.has("blendFuncSource") ? settings.number("blendFuncSource") : kOne;
  const double written =
      settings.has("blendFuncDestination") ? settings.number("blendFuncDestination") : kOneMinusSourceAlpha;
  const double destination = written == kScreenAlpha           ? kOne
                             : written == kOneMinusScreenAlpha ? kZero
                                                               : written;
  const auto* row = std::ranges::find_if(kBlendRows, [&](const BlendRow& known) {
    return known.source == source && known.destination == destination;
  });
  if (row == std::end(kBlendRows)) {
    design.blend = nearest_blend(source, destination);
    settings.report().warn(settings.place("blendFuncSource"),
                           "`blendFuncSource` " + whole(source).text + " with `blendFuncDestination` " +
                               whole(written).text + " does not carry over",
                           "`blend = :" + std::string(design.blend) + "` is the nearest");
    return;
  }
  design.blend = row->blend;
  if (row->paint == Paint::Opaque) design.channels[3] = {{1}, Spread{1}};
  if (row->paint == Paint::Black) std::fill_n(design.channels.begin(), 3, Change{{}, Spread{}});
}

void warn_if_unseen(Settings& settings, const Designer& design) {
  const auto is_nothing = [](const Change& change) {
    return change.start.most() <= 0 && change.end.value_or(change.start).most() <= 0;
  };
  const auto warn = [&](const std::string& name) {
    settings.report().warn(settings.place(name), "`" + name + "` is 0 or missing, so nothing will show");
  };
  if (design.life.most() <= kShortestStarlingLife) warn("particleLifespan");
  if (is_nothing(design.size)) warn("startParticleSize");
  if (is_nothing(design.channels[3]) && design.blend != "premultiplied") warn("startColorAlpha");
  if (design.by_starling && design.duration == 0.0) warn("duration");
}

}  // namespace

Designer read_designer(Format format, Settings& settings, Sprites& sprites) {
  Designer design{.by_starling = format == Format::Pex};
  read_emission(settings, design);
  read_motion(settings, design);
  read_look(settings, design);
  read_blend(settings, design);
  if (!design.by_starling) apply_cocos_rules(settings, design);
  design.angle.middle = within_half_turn(design.angle.middle);
  design.sprite = sprites.beside_or_embedded(
      {std::string(settings.text("textureFileName")), settings.place("textureFileName")},
      settings.text("textureImageData"), settings.place("textureImageData"));

  // These say where and how the editor showed it, or repeat other settings.
  for (const char* name :
       {"sourcePositionx", "sourcePositiony", "configName", "yCoordFlipped", "blendAdditive"})
    settings.text(name);
  warn_if_unseen(settings, design);
  settings.warn_of_unread();
  return design;
}

}  // namespace mote::importers
