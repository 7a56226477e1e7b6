// A world between two calls, as bytes that a later version can still read. They name every word that they
// hold and list each block's particles in birth order, so pages, columns and record numbers may all change.
// Waiting events, totals, bounds and terrain are left out. Programs must be compiled with `names_words`.
#pragma once

#include "base/bytes.h"
#include "sim/world.h"

namespace mote::sim {

struct SavedState {
  // As for World::load.
  struct Source {
    std::string_view name;
    std::shared_ptr<const kernel::Program> program;
    bool (*yields)(std::string_view effect) = nullptr;
  };

  // Every version of a source that the world holds, oldest first. The caller stores what makes them.
  static size_t program_count(const World& world);
  static const kernel::Program* program(const World& world, size_t index);

  // It does not allocate.
  static void write(const World& world, ByteWriter& writer);
  // Into a new world with the same capacities. The bytes may be anything: if `reader` has then failed, the
  // world is fit only to be destroyed.
  static void read(World& world, std::span<const Source> sources, ByteReader& reader);

 private:
  class Writing;
  class Reading;
};

}  // namespace mote::sim

namespace mote {

template <class Archive>
void transfer(Archive& archive, sim::Pose& pose) {
  archive(pose.rotation, pose.scale, pose.tint);
}

template <class Archive>
void transfer(Archive& archive, sim::TextCell& text) {
  archive(text.cell, text.glyph);
  for (uint8_t& channel : text.fg) archive(channel);
  for (uint8_t& channel : text.bg) archive(channel);
}

}  // namespace mote
