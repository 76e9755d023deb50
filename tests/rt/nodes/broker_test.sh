#!/bin/bash
# Runs nodes and links as processes, through mosquitto on free loopback ports. Exits with 77 (skipped) without it.
# The cases run side by side, each in a folder and with a broker of its own. Name some to run only those.
set -euo pipefail
PATH=$RTDEVS_BIN:$RTDEVS_BIN/../examples:$PATH:/usr/sbin
for tool in mosquitto openssl; do
    command -v $tool >/dev/null || { echo "skipped: $tool is not installed"; exit 77; }
done
models=$(cd "$(dirname "$0")/../../../docs/examples/models" && pwd)
loop=$models/control_nodes.json

fail() {
    echo "$case: $1"
    tail -n 8 ./*.err broker.log
    exit 1
}
await() {
    local limit=$((SECONDS + 100))
    until "$@"; do
        ((SECONDS < limit)) || fail "never came: $*"
        sleep 0.02
    done
}
says() { grep -qsF -- "$2" "$1"; }
must_say() { says "$@" || fail "$1 does not say: $2"; }
has_lines() { [ -f "$1" ] && (($(wc -l <"$1") >= $2)); }
exits_with() {
    local code=0
    wait "$2" || code=$?
    ((code == $1)) || fail "exit code $code and not $1"
}
values() { sed 's/.*"value":\(.*\)}/\1/' "$1"; }

broker_settled() { grep -qsE ' running$|Error' broker.log; }
# Its arguments are lines of configuration. The first call finds a free port, and later ones use it again.
start_broker() {
    local fixed=${port:-}
    for _ in {1..20}; do
        port=${fixed:-$((10000 + SRANDOM % 20000))}
        printf '%s\n' "user $(id -un)" "listener $port 127.0.0.1" "${@:-allow_anonymous true}" >broker.conf
        rm -f broker.log
        mosquitto -c broker.conf 2>broker.log &
        broker=$!
        await broker_settled
        says broker.log Error || return 0
    done
    fail "the broker does not start"
}
kill_now() {
    kill -KILL "$1"
    wait "$1" 2>/dev/null || true
}
# node NAME PROGRAM MODEL ARGUMENTS... starts a node, and keeps its process id in the variable NAME.
node() {
    "$2" run "$3" --realtime --node "$1" --broker "${host:-127.0.0.1}:$port" "${@:4}" >"$1.out" 2>"$1.err" &
    printf -v "$1" %s $!
}

cat_relay() {
    cat <<'END'
{
  "params": {"count": 3, "period": "10ms"},
  "outputs": ["back"],
  "components": {
    "source": {"type": "generator", "params": {"period": "${period}", "count": "${count}"}},
    "echo": {"type": "delay", "params": {"time": 0}},
    "last": {"type": "delay", "params": {"time": 0}}
  },
  "Cyx": [["source.out", "echo.in"], ["echo.out", "last.in"]],
  "Cyy": [["last.out", "back"]],
  "nodes": {"near": ["source", "last"], "far": ["echo"]}
}
END
}

control_loop_survives_a_broker_restart_and_replays() {
    start_broker
    kill_now $broker
    node office control_loop "$loop" --node-timeout 60s --record office.rec --trace office.trace
    node field control_loop "$loop" --node-timeout 60s --record field.rec --trace field.trace --until 1.5s
    await says office.err "cannot reach the broker"
    start_broker
    await has_lines office.out 10
    kill_now $broker
    await has_lines field.out $(($(wc -l <office.out) + 10))
    start_broker
    exits_with 0 $field
    exits_with 0 $office
    must_say field.err "lost the broker"

    for name in field office; do
        control_loop replay "$loop" $name.rec --trace again.trace | cmp - $name.out || fail "$name replays otherwise"
        cmp again.trace $name.trace || fail "the trace of $name differs"
    done
    (($(wc -l <field.out) == 150)) || fail "the plant did not run to its end"
    tail -n 1 office.out | grep -qF '{"t":1.5,' || fail "the last temperature had no answer"
}

every_message_comes_back_once_through_restarts() {
    start_broker
    node near rtdevs relay.json --set count=3000 --set period=300us --node-timeout 60s --tolerance 1h
    node far rtdevs relay.json --set count=3000 --set period=300us --node-timeout 60s --tolerance 1h
    for lines in 1 1000; do
        await has_lines near.out $lines
        kill_now $broker
        start_broker
    done
    exits_with 0 $near
    exits_with 0 $far
    values near.out | cmp - <(seq 3000) || fail "messages are lost, doubled or out of order"
}

the_last_instant_is_whole_and_no_message_is_early() {
    start_broker
    node near rtdevs relay.json --set count=99 --until 100ms --late fail --tolerance 1h
    node far rtdevs relay.json --set count=99
    exits_with 0 $near
    exits_with 0 $far
    values near.out | cmp - <(seq 11) || fail "a message is lost at the end"
    awk -F '[:,}]' '$2 + 1e-10 < ($6 - 1) / 100 || $2 > 0.1 { exit 1 }' near.out || fail "a time stamp is out of bounds"
}

another_model_is_refused() {
    start_broker
    node near rtdevs relay.json
    node far rtdevs relay.json --set count=4
    exits_with 2 $near
    exits_with 2 $far
    must_say near.err 'node "far" has a different model'
}

a_stopped_node_ends_the_run() {
    start_broker
    node field control_loop "$loop"
    node office control_loop "$loop"
    await has_lines office.out 3
    kill -TERM $field
    exits_with 0 $field
    exits_with 0 $office
    must_say office.err 'node "field" has stopped'
}

a_dead_node_is_reported() {
    start_broker
    node field control_loop "$loop" --node-timeout 2s
    node office control_loop "$loop"
    await has_lines office.out 3
    kill_now $office
    exits_with 1 $field
    must_say field.err 'node "office" is lost'
    must_say field.err 'may not have arrived'
}

passwords_and_tls() {
    for name in broker client; do
        openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=$name -days 1 \
            -addext subjectAltName=IP:127.0.0.1 -keyout $name.key -out $name.pem 2>/dev/null
    done
    local password='open #sesame'
    mosquitto_passwd -c -b passwords operator "$password"
    printf '\xEF\xBB\xBF%s\r\n' "$password" >password.txt
    start_broker "password_file passwords" "certfile broker.pem" "keyfile broker.key" "cafile client.pem" \
        "require_certificate true"
    local login=(--broker-user operator --broker-cert client.pem --broker-key client.key)

    RTDEVS_BROKER_PASSWORD=$password node near rtdevs relay.json "${login[@]}" --broker-ca broker.pem \
        --record near.rec --trace near.trace
    node far rtdevs relay.json "${login[@]}" --broker-ca broker.pem --broker-password-file password.txt
    exits_with 0 $near
    exits_with 0 $far
    values near.out | cmp - <(seq 3) || fail "messages are lost"
    ! grep -F sesame near.* far.* || fail "the password shows"

    refused() {
        RTDEVS_BROKER_PASSWORD=not-sesame node near rtdevs relay.json "${login[@]}" "${@:2}"
        exits_with 1 $near
        must_say near.err "$1"
        ! says near.err sesame || fail "the password shows"
    }
    refused "not authorised" --broker-ca broker.pem
    refused "certificate verify failed"
    host=localhost refused "host name verification failed" --broker-ca broker.pem
}

plain_topics() {
    start_broker
    # It publishes one reading for each line of its input, and prints what the dashboard would get.
    cat >device.json <<END
{
  "inputs": ["measured", "shown", "up"], "outputs": ["reading", "seen"],
  "components": {"a": {"type": "delay", "params": {"time": 0}}, "b": {"type": "delay", "params": {"time": 0}}},
  "Cxx": [["measured", "a.in"], ["shown", "b.in"], ["up", "b.in"]], "Cyy": [["a.out", "reading"], ["b.out", "seen"]],
  "io": {"l": {"type": "mqtt", "broker": $port, "output": "reading", "publish": "hall/1/reading",
               "input": "shown", "subscribe": "hall/delayed", "status": "up"}}
}
END
    echo '{"t":0,"port":"measured","value":{"lux":7}}' >lines
    start_device() {
        rtdevs run device.json --realtime "$@" >device.out 2>device.err &
        device=$!
    }
    rtdevs run "$models/topics.json" --realtime --set "broker=127.0.0.1:$port" >relay.out 2>relay.err &
    local relay=$!
    subscribed() { rtdevs run device.json --realtime --input lines --until 0 >/dev/null 2>&1 && has_lines relay.out 1; }
    start_device
    await says device.out '"seen","value":true'
    await subscribed
    await says device.out '"seen","value":{"lux":7}'
    kill -TERM $relay $device
    exits_with 0 $relay
    exits_with 0 $device

    start_device
    await says device.err "ignored a message that the broker had retained"
    kill_now $broker
    await says device.out '"seen","value":false'
}

cases=(control_loop_survives_a_broker_restart_and_replays every_message_comes_back_once_through_restarts
    the_last_instant_is_whole_and_no_message_is_early another_model_is_refused a_stopped_node_ends_the_run
    a_dead_node_is_reported passwords_and_tls plain_topics)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
running=()
for case in "${@:-${cases[@]}}"; do
    (
        trap 'kill -KILL $(jobs -p) 2>/dev/null || true' EXIT
        mkdir "$scratch/$case"
        cd "$scratch/$case"
        cat_relay >relay.json
        "$case"
        echo "passed: $case"
    ) &
    running+=($!)
done
failed=0
for id in "${running[@]}"; do wait "$id" || failed=1; done
exit $failed
