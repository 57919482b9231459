typedef struct {
    program *before, *after;
    interface shared;
    /* Whether the two may add up floats in different orders, and so round differently. */
    bool may_reorder;
} pair;

/* How many whole numbers from 1 up a type can tell apart. */
static int64_t capacity(format f) { return (int64_t)1 << (f.precision ? f.precision : f.bits < 48 ? f.bits : 48); }

/* Elements count up from 1 across all arguments. Where a type has too few values for that, round r
   gives each element digit r of its number, so that any two differ in some round. */
static int64_t counting_element(format f, int64_t serial, int round) {
    while (round--) serial /= capacity(f);
    int64_t value = serial % capacity(f) + 1;
    return f.precision ? float_bits(f, value) : wrapped(f, value);
}

/* Small whole numbers leave the high bits, the sign and the fraction idle. These do not. */
static int64_t scrambled_element(format f, int64_t serial) {
    uint64_t noise = (uint64_t)(serial + 1) * 0x9e3779b97f4a7c15u;
    noise = (noise ^ noise >> 29) * 0xd6e8feb86659fd93u;
    noise ^= noise >> 32;
    if (f.precision) return float_bits(f, ldexp((double)(int64_t)noise, -59));
    return f.is_index ? (int8_t)noise : wrapped(f, noise);
}

/* From -4 to 4, without 0. Sums and products of a few such floats are exact, in any order. */
static int64_t small_element(format f, int64_t serial) {
    int64_t eighth = scrambled_element(INT(3), serial), value = eighth + (eighth >= 0);
    return f.precision ? float_bits(f, value) : wrapped(f, value);
}

enum { SCRAMBLED = -1, SMALL = -2 };

static int64_t free_element(format f, int64_t serial, int round) {
    if (round == SMALL) return small_element(f, serial);
    return round == SCRAMBLED ? scrambled_element(f, serial) : counting_element(f, serial, round);
}

/* Gives every free element a value. Returns whether another round of counting is needed. */
static bool fill_arguments(const parameter *parameters, tensor **arguments, int round) {
    int64_t serial = 0;
    for (int k = 0; parameters[k].name; k++) {
        format f = parameters[k].element;
        for (int64_t place = 0; place < arguments[k]->count; place++, serial++)
            if (!arguments[k]->known[place]) put(arguments[k], place, number(free_element(f, serial, round)));
    }
    for (int k = 0; parameters[k].name; k++) {
        int64_t digits = serial - 1;
        for (int r = 0; r <= round; r++) digits /= capacity(parameters[k].element);
        if (digits > 0 && arguments[k]->count > 0) return true;
    }
    return false;
}

static bool same_element(format f, scalar a, scalar b) {
    return a.bits == b.bits || (f.precision && isnan(float_value(f, a.bits)) && isnan(float_value(f, b.bits)));
}

static void print_element(format f, scalar x) {
    if (!x.known) printf("unspecified");
    else if (f.precision) printf("%.*g", f.bits == 64 ? 17 : 9, float_value(f, x.bits));
    else printf("%" PRId64, f.bits == 1 ? -x.bits : x.bits);
}

typedef struct {
    int serial, rounds;
    int64_t elements;
    bool differs, count_again, in_after, is_in_doubt;
} trial;

static void compare_results(trial *t, const pair *p, tensor **before, tensor **after) {
    const interface *shared = &p->shared;
    bool may_round_apart = p->may_reorder && fetestexcept(FE_INEXACT);
    for (int r = 0; r < shared->result_count; r++)
        if (!same_list(before[r]->shape, after[r]->shape)) {
            printf("input %d differs (shape): result %d has shape %s before and %s after\n", t->serial, r,
                   spelled(before[r]->shape).letters, spelled(after[r]->shape).letters);
            t->differs = true;
            return;
        }
    t->elements = 0;
    for (int r = 0; r < shared->result_count; r++) {
        FOR_EACH(i, before[r]->shape) {
            scalar expected = get(before[r], i.place), found = get(after[r], i.place);
            if (!expected.known) continue;
            t->elements++;
            format f = shared->results[r];
            if (found.known && same_element(f, expected, found)) continue;
            /* A sum that is padded with +0 may lose the sign of -0. */
            if (found.known && p->may_reorder && f.precision && float_value(f, expected.bits) == float_value(f, found.bits))
                continue;
            if (found.known && may_round_apart) {
                t->is_in_doubt = true;
                return;
            }
            printf("input %d differs (value): result %d at %s is ", t->serial, r, spelled(i.index).letters);
            print_element(f, expected);
            printf(" before and ");
            print_element(f, found);
            printf(" after\n");
            t->differs = true;
            return;
        }
    }
    t->rounds++;
}

__attribute__((noinline)) static void run_round(trial *t, const pair *p, const char *input, int round) {
    tensor *arguments[MAX_VALUES], *before[MAX_VALUES], *after[MAX_VALUES];
    t->count_again = t->in_after = t->is_in_doubt = false;
    if (setjmp(stop.driver) == 0) {
        read_input(input, p->shared.parameters, arguments);
        t->count_again = fill_arguments(p->shared.parameters, arguments, round);
        feclearexcept(FE_INEXACT);
        p->before(arguments, before);
        t->in_after = true;
        p->after(arguments, after);
        compare_results(t, p, before, after);
    } else if (t->in_after && stop.how == UNDEFINED) {
        printf("input %d differs (undefined-behavior): after stops at %s\n", t->serial, stop.message);
        t->differs = true;
    }
    release_all();
}

/* Prints a line about one input, and returns whether the programs differ on it. */
static bool differs_on(const pair *p, const char *input, int serial) {
    trial t = {.serial = serial, .count_again = true};
    for (int round = 0; t.count_again && !t.differs; round++) run_round(&t, p, input, round);
    if (!t.differs) run_round(&t, p, input, SCRAMBLED);
    if (!t.differs && p->may_reorder) run_round(&t, p, input, SMALL);
    if (t.differs) return true;
    if (t.is_in_doubt) printf("input %d is left out: rounding in another order may explain its difference\n", serial);
    else if (t.rounds) printf("input %d agrees: %" PRId64 " elements\n", serial, t.elements);
    else printf("input %d is left out: %s%s\n", serial, stop.how == UNDEFINED ? "before stops at " : "", stop.message);
    return false;
}

/* Stops at the first input that differs. */
static int compare(const pair *pairs, int count, int argc, char **argv) {
    start_up();
    if (argc == 3 && atoi(argv[1]) >= 1 && atoi(argv[1]) <= count)
        return differs_on(&pairs[atoi(argv[1]) - 1], argv[2], 1);
    if (argc > 1) {
        fprintf(stderr, "usage: %s [PAIR INPUT], where PAIR is from 1 to %d\n", argv[0], count);
        return 2;
    }
    int serial = 0;
    for (int k = 0; k < count; k++)
        for (const char *const *input = pairs[k].shared.inputs; *input; input++)
            if (differs_on(&pairs[k], *input, ++serial)) {
                printf("to run it alone: %s %d '%s'\n", argv[0], k + 1, *input);
                return 1;
            }
    printf("none of %d inputs differs\n", serial);
    return 0;
}
