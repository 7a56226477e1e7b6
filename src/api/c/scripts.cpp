#include <algorithm>
#include <bit>
#include <cmath>

#include "api/c/handle.h"
#include "api/c/values.h"

using namespace mote;
using namespace mote::api;

namespace {

static_assert(MOTE_INPUT_MOUSE == static_cast<int>(Control::Mouse) &&
              MOTE_INPUT_SCREEN == static_cast<int>(Control::Screen));

// In the order of DrawKind.
constexpr std::array<const char*, 16> kDrawCallNames{
    "clear",     "circle",     "circle_lines", "ellipse", "ring",  "poly", "triangle",       "triangle_lines",
    "rectangle", "rect_lines", "line",         "text",    "glyph", "fps",  "camera2d_begin", "camera2d_end"};
static_assert(kDrawCallNames.size() == static_cast<size_t>(DrawKind::CameraEnd) + 1);

mote_result read_signature(mote_world& world, Binding& binding) {
  const mote_extern& given = binding.definition;
  if (given.parameters == nullptr && given.parameter_count > 0) return fail_on_null(world, "parameters");
  if (given.parameter_count > binding.parameters.size()) {
    return world.fail(MOTE_BAD_ARGUMENT, "an extern takes at most 16 parameters");
  }
  bool known = from_c_type(given.result).has_value();
  binding.result = from_c_type(given.result).value_or(lang::TypeKind::Void);
  for (size_t i = 0; i < given.parameter_count; ++i) {
    binding.parameters[i] = from_c_type(given.parameters[i]).value_or(lang::TypeKind::Void);
    known = known && binding.parameters[i] != lang::TypeKind::Void;
  }
  return known ? MOTE_OK
               : world.fail(MOTE_BAD_ARGUMENT, "a type of ", Quoted{given.name}, " is not a value's type");
}

mote_result report_call(mote_world& world, script::Status status, std::string_view function) {
  switch (status) {
    case script::Status::Ok: return MOTE_OK;
    case script::Status::Fault: return world.report_fault();
    case script::Status::UnknownFunction:
      return world.fail(MOTE_UNKNOWN_NAME, "no script is running with a `def` ", Quoted{function},
                        " whose types can all pass as a mote_value");
    default:
      return world.fail(MOTE_WRONG_TYPE, Quoted{function},
                        " takes another number of arguments, or other types");
  }
}

}  // namespace

// An exception must not unwind through the running script.
void mote_world::print(std::string_view line) {
  try {
    if (options.print != nullptr) options.print(options.print_user, c_text(line), line.size());
  } catch (...) {
    pass_on_cancellation();
    print_threw = true;
  }
}

std::optional<script::Extern> mote_world::find_extern(std::string_view name) {
  const auto found = std::find_if(externs.begin(), externs.end(),
                                  [&](const Binding& binding) { return binding.name == name; });
  if (found == externs.end()) return std::nullopt;
  return script::Extern{static_cast<uint32_t>(found - externs.begin()),
                        {std::span(found->parameters).first(found->definition.parameter_count),
                         std::span(&found->result, found->result == lang::TypeKind::Void ? 0 : 1)}};
}

bool mote_world::call_extern(uint32_t id, std::span<const script::Value> arguments, script::Value& result) {
  const mote_extern& definition = externs[id].definition;
  std::array<mote_value, script::kMostHostValues> given{};
  for (size_t i = 0; i < arguments.size(); ++i) given[i] = to_c_value(arguments[i]);
  mote_value answer{.type = definition.result, .text = ""};
  bool succeeded = false;
  try {
    const Admit admit(*this, Caller::Callback);
    succeeded = definition.function(definition.user, given.data(), &answer);
  } catch (...) {
    pass_on_cancellation();
    answer.text = "it threw an exception";
  }
  if (!succeeded) {
    result.text = or_default(answer.text, "");
    return false;
  }
  const std::optional<script::Value> value = to_script_value(answer);
  if (!value || answer.type != definition.result) {
    result.text = "its result is not a value of the type that it was defined with";
    return false;
  }
  result = *value;
  return true;
}

