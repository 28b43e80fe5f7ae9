fn main() -> std::process::ExitCode {
    hornsmith::cli::main()
}
