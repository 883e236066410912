"""Greek abbreviations that seldom end a sentence. Initials and π.χ. are known by their shape."""

_TITLES = "κκ κα κος κου δις δρ καθ αγ αφοι σεβ στρ"
_NAMES = (
    "αθ αλ αλεξ ανδρ αντ απ βασ γεωρ γρ δημ εμμ ευαγγ ηλ θεοδ ιω κων κωνστ μιχ νικ παν σπ στ χρ"
)
_REFERENCES = """
    βλ πβλ πρβλ πρβ σελ σσ σημ υποσ κεφ τομ τευχ τχ εκδ επιμ μτφ μτφρ αρ αριθ αριθμ αρθ αρθρ παρ
    ιδ βιβλ μετ μετφρ εδ εικ πιν σχ στιχ οπ ενθ περ εφ εφημ φεκ
"""
_OTHERS = "δηλ λεωφ οδ πλ τηλ υπ γεν αρχ ελλ λατ αγγλ γαλλ γερμ ιταλ ιαν φεβρ απρ αυγ σεπτ οκτ δεκ"

ABBREVIATIONS = frozenset(f"{_TITLES} {_NAMES} {_REFERENCES} {_OTHERS}".split())
