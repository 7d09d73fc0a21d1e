#!/usr/bin/env bash
set -euo pipefail
cd "${AUTOGRADER_ROOT:-/autograder}/source"

usable() { "$1" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }
find_python() {
  for name in python3 python3.13 python3.12 python3.11; do
    if usable "$name"; then echo "$name"; return; fi
  done
}

if [ -z "$(find_python)" ]; then
  apt-get update
  apt-get install -y python3.11-venv || apt-get install -y python3-venv
fi
"$(find_python)" -m venv venv
venv/bin/python -m pip install -r requirements.txt
# Student code runs as another user, who must not read the answers.
chmod go= course ./*.whl venv/lib/python*/site-packages/reference
