# The worst model and every fault, over ten times the seeds that `cargo test` tries.
HOSTILE_RUNS=1000 cargo test --package spotter-ops --lib the_worst_model
