// The arithmetic of effects, written once. It is included inside a namespace that defines F (floats), I
// (wrapping ints) and M (truth values) for one lane or one vector, so it has no include guard.
//
// Only operations that IEEE 754 rounds exactly appear here, in a fixed order, which is what makes every
// instruction set agree. No result depends on the bits of a NaN.

struct Point {
  F x, y;
};

// Plain arithmetic

MOTE_LANE F Add(F a, F b) { return a + b; }
MOTE_LANE F Subtract(F a, F b) { return a - b; }
MOTE_LANE F Multiply(F a, F b) { return a * b; }
MOTE_LANE F Divide(F a, F b) { return a / b; }
MOTE_LANE F Negate(F a) { return float_of_bits(bits_of(a) ^ INT32_MIN); }
MOTE_LANE F Abs(F a) { return float_of_bits(bits_of(a) & INT32_MAX); }
MOTE_LANE F Min(F a, F b) { return lesser(a, b); }
MOTE_LANE F Max(F a, F b) { return greater(a, b); }
MOTE_LANE F Clamp(F a, F low, F high) { return Min(Max(a, low), high); }
MOTE_LANE F Sqrt(F a) { return square_root(a); }
// Adding zero turns -0 into 0: instruction sets disagree on the sign of a rounded zero.
MOTE_LANE F Floor(F a) { return round_down(a) + 0.0F; }
MOTE_LANE F Ceil(F a) { return F(0.0F) - round_down(Negate(a)); }
MOTE_LANE F with_sign_of(F magnitude, F sign) { return pick(sign < 0.0F, F(0.0F) - magnitude, magnitude); }
MOTE_LANE F Round(F a) { return with_sign_of(Floor(Abs(a) + 0.49999997F), a); }
MOTE_LANE F Remainder(F a, F b) {
  const F quotient = a / b;
  return a - b * with_sign_of(Floor(Abs(quotient)), quotient);
}
MOTE_LANE M Equal(F a, F b) { return a == b; }
MOTE_LANE M Less(F a, F b) { return a < b; }
MOTE_LANE M LessEqual(F a, F b) { return a <= b; }

MOTE_LANE F MultiplyAdd(F a, F b, F c) { return a * b + c; }
MOTE_LANE F MultiplySubtract(F a, F b, F c) { return a * b - c; }
MOTE_LANE F SubtractProduct(F a, F b, F c) { return c - a * b; }
MOTE_LANE F AddMultiply(F a, F b, F c) { return (a + b) * c; }
MOTE_LANE F SubtractMultiply(F a, F b, F c) { return (a - b) * c; }
MOTE_LANE F AddProducts(F a, F b, F c, F d) { return a * b + c * d; }

MOTE_LANE F SubtractDivide(F a, F b, F c) { return (a - b) / c; }
MOTE_LANE F DivideAdd(F a, F b, F c) { return a / b + c; }
MOTE_LANE F SubtractQuotient(F a, F b, F c) { return c - a / b; }
MOTE_LANE F SubtractClamp(F a, F b, F low, F high) { return Clamp(a - b, low, high); }
MOTE_LANE F MultiplyClamp(F a, F b, F low, F high) { return Clamp(a * b, low, high); }
MOTE_LANE F DivideClamp(F a, F b, F low, F high) { return Clamp(a / b, low, high); }
MOTE_LANE F SubtractDivideClamp(F a, F b, F c, F low, F high) { return Clamp((a - b) / c, low, high); }
MOTE_LANE F ClampMultiply(F a, F low, F high, F b) { return Clamp(a, low, high) * b; }
MOTE_LANE I SelectIfLess(F a, F b, I yes, I no) { return pick(a < b, yes, no); }
MOTE_LANE I SelectIfLessInt(I a, I b, I yes, I no) { return pick(a < b, yes, no); }
MOTE_LANE I SelectIfEqualInt(I a, I b, I yes, I no) { return pick(a == b, yes, no); }

