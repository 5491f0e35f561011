// The names of keys.

const punctuation: Record<string, string> = {
  Backquote: "`",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Comma: ",",
  Period: ".",
};

/** What recipes call a key: that which a US keyboard has in its place. */
export function nameOf(code: string): string {
  return punctuation[code] ?? code.replace(/^(Key|Digit)/, "").replace("Numpad", "Keypad ");
}
