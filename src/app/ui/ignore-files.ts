/** A file dropped beside its target would otherwise replace the page. */
export function ignoreFiles(event: DragEvent): void {
  if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
}
