#include "api/frozen.h"

#include <algorithm>
#include <array>

namespace mote::api {
namespace {

// clang-format off
constexpr auto kFirstEffects = std::to_array<std::string_view>({
    "_arc", "_arrive", "_billow", "_burst", "_charged", "_cinders", "_collapse", "_cut", "_embers",
    "_firelight", "_flames", "_flare", "_flash", "_gather", "_glints", "_halo", "_impact", "_lamp",
    "_lobes", "_nebula", "_petals", "_puddle", "_ray", "_ribbons", "_ring", "_shaft", "_shockwave",
    "_smoke", "_sparks", "_spray", "_stars", "_tongues", "_tracer", "_updraught", "acid_spray",
    "area_marker", "arrow", "asleep", "aurora", "blessing", "blood_splatter", "bolt", "boomerang",
    "burning", "campfire", "catherine_wheel", "chain_lightning", "charge_up", "charged_shot",
    "chimney_smoke", "claw", "cluster_bomb", "comet_trail", "confetti", "critical_hit", "cutting_laser",
    "data_pulse", "death_ray", "detonation", "downpour", "dragon_breath", "drain", "earth_spikes",
    "explosion", "fire", "fire_bolt", "fireball", "fireflies", "fireworks", "flame_jet", "flamethrower",
    "fog", "force_push", "forked_lightning", "fountain", "frost_blast", "frost_breath", "frost_nova",
    "frozen", "galaxy", "gas_bomb", "grapple", "gravity_well", "grinder_sparks", "heal", "hit",
    "homing_swarm", "hyperspace", "ice_lance", "implosion", "ink_bloom", "laser", "lightning", "meteor",
    "missile", "muzzle_flash", "nova", "plasma_globe", "poisoned", "portal", "power_surge", "prism_beam",
    "pulse", "quake", "radar", "railgun", "rain", "ricochet", "rift", "rotating_beams", "rune_charge",
    "sanctuary", "scan", "searchlight", "shield", "shield_break", "shock_blast", "shotgun", "shrapnel",
    "slash", "smoke", "snow", "snowfall", "soap_bubbles", "stunned", "summon", "sunburst", "supernova",
    "teleport", "thunderbolt", "vortex",
});
// clang-format on
static_assert(std::is_sorted(kFirstEffects.begin(), kFirstEffects.end()));

}  // namespace

bool is_later_effect(std::string_view name) {
  return !std::binary_search(kFirstEffects.begin(), kFirstEffects.end(), name);
}

}  // namespace mote::api
