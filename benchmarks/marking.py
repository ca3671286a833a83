"""The time to mark a class."""

import tempfile
from pathlib import Path

from benchmarks.measure import BULLSCOWS, run
from tests.submissions import submissions


def a_class() -> None:
    """The submissions of the tests, among them one that hangs and one that prints without end."""
    with tempfile.TemporaryDirectory() as folder:
        for name, (source, _) in submissions().items():
            Path(folder, f"{name}.py").write_text(source, "utf-8")
        runs = [run(BULLSCOWS, "mark", folder, "--json", status=1) for _ in range(3)]
    verdicts = [[[c["passed"] for c in f["checks"]] for f in each.json["files"]] for each in runs]
    print(f"{len(verdicts[0])} files: at worst {max(runs).seconds:.0f} s (target 60 s)")
    print(f"The same verdicts in {verdicts.count(verdicts[0])} of {len(runs)} runs")
