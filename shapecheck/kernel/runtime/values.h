#include <fenv.h>
#include <inttypes.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An integer is sign-extended, and a float is its bit pattern. An unspecified scalar is not known. */
typedef struct {
    int64_t bits;
    bool known;
} scalar;

#define UNSPECIFIED ((scalar){0, false})

/* A shape, an index or a permutation. */
typedef struct {
    int length;
    int64_t at[MAX_RANK];
} list;

#define LIST(...) ((list){sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t), {__VA_ARGS__}})

#define EMPTY_LIST ((list){0, {0}})

/* In a shape: a `?`. */
#define DYNAMIC INT64_MIN

/* Elements are in row-major order. `known` has a byte for each, which is 0 where it is unspecified. */
typedef struct tensor {
    list shape;
    int64_t count;
    int element_bytes;
    uint8_t *data, *known;
    struct tensor *older, *newer;
} tensor;

/* The op that is running. */
static const char *step;

typedef enum { UNDEFINED, BEYOND_LIMITS } ending;

/* Where a program that stops returns to, and why it stopped. */
static struct {
    jmp_buf driver;
    ending how;
    char message[1024];
} stop;

static _Noreturn void stop_with(ending how, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int used = snprintf(stop.message, sizeof stop.message, "%.600s: ", step);
    vsnprintf(stop.message + used, sizeof stop.message - used, format, arguments);
    va_end(arguments);
    stop.how = how;
    longjmp(stop.driver, 1);
}

/* A run-time condition of an op. */
#define REQUIRE(condition, ...) ((condition) ? (void)0 : stop_with(UNDEFINED, __VA_ARGS__))

static _Noreturn void overflow(void) { stop_with(BEYOND_LIMITS, "an index does not fit in 64 bits"); }

static int64_t checked_add(int64_t a, int64_t b) {
    int64_t sum;
    if (__builtin_add_overflow(a, b, &sum) || sum == INT64_MIN) overflow();
    return sum;
}

static int64_t checked_mul(int64_t a, int64_t b) {
    int64_t product;
    if (__builtin_mul_overflow(a, b, &product) || product == INT64_MIN) overflow();
    return product;
}

static scalar number(int64_t bits) { return (scalar){bits, true}; }

static int64_t specified(scalar x) {
    REQUIRE(x.known, "an operand that must be specified is not");
    if (x.bits == INT64_MIN) overflow();
    return x.bits;
}

static int64_t or_zero(scalar x) { return x.known ? specified(x) : 0; }

static scalar only_if(bool known, scalar x) { return known ? x : UNSPECIFIED; }

static list zeros(int length) { return (list){length, {0}}; }

static bool same_list(list a, list b) {
    return a.length == b.length && memcmp(a.at, b.at, a.length * sizeof a.at[0]) == 0;
}

typedef struct {
    char letters[24 * MAX_RANK + 8];
} text;

static text spelled(list numbers) {
    text out = {"["};
    char *end = out.letters + 1;
    for (int d = 0; d < numbers.length; d++) {
        if (d > 0) end += sprintf(end, ", ");
        end += numbers.at[d] == DYNAMIC ? sprintf(end, "?") : sprintf(end, "%" PRId64, numbers.at[d]);
    }
    strcpy(end, "]");
    return out;
}

/* One index of a box, and its place in row-major order. */
typedef struct {
    list index, box;
    int64_t place;
    bool done;
} cursor;

static cursor first_index(list box) {
    cursor i = {zeros(box.length), box, 0, false};
    for (int d = 0; d < box.length; d++) i.done |= box.at[d] <= 0;
    return i;
}

static void next_index(cursor *i) {
    int d = i->box.length - 1;
    while (d >= 0 && ++i->index.at[d] == i->box.at[d]) i->index.at[d--] = 0;
    i->done = d < 0;
    i->place++;
}

#define FOR_EACH(i, box) for (cursor i = first_index(box); !i.done; next_index(&i))

