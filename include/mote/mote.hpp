// mote.h for C++17: a World that frees itself, and that fills in `size` fields. Each method is the C function
// of the same name, which mote.h describes. Nothing here throws.
#ifndef MOTE_MOTE_HPP
#define MOTE_MOTE_HPP

#include <memory>
#include <string_view>

#include "mote/mote.h"

namespace mote {

// Values for parameters that are lists. They point at your items.
inline mote_value int_list(const int32_t* items, size_t count) {
  return {MOTE_INT_LIST, static_cast<int64_t>(count), 0, 0, reinterpret_cast<const char*>(items)};
}
inline mote_value float_list(const float* items, size_t count) {
  return {MOTE_FLOAT_LIST, static_cast<int64_t>(count), 0, 0, reinterpret_cast<const char*>(items)};
}
inline mote_value color_list(const uint32_t* items, size_t count) {
  return {MOTE_COLOR_LIST, static_cast<int64_t>(count), 0, 0, reinterpret_cast<const char*>(items)};
}

class World {
 public:
  explicit World(mote_options options = {}) {
    mote_world* world = nullptr;
    created_ = mote_create(sized(options), &world);
    world_.reset(world);
  }

  // If this is false, `error` says why, and every other call fails.
  explicit operator bool() const { return world_ != nullptr; }
  const char* error() const { return created_ == MOTE_OK ? mote_error(get()) : mote_result_text(created_); }
  mote_world* get() const { return world_.get(); }

  mote_result load_library() { return mote_load_library(get()); }
  mote_result load_from_library(std::initializer_list<const char*> effects) {
    return mote_load_from_library(get(), effects.begin(), effects.size());
  }
  mote_result load_file(const char* path) { return mote_load_file(get(), path); }
  mote_result load_source(const char* name, std::string_view text) {
    return mote_load_source(get(), name, text.data(), text.size());
  }
  mote_result unload(const char* name) { return mote_unload(get(), name); }
  const mote_source* get_source() { return mote_get_source(get()); }
  mote_result add_import_root(const char* folder) { return mote_add_import_root(get(), folder); }
  const mote_diagnostic* diagnostic_at(size_t index) { return mote_diagnostic_at(get(), index); }
  const mote_effect* effect_at(size_t index) { return mote_effect_at(get(), index); }
  const mote_parameter* parameter_at(const char* effect, size_t index) {
    return mote_parameter_at(get(), effect, index);
  }
  const mote_value* get_default(const char* effect, const char* parameter) {
    return mote_get_default(get(), effect, parameter);
  }
  const mote_effect* find_effect(const char* name) { return mote_find_effect(get(), name); }

  mote_result play(const char* effect, mote_vec2 origin, mote_vec2 target, mote_play_options options = {},
                   mote_instance* instance = nullptr) {
    return mote_play(get(), effect, origin, target, sized(options), instance);
  }
  bool is_playing(mote_instance instance) { return mote_is_playing(get(), instance); }
  const mote_effect* get_effect(mote_instance instance) { return mote_get_effect(get(), instance); }
  const mote_box* get_box(mote_instance instance) { return mote_get_box(get(), instance); }
  const mote_value* get_parameter(mote_instance instance, const char* name) {
    return mote_get_parameter(get(), instance, name);
  }
  mote_result move(mote_instance instance, mote_vec2 origin, mote_vec2 target) {
    return mote_move(get(), instance, origin, target);
  }
  mote_result teleport(mote_instance instance, mote_vec2 origin, mote_vec2 target) {
    return mote_teleport(get(), instance, origin, target);
  }
  mote_result glide(mote_instance instance, mote_vec2 origin, mote_vec2 target, double seconds) {
    return mote_glide(get(), instance, origin, target, seconds);
  }
  mote_result set_pose(mote_instance instance, float rotation, mote_vec2 scale = {1, 1},
                       mote_rgba tint = {255, 255, 255, 255}) {
    return mote_set_pose(get(), instance, rotation, scale, tint);
  }
  mote_result set_parameter(mote_instance instance, const mote_parameter& parameter) {
    return mote_set_parameter(get(), instance, &parameter);
  }
  mote_result set_time_scale(mote_instance instance, float scale) {
    return mote_set_time_scale(get(), instance, scale);
  }
  mote_result stop(mote_instance instance) { return mote_stop(get(), instance); }
  mote_result kill(mote_instance instance) { return mote_kill(get(), instance); }
  mote_result kill_all() { return mote_kill_all(get()); }
  mote_result prewarm(mote_instance instance, uint32_t ticks) { return mote_prewarm(get(), instance, ticks); }

