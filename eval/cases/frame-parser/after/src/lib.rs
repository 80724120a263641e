/// Appends a frame: the payload's length as two big-endian bytes, then the payload.
pub fn encode(payload: &[u8], out: &mut Vec<u8>) -> Result<(), std::num::TryFromIntError> {
    let length = u16::try_from(payload.len())?;
    out.extend_from_slice(&length.to_be_bytes());
    out.extend_from_slice(payload);
    Ok(())
}

const HEADER: usize = 2;

/// Takes one payload off the front of `buffer`, or returns None until all of it has arrived.
pub fn decode(buffer: &mut Vec<u8>) -> Option<Vec<u8>> {
    if buffer.len() < HEADER {
        return None;
    }
    let length = usize::from(u16::from_be_bytes([buffer[0], buffer[1]]));
    if buffer.len() < length {
        return None;
    }
    let payload = buffer[HEADER..HEADER + length].to_vec();
    buffer.drain(..HEADER + length);
    Some(payload)
}
