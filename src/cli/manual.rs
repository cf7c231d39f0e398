//! `pegboard completions` and `pegboard man`, both made from the definitions of the commands.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::{Answer, Cli, output};

const ENVIRONMENT: [(&str, &str); 4] = [
    (
        "PEGBOARD_HOME",
        "The one folder for config.toml, stats.toml and saved games. pegboard config shows the usual places.",
    ),
    ("PEGBOARD_CPU", "The widest vector instructions that Life may use: portable, neon, avx2 or avx512."),
    ("NO_COLOR", "Play without colour, unless a theme has been chosen."),
    ("TERM, LC_ALL, LC_CTYPE, LANG", "Tell which colours and characters the terminal has."),
];

pub fn completions(shell: Shell) -> anyhow::Result<Answer> {
    // The generator panics if it cannot write, as into a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "pegboard", &mut script);
    output::print(|out| out.write_all(&script))?;
    Ok(Answer::Yes)
}

/// One page for the whole program, with each command's help as a section.
pub fn man() -> anyhow::Result<Answer> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let page = Man::new(program.clone());
    output::print(|out| {
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_options_section(out)?;
        write_verbatim(
            "SH",
            "EXAMPLES",
            &program.get_after_help().unwrap_or_default().to_string().replace("Examples:\n", ""),
            out,
        )?;
        let mut sections = Roff::new();
        sections.control("SH", ["ENVIRONMENT"]);
        for (name, meaning) in ENVIRONMENT {
            sections.control("TP", []).text([roman(name)]).text([roman(meaning)]);
        }
        sections.control("SH", ["COMMANDS"]).to_writer(out)?;
        program.get_subcommands().try_for_each(|command| write_command(command, out))
    })?;
    Ok(Answer::Yes)
}

fn write_command(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    let mut own = command
        .clone()
        .term_width(100)
        .mut_args(|argument| if argument.is_global_set() { argument.hide(true) } else { argument });
    write_verbatim("SS", command.get_bin_name().unwrap_or_default(), &own.render_long_help().to_string(), out)?;
    command.get_subcommands().try_for_each(|inner| write_command(inner, out))
}

fn write_verbatim(level: &str, title: &str, text: &str, out: &mut dyn Write) -> io::Result<()> {
    Roff::new().control(level, [title]).control("nf", []).text([roman(text)]).control("fi", []).to_writer(out)
}
