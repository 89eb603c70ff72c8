# Acknowledged writes survive kill -9 on both engines, a PostgreSQL restart, and a backup under load.
. .ci/lib.sh
postgres_start
export POSTGRES_BIN POSTGRES_DIR
python checks/durability.py
