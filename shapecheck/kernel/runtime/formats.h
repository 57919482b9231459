/* An element type. `precision` counts the bits of a float's significand, and is 0 for an integer. */
typedef struct {
    int bits, precision;
    bool is_index;
} format;

#define INT(bits) ((format){bits, 0, false})

#define INDEX ((format){64, 0, true})

#define F16 ((format){16, 11, false})

#define BF16 ((format){16, 8, false})

#define F32 ((format){32, 24, false})

#define F64 ((format){64, 53, false})

/* An op whose flag does not hold gives an unspecified result. */
enum { PLAIN = 0, NSW = 1, NUW = 2, EXACT = 4, NNEG = 8, NNAN = 16, NINF = 32 };

/* A predicate is the set of the outcomes for which it holds. */
enum { NEVER = 0, LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8, AS_UNSIGNED = 16 };

/* The low bits, sign-extended. */
static int64_t wrapped(format f, uint64_t bits) { return (int64_t)(bits << (64 - f.bits)) >> (64 - f.bits); }

static uint64_t as_unsigned(format f, int64_t bits) { return bits & UINT64_MAX >> (64 - f.bits); }

static int64_t sign_bit(format f) { return wrapped(f, (uint64_t)1 << (f.bits - 1)); }

static int64_t infinity_bits(format f) { return ~sign_bit(f) >> (f.precision - 1) << (f.precision - 1); }

/* Of the smallest normal number. */
static int lowest_exponent(format f) { return 2 - (1 << (f.bits - f.precision - 1)); }

typedef union {
    double f64;
    float f32;
    int64_t i64;
    int32_t i32;
} pun;

static double float_value(format f, int64_t bits) {
    if (f.bits == 64) return (pun){.i64 = bits}.f64;
    if (f.bits == 32) return (pun){.i32 = (int32_t)bits}.f32;
    int64_t magnitude = bits & ~sign_bit(f);
    if (magnitude > infinity_bits(f)) return NAN;
    int64_t field = magnitude >> (f.precision - 1), doublings = field ? field - 1 : 0;
    double significand = magnitude - (doublings << (f.precision - 1));
    double value = ldexp(significand, lowest_exponent(f) + doublings - (f.precision - 1));
    return copysign(magnitude == infinity_bits(f) ? INFINITY : value, bits);
}

/* Rounds to nearest even. Every NaN becomes the same one, since CPUs differ in the one that they make. */
static int64_t float_bits(format f, double value) {
    if (isnan(value)) return infinity_bits(f) | (int64_t)1 << (f.precision - 2);
    if (f.bits == 64) return (pun){.f64 = value}.i64;
    if (f.bits == 32) return (pun){.f32 = (float)value}.i32;
    int64_t sign = signbit(value) ? sign_bit(f) : 0;
    if (isinf(value)) return sign | infinity_bits(f);
    int exponent = fabs(value) < ldexp(1, lowest_exponent(f)) ? lowest_exponent(f) : ilogb(value);
    int64_t significand = rint(ldexp(fabs(value), f.precision - 1 - exponent));
    int64_t magnitude = ((int64_t)(exponent - lowest_exponent(f)) << (f.precision - 1)) + significand;
    if (magnitude >= infinity_bits(f)) feraiseexcept(FE_INEXACT);
    return sign | (magnitude < infinity_bits(f) ? magnitude : infinity_bits(f));
}

static scalar truth(bool holds, bool known) { return (scalar){holds ? -1 : 0, known}; }

static scalar arith_select(scalar condition, scalar a, scalar b) {
    return !condition.known ? UNSPECIFIED : condition.bits ? a : b;
}
