"""Making a verb agree with a unit's name: "Scout Squad falls back", but "Slugga Boyz fall back"."""

import re

_IRREGULAR = {"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go"}
_AFTER_THE_NOUN = re.compile(r" (?:of|on|the) .*| \d+$")


def _is_plural(name: str) -> bool:
    return bool(re.search(r"(?<![su])s$|z$", _AFTER_THE_NOUN.sub("", name)))


def clause(name: str, verb: str, proper: bool = False) -> str:
    """The verb is given in the singular. A `proper` name is one model's own, such as Talos, and is never plural."""
    if proper or not _is_plural(name):
        return f"{name} {verb}"
    return f"{name} {_IRREGULAR.get(verb) or re.sub(r'(?<=ss|ch|sh)es$|s$', '', verb)}"
