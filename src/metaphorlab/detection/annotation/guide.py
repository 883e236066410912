"""The labels of a sheet, and its guide for annotators."""

LABELS = {
    "literal": "The word has its basic meaning here: she cut the bread.",
    "metaphorical": "The word has another meaning here, which we understand by comparison with "
    "the basic one: the council cut the budget.",
    "borderline": "You have read the neighbouring sentences and still cannot decide.",
    "metonymy": "One thing stands for another that goes with it, and nothing is compared: "
    "he opened the wine (its bottle).",
    "collocation": "A fixed phrase in which the verb means next to nothing by itself: take a walk.",
    "not this word": "The highlighted word is not a form of the target, such as a noun spelt like "
    "the verb, or the text is too damaged to read.",
}

GUIDE = {
    "How to decide (after MIP, the Metaphor Identification Procedure; Pragglejaz Group, 2007)": {
        "1": "Read the sentence, and its neighbours if you need them. Judge the highlighted word "
        "alone, not the whole sentence.",
        "2": "Say what the word means here.",
        "3": "Ask whether the word has a more basic meaning: one that is more concrete, bodily or "
        "exact. It need not be the commonest. A dictionary helps.",
        "4": "If the meaning here differs from the basic one, yet can be understood by comparing "
        "the two, the use is metaphorical. Everyday, worn metaphors count too.",
    },
    "Labels (the last four set a row aside: it is not learnt from, and not part of a rate)": LABELS,
    "How to work": {
        "Order": "Go from the top and stop where you like. Don't skip hard rows: label them "
        "borderline. The rows that you have done then remain a random sample.",
        "Columns": "Write in label and notes only. Keep the grey and hidden columns: rates are "
        "computed from them.",
        "Afterwards": "Save the file and list it under phrases in the study's config.",
        "Two annotators": "Each labels a copy of the empty sheet. List both copies, and the report "
        "gives their agreement and the rows on which they differ.",
    },
}
