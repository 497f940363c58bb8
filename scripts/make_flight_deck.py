#!/usr/bin/env python3
"""Writes the example flight deck's meshes: metres, x forward, y left, z up, floor at z = 0."""

from __future__ import annotations

import math
from pathlib import Path

from obj_file import ObjFile, Placement, Point, at, save_materials

FOLDER = Path(__file__).resolve().parent.parent / "data" / "examples" / "flight_deck"
SEAT_Y = 0.42
MATERIALS: dict[str, Point] = {
    "lining": (0.80, 0.81, 0.80),
    "frame": (0.56, 0.59, 0.62),
    "floor": (0.30, 0.33, 0.37),
    "panel": (0.31, 0.39, 0.46),
    "black": (0.06, 0.06, 0.07),
    "metal": (0.70, 0.71, 0.73),
    "cushion": (0.33, 0.30, 0.29),
    "white": (0.92, 0.92, 0.88),
    "red": (0.75, 0.13, 0.10),
    "sky": (0.16, 0.48, 0.85),
    "earth": (0.50, 0.30, 0.12),
    "screen": (0.02, 0.10, 0.09),
    "trace": (0.20, 0.85, 0.45),
    "glass": (0.60, 0.78, 0.90),
}


class DeckFile(ObjFile):
    def __init__(self) -> None:
        super().__init__("make_flight_deck.py", "flight_deck.mtl")

    def knob(self, name: str, frame: Placement, material: str = "white") -> None:
        self.part(name)
        self.turned(material, frame, [(0.013, 0), (0.012, 0.018), (0.009, 0.022)])

    def button(self, name: str, frame: Placement, material: str = "black") -> None:
        self.part(name)
        self.box(material, at(0, 0, 0.004, parent=frame), (0.022, 0.022, 0.008))

    def lever(self, name: str, frame: Placement, length: float, handle: Point, material: str = "black") -> None:
        self.part(name)
        self.box("metal", at(0, 0, length / 2, parent=frame), (0.012, 0.008, length))
        self.box(material, at(0, 0, length, parent=frame), handle, min(handle) * 0.42)


def add_cabin(obj: DeckFile) -> None:
    # Each station is x, then (y, z) at the floor, the sill, the top of the window and the roof.
    stations = [(-0.62, ((0.86, 0.0), (0.92, 0.90), (0.80, 1.34), (0.48, 1.50))),
                (-0.30, ((0.86, 0.0), (0.92, 0.90), (0.80, 1.34), (0.48, 1.50))),
                (0.45, ((0.86, 0.0), (0.90, 0.90), (0.74, 1.32), (0.46, 1.47)))]
    for side, s in (("Left", 1), ("Right", -1)):
        p = [[(x, s * y, z) for y, z in row] for x, row in stations]
        nose = [(1.30, s * 0.62, 0.0), (1.08, s * 0.66, 0.96), (0.62, s * 0.56, 1.37)]
        obj.part(f"Wall{side}")
        for a, b in ((0, 1), (1, 2)):
            obj.sheet("lining", p[a][0], p[b][0], p[b][1], p[a][1])
        obj.sheet("lining", p[0][1], p[1][1], p[1][2], p[0][2])
        obj.sheet("lining", p[2][0], nose[0], nose[1], p[2][1])
        obj.part(f"Roof{side}")
        for a, b in ((0, 1), (1, 2)):
            obj.sheet("lining", p[a][2], p[b][2], p[b][3], p[a][3])
            obj.sheet("lining", p[a][3], p[b][3], (p[b][3][0], 0, p[b][3][2]), (p[a][3][0], 0, p[a][3][2]))
        obj.sheet("lining", p[2][2], nose[2], p[2][3])
        obj.sheet("lining", p[2][3], nose[2], (0.68, 0, 1.39), (0.45, 0, 1.47))
        windows = {"Side": (p[1][1], p[2][1], p[2][2], p[1][2]), "Quarter": (p[2][1], nose[1], nose[2], p[2][2]),
                   "Front": (nose[1], (1.22, 0.0, 0.98), (0.68, 0.0, 1.39), nose[2])}
        for name, outer in windows.items():
            middle = [sum(c[i] for c in outer) / 4 for i in range(3)]
            inner = [(x + 0.13 * (middle[0] - x), y + 0.13 * (middle[1] - y), z + 0.13 * (middle[2] - z))
                     for x, y, z in outer]
            obj.part(f"Frame{name}{side}")
            obj.faces("frame", [*outer, *inner], [(i, (i + 1) % 4, 4 + (i + 1) % 4, 4 + i) for i in range(4)])
            obj.part(f"Window{name}{side}")
            obj.sheet("glass", *inner)
        obj.part(f"Bulkhead{side}")
        obj.sheet("lining", *p[0], (-0.62, s * 0.25, 1.50), (-0.62, s * 0.25, 0))
        obj.part(f"Nose{side}")
        obj.sheet("frame", nose[0], (1.42, 0, 0), (1.22, 0, 0.98), nose[1])
    obj.part("Floor")
    obj.sheet("floor", (-0.62, -0.86, 0), (0.45, -0.86, 0), (1.30, -0.62, 0), (1.42, 0, 0), (1.30, 0.62, 0),
              (0.45, 0.86, 0), (-0.62, 0.86, 0))


