"""A contextual encoder's vectors for a target word and for its sentence."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from metaphorlab.atomic import write_json
from metaphorlab.errors import UserError
from metaphorlab.fingerprint import file_digest
from metaphorlab.progress import progress

Span = tuple[str, int | None, int | None]
"""A sentence, and where its target starts and ends."""

MAX_PIECES = 128
PIECES_IN_A_BATCH = 1024
# The upper middle of the stack holds word senses: layers 6 to 10 of 12.
LAYERS = (1 / 2, 5 / 6)
_MODEL_FILES = {".json", ".safetensors", ".bin", ".model", ".txt"}


def model_files(name: str | Path) -> list[Path]:
    """The files of a model in a local folder; none for a model on Hugging Face."""
    found = sorted(Path(name).iterdir()) if Path(name).is_dir() else []
    return [path for path in found if path.suffix in _MODEL_FILES and path.is_file()]


def folder_revision(folder: str | Path) -> str:
    """What stands for a commit when the model is a local folder: a digest of its files."""
    digests = (bytes.fromhex(file_digest(path)) for path in model_files(folder))
    return hashlib.sha256(b"".join(digests)).hexdigest()[:40]


def require_libraries() -> None:
    from importlib.util import find_spec

    if not all(map(find_spec, ("torch", "transformers", "sentencepiece"))):
        raise UserError(
            "an encoder needs PyTorch, transformers and SentencePiece. In metaphorlab's source "
            'folder, run: pip install ".[encoder]"'
        )


class EncoderModel:
    """A Hugging Face model, by name or from a folder, on a GPU where there is one.

    Unless `exact`, it computes in bfloat16 on a processor that has instructions for it.
    """

    def __init__(self, name: str, revision: str | None = None, exact: bool = False) -> None:
        require_libraries()
        import torch
        import transformers
        from safetensors import SafetensorError

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        local = Path(name).is_dir()
        options: dict[str, Any] = {
            "revision": None if local else revision,
            "trust_remote_code": False,
        }
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
            model, loading = transformers.AutoModel.from_pretrained(
                name, dtype=torch.float32, output_loading_info=True, **options
            )
        except (OSError, ValueError, RuntimeError, SafetensorError) as error:
            raise UserError(
                f"the encoder '{name}' cannot be loaded. Check its name and the network, or give "
                f"the folder that holds it. ({str(error).splitlines()[0]})"
            ) from None
        if model.config.is_encoder_decoder or not self._tokenizer.is_fast:
            raise UserError(f"'{name}' cannot be used: choose an encoder like BERT or RoBERTa.")
        _refuse_incomplete(name, self._tokenizer, loading["missing_keys"])
        self.revision: str = folder_revision(name) if local else _snapshot(name, revision).name
        if local and revision not in (None, self.revision):
            raise UserError(
                f"the encoder in {name} has changed since it was used. Run the study again."
            )
        depth = model.config.num_hidden_layers
        self._layers = slice(math.ceil(depth * LAYERS[0]), math.ceil(depth * LAYERS[1]) + 1)
        for module in list(model.modules()):
            if isinstance(module, torch.nn.ModuleList) and len(module) == depth:
                del module[self._layers.stop - 1 :]  # layers that nothing reads
                break
        gpu = torch.accelerator.current_accelerator() if torch.accelerator.is_available() else None
        precision = torch.float32 if exact or not _has_bfloat16(gpu) else torch.bfloat16
        self._model = model.to(gpu or "cpu", precision).eval()
        # A sentence's targets come together.
        self._pieces = lru_cache(maxsize=16)(self._pieces_of)

    def pieces_per_letter(self, texts: Sequence[str]) -> float:
        """Low for a language that it reads well. What it cannot spell counts letter by letter."""
        found = self._tokenizer(list(texts), add_special_tokens=False, return_offsets_mapping=True)
        pieces = sum(
            end - start if piece == self._tokenizer.unk_token_id else 1
            for ids, offsets in zip(found["input_ids"], found["offset_mapping"], strict=True)
            for piece, (start, end) in zip(ids, offsets, strict=True)
        )
        return pieces / sum(map(len, texts))

    def encode(self, spans: Sequence[Span]) -> np.ndarray:
        """For each span, the mean of its target's word pieces and the mean of all its pieces."""
        vectors = np.zeros((len(spans), 2, self._model.config.hidden_size), np.float32)
        for rows, batch in self.batches(spans):
            vectors[rows] = batch
        return vectors

    def batches(self, spans: Sequence[Span]) -> Iterator[tuple[list[int], np.ndarray]]:
        """The rows of `encode` as they get done. A sentence runs once for all of its targets."""
        wanted = defaultdict(list)
        for row, span in enumerate(spans):
            pieces, masks = self._window(*span)
            wanted[pieces].append((row, masks))
        # Sentences of one length need no padding.
        batches: list[list[tuple[int, ...]]] = []
        for pieces in sorted(wanted, key=lambda pieces: (len(pieces), pieces)):
            if not batches or (len(batches[-1]) + 1) * len(pieces) > PIECES_IN_A_BATCH:
                batches.append([])
            batches[-1].append(pieces)
        for batch in progress(batches, "encoding batches", len(batches)):
            done = [
                (row, masks @ states[: len(pieces)])
                for pieces, states in zip(batch, self._states(batch), strict=True)
                for row, masks in wanted[pieces]
            ]
            yield [row for row, _ in done], np.stack([vectors for _, vectors in done])

    def _window(
        self, sentence: str, start: int | None, end: int | None
    ) -> tuple[tuple[int, ...], np.ndarray]:
        """The pieces around the target, and the weights that average the target's and all."""
        ids, starts, ends, text = self._pieces(sentence)
        target = text if start is None or end is None else text & (starts < end) & (ends > start)
        target = target if target.any() else text
        number = text.cumsum()
        first = np.clip(
            number[target.argmax()] - MAX_PIECES // 2, 0, max(text.sum() - MAX_PIECES, 0)
        )
        kept = ~text | ((number > first) & (number <= first + MAX_PIECES))
        masks = np.stack([target, text])[:, kept].astype(np.float32)
        pieces = tuple(ids[kept].tolist())
        return pieces, masks / np.maximum(masks.sum(axis=1, keepdims=True), 1)

    def _pieces_of(self, sentence: str) -> tuple[np.ndarray, ...]:
        """Their numbers, where they start and end, and which stand for text."""
        found = self._tokenizer(
            sentence, return_offsets_mapping=True, return_special_tokens_mask=True
        )
        starts, ends = np.array(found["offset_mapping"]).reshape(-1, 2).T
        text = ~np.array(found["special_tokens_mask"], bool)
        return np.array(found["input_ids"]), starts, ends, text

    def _states(self, batch: list[tuple[int, ...]]) -> np.ndarray:
        import torch

        width, pad = len(batch[-1]), self._tokenizer.pad_token_id or 0
        ids = [[*pieces, *[pad] * (width - len(pieces))] for pieces in batch]
        mask = [[at < len(pieces) for at in range(width)] for pieces in batch]
        with torch.inference_mode():
            layers = self._model(
                input_ids=torch.tensor(ids, device=self._model.device),
                attention_mask=torch.tensor(mask, device=self._model.device).long(),
                output_hidden_states=True,
            ).hidden_states
            return torch.stack(layers[self._layers]).float().mean(dim=0).cpu().numpy()


