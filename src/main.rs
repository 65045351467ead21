//! The `gauntlet` command.

fn main() -> std::process::ExitCode {
    gauntlet::Cli::new().run()
}
