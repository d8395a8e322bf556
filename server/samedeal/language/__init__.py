"""The site in other languages. English is written in the source, and is the key to each translation."""

from samedeal.language.catalogues import ENGLISH, Language, best_language, languages, message

__all__ = ["ENGLISH", "Language", "best_language", "languages", "message"]
