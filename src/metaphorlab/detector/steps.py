"""From the chosen models to the saved detector."""

from metaphorlab.step import Size, Step, Use


def ridge_use(size: Size) -> Use:
    memory = 300 + 3 * size.features_mb + 6 * size.kernel_mb
    return Use(memory, 10 + size.phrases * size.columns * (size.columns * 0.5e-9 + 5e-6))


def _detector(size: Size) -> Use:
    fitting = ridge_use(size)
    return Use(fitting.memory_mb, fitting.cpu_seconds * len(size.embeddings) / 4)


SAVING = "Saving the detector"
STEPS = {
    "save_detector": Step("detector.saving.save_detector", SAVING, _detector),
    "save_quick_detector": Step("detector.saving.save_quick_detector", SAVING, _detector),
}
