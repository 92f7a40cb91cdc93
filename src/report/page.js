for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => {
    const sense = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sense > 0 ? "ascending" : "descending");

    const body = heading.closest("table").tBodies[0];
    const rows = [...body.rows].sort((one, other) => {
      const [a, b] = [one, other].map((row) => row.cells[heading.cellIndex]);
      const [hasA, hasB] = ["n" in a.dataset, "n" in b.dataset];
      // Cells with no number stay last in both directions.
      if (hasA !== hasB) return hasB - hasA;
      return sense * (hasA ? a.dataset.n - b.dataset.n : a.textContent.localeCompare(b.textContent, undefined, { numeric: true }));
    });
    for (const row of rows) body.append(row);
  });
}
