"""Makes a pair of functions on buffers into a pair on values, and words the verdict for the former."""