MOTE_LANE I AddInt(I a, I b) { return a + b; }
MOTE_LANE I SubtractInt(I a, I b) { return a - b; }
MOTE_LANE I MultiplyInt(I a, I b) { return a * b; }
MOTE_LANE I AbsInt(I a) { return pick(a < 0, I(0) - a, a); }
MOTE_LANE I MinInt(I a, I b) { return pick(a < b, a, b); }
MOTE_LANE I MaxInt(I a, I b) { return pick(a < b, b, a); }
MOTE_LANE M EqualInt(I a, I b) { return a == b; }
MOTE_LANE M LessInt(I a, I b) { return a < b; }
MOTE_LANE I BitAnd(I a, I b) { return a & b; }
MOTE_LANE I BitAndNot(I a, I b) { return a & (b ^ -1); }
MOTE_LANE I BitOr(I a, I b) { return a | b; }
MOTE_LANE I BitXor(I a, I b) { return a ^ b; }
MOTE_LANE I BitShl(I a, I n) { return shift_left(a, n & 31); }
MOTE_LANE I BitShr(I a, I n) { return shift_right_signed(a, n & 31); }
MOTE_LANE F ToFloat(I a) { return convert(a); }
MOTE_LANE I ToInt(F a) {
  const I in_range = truncate(pick(Abs(a) < 2147483648.0F, a, F(0.0F)));
  return pick(F(2147483648.0F) <= a, I(INT32_MAX), pick(a <= -2147483648.0F, I(INT32_MIN), in_range));
}

// Dividing by zero gives zero.
MOTE_LANE I DivideInt(I a, I b) {
  // Below 2^23, a float quotient is never rounded up to the next whole number.
  constexpr int32_t kExact = 1 << 23;
  const I divisor = pick(b == 0, I(1), b);
  const bool small = all((((a + kExact) | (divisor + kExact)) & -2 * kExact) == 0);
  return pick(b == 0, I(0), small ? truncate(convert(a) / convert(divisor)) : divide_lanes(a, divisor));
}
MOTE_LANE I RemainderInt(I a, I b) { return pick(b == 0, I(0), a - DivideInt(a, b) * b); }

// Transcendentals. The polynomial coefficients are those that Stephen Moshier fitted for Cephes.

// sin(angle + quarters * pi/2)
MOTE_LANE F turned_sine(F angle, I quarters) {
  const F turns = round_down(angle * 0.636619772F + 0.5F);
  // pi/2 in three parts, the first two short enough to be multiplied exactly.
  const F rest =
      angle - turns * 1.5703125F - turns * 4.837512969970703125e-4F - turns * 7.54978995489188216e-8F;
  // A huge angle has no digits left, but its sine must stay in range. A NaN is kept.
  const F r = Clamp(rest, -1.0F, 1.0F) + zero_if_finite(angle);
  const F z = r * r;
  const F sine = r + r * z * ((z * -1.9515295891e-4F + 8.3321608736e-3F) * z - 1.6666654611e-1F);
  const F cosine = z * z * ((z * 2.443315711809948e-5F - 1.388731625493765e-3F) * z + 4.166664568298827e-2F) -
                   z * 0.5F + 1.0F;
  const I quadrant = truncate(Clamp(turns, -1e9F, 1e9F)) + quarters;
  return float_of_bits(bits_of(pick((quadrant & 1) == 0, sine, cosine)) ^ shift_left<30>(quadrant & 2));
}
MOTE_LANE F Sin(F angle) { return turned_sine(angle, 0); }
MOTE_LANE F Cos(F angle) { return turned_sine(angle, 1); }

MOTE_LANE F Atan2(F y, F x) {
  const F across = Abs(x);
  const F up = Abs(y);
  const M steep = across < up;
  const F ratio = pick(steep, across, up) / pick(steep, up, across);
  const F slope = pick(across == up, pick(up == 0.0F, F(0.0F), F(1.0F)), ratio);
  const M far = F(0.414213562F) < slope;
  const F r = pick(far, (slope - 1.0F) / (slope + 1.0F), slope);
  const F z = r * r;
  const F series =
      ((z * 8.05374449538e-2F - 1.38776856032e-1F) * z + 1.99777106478e-1F) * z - 3.33329491539e-1F;
  const F octant = series * z * r + r + pick(far, F(0.785398163F), F(0.0F));
  const F quadrant = pick(steep, F(1.570796327F) - octant, octant);
  return with_sign_of(pick(x < 0.0F, F(3.141592654F) - quadrant, quadrant), y);
}

