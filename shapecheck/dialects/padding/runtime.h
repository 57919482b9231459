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
