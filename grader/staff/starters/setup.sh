#!/usr/bin/env bash
set -euo pipefail
cd "${AUTOGRADER_ROOT:-/autograder}/source"

usable() { "$1" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }
find_python() {
  for name in python3 python3.14 python3.13 python3.12 python3.11; do
    if usable "$name"; then echo "$name"; return; fi
  done
}
# Each package in turn, until one gives a Python that will do: every image offers other versions.
install_python() {
  local tool="$1"
  shift
  command -v "$tool" >/dev/null || return 0
  [ "$tool" != apt-get ] || [ -n "$(find_python)" ] || apt-get update || true
  for package in "$@"; do
    [ -n "$(find_python)" ] || "$tool" install -y "$package" || true
  done
}

install_python apt-get python3.11-venv python3-venv
for tool in dnf microdnf yum; do install_python "$tool" python3.12 python3.11 python3; done
if [ -z "$(find_python)" ]; then
  echo "This autograder needs Python 3.11 or later, with venv, and neither apt nor dnf could install it." >&2
  echo "Choose a base image that has it or can, such as Ubuntu 22.04, Fedora or Rocky Linux." >&2
  exit 1
fi
"$(find_python)" -m venv venv
venv/bin/python -m pip install -r requirements.txt
# Student code runs as another user, who must not read the answers.
chmod go= course ./*.whl venv/lib/python*/site-packages/reference
