"""The one place where a generator meets the checker. Only here does a puzzle become proven."""
