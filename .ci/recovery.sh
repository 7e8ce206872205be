#!/usr/bin/env bash
# Paints in the real window, kills the editor, and recovers the work at the next start.
set -euo pipefail
program=$1
# shellcheck source=.ci/desktop.sh
. "$(dirname "$0")/desktop.sh"
map=$scratch/level.tw.json

cell_count() {
  "$program" info "$map" --json | jq '[.levels[0].layers[].count] | add'
}

is_kept() {
  compgen -G "$HOME/.local/state/tilewright/recovery/*/about.json"
}

is_not_kept() {
  ! is_kept
}

"$program" new "$map" --template platformer
before=$(cell_count)
start_desktop 1600x900
"$program" "$map" &
editor=$!
eventually has_title '^level – '
sleep 1
drag 800 350 880 350
eventually has_title '^level • '
eventually is_kept
kill -KILL "$editor"
wait "$editor" 2>/dev/null || true

"$program" &
eventually has_title '^Tilewright$'
sleep 1
xdotool key ctrl+shift+p sleep 0.5 type 'Recover Unsaved'
xdotool sleep 0.5 key Return sleep 1 key Return
eventually has_title '^level • '
xdotool key ctrl+s
eventually has_title '^level – '
eventually is_not_kept

recovered=$(($(cell_count) - before))
if [ "$recovered" != 6 ]; then
  echo "the recovered file has $recovered new cells, not 6" >&2
  exit 1
fi
echo "real window: killed and recovered"