// e^r * 2^twos, for a small r.
MOTE_LANE F scaled_exp(F r, F twos) {
  const F high = (r * 1.9875691500e-4F + 1.3981999507e-3F) * r + 8.3334519073e-3F;
  const F series = ((high * r + 4.1665795894e-2F) * r + 1.6666665459e-1F) * r + 5.0000001201e-1F;
  // Two factors, since 2^twos alone may be out of range when the result is not.
  const I biased = truncate(Clamp(twos, -200.0F, 200.0F)) + 254;
  const I half = shift_right<1>(biased);
  return (series * r * r + r + 1.0F) * float_of_bits(shift_left<23>(half)) *
         float_of_bits(shift_left<23>(biased - half));
}
MOTE_LANE F Exp(F x) {
  const F bounded = Min(100.0F, Max(-100.0F, x));
  const F twos = round_down(bounded * 1.442695041F + 0.5F);
  return scaled_exp(bounded - twos * 0.693359375F + twos * 2.12194440e-4F, twos);
}

// For a positive, finite x = m * 2^e with m near 1: ln(m) and e.
MOTE_LANE Point split_log(F x) {
  constexpr int32_t kRootHalf = 0x3f3504f3;
  const I moved = bits_of(x) + (0x3f800000 - kRootHalf);
  const F m = float_of_bits((moved & 0x007fffff) + kRootHalf) - 1.0F;
  const F s = m / (m + 2.0F);
  const F z = s * s;
  const F tail = z * (((z * 0.222222222F + 0.285714286F) * z + 0.4F) * z + 0.666666667F);
  return {m - s * (m - tail), convert(shift_right<23>(moved) - 127)};
}
MOTE_LANE F Ln(F x) {
  const Point parts = split_log(x);
  const F log = parts.x - parts.y * 2.12194440e-4F + parts.y * 0.693359375F;
  return pick(F(0.0F) < x, pick(x < kInfinity, log, x), pick(x == 0.0F, F(-kInfinity), F(kNotANumber)));
}

MOTE_LANE F whole_power(F x, F y) {
  const I n = truncate(Min(Abs(y), 15.0F));
  F product = 1.0F;
  for (int32_t bit = 1; bit < 16; bit *= 2, x = x * x) product = pick((n & bit) == 0, product, product * x);
  return pick(y < 0.0F, F(1.0F) / product, product);
}
MOTE_LANE F Pow(F x, F y) {
  const F base = Abs(x);
  const Point parts = split_log(base);
  const F power = Min(1e9F, Max(-1e9F, y));
  // The power is split so that its product with the exponent of x is exact.
  const F head = float_of_bits(bits_of(power) & -4096);
  const F exact = head * parts.y;
  const F rest = (power - head) * parts.y + power * (parts.x * 1.442695041F);
  const F twos = round_down(exact + rest + 0.5F);
  const F usual = scaled_exp(Min(1.0F, Max(-1.0F, exact - twos + rest)) * 0.693147181F, twos);
  const F extreme = pick(y < 0.0F, F(1.0F) / base, base + zero_if_finite(y));
  const F size = pick((F(0.0F) < base) && (base < kInfinity), usual, extreme);
  const M whole = round_down(y) == y;
  const M even = round_down(y * 0.5F) == y * 0.5F;
  const F of_negative = pick(whole, pick(even, size, Negate(size)), F(kNotANumber));
  // Small whole powers are multiplied out, so that pow(3, 2) is exactly 9.
  return pick(whole && (Abs(y) < 16.0F), whole_power(x, y), pick(x < 0.0F, of_negative, size));
}

