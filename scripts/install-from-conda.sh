#!/bin/sh
# Usage: install-from-conda.sh FOLDER DESCRIPTION PACKAGE...
# Installs a tool that the system lacks into a folder of the project's, saying so first.
set -eu

folder=$1 description=$2
shift 2

if ! client=$(command -v micromamba || command -v mamba || command -v conda); then
    echo "$description is needed. Install it, or install micromamba to fetch it with." >&2
    exit 1
fi
echo "$description is needed, so installing from conda-forge into $folder: $*"
"$client" create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$@"
