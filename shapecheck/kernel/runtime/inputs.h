/* A scalar has rank SCALAR, and is passed as a tensor of rank 0. */
typedef struct {
    const char *name;
    int rank;
    format element;
} parameter;

#define SCALAR -1

typedef void program(tensor *const *arguments, tensor **results);

/* The parameters end at one with no name, and the inputs at NULL. */
typedef struct {
    const parameter *parameters;
    int result_count;
    const format *results;
    const char *const *inputs;
} interface;

static int bytes_of(format f) { return f.bits <= 8 ? 1 : f.bits <= 16 ? 2 : f.bits <= 32 ? 4 : 8; }

static _Noreturn void bad_input(const char *rest) {
    fprintf(stderr, "cannot read the input at '%s'\n", rest);
    exit(2);
}

static bool skip(const char **rest, const char *word) {
    if (strncmp(*rest, word, strlen(word)) != 0) return false;
    *rest += strlen(word);
    return true;
}

static int64_t read_number(const char **rest) {
    char *end;
    int64_t value = strtoll(*rest, &end, 10);
    if (end == *rest) bad_input(*rest);
    *rest = end;
#ifdef __ARM_FEATURE_SVE
    if (skip(rest, "*vscale")) value = checked_mul(value, vscale());
#endif
    return value;
}

/* Reads `n=7`, `n=any`, `x=3x5`, or `x=3x5,14:7`, in which element 14 has the bits 7. */
static tensor *read_argument(const char **rest, const parameter *p) {
    if (!skip(rest, p->name) || !skip(rest, "=")) bad_input(*rest);
    list shape = zeros(p->rank == SCALAR ? 0 : p->rank);
    for (int d = 0; d < shape.length; d++) {
        if (d > 0 && !skip(rest, "x")) bad_input(*rest);
        shape.at[d] = read_number(rest);
    }
    tensor *t = new_tensor(bytes_of(p->element), shape);
    if (p->rank == SCALAR && !skip(rest, "any")) put(t, 0, number(read_number(rest)));
    while (skip(rest, ",")) {
        int64_t place = read_number(rest);
        if (place < 0 || place >= t->count || !skip(rest, ":")) bad_input(*rest);
        put(t, place, number(read_number(rest)));
    }
    skip(rest, " ");
    return t;
}

/* The elements that the input does not give are left unspecified. */
static void read_input(const char *input, const parameter *parameters, tensor **arguments) {
    step = "the input";
#ifdef __ARM_FEATURE_SVE
    if (skip(&input, "vector-bits=")) {
        int64_t bits = read_number(&input);
        if (!set_vector_bits(bits)) stop_with(BEYOND_LIMITS, "the CPU has no vectors of %" PRId64 " bits", bits);
        skip(&input, " ");
    }
#endif
    for (int k = 0; parameters[k].name; k++) arguments[k] = read_argument(&input, &parameters[k]);
    given_vscale = skip(&input, "vscale=") ? read_number(&input) : 1;
    if (*input) bad_input(input);
}

static void release_all(void) {
    while (heap.newest) release(heap.newest);
}

static void start_up(void) {
#ifdef CPU_IS_ABLE
    if (!CPU_IS_ABLE) {
        puts("the CPU lacks the vector instructions");
        exit(2);
    }
#endif
    setvbuf(stdout, NULL, _IOLBF, 0);
    puts("started");
}
