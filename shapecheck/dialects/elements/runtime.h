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
