"""Plot simulated against exact game lengths.

Run with ``python -m examples.plot_lengths [FILE] [--games N]``.
"""

import argparse

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from tqdm import tqdm

from clock_solitaire import analysis


def plot(games: int) -> Figure:
    with tqdm(total=games, unit=" games") as bar:
        result = analysis.simulate(range(games), progress=lambda done: bar.update(done - bar.n))
    exact = analysis.exposed_distribution()
    lengths = list(exact)
    simulated = [result.histogram.get(n, 0) / games for n in lengths]

    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.bar(lengths, simulated, color="#9cc3b2", label=f"{games:,} simulated games")
    axes.plot(lengths, [float(exact[n]) for n in lengths], ".", color="#c3272f", label="Exact")
    axes.set(xlabel="Cards exposed (52 is a win)", ylabel="Share of classic games")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    return figure


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Plot simulated against exact game lengths.")
    parser.add_argument("file", nargs="?", default="lengths.png")
    parser.add_argument("--games", type=int, default=200_000)
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1")
    plot(options.games).savefig(options.file, dpi=130)
    print("Wrote", options.file)
