//! The server's memory over many edits, each followed by diagnostics and a hover.

use super::Bench;
use super::document::Document;
use crate::generate::Kind;
use crate::table;

const READINGS: usize = 5;

pub fn run(bench: &Bench) {
    bench.attempt("memory", |name| {
        let (document, mut editor) = (Document::new(Kind::Kinship, bench.facts / 50)?, bench.editor()?);
        document.open(&mut editor)?;
        table::memory(&format!("{name}/opened"), editor.memory("VmRSS")?, &document.scratch.summary);
        let (stretch, mut readings) = (bench.edits.div_ceil(READINGS).max(1), Vec::new());
        for edit in 0..stretch * READINGS {
            let sent = match edit % 2 {
                0 => document.change_fact(&mut editor, edit / 2)?,
                _ => document.change_clause(&mut editor)?,
            };
            editor.diagnostics(sent)?;
            editor.request("textDocument/hover", editor.at(editor.text.len_bytes() - "(X).\n".len()))?;
            if (edit + 1) % stretch == 0 {
                readings.push(editor.memory("VmRSS")?);
                table::memory(&format!("{name}/after-{}-edits", edit + 1), readings[readings.len() - 1], "");
            }
        }
        table::ratio(
            &format!("{name}/growth"),
            readings[READINGS - 1] / readings[0],
            "from the first reading; target 1",
        );
        Ok(())
    });
}
