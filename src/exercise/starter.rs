//! Starter files: the task as a comment, then the code with three methods left empty.

use std::fs::File;
use std::io::{self, Write};

const TASK: &str = include_str!("../../assets/starters/task.txt");

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
pub enum Language {
    Python,
    Java,
    Javascript,
    Rust,
}

impl Language {
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Python => "ring.py",
            Self::Java => "Ring.java",
            Self::Javascript => "ring.js",
            Self::Rust => "ring.rs",
        }
    }

    /// The shell command that checks the starter, with `flags` for the checker.
    pub fn check_command(self, flags: &str) -> String {
        let (build, program) = match self {
            Self::Python if cfg!(windows) => ("", "python ring.py"),
            Self::Python => ("", "python3 ring.py"),
            Self::Java => ("", "java Ring.java"),
            Self::Javascript => ("", "node ring.js"),
            Self::Rust => ("rustc ring.rs && ", "./ring"),
        };
        format!("{build}ringscope exercise check {flags}-- {program}")
    }

    /// Writes the starter into the current folder, unless its name is taken.
    pub fn write_starter(self) -> io::Result<()> {
        File::create_new(self.file_name())?.write_all(self.starter().as_bytes())
    }

    fn starter(self) -> String {
        let (comment, code) = match self {
            Self::Python => ("# ", include_str!("../../assets/starters/ring.py")),
            Self::Java => ("// ", include_str!("../../assets/starters/Ring.java")),
            Self::Javascript => ("// ", include_str!("../../assets/starters/ring.js")),
            Self::Rust => ("// ", include_str!("../../assets/starters/ring.rs")),
        };
        let task = TASK
            .replace("{check}", &self.check_command(""))
            .replace("{check_md5}", &format!("{} --md5", self.check_command("--hash md5 ")));
        format!("{}\n{code}", textwrap::indent(&task, comment))
    }
}
