/* The game of demo.h in raylib. The world lies under a camera, as in most games. */
#include "demo.h"
#include "mote_raylib.h"

static void take_input(Demo* demo, Camera2D camera) {
  const Vector2 mouse = GetScreenToWorld2D(GetMousePosition(), camera);
  if (IsCursorOnScreen()) demo->mouse = (mote_vec2){mouse.x, mouse.y};
  if (IsMouseButtonPressed(MOUSE_BUTTON_LEFT)) demo_click(demo);
}

static bool run(Demo* demo, mote_raylib* drawer) {
  const Vector2 middle = {(float)DEMO_WIDTH / 2, (float)DEMO_HEIGHT / 2};
  Camera2D camera = {.offset = middle, .target = middle, .zoom = 1};
  bool drawn = true;
  mote_raylib_load_images(drawer, demo->world);
  while (drawn && !WindowShouldClose()) {
    camera.zoom *= GetMouseWheelMove() > 0 ? 2.0F : GetMouseWheelMove() < 0 ? 0.5F : 1.0F;
    take_input(demo, camera);
    demo_advance(demo, GetFrameTime());
    BeginDrawing();
    ClearBackground(BLACK);
    BeginMode2D(camera);
    drawn = mote_raylib_draw(drawer, demo->world);
    EndMode2D();
    EndDrawing();
  }
  return drawn;
}

static bool run_in_a_window(Demo* demo) {
  SetTraceLogLevel(LOG_WARNING);
  InitWindow(DEMO_WIDTH, DEMO_HEIGHT, "Mote in raylib: click for a firework, the wheel zooms, Q quits");
  if (!IsWindowReady()) return false;
  SetExitKey(KEY_Q);
  SetTargetFPS(60);
  mote_raylib drawer;
  const bool ran = mote_raylib_open(&drawer, DEMO_PARTICLES) && run(demo, &drawer);
  mote_raylib_close(&drawer);
  CloseWindow();
  return ran;
}

int main(int argc, char** argv) {
  Demo demo;
  const bool ran = demo_start(&demo, argc, argv) && run_in_a_window(&demo);
  mote_destroy(demo.world);
  return ran ? 0 : 1;
}
