#include "oracle/plain/script_trial.h"

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>

#include "oracle/plain/evaluator.h"
#include "script/arithmetic.h"
#include "script/machine.h"

namespace mote::oracle {
namespace {

// Each `note` adds its int and its float's bits. Each call from the host then adds whether it faulted.
using Notes = std::vector<uint64_t>;

constexpr int64_t kRounds = 3;
double amount_for(int64_t round) { return 0.75 * static_cast<double>(round) - 0.5; }

void add_note(Notes& notes, int64_t whole, double real) {
  notes.push_back(static_cast<uint64_t>(whole));
  notes.push_back(std::isnan(real) ? 0x7ff8000000000000 : std::bit_cast<uint64_t>(real));
}

int64_t channel_of(double level) {
  return level > 0 ? static_cast<int64_t>(std::floor(std::min(level, 255.0) + 0.5)) : 0;
}

class PlainScript final : public Evaluator {
 public:
  explicit PlainScript(const lang::Module& module) : module_(module), globals_(module.variables.size()) {}

  Notes run() {
    attempt(*module_.top_level, {});
    for (int64_t round = 0; round < kRounds; ++round) {
      attempt(function("work"), std::array{Value::of_real(amount_for(round)), Value{round}});
      attempt(function("report"), {});
    }
    return notes_;
  }

 private:
  struct Fault {};

  const lang::Function& function(std::string_view name) const {
    return **std::find_if(module_.functions.begin(), module_.functions.end(),
                          [&](const lang::Function* known) { return known->name == name; });
  }

  void attempt(const lang::Function& function, Values arguments) {
    try {
      call(function, 0, arguments);
      notes_.push_back(0);
    } catch (Fault) {
      notes_.push_back(1);
    }
  }

  Value literal(const lang::Node& node) override { return {node.integer, node.real}; }

  int64_t whole(lang::Operator op, int64_t a, int64_t b) override {
    const auto left = static_cast<uint64_t>(a);
    const auto right = static_cast<uint64_t>(b);
    if (op == lang::Operator::Add) return static_cast<int64_t>(left + right);
    if (op == lang::Operator::Subtract) return static_cast<int64_t>(left - right);
    if (op == lang::Operator::Multiply) return static_cast<int64_t>(left * right);
    if (b == 0 || (b == -1 && a == INT64_MIN)) throw Fault{};
    return op == lang::Operator::Divide ? a / b : a % b;
  }

  double real(lang::Operator op, double a, double b) override {
    if (op == lang::Operator::Add) return a + b;
    if (op == lang::Operator::Subtract) return a - b;
    if (op == lang::Operator::Multiply) return a * b;
    return op == lang::Operator::Divide ? a / b : std::fmod(a, b);
  }

  double to_real(int64_t number) override { return static_cast<double>(number); }
  int64_t to_whole(double number) override { return script::to_int64(number); }
  int64_t with_channel(int64_t color, int32_t shift, double channel) override {
    return (color & ~(int64_t{255} << shift)) | channel_of(channel) << shift;
  }

  static Value& slot(const Value& array, int64_t index) {
    if (static_cast<uint64_t>(index) >= array.size()) throw Fault{};
    return (*array.items)[static_cast<size_t>(index)];
  }
  Value element(const lang::Type& /*type*/, const Value& list, int64_t index) override {
    return slot(list, index);
  }
  Value read(const lang::Node& place) override { return globals_[place.variable->index]; }
  void write(const lang::Node& place, const Value& value) override {
    if (place.kind == lang::NodeKind::Variable) {
      globals_[place.variable->index] = value;
    } else {
      const Value array = evaluate(*place.children[0]);
      slot(array, evaluate(*place.children[1]).integer) = value;
    }
  }

  Value perform(const lang::Node& node, Values arguments) override {
    if (node.kind == lang::NodeKind::CallBuiltin) return builtin(node.builtin, arguments);
    if (node.kind == lang::NodeKind::Declare) globals_[node.variable->index] = arguments[0];
    if (node.kind == lang::NodeKind::Call) add_note(notes_, arguments[0].integer, arguments[1].x);
    return {};
  }

