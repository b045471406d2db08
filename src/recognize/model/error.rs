use tract_onnx::prelude::TractError;

/// A model could not be loaded or run.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "{0}; expected an ONNX model with one float input of shape [1, 1, 32, 32] and the float \
     outputs digit [1, 9], kind [1, 5] and turn [1, 8], or one that `make train` made"
)]
pub struct ModelError(pub(super) String);

impl ModelError {
    pub(super) fn caused_by(what: &str) -> impl Fn(TractError) -> Self {
        move |error| {
            let cause = error.root_cause().to_string();
            Self(format!("{what} ({})", cause.lines().next().unwrap_or_default()))
        }
    }
}
