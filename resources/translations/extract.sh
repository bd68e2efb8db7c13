#!/usr/bin/env bash
# Prints the translators' template. CATHLENS_GETTEXT names the environment that has xgettext.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
shopt -s globstar

"$CATHLENS_GETTEXT/bin/xgettext" --output=- --package-name=CathLens --language=C++ --from-code=UTF-8 --add-location=file \
    --keyword= --keyword=tr --keyword=translated --keyword=translatable --keyword=counted:1,2 \
    app/decoder_main.cpp {core,ui}/**/*.{h,cpp}
