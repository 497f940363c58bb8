#!/usr/bin/env python3
"""Writes the ship's operations room: its meshes, its console as a smart object, and the study. It is no real ship's."""

from __future__ import annotations

import json
from pathlib import Path

from obj_file import ObjFile, Point, at, save_materials

FOLDER = Path(__file__).resolve().parent.parent / "data" / "examples" / "operations_room"
MATERIALS: dict[str, Point] = {
    "wall": (0.78, 0.80, 0.82),
    "cabinet": (0.50, 0.55, 0.60),
    "desk": (0.66, 0.69, 0.71),
    "screen": (0.08, 0.22, 0.30),
    "keys": (0.16, 0.17, 0.19),
    "red": (0.80, 0.20, 0.15),
}
ROWS = (2.4, 0.2, -2.0, -4.2)
COLUMNS = (-2.4, -1.2, 0.0, 1.2, 2.4)
# The crew come in from both sides, this far out.
AISLE = 3.9
PERCENTILES = (5, 95, 50, 25, 75, 1, 99, 10, 90, 60)


def new_file() -> ObjFile:
    return ObjFile("make_operations_room.py", "operations_room.mtl")


def console() -> ObjFile:
    """About the origin of its chair."""
    obj = new_file()
    obj.part("Desk")
    obj.box("desk", at(0.42, 0, 0.745), (0.44, 1.1, 0.03), 0.01)
    obj.part("Cabinet")
    obj.prism("cabinet", [(0.62, 0.76), (0.70, 1.24), (0.96, 1.24), (0.96, 0.6)], -0.55, 0.55)
    obj.part("Plinth")
    obj.box("cabinet", at(0.92, 0, 0.3), (0.08, 1.1, 0.6))
    obj.part("Screen")
    obj.box("screen", at(0.655, 0, 1.02, 9.5), (0.016, 0.62, 0.36))
    obj.part("Keys")
    obj.box("keys", at(0.52, 0, 0.766), (0.13, 0.36, 0.012))
    for name, material, y in (("Alarm", "red", -0.38), ("Radio", "keys", 0.38)):
        obj.part(name)
        obj.turned(material, at(0.48, y, 0.76), [(0.02, 0), (0.02, 0.016)])
    return obj


def room() -> ObjFile:
    obj = new_file()
    obj.part("Bulkhead")
    obj.box("wall", at(4.2, 0, 1.25), (0.1, 9.4, 2.5))
    obj.part("Plot")
    obj.box("screen", at(4.13, 0, 1.7), (0.04, 3.6, 1.1))
    return obj


def member(number: int, row: int, column: int) -> dict[str, object]:
    station = f"{'ABCD'[row]}{column + 1}"
    side = 1 if COLUMNS[column] >= 0 else -1
    # Whoever has furthest to go along the row comes first.
    place = round(abs(COLUMNS[column]) / 1.2)
    hand = {"to": f"console {station}.radio", "limb": "left_hand"} if number % 2 else {"to": f"console {station}.alarm"}
    return {
        "name": station,
        "body": {"sex": "female" if number % 2 else "male", "percentile": PERCENTILES[number // 2]},
        "position": [round(ROWS[row] - 1.05, 2), round(side * (AISLE + 0.8 * place), 2), 0],
        "heading": -90 * side,
        "tasks": [
            {"do": "sit", "on": f"chair {station}"},
            # From the two rows at the back, the consoles hide the plot from smaller people.
            *([{"do": "look", "at": "room.plot"}] if row < 2 else []),
            {"do": "reach", **hand},
            {"do": "look", "at": f"console {station}.screen"},
        ],
    }


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    console().save(FOLDER / "console.obj")
    room().save(FOLDER / "room.obj")
    save_materials(FOLDER / "operations_room.mtl", MATERIALS)
    axes = {"units": "m", "up": "+z", "forward": "+x"}
    objects: list[dict[str, object]] = [
        {"name": "room", "mesh": {"file": "room.obj", **axes}, "sites": [{"name": "plot", "position": [4.11, 0, 1.7]}]}
    ]
    crew: list[dict[str, object]] = []
    for row, x in enumerate(ROWS):
        for column, y in enumerate(COLUMNS):
            crew.append(member(len(crew), row, column))
            station = crew[-1]["name"]
            objects.append({"name": f"console {station}", "use": "console.object.json", "position": [x, y, 0]})
            objects.append({"name": f"chair {station}", "use": "console_chair.object.json", "parent": f"console {station}"})

    def lines(items: list[dict[str, object]]) -> str:
        return "[\n" + ",\n".join("    " + json.dumps(item) for item in items) + "\n  ]"

    sites: list[dict[str, object]] = [{"name": "alarm", "part": "Alarm"}, {"name": "radio", "part": "Radio"},
                                      {"name": "screen", "part": "Screen", "position": [0.647, 0, 1.02]}]
    mesh = json.dumps({"file": "console.obj", **axes})
    (FOLDER / "console.object.json").write_text(
        f'{{\n  "crewfit": 1,\n  "mesh": {mesh},\n  "sites": {lines(sites)}\n}}\n', encoding="utf-8")
    (FOLDER / "operations_room.json").write_text(
        f'{{\n  "crewfit": 1,\n  "title": "Operations room",\n  "objects": {lines(objects)},\n  "crew": {lines(crew)}\n}}\n',
        encoding="utf-8")


if __name__ == "__main__":
    main()
