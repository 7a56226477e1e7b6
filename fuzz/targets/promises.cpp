#include "targets/promises.h"

#include <cstring>
#include <span>
#include <string>

#include "base/utf8.h"

namespace mote::fuzz {
namespace {

constexpr size_t kMostTextBytes = 64 << 20;

// For the sanitizer to judge.
void touch(const void* first, size_t bytes) {
  const std::string copy(static_cast<const char*>(first), bytes);
  require(copy.size() == bytes, "what Mote points at can be read");
}

void require_ends(const char* text) { require(std::strlen(text) < kMostTextBytes, "text ends"); }

void read_effect(mote_world* world, const mote_effect& effect) {
  require(effect.tick_rate >= 1 && effect.tick_rate <= 1000, "a tick rate is from 1 to 1,000");
  for (const char* text : {effect.description, effect.file, effect.source}) require_ends(text);
  require(mote_find_effect(world, effect.name) != nullptr, "an effect that is listed can be found");
  for (size_t i = 0; const mote_parameter* parameter = mote_parameter_at(world, effect.name, i); ++i) {
    const mote_type type = parameter->value.type;
    require(*parameter->name != '\0' && type > MOTE_VOID && type <= MOTE_TEXT,
            "a parameter has a type that every host knows", effect.name);
    read_value(mote_get_default(world, effect.name, parameter->name));
  }
}

void read_source(mote_world* world) {
  for (size_t i = 0; const mote_diagnostic* diagnostic = mote_diagnostic_at(world, i); ++i) {
    for (const char* text : {diagnostic->file, diagnostic->source_line, diagnostic->hint}) require_ends(text);
    require(*diagnostic->message != '\0', "a diagnostic has a message");
    require_plain_text(diagnostic->text);
  }
  if (const mote_source* source = mote_get_source(world)) {
    for (const char* file : std::span(source->files, source->file_count)) require_ends(file);
    for (const char* effect : std::span(source->effects, source->effect_count)) require_ends(effect);
  }
}

void read_map(mote_world* world) {
  const mote_map& map = *mote_get_map(world);
  for (const mote_grid* grid : {map.walls, map.sight}) {
    if (grid == nullptr || grid->width == 0 || grid->height == 0) continue;
    const size_t last = static_cast<size_t>(grid->height - 1) * grid->row_stride +
                        static_cast<size_t>(grid->width - 1) * grid->cell_stride;
    touch(static_cast<const char*>(grid->first) + last, 1);
  }
}

}  // namespace

void require(bool holds, std::string_view promise, std::string_view detail) {
  if (!holds) throw Broken(std::string(promise) + "\n" + std::string(detail));
}

void require_plain_text(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    const Decoded next = decode_utf8(rest);
    if (!next.valid || (next.code_point != U'\n' && is_control(next.code_point)))
      throw Broken("a message is safe on a terminal\n" + printable(text));
    rest.remove_prefix(next.bytes);
  }
}

mote_result checked(mote_world* world, mote_result result) {
  if (result == MOTE_OK) return result;
  const std::string_view message = mote_error(world);
  require(result > MOTE_OK && result < MOTE_EXCEPTION, "nothing throws but the allocator", message);
  require(!message.empty(), "a failure has a message");
  require_plain_text(message);
  return result;
}

void read_value(const mote_value* value) {
  require(value != nullptr, "a parameter has a value");
  if (value->type == MOTE_ATOM || value->type == MOTE_TEXT) require_ends(value->text);
  if (value->type <= MOTE_TEXT) return;
  require(value->integer >= 1 && value->integer <= 64, "a list has from 1 to 64 items");
  touch(value->text, static_cast<size_t>(value->integer) * sizeof(uint32_t));
}

void read_instance(mote_world* world, mote_instance instance) {
  const mote_effect* effect = mote_get_effect(world, instance);
  require((effect != nullptr) == mote_is_playing(world, instance), "an instance that plays has an effect");
  if (const mote_box* box = mote_get_box(world, instance))
    require(box->min.x <= box->max.x && box->min.y <= box->max.y, "a box is the right way round");
  for (size_t i = 0; effect != nullptr; ++i) {
    const mote_parameter* parameter = mote_parameter_at(world, effect->name, i);
    if (parameter == nullptr) break;
    // It may be playing on code that a reload has since replaced.
    if (const mote_value* value = mote_get_parameter(world, instance, parameter->name)) read_value(value);
  }
}

void read_all(mote_world* world) {
  read_source(world);
  read_map(world);
  for (size_t i = 0; const mote_effect* effect = mote_effect_at(world, i); ++i) read_effect(world, *effect);
  for (size_t i = 0; const mote_draw_call* call = mote_draw_call_at(world, i); ++i) {
    touch(call->arguments, call->argument_count * sizeof(double));
    touch(call->text, call->text_bytes);
  }
  while (const mote_event* event = mote_poll_event(world)) {
    const bool named = event->kind == MOTE_EVENT_SIGNAL || event->kind == MOTE_EVENT_OVERSPENT;
    require(event->instance != 0, "an event has an instance");
    require(named || *event->name == '\0', "only a signal or an overspender has a name");
    require_ends(event->name);
  }
  if (const char* notice = mote_replay_notice(world)) require_plain_text(notice);
}

uint64_t hash_of(mote_world* world) {
  uint64_t hash = 0;
  require(mote_get_hash(world, &hash) == MOTE_OK, "a world always has a hash");
  require(mote_get_digest(world)->hash == hash, "the digest has that hash");
  return hash;
}

}  // namespace mote::fuzz
