#include "lang/first_functions.h"

#include "lang/syntax/names.h"

namespace mote::lang {
namespace {

// This list never changes, and these names get no more overloads: either would capture a user's calls.
constexpr std::string_view kFirstFunctions =
    " "
    "abs angle_diff angle_to arch area_cell array_fixed array_new assert atan2 bit_and bit_not bit_or "
    "bit_shl bit_shr bit_xor bool_to_str brighten by_heading camera2d_begin camera2d_end cap ceil cell "
    "chance clamp clear clear_background clear_line color_a color_b color_g color_lerp color_mix color_r "
    "concat contains copy_to_script cos curl curve cycle deg_to_rad direction disc_cell disc_size "
    "distance dot draw_circle draw_circle_lines draw_ellipse draw_fps draw_glyph draw_line draw_poly "
    "draw_rect draw_rect_lines draw_rectangle draw_rectangle_lines draw_ring draw_text draw_triangle "
    "draw_triangle_lines ease_in ease_in_cubic ease_in_elastic ease_in_out ease_in_out_cubic ease_out "
    "ease_out_bounce ease_out_cubic ease_out_elastic ends_with eq exp facing fade float_to_str floor "
    "fract gamepad_available gamepad_axis gamepad_button_down gamepad_button_pressed get gradient "
    "grid_distance hsv in_area in_circle in_cone in_rect int_to_str key_down key_pressed len length lerp "
    "limit_length line_cell line_size ln log lower max min mouse_down mouse_pressed mouse_x mouse_y "
    "move_toward noise normalize oklab_lerp on_border on_circle on_line on_rect perpendicular "
    "persist_copy pick ping_pong play playing polar pop pow print progress push rad_to_deg ramp rand "
    "rand_int rand_range rand_sign reach repeat rgb rgba ring_cell ring_size rotate round scale "
    "screen_height screen_width seconds seen set sign sin slice smooth_step smoother_step snap sqrt "
    "starts_with stop str_builder_append str_builder_build str_builder_new str_builder_push str_char_at "
    "str_concat str_contains str_ends_with str_eq str_from_char str_len str_lower str_repeat str_slice "
    "str_starts_with str_trim str_upper tan target_at time to_bool to_float to_int todo trim upper vec2 "
    "vec2_angle vec2_cross vec2_dist vec2_dot vec2_len vec2_norm_x vec2_norm_y wall wave window_focused "
    "wrap ";

}  // namespace

bool is_first_function(std::string_view name) {
  return kFirstFunctions.find(join({" ", name, " "})) != std::string_view::npos;
}

}  // namespace mote::lang
