//! An editor for tests. Files are known by their names in a temporary folder.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(20);

pub struct Client {
    pub folder: tempfile::TempDir,
    pub process: Child,
    /// The result of `initialize`.
    pub offered: Value,
    /// The server's notifications and requests so far.
    pub received: Vec<Value>,
    /// While set, the server's `workspace/applyEdit` requests are left for the test to answer.
    pub holds_edits: bool,
    /// Which item of a `window/showMessageRequest` is picked. `None` dismisses it.
    pub choice: Option<usize>,
    /// The answer to `workspace/configuration`.
    pub settings: Value,
    incoming: Receiver<Value>,
    responses: Vec<Value>,
    /// The version and text of each open file.
    documents: BTreeMap<String, (i64, String)>,
    next_id: i64,
}

/// What VS Code declares, as far as the server asks.
pub fn rich_capabilities() -> Value {
    json!({
        "workspace": {
            "applyEdit": true,
            "workspaceEdit": { "documentChanges": true, "resourceOperations": ["create"] },
            "codeLens": { "refreshSupport": true },
            "inlayHint": { "refreshSupport": true },
        },
        "textDocument": {
            "codeAction": { "codeActionLiteralSupport": { "codeActionKind": { "valueSet": ["quickfix", "refactor"] } } },
            "rename": { "prepareSupport": true },
            "hover": { "contentFormat": ["markdown", "plaintext"] },
            "publishDiagnostics": { "relatedInformation": true },
        },
        "window": { "workDoneProgress": true, "showDocument": { "support": true } },
    })
}

impl Client {
    pub fn start() -> Self {
        Self::start_with(json!({ "capabilities": rich_capabilities() }))
    }

    /// `params` are those of `initialize`.
    pub fn start_with(params: Value) -> Self {
        let mut client = Self::spawn();
        client.offered = client.request("initialize", params);
        client.notify("initialized", json!({}));
        client
    }

