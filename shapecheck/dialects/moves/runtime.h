static tensor *transpose(const tensor *source, const tensor *init, list permutation) {
    window rows = whole(source), permuted = rows;
    for (int d = 0; d < permutation.length; d++) {
        permuted.sizes.at[d] = rows.sizes.at[permutation.at[d]];
        permuted.strides.at[d] = rows.strides.at[permutation.at[d]];
    }
    expect_shape(init, permuted.sizes);
    tensor *result = new_tensor(init->element_bytes, init->shape);
    move(whole(result), permuted);
    return result;
}

/* `kept` holds the axis of the result that each axis of the source becomes. */
static tensor *broadcast(const tensor *source, const tensor *init, list kept) {
    window rows = whole(source), repeated = {source, 0, init->shape, zeros(init->shape.length)};
    for (int d = 0; d < kept.length; d++) {
        repeated.sizes.at[kept.at[d]] = rows.sizes.at[d];
        repeated.strides.at[kept.at[d]] = rows.strides.at[d];
    }
    expect_shape(init, repeated.sizes);
    tensor *result = new_tensor(init->element_bytes, init->shape);
    move(whole(result), repeated);
    return result;
}
