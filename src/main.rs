//! The `boardbench` command.

fn main() -> std::process::ExitCode {
    boardbench::run_cli(boardbench::Registry::default())
}
