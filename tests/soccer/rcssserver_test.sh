#!/bin/bash
# Plays on rcssserver 19 if it is on PATH, and exits with 77 (skipped) otherwise.
# The server listens on every interface, so all of this runs in a network namespace of its own.
set -euo pipefail

if [ "${1:-}" != --isolated ]; then
    command -v rcssserver >/dev/null || { echo "skipped: rcssserver is not on PATH"; exit 77; }
    unshare -rn ip link set lo up || { echo "skipped: cannot make a network namespace"; exit 77; }
    exec unshare -rn bash "$0" --isolated
fi
ip link set lo up
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$scratch"' EXIT
cd "$scratch"

start_server() {
    HOME=$scratch RCSS_CONF_DIR=$scratch rcssserver server::auto_mode=true server::game_over_wait=1 \
        server::nr_extra_halfs=0 server::penalty_shoot_outs=false server::game_logging=false \
        server::text_logging=false "$@" >server.log 2>&1 &
    server=$!
}
# Starts a team that writes to NAME.log, and waits until it has joined.
join() {
    "$RTDEVS_BIN/rtdevs-soccer" team --wait 60s --name "$@" >"$1.log" 2>&1 &
    team=$!
    until grep -qs "has joined" "$1.log"; do
        kill -0 $team || { cat "$1.log"; exit 1; }
        sleep 0.05
    done
}
expect() { grep -Eq "$2" "$1.log" || { echo "$1 did not print: $2"; cat "$1.log"; exit 1; }; }
expect_clean() {
    expect "$1" "^error replies: 0$"
    expect "$1" "^datagrams skipped: 0 "
}
# The kick-off is given after `connect_wait` cycles, which in synch_mode take 50 ms each.
quick_match=(server::synch_mode=true server::half_time=60 server::kick_off_wait=2)

echo "A team scores against an empty pitch from the left"
start_server "${quick_match[@]}" server::connect_wait=60
join Left
wait $team $server
expect Left "^Left [1-9][0-9]*:0 "
expect_clean Left

echo "and from the right"
start_server "${quick_match[@]}" server::connect_wait=80
join Gone --players 1
kill -INT $team
wait $team
expect Gone "^Interrupted"
join Right
wait $team $server
expect Right "joined on the right"
expect Right "^Right [1-9][0-9]*:0 "
expect_clean Right

echo "In real time a team is recorded and replayed, reconnects, waits out a pause, and ends when the server goes"
start_server server::connect_wait=1000
join Back --record back.rec
sleep 1
kill -INT $team
wait $team
"$RTDEVS_BIN/rtdevs-soccer" replay soccer/agent.json back.rec --quiet
rm Back.log
join Back --reconnect
kill -STOP $server
sleep 2
kill -CONT $server
sleep 0.5
kill -0 $team
kill -KILL $server
wait $team
expect Back "^The server has gone"
expect Back "^error replies: 0$"
