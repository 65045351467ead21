#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
cd "$(dirname "$0")"

# The image's default JDK is older than students' own, and would refuse a `record`.
apt-get update
newest=$(apt-cache pkgnames openjdk- | sed -n 's/^openjdk-\([0-9]*\)-jdk-headless$/\1/p' | sort -n | tail -n 1)
# Add `python3` or `nodejs` if your rubric takes those languages.
apt-get install -y --no-install-recommends "openjdk-$newest-jdk-headless"

# A zip may lose the permission. If the binary cannot run here, the build fails now, and not later.
chmod +x gauntlet
./gauntlet --version
