//! Formatted text, written as Markdown or as plain text. Whatever a user wrote stays text in both.

use itertools::Itertools;

use crate::ide::Place;

/// Blocks, one below the other.
#[derive(Clone, Debug, Default)]
pub struct Markup {
    blocks: Vec<Block>,
}

/// A run of text. A string converts to one that is all prose.
#[derive(Clone, Debug, Default)]
pub struct Line(Vec<Inline>);

/// Gives the address of a place.
pub type Linker<'a> = &'a dyn Fn(&Place) -> String;

#[derive(Clone, Debug)]
enum Block {
    Paragraph(Line),
    Prolog(String),
    List(Vec<(usize, Line)>),
    Table(Vec<Vec<Line>>),
}

#[derive(Clone, Debug)]
enum Inline {
    Text(String),
    Strong(String),
    Code(String),
    Link(Place),
}

impl Markup {
    pub fn paragraph(&mut self, line: impl Into<Line>) -> &mut Self {
        self.push(Block::Paragraph(line.into()))
    }

    /// A block of Prolog text.
    pub fn prolog(&mut self, text: impl Into<String>) -> &mut Self {
        self.push(Block::Prolog(text.into()))
    }

    /// Each item comes with its depth, from 0.
    pub fn list(&mut self, items: impl IntoIterator<Item = (usize, Line)>) -> &mut Self {
        let items: Vec<_> = items.into_iter().collect();
        if items.is_empty() { self } else { self.push(Block::List(items)) }
    }

    /// The first column is aligned left, and the others, for figures, right.
    pub fn table(&mut self, header: &[&str], rows: impl IntoIterator<Item = Vec<Line>>) -> &mut Self {
        let header = header.iter().map(|&title| title.into()).collect();
        self.push(Block::Table([header].into_iter().chain(rows).collect()))
    }

    pub fn append(&mut self, other: Self) -> &mut Self {
        self.blocks.extend(other.blocks);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn to_markdown(&self, link: Linker) -> String {
        self.blocks.iter().map(|block| block.to_markdown(link)).join("\n\n")
    }

    pub fn to_plain_text(&self) -> String {
        self.blocks.iter().map(Block::to_plain_text).join("\n\n")
    }

    fn push(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }
}

impl Line {
    /// One of our own messages, in which backticks enclose Prolog.
    pub fn message(message: &str) -> Self {
        let inline = |(position, part): (usize, &str)| {
            if position % 2 == 0 { Inline::Text(part.into()) } else { Inline::Code(part.into()) }
        };
        Self(message.split('`').enumerate().filter(|(_, part)| !part.is_empty()).map(inline).collect())
    }

    pub fn text(self, text: impl Into<String>) -> Self {
        self.with(Inline::Text(text.into()))
    }

    pub fn strong(self, text: impl Into<String>) -> Self {
        self.with(Inline::Strong(text.into()))
    }

    /// Anything that a user wrote goes here.
    pub fn code(self, text: impl Into<String>) -> Self {
        self.with(Inline::Code(text.into()))
    }

    /// Shows the file's name and the line.
    pub fn link(self, place: Place) -> Self {
        self.with(Inline::Link(place))
    }

    pub fn then(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    fn with(mut self, inline: Inline) -> Self {
        self.0.push(inline);
        self
    }

    fn to_markdown(&self, link: Linker, is_cell: bool) -> String {
        let write = |inline: &Inline| match inline {
            Inline::Text(text) => escape(text),
            Inline::Strong(text) => format!("**{}**", escape(text)),
            Inline::Code(text) if is_cell => code_span(text).replace('|', "\\|"),
            Inline::Code(text) => code_span(text),
            Inline::Link(place) => {
                format!("[{}]({})", escape(&place.to_string()), link(place).replace('(', "%28").replace(')', "%29"))
            }
        };
        self.0.iter().map(write).collect()
    }

    /// `quote` goes on both sides of code.
    fn to_plain_text(&self, quote: &str) -> String {
        let write = |inline: &Inline| match inline {
            Inline::Text(text) | Inline::Strong(text) => one_line(text),
            Inline::Code(text) => format!("{quote}{}{quote}", one_line(text)),
            Inline::Link(place) => place.to_string(),
        };
        self.0.iter().map(write).collect()
    }
}

impl<T: Into<String>> From<T> for Line {
    fn from(text: T) -> Self {
        Self::default().text(text)
    }
}

impl Block {
    fn to_markdown(&self, link: Linker) -> String {
        match self {
            Self::Paragraph(line) => line.to_markdown(link, false),
            Self::Prolog(text) => {
                let fence = "`".repeat((longest_backticks(text) + 1).max(3));
                format!("{fence}prolog\n{text}\n{fence}")
            }
            Self::List(items) => bullets(items, |line| line.to_markdown(link, false)),
            Self::Table(rows) => {
                let (mut rows, widths) = aligned(rows, |cell| cell.to_markdown(link, true));
                let rule = |(column, &width): (usize, &usize)| {
                    let dashes = "-".repeat(width.max(2) - 1);
                    if column == 0 { format!(":{dashes}") } else { format!("{dashes}:") }
                };
                rows.insert(1, widths.iter().enumerate().map(rule).collect());
                rows.iter().map(|cells| format!("| {} |", cells.join(" | "))).join("\n")
            }
        }
    }