// Colour

MOTE_LANE I to_channel(F value) { return truncate(Clamp(value, 0.0F, 255.0F) + 0.5F); }
MOTE_LANE I Channel(I color, I shift) { return shift_right_signed(color, shift & 31) & 255; }
MOTE_LANE I WithChannel(I color, I shift, F value) {
  return BitAndNot(color, BitShl(255, shift)) | BitShl(to_channel(value), shift);
}
MOTE_LANE I Rgba(F r, F g, F b, F a) {
  return shift_left<24>(to_channel(r)) | shift_left<16>(to_channel(g)) | shift_left<8>(to_channel(b)) |
         to_channel(a);
}
MOTE_LANE F FloatChannel(I color, I shift) { return convert(Channel(color, shift)); }
MOTE_LANE I WithAlpha(I color, F alpha) { return (color & -256) | to_channel(alpha); }
MOTE_LANE I Fade(F share, I color) { return WithAlpha(color, convert(color & 255) * share); }
MOTE_LANE I ClampFade(F share, F low, F high, I color) { return Fade(Clamp(share, low, high), color); }
MOTE_LANE I ScaledRgba(F factor, F r, F g, F b, F a) { return Rgba(r * factor, g * factor, b * factor, a); }
template <int kShift>
MOTE_LANE I lerp_channel(I a, I b, F t) {
  const F from = convert(shift_right<kShift>(a) & 255);
  const F to = convert(shift_right<kShift>(b) & 255);
  return shift_left<kShift>(truncate(from + (to - from) * t + 0.5F));
}
MOTE_LANE I ColorLerp(I a, I b, F t) {
  t = Clamp(t, 0.0F, 1.0F);
  // On the way, but not at either end, `:transparent` borrows the other's hue.
  const I from = pick(a == 0, b & -256, a);
  const I to = pick(b == 0, a & -256, b);
  const I mixed = lerp_channel<24>(from, to, t) | lerp_channel<16>(from, to, t) |
                  lerp_channel<8>(from, to, t) | lerp_channel<0>(from, to, t);
  return pick(t == 0.0F, a, pick(t == 1.0F, b, mixed));
}

// Chance

// mix(key + offset), as in base/random.h.
MOTE_LANE I Mix(I key, I offset) {
  I x = key + offset;
  x = (x ^ shift_right<16>(x)) * 0x7feb352d;
  x = (x ^ shift_right<15>(x)) * static_cast<int32_t>(0x846ca68bU);
  return x ^ shift_right<16>(x);
}
MOTE_LANE F Rand(I key, I offset) { return convert(shift_right<8>(Mix(key, offset))) * 0x1p-24F; }

struct Sample {
  F value, slope_x, slope_y;
};

// The plane through a lattice point with a random tilt, at an offset from the point. Scaled by 2^31.
MOTE_LANE Sample tilted_plane(I point, F dx, F dy) {
  const I bits = (point ^ shift_right<15>(point)) * 0x2c1b3c6d;
  const F slope_x = convert(bits);
  const F slope_y = convert(shift_left<12>(bits));
  return {slope_x * dx + slope_y * dy, slope_x, slope_y};
}
MOTE_LANE Sample blend(Sample a, Sample b, F t) {
  return {a.value + (b.value - a.value) * t, a.slope_x + (b.slope_x - a.slope_x) * t,
          a.slope_y + (b.slope_y - a.slope_y) * t};
}
MOTE_LANE Sample gradient_noise(F x, F y) {
  constexpr int32_t kAcross = 0x4f1bbcdd;
  constexpr int32_t kDown = 0x3c6ef373;
  const F left = round_down(x);
  const F top = round_down(y);
  const F dx = x - left;
  const F dy = y - top;
  const I corner =
      truncate(Clamp(left, -1e9F, 1e9F)) * kAcross + truncate(Clamp(top, -1e9F, 1e9F)) * kDown + 0x68bc21eb;
  const Sample a = tilted_plane(corner, dx, dy);
  const Sample b = tilted_plane(corner + kAcross, dx - 1.0F, dy);
  const Sample c = tilted_plane(corner + kDown, dx, dy - 1.0F);
  const Sample d = tilted_plane(corner + kAcross + kDown, dx - 1.0F, dy - 1.0F);
  const F u = dx * dx * (F(3.0F) - dx * 2.0F);
  const F v = dy * dy * (F(3.0F) - dy * 2.0F);
  const Sample upper = blend(a, b, u);
  const Sample lower = blend(c, d, u);
  const Sample both = blend(upper, lower, v);
  const F rise_x = (b.value - a.value) + ((d.value - c.value) - (b.value - a.value)) * v;
  return {both.value, both.slope_x + rise_x * (dx * 6.0F * (F(1.0F) - dx)),
          both.slope_y + (lower.value - upper.value) * (dy * 6.0F * (F(1.0F) - dy))};
}
MOTE_LANE F Noise(F x, F y) { return Clamp(gradient_noise(x, y).value * 0x1.cp-31F, -1.0F, 1.0F); }
MOTE_LANE Point Curl(F x, F y) {
  const Sample noise = gradient_noise(x, y);
  return {noise.slope_y * 0x1.8p-31F, noise.slope_x * -0x1.8p-31F};
}

