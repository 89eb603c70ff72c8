# Shared by the scripts in .ci/steps.

# Steps run beside each other, and apt fails if it is already running.
in_turn() {
    (
        flock 9
        # A daemon that a package starts must not inherit the lock.
        "$@" 9<&-
    ) 9<.ci/lib.sh
}

# Installs Debian packages that are not there yet.
apt_install() {
    in_turn apt_install_now "$@"
}

apt_install_now() {
    dpkg --status "$@" >/dev/null 2>&1 && return
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

free_port() {
    python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

postgres_install() {
    compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || apt_install_now postgresql
}

# Starts an empty PostgreSQL on a free loopback port, and sets POSTGRES_URL.
# It is removed when the step exits; a step with an EXIT trap of its own calls postgres_stop there.
postgres_start() {
    in_turn postgres_install
    POSTGRES_BIN=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -1)
    POSTGRES_DIR=$(mktemp -d /tmp/spotter-postgres.XXXXXX)
    trap postgres_stop EXIT
    [ "$(id -u)" != 0 ] || chown postgres "$POSTGRES_DIR"
    local port
    port=$(free_port)
    postgres_run initdb --username spotter --auth trust --encoding UTF8 --no-locale --no-sync
    printf '%s\n' "port = $port" "listen_addresses = '127.0.0.1'" "unix_socket_directories = ''" \
        "max_connections = 300" >>"$POSTGRES_DIR/data/postgresql.conf"
    postgres_ctl start
    export POSTGRES_URL="postgres://spotter@127.0.0.1:$port/postgres"
}

# Runs pg_ctl on that server: `postgres_ctl stop --mode immediate`, `postgres_ctl start`.
postgres_ctl() {
    postgres_run pg_ctl --wait --log "$POSTGRES_DIR/log" "$@"
}

postgres_stop() {
    postgres_ctl stop --mode immediate || true
    rm -rf "$POSTGRES_DIR"
}

# PostgreSQL refuses to run as root.
postgres_run() {
    local as=()
    [ "$(id -u)" != 0 ] || as=(runuser -u postgres --)
    (cd / && "${as[@]}" "$POSTGRES_BIN/$1" --pgdata "$POSTGRES_DIR/data" "${@:2}" >/dev/null)
}
