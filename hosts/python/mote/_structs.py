"""The structs of mote.h, field for field."""
from __future__ import annotations

import ctypes as c
from typing import Any

u8, u16, u32, u64, i32, i64 = c.c_uint8, c.c_uint16, c.c_uint32, c.c_uint64, c.c_int32, c.c_int64
size, flag, f32, f64, address, text = c.c_size_t, c.c_bool, c.c_float, c.c_double, c.c_void_p, c.c_char_p
to: Any = c.POINTER

ALL: dict[str, Any] = {}


def _struct(c_name: str, /, **fields: Any) -> Any:
    ALL[c_name] = type(c_name, (c.Structure,), {"_fields_": list(fields.items())})
    return ALL[c_name]


def sized(kind: Any, /, **fields: Any) -> Any:
    """One of the structs that start with `size`."""
    return kind(c.sizeof(kind), **fields)


Vec2 = _struct("mote_vec2", x=f32, y=f32)
Cell = _struct("mote_cell", x=i32, y=i32)
Rect = _struct("mote_rect", x=i32, y=i32, width=i32, height=i32)
Box = _struct("mote_box", min=Vec2, max=Vec2)
Rgba = _struct("mote_rgba", r=u8, g=u8, b=u8, a=u8)
Value = _struct("mote_value", type=i32, integer=i64, x=f64, y=f64, text=address)
Event = _struct("mote_event", kind=i32, tick=i32, instance=u64, tag=u64, name=text, position=Vec2, cell=Cell,
                value=f32)

Task: Any = c.CFUNCTYPE(None, address, u32)
RunTasks: Any = c.CFUNCTYPE(None, address, Task, address, u32)
Read: Any = c.CFUNCTYPE(flag, address, text, to(address), to(size))
Print: Any = c.CFUNCTYPE(None, address, address, size)
OnEvent: Any = c.CFUNCTYPE(None, address, to(Event))
ExternFunction: Any = c.CFUNCTYPE(flag, address, to(Value), to(Value))
GlyphBitmap: Any = c.CFUNCTYPE(address, address, u32, i32, i32)
TileOfGlyph: Any = c.CFUNCTYPE(i32, address, u32, flag)

Allocator = _struct("mote_allocator", allocate=address, release=address, user=address)
Tasks = _struct("mote_tasks", threads=u32, run=RunTasks, user=address)
Reader = _struct("mote_reader", read=Read, user=address)
Options = _struct(
    "mote_options", size=size, seed=u32, interpolate=flag, catch_up_seconds=f64, particles=u32, instances=u32,
    emitters=u32, events=u32, area_cells=u32, reached_cells=u32, listed_cells=u32, draw_calls=u32,
    source_bytes=size, import_depth=u32, nesting=u32, script_steps=u64, call_depth=u32, stack_bytes=size,
    frame_bytes=size, script_bytes=size, persistent_bytes=size, recording_bytes=size, replay_bytes=size,
    replay_work=u64, allocator=Allocator, tasks=Tasks, print=Print, print_user=address, work=u64,
    reader=Reader, instruction_set=text, without_scripts=flag, record_later=flag)

Source = _struct("mote_source", files=to(text), file_count=size, effects=to(text), effect_count=size,
                 has_script=flag, runs_itself=flag)
Diagnostic = _struct("mote_diagnostic", severity=i32, line=u32, column=u32, length=u32, file=text,
                     message=text, source_line=text, hint=text, text=text, code=text)
Parameter = _struct("mote_parameter", name=text, value=Value)
Effect = _struct("mote_effect", name=text, description=text, tick_rate=i32, in_pixels=flag, looping=flag,
                 file=text, source=text, imported=flag, takes_path=flag, takes_area=flag, takes_text=flag)

TextCell = _struct("mote_text_cell", cell=Cell, glyph=u32, fg=Rgba, bg=Rgba)
PlayOptions = _struct(
    "mote_play_options", size=size, parameters=to(Parameter), parameter_count=size, area=to(Cell),
    area_count=size, targets=to(Vec2), target_count=size, seed=u32, report_cells=flag, tag=u64, has_seed=flag,
    follows_reloads=flag, path=to(Cell), path_count=size, text=to(TextCell), text_count=size)

