typedef __int128 wide;

typedef unsigned __int128 wide_unsigned;

/* An index is a mathematical integer, so a run that needs more than 64 bits for one shows nothing. */
static scalar narrowed(format f, wide exact) {
    if (f.is_index && exact != (int64_t)exact) overflow();
    return number(wrapped(f, exact));
}

/* Takes the exact results for operands read as signed, and as unsigned. */
static scalar wrapping(format f, int flags, bool known, wide exact, wide_unsigned exact_unsigned) {
    if (!known) return UNSPECIFIED;
    scalar result = narrowed(f, exact);
    if (flags & NSW && result.bits != exact) return UNSPECIFIED;
    if (flags & NUW && as_unsigned(f, result.bits) != exact_unsigned) return UNSPECIFIED;
    return result;
}

static scalar arith_addi(format f, int flags, scalar a, scalar b) {
    wide_unsigned x = as_unsigned(f, a.bits), y = as_unsigned(f, b.bits);
    return wrapping(f, flags, a.known && b.known, (wide)a.bits + b.bits, x + y);
}

static scalar arith_subi(format f, int flags, scalar a, scalar b) {
    wide_unsigned x = as_unsigned(f, a.bits), y = as_unsigned(f, b.bits);
    return wrapping(f, flags, a.known && b.known, (wide)a.bits - b.bits, x - y);
}

static scalar arith_muli(format f, int flags, scalar a, scalar b) {
    wide_unsigned x = as_unsigned(f, a.bits), y = as_unsigned(f, b.bits);
    return wrapping(f, flags, a.known && b.known, (wide)a.bits * b.bits, x * y);
}

static scalar from_both(scalar a, scalar b, int64_t bits) { return (scalar){bits, a.known && b.known}; }

static scalar arith_andi(format f, int flags, scalar a, scalar b) { return from_both(a, b, a.bits & b.bits); }

static scalar arith_ori(format f, int flags, scalar a, scalar b) { return from_both(a, b, a.bits | b.bits); }

static scalar arith_xori(format f, int flags, scalar a, scalar b) { return from_both(a, b, a.bits ^ b.bits); }

static scalar arith_minsi(format f, int flags, scalar a, scalar b) {
    return from_both(a, b, a.bits < b.bits ? a.bits : b.bits);
}

static scalar arith_maxsi(format f, int flags, scalar a, scalar b) {
    return from_both(a, b, a.bits > b.bits ? a.bits : b.bits);
}

static scalar arith_minui(format f, int flags, scalar a, scalar b) {
    return from_both(a, b, (uint64_t)a.bits < (uint64_t)b.bits ? a.bits : b.bits);
}

static scalar arith_maxui(format f, int flags, scalar a, scalar b) {
    return from_both(a, b, (uint64_t)a.bits > (uint64_t)b.bits ? a.bits : b.bits);
}

static scalar arith_cmpi(int predicate, scalar a, scalar b) {
    bool is_less = predicate & AS_UNSIGNED ? (uint64_t)a.bits < (uint64_t)b.bits : a.bits < b.bits;
    return truth(predicate & (is_less ? LESS : a.bits == b.bits ? EQUAL : GREATER), a.known && b.known);
}

static bool can_shift(format f, scalar a, scalar amount) {
    return a.known && amount.known && as_unsigned(f, amount.bits) < (uint64_t)f.bits;
}

static scalar arith_shli(format f, int flags, scalar a, scalar b) {
    if (!can_shift(f, a, b)) return UNSPECIFIED;
    wide factor = (wide)1 << b.bits;
    return wrapping(f, flags, true, a.bits * factor, as_unsigned(f, a.bits) * factor);
}

static bool can_shift_right(format f, int flags, scalar a, scalar amount) {
    return can_shift(f, a, amount) && !(flags & EXACT && a.bits & ~(UINT64_MAX << amount.bits));
}

static scalar arith_shrsi(format f, int flags, scalar a, scalar b) {
    return can_shift_right(f, flags, a, b) ? number(a.bits >> b.bits) : UNSPECIFIED;
}

static scalar arith_shrui(format f, int flags, scalar a, scalar b) {
    return can_shift_right(f, flags, a, b) ? number(wrapped(f, as_unsigned(f, a.bits) >> b.bits)) : UNSPECIFIED;
}

typedef enum { TOWARD_ZERO, DOWNWARD, UPWARD, REMAINDER } rounding;

