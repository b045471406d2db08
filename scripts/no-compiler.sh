#!/bin/sh
# Stands in for another platform's C compiler and archiver, by leaving each output empty.
# Some dependencies compile C or assembly as they build, and a type check links none of it.
previous=
for argument in "$@"; do
    case "$previous $argument" in
        "-o "* | "cq "* | "cqD "* | "crs "*) : > "$argument" ;;
        *" -Fo"*) : > "${argument#-Fo}" ;;
        *" -out:"*) : > "${argument#-out:}" ;;
    esac
    previous=$argument
done
