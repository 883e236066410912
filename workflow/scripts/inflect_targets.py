import json

from job import running
from metaphorlab.atomic import write_text
from metaphorlab.text.forms import canonical_lemma, forms_of

with running(snakemake) as settings:
    language = settings["language"]
    lemmas = sorted({canonical_lemma(target, language) or target for target in settings["targets"]})
    forms = {lemma: forms_of(lemma, language) for lemma in lemmas}
    write_text(snakemake.output.forms, json.dumps(forms, ensure_ascii=False))