static scalar divide(format f, int flags, scalar a, scalar b, bool is_signed, rounding how) {
    REQUIRE(b.known, "the divisor is unspecified");
    REQUIRE(b.bits != 0, "the divisor is 0");
    bool may_be_lowest = !f.is_index && (!a.known || a.bits == sign_bit(f));
    REQUIRE(!is_signed || how == REMAINDER || !may_be_lowest || b.bits != -1, "the division overflows");
    if (!a.known) return UNSPECIFIED;
    wide x = is_signed ? a.bits : (wide)as_unsigned(f, a.bits), y = is_signed ? b.bits : (wide)as_unsigned(f, b.bits);
    wide result = how == REMAINDER ? x % y : x / y;
    if (x % y != 0) {
        if (flags & EXACT) return UNSPECIFIED;
        bool is_negative = (x < 0) != (y < 0);
        result += (how == UPWARD && !is_negative) - (how == DOWNWARD && is_negative);
    }
    return is_signed ? narrowed(f, result) : number(wrapped(f, result));
}

#define arith_divsi(...) divide(__VA_ARGS__, true, TOWARD_ZERO)

#define arith_floordivsi(...) divide(__VA_ARGS__, true, DOWNWARD)

#define arith_ceildivsi(...) divide(__VA_ARGS__, true, UPWARD)

#define arith_remsi(...) divide(__VA_ARGS__, true, REMAINDER)

#define arith_divui(...) divide(__VA_ARGS__, false, TOWARD_ZERO)

#define arith_ceildivui(...) divide(__VA_ARGS__, false, UPWARD)

#define arith_remui(...) divide(__VA_ARGS__, false, REMAINDER)

static scalar math_absi(format f, int flags, scalar a) {
    return a.known ? narrowed(f, a.bits < 0 ? -(wide)a.bits : a.bits) : UNSPECIFIED;
}

static scalar math_ctlz(format f, int flags, scalar a) {
    int zeros_above = a.bits ? __builtin_clzll(as_unsigned(f, a.bits)) : 64;
    return (scalar){wrapped(f, zeros_above - (64 - f.bits)), a.known};
}

static scalar math_cttz(format f, int flags, scalar a) {
    return (scalar){wrapped(f, a.bits ? __builtin_ctzll(a.bits) : f.bits), a.known};
}

static scalar math_ctpop(format f, int flags, scalar a) {
    return (scalar){wrapped(f, __builtin_popcountll(as_unsigned(f, a.bits))), a.known};
}

static scalar resize_signed(format from, format to, int flags, scalar a) {
    return wrapping(to, flags, a.known, a.bits, as_unsigned(from, a.bits));
}

static scalar resize_unsigned(format from, format to, int flags, scalar a) {
    return (scalar){wrapped(to, as_unsigned(from, a.bits)), a.known && !(flags & NNEG && a.bits < 0)};
}

static int64_t floor_div(int64_t a, int64_t b) {
    REQUIRE(b > 0, "the divisor %" PRId64 " is not positive", b);
    return a / b - (a % b < 0);
}

static int64_t ceil_div(int64_t a, int64_t b) { return -floor_div(-a, b); }

static int64_t floor_mod(int64_t a, int64_t b) { return a - (wide)floor_div(a, b) * b; }

static int64_t least(list numbers) {
    int64_t result = numbers.at[0];
    for (int k = 1; k < numbers.length; k++) result = numbers.at[k] < result ? numbers.at[k] : result;
    return result;
}

static int64_t greatest(list numbers) {
    int64_t result = numbers.at[0];
    for (int k = 1; k < numbers.length; k++) result = numbers.at[k] > result ? numbers.at[k] : result;
    return result;
}

/* Here and in `delinearize`, the basis may leave out its outermost size. */
static scalar linearize(list index, list basis, bool disjoint) {
    int64_t result = 0;
    for (int d = 0, b = basis.length - index.length; d < index.length; d++, b++) {
        if (disjoint && d > 0 && index.at[d] < 0) return UNSPECIFIED;
        if (disjoint && b >= 0 && (basis.at[b] < 0 || index.at[d] >= basis.at[b])) return UNSPECIFIED;
        result = checked_add(b >= 0 ? checked_mul(result, basis.at[b]) : 0, index.at[d]);
    }
    return number(result);
}

static list delinearize(int64_t linear, list basis, int count) {
    list index = zeros(count);
    REQUIRE(basis.length == 0 || least(basis) > 0, "the basis %s has a size below 1", spelled(basis).letters);
    for (int d = count - 1, b = basis.length - 1; d > 0; d--, b--) {
        index.at[d] = floor_mod(linear, basis.at[b]);
        linear = floor_div(linear, basis.at[b]);
    }
    index.at[0] = linear;
    return index;
}
