"""The ops that move lanes between a vector and a tensor."""

DIALECTS = ("vector",)
