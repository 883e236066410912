# The kinds of embedding, and the inputs of the rules that use their vectors.

from metaphorlab.embeddings.encoder import model_files, require_libraries

ENCODERS = [name for name in EMBEDDINGS if name not in STATIC_EMBEDDINGS]
TRAINED = [name for name in STATIC_EMBEDDINGS if EMBEDDINGS[name].model != "pretrained"]

if ENCODERS:
    with user_errors():
        require_libraries()


def aids_to_look_up(wildcards):
    spec, aids = EMBEDDINGS[wildcards.embedding], {}
    if wildcards.embedding in TRAINED:
        aids["accents"] = result("corpus/accents.parquet")
        if spec.lemmas:
            aids["lemmas"] = result("corpus/lemmas.parquet")
    if spec.model == "fasttext":
        aids["subwords"] = result("embeddings/{embedding}.subwords.npy")
    return aids


def encoder_receipt(wildcards):
    is_folder = Path(EMBEDDINGS[wildcards.embedding].name).is_dir()
    return [] if is_folder else result("features/downloads/{embedding}.txt")


def for_embeddings(path):
    return [result(path.format(name)) for name in EMBEDDINGS]
