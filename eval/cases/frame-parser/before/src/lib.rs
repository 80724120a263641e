/// Appends a frame: the payload's length as two big-endian bytes, then the payload.
pub fn encode(payload: &[u8], out: &mut Vec<u8>) -> Result<(), std::num::TryFromIntError> {
    let length = u16::try_from(payload.len())?;
    out.extend_from_slice(&length.to_be_bytes());
    out.extend_from_slice(payload);
    Ok(())
}
