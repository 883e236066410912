"""scikit-learn's stratified folds of groups, which it would spend seconds on."""

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold


class GroupSplitter(StratifiedGroupKFold):
    """The very same folds: it only tries a group in all of them at once."""

    def _find_best_fold(
        self, y_counts_per_fold: np.ndarray, y_cnt: np.ndarray, group_y_counts: np.ndarray
    ) -> int:
        tried = y_counts_per_fold + np.eye(self.n_splits)[:, :, None] * group_y_counts
        spreads = (tried / y_cnt).std(axis=1).mean(axis=1).tolist()
        sizes, best = y_counts_per_fold.sum(axis=1).tolist(), 0
        for fold, spread in enumerate(spreads):
            ties = spread - spreads[best] <= 1e-8 + 1e-5 * spreads[best]
            if spread < spreads[best] or (ties and sizes[fold] < sizes[best]):
                best = fold
        return best
