//! The main job in a real editor, with no plugin.

use std::process::Command;

#[test]
#[ignore = "needs nvim"]
fn neovim_induces_marks_and_hovers() {
    let folder = tempfile::tempdir().unwrap();
    let family = folder.path().join("family.pl");
    std::fs::write(&family, include_str!("../../examples/family.pl")).unwrap();
    let output = Command::new("nvim")
        .args(["--clean", "--headless", "-n", "-l", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/protocol/neovim.lua")])
        .arg(env!("CARGO_BIN_EXE_hornsmith"))
        .arg(family)
        .env("XDG_STATE_HOME", folder.path())
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{printed}");
    // 6 · (log2(6 / 6) − log2(11 / 23))
    for figure in ["Foil_Gain 6.385", "p0 = 11", "n0 = 12", "p1 = 6", "n1 = 0", "t = 6"] {
        assert!(printed.contains(figure), "{figure} is not in {printed}");
    }
}
