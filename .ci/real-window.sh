#!/usr/bin/env bash
# Paints and saves in the real window with xdotool, then reads the file.
set -euo pipefail
program=$1
# shellcheck source=.ci/desktop.sh
. "$(dirname "$0")/desktop.sh"
map=$scratch/level.tw.json

solid_cells() {
  "$program" info "$map" --json | jq '[.levels[0].layers[] | select(.collision == "solid") | .count] | add'
}

"$program" new "$map" --template platformer
before=$(solid_cells)
start_desktop 1600x900
"$program" "$map" &
eventually has_title '^level – '
sleep 1

# At 100% a cell is 16 px on screen, so this stroke through the sky crosses six.
drag 800 350 880 350
eventually has_title '^level • '
xdotool key ctrl+s
eventually has_title '^level – '

painted=$(($(solid_cells) - before))
if [ "$painted" != 6 ]; then
  echo "the saved file has $painted new cells, not 6" >&2
  exit 1
fi
echo "real window: painted and saved"
