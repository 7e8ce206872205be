#!/usr/bin/env bash
# Remakes the README's picture with the program given as the argument. Needs ImageMagick too.
set -euo pipefail
program=$(realpath "$1")
cd "$(dirname "$0")/.."
# shellcheck source=.ci/desktop.sh
. .ci/desktop.sh

start_desktop 1600x900
"$program" samples/meadow.tw.json &
eventually has_title '^meadow – '
sleep 1
xdotool mousemove 1200 300 sleep 0.3 mousedown 2 sleep 0.3 mousemove 380 560 sleep 0.3 mouseup 2
xdotool mousemove 1000 330 sleep 3
import -window root docs/editor.png
