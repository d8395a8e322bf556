"""Joins the page's modules, so that a screen takes two requests and the source needs no build step.

It handles only what the client uses: named imports, exported declarations, a library's default export, and
`import()` of a fixed path.
"""

import json
import posixpath
import re
from collections.abc import Mapping

from samedeal.language import Language

MAIN = "main.js"
MESSAGE = re.compile(r'\b(?:(?:t|rich)\(|tAs\(\s*"(?P<context>[^"]+)",)\s*"(?P<english>[^"]+)"')
_IMPORT = re.compile(r'^import (\{[^}]*\}|\w+) from "([^"]+)";', re.MULTILINE)
_LAZY_IMPORT = re.compile(r'\bimport\("([^"]+\.js)"\)')
_EXPORT = re.compile(r"^export ((?:async )?(?:function|const|class) (\w+))", re.MULTILINE)
_COMMENT_OR_INDENT = re.compile(r"/\*\*.*?\*/|^\s*//[^\n]*\n|^\s+", re.MULTILINE | re.DOTALL)
_SCREEN = re.compile(r'(\w+): async \(\) =>\s+\(await import\("\./([^"]+)"\)')

# A module can be in several bundles, and runs once.
# A browser may remember an address that failed, so each retry has its own.
_LOADER = """const instances = {};
let failures = 0;
const require = (path) => (instances[path] ??= modules[path](require, load));
async function load(path) {
  const retry = failures ? `&retry=${failures}` : "";
  const address = new URL(path + new URL(import.meta.url).search + retry, import.meta.url);
  const more = path in modules ? {} : await import(address).catch((error) => {
    failures++;
    throw error;
  });
  Object.assign(modules, more.default);
  return require(path);
}
require("main.js");
"""


def bundles(sources: Mapping[str, str]) -> dict[str, str]:
    """The main module with all that it imports, and each lazily imported one with the rest of its own."""
    code = {path: _COMMENT_OR_INDENT.sub("", source) for path, source in sources.items()}
    in_main = _imported_by(MAIN, code)
    lazy = {_resolve(path, target) for path, text in code.items() for target in _LAZY_IMPORT.findall(text)}
    return {MAIN: f"const modules = {_table(in_main, code)};\n{_LOADER}"} | {
        path: f"export default {_table(_imported_by(path, code) - in_main, code)};\n" for path in sorted(lazy)
    }


def translated(code: str, language: Language) -> str:
    """With each message replaced, so that a player downloads one language and nothing is looked up."""

    def replace(call: re.Match[str]) -> str:
        text = language.translated(call["english"], call["context"])
        return code[call.start() : call.start("english") - 1] + json.dumps(text, ensure_ascii=False)

    return MESSAGE.sub(replace, code)


def screen_bundles(sources: Mapping[str, str]) -> dict[str, str]:
    """The bundle of each screen, by the screen's name."""
    return dict(_SCREEN.findall(sources["screens.js"]))


def _resolve(importer: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), target))


def _imported_by(entry: str, code: Mapping[str, str]) -> set[str]:
    found, waiting = {entry}, [entry]
    while waiting:
        path = waiting.pop()
        new = {_resolve(path, target) for _, target in _IMPORT.findall(code[path])} - found
        found |= new
        waiting += new
    return found


def _table(paths: set[str], code: Mapping[str, str]) -> str:
    return "{\n" + "".join(_as_function(path, code[path]) for path in sorted(paths)) + "}"


def _as_function(path: str, text: str) -> str:
    text = re.sub(r"(?m)^export default ", "return ", text)
    names = ", ".join(name for _, name in _EXPORT.findall(text))
    text = _IMPORT.sub(lambda found: f'const {found[1]} = $require("{_resolve(path, found[2])}");', text)
    text = _LAZY_IMPORT.sub(lambda found: f'$load("{_resolve(path, found[1])}")', text)
    text = _EXPORT.sub(r"\1", text)
    return f'"{path}"($require, $load) {{\n{text}return {{ {names} }};\n}},\n'
