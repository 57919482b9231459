/* The input sets it. */
static int64_t given_vscale;

/* Only a lane that a mask will turn off can lie outside. */
static scalar read_lane(const tensor *t, list index) {
    for (int d = 0; d < index.length; d++)
        if (index.at[d] < 0 || index.at[d] >= t->shape.at[d]) return UNSPECIFIED;
    return read_at(t, index);
}

static void expect_reach(const tensor *t, list start, list window, list axes, list is_padded, const tensor *mask) {
    FOR_EACH(lane, window) {
        if (mask && !specified(get(mask, lane.place))) continue;
        list index = start;
        for (int d = 0; d < axes.length; d++)
            index.at[axes.at[d]] = checked_add(index.at[axes.at[d]], lane.index.at[d]);
        for (int d = 0; d < index.length; d++)
            REQUIRE(index.at[d] >= 0 && (is_padded.at[d] || index.at[d] < t->shape.at[d]),
                    "lane %s reaches the index %s, outside the shape %s", spelled(lane.index).letters,
                    spelled(index).letters, spelled(t->shape).letters);
    }
}
