// One function for each row of builtins.def and script_builtins.def that scripts have, named by the row's id.
#include "script/builtins.h"

#include <algorithm>
#include <cmath>

#include "base/random.h"
#include "base/utf8.h"
#include "lang/library_names.h"
#include "script/arithmetic.h"
#include "script/operators.h"
#include "script/text.h"
#include "script/values.h"

namespace mote::script {
namespace builtin {
namespace {

// What the host does for a call is unknown, but it is not free.
constexpr uint64_t kStepsToDraw = 32;
constexpr uint64_t kStepsToPrint = 512;
constexpr uint64_t kStepsToPlay = 512;
constexpr uint64_t kWorkToDraw = 32;
constexpr uint64_t kWorkPerHandle = 12;  // To hold it, and to let it go later.

// Maths

Slot AbsInt(int64_t x) { return x < 0 ? 0 - slot_of(x) : slot_of(x); }
double Abs(double x) { return std::fabs(x); }
int64_t MinInt(int64_t a, int64_t b) { return std::min(a, b); }
int64_t MaxInt(int64_t a, int64_t b) { return std::max(a, b); }
constexpr auto Min = smaller;
constexpr auto Max = larger;
double Sqrt(double x) { return std::sqrt(x); }
constexpr auto Pow = power;
constexpr auto Exp = exponential;
constexpr auto Ln = logarithm;
constexpr auto Sin = sine;
constexpr auto Cos = cosine;
constexpr auto Atan2 = arc_tangent;
double Floor(double x) { return std::floor(x); }
double Ceil(double x) { return std::ceil(x); }
double Round(double x) { return std::round(x); }
Slot BitAnd(Slot a, Slot b) { return a & b; }
Slot BitOr(Slot a, Slot b) { return a | b; }
Slot BitXor(Slot a, Slot b) { return a ^ b; }
Slot BitShl(Slot a, Slot n) { return a << (n & 63); }
int64_t BitShr(int64_t a, Slot n) { return a >> (n & 63); }

Color Rgba(double r, double g, double b, double a) {
  return rgba(to_channel(r), to_channel(g), to_channel(b), to_channel(a));
}

Color ColorLerp(Color a, Color b, double t) {
  const double share = smaller(larger(t, 0), 1);
  const auto between = [share](double from, double to) { return from + (to - from) * share; };
  // On the way, transparent has the other's hue.
  const bool on_the_way = share > 0 && share < 1;
  const Color from = on_the_way && a == kTransparent ? rgba(red(b), green(b), blue(b), 0) : a;
  const Color to = on_the_way && b == kTransparent ? rgba(red(a), green(a), blue(a), 0) : b;
  return Rgba(between(red(from), red(to)), between(green(from), green(to)), between(blue(from), blue(to)),
              between(alpha(from), alpha(to)));
}

double Rand(const Call& call) {
  uint64_t& state = call.runtime.progress.random;
  state += 0x9e3779b97f4a7c15ULL;
  return static_cast<double>(mix64(state) >> 11) * 0x1p-53;
}

// Output

std::string_view view(const Call& call, Text text) { return call.heap.text(static_cast<Slot>(text)); }

void Print(Call& call) {
  const bool is_text = call.shape().kind == lang::TypeKind::String;
  const std::string_view line =
      call.heap.text(is_text ? *call.arguments() : format_value(call, call.arguments(), call.shape()));
  call.budget.charge(kStepsToPrint + line.size());
  call.runtime.host.print(line);
}
constexpr auto Log = Print;

void Assert(const Call& /*call*/, bool condition) {
  if (!condition) throw Trap("assertion failed");
}

void AssertWhy(const Call& call, bool condition, Text message) {
  if (!condition) throw Trap("assertion failed: ", view(call, message));
}

void Todo(const Call& /*call*/) { throw Trap("todo: this is not written yet"); }
void TodoWhy(const Call& call, Text message) { throw Trap("todo: ", view(call, message)); }

// Arrays. The call's shape is the type that stands for `T`.

Object& object_of(const Call& call, Handle handle) { return call.heap.object(static_cast<Slot>(handle)); }

void ArrayPush(Call& call, Handle handle) {
  Object& array = object_of(call, handle);
  Slot* value = call.arguments() + 1;
  call.heap.reserve(static_cast<Slot>(handle), uint64_t{array.length} + 1);
  copy_into(call.heap, value, call.shape(), array.arena, Copy::IfShorterLived);
  initialise(call.heap, call.heap.element(array, array.length++), {value}, call.shape());
}

void ArrayPop(Call& call, Handle handle) {
  Object& array = object_of(call, handle);
  if (array.length == 0) throw Trap("pop from an empty array").with_hint("check `.len > 0` first");
  const Slots last = call.heap.element(array, --array.length);
  for (size_t i = 0; i < call.shape().width; ++i) call.result()[i] = last[i];
  call.heap.release(last, call.shape());
}

void ArrayClear(Call& call, Handle handle) {
  Object& array = object_of(call, handle);
  if (!call.shape().handles.empty()) {
    for (size_t i = 0; i < array.length; ++i) call.heap.release(call.heap.element(array, i), call.shape());
  }
  array.length = 0;
}

int64_t ArrayCap(const Call& call, Handle handle) { return object_of(call, handle).capacity; }

Slot make_array(Call& call, ObjectKind kind, int64_t room) {
  if (room < 0) throw Trap("an array cannot have a negative size: ", room);
  return call.heap.make(call.arena(), kind, call.shape_id(), slot_of(room));
}

Slot ArrayNew(Call& call, int64_t room) { return make_array(call, ObjectKind::Growing, room); }
Slot ArrayFixed(Call& call, int64_t room) { return make_array(call, ObjectKind::Fixed, room); }

Slot ArrayFilled(Call& call, int64_t count) {
  const Shape& shape = call.shape();
  // In a register, so that it outlives the copying.
  const Slot handle = call.arguments()[0] = ArrayFixed(call, count);
  Slot* value = call.arguments() + 1;
  Object& array = call.heap.object(handle);
  call.budget.charge(slot_of(count) * shape.width,
                     slot_of(count) * (3 + shape.width + kWorkPerHandle * shape.handles.size()));
  while (array.length < count) {
    if (!shape.handles.empty()) copy_into(call.heap, value, shape, array.arena, Copy::AllThatChanges);
    initialise(call.heap, call.heap.element(array, array.length++), {value}, shape);
  }
  return handle;
}

template <Lifetime kArena>
void copy_to(Call& call) {
  copy_into(call.heap, call.arguments(), call.shape(), kArena, Copy::AllThatChanges);
  for (size_t i = 0; i < call.shape().width; ++i) call.result()[i] = call.arguments()[i];
}
constexpr auto CopyToScript = copy_to<Lifetime::Script>;
constexpr auto PersistCopy = copy_to<Lifetime::Persistent>;

// Strings. Making one may move the others, so their bytes are looked up afterwards.

char* bytes_of(const Call& call, Slot handle) { return call.heap.bytes(call.heap.object(handle)); }

std::string_view encode_character(int64_t code, std::array<char, 4>& buffer) {
  if (code >= -128 && code <= 255) {
    buffer[0] = static_cast<char>(code);
    return {buffer.data(), 1};
  }
  const bool is_code_point = code > 0 && code <= 0x10ffff;
  return {buffer.data(),
          encode_utf8(is_code_point ? static_cast<char32_t>(code) : kReplacementCharacter, buffer.data())};
}

Slot IntToStr(Call& call) { return format_value(call, call.arguments(), call.shape()); }
constexpr auto FloatToStr = IntToStr;
constexpr auto BoolToStr = IntToStr;

Slot StrFromChar(Call& call, int64_t code) {
  std::array<char, 4> buffer{};
  return call.heap.make_text(call.arena(), encode_character(code, buffer));
}

int64_t StrCharAt(const Call& call, Text s, Slot i) {
  return i < view(call, s).size() ? static_cast<unsigned char>(view(call, s)[i]) : 0;
}

int64_t Len(const Call& call, Text s) { return static_cast<int64_t>(view(call, s).size()); }

Slot Slice(Call& call, Text s, int64_t from, int64_t to) {
  const int64_t first = std::clamp<int64_t>(from, 0, Len(call, s));
  const auto size = static_cast<size_t>(std::clamp(to, first, Len(call, s)) - first);
  const Slot slice = call.heap.make_text(call.arena(), size);
  view(call, s).copy(bytes_of(call, slice), size, static_cast<size_t>(first));
  return slice;
}

constexpr auto Concat = join_strings;

Slot Repeat(Call& call, Text s, int64_t times) {
  const size_t size = view(call, s).size();
  const uint64_t total = size * slot_of(std::clamp<int64_t>(times, 0, UINT32_MAX));
  const Slot repeated = call.heap.make_text(call.arena(), std::min<uint64_t>(total, UINT32_MAX));
  char* out = bytes_of(call, repeated);
  if (total > 0) view(call, s).copy(out, size);
  for (uint64_t done = size; done < total; done *= 2)
    std::copy_n(out, std::min(done, total - done), out + done);
  return repeated;
}

template <char kFrom, char kTo>
Slot change_case(Call& call, Text s) {
  const Slot changed = call.heap.make_text(call.arena(), view(call, s).size());
  call.budget.charge_work(view(call, s).size());
  std::ranges::transform(view(call, s), bytes_of(call, changed), [](char letter) {
    return letter >= kFrom && letter < kFrom + 26 ? static_cast<char>(letter - kFrom + kTo) : letter;
  });
  return changed;
}
constexpr auto Upper = change_case<'a', 'A'>;
constexpr auto Lower = change_case<'A', 'a'>;

Slot Trim(Call& call, Text s) {
  constexpr std::string_view kSpace = " \t\n\r\v\f";
  const std::string_view text = view(call, s);
  const size_t first = std::min(text.find_first_not_of(kSpace), text.size());
  const size_t end = first == text.size() ? first : text.find_last_not_of(kSpace) + 1;
  call.budget.charge(first + text.size() - end);
  return Slice(call, s, static_cast<int64_t>(first), static_cast<int64_t>(end));
}

bool Contains(const Call& call, Text s, Text part) {
  const std::string_view text = view(call, s);
  const std::string_view wanted = view(call, part);
  if (wanted.empty()) return true;
  call.budget.charge_bytes(text.size());
  // Each try is charged, since a search can take the product of the two lengths.
  for (size_t at = text.find(wanted[0]); at != std::string_view::npos; at = text.find(wanted[0], at + 1)) {
    const std::string_view rest = text.substr(at);
    const auto stop = std::ranges::mismatch(wanted, rest).in1;
    call.budget.charge(2 + static_cast<uint64_t>(stop - wanted.begin()) / 2);
    if (stop == wanted.end()) return true;
  }
  return false;
}

bool StartsWith(const Call& call, Text s, Text part) {
  call.budget.charge_bytes(view(call, part).size());
  return view(call, s).starts_with(view(call, part));
}

bool EndsWith(const Call& call, Text s, Text part) {
  call.budget.charge_bytes(view(call, part).size());
  return view(call, s).ends_with(view(call, part));
}

constexpr auto Eq = values_equal;
constexpr auto StrLen = Len;
constexpr auto StrSlice = Slice;
constexpr auto StrConcat = Concat;
constexpr auto StrRepeat = Repeat;
constexpr auto StrUpper = Upper;
constexpr auto StrLower = Lower;
constexpr auto StrTrim = Trim;
constexpr auto StrContains = Contains;
constexpr auto StrStartsWith = StartsWith;
constexpr auto StrEndsWith = EndsWith;
constexpr auto StrEq = Eq;

// Lengthens the builder and gives the place of the new bytes.
char* extend(Call& call, Handle handle, size_t size) {
  if (size == 0) return nullptr;
  Object& builder = object_of(call, handle);
  call.budget.charge_bytes(size);
  call.heap.reserve(static_cast<Slot>(handle), uint64_t{builder.length} + size);
  char* end = call.heap.bytes(builder) + builder.length;
  end[size] = '\0';
  builder.length += static_cast<uint32_t>(size);
  return end;
}

Slot BuilderNew(Call& call) { return call.heap.make(call.arena(), ObjectKind::Growing, kByteShape, 55); }

void BuilderPush(Call& call, Handle builder, int64_t code) {
  std::array<char, 4> buffer{};
  const std::string_view bytes = encode_character(code, buffer);
  bytes.copy(extend(call, builder, bytes.size()), bytes.size());
}

void BuilderAppend(Call& call, Handle builder, Text s) {
  char* out = extend(call, builder, view(call, s).size());
  std::ranges::copy(view(call, s), out);
}

Slot BuilderBuild(Call& call, Text builder) { return Slice(call, builder, 0, INT64_MAX); }

// Drawing

void send(const Call& call, DrawKind kind, const Slot* numbers, size_t count, Color color,
          std::string_view text) {
  DrawCall shape{.kind = kind, .color = color, .text = text};
  std::transform(numbers, numbers + count, shape.args.begin(), as_float);
  call.budget.charge(kStepsToDraw + text.size(), kWorkToDraw + text.size());
  call.runtime.host.draw(shape);
}

template <DrawKind kKind, size_t kNumbers>
void draw_in_color(const Call& call) {
  send(call, kKind, call.arguments(), kNumbers, static_cast<Color>(call.arguments()[kNumbers]), {});
}

template <DrawKind kKind, size_t kNumbers>
void draw_plain(const Call& call) {
  send(call, kKind, call.arguments(), kNumbers, kWhite, {});
}

constexpr auto ClearBackground = draw_in_color<DrawKind::Clear, 0>;
constexpr auto ClearScreen = ClearBackground;
constexpr auto DrawCircle = draw_in_color<DrawKind::Circle, 3>;
constexpr auto DrawCircleLines = draw_in_color<DrawKind::CircleLines, 3>;
constexpr auto DrawEllipse = draw_in_color<DrawKind::Ellipse, 4>;
constexpr auto DrawRing = draw_in_color<DrawKind::Ring, 7>;
constexpr auto DrawPoly = draw_in_color<DrawKind::Poly, 5>;
constexpr auto DrawTriangle = draw_in_color<DrawKind::Triangle, 6>;
constexpr auto DrawTriangleLines = draw_in_color<DrawKind::TriangleLines, 6>;
constexpr auto DrawRectangle = draw_in_color<DrawKind::Rectangle, 4>;
constexpr auto DrawRect = DrawRectangle;
constexpr auto DrawRectLines = draw_in_color<DrawKind::RectangleLines, 4>;
constexpr auto DrawRectangleLines = DrawRectLines;
constexpr auto DrawLine = draw_in_color<DrawKind::Line, 4>;
constexpr auto DrawFps = draw_plain<DrawKind::Fps, 2>;
constexpr auto CameraBegin = draw_plain<DrawKind::CameraBegin, 6>;
constexpr auto CameraEnd = draw_plain<DrawKind::CameraEnd, 0>;

void DrawText(const Call& call, Text text, double /*x*/, double /*y*/, double /*size*/, Color color) {
  send(call, DrawKind::Text, call.arguments() + 1, 3, color, view(call, text));
}

void DrawGlyph(const Call& call, Text text, double /*x*/, double /*y*/, double /*size*/, Color color) {
  const std::string_view all = view(call, text);
  if (all.empty()) return;
  std::array<char, 5> first{};
  const size_t size = all.copy(first.data(), decode_utf8(all).bytes);
  send(call, DrawKind::Glyph, call.arguments() + 1, 3, color, {first.data(), size});
}

// Input

const Input& input(const Call& call) { return call.runtime.progress.input; }
const AtomEntry& entry(const Call& call, AtomValue atom) {
  return call.runtime.running.binding->atom(static_cast<Slot>(atom));
}

int64_t key_of(const Call& call, AtomValue atom) {
  const AtomEntry& key = entry(call, atom);
  if (key.key >= 0) return key.key;
  throw Trap("there is no key `:", key.name, "`")
      .with_hint("keys are named like :left, :space, :enter, :a, :one and :f1");
}

int64_t mouse_button_of(const Call& call, AtomValue atom) {
  const AtomEntry& button = entry(call, atom);
  if (button.mouse_button >= 0) return button.mouse_button;
  throw Trap("there is no mouse button `:", button.name, "`").with_hint("use :left, :right or :middle");
}

const Gamepad* gamepad(const Call& call, Slot pad) {
  const auto& pads = input(call).gamepads;
  return pad < pads.size() && pads[pad].available ? &pads[pad] : nullptr;
}

int64_t ScreenWidth(const Call& call) { return input(call).screen_width; }
int64_t ScreenHeight(const Call& call) { return input(call).screen_height; }
double Time(const Call& call) {
  return static_cast<double>(std::max<uint64_t>(call.runtime.progress.ticks, 1) - 1) / kTickRate;
}

bool KeyNumberDown(const Call& call, int64_t key) { return input(call).keys.down(key); }
bool KeyNumberPressed(const Call& call, int64_t key) { return input(call).keys.pressed(key); }
bool KeyDown(const Call& call, AtomValue key) { return KeyNumberDown(call, key_of(call, key)); }
bool KeyPressed(const Call& call, AtomValue key) { return KeyNumberPressed(call, key_of(call, key)); }
double MouseX(const Call& call) { return input(call).mouse_x; }
double MouseY(const Call& call) { return input(call).mouse_y; }
bool MouseNumberDown(const Call& call, int64_t button) { return input(call).mouse.down(button); }
bool MouseNumberPressed(const Call& call, int64_t button) { return input(call).mouse.pressed(button); }
bool MouseDown(const Call& call, AtomValue button) {
  return MouseNumberDown(call, mouse_button_of(call, button));
}
bool MousePressed(const Call& call, AtomValue button) {
  return MouseNumberPressed(call, mouse_button_of(call, button));
}
bool WindowFocused(const Call& call) { return input(call).focused; }
bool GamepadAvailable(const Call& call, Slot pad) { return gamepad(call, pad) != nullptr; }

double GamepadAxis(const Call& call, Slot pad, Slot axis) {
  const Gamepad* found = gamepad(call, pad);
  return found != nullptr && axis < found->axes.size() ? found->axes[axis] : 0;
}

bool GamepadButtonDown(const Call& call, Slot pad, int64_t button) {
  return GamepadAvailable(call, pad) && gamepad(call, pad)->buttons.down(button);
}

bool GamepadButtonPressed(const Call& call, Slot pad, int64_t button) {
  return GamepadAvailable(call, pad) && gamepad(call, pad)->buttons.pressed(button);
}

// Effects

[[noreturn]] void trap_unknown_effect(const Program& program, std::string_view name) {
  constexpr std::string_view kLoading = "a game loads the library with `mote_load_library`";
  const Trap trap("there is no effect `", name, "`");
  if (lang::library_has_effect(name)) throw trap.with_hint("it is in the library; ", kLoading);
  Suggester suggester(name);
  for (const std::string_view effect : program.effects) suggester.consider(effect);
  lang::suggest_library_effects(suggester);
  const std::string_view nearest = suggester.nearest();
  if (nearest.empty()) throw trap.with_hint("`mote list` shows the library's effects; ", kLoading);
  if (std::ranges::count(program.effects, nearest) > 0)
    throw trap.with_hint("did you mean `:", nearest, "`?");
  throw trap.with_hint("did you mean the library's `:", nearest, "`? (", kLoading, ")");
}

void charge_for_host(const Call& call, uint64_t work_before) {
  const uint64_t work = call.runtime.host.work_for_script() - work_before;
  call.runtime.host_work += work;
  call.budget.charge_work(work);
}

Slot Play(const Call& call, AtomValue effect, double x, double y, double target_x, double target_y) {
  const auto point = [](double across, double down) {
    return Vec2{static_cast<float>(across), static_cast<float>(down)};
  };
  const std::string_view name = entry(call, effect).name;
  call.budget.charge(kStepsToPlay);
  const uint64_t work_before = call.runtime.host.work_for_script();
  const std::optional<uint64_t> handle = call.runtime.host.play(name, point(x, y), point(target_x, target_y));
  charge_for_host(call, work_before);
  if (!handle) trap_unknown_effect(call.runtime.program(), name);
  return *handle;
}

Slot PlayAt(const Call& call, AtomValue effect, double x, double y) { return Play(call, effect, x, y, x, y); }

void Stop(const Call& call, Slot handle) {
  call.budget.charge(kStepsToDraw);
  const uint64_t work_before = call.runtime.host.work_for_script();
  call.runtime.host.stop(handle);
  charge_for_host(call, work_before);
}

bool Playing(const Call& call, Slot handle) { return call.runtime.host.playing(handle); }

#define MOTE_CALLABLE_Both(id) kCallable<id>,
#define MOTE_CALLABLE_Scripts(id) kCallable<id>,
#define MOTE_CALLABLE_Effects(id) Callable{},
#define MOTE_BUILTIN(id, where, ...) MOTE_CALLABLE_##where(id)
constexpr std::array kCallables{
#include "lang/builtins.def"
#include "lang/script_builtins.def"
};
#undef MOTE_BUILTIN

}  // namespace
}  // namespace builtin

const Callable& callable(lang::Builtin builtin) { return builtin::kCallables[static_cast<size_t>(builtin)]; }

}  // namespace mote::script
