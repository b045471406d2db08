//! Drives headless Chromium through its DevTools pipe, with real key presses and downloads.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::support::{Folder, wait_until};

/// Chromium reads commands on descriptor 3 and answers on 4.
const LAUNCH: &str = "[ $(id -u) = 0 ] && root=--no-sandbox; exec chromium --headless --disable-gpu \
    --disable-quic --no-first-run --disable-background-networking --disable-component-update \
    --disable-sync $root --user-data-dir=profile --remote-debugging-pipe 3<&0 4>&1 >&2";

pub struct Browser {
    child: Child,
    answers: BufReader<ChildStdout>,
    session: Option<Value>,
    commands_sent: u64,
}

impl Browser {
    /// Downloads land in the folder.
    pub fn open(folder: &Folder, page: &str) -> Self {
        let mut launch = folder.program("bash");
        launch.args(["-c", LAUNCH]).stdin(Stdio::piped()).stderr(Stdio::null());
        let mut child = launch.spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        let mut browser = Self { child, answers, session: None, commands_sent: 0 };
        let downloads = json!({"behavior": "allow", "downloadPath": folder.path("")});
        browser.call("Browser.setDownloadBehavior", downloads);
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        browser.load(
            "Page.navigate",
            json!({"url": format!("file://{}", folder.path(page).display())}),
        );
        browser
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.commands_sent += 1;
        let mut command = json!({"id": self.commands_sent, "method": method, "params": params});
        if let Some(session) = &self.session {
            command["sessionId"] = session.clone();
        }
        write!(self.child.stdin.as_ref().unwrap(), "{command}\0").unwrap();
        loop {
            let mut message = Vec::new();
            self.answers.read_until(0, &mut message).unwrap();
            assert_eq!(message.pop(), Some(0), "Chromium has gone");
            let mut answer: Value = serde_json::from_slice(&message).unwrap();
            if answer["id"] == self.commands_sent {
                return answer["result"].take();
            }
        }
    }

    fn load(&mut self, method: &str, params: Value) {
        self.evaluate("window.isOldPage = true");
        self.call(method, params);
        wait_until(|| self.evaluate("!window.isOldPage && document.readyState") == "complete");
    }

    pub fn reload(&mut self) {
        self.load("Page.reload", json!({}));
    }

    pub fn evaluate(&mut self, script: &str) -> Value {
        let params = json!({"expression": script, "returnByValue": true});
        self.call("Runtime.evaluate", params)["result"]["value"].take()
    }

    /// One property of every element that matches.
    pub fn all(&mut self, selector: &str, property: &str) -> Vec<String> {
        let script = format!("[...document.querySelectorAll({selector:?})].map(e => e.{property})");
        serde_json::from_value(self.evaluate(&script)).unwrap()
    }

    pub fn text(&mut self, selector: &str) -> String {
        self.all(selector, "textContent").join("\n")
    }

    /// Keys by their names, split at spaces.
    pub fn press(&mut self, keys: &str) {
        for key in keys.split(' ').map(|key| if key == "Space" { " " } else { key }) {
            let text = if key.len() == 1 { key } else { "" };
            self.call(
                "Input.dispatchKeyEvent",
                json!({"type": "keyDown", "key": key, "text": text}),
            );
            self.call("Input.dispatchKeyEvent", json!({"type": "keyUp", "key": key}));
        }
    }
}

/// Chromium ends when its pipe is closed, which waiting does.
impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.child.wait();
    }
}
