typedef struct {
    program *run;
    interface own;
} listing;

/* Prints one line of JSON: for each result, its shape and its elements, or why the program stopped. */
__attribute__((noinline)) static void show_one(const listing *l, const char *input) {
    tensor *arguments[MAX_VALUES], *results[MAX_VALUES];
    if (setjmp(stop.driver) == 0) {
        read_input(input, l->own.parameters, arguments);
        l->run(arguments, results);
        printf("[");
        for (int r = 0; r < l->own.result_count; r++) {
            printf("%s[%s, [", r ? ", " : "", spelled(results[r]->shape).letters);
            for (int64_t place = 0; place < results[r]->count; place++) {
                scalar x = get(results[r], place);
                printf(x.known ? "%s%" PRId64 : "%snull", place ? ", " : "", x.bits);
            }
            printf("]]");
        }
        puts("]");
    } else {
        puts(stop.how == UNDEFINED ? "\"undefined\"" : "\"beyond limits\"");
    }
    release_all();
}

static int show(const listing *listings, int count) {
    start_up();
    for (const listing *l = listings; l < listings + count; l++)
        for (const char *const *input = l->own.inputs; *input; input++) show_one(l, *input);
    return 0;
}