def _has_bfloat16(gpu: Any) -> bool:
    import torch

    if gpu is not None:
        return gpu.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    capabilities = torch.cpu.get_capabilities()
    return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))


def _refuse_incomplete(name: str, tokenizer: Any, missing_weights: Iterable[str]) -> None:
    """transformers makes up what a model lacks: random weights, and an empty vocabulary."""
    # Models that were saved for masked words have no pooler, which nothing here reads.
    missing = sorted(key for key in missing_weights if "pooler" not in key)
    if missing:
        raise UserError(
            f"the encoder '{name}' lacks {len(missing)} of its weights, such as {missing[0]}. "
            "Copy or download it again, with the config.json that belongs to its weights."
        )
    if tokenizer.get_vocab().keys() <= {*tokenizer.all_special_tokens, "▁", "."}:
        raise UserError(
            f"the encoder '{name}' has no tokenizer, so it would know no word. Put the model's "
            "tokenizer.json, vocab.txt or SentencePiece .model file beside its weights."
        )


def download_encoder(name: str, revision: str | None, receipt: str) -> None:
    """Loading a model fetches just the files that it needs. The receipt pins its revision."""
    pinned = EncoderModel(name, revision, exact=True).revision
    files = model_files(name) or sorted(_snapshot(name, pinned).iterdir())
    write_json(receipt, [{"path": str(it), "name": name, "revision": pinned} for it in files])


def _snapshot(name: str, revision: str | None) -> Path:
    """The model's folder in the hub's cache, which is named after its commit."""
    from huggingface_hub import hf_hub_download

    return Path(
        hf_hub_download(name, "config.json", revision=revision, local_files_only=True)
    ).parent
