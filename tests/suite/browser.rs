//! Drives headless Chromium through its DevTools pipe, with real keys and clicks.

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
    /// At a file of the folder.
    pub fn open(folder: &Folder, page: &str) -> Self {
        Self::at(folder, &format!("file://{}", folder.path(page).display()))
    }

    pub fn at(folder: &Folder, address: &str) -> Self {
        let mut launch = folder.program("bash");
        launch.args(["-c", LAUNCH]).stdin(Stdio::piped()).stderr(Stdio::null());
        let mut child = launch.spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        let mut browser = Self { child, answers, session: None, commands_sent: 0 };
        browser.new_tab(address);
        browser
    }

    /// Returns the tab that was in use.
    pub fn new_tab(&mut self, address: &str) -> Option<Value> {
        let last = self.session.take();
        let tab = self.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": tab["targetId"], "flatten": true});
        self.session = Some(self.call("Target.attachToTarget", attach)["sessionId"].take());
        self.resize(1366, 768);
        self.go(address);
        last
    }

    pub fn switch_to(&mut self, tab: Option<Value>) {
        self.session = tab;
        self.call("Page.bringToFront", json!({}));
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let screen =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", screen);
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

    pub fn go(&mut self, address: &str) {
        self.evaluate("window.isOldPage = true");
        self.call("Page.navigate", json!({"url": address}));
        self.settle();
    }

    /// Waits until the page has done all that it was asked to.
    pub fn settle(&mut self) {
        wait_until(|| self.evaluate("!window.isOldPage && document.body?.ariaBusy") == "false");
    }

    /// The point at these shares of an element's width and height, which must be in sight.
    #[track_caller]
    fn point(&mut self, selector: &str, [x, y]: [f64; 2]) -> Value {
        let point = self.evaluate(&format!(
            "{{ const node = document.querySelector({selector:?}), box = node.getBoundingClientRect();
            const x = box.x + {x} * box.width, y = box.y + {y} * box.height;
            node.contains(document.elementFromPoint(x, y)) && [x, y] }}"
        ));
        assert!(point.is_array(), "{selector} is not in sight");
        point
    }

    fn mouse(&mut self, kind: &str, at: &Value, count: u32) {
        let event = json!({"type": kind, "x": at[0], "y": at[1], "button": "left", "buttons": u8::from(kind != "mouseReleased"), "clickCount": count});
        self.call("Input.dispatchMouseEvent", event);
    }

    /// The page answers each click of a double one before the next.
    #[track_caller]
    pub fn click(&mut self, selector: &str, times: u32) {
        let at = self.point(selector, [0.5; 2]);
        for count in 1..=times {
            self.mouse("mousePressed", &at, count);
            self.mouse("mouseReleased", &at, count);
            self.settle();
        }
    }

    /// To a point at these shares of another element's width and height.
    #[track_caller]
    pub fn drag(&mut self, selector: &str, onto: &str, shares: [f64; 2]) {
        let (from, to) = (self.point(selector, [0.5; 2]), self.point(onto, shares));
        for (kind, at) in [("mousePressed", &from), ("mouseMoved", &to), ("mouseReleased", &to)] {
            self.mouse(kind, at, 1);
        }
    }

    pub fn evaluate(&mut self, script: &str) -> Value {
        let params = json!({"expression": script, "returnByValue": true, "awaitPromise": true});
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
            self.settle();
        }
    }
}

/// Chromium ends when its pipe is closed, which waiting does.
impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.child.wait();
    }
}
