/* A strided box of the elements of a tensor. `start` and `strides` count elements. */
typedef struct {
    const tensor *of;
    int64_t start;
    list sizes, strides;
} window;

/* All the elements of `t`, seen in the given shape. */
static window seen_as(const tensor *t, list shape) {
    window w = {t, 0, shape, shape};
    int64_t stride = 1;
    for (int d = shape.length - 1; d >= 0; d--) {
        w.strides.at[d] = stride;
        stride *= shape.at[d];
    }
    return w;
}

static window whole(const tensor *t) { return seen_as(t, t->shape); }

/* The box of `t` with a corner at `origin`. */
static window box_at(const tensor *t, list origin, list sizes) {
    window w = whole(t);
    w.sizes = sizes;
    for (int d = 0; d < sizes.length; d++) w.start += origin.at[d] * w.strides.at[d];
    return w;
}

static int64_t place_in(const window *w, const list *index) {
    int64_t place = w->start;
    for (int d = 0; d < index->length; d++) place += index->at[d] * w->strides.at[d];
    return place;
}

static void move_elements(window to, window from) {
    FOR_EACH(i, to.sizes) put((tensor *)to.of, place_in(&to, &i.index), get(from.of, place_in(&from, &i.index)));
}

/* Copies between two windows of the same sizes. */
static void (*move)(window to, window from) = move_elements;
