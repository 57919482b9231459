"""A loop whose iterations depend on each other has no summary, but it may equal a loop of before."""
