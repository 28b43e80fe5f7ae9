//! Compiles the tree-sitter grammar, whose parser is generated ahead of time.

fn main() {
    println!("cargo::rerun-if-changed=grammar/src");
    cc::Build::new()
        .std("c11")
        .include("grammar/src")
        .files(["grammar/src/parser.c", "grammar/src/scanner.c"])
        .flag_if_supported("-utf-8")
        .compile("tree-sitter-hornsmith");
}
