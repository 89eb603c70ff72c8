//! The `spotter` binary: thin doors onto the operations of `spotter-ops`.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
