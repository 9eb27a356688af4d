#!/bin/sh
# Runs in the sandbox, under the name of a tool that is not there. The environment is built and active already,
# so a script's lines that set it up do nothing, and a command that the tool would start is started directly.
case "${0##*/} $1" in
    "srun "*) ;;
    *" run") shift ;;
    *" info") echo /tmp/.reprolens; exit 0 ;;
    *) exit 0 ;;
esac
while :; do
    case $1 in
        -[npNctJ] | --name | --prefix) shift 2 ;;
        -*) shift ;;
        *) exec "$@" ;;
    esac
done
