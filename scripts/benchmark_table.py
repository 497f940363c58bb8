"""Prints the results that Google Benchmark saved as one Markdown table, with each peer beside what it is a peer of."""

import json
import sys
from pathlib import Path
from typing import Any, NamedTuple

Results = dict[str, dict[str, Any]]


class Row(NamedTuple):
    """The texts may name any counter of their benchmark, and `time`."""

    what: str
    name: str
    ours: str = "{time}"
    peer: str = ""
    theirs: str = ""


PLANNER = "{{{0}_median_ms:.2f}} ms; {{{0}_found:.0f}} found, {{{0}_free:.0f}} really free; {{{0}_median_path_m:.2f}} m"
ROWS = [
    Row("A limb, given its swivel, with no limits", "limb_given_its_swivel"),
    Row("A limb, with limits, choosing its swivel", "limb_with_limits_and_swivel_choice", "{time}; {solved_%:.0f}% solved",
        "limb_by_orocos_kdl_with_limits", "Orocos KDL: {time}; {solved_%:.0f}%"),
    Row("Forward kinematics of 94 joints", "forward_kinematics_of_94_joints"),
    Row("16 skeletons, brought within their limits and placed", "sixteen_constrained_skeletons"),
    Row("A standing reach with balance and self-collision", "whole_body_reach", "{time}; {met_%:.0f}% solved"),
    Row("`crewfit run` on the Cessna 172, with seat search and pictures", "run_with_report/cessna_172"),
    Row("The same on the F-16", "run_with_report/f_16"),
    Row("How near the F-16 is to a capsule", "capsule_query", "{time}", "capsule_query_by_fcl", "FCL: {time}"),
    Row("A blocked reach in the F-16", "blocked_reach"),
    Row("Planning a reach: the medians of 1,000", "reach_planning", PLANNER.format("cells"),
        "reach_planning", "OMPL's RRT-Connect: " + PLANNER.format("ompl")),
    Row("100 people each walk a metre and sit down", "seating/100"),
    Row("1,000 do", "seating/1000"),
    Row("Closing a hand round an object", "closing_a_hand"),
    Row("Choosing and planning a `get`, to move a thing", "getting/1"),
    Row("The same to use it, which mostly needs a regrasp", "getting/0"),
    Row("Scoring one frame by every method", "score_frame"),
    Row("Scoring a timeline", "score_timeline", "{time} for {frames:.0f} frames"),
    Row("Retargeting with clean-up, keeping the posture", "retarget_captures/posture", "{frames:,.0f} frames a second",
        "retarget_captures/source_alone", "Posing the source alone: {frames:,.0f}"),
    Row("The same, keeping places", "retarget_captures/places", "{frames:,.0f} frames a second"),
    Row("Sizing a body and fitting 39 markers", "fit_markers_of_a_c3d/fitted", "{frames:,.0f} frames a second",
        "fit_markers_of_a_c3d/read_alone", "Reading the file alone: {frames:,.0f}"),
    Row("Reconstructing a frame from four sensors", "reconstruct_frame/full", "{time}",
        "reconstruct_frame/paper", "The paper's method: {time}"),
    Row("A sample from the port to a posture", "port_to_posture", "{median_ms:.2f} ms; {99th_ms:.2f} at the 99th percentile"),
    Row("A `whole_body` volume of depth 6", "volume_tree/0", "{time}; {solves:,.0f} solves",
        "volume_dense_grid/0", "A dense grid: {time}; 274,625"),
    Row("`seated_lean` in the Cessna", "volume_tree/1", "{time}; {solves:,.0f} solves", "volume_dense_grid/1", "{time}"),
    Row("The same with the harness locked", "volume_with_harness_locked", "{time}; {solves:,.0f} solves"),
    Row("Its first coarse picture", "volume_first_picture"),
    Row("Asking a volume about a point", "volume_query"),
    Row("Cancelling one", "volume_cancelling"),
    Row("Painting the Cessna's panel for 500 people", "volume_surface_map", "{time} for {places:.0f} places"),
    Row("A fit trial of 100 people in the F-16", "fit_cockpit/f_16/100/2", "{time}",
        "fit_cockpit/f_16/100/1", "On one core: {time}"),
    Row("Of 1,000", "fit_cockpit/f_16/1000/2"),
    Row("Of 100, with ten times the triangles", "fit_by_triangles/10", "{time}", "fit_by_triangles/1", "As it is: {time}"),
    Row("Of 100 in the Cessna", "fit_cockpit/cessna/100/2"),
    Row("A sweep of 100 places of its radio knob, for 20 people", "fit_sweep/radio", "{time}; the first took {first:.1f} s"),
    Row("Of 9 places of its mixture knob", "fit_sweep/mixture", "{time}; the first took {first:.1f} s"),
    Row("The search for a layout on the flight deck, for 300", "fit_layout_search", "{time}; {women:.1%} of women"),
    Row("Trying 50 in the Cessna again after a control has moved", "fit_after_a_move",
        "{time}; the first estimate was within 3 points in {within_3_points:.0f} of 100 moves"),
    Row("Estimating a move's effect on 6,068 people", "fit_estimate"),
    Row("1,000 on the example flight deck", "fit_flight_deck/1000/2", "{time}", "fit_flight_deck/1000/1", "On one core: {time}"),
    Row("20 there, by a 5 mm grid instead of the seat search", "fit_by_grid"),
    Row("60,000 with one check", "fit_crowd/60000", "{time}", "fit_crowd/6068", "6,068: {time}"),
    Row("Opening the Cessna's 16 files in the window, to the first picture", "open_the_cessna"),
    Row("Opening two million triangles in the window", "open_two_million_triangles",
        "{time}; {importer_MB:.0f} MB in the importer and {window_MB:.0f} in the window",
        "assimp_alone_reads_them", "assimp alone reads them: {time}"),
    Row("A step of dragging a hand in the Cessna, without the drawing", "drag_a_hand_in_the_cessna",
        "{time}; {ms_at_95%:.1f} ms at the 95th percentile"),
    Row("Processor time in three idle seconds", "idle_for_three_seconds", "{processor_ms:.1f} ms"),
]
SECONDS_IN = {"s": 1.0, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}


def time_text(seconds: float) -> str:
    unit = next((unit for unit, size in SECONDS_IN.items() if seconds >= size), "ns")
    count = seconds / SECONDS_IN[unit]
    return f"{count:.{1 if count < 10 else 0}f} {unit.replace('u', 'µ')}"


def read_results(files: list[str]) -> Results:
    results: Results = {}
    for file in files:
        text = Path(file).read_text(encoding="utf-8")
        for result in json.loads(text)["benchmarks"] if text else []:
            steps = [step for step in result["name"].split("/") if ":" not in step and not step.endswith("_time")]
            results["/".join(steps)] = result
    return results


def cell(results: Results, name: str, text: str) -> str:
    if name not in results:
        return ""
    result = results[name]
    if "error_message" in result:
        return str(result["error_message"])
    return text.format_map({**result, "time": time_text(result["real_time"] * SECONDS_IN[result["time_unit"]])})


def main() -> None:
    results = read_results(sys.argv[1:])
    named = {name for row in ROWS for name in (row.name, row.peer)}
    print("| What | Crewfit | Beside it |\n|---|---|---|")
    for row in ROWS + [Row(f"`{name}`", name) for name in results if name not in named]:
        if row.name in results or row.peer in results:
            print(f"| {row.what} | {cell(results, row.name, row.ours)} | {cell(results, row.peer, row.theirs)} |")


if __name__ == "__main__":
    main()