    /// Not initialised yet.
    pub fn spawn() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hornsmith"));
        let mut process = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, incoming) = channel();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output)).try_for_each(|found| sender.send(found))
        });
        let (offered, received, responses, documents) = Default::default();
        let folder = tempfile::tempdir().unwrap();
        Self {
            folder,
            process,
            offered,
            received,
            holds_edits: false,
            choice: None,
            settings: Value::Null,
            incoming,
            responses,
            documents,
            next_id: 0,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A name with a colon is a URI already.
    pub fn uri(&self, name: &str) -> String {
        if name.contains(':') { name.into() } else { format!("file://{}", self.path(name).display()) }
    }

    /// On disk, behind the server's back.
    pub fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn open(&mut self, name: &str, text: &str) {
        self.documents.insert(name.into(), (1, text.into()));
        let document = json!({ "uri": self.uri(name), "languageId": "prolog", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn close(&mut self, name: &str) {
        self.documents.remove(name);
        self.notify("textDocument/didClose", self.document(name));
    }

    pub fn text(&self, name: &str) -> &str {
        &self.documents[name].1
    }

    /// Replaces the first occurrence of `old`.
    pub fn replace(&mut self, name: &str, old: &str, new: &str) {
        let start = self.text(name).find(old).unwrap();
        self.edit(name, start..start + old.len(), new);
    }

    pub fn edit(&mut self, name: &str, bytes: std::ops::Range<usize>, new: &str) {
        let range = json!({ "start": self.position(name, bytes.start), "end": self.position(name, bytes.end) });
        let uri = self.uri(name);
        let (version, text) = self.documents.get_mut(name).unwrap();
        text.replace_range(bytes, new);
        *version += 1;
        let params = json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": [{ "range": range, "text": new }] });
        self.notify("textDocument/didChange", params);
    }

    /// The parameters of a request about a whole file.
    pub fn document(&self, name: &str) -> Value {
        json!({ "textDocument": { "uri": self.uri(name) } })
    }

    /// The parameters of a request at the first occurrence of `needle`, as a position and as a range.
    pub fn at(&self, name: &str, needle: &str) -> Value {
        let position = self.position(name, self.text(name).find(needle).unwrap());
        json!({
            "textDocument": { "uri": self.uri(name) },
            "position": position,
            "range": { "start": position, "end": position },
            "context": { "diagnostics": [] },
        })
    }

    pub fn position(&self, name: &str, offset: usize) -> Value {
        let before = &self.text(name)[..offset];
        let line = before.rsplit('\n').next().unwrap();
        json!({ "line": before.matches('\n').count(), "character": self.width(line) })
    }

    /// The text of an open file within a protocol range.
    pub fn slice(&self, name: &str, range: &Value) -> &str {
        &self.text(name)[self.offset(name, &range["start"])..self.offset(name, &range["end"])]
    }

    pub fn hover(&mut self, name: &str, needle: &str) -> String {
        self.request("textDocument/hover", self.at(name, needle))["contents"]["value"].as_str().unwrap_or("").into()
    }

    pub fn actions(&mut self, name: &str, needle: &str) -> Vec<Value> {
        self.request("textDocument/codeAction", self.at(name, needle)).as_array().cloned().unwrap_or_default()
    }

    /// Picks the code action with this title, and returns the result of its command if it has one.
    pub fn run_action(&mut self, name: &str, needle: &str, title: &str) -> Value {
        let actions = self.actions(name, needle);
        let action = actions.iter().find(|action| action["title"] == title).unwrap_or_else(|| panic!("{actions:#?}"));
        if action["command"].is_string() {
            return self.request("workspace/executeCommand", action.clone());
        }
        if action["edit"].is_object() {
            assert!(self.apply(&action["edit"]));
        }
        action.get("command").map_or(Value::Null, |command| self.request("workspace/executeCommand", command.clone()))
    }

    /// Waits until the file's current text has diagnostics with exactly these codes, in order.
    pub fn expect_codes(&mut self, name: &str, codes: &[&str]) -> Vec<Value> {
        self.diagnostics_where(name, |found| {
            found.iter().map(|one| one["code"].as_str().unwrap()).eq(codes.iter().copied())
        })
    }

    /// Waits until the latest diagnostics are of the file's current text, and pass the test.
    pub fn diagnostics_where(&mut self, name: &str, test: impl Fn(&[Value]) -> bool) -> Vec<Value> {
        loop {
            let (uri, version) = (self.uri(name), json!(self.documents.get(name).map(|(version, _)| version)));
            let latest = self.sent("textDocument/publishDiagnostics").rfind(|params| params["uri"] == uri);
            let current = latest
                .filter(|params| params["version"] == version)
                .and_then(|params| params["diagnostics"].as_array());
            if let Some(found) = current.filter(|found| test(found)) {
                return found.clone();
            }
            self.receive();
        }
    }

    /// The parameters of each message with this method that the server has sent so far.
    pub fn sent(&self, method: &str) -> impl DoubleEndedIterator<Item = &Value> {
        self.received.iter().filter(move |message| message["method"] == method).map(|message| &message["params"])
    }

    /// Waits for a message from the server with this method, and parameters that pass the test.
    pub fn wait_for(&mut self, method: &str, test: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(found) = self.received.iter().find(|found| found["method"] == method && test(&found["params"]))
            {
                return found.clone();
            }
            self.receive();
        }
    }

    /// The result, which must not be an error.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        let response = self.response(&id);
        assert!(response.get("error").is_none(), "{method}: {response}");
        response["result"].clone()
    }

    /// Sends a request without waiting, and returns its id.
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.next_id += 1;
        self.send(json!({ "id": self.next_id, "method": method, "params": params }));
        self.next_id.into()
    }

    pub fn response(&mut self, id: &Value) -> Value {
        loop {
            if let Some(position) = self.responses.iter().position(|response| response["id"] == *id) {
                return self.responses.remove(position);
            }
            self.receive();
        }
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": method, "params": params }));
    }

    pub fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.send_bytes(message.to_string().as_bytes());
    }

    pub fn send_bytes(&mut self, body: &[u8]) {
        let frame = [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat();
        self.process.stdin.as_mut().unwrap().write_all(&frame).unwrap();
    }

    /// Makes a workspace edit as an editor would, opening the files. It refuses one for another version.
    pub fn apply(&mut self, edit: &Value) -> bool {
        let unversioned = edit["changes"].as_object().into_iter().flatten();
        let unversioned = unversioned.map(|(uri, edits)| json!({ "textDocument": { "uri": uri }, "edits": edits }));
        for change in
            unversioned.chain(edit["documentChanges"].as_array().cloned().unwrap_or_default()).collect::<Vec<_>>()
        {
            let uri = change["uri"].as_str().or(change["textDocument"]["uri"].as_str()).unwrap();
            let name = uri.strip_prefix(&self.uri("")).unwrap_or(uri).to_owned();
            if change["kind"] == "create" {
                std::fs::File::create_new(self.path(&name)).unwrap();
                continue;
            }
            if !self.documents.contains_key(&name) {
                self.open(&name, &std::fs::read_to_string(self.path(&name)).unwrap());
            }
            if change["textDocument"]["version"].as_i64().is_some_and(|version| version != self.documents[&name].0) {
                return false;
            }
            for edit in change["edits"].as_array().unwrap().iter().rev() {
                let bytes = self.offset(&name, &edit["range"]["start"])..self.offset(&name, &edit["range"]["end"]);
                self.edit(&name, bytes, edit["newText"].as_str().unwrap());
            }
        }
        true
    }

    fn receive(&mut self) {
        let Ok(message) = self.incoming.recv_timeout(PATIENCE) else {
            panic!("the server is silent, after {:#?}", &self.received[self.received.len().saturating_sub(4)..])
        };
        let Some(method) = message["method"].as_str() else { return self.responses.push(message) };
        let result = match method {
            "workspace/applyEdit" if self.holds_edits => None,
            "workspace/applyEdit" => Some(json!({ "applied": self.apply(&message["params"]["edit"]) })),
            "window/showMessageRequest" => Some(json!(self.choice.map(|item| &message["params"]["actions"][item]))),
            "workspace/configuration" => Some(json!([self.settings])),
            "window/showDocument" => Some(json!({ "success": true })),
            _ => message.get("id").map(|_| Value::Null),
        };
        if let Some(result) = result {
            self.send(json!({ "id": message["id"], "result": result }));
        }
        self.received.push(message);
    }

    fn offset(&self, name: &str, position: &Value) -> usize {
        let (text, line) = (self.text(name), position["line"].as_u64().unwrap() as usize);
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        let is_there =
            |&end: &usize| text.is_char_boundary(end) && position["character"] == self.width(&text[start..end]);
        (start..=text.len()).find(is_there).unwrap()
    }

    fn width(&self, text: &str) -> usize {
        if self.offered["capabilities"]["positionEncoding"] == "utf-8" {
            text.len()
        } else {
            text.encode_utf16().count()
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn read_message(output: &mut BufReader<ChildStdout>) -> Option<Value> {
    let mut header = String::new();
    output.read_line(&mut header).ok()?;
    let mut body = vec![0; header.strip_prefix("Content-Length:")?.trim().parse::<usize>().ok()? + "\r\n".len()];
    output.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}
