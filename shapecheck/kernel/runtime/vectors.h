VECTOR_CODE static void move_bytes(uint8_t *to, const uint8_t *from, int64_t bytes) {
    for (int64_t done = 0; done < bytes; done += VECTOR_BYTES) {
        int64_t part = bytes - done < VECTOR_BYTES ? bytes - done : VECTOR_BYTES;
        move_part(to + done, from + done, part);
    }
}

#define BLOCK_ROWS 16

#define BLOCK_COLUMNS 16

/* Transposes a block whose count of rows is a power of two. Interleaving the two halves of an array
   of n elements sends place p to 2p mod (n - 1), so log2(rows) rounds send row r, column c to
   c * rows + r. The pitches are the bytes from one row to the next. */
VECTOR_CODE static void transpose_block(uint8_t *to, int64_t to_pitch, const uint8_t *from, int64_t from_pitch,
                                        int64_t rows, int64_t columns, int element_bytes) {
    /* With room for whole vectors of up to 2048 bits past the end. */
    static uint8_t scratch[2][BLOCK_ROWS * BLOCK_COLUMNS * 8 + 512];
    uint8_t *block = scratch[0], *zipped = scratch[1];
    int64_t row_bytes = columns * element_bytes, column_bytes = rows * element_bytes;
    int64_t half = rows * row_bytes / 2;
    for (int64_t r = 0; r < rows; r++) move_bytes(block + r * row_bytes, from + r * from_pitch, row_bytes);
    for (int64_t round = 1; round < rows; round *= 2) {
        for (int64_t done = 0; done < half; done += VECTOR_BYTES)
            interleave(zipped + 2 * done, block + done, block + half + done, element_bytes);
        uint8_t *spent = block;
        block = zipped;
        zipped = spent;
    }
    for (int64_t c = 0; c < columns; c++) move_bytes(to + c * to_pitch, block + c * column_bytes, column_bytes);
}

/* The strides count elements from one row to the next. */
static void transpose_tile(uint8_t *to, int64_t to_stride, const uint8_t *from, int64_t from_stride,
                           int64_t rows, int64_t columns, int element_bytes) {
    for (int64_t r = 0, height = BLOCK_ROWS; r < rows; r += height) {
        while (height > rows - r) height /= 2;
        for (int64_t c = 0; c < columns; c += BLOCK_COLUMNS)
            transpose_block(to + (c * to_stride + r) * element_bytes, to_stride * element_bytes,
                            from + (r * from_stride + c) * element_bytes, from_stride * element_bytes, height,
                            columns - c < BLOCK_COLUMNS ? columns - c : BLOCK_COLUMNS, element_bytes);
    }
}

/* An axis along which the elements of a window are adjacent, or -1. */
static int contiguous_axis(const window *w) {
    for (int d = w->sizes.length - 1; d >= 0; d--)
        if (w->sizes.at[d] > 1 && w->strides.at[d] == 1) return d;
    return -1;
}

/* Moves rows where both windows are contiguous along one axis, and transposes tiles where they are
   contiguous along two different ones. The `known` bytes take the same way as the elements. */
static void move_vectors(window to, window from) {
    int down = contiguous_axis(&to), across = contiguous_axis(&from), bytes = to.of->element_bytes;
    if (down < 0 || across < 0) {
        move_elements(to, from);
        return;
    }
    int64_t rows = to.sizes.at[down], columns = to.sizes.at[across];
    int64_t to_stride = to.strides.at[across], from_stride = from.strides.at[down];
    list others = to.sizes;
    others.at[down] = others.at[across] = 1;
    FOR_EACH(i, others) {
        int64_t t = place_in(&to, &i.index), f = place_in(&from, &i.index);
        if (down == across) {
            move_bytes(to.of->data + t * bytes, from.of->data + f * bytes, columns * bytes);
            move_bytes(to.of->known + t, from.of->known + f, columns);
        } else {
            transpose_tile(to.of->data + t * bytes, to_stride, from.of->data + f * bytes, from_stride, rows,
                           columns, bytes);
            transpose_tile(to.of->known + t, to_stride, from.of->known + f, from_stride, rows, columns, 1);
        }
    }
}
