"""Fit the main lunar tide to hourly water levels."""

import csv
import math

PERIOD_HOURS = 12.42


def amplitude(levels: list[float]) -> float:
    """The height of the wave that repeats every PERIOD_HOURS."""
    mean = sum(levels) / len(levels)
    phases = [2 * math.pi * hour / PERIOD_HOURS for hour in range(len(levels))]
    cosine = sum((level - mean) * math.cos(phase) for level, phase in zip(levels, phases, strict=True))
    sine = sum((level - mean) * math.sin(phase) for level, phase in zip(levels, phases, strict=True))
    return 2 * math.hypot(cosine, sine) / len(levels)


with open("data/levels.csv") as table:
    result = amplitude([float(row["level"]) for row in csv.DictReader(table)])
with open("results/amplitude.txt", "w") as output:
    print(f"{result:.2f}", file=output)
print(f"amplitude {result:.2f} m")
