// What a Game loads. The first and the last have two versions, so that a reload changes something.
#pragma once

#include <array>
#include <string_view>

namespace mote::fuzz {

inline constexpr std::array<std::string_view, 2> kGameEffects{R"(
effect dart(pace = 1.0, tint = 0x102030, mark = "*", loud = false, lift = vec2(0, 0), side = :left) do
  emitter do particle do
    pos += lift; speed = pace; glyph = pick(mark); fg = tint; walls = :bounce
    once arrived and not loud and side == :left do signal :hit, 7 end
    emitter do spacing = 0.5; particle do lifetime = 3; territorial = true; bg = tint end end
  end end
end
effect flood(amount = 900) do
  tick_rate = 60; space = :pixels
  emitter do
    lifetime = 4; count = amount
    particle do lifetime = rand_int(2, 9); each do pos.x += rand() end end
  end
end
effect tour(pace = 2.0) do
  shared seen = 0
  start dart(pace: pace) then dart(origin: target)
  emitter do
    lifetime = forever
    particle do
      pos = if index < area_size do area_cell(index) else target_at(seen) end
      lifetime = 3; glyph = "+"
      on death do seen += 1 end
    end
  end
end)",
                                                              R"(
effect dart(pace = 3, mark = "ab") do
  tick_rate = 50
  emitter do lifetime = 9; particle do speed = pace; glyph = mark[index]; walls = :die end end
end
effect flood(amount = 40.0) do
  emitter do count = amount; particle do
    lifetime = 2
    on death do emitter do count = amount; particle do lifetime = 5; each do signal :drop end end end end
  end end
end)"};

inline constexpr std::string_view kGameLooks = R"(
effect melt(colors :: []color = [:red, :gold], pace = 1.0) do
  emitter do count = text_size() + 2; particle do
    pos = text_cell(nth); to = path_cell(nth); speed = pace; lifetime = 6; layer = -1
    glyph = text_glyph(nth); bg = text_bg(nth); blend = :multiply; look.tint = text_fg(nth)
    each do light.color = gradient(colors, life_done); light.radius = pace * 3 end
  end end
end
effect comet(sizes :: []float = [2.0, 5.0], pace = 1.0) do
  tick_rate = 30; space = :pixels
  emitter do
    lifetime = forever; limit.alive = 9
    particle do lifetime = 6; shape = :ribbon; size = pick(sizes); blend = :screen end
    particle do lifetime = 4; shape = :ribbon; ribbon.length = 3; each do pos += emitter_velocity() end end
    particle do
      lifetime = 5; speed = pace; look.align = true; look.stretch = vec2(pace, -1); look.pivot = vec2(1, 0)
      image.file = "sheet.png"; image.grid = vec2(3, 2); each do image.frame = age - 2 end
    end
    particle do lifetime = 2; attached = true; size = 6; image.file = "missing.png" end
    particle do lifetime = 2; size = 6; image.stock = :smoke end
  end
end)";

inline constexpr std::array<std::string_view, 2> kGameScripts{R"(
extern fn roll(sides: int) -> int
extern fn title() -> string
@total :: persistent = 0
@names :: persistent = ["a"]
def on_tick(dt :: float) do
  if key_pressed(:space) do stop(play(:dart, vec2(mouse_x(), roll(9)), vec2(9, 9)) - 1) end
  if rand() < 0.1 do @names[0] = title() end
end
def on_draw() do
  draw_text(@names[0], mouse_x(), gamepad_axis(0, 1), 9, :red)
  if mouse_down(0) do draw_circle(roll(20), 3, mouse_y(), :red) end
end
def add(n :: int) do @total += 1000 / n + roll(6); @total end
def name(text :: string) do @names.push("#{text}!"); @names[0] = @names.pop(); @names[0] end)",
                                                              R"(
@total :: persistent = 0
@names = "b"
def on_unload() do print(@total / (@total % 3)) end
def add(n :: int) do while n > 9 do @total += 1 end; n end
def name(text :: string) do @names = copy_to_script(text + @names); @names end)"};

}  // namespace mote::fuzz
