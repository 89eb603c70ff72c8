//! `spotter completions` and `spotter man`, both derived from the commands' own help.

use std::path::PathBuf;

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use spotter_ops::Result;

use super::{Cli, Verdict, output};

#[derive(Args)]
pub struct Completions {
    /// The shell that will load the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

#[derive(Args)]
pub struct ManPages {
    /// Write a page for every command into this folder, such as ~/.local/share/man/man1
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
}

impl Completions {
    pub fn run(self) -> Result<Verdict> {
        // The generator panics if its writer fails, as a closed pipe does.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "spotter", &mut script);
        output::print(&String::from_utf8_lossy(&script))?;
        Ok(Verdict::Done)
    }
}

impl ManPages {
    pub fn run(self) -> Result<Verdict> {
        let command = Cli::command()
            .disable_help_subcommand(true)
            // The generator gives no text to a flag that `-h` leaves out.
            .mut_args(|flag| flag.hide_short_help(false));
        if let Some(folder) = self.dir {
            std::fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(command, &folder))
                .map_err(|error| output::unwritable(&folder.display().to_string(), &error))?;
            output::note(&format!("Wrote the manual to {}.", folder.display()));
        } else {
            let mut page = Vec::new();
            Man::new(command).render(&mut page).expect("writing to memory can't fail");
            output::print(&String::from_utf8_lossy(&page))?;
        }
        Ok(Verdict::Done)
    }
}
