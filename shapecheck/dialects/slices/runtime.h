/* Among the sizes of a slice: a 1 that the smaller tensor has no axis for. */
#define DROPPED INT64_MIN

static list without_dropped(list sizes) {
    list kept = zeros(0);
    for (int d = 0; d < sizes.length; d++)
        if (sizes.at[d] != DROPPED) kept.at[kept.length++] = sizes.at[d];
    return kept;
}

static window slice_of(const tensor *t, list offsets, list sizes, list strides) {
    window w = whole(t);
    for (int d = 0; d < sizes.length; d++) {
        int64_t size = w.sizes.at[d] = sizes.at[d] == DROPPED ? 1 : sizes.at[d];
        REQUIRE(size >= 0, "the size on axis %d is %" PRId64, d, size);
        if (size == 0) continue;
        int64_t first = offsets.at[d], last = checked_add(first, checked_mul(size - 1, strides.at[d]));
        REQUIRE(0 <= first && first < t->shape.at[d] && 0 <= last && last < t->shape.at[d],
                "the slice runs from %" PRId64 " to %" PRId64 " on axis %d, whose size is %" PRId64, first, last,
                d, t->shape.at[d]);
        w.start += first * w.strides.at[d];
        if (size > 1) w.strides.at[d] *= strides.at[d];
    }
    return w;
}

static tensor *extract_slice(const tensor *source, list offsets, list sizes, list strides) {
    window slice = slice_of(source, offsets, sizes, strides);
    tensor *result = new_tensor(source->element_bytes, without_dropped(sizes));
    move(seen_as(result, slice.sizes), slice);
    return result;
}

static window slice_to_write(const tensor *source, const tensor *dest, list offsets, list sizes, list strides) {
    window slice = slice_of(dest, offsets, sizes, strides);
    expect_shape(source, without_dropped(sizes));
    for (int d = 0; d < sizes.length; d++)
        REQUIRE(source->count == 0 || slice.sizes.at[d] == 1 || strides.at[d] != 0,
                "a stride of 0 on axis %d writes one place twice", d);
    return slice;
}

/* Writes into `dest`, and returns it. */
static tensor *insert_slice(const tensor *source, tensor *dest, list offsets, list sizes, list strides) {
    window slice = slice_to_write(source, dest, offsets, sizes, strides);
    move(slice, seen_as(source, slice.sizes));
    return dest;
}
