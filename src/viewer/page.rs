//! A report as one HTML file.

use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::Itertools;

use super::Report;

const TEMPLATE: &str = include_str!("page/index.html");
const STYLES: [&str; 4] = [
    include_str!("page/theme.css"),
    include_str!("page/layout.css"),
    include_str!("page/views.css"),
    include_str!("page/branches.css"),
];
/// Joined into one inline module, so each comes after those that it imports, and no two declare one name.
const MODULES: [&str; 16] = [
    include_str!("page/dom.js"),
    include_str!("page/editor.js"),
    include_str!("page/prolog.js"),
    include_str!("page/grid.js"),
    include_str!("page/bindings.js"),
    include_str!("page/theory.js"),
    include_str!("page/chart.js"),
    include_str!("page/choice.js"),
    include_str!("page/branches.js"),
    include_str!("page/search.js"),
    include_str!("page/tree.js"),
    include_str!("page/loop.js"),
    include_str!("page/result.js"),
    include_str!("page/outline.js"),
    include_str!("page/player.js"),
    include_str!("page/main.js"),
];

/// The nonce by which the page's content security policy allows its own script and style.
pub struct Nonce(String);

impl Nonce {
    /// `None` unless `text` is base64, which is all that a policy allows.
    pub fn new(text: &str) -> Option<Self> {
        let is_base64 = |byte: u8| byte.is_ascii_alphanumeric() || b"+/-_=".contains(&byte);
        (!text.is_empty() && text.bytes().all(is_base64)).then(|| Self(text.into()))
    }

    /// A hash of the report: repeatable, and not something that the task's text could contain.
    fn of(data: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        data.hash(&mut hasher);
        Self(format!("{:016x}", hasher.finish()))
    }
}

impl Report {
    pub fn html(&self, nonce: Option<Nonce>) -> String {
        // With no `<` in it, the data cannot end its element.
        let data = serde_json::to_string(self).expect("a report has no map").replace('<', "\\u003c");
        let nonce = nonce.unwrap_or_else(|| Nonce::of(&data));
        let script = MODULES.into_iter().map(without_imports).join("\n");
        // The data goes in last, so that nothing in it is taken for a placeholder.
        TEMPLATE
            .replace("{{nonce}}", &nonce.0)
            .replace("/*{{style}}*/", &STYLES.concat())
            .replace("/*{{script}}*/", &script)
            .replace("{{data}}", &data)
    }
}

fn without_imports(module: &str) -> &str {
    module.rsplit_once(".js\";").map_or(module, |(_imports, rest)| rest)
}
