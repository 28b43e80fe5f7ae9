//! An LSP client with one open file, which times what the server takes to answer.

use std::io::{BufRead, BufReader, Read, Write};
use std::ops::Range;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use ropey::Rope;
use serde_json::{Value, json};
use tower_lsp_server::ls_types::Uri;

use crate::{Result, process};

pub struct Editor {
    server: Child,
    input: ChildStdin,
    /// Each message with the moment at which its last byte came.
    incoming: Receiver<(Instant, Value)>,
    patience: Duration,
    pub uri: String,
    pub text: Rope,
    version: u64,
    last_id: u64,
    /// A request that is sent again whenever it is answered, and its current id.
    background: Option<(Value, u64)>,
}

pub fn uri_of(path: &Path) -> Result<String> {
    Ok(Uri::from_file_path(std::path::absolute(path)?).ok_or("a path has no URI")?.as_str().into())
}

impl Editor {
    /// `limit` is how many seconds the server may be silent.
    pub fn start(mut hornsmith: Command, limit: u32) -> Result<Self> {
        let mut server = hornsmith.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) = server.stdin.take().zip(server.stdout.take()).ok_or("the server has no pipes")?;
        let (sender, incoming) = channel();
        let mut output = BufReader::new(output);
        std::thread::spawn(move || {
            std::iter::from_fn(|| read(&mut output)).try_for_each(|read| sender.send(read).ok())
        });
        let (uri, text, version, last_id, background) = Default::default();
        let patience = Duration::from_secs(limit.into());
        let mut editor = Self { server, input, incoming, patience, uri, text, version, last_id, background };
        let capabilities = json!({
            "workspace": { "workspaceEdit": { "documentChanges": true, "resourceOperations": ["create"] } },
            "textDocument": {
                "hover": { "contentFormat": ["markdown"] },
                "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": ["quickfix"] } } },
            },
        });
        editor.request("initialize", json!({ "capabilities": capabilities }))?;
        editor.send(json!({ "method": "initialized", "params": {} }))?;
        Ok(editor)
    }

    /// Returns the moment at which the first byte was sent, as do the other changes.
    pub fn open(&mut self, path: &Path, text: &str) -> Result<Instant> {
        (self.uri, self.text) = (uri_of(path)?, Rope::from_str(text));
        let document = json!({ "uri": self.uri, "languageId": "prolog", "version": self.version, "text": text });
        self.send(json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }))
    }

    pub fn replace(&mut self, bytes: Range<usize>, text: &str) -> Result<Instant> {
        let change = json!({ "range": self.range(bytes.clone()), "text": text });
        let start = self.text.byte_to_char(bytes.start);
        self.text.remove(start..self.text.byte_to_char(bytes.end));
        self.text.insert(start, text);
        self.version += 1;
        let params =
            json!({ "textDocument": { "uri": self.uri, "version": self.version }, "contentChanges": [change] });
        self.send(json!({ "method": "textDocument/didChange", "params": params }))
    }

    /// The seconds from `sent` to the first diagnostics for the current text, and those.
    pub fn diagnostics(&mut self, sent: Instant) -> Result<(f64, Value)> {
        let (uri, version) = (json!(self.uri), json!(self.version));
        let (arrived, mut message) = self.wait_for(|message| {
            let params = &message["params"];
            params["diagnostics"].is_array() && params["uri"] == uri && params["version"] == version
        })?;
        Ok(((arrived - sent).as_secs_f64(), message["params"]["diagnostics"].take()))
    }

    /// The seconds that the answer took, and its result.
    pub fn request(&mut self, method: &str, params: Value) -> Result<(f64, Value)> {
        self.last_id += 1;
        let id = self.last_id;
        let sent = self.send(json!({ "id": id, "method": method, "params": params }))?;
        let (arrived, mut response) = self.wait_for(|message| message["id"] == id && message["method"].is_null())?;
        Ok(((arrived - sent).as_secs_f64(), result_of(&mut response)?))
    }

    /// Parameters that suit any request about `offset`, or about the lines in view around it.
    pub fn at(&self, offset: usize) -> Value {
        let line = self.text.byte_to_line(offset);
        let edge = |line: usize| self.text.line_to_byte(line.min(self.text.len_lines()));
        json!({
            "textDocument": { "uri": self.uri },
            "position": self.position(offset),
            "range": self.range(edge(line.saturating_sub(30))..edge(line + 30)),
        })
    }

    pub fn range(&self, bytes: Range<usize>) -> Value {
        json!({ "start": self.position(bytes.start), "end": self.position(bytes.end) })
    }

    /// Keeps the server at work on this request from now on.
    pub fn keep_busy(&mut self, method: &str, params: Value) -> Result<()> {
        self.ask_in_background(json!({ "method": method, "params": params }))
    }

    /// In megabytes; see [`process::memory_of`].
    pub fn memory(&self, field: &str) -> Result<f64> {
        process::memory_of(self.server.id(), field)
    }

    fn position(&self, offset: usize) -> Value {
        let line = self.text.byte_to_line(offset);
        let before = self.text.byte_slice(self.text.line_to_byte(line)..offset);
        json!({ "line": line, "character": before.len_utf16_cu() })
    }

    fn ask_in_background(&mut self, mut request: Value) -> Result<()> {
        self.last_id += 1;
        request["id"] = self.last_id.into();
        self.background = Some((request.clone(), self.last_id));
        self.send(request).map(drop)
    }

    fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Result<(Instant, Value)> {
        loop {
            let (arrived, mut message) = self.incoming.recv_timeout(self.patience)?;
            if is_wanted(&message) {
                return Ok((arrived, message));
            }
            if message["method"].is_string() && !message["id"].is_null() {
                self.send(json!({ "id": message["id"], "result": null }))?;
            } else if let Some((request, _)) = self.background.take_if(|(_, id)| message["id"] == *id) {
                result_of(&mut message)?;
                self.ask_in_background(request)?;
            }
        }
    }

    fn send(&mut self, mut message: Value) -> Result<Instant> {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        let frame = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        let sent = Instant::now();
        self.input.write_all(frame.as_bytes())?;
        Ok(sent)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

fn result_of(response: &mut Value) -> Result<Value> {
    match response["error"]["message"].as_str() {
        Some(message) => Err(message.into()),
        None => Ok(response["result"].take()),
    }
}

fn read(output: &mut BufReader<ChildStdout>) -> Option<(Instant, Value)> {
    let headers: Vec<String> = output.lines().map_while(|line| line.ok().filter(|line| !line.is_empty())).collect();
    let length = headers.iter().find_map(|header| header.strip_prefix("Content-Length:"))?;
    let mut body = vec![0; length.trim().parse().ok()?];
    output.read_exact(&mut body).ok()?;
    Some((Instant::now(), serde_json::from_slice(&body).ok()?))
}
