# What each job asks a cluster for. The formulas are in metaphorlab/execution/sizing.py.

from metaphorlab.execution import sizing


def job_size(wildcards, threads, collection):
    named = dict(wildcards.items())
    text = SURVEYS[named.get("collection", collection)]
    if "embedding" in named:
        embeddings = [EMBEDDINGS[wildcards.embedding]]
    else:
        embeddings = [COUNTS[wildcards.counts]] if "counts" in named else EMBEDDINGS.values()
    return sizing.Size(text.size, text.shards, PHRASE_COUNT, tuple(embeddings), threads)


def needs(step, collection="corpus"):
    """A step's `resources`, where `collection` is the text that it works on."""

    def asking(amount):
        return lambda wildcards, threads, attempt: amount(
            step, job_size(wildcards, threads, collection), attempt
        )

    return {"mem_mb": asking(sizing.memory_mb), "runtime": asking(sizing.minutes)}
