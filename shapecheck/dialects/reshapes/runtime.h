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
