# Two copies of the server on one PostgreSQL act as one.
. .ci/lib.sh
postgres_start
export POSTGRES_BIN
python checks/two_copies.py
