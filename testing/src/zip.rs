//! Writes zips byte by byte, so that they can hold what no archiver would write.

/// A file, a folder or a link in a zip. It is stored as it is.
#[derive(Clone)]
pub struct Zipped {
    /// In any encoding.
    pub name: Vec<u8>,
    /// For a link, where it leads.
    pub contents: Vec<u8>,
    /// Its kind and its permissions, as on Unix.
    pub mode: u32,
    /// The size that it claims to have when unpacked.
    pub size: u32,
    /// The lowest bit stands for a password.
    pub flags: u16,
}

impl Zipped {
    /// An honest file.
    pub fn file(name: impl AsRef<[u8]>, contents: impl AsRef<[u8]>) -> Zipped {
        let (name, contents) = (name.as_ref().to_vec(), contents.as_ref().to_vec());
        Zipped { name, size: contents.len() as u32, contents, mode: 0o100_644, flags: 0 }
    }

    /// What its two headers have in common.
    fn description(&self) -> Vec<u8> {
        const FIRST_OF_JANUARY: u16 = 0x21;
        let start = [20, self.flags, 0, 0, FIRST_OF_JANUARY].map(u16::to_le_bytes);
        let sizes = [checksum(&self.contents), self.contents.len() as u32, self.size];
        let lengths = [self.name.len() as u16, 0].map(u16::to_le_bytes);
        [start.as_flattened(), sizes.map(u32::to_le_bytes).as_flattened(), lengths.as_flattened()]
            .concat()
    }
}

/// A zip of these `entries`.
pub fn zip(entries: impl IntoIterator<Item = Zipped>) -> Vec<u8> {
    let (mut bytes, mut directory, mut count) = (Vec::new(), Vec::new(), 0u16);
    for entry in entries {
        let description = entry.description();
        let [mode, place] = [entry.mode << 16, bytes.len() as u32].map(u32::to_le_bytes);
        let made_on_unix = b"PK\x01\x02\x14\x03";
        directory
            .extend([made_on_unix, &description[..], &[0; 6], &mode, &place, &entry.name].concat());
        bytes.extend([b"PK\x03\x04", &description[..], &entry.name, &entry.contents].concat());
        count += 1;
    }
    let [size, place] = [directory.len(), bytes.len()].map(|number| (number as u32).to_le_bytes());
    let count = count.to_le_bytes();
    [&bytes[..], &directory, b"PK\x05\x06\0\0\0\0", &count, &count, &size, &place, &[0; 2]].concat()
}

fn checksum(bytes: &[u8]) -> u32 {
    let shift = |sum: u32, _| (sum >> 1) ^ (0xedb8_8320 * (sum & 1));
    !bytes.iter().fold(!0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte), shift))
}
