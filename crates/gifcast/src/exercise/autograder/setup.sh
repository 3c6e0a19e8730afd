#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder.
set -eu
source="${AUTOGRADER:-/autograder}/source"

# Take out the languages that your class doesn't use, and the build is faster.
tools=(python3:python3 cc:gcc c++:g++ javac:default-jdk-headless ghc:ghc rustc:rustc cargo:cargo)

missing=()
for tool in "${tools[@]}"; do
    command -v "${tool%:*}" >/dev/null || missing+=("${tool#*:}")
done
if [ "${#missing[@]}" -gt 0 ]; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends libc6-dev "${missing[@]}"
fi

chmod 700 "$source"
chmod +x "$source/gifcast" "$source/start-gifcast"
find "$source" -name 'ld-*' -exec chmod +x {} +
# If gifcast can't run here, the build fails now, and not at the first hand-in.
"$source/start-gifcast" --version
