//! A snapshot of every command and flag, so that a change which breaks a script shows in review.

use clap::{Arg, Command, CommandFactory};

use super::Cli;

#[test]
fn commands_and_flags() {
    Cli::command().debug_assert();
    insta::with_settings!({snapshot_path => "../../tests/snapshots", prepend_module_to_snapshot => false}, {
        insta::assert_snapshot!("cli", usages("", &Cli::command()));
    });
}

/// A line for `command`, and one for each command under it.
fn usages(parents: &str, command: &Command) -> String {
    let names: Vec<_> = [command.get_name()].into_iter().chain(command.get_all_aliases()).collect();
    let path = format!("{parents}{} ", names.join("|"));
    let arguments: Vec<String> = command.get_arguments().map(usage).collect();
    let below: String = command.get_subcommands().map(|each| usages(&path, each)).collect();
    format!("{}\n{below}", format!("{path}{}", arguments.join(" ")).trim_end())
}

fn usage(argument: &Arg) -> String {
    let longs =
        argument.get_long().into_iter().chain(argument.get_all_aliases().unwrap_or_default());
    let shorts = argument.get_short().map(|letter| format!("-{letter}"));
    let names: Vec<_> = longs.map(|name| format!("--{name}")).chain(shorts).collect();
    let mut words = vec![names.join("|")];
    if argument.get_action().takes_values() {
        words.push(value(argument));
    }
    words.extend(argument.get_default_values().iter().map(|it| format!("={}", it.display())));
    words.extend(argument.get_env().map(|name| format!("${}", name.display())));
    let usage = words.join(" ").trim_start().to_owned();
    if argument.is_required_set() { usage } else { format!("[{usage}]") }
}

fn value(argument: &Arg) -> String {
    let choices = argument.get_possible_values();
    let choices: Vec<_> = choices.iter().map(|choice| choice.get_name()).collect();
    let name = argument.get_value_names().map_or(argument.get_id().as_str(), |all| all[0].as_str());
    let value = if choices.is_empty() { name.to_owned() } else { choices.join("|") };
    if matches!(argument.get_action(), clap::ArgAction::Append) { value + "..." } else { value }
}