// The rules of a tick

MOTE_LANE I Seconds(F time, F tick_rate) { return ToInt(Round(time * tick_rate)); }
MOTE_LANE F LifeDone(I age, I lifetime) {
  return Clamp(convert(age) / Max(convert(lifetime), 1.0F), 0.0F, 1.0F);
}
MOTE_LANE F Wane(I age, I lifetime, F whole, F scale) { return (whole - LifeDone(age, lifetime)) * scale; }
MOTE_LANE Point place_and_speed(F speed, F time, F place) { return {speed * time + place, speed}; }
MOTE_LANE Point MultiplyThenMove(F a, F b, F time, F place) { return place_and_speed(a * b, time, place); }
MOTE_LANE Point AddThenMove(F a, F b, F time, F place) { return place_and_speed(a + b, time, place); }
MOTE_LANE Point AddMultiplyThenMove(F a, F b, F c, F time, F place) {
  return place_and_speed((a + b) * c, time, place);
}
MOTE_LANE F squared_length(F x, F y) { return x * x + y * y; }
// A journey of no length is complete: its NaN loses the comparison in Min.
MOTE_LANE F JourneyDone(F x, F y, F from_x, F from_y, F to_x, F to_y) {
  const F gone = square_root(squared_length(x - from_x, y - from_y));
  return Min(gone / square_root(squared_length(to_x - from_x, to_y - from_y)), 1.0F);
}
MOTE_LANE Point StepToward(F x, F y, F to_x, F to_y, F speed) {
  const F dx = to_x - x;
  const F dy = to_y - y;
  const F distance = square_root(squared_length(dx, dy));
  const M moves = F(0.0F) < speed;
  const M gets_there = distance <= speed;
  return {pick(moves, pick(gets_there, to_x, x + dx / distance * speed), x),
          pick(moves, pick(gets_there, to_y, y + dy / distance * speed), y)};
}
MOTE_LANE M SameCell(F x, F y, F other_x, F other_y) {
  return (round_down(x + 0.5F) == round_down(other_x + 0.5F)) &&
         (round_down(y + 0.5F) == round_down(other_y + 0.5F));
}
// A coordinate, moved into a cell if it is not there. A cell that is NaN leaves it be.
MOTE_LANE F KeepIn(F x, F cell) {
  return pick(F(0.0F) < Abs(round_down(x + 0.5F) - cell), Clamp(x, cell - 0.49F, cell + 0.49F), x);
}
MOTE_LANE M Inside(F x, F y, F left, F top, F right, F bottom) {
  return left <= x && x < right && top <= y && y < bottom;
}
// Neither too old nor lost to infinity.
MOTE_LANE M Lasts(I age, I lifetime, F x, F y) {
  return age < lifetime && zero_if_finite(x) == zero_if_finite(y);
}
