// In a sandboxed frame, and with some privacy settings, storage throws. What is kept here is never essential.

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`marginlab:${key}`);
  } catch {
    return null;
  }
}

export function keep(key: string, value: string): void {
  try {
    localStorage.setItem(`marginlab:${key}`, value);
  } catch {}
}
