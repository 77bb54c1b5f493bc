"""Measure Label Studio and then Streetscribe on the same workloads, and print the ratios.

The first run installs Label Studio with pip, into a virtual environment of its own. It listens on loopback
only, with its telemetry off and outgoing connections refused. Both sides have two web processes, the same
PostgreSQL settings, the same share of tasks done, and a model's suggestion on every open full task.
The exception is the part `opening`, the editor's, for which Streetscribe runs with its defaults on SQLite.
A ratio above 1 is in Streetscribe's favour.
"""

from collections.abc import Callable
from pathlib import Path

from benchmarks import campaign, editor, results
from benchmarks.label_studio import measurements, server
from benchmarks.results import Figures
from benchmarks.workload import Scale

PARTS: dict[str, tuple[Callable[[server.LabelStudio, Scale], Figures], Callable[[Scale], Figures]]] = {
    "whole": (measurements.whole, campaign.whole),
    "small": (measurements.small, campaign.small),
    "export": (measurements.export, campaign.export),
    "opening": (measurements.opening, lambda scale: editor.measure(["opening"], scale.images)),
}


def compare(theirs: Figures, ours: Figures) -> Figures:
    """Return both sides' values of each of Label Studio's figures, and their ratio unless one is zero."""
    figures = {}
    for key, (title, their_value) in theirs.items():
        our_value = ours[key][1]
        figures[f"label_studio_{key}"] = f"{title}: Label Studio {server.VERSION}", their_value
        figures[key] = "    Streetscribe", our_value
        if our_value and their_value:
            ratio = our_value / their_value if "_per_s" in key else their_value / our_value
            figures[f"{key}_ratio"] = "    Ratio", ratio
    return figures


def main() -> None:
    parser = results.argument_parser(__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=PARTS, default=PARTS, metavar="PART", help=f"Parts: {', '.join(PARTS)}"
    )
    parser.add_argument(
        "--environment",
        type=Path,
        default=Path("build/label_studio"),
        metavar="FOLDER",
        help="Where Label Studio is installed (default: %(default)s)",
    )
    Scale.add_arguments(parser)
    given = parser.parse_args()
    figures: Figures = {}
    environment, scale = given.environment.resolve(), Scale(given.scale, given.seconds)
    server.install(environment)
    for part in given.only:
        measure_theirs, measure_ours = PARTS[part]
        with server.running(environment) as site:
            theirs = measure_theirs(site, scale)
        figures |= compare(theirs, measure_ours(scale))
    results.show(figures)


if __name__ == "__main__":
    main()
