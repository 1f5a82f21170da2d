fn main() -> std::process::ExitCode {
    ringscope::cli::main()
}
