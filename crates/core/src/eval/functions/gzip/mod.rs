//! Gzip, byte for byte as Terraform's `base64gzip` writes it.
//!
//! The format leaves a compressor many choices, and the result ends up in a state, where other
//! bytes would show as a change or a replacement. No library makes the choices that Go's standard
//! compressor makes at its default level, so this module does.

mod block;
mod huffman;
mod matches;

use block::Bits;

const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];

pub fn compress(bytes: &[u8]) -> Vec<u8> {
    let mut bits = Bits::after(HEADER.to_vec());
    matches::in_blocks(bytes, |tokens, input| bits.block(tokens, input));
    // Terraform flushes the stream and then closes it. Each adds an empty block.
    bits.stored_block(&[], false);
    bits.stored_block(&[], true);
    let checksum = crc::Crc::<u32, crc::NoTable>::new(&crc::CRC_32_ISO_HDLC).checksum(bytes);
    let mut packed = bits.into_bytes();
    packed.extend(checksum.to_le_bytes());
    packed.extend((bytes.len() as u32).to_le_bytes());
    packed
}
