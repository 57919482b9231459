static int64_t positive_step(int64_t stride) {
    REQUIRE(stride > 0, "the step %" PRId64 " is not positive", stride);
    return stride;
}

#define FOR_RANGE(i, lower, upper, stride) \
    for (int64_t i = lower, i##_end = upper, i##_by = positive_step(stride); i < i##_end; i = checked_add(i, i##_by))

static int64_t trip_count(int64_t lower, int64_t upper, int64_t stride) {
    int64_t count = ceil_div(checked_add(upper, -lower), positive_step(stride));
    return count > 0 ? count : 0;
}

/* Which of the parallel iterations of an op writes one place. */
typedef struct {
    int64_t writes, writer;
    /* In a forall, 1 + the place that this writer claimed before, or 0. */
    int64_t earlier;
} claim;

#define SEVERAL -1

/* Returns whether this is the first write. */
static bool add_claim(tensor *claims, int64_t place, int64_t writer) {
    claim *c = (claim *)claims->data + place;
    c->writer = c->writes == 0 || c->writer == writer ? writer : SEVERAL;
    return c->writes++ == 0;
}

/* A place that several parallel iterations write is unspecified. */
static void settle_races(tensor *result, tensor *claims) {
    for (int64_t place = 0; place < result->count; place++)
        if (((claim *)claims->data)[place].writer == SEVERAL) result->known[place] = false;
    release(claims);
}

/* A forall runs twice: to learn who writes where, and then to write. The second time, an iteration
   sees the init without the places that others write. */
enum { CLAIMING, WRITING };

typedef struct {
    const tensor *init;
    tensor *result, *visible, *claims;
    /* For each iteration, 1 + the place that it claimed last, or 0. */
    tensor *latest;
    int64_t iteration;
    int sweep;
} shared_output;

static shared_output share(const tensor *init, list trips) {
    tensor *claims = new_tensor(sizeof(claim), init->shape), *latest = new_tensor(sizeof(int64_t), trips);
    return (shared_output){init, copy_of(init), copy_of(init), claims, latest, 0, CLAIMING};
}

static void show_own_places(shared_output *s, bool shown) {
    const claim *claims = (const claim *)s->claims->data;
    for (int64_t next = get(s->latest, s->iteration).bits; next; next = claims[next - 1].earlier)
        s->visible->known[next - 1] = shown && claims[next - 1].writer != SEVERAL && s->init->known[next - 1];
}

static tensor *seen_by(shared_output *s, int sweep, int64_t iteration) {
    if (sweep != s->sweep)
        for (s->iteration = 0; s->iteration < s->latest->count - 1; s->iteration++) show_own_places(s, false);
    if (sweep == WRITING) show_own_places(s, false);
    s->sweep = sweep;
    s->iteration = iteration;
    if (sweep == WRITING) show_own_places(s, true);
    return s->visible;
}

static void parallel_insert_slice(shared_output *s, const tensor *source, const tensor *dest, list offsets,
                                  list sizes, list strides) {
    window slice = slice_to_write(source, dest, offsets, sizes, strides);
    if (s->sweep == WRITING) {
        slice.of = s->result;
        move(slice, seen_as(source, slice.sizes));
        return;
    }
    FOR_EACH(i, slice.sizes) {
        int64_t place = place_in(&slice, &i.index);
        if (!add_claim(s->claims, place, s->iteration)) continue;
        ((claim *)s->claims->data)[place].earlier = get(s->latest, s->iteration).bits;
        put(s->latest, s->iteration, number(place + 1));
    }
}

/* A place that was written twice is unspecified. */
static tensor *merged(shared_output *s) {
    for (int64_t place = 0; place < s->result->count; place++)
        if (((claim *)s->claims->data)[place].writes > 1) s->result->known[place] = false;
    release(s->visible);
    release(s->claims);
    release(s->latest);
    return s->result;
}
