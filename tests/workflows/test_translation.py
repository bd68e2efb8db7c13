"""Translates the whole template into an invented language, and has the real window show it."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
WINDOW_TESTS = sys.argv.pop(1)
GREEK = str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβψδεφγηιξκλμνοπςρστθωϝχυζ")
KEPT = re.compile(r"(\{[^ ]*\}|\\.|\*\.\w+|^Ctrl\+.*)")


def in_greek_letters(text):
    return "".join(part if KEPT.fullmatch(part) else part.translate(GREEK) for part in KEPT.split(text))


def translation_of(entry):
    forms = dict(re.findall(r'^(msgid|msgid_plural) "(.*)"$', entry, re.MULTILINE))
    source = "".join(f'{key} "{text}"\n' for key, text in forms.items())
    keys = ["msgstr[0]", "msgstr[1]"] if len(forms) == 2 else ["msgstr"]
    return source + "".join(
        f'{key} "{in_greek_letters(text)}"\n' for key, text in zip(keys, forms.values(), strict=True)
    )


class Translation(unittest.TestCase):
    def test_leaves_no_english_in_the_window(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        template = subprocess.check_output(ROOT / "resources/translations/extract.sh", text=True)
        _, *entries = template.replace('"\n"', "").split("\n\n")
        header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n'
        catalogue = folder / "xx/LC_MESSAGES/cathlens.mo"
        catalogue.parent.mkdir(parents=True)
        subprocess.run(
            [Path(os.environ["CATHLENS_GETTEXT"]) / "bin/msgfmt", "-o", catalogue, "-"],
            input="\n".join([header, *map(translation_of, entries)]),
            text=True,
            check=True,
        )
        # gettext translates only for a locale that exists.
        shutil.copytree("/usr/lib/locale/C.utf8", folder / "xx_XX.utf8")
        language = {"LOCPATH": folder, "LC_ALL": "xx_XX.UTF-8", "LANGUAGE": "", "CATHLENS_TRANSLATIONS": folder}
        window = subprocess.run(
            [WINDOW_TESTS, "--gtest_filter=InAnotherLanguage.*"],
            env=os.environ | language,
            capture_output=True,
            text=True,
        )
        self.assertIn("[  PASSED  ] 1 test", window.stdout, window.stdout + window.stderr)
        self.assertEqual(window.returncode, 0)


if __name__ == "__main__":
    unittest.main()
