#!/usr/bin/env python3
"""`kasanari check FILE --format csv` with Shapely 2, for GeoJSON or a table of circles (x,y,r).

It does less than the command: no validation, no measurements, and plain floats.
"""

import sys

import numpy as np
import shapely


def features(path):
    import json

    with open(path, encoding="utf-8") as file:
        records = json.load(file)["features"]
    names = np.array([record["properties"]["NAME"] for record in records], dtype=object)
    shapes = np.array([shapely.geometry.shape(record["geometry"]) for record in records], dtype=object)
    a, b = candidates(shapes)
    shapely.prepare(shapes)
    meets = shapely.intersects(shapes[a], shapes[b])
    a, b = a[meets], b[meets]
    return names[a], names[b], shapely.touches(shapes[a], shapes[b])


def circles(path):
    import pandas as pd

    table = pd.read_csv(path, usecols=["x", "y", "r"])
    x, y, r = (table[column].to_numpy() for column in "xyr")
    # Shapely has no circles. Buffered points would be slow and inexact, so the tree gets boxes and NumPy decides.
    a, b = candidates(shapely.box(x - r, y - r, x + r, y + r))
    excess = (x[a] - x[b]) ** 2 + (y[a] - y[b]) ** 2 - (r[a] + r[b]) ** 2
    meets = excess <= 0
    a, b = ([f"#{position}" for position in (side[meets] + 1).tolist()] for side in (a, b))
    return a, b, excess[meets] == 0


def candidates(shapes):
    """The pairs whose boxes meet, each once, in file order."""
    a, b = shapely.STRtree(shapes).query(shapes)
    later = a < b
    a, b = a[later], b[later]
    order = np.lexsort((b, a))
    return a[order], b[order]


def main():
    import csv

    path = sys.argv[1]
    a, b, touches = circles(path) if path.endswith(".csv") else features(path)
    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(["a", "b", "relation"])
    out.writerows(zip(a, b, ("touching" if touch else "overlapping" for touch in touches.tolist())))


if __name__ == "__main__":
    main()
