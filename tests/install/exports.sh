#!/usr/bin/env bash
# exports.sh NM LIBRARY LIST: the library exports exactly the symbols of the list.
set -euo pipefail
"$1" --dynamic --defined-only --just-symbols "$2" | LC_ALL=C sort | diff "$3" - && exit
echo "Programs may use every name in $3, so none ('<') may go. Add the new ones ('>') to it."
exit 1
