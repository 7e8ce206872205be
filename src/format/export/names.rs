/// Leaves room for a suffix and an extension in the 255 bytes that file systems allow.
const LONGEST: usize = 120;
const WINDOWS_DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// A name as one part of a path that every system accepts, and that cannot lead to another folder.
pub fn safe_name(name: &str) -> String {
    let safe = name.replace(|letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter), "_");
    let safe = safe[..safe.floor_char_boundary(LONGEST)].trim_matches(['.', ' ']);
    let first_part = safe.split('.').next().unwrap_or_default().to_lowercase();
    let is_device = WINDOWS_DEVICES.contains(&first_part.trim_end_matches(|letter: char| letter.is_ascii_digit()));
    if safe.is_empty() || is_device { format!("_{safe}") } else { safe.to_owned() }
}