mote_result mote_define_extern(mote_world* world, const mote_extern* definition) {
  return enter(world, Does::Alter, [&]() -> mote_result {
    mote_extern whole{};
    if (const mote_result refusal = read_struct(*world, definition, "definition", whole)) return refusal;
    if (whole.name == nullptr) return fail_on_null(*world, "definition->name");
    if (whole.function == nullptr) return fail_on_null(*world, "definition->function");
    if (world->find_extern(whole.name)) {
      return world->fail(MOTE_BAD_ARGUMENT, "the extern ", Quoted{whole.name}, " is defined already");
    }
    Binding binding{{whole.name, &world->memory}, whole};
    if (const mote_result refusal = read_signature(*world, binding)) return refusal;
    world->externs.push_back(std::move(binding));
    return MOTE_OK;
  });
}

mote_result mote_call(mote_world* world, const char* function, const mote_value* arguments,
                      size_t argument_count, mote_value* results, size_t result_room) {
  return enter(world, Does::Alter, [&]() -> mote_result {
    std::array<script::Value, script::kMostHostValues> given;
    if (function == nullptr) return fail_on_null(*world, "function");
    if (arguments == nullptr && argument_count > 0) return fail_on_null(*world, "arguments");
    if (results == nullptr && result_room > 0) return fail_on_null(*world, "results");
    if (argument_count > given.size() || result_room > given.size()) {
      return world->fail(MOTE_BAD_ARGUMENT, "a call has at most 16 arguments and 16 results");
    }
    for (size_t i = 0; i < argument_count; ++i) {
      const std::optional<script::Value> value = to_script_value(arguments[i]);
      if (!value || std::isnan(value->real) || std::isnan(value->x) || std::isnan(value->y)) {
        return world->fail(MOTE_BAD_ARGUMENT, "argument ", uint64_t{i + 1},
                           " has no known type, has null text, is NaN, or is a colour past 32 bits");
      }
      given[i] = *value;
    }
    const script::Status status = world->engine.call(function, std::span(given).first(argument_count));
    const std::span<const script::Value> got =
        status == script::Status::Ok ? world->engine.machine().results() : std::span<const script::Value>();
    for (size_t i = 0; i < result_room; ++i)
      results[i] = to_c_value(i < got.size() ? got[i] : script::Value{});
    return report_call(*world, status, function);
  });
}

const mote_draw_call* mote_draw_call_at(mote_world* world, size_t index) {
  return look(world, [&]() -> const mote_draw_call* {
    const std::span<const DrawCall> calls = world->shown().scene().calls;
    if (index >= calls.size()) return nullptr;
    const DrawCall& call = calls[index];
    world->answers.draw_call = {.name = kDrawCallNames[static_cast<size_t>(call.kind)],
                                .arguments = call.args.data(),
                                .argument_count = argument_count(call.kind),
                                .color = std::bit_cast<mote_rgba>(draw::to_bytes(call.color)),
                                .text = c_text(call.text),
                                .text_bytes = call.text.size()};
    return &world->answers.draw_call;
  });
}

mote_result mote_send_input(mote_world* world, const mote_input* input) {
  return enter(world, Does::Alter, [&]() -> mote_result {
    mote_input whole{};
    if (const mote_result refusal = read_struct(*world, input, "input", whole)) return refusal;
    const bool taken = whole.control >= MOTE_INPUT_KEY && whole.control <= MOTE_INPUT_SCREEN &&
                       world->engine.set_input({static_cast<Control>(whole.control), whole.number,
                                                whole.gamepad, whole.x, whole.y});
    return taken ? MOTE_OK
                 : world->fail(MOTE_BAD_ARGUMENT, "there is no such control, or its value is out of range");
  });
}

int32_t mote_key_number(const char* name) {
  return name != nullptr ? script::key_number(name).value_or(-1) : -1;
}
