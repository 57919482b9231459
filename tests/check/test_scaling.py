"""Work grows in step with the program. It is counted in terms built and visited, not timed."""

import pytest

from shapecheck.symbolic import rewriting, terms
from tests.check.pairs import outcome

T = "tensor<?x?xf32>"
SIZES = f"%m# = tensor.dim %in, %c0 : {T}\n%n# = tensor.dim %in, %c1 : {T}\n"
TRANSPOSED = f"""{SIZES}%e# = tensor.empty(%n#, %m#) : {T}
    %t# = linalg.transpose ins(%in : {T}) outs(%e# : {T}) permutation = [1, 0]"""
LINKS = {
    "pad-and-slice": f"""{SIZES}%p# = tensor.pad %in low[1, 0] high[0, 2] {{
      ^bb0(%i: index, %j: index):
        tensor.yield %v : f32
      }} : {T} to {T}
      %out = tensor.extract_slice %p#[0, 1] [%m#, %n#] [1, 1] : {T} to {T}""",
    "tiled-loop": f"""{SIZES}%out = scf.for %i = %c0 to %m# step %c1 iter_args(%a = %x) -> ({T}) {{
        %s = tensor.extract_slice %in[%i, 0] [1, %n#] [1, 1] : {T} to tensor<?xf32>
        %w = tensor.insert_slice %s into %a[%i, 0] [1, %n#] [1, 1] : tensor<?xf32> into {T}
        scf.yield %w : {T}
      }}""",
    "diamond": f"{TRANSPOSED}\n%out = arith.addf %in, %t# : {T}",
    "doubling": f"{SIZES}%out = tensor.concat dim(0) %in, %in : ({T}, {T}) -> {T}",
}


def chain(link, length, first):
    links = (
        link.replace("%in", f"%x{at}").replace("%out", f"%x{at + 1}").replace("#", str(at))
        for at in range(length)
    )
    body = "\n".join(links)
    return f"""func.func @f(%x: {T}, %v: f32) -> {T} {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %x0 = {first} outs(%x : {T}) -> {T}
      {body}
      return %x{length} : {T}
    }}"""


COPY = f"linalg.copy ins(%x : {T})"
SQUARE = f"linalg.mul ins(%x, %x : {T}, {T})"


@pytest.mark.parametrize("name", LINKS)
def test_four_times_the_ops_cost_about_four_times_the_work(name, monkeypatch):
    work = []
    for module, function in ((terms, "intern"), (rewriting, "rebuild")):
        original = getattr(module, function)
        monkeypatch.setattr(module, function, lambda *args, call=original: work.append(1) or call(*args))

    def cost(length):
        work.clear()
        for builder in (*vars(terms).values(), *vars(terms.Term).values()):
            getattr(builder, "cache_clear", list)()
        before = chain(LINKS[name], length, COPY)
        after = before.replace(f"{COPY} outs(%x : {T}) -> {T}", f"tensor.cast %x : {T} to {T}")
        assert outcome(before, after) == "proved"
        return len(work)

    assert cost(100) < 5 * cost(25)


@pytest.mark.parametrize("name", ["pad-and-slice", "diamond"])
def test_a_fault_at_the_start_of_a_long_chain_is_found(name):
    assert outcome(chain(LINKS[name], 25, COPY), chain(LINKS[name], 25, SQUARE)) == "value"
