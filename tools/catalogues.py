"""Writes each language's PO file from the source's messages. With --check, fails on any fault in one."""

import io
import re
import sys
from collections.abc import Iterable, Iterator

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from samedeal.language import Language, icu, languages
from samedeal.language.names import player_names
from samedeal_protocol.notation import MAX_NAME
from tools.messages import CLIENT, Use, literal_sentences, scripts, uses

LOCALES = CLIENT / "locales"
TEMPLATE = LOCALES / "messages.pot"
Key = tuple[str | None, str]
_KINDS = (None, "plural", "selectordinal", "select")


def entries_of(po: bytes) -> dict[Key, str]:
    """A translation that is marked for review counts as missing."""
    return {
        (one.context, str(one.id)): "" if one.fuzzy else str(one.string or "")
        for one in read_po(io.BytesIO(po))
        if one.id
    }


def po_file(found: Iterable[Use], translations: dict[Key, str], tag: str | None = None) -> bytes:
    """Its header has no date, so that writing it again changes nothing."""
    catalog = Catalog()
    for use in found:
        text = translations.get((use.context, use.english), "")
        entry = catalog.add(use.english, text, [(use.file, 0)], context=use.context)
        entry.flags = {"icu-message-format"}
    written = io.BytesIO()
    write_po(written, catalog, width=0, omit_header=True, include_lineno=False)
    fields = ["Project-Id-Version: samedeal", "Content-Type: text/plain; charset=UTF-8"]
    fields += [f"Language: {tag.replace('-', '_')}"] if tag else []
    header = 'msgid ""\nmsgstr ""\n' + "".join(f'"{field}\\n"\n' for field in fields)
    return f"{header}\n".encode() + written.getvalue().rstrip() + b"\n"


def parameters(text: str, language: Language) -> set[str]:
    """Raises SyntaxError for what the page could not fill in."""
    if re.search(r"'[{}'#]", text):
        raise SyntaxError("write ’ there, since ' is ICU's escape")
    return set(_names(icu.parse(text), language))


def _names(tree: icu.Tree, language: Language) -> Iterator[str]:
    for node in tree:
        if isinstance(node, str) or node.get("hash"):
            continue
        kind, options = node.get("type"), node.get("options", {})
        if kind not in _KINDS or node.get("offset"):
            raise SyntaxError("only plural, selectordinal and select are known, with no offset")
        if kind in ("plural", "selectordinal"):
            rule = language.locale.plural_form if kind == "plural" else language.locale.ordinal_form
            if unknown := {label for label in options if label[0] != "="} - {*rule.tags, "other"}:
                raise SyntaxError(f"this language has no plural form {unknown.pop()!r}")
        yield node["name"]
        for option in options.values():
            yield from _names(option, language)


def faults_of(language: Language, found: Iterable[Use]) -> Iterator[str]:
    wanted, entries = {(use.context, use.english) for use in found}, entries_of(language.po)
    yield from (f"unused: {english!r}" for _, english in entries.keys() - wanted)
    for context, english in sorted(wanted, key=str):
        text = entries.get((context, english))
        try:
            if not text:
                yield f"missing: {english!r}"
            elif parameters(text, language) != parameters(english, languages()["en"]):
                yield f"other parameters than {english!r}: {text!r}"
            elif context == "letter on a card" and f'"rank-{text}"' not in _sprite():
                yield f"art/sprite.svg has no rank-{text}"
        except SyntaxError as error:
            yield f"{error}: {text!r}"


def faults_in_source(found: Iterable[Use]) -> Iterator[str]:
    for use in found:
        if use.params is not None and use.params != parameters(use.english, languages()["en"]):
            yield f"{use.file}: {use.english!r} is given {sorted(use.params)}"
    styles = "".join(file.read_text() for file in CLIENT.rglob("*.css"))
    yield from (f"a style sheet says {text}" for text in re.findall(r'\scontent: ("\w[^"]*")', styles))
    class_names = set(re.findall(r"\.([a-z][\w-]*)", styles))
    for file in scripts():
        for text in literal_sentences(file.read_text(), class_names):
            yield f"{file.relative_to(CLIENT)}: {text!r} is not a message; put it in t()"


def _sprite() -> str:
    return (CLIENT / "art/sprite.svg").read_text()


def check(found: list[Use]) -> Iterator[str]:
    yield from faults_in_source(found)
    if TEMPLATE.read_bytes() != po_file(found, {}):
        yield "messages.pot is stale. Run ./run generate."
    for tag, language in languages().items():
        faults = list(faults_of(language, found)) if language.po else []
        too_long = [] if faults else [name for name in player_names(language) if len(name) > MAX_NAME]
        yield from (f"{tag}: {fault}" for fault in faults)
        yield from (f"{tag}: the name {name!r} is over {MAX_NAME} characters" for name in too_long[:1])


def main() -> None:
    found = list(uses())
    if "--check" in sys.argv:
        sys.exit("\n".join(check(found)) or None)
    TEMPLATE.write_bytes(po_file(found, {}))
    for file in LOCALES.glob("*.po"):
        file.write_bytes(po_file(found, entries_of(file.read_bytes()), file.stem))


if __name__ == "__main__":
    main()
