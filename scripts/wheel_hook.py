"""Hatch's build hook, which puts each kind's schema in the wheel as gridproof/schemas/NAME.json."""

from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SchemaHook(BuildHookInterface):
    def initialize(self, version, build_data):
        for schema in Path(self.root).glob("src/gridproof/_kinds/*/schema.json"):
            name = f"gridproof/schemas/{schema.parent.name}.json"
            build_data["force_include"][str(schema)] = name
