use super::fault::Fault;
use super::mode::Mode;
use super::pixels::Buffer;

/// An open camera.
pub trait Device {
    fn mode(&self) -> Mode;

    fn start(&mut self) -> Result<(), Fault>;

    fn frame(&mut self) -> Result<Buffer, Fault>;
}
