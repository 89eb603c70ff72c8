# Schemathesis finds no server error, and no reply that differs from the OpenAPI document.
. .ci/lib.sh
postgres_start
export POSTGRES_BIN
python checks/api_schema.py
