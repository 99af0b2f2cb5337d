"""How one catalogue differs from another, as a player with saved progress would find it."""

from gridproof._base.documents import Document
from gridproof._base.errors import counted, quoted


def differences(old: list[Document], new: list[Document], noun: str) -> list[str]:
    """Empty only if nothing changed. Stages added at the end come last."""
    now = {str(stage.get("id")): (number, stage) for number, stage in enumerate(new, 1)}
    changes = []
    for number, stage in enumerate(old, 1):
        name = f"Stage {number} ({quoted(str(stage.get('id')))[1:-1]})"
        if str(stage.get("id")) not in now:
            changes.append(f"{name} is gone, and any progress on it.")
            continue
        place, current = now.pop(str(stage.get("id")))
        if place != number:
            changes.append(f"{name} moved to stage {place}.")
        changes += [
            f"{name} changed its {field} from {stage.get(field)!r} to {current.get(field)!r}."
            for field in ("rating", "tier", "tone")
            if stage.get(field) != current.get(field)
        ]
    for number, stage in now.values():
        if number <= len(old):
            was, rating = old[number - 1].get("rating"), stage.get("rating")
            like = (
                f" It is rated {rating!r}, and the old one was {was!r}." if was is not None else ""
            )
            changes.append(f"Stage {number} is a new {noun}.{like}")
    if added := sum(number > len(old) for number, _ in now.values()):
        kept = "" if changes else " Saved progress is untouched."
        changes.append(f"{counted(added, 'stage')} added after stage {len(old)}.{kept}")
    return changes
