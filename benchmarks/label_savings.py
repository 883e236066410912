"""How many labels the detector's choice of sentences saves against random choice.

    python benchmarks/label_savings.py RESULTS

RESULTS is the results folder of a finished study of trofi. A quarter of its sentences is held out.
The rest are "labelled" a sheet at a time, and the target-context classifier is refitted on each.

The docs' figure is from `--embedding skipgram-lemmas-200 --seeds 20`, with 24M words of Wikipedia
as the corpus, between 400 and 1,000 labels. Half-chosen sheets gained 0.011 in accuracy (standard
error 0.002). All-chosen ones gained 0.018 and saved 48%, but would give no rates.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit
from scipy.stats import sem

from metaphorlab.detector.kernels import scaled, similarity, take
from metaphorlab.detector.ridge import OFFSET, KernelRidge, settings_to_try
from metaphorlab.features.methods import methods_of
from metaphorlab.features.storing import read_phrase_vectors
from metaphorlab.scan.candidates import POOL_FOR_EACH_CHOSEN
from metaphorlab.scan.sampling import choose
from metaphorlab.text.folding import fold

METHOD = "target-context"
SHEET_ROWS = 200
# For each way of filling sheets: the rows that the detector chooses, and the number of sheets.
WAYS = {"random": (0, 10), "half chosen": (SHEET_ROWS // 2, 5), "all chosen": (SHEET_ROWS, 5)}


class Simulation:
    def __init__(self, phrases: pd.DataFrame, vectors: Path) -> None:
        stored = read_phrase_vectors(vectors, METHOD)
        self.terms = methods_of(stored.encoder is not None)[METHOD].kernel
        self.blocks = {name: scaled(block) for name, block in stored.blocks[METHOD].items()}
        self.kernel = similarity(self.terms, self.blocks, self.blocks) + np.float32(OFFSET)
        self.labels = phrases["label"].to_numpy()
        once = phrases["scored"] & ~phrases["sentence"].map(fold).duplicated()
        self.targets = phrases["target"][once]

    def probabilities(self, train: list[int]) -> np.ndarray:
        """Uncalibrated, which changes neither the class nor the order of doubt."""
        rows, no_extra = np.array(train), np.zeros(len(train), bool)
        model = KernelRidge(self.terms, take(self.blocks, rows), self.labels[rows], no_extra)
        return expit(model.coefficients(settings_to_try(has_extra=False)[0]) @ self.kernel[rows])

    def accuracies(self, seed: int, chosen: int, sheets: int) -> list[float]:
        shuffled = self.targets.sample(frac=1, random_state=seed)
        test, unseen = shuffled.index[: len(shuffled) // 4], shuffled.iloc[len(shuffled) // 4 :]
        # As in a sheet, the targets take turns.
        queue = unseen.groupby(unseen).cumcount().sort_values(kind="stable").index
        train, found = queue[:SHEET_ROWS].tolist(), []
        for _ in range(sheets):
            probabilities = self.probabilities(train)
            found.append(np.mean((probabilities[test] >= 0.5) == self.labels[test]))
            train += queue.drop(train)[: SHEET_ROWS - chosen].tolist()
            pool = queue.drop(train)[: POOL_FOR_EACH_CHOSEN * chosen]
            train += pool[choose(probabilities[pool], 0.5, chosen)].tolist()
        return found


def compared(chosen: np.ndarray, random: np.ndarray) -> str:
    """Compare accuracies by seed and sheet, from the second sheet on: the first is the same."""
    sheets = chosen.shape[1]
    gain = (chosen - random[:, :sheets])[:, 1:].mean(axis=1)
    counts = SHEET_ROWS * np.arange(1, random.shape[1] + 1)
    # Where random choice never catches up, its last count stands in, which understates the saving.
    needed = np.interp(chosen.mean(axis=0), np.maximum.accumulate(random.mean(axis=0)), counts)
    return (
        f"accuracy {gain.mean():+.4f} (standard error {sem(gain):.4f}), "
        f"{1 - counts[1:sheets].sum() / needed[1:].sum():.0%} of the labels saved"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("results", type=Path)
    parser.add_argument("--embedding", help="such as word2vec-450; unset, each of the study's")
    parser.add_argument("--seeds", type=int, default=40)
    arguments = parser.parse_args()
    phrases = pd.read_parquet(arguments.results / "phrases" / "phrases.parquet")
    files = sorted((arguments.results / "features").glob(f"{arguments.embedding or '*'}.parquet"))
    if not files:
        parser.error(f"{arguments.results / 'features'} holds no such phrase vectors")
    for file in files:
        simulation, seeds = Simulation(phrases, file), range(arguments.seeds)
        runs = {w: np.array([simulation.accuracies(s, *WAYS[w]) for s in seeds]) for w in WAYS}
        table = pd.DataFrame({way: pd.Series(found.mean(axis=0)) for way, found in runs.items()})
        table.index = pd.Index(SHEET_ROWS * (table.index + 1), name="labels")
        print(f"{file.stem}, mean accuracy over {len(seeds)} seeds")
        print(table.to_string(float_format="%.3f", na_rep=""))
        for way in "half chosen", "all chosen":
            print(f"{way}: {compared(runs[way], runs['random'])}")


if __name__ == "__main__":
    main()
