"""Fits each output's temperature on the held-out shards, and prints how often it is right."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .contract import NO_SUM, NO_SYMBOL, OTHER_SUM, SIZES, Kind, Marking, Pixels, Role
from .dataset import Cells, Shards, planes
from .lessons.layout import is_variant
from .lessons.roles import embedded, puzzles
from .lessons.small_print import bits
from .networks.cell import EMBEDDING
from .networks.layers import grey, normalise, opponents
from .networks.model import Model
from .page import CELLS

Temperatures = dict[str, float]
Groups = dict[str, Tensor]


def _temperature(loss: Callable[[Tensor, Tensor], Tensor], logits: Tensor, truth: Tensor) -> float:
    return min(np.arange(0.6, 2, 0.04).tolist(), key=lambda t: float(loss(logits / t, truth)))


def _report(name: str, is_right: Tensor, groups: Groups) -> None:
    shares = (
        f"{group} {is_right[members].float().mean():.1%} of {int(members.sum())}"
        for group, members in groups.items()
        if members.any()
    )
    print(f"{name}: {', '.join(shares)}")


def _classes(name: str, logits: Tensor, truth: Tensor, groups: Groups) -> Temperatures:
    chosen = truth != NO_SYMBOL
    _report(name, logits.argmax(1) == truth, {group: own & chosen for group, own in groups.items()})
    return {name: _temperature(functional.cross_entropy, logits[chosen], truth[chosen])}


def _read(net: Callable[[Tensor], Tensor], pictures: list[Pixels], batch: int) -> Tensor:
    starts = range(0, len(pictures), batch)
    return torch.cat([net(planes(pictures[at : at + batch])) for at in starts])


def cells(model: Model, shards: Shards) -> Temperatures:
    """The careful and role networks are judged on the cells that are not plainly blank."""
    data = Cells(shards)
    crops = map(data.crops, torch.arange(len(data)).split(256))
    quick = [model.quick(normalise(grey(batch))) for batch in crops]
    symbol, kind, _ = (torch.cat(parts) for parts in zip(*quick, strict=True))
    symbols = torch.where(data.roles <= Role.ENTRY, data.symbols, NO_SYMBOL)
    kinds = {each.name.lower(): data.kinds == each for each in Kind}
    kinds["beyond 9"] = symbols >= 9
    found = _classes("symbol", symbol, symbols, kinds) | _classes("kind", kind, data.kinds, kinds)

    embeddings = embedded(model, data)[0].float()
    is_seen, (symbol, kind, *_) = embeddings[:, -1] > 0, embeddings.split(EMBEDDING, 1)
    symbols = torch.where(is_seen, symbols, NO_SYMBOL)
    found |= _classes("careful_symbol", symbol, symbols, kinds)
    found |= _classes("careful_kind", kind, torch.where(is_seen, data.kinds, NO_SYMBOL), kinds)

    role = torch.zeros(len(data), len(Role))
    for batch in (batch for own in puzzles(data).values() for batch in own.split(8)):
        role[batch], symbol[batch] = model.roles(embeddings[batch])
    roles = {each.name.lower(): data.roles == each for each in Role}
    found |= _classes("role", role, torch.where(is_seen, data.roles, NO_SYMBOL), roles)
    return found | _classes("grid_symbol", symbol, symbols, kinds)


def layout(model: Model, shards: Shards) -> Temperatures:
    variants = is_variant(shards.labels(f"markings {CELLS}"))
    classic = _read(lambda pages: model.gate(pages)[0], shards.rows("pages"), 16)
    found = _classes("classic", classic, variants.long(), {"classic": ~variants, "not": variants})

    grids = [_read(model.layout, shards.rows(f"sheets {size}"), 4) for size in SIZES]
    truths = [shards.labels(f"markings {size}").float() for size in SIZES]
    for logits, truth in zip(grids, truths, strict=True):
        logits[truth[:, Marking.FOREIGN, 0, 0] == 1, : Marking.FOREIGN] = -20
    pairs = zip(grids, truths, strict=True)
    is_right = torch.cat([((logits > 0) == truth).flatten(2).all(2) for logits, truth in pairs])
    is_shown = torch.cat([truth.flatten(2).amax(2) > 0 for truth in truths])
    for marking, right, shown in zip(Marking, is_right.T, is_shown.T, strict=True):
        _report(f"  {marking.name.lower()}", right, {"grids with it": shown, "without": ~shown})
    logits, truth = (torch.cat([part.flatten() for part in parts]) for parts in (grids, truths))
    loss = functional.binary_cross_entropy_with_logits
    return found | {"markings": _temperature(loss, logits, truth)}


def small_print(model: Model, shards: Shards) -> Temperatures:
    sums = shards.labels("sums").long()
    logits = _read(lambda corners: model.sums(normalise(corners)), shards.rows("corners"), 64)
    groups = {"none": sums == NO_SUM, "other": sums == OTHER_SUM}
    found = _classes("sum", logits, sums, groups | {"sums": ~groups["none"] & ~groups["other"]})

    marks = bits(shards.labels("marks"))
    logits = _read(lambda closes: model.marks(opponents(closes)), shards.rows("closes"), 64)
    found["marks"] = _temperature(functional.binary_cross_entropy_with_logits, logits, marks)
    is_sure = (logits / found["marks"]).abs().sigmoid().prod(1) > 0.9
    groups = {"marked": marks.any(1), "bare": ~marks.any(1), "sure": is_sure}
    _report("marks", ((logits > 0) == marks).all(1), groups)
    return found