def add_panel(obj: DeckFile) -> None:
    obj.part("Panel")
    obj.prism("panel", [(0.70, 0.66), (0.76, 0.96), (0.98, 0.96), (0.98, 0.70)], -0.69, 0.69)
    obj.part("GlareShield")
    obj.prism("black", [(0.655, 0.955), (0.645, 1.025), (0.68, 1.035), (1.04, 0.985), (1.04, 0.96)], -0.64, 0.64)
    face = at(0.73, 0, 0.81, -78.7)  # Its x runs up the panel and its z towards the crew.
    for i, y in enumerate((0.52, 0.31, 0.0, -0.31, -0.52)):
        obj.part(f"Display{i + 1}")
        screen = at(0.025, y, 0, parent=face)
        obj.box("black", screen, (0.2, 0.195, 0.012))
        if abs(y) > 0.5:
            obj.box("sky", at(0.042, 0, 0.006, parent=screen), (0.084, 0.165, 0.002))
            obj.box("earth", at(-0.042, 0, 0.006, parent=screen), (0.084, 0.165, 0.002))
            obj.box("white", at(0, 0, 0.007, parent=screen), (0.004, 0.09, 0.002))
            continue
        obj.box("screen", at(0, 0, 0.006, parent=screen), (0.168, 0.165, 0.002))
        for bar, height in enumerate((0.05, 0.11, 0.08, 0.13)):
            obj.box("trace", at(height / 2 - 0.07, 0.036 * bar - 0.054, 0.007, parent=screen), (height, 0.006, 0.002))
    obj.lever("GearLever", at(0.0, -0.155, 0, -12, face), 0.07, (0.04, 0.02, 0.04), "white")
    obj.button("Autobrake", at(-0.115, 0.15, 0, parent=face), "white")
    edge = at(0.65, 0, 0.99, -98)
    for name, y in (("SpeedKnob", 0.13), ("HeadingKnob", 0.0), ("AltitudeKnob", -0.13)):
        obj.knob(name, at(0, y, 0, parent=edge))
    obj.button("Autopilot", at(0, 0.065, 0, parent=edge), "white")
    for side, s in (("Left", 1), ("Right", -1)):
        obj.button(f"MasterCaution{side}", at(0, s * 0.47, 0, parent=edge), "red")
        obj.knob(f"Baro{side}", at(0, s * 0.29, 0, parent=edge))


