/* Whether a float is specified, and is nothing that the fast-math flags rule out. */
static bool is_usable(format f, int flags, scalar x) {
    double value = float_value(f, x.bits);
    return x.known && !(flags & NNAN && isnan(value)) && !(flags & NINF && isinf(value));
}

static scalar float_result(format f, int flags, int64_t bits, bool known) {
    return (scalar){bits, known && is_usable(f, flags, number(bits))};
}

/* Computes in double precision and then rounds, which for the basic operations is as good as rounding once. */
static scalar float_unary(double (*function)(double), format f, int flags, scalar a) {
    return float_result(f, flags, float_bits(f, function(float_value(f, a.bits))), is_usable(f, flags, a));
}

static scalar float_binary(double (*function)(double, double), format f, int flags, scalar a, scalar b) {
    double result = function(float_value(f, a.bits), float_value(f, b.bits));
    return float_result(f, flags, float_bits(f, result), is_usable(f, flags, a) && is_usable(f, flags, b));
}

static double arith_addf(double a, double b) { return a + b; }

static double arith_subf(double a, double b) { return a - b; }

static double arith_mulf(double a, double b) { return a * b; }

static double arith_divf(double a, double b) { return a / b; }

static double arith_minimumf(double a, double b) { return isnan(a) || a < b || (a == b && signbit(a)) ? a : b; }

static double arith_maximumf(double a, double b) { return -arith_minimumf(-a, -b); }

static double arith_minnumf(double a, double b) { return isnan(a) ? b : isnan(b) ? a : arith_minimumf(a, b); }

static double arith_maxnumf(double a, double b) { return -arith_minnumf(-a, -b); }

static double math_rsqrt(double a) { return 1 / sqrt(a); }

static scalar arith_negf(format f, int flags, scalar a) { return float_result(f, flags, a.bits ^ sign_bit(f), a.known); }

static scalar math_absf(format f, int flags, scalar a) { return float_result(f, flags, a.bits & ~sign_bit(f), a.known); }

static scalar math_copysign(format f, int flags, scalar a, scalar b) {
    int64_t bits = (a.bits & ~sign_bit(f)) | (b.bits & sign_bit(f));
    return float_result(f, flags, bits, a.known && is_usable(f, flags, b));
}

/* An inexact sum gets an odd last bit, so that rounding it to a narrower type rounds only once. */
static double sum_rounded_to_odd(double a, double b) {
    double sum = a + b, part_of_b = sum - a, error = (a - (sum - part_of_b)) + (b - part_of_b);
    if (!isfinite(sum) || error == 0 || (pun){.f64 = sum}.i64 & 1) return sum;
    return nextafter(sum, copysign(INFINITY, error));
}

static scalar math_fma(format f, int flags, scalar a, scalar b, scalar c) {
    double x = float_value(f, a.bits), y = float_value(f, b.bits), z = float_value(f, c.bits);
    bool known = is_usable(f, flags, a) && is_usable(f, flags, b) && is_usable(f, flags, c);
    return float_result(f, flags, float_bits(f, f.bits == 64 ? fma(x, y, z) : sum_rounded_to_odd(x * y, z)), known);
}

static scalar arith_cmpf(format f, int flags, int predicate, scalar a, scalar b) {
    double x = float_value(f, a.bits), y = float_value(f, b.bits);
    int outcome = x < y ? LESS : x == y ? EQUAL : x > y ? GREATER : UNORDERED;
    return truth(predicate & outcome, is_usable(f, flags, a) && is_usable(f, flags, b));
}

static scalar resize_float(format from, format to, int flags, scalar a) {
    return float_result(to, flags, float_bits(to, float_value(from, a.bits)), is_usable(from, flags, a));
}

static int64_t integer_to_float(format f, uint64_t magnitude, bool is_negative) {
    /* Bits that a double would round away are kept as one, so that a narrower type rounds only once. */
    if (f.bits < 64 && magnitude >> 53) magnitude = (magnitude >> 11 | (magnitude % 2048 != 0)) << 11;
    return float_bits(f, is_negative ? -(double)magnitude : (double)magnitude);
}

static scalar arith_sitofp(format from, format to, int flags, scalar a) {
    return (scalar){integer_to_float(to, a.bits < 0 ? -(uint64_t)a.bits : (uint64_t)a.bits, a.bits < 0), a.known};
}

static scalar arith_uitofp(format from, format to, int flags, scalar a) {
    return (scalar){integer_to_float(to, as_unsigned(from, a.bits), false), a.known && !(flags & NNEG && a.bits < 0)};
}

static scalar arith_fptosi(format from, format to, int flags, scalar a) {
    double value = trunc(float_value(from, a.bits)), limit = ldexp(1, to.bits - 1);
    return a.known && -limit <= value && value < limit ? number((int64_t)value) : UNSPECIFIED;
}

static scalar arith_fptoui(format from, format to, int flags, scalar a) {
    double value = trunc(float_value(from, a.bits)), limit = ldexp(1, to.bits);
    return a.known && 0 <= value && value < limit ? number(wrapped(to, (uint64_t)value)) : UNSPECIFIED;
}
