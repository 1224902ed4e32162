//! The little-endian types of Aseprite's specification, by its names for them.

use flipcell_core::error::Result;
use flipcell_core::geom::{Vec2, vec2};

use super::damaged;

pub struct ByteReader<'a> {
    rest: &'a [u8],
}

impl<'a> ByteReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    pub fn rest(self) -> &'a [u8] {
        self.rest
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..count).ok_or_else(|| damaged("it ends in the middle of something"))
    }

    pub fn skip(&mut self, count: usize) -> Result<()> {
        self.take(count)?;
        Ok(())
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut array = [0; N];
        array.copy_from_slice(self.take(N)?);
        Ok(array)
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn short(&mut self) -> Result<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn dword(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    fn long(&mut self) -> Result<i32> {
        self.array().map(i32::from_le_bytes)
    }

    pub fn point(&mut self) -> Result<Vec2> {
        let x = self.long()?;
        let y = self.long()?;
        Ok(vec2(x.into(), y.into()))
    }

    /// A name, which the format fixes as UTF-8 with no byte order mark.
    pub fn string(&mut self) -> Result<String> {
        let length = self.word()?;
        let bytes = self.take(length.into())?;
        Ok(String::from_utf8_lossy(bytes).into_owned())
    }

    /// The body of a frame or a chunk, which starts with a length that counts itself.
    pub fn sized(&mut self) -> Result<Self> {
        let length = self.dword()? as usize;
        // A length that is too short wraps round to one that is too long, and is refused as that.
        self.take(length.wrapping_sub(size_of::<u32>())).map(Self::new)
    }
}