  Value builtin(lang::Builtin which, Values arguments) {
    using enum lang::Builtin;
    const auto i = [&](size_t n) { return arguments[n].integer; };
    const auto f = [&](size_t n) { return arguments[n].x; };
    switch (which) {
      case AbsInt: return {i(0) < 0 ? whole(lang::Operator::Subtract, 0, i(0)) : i(0)};
      case MinInt: return {i(0) < i(1) ? i(0) : i(1)};
      case MaxInt: return {i(0) > i(1) ? i(0) : i(1)};
      case BitAnd: return {i(0) & i(1)};
      case BitOr: return {i(0) | i(1)};
      case BitXor: return {i(0) ^ i(1)};
      case BitShl: return {i(0) << (i(1) & 63)};
      case BitShr: return {i(0) >> (i(1) & 63)};
      case Abs: return {0, std::abs(f(0))};
      case Min: return {0, f(0) < f(1) ? f(0) : f(1)};
      case Max: return {0, f(0) > f(1) ? f(0) : f(1)};
      case Sqrt: return {0, std::sqrt(f(0))};
      case Floor: return {0, std::floor(f(0))};
      case Ceil: return {0, std::ceil(f(0))};
      case Round: return {0, std::round(f(0))};
      case Pow: return {0, script::power(f(0), f(1))};
      case Exp: return {0, script::exponential(f(0))};
      case Ln: return {0, script::logarithm(f(0))};
      case Sin: return {0, script::sine(f(0))};
      case Cos: return {0, script::cosine(f(0))};
      case Atan2: return {0, script::arc_tangent(f(0), f(1))};
      case Rgba:
        return {channel_of(f(0)) << 24 | channel_of(f(1)) << 16 | channel_of(f(2)) << 8 | channel_of(f(3))};
      case ColorLerp: return {blended(i(0), i(1), f(2) > 0 ? std::min(f(2), 1.0) : 0)};
      case CopyToScript: return arguments[0];
      case ArrayFilled: return Value::of_items(std::vector<Value>(static_cast<size_t>(i(0)), arguments[1]));
      default: throw std::logic_error("the plain evaluator lacks " + std::string(lang::row(which).name));
    }
  }

  int64_t blended(int64_t from, int64_t to, double share) {
    if (share != 0 && share != 1 && from == 0) from = with_channel(to, 0, 0);
    if (share != 0 && share != 1 && to == 0) to = with_channel(from, 0, 0);
    for (int32_t shift = 0; shift < 32; shift += 8) {
      const double start = to_real(from >> shift & 255);
      from = with_channel(from, shift, start + (to_real(to >> shift & 255) - start) * share);
    }
    return from;
  }

  const lang::Module& module_;
  std::vector<Value> globals_;
  Notes notes_;
};

struct NoteTaker final : script::Host {
  std::optional<script::Extern> find_extern(std::string_view /*name*/) override {
    static constexpr std::array kParameters{lang::TypeKind::Int, lang::TypeKind::Float};
    return script::Extern{0, {kParameters, {}}};
  }
  bool call_extern(uint32_t /*id*/, std::span<const script::Value> arguments,
                   script::Value& /*result*/) override {
    add_note(notes, arguments[0].integer, arguments[1].real);
    return true;
  }

  Notes notes;
};

Notes run_on_machine(Compiled& compiled, bool lane_loops, kernel::Isa isa, Verdict& verdict) {
  NoteTaker host;
  constexpr size_t kBytes = 65536;
  const script::Limits limits{
      .stack_bytes = kBytes, .frame_bytes = 16 * kBytes, .script_bytes = kBytes, .persistent_bytes = kBytes};
  script::Machine machine(host, {.limits = limits, .isa = isa});
  const auto program =
      script::compile(*compiled.module, {lane_loops}, std::pmr::new_delete_resource(), compiled.diagnostics);
  if (program == nullptr || !machine.load(program, compiled.diagnostics)) return {};
  const auto note_end = [&](script::Status status) {
    host.notes.push_back(status == script::Status::Ok ? 0 : 1);
  };
  note_end(machine.start());
  for (int64_t round = 0; round < kRounds; ++round) {
    const std::array<script::Value, 2> arguments{{{.type = lang::TypeKind::Float, .real = amount_for(round)},
                                                  {.type = lang::TypeKind::Int, .integer = round}}};
    note_end(machine.call("work", arguments));
    note_end(machine.call("report"));
  }
  verdict.lane_passes += machine.usage().lane_passes;
  return host.notes;
}

}  // namespace

Verdict run_script_trial(Compiled& compiled) {
  const Notes wanted = PlainScript(*compiled.module).run();
  Verdict verdict{.notes = wanted.size()};
  const auto compare = [&](bool lane_loops, kernel::Isa isa) {
    const Notes found = run_on_machine(compiled, lane_loops, isa, verdict);
    if (found == wanted || !verdict.difference.empty()) return;
    const auto [plain, machine] = std::mismatch(wanted.begin(), wanted.end(), found.begin(), found.end());
    verdict.difference = "on " + std::string(lane_loops ? isa.name : "the VM alone") + ", word " +
                         std::to_string(plain - wanted.begin()) + " of the notes should be " +
                         (plain != wanted.end() ? std::to_string(*plain) : "absent") + ", but is " +
                         (machine != found.end() ? std::to_string(*machine) : "absent");
  };
  compare(false, kernel::best_isa());
  for (const kernel::Isa isa : kernel::available_isas()) compare(true, isa);
  return verdict;
}

}  // namespace mote::oracle