Grid = _struct("mote_grid", size=size, first=address, width=i32, height=i32, cell_stride=size,
               row_stride=size, inverted=flag, open_corners=flag)
Map = _struct("mote_map", bounds=Rect, walls=to(Grid), sight=to(Grid))
Progress = _struct("mote_progress", seconds=f64, next_tick=f64, script_runs=flag, script_animates=flag,
                   particle_ticks=u64, work=u64, dropped=u64)
Counts = _struct("mote_counts", particles=u32, emitters=u32, instances=u32, ticks=u64, dropped_particles=u64,
                 dropped_emitters=u64, dropped_events=u64, dropped_draw_calls=u64, dropped_listed_cells=u64,
                 replay_ticks=u64)
Digest = _struct("mote_digest", hash=u64, drawn=u32, in_cells=flag, in_pixels=flag)

DrawOptions = _struct("mote_draw_options", size=size, by_layer=flag, lowest_layer=i32, highest_layer=i32,
                      instance=u64, light=i32, whole_pixels=flag, without_text=flag, without_script=flag)
Drawing = _struct("mote_drawing", work=u64, left_out=u64, instance=u64, effect=text)
Font = _struct("mote_font", size=size, layout=i32, glyphs=to(u32), glyph_count=size)
Tile = _struct("mote_tile", glyph=u32, fg=Rgba, bg=Rgba)
Plane = _struct("mote_plane", first=address, cell_stride=c.c_ssize_t, row_stride=c.c_ssize_t)
CellBuffer = _struct("mote_cell_buffer", size=size, width=i32, height=i32, tiles=address, camera=Cell,
                     without_alpha=flag, glyph=Plane, fg=Plane, bg=Plane, options=to(DrawOptions))
TouchedCell = _struct("mote_touched_cell", cell=Cell, tile=Tile)
Image = _struct("mote_image", size=size, path=text, width=i32, height=i32, pixels=address, tag=u64)
Canvas = _struct("mote_canvas", size=size, pixels=address, width=i32, height=i32, row_pixels=size,
                 camera=Vec2, scale=Vec2, glyph_bitmap=GlyphBitmap, user=address, options=to(DrawOptions))

Vertex = _struct("mote_vertex", position=Vec2, color=Rgba, uv=Vec2)
Run = _struct("mote_run", first_index=u32, index_count=u32, blend=u8, texture=u8)
Batch = _struct("mote_batch", image=u64, first_index=u32, index_count=u32, first_vertex=u32, vertex_count=u32,
                first_quad=u32, quad_count=u32, blend=u8, texture=u8, pixel_art=flag)
Quad = _struct("mote_quad", centre=Vec2, axes=u16 * 4, uv=u16 * 4, color=Rgba, tail_color=Rgba)
Atlas = _struct("mote_atlas", columns=i32, rows=i32)
Mesh = _struct(
    "mote_mesh", size=size, vertices=to(Vertex), indices=to(i32), runs=to(Run), vertex_room=u32,
    index_room=u32, run_room=u32, camera=Vec2, scale=Vec2, screen=Vec2, sprites=Atlas, glyphs=Atlas,
    vertex_count=u32, index_count=u32, run_count=u32, dropped=u32, options=to(DrawOptions),
    tile_of_glyph=TileOfGlyph, user=address, batches=to(Batch), quads=to(Quad), quad_room=u32, quad_count=u32)

Extern = _struct("mote_extern", size=size, name=text, function=ExternFunction, user=address, result=i32,
                 parameters=to(i32), parameter_count=size)
DrawCall = _struct("mote_draw_call", name=text, arguments=to(f64), argument_count=size, color=Rgba,
                   text=address, text_bytes=size)
Input = _struct("mote_input", size=size, control=i32, number=i32, x=f64, y=f64, gamepad=i32)