    fn to_plain_text(&self) -> String {
        match self {
            Self::Paragraph(line) => line.to_plain_text("`"),
            Self::Prolog(text) => text.clone(),
            Self::List(items) => bullets(items, |line| line.to_plain_text("`")),
            Self::Table(rows) => {
                let (rows, _) = aligned(rows, |cell| cell.to_plain_text(""));
                rows.iter().map(|cells| cells.join("  ").trim_end().to_owned()).join("\n")
            }
        }
    }
}

fn bullets(items: &[(usize, Line)], write: impl Fn(&Line) -> String) -> String {
    items.iter().map(|(depth, line)| format!("{}- {}", "  ".repeat(*depth), write(line))).join("\n")
}

/// The cells padded to their columns' widths, since terminal editors show a table's source. They hide its backticks.
fn aligned(rows: &[Vec<Line>], write: impl Fn(&Line) -> String) -> (Vec<Vec<String>>, Vec<usize>) {
    let shown = |cell: &Line| cell.to_plain_text("").chars().count();
    let width = |column| rows.iter().filter_map(|cells| cells.get(column)).map(shown).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let pad = |(column, (cell, &width)): (usize, (&Line, &usize))| {
        let padding = " ".repeat(width - shown(cell));
        if column == 0 { write(cell) + &padding } else { padding + &write(cell) }
    };
    (rows.iter().map(|cells| cells.iter().zip(&widths).enumerate().map(pad).collect()).collect(), widths)
}

fn escape(text: &str) -> String {
    let characters: Vec<char> = one_line(text).chars().collect();
    let is_word = |position: usize| characters.get(position).is_some_and(|found| found.is_alphanumeric());
    let mut escaped = String::with_capacity(text.len());
    for (position, &character) in characters.iter().enumerate() {
        // Within a word, as in Foil_Gain, an underscore means nothing to Markdown.
        let is_emphasis = character == '_' && !(position > 0 && is_word(position - 1) && is_word(position + 1));
        escaped.extend((is_emphasis || "\\`*[]<>&|~#$".contains(character)).then_some('\\'));
        escaped.push(character);
    }
    escaped
}

fn code_span(text: &str) -> String {
    let fence = "`".repeat(longest_backticks(text) + 1);
    let padding = if fence.len() > 1 || text.is_empty() { " " } else { "" };
    format!("{fence}{padding}{}{padding}{fence}", one_line(text))
}

fn longest_backticks(text: &str) -> usize {
    text.split(|character| character != '`').map(str::len).max().unwrap_or(0)
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_text_stays_text() {
        let mut markup = Markup::default();
        markup
            .paragraph(Line::from("Foil_Gain of _x_ <b>[a](b)").code("'`\n![x](y)'"))
            .prolog("p('\n```\n# title').")
            .table(&["Literal", "n"], [vec![Line::default().code("p([A|B])"), "12".into()]]);
        insta::assert_snapshot!(markup.to_markdown(&|_| String::new()), @r"
        Foil_Gain of \_x\_ \<b\>\[a\](b)`` '` ![x](y)' ``

        ````prolog
        p('
        ```
        # title').
        ````

        | Literal  |  n |
        | :------- | -: |
        | `p([A\|B])` | 12 |
        ");
    }
}
