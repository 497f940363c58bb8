#!/usr/bin/env python3
"""Writes the meshes of the shipped seats: metres, facing +x, z up, standing on the origin. Every part is convex."""

from __future__ import annotations

from pathlib import Path

from obj_file import ObjFile, Point, at, save_materials

FOLDER = Path(__file__).resolve().parent.parent / "data" / "objects"
MATERIALS: dict[str, Point] = {
    "wood": (0.62, 0.46, 0.30),
    "cloth": (0.47, 0.53, 0.45),
    "cushion": (0.24, 0.26, 0.30),
    "frame": (0.56, 0.59, 0.62),
}
SIDES = (("Left", 1), ("Right", -1))


def new_file() -> ObjFile:
    return ObjFile("make_seats.py", "seats.mtl")


def add_cushions(obj: ObjFile, material: str, sit: Point, pan: Point, back: Point, tilt: float, recline: float) -> None:
    """`pan` is its depth ahead of the sit point, its width and its thickness; `back` is likewise, and upright."""
    obj.part("Pan")
    obj.box(material, at(pan[0] / 2 - 0.02, 0, -pan[2] / 2, parent=at(*sit, -tilt)), (pan[0] + 0.04, *pan[1:]), 0.025)
    obj.part("Backrest")
    obj.box(material, at(-back[0] / 2, 0, back[2] / 2 + 0.02, parent=at(*sit, -recline)), back, 0.025)


def add_legs(obj: ObjFile, x: float, y: float, height: float) -> None:
    for end, ahead in (("Front", 1), ("Rear", -1)):
        for side, left in SIDES:
            obj.part(f"Leg{end}{side}")
            obj.box("wood", at(ahead * x, left * y, height / 2), (0.035, 0.035, height))


def stool() -> ObjFile:
    obj = new_file()
    obj.part("Pan")
    obj.box("cloth", at(0, 0, 0.515), (0.32, 0.38, 0.05), 0.022)
    add_legs(obj, 0.1, 0.14, 0.49)
    return obj


def armchair() -> ObjFile:
    obj = new_file()
    add_cushions(obj, "cloth", (-0.19, 0, 0.41), (0.38, 0.62, 0.08), (0.08, 0.40, 0.50), 3, 12)
    add_legs(obj, 0.14, 0.27, 0.35)
    for side, left in SIDES:
        obj.part(f"Armrest{side}")
        obj.box("wood", at(-0.03, left * 0.35, 0.595), (0.38, 0.07, 0.03), 0.012)
        for end, x in (("Front", 0.1), ("Rear", -0.17)):
            obj.part(f"Post{end}{side}")
            obj.box("wood", at(x, left * 0.33, 0.47), (0.035, 0.025, 0.22))
    return obj


def console_chair() -> ObjFile:
    obj = new_file()
    add_cushions(obj, "cushion", (-0.18, 0, 0.44), (0.37, 0.48, 0.06), (0.06, 0.36, 0.46), 2, 8)
    obj.part("Column")
    obj.turned("frame", at(-0.03, 0, 0.03), [(0.03, 0), (0.03, 0.355)])
    obj.part("Base")
    obj.turned("frame", at(-0.03, 0, 0), [(0.19, 0), (0.19, 0.015), (0.04, 0.035)])
    return obj


def pilot_seat() -> ObjFile:
    obj = new_file()
    sit = (-0.19, 0, 0.37)
    add_cushions(obj, "cushion", sit, (0.38, 0.48, 0.09), (0.09, 0.38, 0.62), 6, 14)
    obj.part("Headrest")
    obj.box("cushion", at(-0.07, 0, 0.75, parent=at(*sit, -14)), (0.07, 0.25, 0.22), 0.03)
    obj.part("Base")
    obj.box("frame", at(-0.06, 0, 0.15), (0.30, 0.30, 0.30), 0.02)
    return obj


def main() -> None:
    for make in (stool, armchair, console_chair, pilot_seat):
        make().save(FOLDER / f"{make.__name__}.obj")
    save_materials(FOLDER / "seats.mtl", MATERIALS)


if __name__ == "__main__":
    main()
