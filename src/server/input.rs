//! Repairs the client's messages on their way in, because the library stops reading at its first error.

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tower_lsp_server::jsonrpc::{Request, Response};

/// Stands in for a message that is not JSON.
pub const NOT_JSON: &str = "$/hornsmith/notJson";
/// Stands in for JSON that is neither a request nor a response.
pub const NOT_A_REQUEST: &str = "$/hornsmith/notARequest";

const MAX_HEADER_BYTES: u64 = 1 << 16;

/// Returns when `input` ends.
pub async fn forward(input: impl AsyncRead + Unpin, mut output: impl AsyncWrite + Unpin) -> std::io::Result<()> {
    let mut input = BufReader::with_capacity(1 << 16, input);
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if (&mut input).take(MAX_HEADER_BYTES).read_until(b'\n', &mut line).await? == 0 {
            return Ok(());
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // Text before the header's name is the rest of a message whose length was wrong.
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse::<u64>().ok();
        } else if let Some(length) = length.take_if(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            (&mut input).take(length).read_to_end(&mut body).await?;
            let message = repair(body);
            output.write_all(format!("Content-Length: {}\r\n\r\n", message.len()).as_bytes()).await?;
            output.write_all(message.as_bytes()).await?;
        }
    }
}

fn repair(body: Vec<u8>) -> String {
    let mut text = String::from_utf8(body).unwrap_or_else(|error| replace_stray_bytes(error.as_bytes()));
    if is_message(&text) {
        return text;
    }
    replace_lone_surrogates(&mut text);
    if is_message(&text) {
        return text;
    }
    let Ok(sent) = serde_json::from_str::<Value>(&text) else {
        return json!({ "jsonrpc": "2.0", "method": NOT_JSON }).to_string();
    };
    // Whoever meant it as a request waits for a reply with its id.
    let id = sent.get("method").and(sent.get("id")).filter(|id| id.is_i64() || id.is_string());
    json!({ "jsonrpc": "2.0", "method": NOT_A_REQUEST, "id": id }).to_string()
}

fn is_message(text: &str) -> bool {
    serde_json::from_str::<Request>(text).is_ok() || serde_json::from_str::<Response>(text).is_ok()
}

/// One replacement for each byte, which is how an editor that keeps such bytes counts columns.
fn replace_stray_bytes(bytes: &[u8]) -> String {
    bytes.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &"\u{fffd}".repeat(chunk.invalid().len())).collect()
}

fn replace_lone_surrogates(text: &mut String) {
    let unit = |text: &str, at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let mut from = 0;
    while let Some(found) = text.as_bytes().get(from..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        let at = from + found;
        from = match (unit(text, at), unit(text, at + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => at + 12,
            (Some(0xD800..=0xDFFF), _) => {
                text.replace_range(at..at + 6, "\\ufffd");
                at + 6
            }
            _ => at + 2,
        };
    }
}
