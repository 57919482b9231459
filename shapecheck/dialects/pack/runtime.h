/* The axes of a pack or an unpack. Outer axis d of the packed tensor is axis `outer[d]` of the other. */
typedef struct {
    list tiled, tiles, outer;
} layout;

static void expect_packed(const tensor *packed, const tensor *plain, const layout *l) {
    int rank = plain->shape.length;
    list counts = plain->shape, shape = packed->shape;
    for (int j = 0; j < l->tiles.length; j++) {
        int64_t tile = shape.at[rank + j] = l->tiles.at[j], size = plain->shape.at[l->tiled.at[j]];
        REQUIRE(tile > 0, "a tile is %" PRId64, tile);
        counts.at[l->tiled.at[j]] = size / tile + (size % tile != 0);
    }
    for (int d = 0; d < rank; d++)
        if (LLVM_RELEASE >= 22 || shape.at[d] < counts.at[l->outer.at[d]]) shape.at[d] = counts.at[l->outer.at[d]];
    expect_shape(packed, shape);
}

/* `padding` is NULL if the op has no padding value. */
static tensor *pack(const tensor *source, const tensor *dest, const scalar *padding, layout l) {
    int rank = source->shape.length;
    expect_packed(dest, source, &l);
    for (int j = 0; j < l.tiles.length; j++)
        REQUIRE(padding || source->shape.at[l.tiled.at[j]] % l.tiles.at[j] == 0,
                "there is no padding value, and the tile %" PRId64 " does not divide the size %" PRId64,
                l.tiles.at[j], source->shape.at[l.tiled.at[j]]);
    tensor *result = new_tensor(dest->element_bytes, dest->shape);
    FOR_EACH(i, result->shape) {
        int64_t x[MAX_RANK], place = 0;
        bool inside = true;
        for (int d = 0; d < rank; d++) x[l.outer.at[d]] = i.index.at[d];
        for (int j = 0; j < l.tiles.length; j++)
            x[l.tiled.at[j]] = x[l.tiled.at[j]] * l.tiles.at[j] + i.index.at[rank + j];
        for (int d = 0; d < rank; d++) {
            inside &= x[d] < source->shape.at[d];
            place = place * source->shape.at[d] + x[d];
        }
        put(result, i.place, inside ? get(source, place) : padding ? *padding : UNSPECIFIED);
    }
    return result;
}

static tensor *unpack(const tensor *source, const tensor *dest, layout l) {
    int rank = dest->shape.length;
    expect_packed(source, dest, &l);
    tensor *result = new_tensor(dest->element_bytes, dest->shape);
    FOR_EACH(i, result->shape) {
        list tile = i.index;
        int64_t place = 0;
        for (int j = 0; j < l.tiles.length; j++) tile.at[l.tiled.at[j]] /= l.tiles.at[j];
        for (int d = 0; d < rank; d++) place = place * source->shape.at[d] + tile.at[l.outer.at[d]];
        for (int j = 0; j < l.tiles.length; j++)
            place = place * l.tiles.at[j] + i.index.at[l.tiled.at[j]] % l.tiles.at[j];
        put(result, i.place, get(source, place));
    }
    return result;
}
