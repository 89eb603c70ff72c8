//! The `spotter` binary: thin doors onto the operations of `spotter-ops`.

mod cli;
mod http;
mod mcp;
mod server;
mod web;

fn main() -> std::process::ExitCode {
    cli::main()
}
