"""Data on which the hypotheses of a theorem on groups hold, or nearly so.

Each function after `two_sides` fits its result to one theorem. A name that ends in 2 is of the second side.
"""

from math import prod

from tests.symbolic.worlds import ravel, unravel

AXES = range(4)
NO_THIRD_SIDE = {"rank3": 0, "count3": 0, "owners3": ()}


def two_sides(random, rank, count):
    owners = [random.randrange(count or 1) for _ in range(rank)]
    if random.random() < 0.8:
        owners.sort()
    sizes = random.choices(random.choice([[1, 2], [1, 2, 2, 3], [1, 2, 2, 3], [-1, 0, 1, 2]]), k=rank)
    one = {"rank": rank, "count": count, "owners": owners, "sizes": sizes, "index": inside(random, sizes)}
    return {
        **one,
        **{f"{name}2": item[:] if isinstance(item, list) else item for name, item in one.items()},
        **NO_THIRD_SIDE,
        "length": random.randrange(5),
        "holds": [random.random() < 0.3 for _ in AXES],
        "positions": [random.randrange(-1, 6) for _ in AXES],
    }


def example(owners, sizes, **given):
    """Unless told otherwise, it has one group, an index of zeros and a second side like the first."""
    data = {"count": 1, "owners": owners, "sizes": sizes, "index": [0] * len(owners), **given}
    data = {**{f"{name}2": item for name, item in data.items()}, **data}
    ranks = {"rank": len(owners), "rank2": len(data["owners2"])}
    return {**ranks, "length": 0, **NO_THIRD_SIDE, "holds": [False] * len(owners), "tile": [1], **data}


def spoil(random, data, names):
    name = random.choice(names)
    if isinstance(data[name], int):
        data[name] = max(0, data[name] + random.choice([-1, 1]))
    elif items := data[name]:
        at = random.randrange(len(items))
        changed = [-1, 0, items[at] - 1, items[at] + 1, items[at] + 1, random.choice(items)]
        items[at] = not items[at] if name == "holds" else random.choice(changed)


def inside(random, sizes):
    return [random.randrange(max(size, 1)) for size in sizes]


def members(data, group, side=""):
    return [axis for axis, owner in enumerate(data[f"owners{side}"]) if owner == group]


def of_group(data, name, group, side=""):
    return [data[name][axis] for axis in members(data, group, side)]


def as_it_is(random, data):
    pass


def units(random, data):
    data["sizes"] = [1] * data["rank"]


def moved_units(random, data):
    for axis, size in enumerate(data["sizes"]):
        if size == 1 and random.random() < 0.5:
            data["owners2"][axis] = random.randrange(-1, data["count"] + 1)


def other_index(random, data):
    """Moves one step between two axes, which may well leave the position alone."""
    moved_units(random, data)
    if data["rank"] > 1 and random.random() < 0.5:
        axis, index = random.randrange(data["rank"] - 1), data[random.choice(["index", "index2"])]
        index[axis] -= 1
        index[axis + 1] += data["sizes"][axis + 1]
    elif random.random() < 0.5:
        side = random.choice(["owners2", "sizes2"])
        random.shuffle(data[side])
        same_positions(
            data, lambda group: ravel(*(of_group(data, name, group) for name in ("index", "sizes")))
        )


def same_positions(data, position_of):
    for group in range(data["count"]):
        coordinates = unravel(position_of(group), of_group(data, "sizes2", group, "2"))
        for axis, coordinate in zip(members(data, group, "2"), coordinates):
            data["index2"][axis] = coordinate


def shuffled_sizes(random, data):
    if random.random() < 0.5:
        random.shuffle(data["sizes2"])


def outer_groups(random, data):
    data["rank2"], data["count2"] = data["count"], random.choice([1, 1, 2])
    data["owners2"] = [random.randrange(data["count2"]) for _ in range(data["count"])]


def two_axes(random, data):
    data["first"], data["second"] = (
        [random.choice([*members(data, group) * 3, -1, 0, 4]) for group in AXES] for _ in range(2)
    )
    for axis, group in enumerate(data["owners"]):
        if axis not in (data["first"][group], data["second"][group]):
            data["sizes"][axis], data["index"][axis] = 1, 0


def kept_axes(random, data):
    kept = [random.choice(members(data, group) or [group]) for group in range(data["count"])]
    for axis in range(data["rank"]):
        if axis not in kept:
            data["sizes"][axis], data["holds"][axis] = 1, False
    if random.random() < 0.2:
        random.shuffle(kept)
    data["kept"], data["slots"] = kept, [kept.index(axis) if axis in kept else 0 for axis in AXES]


def regrouped(random, data):
    if random.random() < 0.3:
        data["owners2"] = sorted(random.choices(range(data["count"] or 1), k=data["rank"]))
    elif random.random() < 0.4:
        random.shuffle(data["owners2"])
    for side in random.choices(["owners", "owners2"], k=random.choice([0, 0, 1, 2])):
        if data["rank"]:
            data[side][0 if side == "owners" else -1] = -1 if side == "owners" else data["count"]
    data["holds"] = [
        one != other or random.random() < 0.1 for one, other in zip(data["owners"], data["owners2"])
    ]
    data["totals"] = [prod(of_group(data, "sizes", group, "2")) for group in range(data["count"])]


def tiles(random, data):
    """The second side counts the tiles."""
    data["first"] = [random.choice(members(data, group)[-2:] or [0]) for group in AXES]
    data["tile"] = random.choices([1, 2, 2], k=len(AXES))
    for axis, group in enumerate(data["owners"]):
        if axis == data["first"][group]:
            data["sizes"][axis] *= data["tile"][group]
            data["index"][axis] = data["index"][axis] * data["tile"][group] + random.randrange(
                data["tile"][group]
            )
        elif axis > data["first"][group] and random.random() < 0.7:
            data["sizes"][axis] = data["sizes2"][axis] = 1
            data["index"][axis] = data["index2"][axis] = 0


def same_tile(random, data):
    tiles(random, data)
    if random.random() < 0.3:
        other_index(random, data)
    elif random.random() < 0.7:
        if random.random() < 0.3:
            random.shuffle(data[random.choice(["owners2", "sizes2"])])
        index, sizes = ({group: of_group(data, name, group) for group in AXES} for name in ("index", "sizes"))
        same_positions(data, lambda group: ravel(index[group], sizes[group]) // data["tile"][group])
