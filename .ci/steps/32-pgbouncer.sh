# Behind PgBouncer, Spotter works, or says what to change before it has written anything.
. .ci/lib.sh
apt_install pgbouncer
postgres_start
port=$(free_port)
server="host=127.0.0.1 port=$(awk '/^port =/ { print $3 }' "$POSTGRES_DIR/data/postgresql.conf") dbname=postgres"
echo '"spotter" ""' >"$POSTGRES_DIR/users"
cat >"$POSTGRES_DIR/pgbouncer.ini" <<END
[databases]
session = $server pool_mode=session
transaction = $server pool_mode=transaction
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = $port
unix_socket_dir =
auth_type = trust
auth_file = $POSTGRES_DIR/users
ignore_startup_parameters = extra_float_digits
END
# From 1.21 it can keep track of prepared statements. This is a test of one that doesn't.
if dpkg --compare-versions "$(dpkg-query --show --showformat '${Version}' pgbouncer)" ge 1.21; then
    echo "max_prepared_statements = 0" >>"$POSTGRES_DIR/pgbouncer.ini"
fi
[ "$(id -u)" != 0 ] || echo "user = postgres" >>"$POSTGRES_DIR/pgbouncer.ini"
/usr/sbin/pgbouncer --quiet "$POSTGRES_DIR/pgbouncer.ini" &
pooler=$!
trap 'kill $pooler; postgres_stop' EXIT
pooled=postgres://spotter@127.0.0.1:$port
for _ in {1..100}; do
    "$POSTGRES_BIN/pg_isready" --quiet --dbname "$pooled/session" && break
    sleep 0.1
done

refusal=$("$SPOTTER" --db "$pooled/transaction" athletes add tom 2>&1) && exit 1
grep max_prepared_statements <<<"$refusal"
tables="SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"
[ "$("$POSTGRES_BIN/psql" "$POSTGRES_URL" --no-psqlrc --tuples-only --no-align --command "$tables")" = 0 ]

"$SPOTTER" --db "$pooled/session" athletes add tom
"$SPOTTER" --db "$pooled/session" athletes show tom
