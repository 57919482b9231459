static tensor *splat(int element_bytes, list shape, scalar value) {
    tensor *result = new_tensor(element_bytes, shape);
    for (int64_t place = 0; place < result->count; place++) put(result, place, value);
    return result;
}

static tensor *from_elements(int element_bytes, list shape, const scalar *elements) {
    tensor *result = new_tensor(element_bytes, shape);
    for (int64_t place = 0; place < result->count; place++) put(result, place, elements[place]);
    return result;
}

static tensor *dense(int element_bytes, list shape, const int64_t *bits) {
    tensor *result = new_tensor(element_bytes, shape);
    for (int64_t place = 0; place < result->count; place++) put(result, place, number(bits[place]));
    return result;
}

static scalar dim(const tensor *t, int64_t axis) {
    REQUIRE(0 <= axis && axis < t->shape.length, "there is no axis %" PRId64, axis);
    return number(t->shape.at[axis]);
}

static tensor *concat(int axis, int count, tensor *const *inputs) {
    list shape = inputs[0]->shape, origin = zeros(shape.length);
    shape.at[axis] = DYNAMIC;
    int64_t total = 0;
    for (int k = 0; k < count; k++) {
        expect_shape(inputs[k], shape);
        total = checked_add(total, inputs[k]->shape.at[axis]);
    }
    shape.at[axis] = total;
    tensor *result = new_tensor(inputs[0]->element_bytes, shape);
    for (int k = 0; k < count; k++) {
        move(box_at(result, origin, inputs[k]->shape), whole(inputs[k]));
        origin.at[axis] += inputs[k]->shape.at[axis];
    }
    return result;
}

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

/* Leaves the padding unspecified, for the op's region to fill. */
static tensor *pad(const tensor *source, list low, list high) {
    list shape = source->shape;
    for (int d = 0; d < shape.length; d++) {
        REQUIRE(low.at[d] >= 0 && high.at[d] >= 0, "the padding on axis %d is negative", d);
        shape.at[d] = checked_add(shape.at[d], checked_add(low.at[d], high.at[d]));
    }
    tensor *result = new_tensor(source->element_bytes, shape);
    move(box_at(result, low, source->shape), whole(source));
    return result;
}

static bool is_padding(const list *index, const tensor *source, list low) {
    for (int d = 0; d < index->length; d++)
        if (index->at[d] < low.at[d] || index->at[d] - low.at[d] >= source->shape.at[d]) return true;
    return false;
}

/* `groups` holds the count of expanded axes that make up each collapsed one. */
static list collapsed(list expanded, list groups) {
    list shape = groups;
    int d = 0;
    for (int g = 0; g < groups.length; g++) {
        shape.at[g] = 1;
        for (int k = 0; k < groups.at[g]; k++) shape.at[g] = checked_mul(shape.at[g], expanded.at[d++]);
    }
    for (; d < expanded.length; d++)
        REQUIRE(expanded.at[d] == 1, "the shape %s is not that of one element", spelled(expanded).letters);
    return shape;
}

static tensor *reshaped(const tensor *source, list shape) {
    tensor *result = new_tensor(source->element_bytes, shape);
    list flat = LIST(source->count);
    move(seen_as(result, flat), seen_as(source, flat));
    return result;
}

static tensor *collapse_shape(const tensor *source, list groups) {
    return reshaped(source, collapsed(source->shape, groups));
}

static tensor *expand_shape(const tensor *source, list groups, list shape) {
    REQUIRE(same_list(collapsed(shape, groups), source->shape), "the shape %s does not expand to %s",
            spelled(source->shape).letters, spelled(shape).letters);
    return reshaped(source, shape);
}

/* The `?` of a group in an expand_shape that has no output_shape. */
static int64_t remaining_size(int64_t size, int64_t other_sizes) {
    REQUIRE(other_sizes > 0, "the static sizes of a group leave its dynamic size open");
    return size / other_sizes;
}