/* Every live tensor, so that those of a program that stops can be freed. */
static struct {
    tensor *newest;
    int64_t bytes;
} heap;

/* Its elements are unspecified. */
static tensor *new_tensor(int element_bytes, list shape) {
    int64_t count = 1, span = 1;
    for (int d = 0; d < shape.length; d++)
        REQUIRE(shape.at[d] >= 0, "the shape %s has a negative size", spelled(shape).letters);
    for (int d = 0; d < shape.length; d++) {
        span = checked_mul(span, shape.at[d] ? shape.at[d] : 1);
        count *= shape.at[d];
    }
    if (count > (MEMORY_LIMIT - heap.bytes) / (element_bytes + 1))
        stop_with(BEYOND_LIMITS, "a tensor of shape %s is too large to allocate", spelled(shape).letters);
    tensor *t = malloc(sizeof *t);
    uint8_t *data = calloc(count ? count : 1, element_bytes), *known = calloc(count ? count : 1, 1);
    if (!t || !data || !known) stop_with(BEYOND_LIMITS, "out of memory");
    *t = (tensor){shape, count, element_bytes, data, known, heap.newest, NULL};
    if (heap.newest) heap.newest->newer = t;
    heap.newest = t;
    heap.bytes += count * (element_bytes + 1);
    return t;
}

static void release(tensor *t) {
    if (t->older) t->older->newer = t->newer;
    *(t->newer ? &t->newer->older : &heap.newest) = t->older;
    heap.bytes -= t->count * (t->element_bytes + 1);
    free(t->data);
    free(t->known);
    free(t);
}

static tensor *copy_of(const tensor *t) {
    tensor *result = new_tensor(t->element_bytes, t->shape);
    memcpy(result->data, t->data, t->count * t->element_bytes);
    memcpy(result->known, t->known, t->count);
    return result;
}

static scalar get(const tensor *t, int64_t place) {
    bool known = t->known[place];
    switch (t->element_bytes) {
    case 1: return (scalar){((const int8_t *)t->data)[place], known};
    case 2: return (scalar){((const int16_t *)t->data)[place], known};
    case 4: return (scalar){((const int32_t *)t->data)[place], known};
    default: return (scalar){((const int64_t *)t->data)[place], known};
    }
}

static void put(tensor *t, int64_t place, scalar x) {
    t->known[place] = x.known;
    switch (t->element_bytes) {
    case 1: ((int8_t *)t->data)[place] = (int8_t)x.bits; break;
    case 2: ((int16_t *)t->data)[place] = (int16_t)x.bits; break;
    case 4: ((int32_t *)t->data)[place] = (int32_t)x.bits; break;
    default: ((int64_t *)t->data)[place] = x.bits;
    }
}

static int64_t place_of(const tensor *t, list index) {
    int64_t place = 0;
    for (int d = 0; d < index.length; d++) {
        REQUIRE(0 <= index.at[d] && index.at[d] < t->shape.at[d], "the index %s is outside the shape %s",
                spelled(index).letters, spelled(t->shape).letters);
        place = place * t->shape.at[d] + index.at[d];
    }
    return place;
}

static scalar read_at(const tensor *t, list index) { return get(t, place_of(t, index)); }

static void write_at(tensor *t, list index, scalar x) { put(t, place_of(t, index), x); }

static void expect_shape(const tensor *t, list shape) {
    for (int d = 0; d < shape.length; d++)
        REQUIRE(shape.at[d] == DYNAMIC || shape.at[d] == t->shape.at[d], "a tensor has shape %s, not %s",
                spelled(t->shape).letters, spelled(shape).letters);
}

static tensor *select_tensor(scalar condition, const tensor *a, const tensor *b) {
    if (condition.known) return copy_of(condition.bits ? a : b);
    expect_shape(b, a->shape);
    return new_tensor(a->element_bytes, a->shape);
}
