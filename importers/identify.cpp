#include "importers/identify.h"

#include "base/encoding.h"
#include "importers/names.h"

namespace mote::importers {

namespace {

constexpr size_t kExaminedBytes = 64U << 10U;

// A file of this kind starts with `opening`, as no Mote source does, and has `mark` soon after.
struct Signature {
  std::string_view opening;
  std::string_view mark;
  std::string_view extensions;  // Each is followed by a space.
  std::string_view description;
  Format format = Format::OtherTool;
};

constexpr std::string_view kGodot = "a Godot scene or resource";
constexpr std::string_view kPixi = "a Pixi particle emitter";
constexpr std::string_view kEffekseer = "an Effekseer effect";

constexpr Signature kSignatures[] = {
    {"<", "<particleEmitterConfig", ".pex ", "", Format::Pex},
    {"<", "<plist", ".plist ", "", Format::Plist},
    {"bplist0", "", "", "", Format::Plist},
    {"", "", ".p ", "", Format::Libgdx},
    {"[gd_scene", "", ".tscn .scn ", kGodot},
    {"[gd_resource", "", ".tres ", kGodot},
    {"RSRC", "resource_", ".res ", kGodot},
    {"EFKE", "INFO", ".efkefc .efkpkg ", kEffekseer},
    {"SKFE", "", ".efk ", kEffekseer},
    {"<", "<EffekseerProject", ".efkproj ", kEffekseer},
    {"{", "\"behaviors\"", "", kPixi},
    {"{", "\"emitterLifetime\"", "", kPixi},
    {"{", "\"spawnType\"", "", kPixi},
    {"{", "\"frequency\"", "", kPixi},
    {"{", "\"startParticleSize\"", "", "Particle Designer's JSON export"},
    {"{", "\"particle_effect\"", "", "a Minecraft Bedrock particle effect"},
    {"{", "com.badlogic.gdx.graphics.g3d", ".pfx ", "a libGDX 3D (Flame) effect"},
    {"{", "com.talosvfx", ".tls ", "a Talos effect"},
    {"{", "\"ParticleEmitter\"", "", "a three.quarks effect"},
    {"%YAML", "unity3d.com", ".prefab .unity .vfx ", "a Unity asset"},
    {"emitters {", "", ".particlefx ", "a Defold effect"},
    {"<", "<particleeffect", "", "an Urho3D effect"},
    {"<!-- dmx", "", ".pcf .vpcf ", "a Source engine effect"},
    {"", "", ".uasset ", "an Unreal asset"},
    {"", "", ".particle ", "an Ogre particle script"},
    {"", "", ".pu ", "a Particle Universe script"},
    {"", "", ".pkfx ", "a PopcornFX effect"},
    {"", "", ".psi ", "an HGE particle system"},
};

// An emitter's name comes first, and then its first section.
bool starts_like_libgdx(std::string_view head) {
  const size_t delay = head.find("- Delay -");
  if (delay == std::string_view::npos) return false;
  const std::string_view name = trimmed(head.substr(0, delay));
  return name.find('\n') == std::string_view::npos && head.substr(0, delay).ends_with('\n');
}

bool may_be_mote(std::string_view head) {
  const std::string lines = "\n" + std::string(head);
  return lines.find("\neffect ") != std::string::npos || lines.find("\ndef ") != std::string::npos;
}

}  // namespace

Identity examine(std::string_view file_name, std::string_view bytes) {
  const std::string head = plain_text(bytes.substr(0, kExaminedBytes)).text;
  if (starts_like_libgdx(head)) return {Format::Libgdx};
  for (const Signature& kind : kSignatures) {
    const bool opens = bytes.starts_with(kind.opening) || trimmed(head).starts_with(kind.opening);
    if (!kind.opening.empty() && opens && head.find(kind.mark) != std::string::npos)
      return {kind.format, kind.description};
  }
  const std::string extension = extension_of(base_name(file_name));
  if (extension.empty() || may_be_mote(head)) return {};
  for (const Signature& kind : kSignatures) {
    if (kind.extensions.find(extension + " ") != std::string_view::npos)
      return {kind.format, kind.description};
  }
  return {};
}

Format identify(std::string_view file_name, std::string_view bytes) {
  return examine(file_name, bytes).format;
}

}  // namespace mote::importers