  // A grid whose `first` is null stands for none.
  mote_result set_walls(mote_grid walls) {
    return mote_set_walls(get(), walls.first ? sized(walls) : nullptr);
  }
  mote_result set_sight(mote_grid sight) {
    return mote_set_sight(get(), sight.first ? sized(sight) : nullptr);
  }
  mote_result set_bounds(mote_rect bounds) { return mote_set_bounds(get(), bounds); }
  const mote_map* get_map() { return mote_get_map(get()); }

  mote_result advance(double seconds) { return mote_advance(get(), seconds); }
  mote_result step() { return mote_step(get()); }
  const mote_progress* get_progress() { return mote_get_progress(get()); }
  const mote_event* poll_event() { return mote_poll_event(get()); }
  // `on_event` takes a const mote_event&.
  template <class OnEvent>
  mote_result skip(mote_instance instance, uint32_t tick_limit, OnEvent on_event) {
    const auto forward = [](void* user, const mote_event* event) { (*static_cast<OnEvent*>(user))(*event); };
    return mote_skip(get(), instance, tick_limit, forward, &on_event);
  }
  const mote_counts* get_counts() { return mote_get_counts(get()); }
  mote_result get_hash(uint64_t& hash) { return mote_get_hash(get(), &hash); }
  const mote_digest* get_digest() { return mote_get_digest(get()); }

  // Draw options that a buffer, mesh or canvas points to need their own `size`.
  const mote_drawing* last_drawing() { return mote_last_drawing(get()); }
  mote_result set_font(mote_font font) { return mote_set_font(get(), sized(font)); }
  uint32_t stand_in(uint32_t glyph) { return mote_stand_in(get(), glyph); }
  mote_result draw_cells(mote_cell_buffer buffer) { return mote_draw_cells(get(), sized(buffer)); }
  mote_result list_cells(mote_rect area, const mote_touched_cell*& cells, size_t& count) {
    return mote_list_cells(get(), area, &cells, &count);
  }
  mote_result list_cells_with(mote_rect area, mote_draw_options options, const mote_touched_cell*& cells,
                              size_t& count) {
    return mote_list_cells_with(get(), area, sized(options), &cells, &count);
  }
  mote_result draw_light(mote_rect area, float* rgb, mote_draw_options options = {}) {
    return mote_draw_light(get(), area, sized(options), rgb);
  }
  const mote_image* image_at(size_t index) { return mote_image_at(get(), index); }
  mote_result read_image(const char* path, const void*& bytes, size_t& count) {
    return mote_read_image(get(), path, &bytes, &count);
  }
  mote_result set_image(mote_image image) { return mote_set_image(get(), sized(image)); }
  mote_result draw_vertices(mote_mesh& mesh) { return mote_draw_vertices(get(), sized(mesh)); }
  mote_result draw_pixels(mote_canvas canvas) { return mote_draw_pixels(get(), sized(canvas)); }

  mote_result define_extern(mote_extern definition) { return mote_define_extern(get(), sized(definition)); }
  mote_result call(const char* function, std::initializer_list<mote_value> arguments = {},
                   mote_value* results = nullptr, size_t result_room = 1) {
    return mote_call(get(), function, arguments.begin(), arguments.size(), results,
                     results ? result_room : 0);
  }
  const mote_draw_call* draw_call_at(size_t index) { return mote_draw_call_at(get(), index); }
  mote_result send_input(mote_input input) { return mote_send_input(get(), sized(input)); }

  mote_result take_snapshot(mote_snapshot& snapshot) { return mote_take_snapshot(get(), &snapshot); }
  mote_result restore_snapshot(mote_snapshot snapshot) { return mote_restore_snapshot(get(), snapshot); }
  mote_result free_snapshot(mote_snapshot snapshot) { return mote_free_snapshot(get(), snapshot); }

  mote_result save_recording(const char* path) { return mote_save_recording(get(), path); }
  mote_result get_recording(const void*& bytes, size_t& count) {
    return mote_get_recording(get(), &bytes, &count);
  }
  mote_result start_recording(double keep_seconds = 0) { return mote_start_recording(get(), keep_seconds); }
  mote_result replay_file(const char* path) { return mote_replay_file(get(), path); }
  mote_result replay(const void* bytes, size_t count) { return mote_replay(get(), bytes, count); }
  mote_result seek(uint64_t ticks) { return mote_seek(get(), ticks); }
  const char* replay_notice() { return mote_replay_notice(get()); }
  mote_result end_replay() { return mote_end_replay(get()); }

 private:
  struct Destroy {
    void operator()(mote_world* world) const { mote_destroy(world); }
  };

  template <class Struct>
  static Struct* sized(Struct& value) {
    value.size = sizeof value;
    return &value;
  }

  std::unique_ptr<mote_world, Destroy> world_;
  mote_result created_ = MOTE_OK;
};

}  // namespace mote

#endif