def add_pedestal(obj: DeckFile) -> None:
    obj.part("Pedestal")
    obj.prism("panel", [(0.0, 0), (0.0, 0.47), (0.54, 0.50), (0.72, 0.66), (0.98, 0.70), (0.98, 0)], -0.135, 0.135)
    top = at(0, 0, 0.47, -3.2)
    obj.box("black", at(0.40, 0, 0.008, parent=top), (0.2, 0.11, 0.03), 0.012)
    for side, s in (("Left", 1), ("Right", -1)):
        obj.lever(f"Thrust{side}", at(0.40, s * 0.03, 0.01, 12, top), 0.13, (0.036, 0.054, 0.036))
        obj.part(f"Radio{side}")
        obj.box("black", at(0.2, s * 0.07, 0.002, parent=top), (0.08, 0.11, 0.004))
        obj.box("trace", at(0.225, s * 0.07, 0.004, parent=top), (0.012, 0.07, 0.002))
        obj.knob(f"RadioKnob{side}", at(0.19, s * 0.07, 0.004, parent=top))
        obj.part(f"Keypad{side}")
        keypad = at(0.63, s * 0.065, 0.58, -41.6)
        obj.box("black", keypad, (0.2, 0.115, 0.012))
        obj.box("screen", at(0.05, 0, 0.006, parent=keypad), (0.075, 0.095, 0.002))
        for key in range(12):
            obj.box("metal", at(-0.012 - 0.026 * (key // 4), 0.025 * (key % 4) - 0.0375, 0.008, parent=keypad),
                    (0.017, 0.017, 0.004))
    obj.lever("SpeedBrake", at(0.31, 0.105, 0, -8, top), 0.08, (0.04, 0.022, 0.026))
    obj.lever("Flaps", at(0.31, -0.105, 0, -8, top), 0.08, (0.04, 0.022, 0.026), "white")
    obj.lever("ParkingBrake", at(0.09, 0, 0, parent=top), 0.045, (0.024, 0.07, 0.02), "red")


def add_overhead(obj: DeckFile) -> None:
    obj.part("OverheadPanel")
    obj.prism("panel", [(0.58, 1.33), (0.02, 1.45), (0.02, 1.48), (0.45, 1.465), (0.63, 1.40)], -0.21, 0.21)
    under = at(0.58, 0, 1.33, 192.1)  # Its x runs aft and its z down.
    for row in range(7):
        for column in (-0.165, -0.055, 0.055, 0.165):
            obj.box("black", at(0.07 + 0.072 * row, column, 0.001, parent=under), (0.03, 0.075, 0.002))
    obj.lever("LandingLights", at(0.03, 0.11, 0, 15, under), 0.022, (0.012, 0.012, 0.016), "white")
    obj.lever("SeatBelts", at(0.03, -0.11, 0, 15, under), 0.022, (0.012, 0.012, 0.016), "white")
    obj.knob("Wipers", at(0.106, 0.11, 0, parent=under))
    obj.button("Battery", at(0.25, 0, 0, parent=under), "white")
    for side, s in (("Left", 1), ("Right", -1)):
        obj.lever(f"FireHandle{side}", at(0.394, s * 0.11, 0, parent=under), 0.04, (0.022, 0.07, 0.02), "red")


def add_station(obj: DeckFile, side: str, s: int) -> None:
    obj.part(f"Console{side}")
    obj.prism("panel", [(-0.3, 0), (-0.3, 0.47), (0.5, 0.47), (0.62, 0.40), (0.62, 0)], s * 0.68, s * 0.81)
    obj.part(f"Stick{side}")
    base = at(0.38, s * 0.735, 0.47, 10)
    obj.turned("black", base, [(0.042, 0), (0.034, 0.02), (0.013, 0.04), (0.017, 0.06), (0.019, 0.11), (0.024, 0.145),
                               (0.016, 0.16)])
    obj.part(f"SeatRails{side}")
    obj.box("metal", at(0.1, s * SEAT_Y, 0.045), (0.5, 0.2, 0.09), 0.01)
    for foot, offset in (("Left", 0.11), ("Right", -0.11)):
        obj.part(f"Pedal{side}{foot}")
        pad = at(0.93, s * SEAT_Y + offset, 0.16, 35)
        obj.box("metal", pad, (0.016, 0.11, 0.15), 0.007)
        obj.box("black", at(1.0, s * SEAT_Y + offset, 0.075, -35), (0.02, 0.03, 0.18))


def make_seat() -> DeckFile:
    """With its origin where pan meets back."""
    obj = DeckFile()
    pan, back = at(0, 0, 0, -7), at(0, 0, 0, -14)
    obj.part("Pan")
    obj.box("cushion", at(0.18, 0, -0.045, parent=pan), (0.46, 0.46, 0.09), 0.035)
    obj.part("Backrest")
    obj.box("cushion", at(-0.045, 0, 0.29, parent=back), (0.09, 0.44, 0.62), 0.04)
    obj.part("Headrest")
    obj.box("cushion", at(-0.055, 0, 0.73, parent=back), (0.07, 0.25, 0.19), 0.032)
    obj.box("metal", at(-0.06, 0, 0.62, parent=back), (0.012, 0.1, 0.08))
    obj.part("Base")
    obj.box("frame", at(0.1, 0, -0.175), (0.26, 0.26, 0.21), 0.02)
    return obj


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    deck = DeckFile()
    for add in (add_cabin, add_panel, add_pedestal, add_overhead):
        add(deck)
    add_station(deck, "Left", 1)
    add_station(deck, "Right", -1)
    deck.save(FOLDER / "flight_deck.obj")
    make_seat().save(FOLDER / "seat.obj")
    save_materials(FOLDER / "flight_deck.mtl", MATERIALS)


if __name__ == "__main__":
    main()
