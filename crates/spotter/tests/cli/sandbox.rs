//! A scratch folder and database to run `spotter` in.

use std::process::Output;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub struct Sandbox {
    pub folder: TempDir,
}

impl Sandbox {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap() }
    }

    /// Writes a file that commands can then name without a path.
    pub fn write(&self, name: &str, contents: impl ToString) {
        std::fs::write(self.folder.path().join(name), contents.to_string()).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_spotter"));
        command.current_dir(self.folder.path()).env_clear().env("SPOTTER_DB", "spotter.db");
        command.args(arguments).output().unwrap()
    }

    /// The JSON that a command prints, which must exit with `code`.
    #[track_caller]
    pub fn json(&self, code: i32, arguments: &[&str]) -> Value {
        let output = self.run(&[&["--json"], arguments].concat());
        assert_eq!(output.status.code(), Some(code), "{output:?}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// What a command prints for a person on both streams. It must exit with `code`.
    #[track_caller]
    pub fn text(&self, code: i32, arguments: &[&str]) -> String {
        let output = self.run(arguments);
        assert_eq!(output.status.code(), Some(code), "{output:?}");
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }
}
