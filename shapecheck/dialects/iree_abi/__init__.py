"""How the public function of an IREE module takes and gives tensors: as buffer views."""

DIALECTS = ("hal",)
