#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"

# Add `python3` or `nodejs` if your rubric takes those languages.
if ! command -v javac >/dev/null; then
    apt-get update
    apt-get install -y --no-install-recommends default-jdk-headless
fi

# A zip may lose the permission. If the binary cannot run here, the build fails now, and not later.
chmod +x gauntlet
./gauntlet --version
