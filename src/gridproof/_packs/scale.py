"""The names under which the checker's tests know the boards' scale."""

from typing import Any

from .list_supply import supply_for

_SCALE: Any = supply_for("blocks").scale_class


class _Scale(_SCALE):  # type: ignore[misc]
    def _asdict(self) -> dict[str, Any]:
        return dict(vars(self))


scale_of = _Scale.of_measures


def tier_of(rating: float, tiers: list[float]) -> int:
    return int(_SCALE(0, {}, tiers).tier(rating))
