# shellcheck shell=bash
# Sourced by scripts that use the real window: a virtual screen, an empty home, and a hand on the mouse.

scratch=$(mktemp -d)
# The newest job goes first, so that the editor is gone before its screen is.
clean_up() {
  for job in $(jobs -p | tac); do
    kill "$job" 2>/dev/null || true
    wait "$job" || true
  done
  rm -rf "$scratch"
}
trap clean_up EXIT
export HOME=$scratch
unset WAYLAND_DISPLAY XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME

# Runs a command until it succeeds, for half a minute at most.
eventually() {
  for _ in $(seq 150); do
    "$@" >/dev/null 2>&1 && return
    sleep 0.2
  done
  echo "gave up waiting for: $*" >&2
  return 1
}

start_desktop() {
  Xvfb -displayfd 3 -nolisten tcp -screen 0 "$1x24" 3>"$scratch/display" 2>/dev/null &
  eventually test -s "$scratch/display"
  DISPLAY=:$(cat "$scratch/display")
  export DISPLAY
  cat >"$scratch/openbox.xml" <<'XML'
<openbox_config xmlns="http://openbox.org/3.4/rc"><applications>
<application type="normal"><maximized>yes</maximized><decor>no</decor></application>
</applications></openbox_config>
XML
  openbox --config-file "$scratch/openbox.xml" --startup "touch $scratch/managed" >/dev/null 2>&1 &
  eventually test -e "$scratch/managed"
}

has_title() {
  xdotool getactivewindow getwindowname | grep --quiet -- "$1"
}

drag() {
  xdotool mousemove "$1" "$2" sleep 0.3 mousedown 1 sleep 0.1 mousemove "$3" "$4" sleep 0.1 mouseup 1
}
