//! The `sudolens` command.

fn main() -> std::process::ExitCode {
    sudolens::cli::main()
}
